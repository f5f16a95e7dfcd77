#!/usr/bin/env python3
"""What the second look and the guard cost a real Isaac Lab 3 run, as shares of that run. Run it on an idle GPU.

Two runs of one task differ by more than the guard costs. So one run has the guard on and off by turns, an iteration
each: on, off, off, on. Each pair of neighbours gives a ratio, half of them in either order.

usage: overhead.py [--num-envs 1024] [--task Sample-Walker-Rough] [--iterations 64] [TRAINING ARGUMENT...]
"""

from __future__ import annotations

import argparse
import math
import os
import runpy
import statistics
import sys
import tempfile
import time
from pathlib import Path

HERE = Path(__file__).resolve().parent
WARM_UP = 4  # Iterations that are left out.


def is_guarded(iteration: int) -> bool:
    return iteration < WARM_UP or iteration % 4 in (0, 3)


def timed_training(words: list[str]) -> tuple[float, list[float]]:
    """Returns the seconds of the second look, and the time at which each iteration ended."""
    from simadvisor.plugin import session
    from simadvisor.support import patching

    looks, ends, guards = [], [], []

    def built(original, *args):
        start = time.perf_counter()
        original(*args)
        looks.append(time.perf_counter() - start)

    def logged(original, *args, **kwargs):
        from simadvisor.engines.physx import rebuild

        original(*args, **kwargs)
        ends.append(time.perf_counter())
        guards[:] = guards or (session._current, rebuild._current)
        session._current, rebuild._current = guards if is_guarded(len(ends)) else (None, lambda: None)

    def follow_the_runner(module):
        patching.wrap(module.OnPolicyRunner, "learn", learn)

    def learn(original, runner, *args, **kwargs):
        log = runner.logger.log
        runner.logger.log = lambda *rest, **more: logged(log, *rest, **more)
        return original(runner, *args, **kwargs)

    patching.wrap(session.Session, "built", built)
    patching.when_imported("rsl_rl.runners.on_policy_runner", follow_the_runner)
    sys.argv = ["train.py", "train", "--rl_library", "rsl_rl", *words]
    sys.path.insert(0, str(HERE))
    try:
        runpy.run_path(str(HERE / "train.py"), run_name="__main__")
    except SystemExit as end:
        if end.code:
            raise
    return looks[0], ends


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--task", default="Sample-Walker-Rough")
    parser.add_argument("--num-envs", default="1024")
    parser.add_argument("--iterations", default="64")
    args, rest = parser.parse_known_args()
    words = ["--task", args.task, "--num_envs", args.num_envs, "--max_iterations", args.iterations, *rest]
    with tempfile.TemporaryDirectory() as folder:
        os.environ.setdefault("SIMADVISOR_CACHE", f"{folder}/cache")
        os.chdir(folder)
        start = time.perf_counter()
        look, ends = timed_training([*words, "+advisor=on"])
        os.chdir(HERE)
    print(f"{args.task}, {args.num_envs} envs")
    print(
        f"second look: {look:.2f} s, {look / (ends[0] - start):.1%} of the {ends[0] - start:.1f} s to the first update"
    )
    seconds = {number: ends[number] - ends[number - 1] for number in range(WARM_UP, len(ends))}
    for order, first in (("on, then off", 0), ("off, then on", 2)):
        pairs = [(number, number + 1) for number in seconds if number % 4 == first and number + 1 in seconds]
        costs = [seconds[max(pair, key=is_guarded)] / seconds[min(pair, key=is_guarded)] - 1 for pair in pairs]
        error = statistics.stdev(costs) / math.sqrt(len(costs))
        print(
            f"the guard's cost, {order}: {statistics.mean(costs):+.2%} (standard error {error:.2%}, {len(costs)} pairs)"
        )


if __name__ == "__main__":
    main()
