#!/usr/bin/env python3
"""Shows what an overflow does to a finished policy. Run it on a GPU, with the Python that has Isaac Lab 3.

The sample walker trains three ways for each seed: with roomy buffers, starved, and starved but with `+advisor=on`.
All policies are then scored under clean physics. The figures replace that engine's in proof.json beside this file, and
proof_picture.py draws them. A run that has finished in FOLDER is not repeated.

usage: proof.py FOLDER physx|newton [--seeds 1 2] [--iterations 250] [--num-envs 4096] [TRAINING ARGUMENT...]
"""

from __future__ import annotations

import argparse
import json
import os
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

HERE = Path(__file__).resolve().parent
RESULTS = HERE / "proof.json"
TASKS = {"physx": "Sample-Walker", "newton": "Sample-Walker-Newton"}
TIME_STEP = ["env.sim.dt=0.01", "env.decimation=2"]  # Half the task's physics steps, which saves GPU time.
FEET, ROWS_A_CONTACT = 4, 4
WATCHED = ["+advisor=on", "advisor.mode=report"]  # It changes nothing, and reads the peaks.
SCORED_ENVS = 1024  # For each policy.
OVERFLOW = r"PhysX error.*(?:increase|overflow)|overflow - please increase"
ITERATION = r"(?s)Learning iteration (\d+)/(?:(?!Learning iteration).)*?Mean reward: (\S+)"


def run(folder: Path, script: list[str], words: list[str]) -> tuple[int, str]:
    """Returns the status and the output. Nothing is remembered from other runs."""
    folder.mkdir(parents=True, exist_ok=True)
    environment, log = {**os.environ, "SIMADVISOR_CACHE": str(folder / "cache")}, folder / "log"
    with log.open("wb") as output:
        command = [sys.executable, "-u", *script, "train", "--rl_library", "rsl_rl", *words]
        status = subprocess.call(command, cwd=folder, env=environment, stdout=output, stderr=output)
    return status, log.read_text(errors="replace")


def starving(engine: str, num_envs: int) -> str:
    """Returns the override that leaves room for one contact at each foot, as a person might guess."""
    if engine == "physx":
        return f"env.sim.physics.gpu_max_rigid_patch_count={FEET * num_envs}"
    return f"env.sim.physics.solver_cfg.njmax={FEET * ROWS_A_CONTACT}"


def train(folder: Path, way: str, seed: int, engine: str, num_envs: int, words: list[str]) -> dict:
    done = folder / "done.json"
    if done.exists():
        return json.loads(done.read_text())
    starved = starving(engine, num_envs)
    more = {"roomy": WATCHED, "starved": [starved], "guarded": [starved, "+advisor=on"]}[way]
    more = more if way == "starved" else [*more, "advisor.report_dir=report"]
    status, log = run(folder, [str(HERE / "train.py")], ["--num_envs", str(num_envs), f"--seed={seed}", *words, *more])
    if not re.search(ITERATION, log):
        sys.exit(f"{folder.name} never trained:\n{log[-2000:]}")
    row = {"engine": engine, "way": way, "seed": seed, "status": status}
    row["overflow_lines"] = len(re.findall(OVERFLOW, log))
    row["rewards"] = [[int(iteration), float(reward)] for iteration, reward in re.findall(ITERATION, log)]
    if way != "starved":
        report = json.loads(newest(folder, "report/*.json").read_text())
        row["gpu"], row["steps"] = report["gpu"] and report["gpu"]["name"], report["run"]["steps"]
        row["affected_steps"] = report["run"]["affected_steps"]
        row["buffers"] = {name: use_of(report["observed"][name]) for name in report["observed"]}
    row["checkpoint"] = newest(folder, "logs/**/model_*.pt").relative_to(folder).as_posix()
    done.write_text(json.dumps(row))
    return row


def newest(folder: Path, pattern: str) -> Path:
    return max(folder.glob(pattern), key=lambda file: file.stat().st_mtime)


def use_of(observed: dict) -> dict:
    peaks = [[point["step"], point["peak"]] for point in observed["history"]]
    return {"peaks": peaks, **{key: observed[key] for key in ("expected", "capacity", "grown")}}


def score(folder: Path, checkpoints: list[Path], envs_each: int, words: list[str]) -> list[dict]:
    """The guard stops the scoring if its physics is not clean."""
    script = [str(HERE / "proof_score.py"), *map(str, checkpoints), "--"]
    guarded = ["--num_envs", str(envs_each * len(checkpoints)), "--seed=0", *words, "+advisor=on", "advisor.guard=stop"]
    status, log = run(folder, script, guarded)
    if status:
        sys.exit(f"The scoring ended with status {status}:\n{log[-2000:]}")
    return json.loads((folder / "scores.json").read_text())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, allow_abbrev=False)
    parser.add_argument("folder", type=lambda text: Path(text).resolve())
    parser.add_argument("engine", choices=TASKS)
    parser.add_argument("--seeds", type=int, nargs="+", default=[1, 2])
    parser.add_argument("--iterations", type=int, default=250)
    parser.add_argument("--num-envs", type=int, default=4096)
    parser.add_argument("--jobs", type=int, default=2, help="runs at once")
    args, words = parser.parse_known_args()
    ways, top = ("roomy", "starved", "guarded"), args.folder / args.engine
    words = ["--task", TASKS[args.engine], *TIME_STEP, *words]
    runs = {top / f"{way}-{seed}": (way, seed) for seed in args.seeds for way in ways}
    training = ["--max_iterations", str(args.iterations), *words]
    with ThreadPoolExecutor(args.jobs) as pool:
        rows = list(pool.map(lambda folder: train(folder, *runs[folder], args.engine, args.num_envs, training), runs))
    for seed in args.seeds:
        own = {folder: row for folder, row in zip(runs, rows) if row["seed"] == seed}
        checkpoints = [folder / row.pop("checkpoint") for folder, row in own.items()]
        scores = score(top / f"score-{seed}", checkpoints, min(SCORED_ENVS, args.num_envs), words)
        for row, one in zip(own.values(), scores):
            row.update(num_envs=args.num_envs, iterations=args.iterations, score=one)
            print(f"{row['way']}, seed {seed}: status {row['status']}, {row['overflow_lines']} overflow lines, {one}")
    others = [row for row in json.loads(RESULTS.read_text()) if row["engine"] != args.engine]
    RESULTS.write_text("[\n" + ",\n".join(map(json.dumps, [*others, *rows])) + "\n]\n")


if __name__ == "__main__":
    main()
