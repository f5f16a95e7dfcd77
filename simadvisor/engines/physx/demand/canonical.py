"""Makes one env ready to be posed: rounded, in a fixed order, and without the static shapes that nothing comes near.

Posing is chaotic, so two scenes get the same figures only if they are the same to the last bit. Those that differ in
nothing that matters have the same canonical form.
"""

from __future__ import annotations

import zlib
from dataclasses import dataclass, replace
from typing import Any, Sequence

import numpy as np

from simadvisor.engines.physx.constants import budgets, tolerances
from simadvisor.engines.physx.cooking.colliders import Collider
from simadvisor.engines.physx.cooking.exact import decade, product, significant, snapped
from simadvisor.engines.physx.demand.arrays import dot, inverse, length, skew, transform, unit
from simadvisor.engines.physx.demand.collision.broadphase import Filters, TopLevel
from simadvisor.engines.physx.demand.collision.shapes import Shapes
from simadvisor.engines.physx.demand.motion.multibody import MultibodySystem
from simadvisor.engines.physx.demand.scenery import Scenery
from simadvisor.scene.assets import defaults
from simadvisor.scene.assets.model import Asset, Axis, Body, Joint
from simadvisor.scene.model import Scene

_WORLD = (Body("", motion="static"), Body("", motion="static", shared=True))  # They take over the static shapes.


@dataclass(frozen=True, eq=False)
class CanonicalEnv:
    """A scene in its canonical form, with the arrays from which it is posed and counted."""

    scene: Scene  # Its authored shapes and filters keep their numbers, and their `body` is that of the original.
    owners: Sequence[Body]  # Of each row of `shapes`, in the original scene.
    sites: np.ndarray  # (n, 3): where copies may stand among the shared things.
    shapes: Shapes
    filters: Filters
    top: TopLevel
    system: MultibodySystem


def canonical_env(scene: Scene, colliders: Sequence[Collider]) -> CanonicalEnv:
    scenery = Scenery(scene, colliders)
    sites = scenery.sites(budgets.MAX_COPIES + budgets.MAX_BUSY_COPIES)
    weights, step = scenery.weights(sites), _length_step(scenery.size[~scenery.static])
    kept = [colliders[index] for index in np.flatnonzero(weights).tolist()]

    model, rounded = _rounded(*_with_one_world(defaults.with_gains(scene.model), kept), step)
    order = _body_order(model, rounded)
    number = {old: new for new, old in enumerate(order)}
    rows = sorted(range(len(kept)), key=lambda row: (number[rounded[row].body], _collider_key(rounded[row])))
    model = _renumbered(model, number)
    trees = tuple(replace(tree, joints=tuple(sorted(tree.joints))) for tree in model.articulations)
    canonical = replace(scene, model=replace(model, articulations=trees), dt=_rounded_amounts([scene.dt])[0] or 0.0)
    ordered = [replace(rounded[row], body=number[rounded[row].body]) for row in rows]
    owners = [scene.model.bodies[kept[row].body] for row in rows]

    shapes = Shapes(canonical, ordered, stands_for=weights[weights > 0][rows])
    filters = Filters(canonical, shapes)
    bounds_bits = scene.layout.isolation == "env_ids" and scene.layout.env_id_bits > 0
    top = TopLevel(filters, shapes.stands_for, bounds_bits)
    return CanonicalEnv(canonical, owners, sites, shapes, filters, top, MultibodySystem(canonical.model, shapes))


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
    """Rounds what is worked out from the assets, so that a micrometre or a change of units makes no difference."""
    solid = {one.body for one in colliders}
    masses = [body.mass if index in solid else defaults.bare_mass(body) for index, body in enumerate(model.bodies)]
    densities = _rounded_amounts([body.density for body in model.bodies])
    poses = _rounded_poses(np.array([body.pose for body in model.bodies]), step)
    shifts = snapped(np.array([body.authored_shift for body in model.bodies]), step).tolist()
    bodies = [
        replace(body, pose=pose, mass=mass, density=density, authored_shift=tuple(shift))
        for body, pose, mass, density, shift in zip(model.bodies, poses, _rounded_amounts(masses), densities, shifts)
    ]
    model = replace(model, bodies=tuple(bodies), joints=tuple(_rounded_joints(model.joints, step)))
    return model, _rounded_colliders(colliders, frames, step)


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


