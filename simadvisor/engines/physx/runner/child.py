"""The child process: loads a run's folder, steps it under random actions with resets, and writes the answer."""

from __future__ import annotations

import ctypes
import json
import os
import signal
import sys
import traceback
from dataclasses import asdict
from pathlib import Path
from typing import Any

import numpy as np

from simadvisor.engines import physx
from simadvisor.engines.physx.runner import footprint, records
from simadvisor.engines.physx.runner.simulation import Group, Props, Robots, Simulation, check_counts
from simadvisor.engines.physx.runner.weighing import Weight, read_weights
from simadvisor.engines.physx.statistics import check_version
from simadvisor.errors import AdvisorError
from simadvisor.support.files import write_atomically

_ACTION_SECONDS = 0.25  # How long a random target is held.
_SET_PARENT_DEATH_SIGNAL = 1


def main(folder: Path) -> None:
    order = json.loads((folder / records.ORDER).read_text(encoding="utf-8"))
    ctypes.CDLL(None).prctl(_SET_PARENT_DEATH_SIGNAL, signal.SIGKILL)  # A killed command must not keep the GPU.
    try:
        if "weigh" in order:
            answer: dict[str, Any] = {"weights": _weigh(folder, order["weigh"])}
        else:
            answer = {"measurement": asdict(measure(folder, order))}
        write_atomically(folder / records.ANSWER, json.dumps(answer))
    except AdvisorError as error:
        write_atomically(folder / records.ANSWER, json.dumps({"error": str(error)}))
    except Exception:
        traceback.print_exc()
    sys.stdout.flush()
    sys.stderr.flush()
    os._exit(0 if (folder / records.ANSWER).exists() else 1)  # The engine's own shutdown is slow, and can crash.


def _weigh(folder: Path, paths: list[str]) -> list[Weight]:
    import ovphysx

    return read_weights(ovphysx.__version__, str(folder / records.STAGE), paths)


def measure(folder: Path, order: dict[str, Any]) -> records.Measurement:
    import ovphysx

    check_version(ovphysx.__version__)
    (folder / records.RELEASE).write_text(ovphysx.__version__)  # At once, so that it is known after a crash too.
    gpu, dt = order["gpu"], order["dt"]
    before = footprint.gpus() if gpu else {}
    clones = np.load(folder / records.ORIGINS)[1:] if order["clone"] else np.zeros((0, 3))
    simulation = Simulation(ovphysx.__version__, str(folder / records.LAYER), clones, gpu)
    simulation.step(dt)
    first = simulation.statistics()
    check_counts(first, order["counts"])
    rng = np.random.default_rng(order["seed"])
    robots = [Robots(simulation, name, rng) for name in order["robots"]]
    groups: list[Group] = [*robots, *([Props(simulation)] if order["has_props"] else [])]
    fell_through, blew_up = _exercise(simulation, robots, groups, order, folder / records.PROGRESS)
    last = simulation.statistics()
    name, driver, device_bytes = footprint.device_use(before) if gpu else (None, None, None)
    travel = [part for robot in robots for part in robot.travel()]
    return records.Measurement(
        release=ovphysx.__version__,
        peak={buffer: getattr(last, buffer) for buffer in physx.BUFFERS if gpu},
        first_step={buffer: getattr(first, buffer) for buffer in physx.BUFFERS if gpu},
        bodies={kind: getattr(last, kind) for kind in ("static", "dynamic", "kinematic", "articulations")},
        shapes=last.shapes(),
        joint_travel=round(float(np.median(travel)), 3) if travel else None,
        fell_through=fell_through,
        blew_up=blew_up,
        gpu=name,
        driver=driver,
        device_bytes=device_bytes,
        pinned_bytes=footprint.pinned_bytes() if gpu else None,
        steps_per_second=simulation.steps_per_second(),
    )


def _exercise(
    simulation: Simulation, robots: list[Robots], groups: list[Group], order: dict[str, Any], progress: Path
) -> tuple[int, int]:
    """Takes the steps after the first. Returns the most that fell through, and that blew up, in one episode."""
    hold, worst = max(1, round(_ACTION_SECONDS / order["dt"])), np.zeros(2, int)
    ground = np.array(order["ground"] or [[-np.inf] * 3, [np.inf] * 3])
    for step in range(1, order["steps"]):
        episode, age = divmod(step, order["reset_every"])
        if age == 0:
            for group in groups:
                group.reset()
            for robot in robots:  # Episodes start by turns at the spawn points and where a policy would walk to.
                robot.stray(order["wander"] * (episode % 2), ground)
        if (step - 1) % hold == 0:
            for robot in robots:
                robot.act()
            progress.write_text(str(step))
        simulation.step(order["dt"])
        ending = age + 1 == order["reset_every"] or step + 1 == order["steps"]
        if ending or step % hold == 0:
            for robot in robots:
                robot.watch()
        if ending:
            worst = np.maximum(worst, np.sum([group.faults(ground) for group in groups], axis=0))
    return int(worst[0]), int(worst[1])
