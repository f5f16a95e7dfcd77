#!/usr/bin/env python3
"""What the second look and the guard cost a real Isaac Lab 3 run, as shares of that run. Run it on an idle GPU.

It trains three times: with nothing cached, again with the guard off, and again with it on.

usage: overhead.py [--num-envs 4096] [--task Sample-Walker-Rough] [--iterations 30] [TRAINING ARGUMENT...]
"""

from __future__ import annotations

import argparse
import json
import os
import runpy
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

HERE = Path(__file__).resolve().parent
_WARM_UP = 3  # Iterations that are left out.


def timed_training(output: str, words: list[str]) -> None:
    """Runs in the child. It times our two hooks, and Isaac Lab's own steps."""
    start, seconds, steps = time.perf_counter(), {"built": 0.0, "stepped": 0.0}, []
    from simadvisor.plugin.session import Session
    from simadvisor.support import patching

    def timed(original, *args):
        before = time.perf_counter()
        original(*args)
        seconds[original.__name__] += time.perf_counter() - before

    def step(original, *args):
        steps.append((time.perf_counter(), seconds["stepped"]))
        return original(*args)

    for name in seconds:
        patching.wrap(Session, name, timed)
    envs = "isaaclab_rl.rsl_rl.vecenv_wrapper"
    patching.when_imported(envs, lambda module: patching.wrap(module.RslRlVecEnvWrapper, "step", step))
    sys.argv = ["train.py", "train", "--rl_library", "rsl_rl", *words]
    try:
        runpy.run_path(str(HERE / "train.py"), run_name="__main__")
    finally:
        Path(output).write_text(json.dumps({"start": start, "built": seconds["built"], "steps": steps}))


def run(folder: str, words: list[str], iterations: int) -> dict[str, float]:
    command = [sys.executable, __file__, "--child", f"{folder}/times.json", *words]
    environment = {**os.environ, "SIMADVISOR_CACHE": f"{folder}/cache"}
    done = subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True)
    if done.returncode:
        sys.exit(done.stderr[-3000:])
    times = json.loads(Path(folder, "times.json").read_text())
    steps = times["steps"]
    each = len(steps) // iterations
    marks = steps[min(_WARM_UP, iterations - 2) * each :: each]
    return {
        "start_up": steps[0][0] - times["start"] - times["built"],
        "second_look": times["built"],
        "steps_a_second": each / statistics.median(after[0] - before[0] for before, after in zip(marks, marks[1:])),
        "in_guard": (marks[-1][1] - marks[0][1]) / (marks[-1][0] - marks[0][0]),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--task", default="Sample-Walker-Rough")
    parser.add_argument("--num-envs", default="4096")
    parser.add_argument("--iterations", type=int, default=30)
    args, rest = parser.parse_known_args()
    words = ["--task", args.task, "--num_envs", args.num_envs, *rest, "+advisor=on"]
    with tempfile.TemporaryDirectory() as folder:
        cold, off, on = (
            run(folder, ["--max_iterations", str(count), *words, f"advisor.guard={guard}"], count)
            for count, guard in ((2, "warn"), (args.iterations, "off"), (args.iterations, "warn"))
        )
    print(f"{args.task}, {args.num_envs} envs")
    for name, one in (("cold", cold), ("warm", on)):
        look, start_up = one["second_look"], one["start_up"]
        print(f"second look, {name}: {look:.2f} s, {look / start_up:.1%} of a start-up of {start_up:.1f} s")
    ratio = on["steps_a_second"] / off["steps_a_second"]
    print(
        f"steps a second: {on['steps_a_second']:.1f} with the guard, {off['steps_a_second']:.1f} without ({ratio:.3f}x)"
    )
    print(f"time in the guard: {on['in_guard']:.3%} of training")


if __name__ == "__main__":
    timed_training(sys.argv[2], sys.argv[3:]) if sys.argv[1:2] == ["--child"] else main()
