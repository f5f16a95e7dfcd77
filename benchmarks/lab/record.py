#!/usr/bin/env python3
"""Trains on this machine's GPU with real Isaac Lab 3, and writes down what the guard saw beside what was expected.

It runs the rows of a file such as runs.json again. To add a run, add a row with only `task`, `arguments`, `num_envs`
and `seconds`. Run it with the Python that has Isaac Lab and simadvisor.
"""

from __future__ import annotations

import argparse
import json
import os
import re
import signal
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from typing import Any

HERE = Path(__file__).resolve().parent
KEYS = {
    "contacts": "gpu_max_rigid_contact_count",
    "patches": "gpu_max_rigid_patch_count",
    "found_lost_pairs": "gpu_found_lost_pairs_capacity",
    "found_lost_aggregate_pairs": "gpu_found_lost_aggregate_pairs_capacity",
    "total_aggregate_pairs": "gpu_total_aggregate_pairs_capacity",
    "collision_stack": "gpu_collision_stack_size",
}


def train(row: dict[str, Any], script: Path, deadline: float, folder: Path) -> str:
    """Trains for the row's seconds from the first iteration on, with nothing remembered. Returns the output."""
    command = [sys.executable, "-u", script, "train", "--rl_library", "rsl_rl", "--task", row["task"]]
    command += ["--num_envs", row["num_envs"], "--max_iterations", 10**6, *row["arguments"]]
    command += ["+advisor=on", f"advisor.report_dir={folder}"]
    environment, log = {**os.environ, "SIMADVISOR_CACHE": str(folder / "cache")}, folder / "log"
    with open(log, "wb") as output:
        child = subprocess.Popen(list(map(str, command)), cwd=folder, env=environment, stdout=output, stderr=output)
    while child.poll() is None and time.monotonic() < deadline:
        time.sleep(0.5)
        if b"Learning iteration" in log.read_bytes():
            deadline = min(deadline, time.monotonic() + row["seconds"])
    child.send_signal(signal.SIGINT)
    try:
        child.wait(15)
    except subprocess.TimeoutExpired:
        child.kill()
    return log.read_text(errors="replace")


def record(row: dict[str, Any], script: Path, deadline: float, keep: Path | None) -> dict[str, Any]:
    with tempfile.TemporaryDirectory() as name:
        log = train(row, script, deadline, Path(name))
        report = next((json.loads(file.read_text()) for file in Path(name).glob("*.json")), {})
    if keep:
        keep.mkdir(parents=True, exist_ok=True)
        (keep / f"{row['task']}.log").write_text(log)
        (keep / f"{row['task']}.json").write_text(json.dumps(report))
    observed = report.get("observed")
    if not observed:
        print(f"{row['task']} gave no figures:\n{log[-1500:]}", file=sys.stderr)
        return row
    print(*re.findall(r"(?m)^simadvisor.*(?:fault|stands|OVERFLOW|not read).*", log), sep="\n", file=sys.stderr)
    run = report["run"]
    metrics = dict(re.findall(r"(Mean reward|Mean episode length|error_vel_xy): (-?[\d.]+)", log))
    return {
        **row,
        "gpu": report["gpu"]["name"],
        "iterations": log.count("Learning iteration"),
        "steps": run["steps"],
        "learned": {name: float(value) for name, value in metrics.items()},
        "basis": report["basis"],
        "capacities": {KEYS[name]: use["capacity"] for name, use in observed.items()},
        "expected_then": {name: use["expected"] for name, use in observed.items()},
        "recommended_then": {name: report["buffers"][name]["recommended"] for name in observed},
        "peak": {name: use["peak"] for name, use in observed.items()},
        "peak_step": {name: use["history"][-1]["step"] for name, use in observed.items() if use["history"]},
        "first_step": {name: _peak_by(use, 1) for name, use in observed.items()},
        "start_up": {name: _peak_by(use, 0) for name, use in observed.items()},
        "overflowed": [name for name, use in observed.items() if use["overflowed"]],
        "blow_up": run["blow_up"],
        "vram_mib": run["device_memory"] and run["device_memory"] // 2**20,
        "vram_mib_expected_then": run["device_memory_expected"] // 2**20,
    }


def _peak_by(use: dict[str, Any], step: int) -> int:
    return max((point["peak"] for point in use["history"] if point["step"] <= step), default=0)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("runs", nargs="?", type=Path, default=HERE / "runs.json")
    parser.add_argument("--script", type=Path, default=HERE / "train.py", help="the training script")
    parser.add_argument("--only", default="", metavar="TEXT", help="run only the tasks whose name holds TEXT")
    parser.add_argument("--jobs", type=int, default=1, metavar="N", help="runs at once")
    parser.add_argument("--time-limit", type=float, default=86400, metavar="SECONDS", help="for all runs together")
    parser.add_argument("--keep", type=Path, metavar="FOLDER", help="save each task's last log and report there")
    args = parser.parse_args()
    signal.signal(signal.SIGINT, signal.default_int_handler)  # A background job ignores it, and so would the runs.
    rows, deadline = json.loads(args.runs.read_text()), time.monotonic() + args.time_limit
    with ThreadPoolExecutor(args.jobs) as pool:
        again = partial(record, script=args.script.resolve(), deadline=deadline, keep=args.keep)
        rows = list(pool.map(lambda row: again(row) if args.only in row["task"] else row, rows))
    args.runs.write_text("[\n" + ",\n".join(map(json.dumps, rows)) + "\n]\n")


if __name__ == "__main__":
    main()
