"""Which pairs of a robot's links touch, over random poses within its joints' limits, and which points do."""

from __future__ import annotations

import itertools
from typing import NamedTuple, Sequence, Tuple

import numpy as np

from simadvisor.engines.physx.cooking import hulls
from simadvisor.engines.physx.cooking.colliders import Collider
from simadvisor.engines.physx.demand.arrays import rotation
from simadvisor.engines.physx.demand.collision.convex import separation
from simadvisor.scene.assets import poses
from simadvisor.scene.assets.model import Articulation, Asset, Axis, Joint

Pair = Tuple[int, int]  # Of bodies, the lower first.

BATCHES = (16, 48, 192, 768)  # Of poses. Most pairs touch and part in the first few, and are not looked at again.
TOUCH = 0.001  # Shapes that are nearer than so many metres touch.

_CLEAR = 0.15  # Of the smaller link's radius: the gap that is asked for where the poses leave much unseen,
_FEW_AXES = 3  # which is between links with more axes than this between them.
_AT_A_LIMIT = 0.15  # The share of the poses in which an axis is at each of its limits, where links meet most.
_MOST_TESTS = 20_000  # Of two shapes, for one pair of links in one batch. A pair that needs more is left undecided.
_MOST_WORK = 400_000  # Tests in all, after which the remaining pairs are left undecided.
_SAMPLES = 64  # Points in one shape.
_CORNERS = np.array(list(itertools.product((-1.0, 1.0), repeat=3)))


class _Parts(NamedTuple):
    """Convex shapes in their link's frame, each the hull of some points grown by a radius."""

    points: np.ndarray  # (shapes, count, 3)
    radii: np.ndarray
    centres: np.ndarray
    bounds: np.ndarray  # The radius of a ball around each.


def in_random_poses(model: Asset, colliders: Sequence[Collider], tree: Articulation) -> tuple[list[Pair], list[Pair]]:
    """Returns the pairs that touch in all of the poses, and those that come near each other but touch in none.

    Pairs that are kept apart already, or stay far apart, do not reach the narrowphase.
    """
    robot, rng = _Robot(model, colliders, tree), np.random.default_rng(0)
    always, never, near = set(robot.pairs), set(robot.pairs), set()
    for count in BATCHES:
        frames = posed(tree.root, robot.joints, count, rng)
        for pair in sorted(always | never):
            margin = robot.margin(pair)
            gaps = robot.gaps(pair, frames, margin) if robot.work < _MOST_WORK else None
            if gaps is None or gaps.max() > TOUCH:
                always.discard(pair)
            if gaps is None or gaps.min() <= margin:
                never.discard(pair)
            elif np.isfinite(gaps).any():
                near.add(pair)
    return sorted(always), sorted(never & near)


def at_spawn(model: Asset, colliders: Sequence[Collider], tree: Articulation) -> set[Pair]:
    """Returns the pairs that overlap with each joint at its spawn position."""
    robot = _Robot(model, colliders, tree)
    frames = posed(tree.root, robot.joints, 1, None)
    return {pair for pair in robot.pairs if (gaps := robot.gaps(pair, frames, TOUCH)) is not None and gaps[0] < -TOUCH}


def posed(root: int, joints: Sequence[Joint], count: int, rng: np.random.Generator | None) -> dict[int, np.ndarray]:
    """Returns each link's frames in so many random poses, or with no `rng` in the spawn pose."""
    frames = {root: np.tile(np.eye(4), (count, 1, 1))}
    for joint in joints:
        frame = frames[joint.parent or 0] @ joint.parent_frame
        for axis in joint.axes:
            frame = frame @ _along(axis, _positions(axis, count, rng))
        frames[joint.child] = frame @ poses.inverse(joint.child_frame)
    return frames


def moved(pose: np.ndarray, points: np.ndarray) -> np.ndarray:
    """Returns the points moved by a pose, or by each of a stack of poses."""
    return points @ pose[..., :3, :3].swapaxes(-1, -2) + pose[..., None, :3, 3]


