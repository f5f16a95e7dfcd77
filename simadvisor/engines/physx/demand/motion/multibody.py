"""A scene's bodies as kinematic trees: their rough masses, and the poses and velocities that their coordinates give."""

from __future__ import annotations

import itertools
import math
from dataclasses import dataclass, replace
from typing import Callable, Iterator, NamedTuple, Sequence

import numpy as np

from simadvisor.engines.physx.constants import budgets, chosen, tolerances
from simadvisor.engines.physx.cooking.exact import product, sine_and_cosine
from simadvisor.engines.physx.demand.arrays import TWIST, cross, inverse, skew, transform
from simadvisor.engines.physx.demand.collision.shapes import BOX_CORNERS, PLANE, Shapes
from simadvisor.scene.assets.defaults import DENSITY, GRAVITY
from simadvisor.scene.assets.model import Asset, Axis, Joint

ROOT_DOFS = TWIST  # A floating tree's first coordinates: a turn about its root's centre, then a move.
_FIXED = Axis("linear", (0.0, 0.0, 0.0))
_UNUSED = (0, 0)  # A coordinate of the tree that never moves, for joints with no axis.


class Batch(NamedTuple):
    """Trees with the same numbers of bodies and coordinates, which are handled all at once."""

    trees: np.ndarray
    bodies: np.ndarray  # (trees, bodies)
    dofs: int


