"""What a link's old colliders weigh in PhysX: by the engine itself where it is installed, else by estimate."""

from __future__ import annotations

import importlib.util
import os
import shutil
import sys
from typing import Collection, Dict, Mapping, Sequence

import numpy as np

from simadvisor.changes.fix import masses, solids
from simadvisor.changes.fix.masses import Mass
from simadvisor.engines.physx.cooking import hulls
from simadvisor.engines.physx.cooking.colliders import Collider
from simadvisor.engines.physx.runner.run import Runner
from simadvisor.engines.physx.runner.weighing import stage_of
from simadvisor.scene.assets.defaults import DENSITY
from simadvisor.scene.assets.model import Asset, Shape

ByShape = Dict[str, Mass]  # At a density of 1.

_CORNERS = 34  # A hull on the GPU has at most 64 faces, which as triangles have this many.


def engine() -> Runner | None:
    """Returns the engine that `measure` would use, if there is one."""
    named = os.environ.get("SIMADVISOR_ENGINE_PYTHON")
    python = (
        shutil.which(os.path.expanduser(named)) if named else importlib.util.find_spec("ovphysx") and sys.executable
    )
    return Runner(str(python)) if python and sys.platform == "linux" else None


def estimated(model: Asset, colliders: Sequence[Collider]) -> ByShape:
    parts: dict[str, list[Mass]] = {}
    for one in colliders:
        if one.points is None:
            solid = masses.of_primitive(one.kind, one.half_extents)
        else:
            corners = one.points if one.guessed else hulls.hull_points(one.points, _CORNERS)
            solid = masses.of_triangles(solids.Solid(corners).triangles)
        parts.setdefault(model.shapes[one.shape].name, []).append(solid.moved(one.pose))
    return {name: masses.total(found) for name, found in parts.items()}


def of_mesh(shape: Shape) -> Mass:
    """Returns what a mesh itself encloses, which pieces come near once they are shrink-wrapped onto it."""
    assert shape.mesh is not None
    return masses.of_triangles(shape.mesh.vertices[shape.mesh.faces]).moved(shape.pose)


def by_engine(
    runner: Runner, model: Asset, estimates: Mapping[int, Mapping[str, Mass]], wrapped: Collection[str]
) -> dict[int, ByShape]:
    """Returns the same shapes of the same bodies, as the engine finds them. Raises AdvisorError if it fails."""
    keys = [(body, name) for body, shapes in estimates.items() for name in shapes]
    groups = []
    for body, name in keys:
        own = [one for one in model.shapes if one.body == body]
        merged = {one.merge_group for one in own if one.name == name} - {None}
        groups.append([one for one in own if one.name == name or one.merge_group in merged])
    found: dict[int, ByShape] = {body: {} for body in estimates}
    for (body, name), weight in zip(keys, runner.weigh(*stage_of(groups, wrapped))):
        inertia = np.reshape(weight.inertia, (3, 3))
        spread = np.trace(inertia) / 2 * np.eye(3) - inertia
        found[body][name] = Mass(weight.mass, np.array(weight.centre), spread).times(1 / DENSITY)
    return found
