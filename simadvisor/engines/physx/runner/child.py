"""What the engine's child process does: it runs a stage, and reads the memory that this takes.

Its Python need have only ovphysx and numpy, so it asks `nvidia-smi` and not our own code for the driver.
"""

from __future__ import annotations

import os
import re
import subprocess
from pathlib import Path
from typing import Any

import numpy as np

from simadvisor.engines import physx
from simadvisor.engines.physx.runner.run import LAYER, PROGRESS, RELEASE, STAGE
from simadvisor.engines.physx.runner.simulation import Group, Robots, Simulation, check_counts
from simadvisor.engines.physx.runner.stage import PROP_PREFIX
from simadvisor.engines.physx.statistics import check_version
from simadvisor.support.units import KIB, MIB

_ACTION_SECONDS = 0.25  # How long a random target is held.


def mass_properties(folder: str, paths: list[str]) -> list[tuple[Any, ...]]:
    """Returns the mass, centre and inertia of these bodies of the stage in `folder`, as derived on the CPU."""
    simulation = Simulation(os.path.join(folder, STAGE), [], gpu=False)
    simulation.step(1e-4)  # The engine has no bodies to ask about until it has taken a step.

    def read(path: str, quantity: str) -> Any:
        return simulation.tensor(path, f"RIGID_BODY_{quantity}").read()[0].tolist()

    return [(read(path, "MASS"), read(path, "COM_POSE")[:3], read(path, "INERTIA")) for path in paths]


def measure(place: str, order: dict[str, Any]) -> dict[str, Any]:
    """Steps the stage in the folder `place` under random actions with resets. Returns a `Measurement`'s fields."""
    import ovphysx

    folder = Path(place)
    check_version(ovphysx.__version__)
    (folder / RELEASE).write_text(ovphysx.__version__)  # At once, so that it is known after a crash too.
    gpu, dt = order["gpu"], order["dt"]
    before = _gpus() if gpu else {}
    simulation = Simulation(str(folder / LAYER), order["clones"], gpu)
    simulation.step(dt)
    first = simulation.statistics()
    check_counts(first, order["counts"])
    rng = np.random.default_rng(order["seed"])
    robots = [Robots(simulation, name, rng) for name in order["robots"]]
    props = [Group(simulation, f"{PROP_PREFIX}*", "RIGID_BODY")] if order["has_props"] else []
    fell_through, blew_up = _exercise(simulation, robots, [*robots, *props], order, folder / PROGRESS)
    last = simulation.statistics()
    name, driver, device_bytes = _device_use(before) if gpu else (None, None, None)
    travel = [part for robot in robots for part in robot.travel()]
    return {
        "release": ovphysx.__version__,
        "peak": {buffer: getattr(last, buffer) for buffer in physx.BUFFERS if gpu},
        "first_step": {buffer: getattr(first, buffer) for buffer in physx.BUFFERS if gpu},
        "bodies": {kind: getattr(last, kind) for kind in ("static", "dynamic", "kinematic", "articulations")},
        "shapes": last.shapes(),
        "joint_travel": round(float(np.median(travel)), 3) if travel else None,
        "fell_through": fell_through,
        "blew_up": blew_up,
        "gpu": name,
        "driver": driver,
        "device_bytes": device_bytes,
        "pinned_bytes": _pinned_bytes() if gpu else None,
        "steps_per_second": simulation.steps_per_second(),
    }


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
                robot.stray(order["layout"]["wander"] * (episode % 2), ground)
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


def _gpus() -> dict[str, tuple[str, str, int]]:
    """Returns the name, the driver and the bytes in use of each GPU, by its UUID."""
    rows = _nvidia_smi("--query-gpu=uuid,driver_version,memory.used,name", 4)
    return {uuid: (name, driver, int(used) * MIB) for uuid, driver, used, name in rows if used.isdigit()}


def _device_use(before: dict[str, tuple[str, str, int]]) -> tuple[str | None, str | None, int | None]:
    """Returns the GPU's name and driver and this process's VRAM. `before` is `_gpus()` before CUDA was started."""
    now = _gpus()
    for pid, uuid, used in _nvidia_smi("--query-compute-apps=pid,gpu_uuid,used_memory", 3):
        if pid == str(os.getpid()) and used.isdigit() and uuid in now:
            return (*now[uuid][:2], int(used) * MIB)
    # In a container the driver lists other process IDs than ours, so take the growth of the whole GPU.
    grown = [(name, driver, used - before[uuid][2]) for uuid, (name, driver, used) in now.items() if uuid in before]
    return max((row for row in grown if row[2] > 0), key=lambda row: row[2], default=(None, None, None))


def _pinned_bytes() -> int | None:
    """Returns the shared resident memory, which is how Linux counts CUDA's page-locked memory."""
    shared = re.search(rb"(?m)^RssShmem:\s*(\d+)", Path("/proc/self/status").read_bytes())
    return int(shared[1]) * KIB if shared else None


def _nvidia_smi(query: str, columns: int) -> list[list[str]]:
    try:
        command = ["nvidia-smi", query, "--format=csv,noheader,nounits"]
        lines = subprocess.run(command, capture_output=True, text=True, timeout=60).stdout.splitlines()
    except (OSError, subprocess.TimeoutExpired):
        return []
    rows = ([cell.strip() for cell in line.split(",", columns - 1)] for line in lines)
    return [row for row in rows if len(row) == columns]
