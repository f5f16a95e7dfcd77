"""Rounds a scene's numbers, so that a micrometre, or the error of a change of units, makes no difference at all."""

from __future__ import annotations

from dataclasses import replace
from typing import Sequence

import numpy as np

from simadvisor.engines.physx.cooking.colliders import Collider
from simadvisor.engines.physx.cooking.exact import decade, product, significant, snapped
from simadvisor.engines.physx.demand.arrays import dot, inverse, length, skew, transform, unit
from simadvisor.engines.physx.demand.constants import tolerances
from simadvisor.scene.assets.model import Axis, Body, Joint


def length_step(sizes: np.ndarray) -> float:
    """Returns the step to which lengths are rounded, in a scene whose moving shapes have these sizes."""
    typical = np.median(sizes) if len(sizes) else 1.0
    return min(tolerances.LENGTH_STEP, float(decade(typical)) * tolerances.LENGTH_STEP_SHARE)


def poses(matrices: np.ndarray, step: float) -> np.ndarray:
    """Rounds (n, 4, 4) poses. A rotation is rounded as a quaternion, so that it stays a rotation."""
    quaternion = snapped(_quaternions(matrices[:, :3, :3]), tolerances.DIRECTION_STEP)
    scale = (2 / dot(quaternion, quaternion))[:, None, None]
    axis = skew(quaternion[:, 1:])
    result = np.tile(np.eye(4), (len(matrices), 1, 1))
    result[:, :3, :3] += scale * (quaternion[:, :1, None] * axis + product(axis, axis))
    result[:, :3, 3] = snapped(matrices[:, :3, 3], step)
    return result + 0.0


def amounts(values: Sequence[float | None]) -> list[float | None]:
    """Rounds masses, gains or offsets."""
    finite = np.clip([value or 0.0 for value in values], -tolerances.HUGE, tolerances.HUGE)
    rounded = significant(finite, tolerances.AMOUNT_DIGITS).tolist()
    return [None if value is None else new for value, new in zip(values, rounded)]


def body(original: Body, step: float) -> Body:
    """Rounds what is worked out from the asset, beside its pose and mass. The rest are the task's own numbers."""
    if not (any(original.authored_shift) or original.density):
        return original
    shift = snapped(np.array(original.authored_shift), step).tolist()
    return replace(original, authored_shift=tuple(shift), density=amounts([original.density])[0])


def colliders(originals: Sequence[Collider], frames: np.ndarray, step: float) -> list[Collider]:
    """Returns the colliders rounded, with `frames` applied to their poses first."""
    placed = poses(product(frames, np.array([one.pose for one in originals])), step)
    halves = significant(np.array([one.half_extents for one in originals]), tolerances.SIZE_DIGITS).tolist()
    hulls = {id(one.points): one.points for one in originals if one.points is not None}
    for key, points in hulls.items():
        rounded = snapped(points, step)
        hulls[key] = rounded[np.lexsort(rounded.T)]
    return [
        replace(one, pose=pose, half_extents=tuple(half), points=hulls.get(id(one.points)))
        for one, pose, half in zip(originals, placed, halves)
    ]


def joints(originals: Sequence[Joint], step: float) -> list[Joint]:
    """Returns the joints rounded, each written in its child's own frame. Formats differ in the frames they choose."""
    parent_frames = np.array([one.parent_frame for one in originals]).reshape(-1, 4, 4)
    child_frames = np.array([one.child_frame for one in originals]).reshape(-1, 4, 4)
    at_zero = poses(product(parent_frames, inverse(child_frames)), step)
    frames = np.repeat(child_frames, [len(one.axes) for one in originals], axis=0)
    axes = iter(_axes([axis for one in originals for axis in one.axes], frames, step))
    return [
        replace(one, parent_frame=pose, child_frame=np.eye(4), axes=tuple(next(axes) for _ in one.axes))
        for one, pose in zip(originals, at_zero)
    ]


def _axes(originals: Sequence[Axis], frames: np.ndarray, step: float) -> list[Axis]:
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
    gains = [amounts([getattr(one, name) for one in originals]) for name in ("stiffness", "damping", "max_force")]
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
