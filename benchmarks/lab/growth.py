#!/usr/bin/env python3
"""Tries growth in real Isaac Lab 3 on this machine's GPU. It exits 1 if a trial fails.

Each task trains with roomy buffers, to find its need; then from a quarter of that; and then once more, with the peaks
that this run has left. The walker's first two runs are repeated with another seed, to compare what they learn, and
its starved runs are made to grow once more after a third of their iterations. The tasks whose names begin with `newton`
run on MuJoCo Warp, and need Isaac Lab's own files.

usage: growth.py FOLDER [walker|arm|pile|newton-walker|newton-arm ...] [--iterations N] [--walker 'TASK [ARGUMENT...]']

Each run's output is left in FOLDER. The sample walker takes about three seconds an iteration on an H200, and twice that
beside another run. Isaac Lab's own is quicker, if its files are there: 'Isaac-Velocity-Rough-AnymalD physics=ovphysx'.
"""

from __future__ import annotations

import argparse
import json
import os
import re
import statistics
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Iterator, NamedTuple

HERE = Path(__file__).resolve().parent
TASKS = {  # The task, its envs and its iterations.
    "walker": ("Sample-Walker-Rough", 1024, 40),
    "arm": ("Sample-Decomposed-Arm", 1024, 12),
    "pile": ("Sample-Packed-Pile", 128, 2),
    "newton-walker": ("Isaac-Velocity-Rough-AnymalD", 4096, 20),
    "newton-arm": ("Isaac-Open-Drawer-Franka env.scene.robot.spawn.variants.Physics=physx", 4096, 20),
}
MOST_GROWTHS = 4
LAST = 10  # The iterations over which a reward is averaged.
ENGINE = r"PhysX error.*(increase|overflow)|overflow - please increase|exceeded MJWarp limit"
HORIZON = 24
# On MuJoCo Warp.
MOST_SPOILT = 1e-5  # The share of single envs' steps.
MOST_SECONDS = 5
VRAM_ERROR = 0.1


class Run(NamedTuple):
    status: int
    log: str
    start_up: float  # Seconds until the engine had started.
    report: dict

    @property
    def growths(self) -> dict[int, float]:
        """The seconds of each, by its step."""
        return {one["step"]: one["seconds"] for use in self.report["observed"].values() for one in use["grown"]}

    @property
    def reward(self) -> float:
        return statistics.mean(map(float, re.findall(r"Mean reward: (\S+)", self.log)[-LAST:]))