def core(collider: Collider) -> tuple[np.ndarray, float]:
    """Returns points in the collider's frame, and the radius by which their hull is grown to give its shape."""
    x, _, z = collider.half_extents
    if collider.points is not None:
        return collider.points, 0.0
    if collider.mesh is not None:
        return hulls.rough_points(collider.mesh.vertices), 0.0
    if collider.kind == "box":
        return _CORNERS * collider.half_extents, 0.0
    if collider.kind in ("cylinder", "cone"):
        return hulls.round_hull(x, z, collider.kind == "cone"), 0.0
    return np.outer((-1, 1), (0, 0, z if collider.kind == "capsule" else 0.0)), x


def points_in(collider: Collider) -> np.ndarray:
    """Returns points all through a collider's hull, in its link's frame."""
    (corners, radius), rng = _convex(collider), np.random.default_rng(0)
    ends = rng.choice(corners, (2, _SAMPLES)) + radius * rng.choice(_CORNERS, (2, _SAMPLES)) / np.sqrt(3)
    return ends[0] + rng.random((_SAMPLES, 1)) * (ends[1] - ends[0])


def gaps_to(collider: Collider, points: np.ndarray) -> np.ndarray:
    """Returns how far each point is from a collider's hull: negative inside it, and exact only where they are near."""
    corners, radius = _convex(collider)
    gaps = np.maximum(corners.min(axis=0) - points, points - corners.max(axis=0)).max(axis=1) - radius
    near = np.flatnonzero(gaps < 2 * TOUCH)
    if len(near):
        own, guesses = (np.tile(one, (len(near), 1, 1)) for one in (corners.T, np.vstack([np.eye(3), -np.eye(3)])))
        reach, skin = np.full(len(near), radius + 2 * TOUCH), np.full(len(near), TOUCH / 2)
        gaps[near] = separation(own, points[near, :, None], guesses, reach, skin)[0] - radius
    return gaps


class _Robot:
    def __init__(self, model: Asset, colliders: Sequence[Collider], tree: Articulation) -> None:
        self.work = 0
        self.joints = [model.joints[index] for index in tree.joints]
        self._above: dict[int, set[tuple[int, int]]] = {tree.root: set()}  # The axes between the root and each link.
        for joint in self.joints:
            own = {(joint.child, number) for number in range(len(joint.axes))}
            self._above[joint.child] = self._above[joint.parent or 0] | own
        on_link = {link: [one for one in colliders if one.body == link] for link in self._above}
        convex = {
            link: [_convex(one) for one in found]
            for link, found in on_link.items()
            if found and all(one.mesh is None and one.kind != "plane" for one in found)
        }
        self._parts = {link: _parts(shapes) for link, shapes in convex.items()}
        self._wholes = {link: _whole(parts) for link, parts in self._parts.items()}
        shapes = {link: {one.shape for one in on_link[link]} for link in convex}
        joined = {frozenset((joint.parent, joint.child)) for joint in self.joints}
        self.pairs = [
            (first, second)
            for first, second in itertools.combinations(sorted(convex), 2)
            if frozenset((first, second)) not in joined and not _is_filtered(model, shapes[first], shapes[second])
        ]

    def margin(self, pair: Pair) -> float:
        if len(self._above[pair[0]] ^ self._above[pair[1]]) <= _FEW_AXES:
            return TOUCH
        return max(TOUCH, _CLEAR * min(float(self._wholes[link].bounds[0]) for link in pair))

    def gaps(self, pair: Pair, frames: dict[int, np.ndarray], margin: float) -> np.ndarray | None:
        """Returns the gap in each pose: exact under `margin`, and infinite where the links are far apart."""
        first, second = pair
        relative = np.linalg.inv(frames[first]) @ frames[second]
        gaps = self._between(self._wholes[first], self._wholes[second], relative, margin)
        close = np.flatnonzero(gaps <= margin) if gaps is not None else ()
        if gaps is None or not len(close):
            return gaps
        exact = self._between(self._parts[first], self._parts[second], relative[close], margin)
        if exact is None:
            return None
        gaps[close] = np.minimum(exact, 2 * margin)
        return gaps

    def _between(self, first: _Parts, second: _Parts, relative: np.ndarray, margin: float) -> np.ndarray | None:
        if len(relative) * len(first.radii) * len(second.radii) > 100 * _MOST_TESTS:
            return None
        turns, shifts = relative[:, :3, :3], relative[:, :3, 3]
        centres = moved(relative, second.centres)
        apart = centres[:, None] - first.centres[:, None]
        pose, one, other = np.nonzero(np.linalg.norm(apart, axis=3) < first.bounds[:, None] + second.bounds + margin)
        if len(pose) > _MOST_TESTS:
            return None
        self.work += len(pose)
        gaps = np.full(len(relative), np.inf)
        if len(pose):
            radii, between = first.radii[one] + second.radii[other], apart[pose, one, other] + TOUCH**2
            guesses = (between / np.linalg.norm(between, axis=1, keepdims=True))[:, None]
            turned = turns[pose] @ second.points[other].swapaxes(1, 2) + shifts[pose][..., None]
            own, skin = first.points[one].swapaxes(1, 2), np.full(len(pose), TOUCH / 2)
            np.minimum.at(gaps, pose, separation(own, turned, guesses, radii + 2 * margin, skin)[0] - radii)
        return gaps


