"""A scene's bodies as kinematic trees, with the poses and velocities that their coordinates give."""

from __future__ import annotations

import itertools
from dataclasses import dataclass, replace

import numpy as np

from simadvisor.assets.model import Asset, Axis, Joint
from simadvisor.demand import constants
from simadvisor.demand.arrays import cross, skew, transform
from simadvisor.demand.collision.shapes import PLANE, Shapes

ROOT_DOFS = 6  # A floating tree's first coordinates: a turn about its root's centre, then a move.
_FIXED = Axis("linear", (0.0, 0.0, 0.0))


@dataclass(frozen=True)
class _Tree:
    root: int
    joints: list[Joint]
    floating: bool


class Rig:
    """Tree 0 holds all that never moves. Coordinates are (copies, trees, dofs), padded to the largest tree."""

    def __init__(self, model: Asset, shapes: Shapes) -> None:
        trees = [_stiffened(tree) for tree in _trees(model)]
        bodies = len(model.bodies)
        sizes = [ROOT_DOFS * tree.floating + sum(len(joint.axes) for joint in tree.joints) for tree in trees]
        self.shape = (len(trees) + 1, max(ROOT_DOFS, *sizes, 0))
        self.spawn = np.array([body.pose for body in model.bodies]).reshape(-1, 4, 4)
        self.tree = np.zeros(bodies, dtype=int)
        self.depth = np.zeros(bodies, dtype=int)  # Degrees of freedom between the body and its root.
        self.moves = np.zeros((bodies, self.shape[1]))  # Which of its tree's coordinates move each body.
        self.floating = np.array([index + 1 for index, tree in enumerate(trees) if tree.floating], dtype=int)
        self.floating_roots = np.array([tree.root for tree in trees if tree.floating], dtype=int)
        self.axes: dict[tuple[int, int], Axis] = {}  # By tree and coordinate.
        self._link(trees)
        self._by_tree = np.argsort(self.tree, kind="stable")
        self._present, self._starts = np.unique(self.tree[self._by_tree], return_index=True)
        members = dict(zip(self._present.tolist(), np.split(self._by_tree, self._starts[1:])))
        self.jointed = {tree: links for tree, links in members.items() if tree and len(links) > 1}
        self.lone = np.array([links[0] for tree, links in members.items() if tree and len(links) == 1], dtype=int)
        self.mass, self.centre, self.inertia = _masses(model, shapes)
        self.weight = self.mass * constants.GRAVITY * np.array([body.gravity for body in model.bodies])

    def _link(self, trees: list[_Tree]) -> None:
        """Lays the joints out as a chain of frames, one for each axis. The first frames are the bodies' own."""
        rows = []
        level = dict.fromkeys(range(len(self.tree)), 0)
        for index, tree in enumerate(trees, 1):
            dof = ROOT_DOFS * tree.floating
            self.tree[tree.root] = index
            self.moves[tree.root, :dof] = 1
            for joint in tree.joints:
                assert joint.parent is not None
                self.tree[joint.child] = index
                self.depth[joint.child] = self.depth[joint.parent] + len(joint.axes)
                self.moves[joint.child] = self.moves[joint.parent]
                parent, before = joint.parent, joint.parent_frame
                for number, axis in enumerate(joint.axes or (_FIXED,), 1):
                    last = number >= len(joint.axes)
                    frame = joint.child if last else len(level)
                    level[frame] = level[parent] + 1
                    after = np.linalg.inv(joint.child_frame) if last else np.eye(4)
                    rows.append((frame, parent, before, after, axis, (index, dof) if joint.axes else (0, 0)))
                    if joint.axes:
                        self.axes[index, dof] = axis
                        self.moves[joint.child, dof] = 1
                        dof += 1
                    parent, before = frame, np.eye(4)
        self._frames = len(level)
        self._frame, self._parent = (np.array([row[i] for row in rows], dtype=int) for i in (0, 1))
        self._before, self._after = (np.array([row[i] for row in rows]).reshape(-1, 4, 4) for i in (2, 3))
        self._slot = tuple(np.array([row[5] for row in rows], dtype=int).reshape(-1, 2).T)
        self._angular = np.array([row[4].kind == "angular" for row in rows], dtype=bool)
        direction = np.array([row[4].direction for row in rows], dtype=float).reshape(-1, 3)
        direction /= np.maximum(np.linalg.norm(direction, axis=1, keepdims=True), 1e-12)
        anchor = np.array([row[4].anchor for row in rows], dtype=float).reshape(-1, 3)
        self._spin = direction * self._angular[:, None]
        self._slide = np.where(self._angular[:, None], cross(anchor, direction), direction)
        self._generator = np.zeros((len(rows), 4, 4))
        self._generator[:, :3, :3], self._generator[:, :3, 3] = skew(self._spin), self._slide
        levels = np.array([level[frame] for frame in self._frame], dtype=int)
        self._levels = [np.flatnonzero(levels == value) for value in np.unique(levels)]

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
        value = positions[:, self._slot[0], self._slot[1], None, None]
        first = np.where(self._angular[:, None, None], np.sin(value), value)
        motion = np.eye(4) + first * self._generator + (1 - np.cos(value)) * (self._generator @ self._generator)
        local = self._before @ motion @ self._after
        frames = np.zeros((copies, self._frames, 4, 4))
        frames[:, :bodies] = roots
        for rows in self._levels:
            frames[:, self._frame[rows]] = frames[:, self._parent[rows]] @ local[:, rows]

        joints = frames[:, self._parent] @ self._before
        spin = np.einsum("kaij,aj->kai", joints[..., :3, :3], self._spin)
        slide = np.einsum("kaij,aj->kai", joints[..., :3, :3], self._slide) + cross(joints[..., :3, 3], spin)
        twists = np.zeros((copies, *self.shape, 6))
        twists[:, self._slot[0], self._slot[1]] = np.concatenate([spin, slide], axis=-1)
        centre = transform(roots[:, self.floating_roots], self.centre[self.floating_roots])
        twists[:, self.floating, :ROOT_DOFS] = np.eye(6)
        twists[:, self.floating, :3, 3:] = -skew(centre)
        return frames[:, :bodies], twists