def _collider_key(collider: Collider) -> tuple[object, ...]:
    points = b"" if collider.points is None else collider.points.tobytes()
    triangles = len(collider.mesh.faces) if collider.mesh else 0
    return (
        collider.kind,
        *collider.pose[:3, 3].tolist(),
        collider.pose.tobytes(),
        collider.half_extents,
        points,
        triangles,
    )


def _body_order(model: Asset, colliders: Sequence[Collider]) -> list[int]:
    """Returns the bodies of a rounded scene, each root by its place and followed by its links, parents first.

    The order follows from their geometry, and not from their names or their files.
    """
    shapes: list[list[tuple[object, ...]]] = [[] for _ in model.bodies]
    for collider in colliders:
        shapes[collider.body].append(_collider_key(collider))
    inward = {model.joints[index].child: model.joints[index] for tree in model.articulations for index in tree.joints}

    # Two links at one place are told apart by what they carry, so each link's key is made after its children's.
    children: list[list[int]] = [[] for _ in model.bodies]
    keys: dict[int, tuple[Any, ...]] = {}
    carried = [0] * len(model.bodies)  # A checksum of the poses of all links beyond.
    roots = [index for index in range(len(model.bodies)) if index not in inward]
    for index in (*reversed(list(inward)), *roots):
        body, joint = model.bodies[index], inward.get(index)
        pose = joint.parent_frame if joint else body.pose
        axes = [
            (axis.kind, axis.direction, axis.anchor, axis.lower, axis.upper) for axis in (joint.axes if joint else ())
        ]
        own = body.motion, body.mass or 0.0, body.gravity, body.shared, sorted(shapes[index])
        keys[index] = pose[:3, 3].tolist(), pose.tobytes(), axes, own, carried[index]
        children[index].sort(key=keys.__getitem__)
        if joint and joint.parent is not None:
            children[joint.parent].append(index)
            carried[joint.parent] += zlib.crc32(pose.tobytes(), carried[index])

    order, waiting = [], sorted(roots, key=keys.__getitem__, reverse=True)
    while waiting:
        order.append(waiting.pop())
        waiting += reversed(children[order[-1]])
    return order


def _length_step(sizes: np.ndarray) -> float:
    """Returns the step to which lengths are rounded, in a scene whose moving shapes have these sizes."""
    typical = np.median(sizes) if len(sizes) else 1.0
    return min(tolerances.LENGTH_STEP, float(decade(typical)) * tolerances.LENGTH_STEP_SHARE)


def _rounded_poses(matrices: np.ndarray, step: float) -> np.ndarray:
    """Rounds (n, 4, 4) poses. A rotation is rounded as a quaternion, so that it stays a rotation."""
    quaternion = snapped(_quaternions(matrices[:, :3, :3]), tolerances.DIRECTION_STEP)
    scale = (2 / dot(quaternion, quaternion))[:, None, None]
    axis = skew(quaternion[:, 1:])
    result = np.tile(np.eye(4), (len(matrices), 1, 1))
    result[:, :3, :3] += scale * (quaternion[:, :1, None] * axis + product(axis, axis))
    result[:, :3, 3] = snapped(matrices[:, :3, 3], step)
    return result + 0.0


def _rounded_amounts(values: Sequence[float | None]) -> list[float | None]:
    """Rounds masses, gains or offsets."""
    finite = np.clip([value or 0.0 for value in values], -tolerances.HUGE, tolerances.HUGE)
    rounded = significant(finite, tolerances.AMOUNT_DIGITS).tolist()
    return [None if value is None else new for value, new in zip(values, rounded)]


