"""The links that a finger closes against, such as a gripper's fixed jaw or a hand's palm."""

from __future__ import annotations

from dataclasses import replace
from typing import Container, Iterator, Mapping, Sequence

import numpy as np

from simadvisor.changes import touching
from simadvisor.engines.physx.cooking.colliders import Collider
from simadvisor.scene.assets import poses
from simadvisor.scene.assets.model import Axis, Joint

_POSES = 64
_FINGER = 0.25  # In metres. A joint that is further than this from a tip moves its arm, unless it is the last.
_KNUCKLE = 1 / 3  # The share of a finger's reach within which it meets the link before it in any robot.
_OVERTRAVEL, _SWING = 0.4, 1.0  # In radians: how far a finger is turned past its limits, and at least from its spawn.


def sweeps(
    finger: Sequence[Collider], joints: Mapping[int, Joint], palms: Container[int]
) -> Iterator[tuple[int, np.ndarray]]:
    """Yields each link that a finger moves on, and the finger's points in its frame, as (poses, points, 3).

    `joints` has the joint above each link. `palms` are the links that bear several limbs, where a finger begins.
    """
    tip = link = finger[0].body
    points = np.concatenate([touching.points_in(one) for one in finger])[:: len(finger)]
    size, placed = float(np.ptp(points, axis=0).max()), points  # `placed` is in the frame of `link`.
    chain: list[Joint] = []
    while link in joints:
        joint, has_moved = joints[link], any(one.axes for one in chain)
        local = _moved(poses.inverse(joint.child_frame), placed)
        if joint.axes and has_moved and np.linalg.norm(local - joint.axes[0].anchor, axis=1).max() > _FINGER:
            return
        if joint.axes and not has_moved:
            reach = np.linalg.norm(np.cross(local - joint.axes[0].anchor, joint.axes[0].direction), axis=1)
            points = points[reach >= _KNUCKLE * reach.max()]
            joint = replace(joint, axes=tuple(_loosened(axis, size) for axis in joint.axes))
        chain.insert(0, joint)
        link, placed = joint.parent or 0, _moved(poses.across(joint), placed)
        if joint.axes:
            yield link, _moved(touching.posed(link, chain, _POSES, np.random.default_rng(0))[tip], points)
            if link in palms:
                return


def enters(sweep: np.ndarray, hull: Collider) -> bool:
    """Whether a point is clear of a hull in one pose, and inside it in another."""
    gaps = touching.gaps_to(hull, sweep.reshape(-1, 3)).reshape(len(sweep), -1)
    return bool(((gaps.max(axis=0) > touching.TOUCH) & (gaps.min(axis=0) < -touching.TOUCH)).any())


def _loosened(axis: Axis, size: float) -> Axis:
    """A finger's limit may leave room for what it holds. One that slides is moved on by its own size."""
    if axis.kind == "linear":
        low, high = np.nan_to_num([axis.lower, axis.upper], neginf=axis.position - size, posinf=axis.position + size)
        return replace(axis, lower=low - size, upper=high + size)
    low, high = axis.lower - _OVERTRAVEL, axis.upper + _OVERTRAVEL
    return replace(axis, lower=min(low, axis.position - _SWING), upper=max(high, axis.position + _SWING))


def _moved(pose: np.ndarray, points: np.ndarray) -> np.ndarray:
    """`pose` may be a stack of poses."""
    return points @ pose[..., :3, :3].swapaxes(-1, -2) + pose[..., None, :3, 3]
