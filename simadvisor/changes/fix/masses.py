"""The mass, centre of mass and inertia that an engine derives from colliders. Units are kilograms and metres."""

from __future__ import annotations

import math
from typing import NamedTuple, Sequence

import numpy as np


class Mass(NamedTuple):
    mass: float
    centre: np.ndarray
    spread: np.ndarray  # The integral of x x^T over the mass, with x taken from the centre.

    @property
    def inertia(self) -> np.ndarray:
        return np.trace(self.spread) * np.eye(3) - self.spread

    def times(self, factor: float) -> Mass:
        return Mass(factor * self.mass, self.centre, factor * self.spread)

    def weighing(self, mass: float) -> Mass:
        return self.times(mass / self.mass)

    def moved(self, pose: np.ndarray) -> Mass:
        turn = pose[:3, :3]
        return Mass(self.mass, turn @ self.centre + pose[:3, 3], turn @ self.spread @ turn.T)

    def about(self, point: np.ndarray) -> Mass:
        """Returns the same mass with its inertia taken about `point`, as PhysX does for an authored centre."""
        return Mass(self.mass, point, self.spread + self.mass * np.outer(self.centre - point, self.centre - point))

    def stretched(self, stretch: np.ndarray) -> Mass:
        """Returns what a task's scale makes of it. The centre is left, since the engine scales that itself."""
        return Mass(self.mass, self.centre, stretch @ self.spread @ stretch.T).times(abs(np.linalg.det(stretch)))

    def principal(self) -> tuple[np.ndarray, np.ndarray]:
        """Returns the principal moments, and the rotation whose columns are their axes."""
        moments, axes = np.linalg.eigh(self.inertia)
        axes[:, 0] *= np.sign(np.linalg.det(axes))
        return moments, axes


def total(parts: Sequence[Mass]) -> Mass:
    mass = sum(part.mass for part in parts)
    centre = np.sum([part.mass * part.centre for part in parts], axis=0) / mass
    return Mass(mass, centre, np.sum([part.about(centre).spread for part in parts], axis=0))


def of_triangles(triangles: np.ndarray, unsigned: bool = False) -> Mass:
    """Returns what they enclose, at a density of 1.

    With `unsigned`, each triangle adds the pyramid that it makes with the centre whichever way it faces, as in MuJoCo.
    """

    def pyramids(apex: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        volumes = np.linalg.det(triangles - apex) / 6
        return triangles - apex, np.abs(volumes) if unsigned or volumes.sum() == 0 else volumes * np.sign(volumes.sum())

    areas = np.linalg.norm(np.cross(triangles[:, 1] - triangles[:, 0], triangles[:, 2] - triangles[:, 0]), axis=1)
    middle = areas @ triangles.mean(axis=1) / areas.sum()
    corners, volumes = pyramids(middle)
    centre = middle + volumes @ corners.sum(axis=1) / 4 / volumes.sum()
    corners, volumes = pyramids(centre)
    sums = corners.sum(axis=1)
    spread = np.einsum("t,tci,tcj->ij", volumes, corners, corners) + np.einsum("t,ti,tj->ij", volumes, sums, sums)
    return Mass(float(volumes.sum()), centre, spread / 20)


def of_primitive(kind: str, half_extents: Sequence[float]) -> Mass:
    """Returns a primitive in its own frame, at a density of 1. Its sizes are as in `Shape`."""
    radius, _, height = half = np.array(half_extents, dtype=float)

    def upright(volume: float, squares: Sequence[float] | np.ndarray, z: float = 0.0) -> Mass:
        return Mass(volume, np.array([0.0, 0.0, z]), volume * np.diag(squares))

    disc = math.pi * radius**2
    if kind == "box":
        return upright(8 * half.prod(), half**2 / 3)
    if kind in ("sphere", "ellipsoid"):
        return upright(4 / 3 * math.pi * half.prod(), half**2 / 5)
    if kind == "cone":
        return upright(2 / 3 * disc * height, 3 / 20 * half**2, -height / 2)
    cylinder = upright(2 * disc * height, half**2 / (4, 4, 3))
    if kind == "cylinder":
        return cylinder
    squares = radius**2 * np.array([1 / 5, 1 / 5, 19 / 320])
    caps = [upright(2 / 3 * disc * radius, squares, side * (height + 3 / 8 * radius)) for side in (-1, 1)]
    return total([cylinder, *caps])
