#!/usr/bin/env python3
"""Tries the guard in real Isaac Lab 3 on this machine's GPU. It exits 1 if a trial fails.

usage: guard.py FOLDER        Each run's output is left in FOLDER.
"""

from __future__ import annotations

import math
import os
import re
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple

HERE = Path(__file__).resolve().parent
ENGINE, WARNING = r"PhysX error.*(increase|overflow)", r"simadvisor.*(warning|OVERFLOW)"
OURS = r"simadvisor.*(OVERFLOW|buffer overflowed;)"
# Enough for the walkers as they start, and too few once they fall.
STARVED = ["--task", "Sample-Walker-Rough", "env.sim.physics.gpu_max_rigid_patch_count=16384"]
PACKED = ["--task", "Sample-Pile", "env.packed=True", "env.blocks=36"]
DELAY = 5.0


class Run(NamedTuple):
    status: int
    lines: list[tuple[float, str]]

    def first(self, pattern: str) -> float:
        """Returns when such a line first came, or infinity."""
        return next((at for at, line in self.lines if re.search(pattern, line)), math.inf)

    def said(self, pattern: str) -> bool:
        return self.first(pattern) < math.inf


def train(folder: Path, name: str, words: list[str], iterations: int, before: tuple[str, ...] = ()) -> Run:
    folder.mkdir(parents=True, exist_ok=True)
    command = [*before, sys.executable, "-u", str(HERE / "train.py"), "train", "--rl_library", "rsl_rl"]
    command += ["--num_envs", "1024", "--max_iterations", str(iterations), *words]
    environment = {**os.environ, "SIMADVISOR_CACHE": str(folder / "cache")}
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    with subprocess.Popen(command, cwd=folder, env=environment, text=True, errors="replace", **pipes) as child:
        lines = [(time.monotonic(), line) for line in child.stdout]
    (folder / f"{name}.log").write_text("".join(line for _, line in lines))
    return Run(child.returncode, lines)


def stopped(run: Run) -> tuple[bool, str]:
    delay = run.first(OURS) - run.first(ENGINE)
    return run.status == 3 and abs(delay) < DELAY, f"reported {delay:.1f} s after the engine, status {run.status}"


def starved_with_the_plugin(folder: Path) -> tuple[bool, str]:
    return stopped(train(folder, "starved", [*STARVED, "+advisor=on"], 20))


def starved_under_run(folder: Path) -> tuple[bool, str]:
    return stopped(train(folder, "run", STARVED, 20, (sys.executable, "-m", "simadvisor", "run", "--")))


def cured_by_the_remembered_peak(folder: Path) -> tuple[bool, str]:
    first, second = (train(folder, name, [*PACKED, "+advisor=on"], 2) for name in ("first", "second"))
    cured = first.said(ENGINE) and first.status == 3 and not (second.said(ENGINE) or second.said(OURS) or second.status)
    return cured, f"statuses {first.status} and {second.status}; the second overflowed: {second.said(ENGINE)}"


def packed_pile_keeps_its_room(folder: Path) -> tuple[bool, str]:
    run = train(folder, "packed", ["--task", "Sample-Packed-Pile", "--num_envs", "256", "+advisor=on"], 2)
    clean = not run.status and run.said("no buffer overflowed") and not run.said(ENGINE)
    return clean, f"overflowed: {run.said(ENGINE)}, status {run.status}"


def healthy(folder: Path) -> tuple[bool, str]:
    run = train(folder, "healthy", ["--task", "Sample-Walker", "+advisor=on"], 10)
    silent = not run.status and run.said("no buffer overflowed") and not run.said(WARNING)
    return silent, f"warned: {run.said(WARNING)}, status {run.status}"


def main() -> None:
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    trials = (
        packed_pile_keeps_its_room,
        starved_with_the_plugin,
        starved_under_run,
        cured_by_the_remembered_peak,
        healthy,
    )
    with ThreadPoolExecutor(2) as pool:  # More would slow each other down.
        results = list(pool.map(lambda trial: trial(Path(sys.argv[1], trial.__name__).resolve()), trials))
    for trial, (passed, facts) in zip(trials, results):
        print(f"{'ok' if passed else 'FAILED':7}{trial.__name__.replace('_', ' ')}: {facts}")
    sys.exit(not all(passed for passed, _ in results))


if __name__ == "__main__":
    main()