def _rounded_colliders(originals: Sequence[Collider], frames: np.ndarray, step: float) -> list[Collider]:
    """Returns the colliders rounded, with `frames` applied to their poses first."""
    placed = _rounded_poses(product(frames, np.array([one.pose for one in originals])), step)
    halves = significant(np.array([one.half_extents for one in originals]), tolerances.SIZE_DIGITS).tolist()
    hulls = {id(one.points): one.points for one in originals if one.points is not None}
    for key, points in hulls.items():
        rounded = snapped(points, step)
        hulls[key] = rounded[np.lexsort(rounded.T)]
    return [
        replace(one, pose=pose, half_extents=tuple(half), points=hulls.get(id(one.points)))
        for one, pose, half in zip(originals, placed, halves)
    ]


def _rounded_joints(originals: Sequence[Joint], step: float) -> list[Joint]:
    """Returns the joints rounded, each written in its child's own frame. Formats differ in the frames they choose."""
    parent_frames = np.array([one.parent_frame for one in originals]).reshape(-1, 4, 4)
    child_frames = np.array([one.child_frame for one in originals]).reshape(-1, 4, 4)
    at_zero = _rounded_poses(product(parent_frames, inverse(child_frames)), step)
    frames = np.repeat(child_frames, [len(one.axes) for one in originals], axis=0)
    axes = iter(_rounded_axes([axis for one in originals for axis in one.axes], frames, step))
    return [
        replace(one, parent_frame=pose, child_frame=np.eye(4), axes=tuple(next(axes) for _ in one.axes))
        for one, pose in zip(originals, at_zero)
    ]


def _rounded_axes(originals: Sequence[Axis], frames: np.ndarray, step: float) -> list[Axis]:
    """Each axis is turned to point the positive way, and anchored where it passes nearest to the origin."""
    if not originals:
        return []
    angular = np.array([[one.kind == "angular"] for one in originals])
    direction = unit(np.einsum("aij,aj->ai", frames[:, :3, :3], np.array([one.direction for one in originals])))
    anchor = transform(frames, np.array([one.anchor for one in originals]))
    anchor = snapped(angular * (anchor - dot(anchor, direction)[:, None] * direction), step)
    direction = snapped(direction, tolerances.DIRECTION_STEP)
    sign = np.sign(np.take_along_axis(direction, np.abs(direction).argmax(axis=1)[:, None], axis=1))
    authored = [one.position if one.authored is None else one.authored for one in originals]
    travel = sign * np.array([(one.lower, one.upper, one.position, first) for one, first in zip(originals, authored)])
    travel = snapped(travel, np.where(angular, tolerances.ANGLE_STEP, step))
    gains = [
        _rounded_amounts([getattr(one, name) for one in originals]) for name in ("stiffness", "damping", "max_force")
    ]
    rows = zip(originals, (sign * direction + 0.0).tolist(), anchor.tolist(), travel.tolist(), zip(*gains))
    return [
        replace(
            one,
            direction=tuple(along),
            anchor=tuple(through),
            lower=min(ends),
            upper=max(ends),
            position=position,
            authored=first,
            stiffness=spring,
            damping=drag,
            max_force=force,
        )
        for one, along, through, (*ends, position, first), (spring, drag, force) in rows
    ]


def _quaternions(turns: np.ndarray) -> np.ndarray:
    """Returns unit quaternions, real part first. Each row below is one times a part of itself; the longest is best."""
    trace = np.einsum("nii->n", turns)
    vector = turns[:, [2, 0, 1], [1, 2, 0]] - turns[:, [1, 2, 0], [2, 0, 1]]
    rows = np.zeros((len(turns), 4, 4))
    rows[:, 0, 0], rows[:, 0, 1:], rows[:, 1:, 0] = 1 + trace, vector, vector
    rows[:, 1:, 1:] = turns + turns.swapaxes(1, 2) + (1 - trace)[:, None, None] * np.eye(3)
    longest = rows[np.arange(len(rows)), length(rows).argmax(axis=1)]
    return longest / length(longest)[:, None]
