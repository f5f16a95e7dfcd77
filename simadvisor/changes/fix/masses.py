"""The mass, centre of mass and inertia that an engine derives from colliders. Units are kilograms and metres.

They are worked out here, or PhysX itself is asked where it is installed.
"""

from __future__ import annotations

import importlib.util
import math
import os
import shutil
import sys
from dataclasses import replace
from typing import Dict, Mapping, NamedTuple, Sequence

import numpy as np

from simadvisor.changes.fix.solids import Solid
from simadvisor.engines.physx.cooking.colliders import Collider
from simadvisor.engines.physx.cooking.hulls import hull_points
from simadvisor.engines.physx.runner.run import Runner
from simadvisor.engines.physx.runner.stage import ENV, PROP_PREFIX, write_stage
from simadvisor.scene.assets.defaults import DENSITY
from simadvisor.scene.assets.model import Asset, Body
from simadvisor.scene.assets.poses import translation
from simadvisor.scene.build import DEFAULT_DT

_CORNERS = 34  # A hull on the GPU has at most 64 faces, which as triangles have this many.
_APART = 100.0  # Metres between the bodies that the engine weighs.


class Mass(NamedTuple):
    mass: float
    centre: np.ndarray
    spread: np.ndarray  # The integral of x x^T over the mass, with x taken from the centre.

    @property
    def inertia(self) -> np.ndarray:
        return np.trace(self.spread) * np.eye(3) - self.spread

    def times(self, factor: float) -> Mass:
        return Mass(factor * self.mass, self.centre, factor * self.spread)

    def with_mass(self, mass: float) -> Mass:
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


ByShape = Dict[str, Mass]  # Of one body's shapes, by their names and at a density of 1.


def total(parts: Sequence[Mass]) -> Mass:
    mass = sum(part.mass for part in parts)
    centre = np.sum([part.mass * part.centre for part in parts], axis=0) / mass
    return Mass(mass, centre, np.sum([part.about(centre).spread for part in parts], axis=0))


def of_triangles(triangles: np.ndarray, unsigned: bool = False) -> Mass:
    """Returns what they enclose, at a density of 1.

    With `unsigned`, each triangle adds the pyramid that it makes with the centre wherever it faces, as in MuJoCo.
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


def of_colliders(model: Asset, colliders: Sequence[Collider]) -> ByShape:
    """Estimates what PhysX derives from one body's colliders."""
    parts: dict[str, list[Mass]] = {}
    for one in colliders:
        shape = model.shapes[one.shape]
        if one.guessed and shape.shrink_wrap and shape.mesh:  # Its pieces come near what the mesh itself encloses.
            parts[shape.name] = [of_triangles(shape.mesh.vertices[shape.mesh.faces]).moved(shape.pose)]
        elif one.points is None:
            parts.setdefault(shape.name, []).append(of_primitive(one.kind, one.half_extents).moved(one.pose))
        else:
            hull = Solid(one.points if one.guessed else hull_points(one.points, _CORNERS))
            parts.setdefault(shape.name, []).append(of_triangles(hull.triangles).moved(one.pose))
    return {name: total(found) for name, found in parts.items()}


def engine() -> Runner | None:
    """Returns the engine that `measure` would use, if there is one."""
    named = os.environ.get("SIMADVISOR_ENGINE_PYTHON")
    own = sys.executable if importlib.util.find_spec("ovphysx") else None
    python = shutil.which(os.path.expanduser(named)) if named else own
    return Runner(python) if python and sys.platform == "linux" else None


def by_engine(runner: Runner, model: Asset, estimates: Mapping[int, ByShape]) -> dict[int, ByShape]:
    """Returns the same shapes of the same bodies, as the engine finds them. Raises AdvisorError if it fails."""
    keys, shapes = [(body, name) for body, found in estimates.items() for name in found], []
    for number, (body, name) in enumerate(keys):  # Each is weighed as a body of its own.
        own = [one for one in model.shapes if one.body == body]
        merged = {one.merge_group for one in own if one.name == name} - {None}
        shapes += [replace(one, body=number) for one in own if one.name == name or one.merge_group in merged]
    bodies = tuple(Body(str(number), translation((_APART * number, 0, 0))) for number in range(len(keys)))
    stage = write_stage(Asset(bodies, tuple(shapes)), DEFAULT_DT)
    weighed = runner.mass_properties(stage.text, [f"{ENV}/{PROP_PREFIX}{body.name}" for body in bodies])
    found: dict[int, ByShape] = {body: {} for body in estimates}
    for (body, name), (mass, centre, rows) in zip(keys, weighed):
        inertia = np.reshape(rows, (3, 3))
        found[body][name] = Mass(mass, np.array(centre), np.trace(inertia) / 2 * np.eye(3) - inertia).times(1 / DENSITY)
    return found