def train(folder: Path, name: str, words: list[str], grow_at: int | None = None) -> Run:
    """Runs that have one `folder` share what is remembered. `grow_at` is an env step after which it must grow."""
    folder.mkdir(parents=True, exist_ok=True)
    script = [str(HERE / "forced.py"), str(grow_at)] if grow_at else [str(HERE / "train.py")]
    command = [sys.executable, "-u", *script, "train", "--rl_library", "rsl_rl", *words]
    command += ["+advisor=on", f"advisor.report_dir={name}"]
    environment = {**os.environ, "SIMADVISOR_CACHE": str(folder / "cache")}
    start, pipes = time.monotonic(), {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    log, start_up = folder / f"{name}.log", 0.0
    child = subprocess.Popen(command, cwd=folder, env=environment, text=True, errors="replace", **pipes)
    with child, log.open("w", buffering=1) as file:
        for line in child.stdout:
            file.write(line)
            start_up = time.monotonic() - start if "will grow" in line else start_up
    report = json.loads(next((folder / name).glob("*.json")).read_text())
    return Run(child.returncode, log.read_text(), start_up, report)


def starved(roomy: Run) -> list[str]:
    """Returns overrides that give each buffer which is used a quarter of its peak."""
    peaks = {name: use["peak"] for name, use in roomy.report["observed"].items()}
    if "naconmax" in peaks:  # Its key is for each env.
        peaks["naconmax"] = max(peaks["naconmax"] // roomy.report["run"]["num_envs"], 4)
    keys = {name: one["key"] for name, one in roomy.report["buffers"].items()}
    return [f"{keys[name]}={peak // 4}" for name, peak in peaks.items() if peak >= 4 and keys[name]]


def trial(folder: Path, name: str, seed: int, iterations: int | None) -> list[Run]:
    task, envs, usual = TASKS[name]
    words = ["--task", *task.split(), "--num_envs", str(envs), "--seed", str(seed), "--max_iterations"]
    iterations = iterations or usual
    roomy = train(folder / f"{name}-{seed}-roomy", "roomy", [*words, str(iterations)])
    grow_at = iterations * HORIZON // 3 if name == "walker" else None
    runs = [roomy, train(folder / f"{name}-{seed}", "starved", [*words, str(iterations), *starved(roomy)], grow_at)]
    if seed == 1:
        runs.append(train(folder / f"{name}-{seed}", "next", [*words, str(min(iterations, 12))]))
    return runs


def judged(name: str, runs: list[Run]) -> Iterator[tuple[bool, str]]:
    roomy, grown, *later = runs
    growths, affected = grown.growths, grown.report["run"]["affected_steps"]
    facts = f"status {grown.status}, growths at steps {list(growths)}, {affected} env steps affected"
    is_newton, longest = name.startswith("newton"), max(growths.values(), default=0.0)
    is_seldom = is_newton or len(growths) <= MOST_GROWTHS
    yield grown.status == 0 and affected <= len(growths) > 0 and is_seldom, f"{name}: {facts}"
    if is_newton:
        yield from judged_on_newton(name, runs)
    limit = MOST_SECONDS if is_newton else grown.start_up
    yield longest <= limit, f"{name}: a growth took {longest:.1f} s, and the start-up {grown.start_up:.1f} s"
    after = grown.log.rpartition("the buffers grew at")[2]
    yield not re.search(ENGINE, after), f"{name}: the engine reported no overflow after the last growth"
    for what, run in (("roomy", roomy), *(("next", one) for one in later)):
        may_grow = is_newton and run is roomy  # Isaac Lab's own sizes can be too small, as the drawer's `njmax` is.
        clean = run.status == 0 and (may_grow or not run.growths) and not re.search(ENGINE, run.log)
        yield clean, f"{name}: the {what} run had status {run.status} and {len(run.growths)} growths"


def judged_on_newton(name: str, runs: list[Run]) -> Iterator[tuple[bool, str]]:
    run = runs[1].report["run"]
    spoilt, steps = run["affected_world_steps"], run["steps"] * run["num_envs"]
    printed = len(re.findall("nefc overflow", runs[1].log))
    facts = f"{spoilt:,} of {steps:,} steps of single envs overflowed, and the engine printed {printed:,}"
    yield printed <= spoilt < MOST_SPOILT * steps, f"{name}: {facts}"
    for what, one in zip(("roomy", "starved", "next"), runs):
        held, expected = (one.report["run"][key] / 2**20 for key in ("device_memory", "device_memory_expected"))
        yield (
            abs(expected / held - 1) <= VRAM_ERROR,
            f"{name}: the {what} run held {held:,.0f} MiB, and {expected:,.0f} were expected",
        )


def learned_alike(trials: list[list[Run]]) -> tuple[bool, str]:
    """The runs that grew may be no further under the others, on average, than the seeds are apart."""
    roomy, grown = ([runs[which].reward for runs in trials] for which in (0, 1))
    alike = statistics.mean(roomy) - statistics.mean(grown) <= max(roomy) - min(roomy)
    return alike, f"walker: rewards {roomy[0]:.2f} and {roomy[1]:.2f} roomy, {grown[0]:.2f} and {grown[1]:.2f} grown"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=lambda text: Path(text).resolve())
    parser.add_argument("tasks", nargs="*", default=["walker", "arm", "pile"])
    parser.add_argument("--iterations", type=int)
    parser.add_argument("--walker", default=TASKS["walker"][0])
    args = parser.parse_args()
    TASKS["walker"] = (args.walker, *TASKS["walker"][1:])
    cases = [(name, seed) for name in args.tasks for seed in ((1, 2) if name == "walker" else (1,))]
    with ThreadPoolExecutor(2) as pool:  # More would slow each other down.
        trials = dict(zip(cases, pool.map(lambda case: trial(args.folder, *case, args.iterations), cases)))
    results = [one for (name, _), runs in trials.items() for one in judged(name, runs)]
    if "walker" in args.tasks:
        results.append(learned_alike([trials["walker", seed] for seed in (1, 2)]))
    for passed, facts in results:
        print(f"{'ok' if passed else 'FAILED':7}{facts}")
    sys.exit(not all(passed for passed, _ in results))


if __name__ == "__main__":
    main()
