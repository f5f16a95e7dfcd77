"""A stage inside the engine. Only the child process makes one."""

from __future__ import annotations

import math
import time
from typing import Mapping

import numpy as np

from simadvisor.engines.physx.runner import loading
from simadvisor.engines.physx.runner.layout import EDGE
from simadvisor.engines.physx.runner.stage import ENV, PHYSICS_SCENE, PROP_PREFIX
from simadvisor.engines.physx.runner.tensors import Cuda, Tensor
from simadvisor.engines.physx.statistics import Statistics, read_statistics, scene_address
from simadvisor.errors import AdvisorError

_ABSURD_SPEED = 200.0  # In m/s.
_FALL = 0.5  # A body this far under the ground's lowest point has fallen through, in metres.
_WARM_UP = 10  # Steps that are not timed, since the first load kernels and grow the heap.


class Simulation:
    """The engine, with all envs loaded."""

    def __init__(self, release: str, layer: str, clones: np.ndarray, gpu: bool) -> None:
        """`clones` has the origins of the envs that the engine is to copy from the first."""
        self.cuda = Cuda() if gpu else None
        self._engine = loading.load(release, layer, clones, gpu)
        self._seconds: list[float] = []

    def step(self, dt: float) -> None:
        start = time.perf_counter()
        self._engine.step(dt)  # It waits for the GPU.
        self._seconds.append(time.perf_counter() - start)

    def steps_per_second(self) -> float:
        timed = self._seconds[min(_WARM_UP, len(self._seconds) // 2) :]
        return round(len(timed) / sum(timed), 2)

    def statistics(self) -> Statistics:
        return read_statistics(scene_address(self._engine.physx, PHYSICS_SCENE))

    def tensor(self, name: str, quantity: str, on_host: bool = False) -> Tensor:
        """Returns a `TensorType` of the prims so named in every env. Properties are `on_host`, unlike state."""
        from ovphysx.types import TensorType

        pattern = f"{ENV.rpartition('/')[0]}/*/{name}"
        physx = self._engine.physx
        binding = physx.create_tensor_binding(pattern, tensor_type=TensorType[quantity], raise_if_empty=True)
        return Tensor(binding, None if on_host else self.cuda)


class Group:
    """Like things in all envs, which can be put back as they were when this was made."""

    def __init__(self, simulation: Simulation, name: str, prefix: str) -> None:
        self._pose = simulation.tensor(name, f"{prefix}_POSE")
        self._velocity = simulation.tensor(name, f"{prefix}_VELOCITY")
        self._spawn = {tensor: tensor.read() for tensor in (self._pose, self._velocity)}

    def reset(self) -> None:
        for tensor, values in self._spawn.items():
            tensor.write(values)

    def faults(self, ground: np.ndarray) -> tuple[int, int]:
        """Returns how many are under the box `ground`, and how many have blown up."""
        pose, speed = self._pose.read(), np.abs(self._velocity.read()[:, :3]).max(axis=1)
        sound = np.isfinite(pose).all(axis=1) & (speed < _ABSURD_SPEED)
        return int((pose[sound, 2] < ground[0, 2] - _FALL).sum()), int((~sound).sum())


class Props(Group):
    """The free bodies."""

    def __init__(self, simulation: Simulation) -> None:
        super().__init__(simulation, f"{PROP_PREFIX}*", "RIGID_BODY")


class Robots(Group):
    """One articulation in every env."""

    def __init__(self, simulation: Simulation, name: str, rng: np.random.Generator) -> None:
        super().__init__(simulation, name, "ARTICULATION_ROOT")
        self._rng = rng
        self._driven = np.zeros(0, bool)
        if not self._pose.binding.dof_count:
            return
        self._positions = simulation.tensor(name, "ARTICULATION_DOF_POSITION")
        self._targets = simulation.tensor(name, "ARTICULATION_DOF_POSITION_TARGET")
        for tensor in (self._positions, simulation.tensor(name, "ARTICULATION_DOF_VELOCITY")):
            # The first env's for all, since the cloner turns the spherical joints of its copies.
            self._spawn[tensor] = np.broadcast_to(tensor.read()[0], tensor.binding.shape)
            tensor.write(self._spawn[tensor])
        self._driven = simulation.tensor(name, "ARTICULATION_DOF_STIFFNESS", on_host=True).read()[0] > 0
        lower, upper = simulation.tensor(name, "ARTICULATION_DOF_LIMIT", on_host=True).read()[0].astype(float).T
        # A joint with a range of many turns, or none, gets one turn around its spawn position.
        centre, wide = self._spawn[self._positions][0], upper - lower > math.tau
        self._lower = np.where(wide, np.maximum(lower, centre - math.pi), lower)
        self._upper = np.where(wide, np.minimum(upper, centre + math.pi), upper)
        self._least = self._most = self._spawn[self._positions]

    def act(self) -> None:
        """Gives each joint a target from anywhere in its range."""
        if self._driven.any():
            self._targets.write(self._lower + self._rng.random(self._most.shape) * (self._upper - self._lower))

    def watch(self) -> None:
        """Notes where the joints are, for `travel`."""
        if self._driven.any():
            positions = self._positions.read()
            self._least, self._most = np.fmin(self._least, positions), np.fmax(self._most, positions)

    def stray(self, distance: float, ground: np.ndarray) -> None:
        """Sets each floating robot down within `distance` of its spawn point, since random actions go nowhere."""
        if distance and not self._pose.binding.is_fixed_base:
            pose = self._spawn[self._pose].copy()
            radius, angle = distance * np.sqrt(self._rng.random(len(pose))), math.tau * self._rng.random(len(pose))
            pose[:, :2] += np.column_stack([radius * np.cos(angle), radius * np.sin(angle)])
            pose[:, :2] = np.clip(pose[:, :2], ground[0, :2] + EDGE, ground[1, :2] - EDGE)
            self._pose.write(pose)

    def travel(self) -> list[float]:
        """Returns the part of its range that each driven joint has covered in the median env."""
        if not self._driven.any():
            return []
        parts = np.median(self._most - self._least, axis=0) / np.maximum(self._upper - self._lower, 1e-6)
        return list(np.minimum(parts, 1.0)[self._driven].tolist())


def check_counts(found: Statistics, expected: Mapping[str, int]) -> None:
    """Refuses statistics that disagree with what the stage is known to hold."""
    for name in ("dynamic", "kinematic", "articulations"):
        if getattr(found, name) != expected[name]:
            what = name if name == "articulations" else f"{name} bodies"
            raise AdvisorError(
                f"The engine reports {getattr(found, name):,} {what}, but the stage has {expected[name]:,}. "
                "Either it did not load all of the stage or its statistics were misread, so none are trusted."
            )
