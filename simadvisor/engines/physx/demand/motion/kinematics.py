"""Forward kinematics: the joints as a chain of frames, one for each axis. The first frames are the bodies' own."""

from __future__ import annotations

import itertools
from typing import Iterator, NamedTuple, Sequence

import numpy as np

from simadvisor.engines.physx.cooking.exact import product, sine_and_cosine
from simadvisor.engines.physx.demand.arrays import cross, inverse, skew
from simadvisor.engines.physx.demand.constants import tolerances
from simadvisor.engines.physx.demand.motion.trees import KinematicTree
from simadvisor.scene.assets.model import Axis

_FIXED = Axis("linear", (0.0, 0.0, 0.0))
_UNUSED = (0, 0)  # A coordinate of the tree that never moves, for joints with no axis.


class _Hop(NamedTuple):
    """One axis of a joint: the frame's pose is parent @ before @ (the motion along the axis) @ after."""

    frame: int
    parent: int
    before: np.ndarray
    after: np.ndarray
    axis: Axis
    coordinate: tuple[int, int]  # The tree, and the place in it.


class Kinematics:
    """Each array has one row for each hop from a frame to the next."""

    def __init__(self, trees: Sequence[KinematicTree], bodies: int) -> None:
        hops = list(_hops(trees, bodies))
        self.axes = {hop.coordinate: hop.axis for hop in hops if hop.coordinate != _UNUSED}
        self.coordinates = tuple(np.array([hop.coordinate for hop in hops], dtype=int).reshape(-1, 2).T)
        self._frame = np.array([hop.frame for hop in hops], dtype=int)
        self._parent = np.array([hop.parent for hop in hops], dtype=int)
        self._frame_count = max(bodies, self._frame.max(initial=0) + 1)
        self._before = np.array([hop.before for hop in hops]).reshape(-1, 4, 4)
        self._after = np.array([hop.after for hop in hops]).reshape(-1, 4, 4)
        self._offset = np.flatnonzero((self._after != np.eye(4)).any(axis=(1, 2)))
        self.levels = _levels(hops)

        self._angular = np.array([hop.axis.kind == "angular" for hop in hops], dtype=bool)
        self._spin, self._slide = _unit_twists([hop.axis for hop in hops], self._angular)
        self._generator = np.zeros((len(hops), 4, 4))  # Each twist as a matrix, whose exponential is the motion.
        self._generator[:, :3, :3], self._generator[:, :3, 3] = skew(self._spin), self._slide
        self._squared = product(self._generator, self._generator)

    def frames(self, roots: np.ndarray, positions: np.ndarray) -> np.ndarray:
        """Returns the (copies, frames, 4, 4) poses. The arguments are those of `Rig.pose`."""
        local = product(self._before, self._motions(positions))
        local[:, self._offset] = product(local[:, self._offset], self._after[self._offset])
        copies, bodies = roots.shape[:2]
        frames = np.zeros((copies, self._frame_count, 4, 4))
        frames[:, :bodies] = roots
        for rows in self.levels:
            frames[:, self._frame[rows]] = product(frames[:, self._parent[rows]], local[:, rows])
        return frames

    def twists(self, frames: np.ndarray) -> np.ndarray:
        """Returns (copies, hops, 6): the twist that unit speed along each axis gives, in the copy's frame."""
        joints = product(frames[:, self._parent], self._before)
        turn, origin = joints[..., :3, :3], joints[..., :3, 3]
        spin = np.einsum("kaij,aj->kai", turn, self._spin)
        slide = np.einsum("kaij,aj->kai", turn, self._slide) + cross(origin, spin)
        return np.concatenate([spin, slide], axis=-1)

    def _motions(self, positions: np.ndarray) -> np.ndarray:
        """Rodrigues' formula. A sliding axis needs only its first term, since its generator's square is zero."""
        value = positions[:, self.coordinates[0], self.coordinates[1], None, None]
        sine, cosine = sine_and_cosine(value)
        first = np.where(self._angular[:, None, None], sine, value)
        return np.eye(4) + first * self._generator + (1 - cosine) * self._squared


def _hops(trees: Sequence[KinematicTree], bodies: int) -> Iterator[_Hop]:
    """Yields parents before children. A joint with several axes gets new frames between its two bodies."""
    new_frames = itertools.count(bodies)
    for number, tree in enumerate(trees, 1):
        places = itertools.count(tree.root_dofs)
        for joint in tree.joints:
            assert joint.parent is not None
            parent, before = joint.parent, joint.parent_frame
            *inner, last = joint.axes or (_FIXED,)
            for axis in inner:
                frame = next(new_frames)
                yield _Hop(frame, parent, before, np.eye(4), axis, (number, next(places)))
                parent, before = frame, np.eye(4)
            coordinate = (number, next(places)) if joint.axes else _UNUSED
            yield _Hop(joint.child, parent, before, inverse(joint.child_frame), last, coordinate)


def _levels(hops: Sequence[_Hop]) -> list[np.ndarray]:
    """Groups the hops by their distance from a root. All of one group can be posed at once."""
    level: dict[int, int] = {}
    for hop in hops:
        level[hop.frame] = level.get(hop.parent, 0) + 1
    levels = np.array([level[hop.frame] for hop in hops], dtype=int)
    return [np.flatnonzero(levels == value) for value in np.unique(levels)]


def _unit_twists(axes: Sequence[Axis], angular: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Returns the turn, and the velocity at the joint's origin, that unit speed along each axis gives."""
    direction = np.array([axis.direction for axis in axes], dtype=float).reshape(-1, 3)
    direction /= np.maximum(np.linalg.norm(direction, axis=1, keepdims=True), tolerances.TINY)
    anchor = np.array([axis.anchor for axis in axes], dtype=float).reshape(-1, 3)
    return direction * angular[:, None], np.where(angular[:, None], cross(anchor, direction), direction)