class MultibodySystem:
    """Tree 0 holds all that never moves. Coordinates are (copies, trees, dofs), padded to the largest tree."""

    def __init__(self, model: Asset, shapes: Shapes) -> None:
        trees, bodies = _find_trees(model), len(model.bodies)
        self.shape = (len(trees) + 1, max([ROOT_DOFS, *(tree.dofs for tree in trees)]))
        self.is_floating = np.array([False, *(tree.floating for tree in trees)])
        self.floating = np.flatnonzero(self.is_floating)
        self.floating_roots = np.array([tree.root for tree in trees if tree.floating], dtype=int)
        self._kinematics = _Kinematics(trees, bodies)
        self.axes = self._kinematics.axes  # By tree and coordinate.

        # One row for each body.
        self.spawn = np.array([body.pose for body in model.bodies]).reshape(-1, 4, 4)
        self.mass, self.centre, self.inertia = _mass_properties(model, shapes)
        self.weight = self.mass * GRAVITY * np.array([body.gravity for body in model.bodies])
        self.tree = np.zeros(bodies, dtype=int)
        self.depth = np.zeros(bodies, dtype=int)  # Degrees of freedom between the body and its root.
        self.moves = np.zeros((bodies, self.shape[1]))  # Which of its tree's coordinates move the body.
        for number, tree in enumerate(trees, 1):
            self._place(number, tree)
        self.falling = np.zeros(self.shape[0], dtype=bool)  # For each tree: it is free, and has shapes with a weight.
        self.falling[self.tree[shapes.body[self.weight[shapes.body] > 0]]] = True
        self.falling &= self.is_floating

        self._by_tree = np.argsort(self.tree, kind="stable")
        self._present, self._starts = np.unique(self.tree[self._by_tree], return_index=True)
        members = dict(zip(self._present.tolist(), np.split(self._by_tree, self._starts[1:])))
        alike: dict[tuple[int, int], list[int]] = {}
        for number, tree in enumerate(trees, 1):
            alike.setdefault((len(members[number]), tree.dofs), []).append(number)
        self.batches = [
            Batch(np.array(numbers), np.array([members[number] for number in numbers]), dofs)
            for (_, dofs), numbers in sorted(alike.items())
            if dofs
        ]
        self.levels = len(self._kinematics.levels)

    def _place(self, number: int, tree: _Tree) -> None:
        """Fills in `tree`, `depth` and `moves` for one tree's bodies."""
        self.tree[tree.bodies] = number
        used = tree.root_dofs
        self.moves[tree.root, :used] = 1
        for joint in tree.joints:
            self.depth[joint.child] = self.depth[joint.parent] + len(joint.axes)
            self.moves[joint.child] = self.moves[joint.parent]
            self.moves[joint.child, used : used + len(joint.axes)] = 1
            used += len(joint.axes)

    def table(self, value: Callable[[Axis], float | None], default: float) -> np.ndarray:
        """Returns (trees, dofs): a value of each axis, and `default` where that is None or there is no axis."""
        values = np.full(self.shape, default)
        for slot, axis in self.axes.items():
            found = value(axis)
            values[slot] = default if found is None else found
        return np.clip(values, -tolerances.UNLIMITED, tolerances.UNLIMITED)

    def sum_by_tree(self, values: np.ndarray) -> np.ndarray:
        """Sums (copies, bodies, dofs) values to (copies, trees, dofs)."""
        sums = np.zeros((len(values), *self.shape))
        sums[:, self._present] = np.add.reduceat(values[:, self._by_tree], self._starts, axis=1)
        return sums

    def pose(self, roots: np.ndarray, positions: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Returns the bodies' poses, and for each coordinate the twist (turn, then velocity at the origin) it gives.

        Args:
            roots: (copies, bodies, 4, 4). Only the poses of bodies with no parent are used.
            positions: The joints' coordinates.
        """
        copies, bodies = roots.shape[:2]
        frames = self._kinematics.frames(roots, positions)
        twists = np.zeros((copies, *self.shape, TWIST))
        tree, place = self._kinematics.coordinates
        twists[:, tree, place] = self._kinematics.twists(frames)

        # A floating root turns about its own centre, which moves the point at the origin too.
        centre = transform(roots[:, self.floating_roots], self.centre[self.floating_roots])
        twists[:, self.floating, :ROOT_DOFS] = np.eye(TWIST)
        twists[:, self.floating, :3, 3:] = -skew(centre)
        return frames[:, :bodies], twists


@dataclass(frozen=True)
class _Tree:
    """Bodies that move together. Each joint's parent is the root, or the child of an earlier joint."""

    root: int
    joints: list[Joint]
    floating: bool

    @property
    def bodies(self) -> list[int]:
        return [self.root, *(joint.child for joint in self.joints)]

    @property
    def root_dofs(self) -> int:
        return ROOT_DOFS if self.floating else 0

    @property
    def dofs(self) -> int:
        return self.root_dofs + sum(len(joint.axes) for joint in self.joints)


def _find_trees(model: Asset) -> list[_Tree]:
    """Returns the articulations, then the other moving bodies, grouped by the joints between them.

    A joint that would close a loop is left out, so a linkage moves more freely than the real one.
    """
    pinned = {joint.child for joint in model.joints if joint.parent is None}  # Joined to the world.
    articulations = _articulations(model, pinned)
    links = {body for tree in articulations for body in tree.bodies}
    loose = {index for index, body in enumerate(model.bodies) if body.motion == "dynamic"} - links - pinned
    joints = _joints_from_each_body(model)
    anchors = sorted(set(joints) - links - loose)  # They never move, but loose bodies may hang from them.

    def grown(tree: _Tree) -> _Tree:
        """Takes into the tree every body that is still loose and that joints lead to."""
        bodies = tree.bodies
        for body in bodies:  # The list grows as it is read.
            for joint in joints.get(body, ()):
                if joint.child in loose:
                    loose.remove(joint.child)
                    tree.joints.append(joint)
                    bodies.append(joint.child)
        return tree

    trees = [grown(tree) for tree in articulations]
    hanging = [grown(_Tree(body, [], floating=False)) for body in anchors]
    trees += [tree for tree in hanging if tree.joints]
    for body in sorted(loose):
        if body in loose:
            loose.remove(body)
            trees.append(grown(_Tree(body, [], floating=True)))
    # Every tree is padded to the largest, so a scene of very many things can afford only small robots.
    most = min(budgets.MAX_DOFS, max(math.isqrt(budgets.MASS_ENTRIES // len(model.bodies)), ROOT_DOFS))
    return [_stiffened(tree, most) for tree in trees]


def _articulations(model: Asset, pinned: set[int]) -> list[_Tree]:
    trees = []
    for one in model.articulations:
        joints = [model.joints[index] for index in one.joints]
        held = one.fixed or not pinned.isdisjoint([one.root, *(joint.child for joint in joints)])
        trees.append(_Tree(one.root, joints, floating=not held))
    return trees


def _joints_from_each_body(model: Asset) -> dict[int, list[Joint]]:
    """Returns each body's joints to other bodies, turned round where needed so that it is their parent."""
    joints: dict[int, list[Joint]] = {}
    for joint in model.joints:
        if joint.parent is not None:
            joints.setdefault(joint.parent, []).append(joint)
            joints.setdefault(joint.child, []).append(_reversed(joint, joint.parent))
    return joints


def _reversed(joint: Joint, parent: int) -> Joint:
    axes = tuple(replace(one, lower=-one.upper, upper=-one.lower, position=-one.position) for one in joint.axes[::-1])
    return Joint(joint.name, joint.child, parent, joint.child_frame, joint.parent_frame, axes)


def _stiffened(tree: _Tree, most: int) -> _Tree:
    """Locks the joints of a very long tree beyond the first, since the cost grows as the cube of their number."""
    dofs = itertools.accumulate(len(joint.axes) for joint in tree.joints)
    joints = [one if count <= most else replace(one, axes=()) for one, count in zip(tree.joints, dofs)]
    return replace(tree, joints=joints)


class _Hop(NamedTuple):
    """One axis of a joint: the frame's pose is parent @ before @ (the motion along the axis) @ after."""

    frame: int
    parent: int
    before: np.ndarray
    after: np.ndarray
    axis: Axis
    coordinate: tuple[int, int]  # The tree, and the place in it.


class _Kinematics:
    """Forward kinematics: the joints as a chain of frames, one for each axis. The first frames are the bodies' own.

    Each array has one row for each hop from a frame to the next.
    """

    def __init__(self, trees: Sequence[_Tree], bodies: int) -> None:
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
        """Returns the (copies, frames, 4, 4) poses. The arguments are those of `MultibodySystem.pose`."""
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


def _hops(trees: Sequence[_Tree], bodies: int) -> Iterator[_Hop]:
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


def _mass_properties(model: Asset, shapes: Shapes) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Returns each body's mass, its centre, and one moment of inertia for all axes, from its shapes' boxes."""

    def by_body(values: np.ndarray) -> np.ndarray:
        return np.bincount(shapes.body, values, len(model.bodies)).astype(float)

    volume = _volumes(shapes)
    body_volume = by_body(volume)
    share = volume / np.maximum(body_volume[shapes.body], tolerances.VANISHING)
    centre = np.stack([by_body(share * axis) for axis in shapes.centre.T], axis=1)

    authored = np.array([body.mass or 0.0 for body in model.bodies])
    density = np.array([body.density or DENSITY for body in model.bodies])
    mass = np.maximum(np.where(authored > 0, authored, density * body_volume), tolerances.LEAST_MASS)

    # The mean squared distance from the body's centre. Two thirds of it lie across any one axis.
    within_box = (shapes.half**2).sum(axis=1) / 3
    to_box = ((shapes.centre - centre[shapes.body]) ** 2).sum(axis=1)
    gyration = np.where(body_volume > 0, by_body(share * (within_box + to_box)), chosen.BARE_GYRATION)
    return mass, centre, mass * np.maximum(2 / 3 * gyration, tolerances.LEAST_GYRATION)


def _volumes(shapes: Shapes) -> np.ndarray:
    boxes = 2**3 * shapes.half.prod(axis=1)
    filled = np.where(shapes.point_count == len(BOX_CORNERS), 1.0, chosen.BOX_FILL)
    return (boxes * filled + tolerances.TINY) * (shapes.kind != PLANE)
