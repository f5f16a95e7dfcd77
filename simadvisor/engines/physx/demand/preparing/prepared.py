"""The scene that is posed: rounded, in a fixed order, and without the static shapes that nothing comes near.

Posing is chaotic, so two scenes get the same figures only if they are the same to the last bit. Here they are made so,
where they differ in nothing that matters.
"""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import Sequence

import numpy as np

from simadvisor.engines.physx.cooking.colliders import Collider
from simadvisor.engines.physx.demand.constants import budgets
from simadvisor.engines.physx.demand.preparing import ordering, rounding
from simadvisor.engines.physx.demand.preparing.scenery import Scenery
from simadvisor.scene.assets import drives
from simadvisor.scene.assets.model import Asset, Body
from simadvisor.scene.model import Scene

_WORLD = (Body("", motion="static"), Body("", motion="static", shared=True))  # They take over the static shapes.


@dataclass(frozen=True, eq=False)
class Prepared:
    """The model's authored shapes and filters keep their numbers. Their `body` is that of the scene as written."""

    scene: Scene
    colliders: Sequence[Collider]
    owners: Sequence[Body]  # Of each collider, in the scene as written.
    stands_for: np.ndarray  # How many colliders of that scene each one is.
    sites: np.ndarray  # (n, 3): where copies may stand among the shared things.


def prepare(scene: Scene, colliders: Sequence[Collider]) -> Prepared:
    scenery = Scenery(scene, colliders)
    sites = scenery.sites(budgets.MAX_COPIES + budgets.MAX_BUSY_COPIES)
    weights, step = scenery.weights(sites), rounding.length_step(scenery.size[~scenery.static])
    kept = [colliders[index] for index in np.flatnonzero(weights).tolist()]

    model, rounded = _rounded(*_with_one_world(drives.with_gains(scene.model), kept), step)
    order = ordering.body_order(model, rounded)
    number = {old: new for new, old in enumerate(order)}
    rows = sorted(range(len(kept)), key=lambda row: (number[rounded[row].body], ordering.collider_key(rounded[row])))
    model = _renumbered(model, number)
    trees = tuple(replace(tree, joints=tuple(sorted(tree.joints))) for tree in model.articulations)
    return Prepared(
        scene=replace(scene, model=replace(model, articulations=trees), dt=rounding.amounts([scene.dt])[0] or 0.0),
        colliders=[replace(rounded[row], body=number[rounded[row].body]) for row in rows],
        owners=[scene.model.bodies[kept[row].body] for row in rows],
        stands_for=weights[weights > 0][rows],
        sites=sites,
    )


def _with_one_world(model: Asset, colliders: Sequence[Collider]) -> tuple[Asset, list[Collider], np.ndarray]:
    """Returns the scene with two bodies for all that is static, and the pose by which each collider must be moved."""
    jointed = {body for joint in model.joints for body in (joint.parent, joint.child)}
    jointed |= {tree.root for tree in model.articulations}
    kept = [index for index, body in enumerate(model.bodies) if body.motion != "static" or index in jointed]
    number = {old: new for new, old in enumerate(kept, len(_WORLD))}
    moved = [replace(one, body=number.get(one.body, int(model.bodies[one.body].shared))) for one in colliders]
    same = np.eye(4)
    frames = np.array([same if one.body in number else model.bodies[one.body].pose for one in colliders])
    model = _renumbered(model, number)
    return replace(model, bodies=(*_WORLD, *model.bodies)), moved, frames


def _rounded(model: Asset, colliders: list[Collider], frames: np.ndarray, step: float) -> tuple[Asset, list[Collider]]:
    solid = {one.body for one in colliders}
    masses = [body.mass if index in solid else drives.bare_mass(body) for index, body in enumerate(model.bodies)]
    poses = rounding.poses(np.array([body.pose for body in model.bodies]), step)
    rows = zip(model.bodies, poses, rounding.amounts(masses))
    bodies = [rounding.body(replace(body, pose=pose, mass=mass), step) for body, pose, mass in rows]
    model = replace(model, bodies=tuple(bodies), joints=tuple(rounding.joints(model.joints, step)))
    return model, rounding.colliders(colliders, frames, step)


def _renumbered(model: Asset, number: dict[int, int]) -> Asset:
    """Keeps the bodies that `number` gives a new number, in its order, and sorts the joints and robots to match."""
    joints = [
        replace(one, parent=None if one.parent is None else number[one.parent], child=number[one.child])
        for one in model.joints
    ]
    order = sorted(range(len(joints)), key=lambda index: (joints[index].child, joints[index].parent or 0))
    place = {old: new for new, old in enumerate(order)}
    trees = [
        replace(tree, root=number[tree.root], joints=tuple(place[index] for index in tree.joints))
        for tree in model.articulations
    ]
    return replace(
        model,
        bodies=tuple(model.bodies[old] for old in number),
        joints=tuple(joints[index] for index in order),
        articulations=tuple(sorted(trees, key=lambda tree: tree.root)),
    )