def _is_filtered(model: Asset, first: set[int], second: set[int]) -> bool:
    return any((first <= one and second <= other) or (first <= other and second <= one) for one, other in model.filters)


def _convex(collider: Collider) -> tuple[np.ndarray, float]:
    """Returns a collider's `core` in its link's frame."""
    points, radius = core(collider)
    return moved(collider.pose, points), radius


def _parts(shapes: Sequence[tuple[np.ndarray, float]]) -> _Parts:
    count = max(len(points) for points, _ in shapes)
    points = np.array([np.resize(points, (count, 3)) for points, _ in shapes])
    radii, centres = np.array([radius for _, radius in shapes]), (points.min(axis=1) + points.max(axis=1)) / 2
    return _Parts(points, radii, centres, np.linalg.norm(points - centres[:, None], axis=2).max(axis=1) + radii)


def _whole(parts: _Parts) -> _Parts:
    """Returns one shape around all of a link's."""
    if len(parts.radii) == 1:
        return parts
    points = parts.points.reshape(-1, 3)
    corners = hulls.hull_points(points, 64)
    # The corners leave out some points, which lie only a little beyond their hull.
    slack = 0.02 * float(np.ptp(points, axis=0).max())
    return _parts([(corners, float(parts.radii.max()) + slack)])


def _positions(axis: Axis, count: int, rng: np.random.Generator | None) -> np.ndarray:
    if rng is None:
        return np.full(count, axis.position)
    span = np.pi if axis.kind == "angular" else 1.0
    low = axis.lower if np.isfinite(axis.lower) else min(axis.position, axis.upper) - span
    high = axis.upper if np.isfinite(axis.upper) else max(axis.position, axis.lower) + span
    return low + (high - low) * np.clip((rng.random(count) - _AT_A_LIMIT) / (1 - 2 * _AT_A_LIMIT), 0, 1)


def _along(axis: Axis, positions: np.ndarray) -> np.ndarray:
    frames = np.tile(np.eye(4), (len(positions), 1, 1))
    if axis.kind == "linear":
        frames[:, :3, 3] = np.outer(positions, axis.direction)
    else:
        frames[:, :3, :3] = rotation(np.outer(positions, axis.direction))
        frames[:, :3, 3] = axis.anchor - frames[:, :3, :3] @ axis.anchor
    return frames