def _trees(model: Asset) -> list[_Tree]:
    """Returns the articulations, then the other moving bodies, grouped by the joints between them.

    A joint that would close a loop is left out, so a linkage moves more freely than the real one.
    """
    pinned = {joint.child for joint in model.joints if joint.parent is None}
    trees = []
    for one in model.articulations:
        own = [model.joints[index] for index in one.joints]
        held = one.fixed or not pinned.isdisjoint([one.root, *(joint.child for joint in own)])
        trees.append(_Tree(one.root, own, not held))
    linked = {tree.root for tree in trees} | {joint.child for tree in trees for joint in tree.joints}
    loose = {index for index, body in enumerate(model.bodies) if body.motion == "dynamic"} - linked - pinned
    joints: dict[int, list[Joint]] = {}
    for joint in model.joints:
        if joint.parent is not None:
            joints.setdefault(joint.parent, []).append(joint)
            joints.setdefault(joint.child, []).append(_reversed(joint, joint.parent))

    def grow(tree: _Tree) -> _Tree:
        members = [tree.root] + [joint.child for joint in tree.joints]
        for body in members:
            for joint in joints.get(body, ()):
                if joint.child in loose:
                    loose.remove(joint.child)
                    tree.joints.append(joint)
                    members.append(joint.child)
        return tree

    anchors = [_Tree(body, [], False) for body in sorted(set(joints) - linked - loose)]
    trees = [grow(tree) for tree in trees] + [tree for tree in map(grow, anchors) if tree.joints]
    for body in sorted(loose):
        if body in loose:
            loose.remove(body)
            trees.append(grow(_Tree(body, [], True)))
    return trees


def _stiffened(tree: _Tree) -> _Tree:
    """Locks the joints of a very long tree beyond the first, since the cost grows as the cube of their number."""
    dofs = itertools.accumulate(len(joint.axes) for joint in tree.joints)
    joints = [one if count <= constants.MAX_DOFS else replace(one, axes=()) for one, count in zip(tree.joints, dofs)]
    return replace(tree, joints=joints)


def _reversed(joint: Joint, parent: int) -> Joint:
    axes = tuple(replace(one, lower=-one.upper, upper=-one.lower, position=-one.position) for one in joint.axes[::-1])
    return Joint(joint.name, joint.child, parent, joint.child_frame, joint.parent_frame, axes)


def _masses(model: Asset, shapes: Shapes) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Returns each body's mass, its centre, and one moment of inertia for all axes, from its shapes' boxes."""
    bodies = len(model.bodies)
    volume = (8 * shapes.half.prod(axis=1) * np.where(shapes.point_count == 8, 1.0, 0.6) + 1e-12) * (
        shapes.kind != PLANE
    )
    total = np.bincount(shapes.body, volume, bodies).astype(float)
    share = volume / np.maximum(total[shapes.body], 1e-30)
    centre = np.stack([np.bincount(shapes.body, share * axis, bodies) for axis in shapes.centre.T], axis=1)
    spread = (shapes.half**2).sum(axis=1) / 3 + ((shapes.centre - centre[shapes.body]) ** 2).sum(axis=1)
    mass = np.array([body.mass or 0.0 for body in model.bodies])
    mass = np.maximum(np.where(mass > 0, mass, constants.DENSITY * total), 1e-5)
    gyration = np.where(total > 0, np.bincount(shapes.body, share * spread, bodies), 1e-3)
    return mass, centre.astype(float), mass * np.maximum(2 / 3 * gyration, 1e-8)
