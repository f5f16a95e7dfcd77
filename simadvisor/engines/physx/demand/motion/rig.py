"""A scene's bodies as kinematic trees, with the poses and velocities that their coordinates give."""

from __future__ import annotations

from typing import Callable, NamedTuple

import numpy as np

from simadvisor.engines.physx.demand.arrays import TWIST, skew, transform
from simadvisor.engines.physx.demand.collision.shapes import Shapes
from simadvisor.engines.physx.demand.constants import tolerances
from simadvisor.engines.physx.demand.motion.kinematics import Kinematics
from simadvisor.engines.physx.demand.motion.masses import mass_properties
from simadvisor.engines.physx.demand.motion.trees import ROOT_DOFS, KinematicTree, find_trees
from simadvisor.scene.assets.defaults import GRAVITY
from simadvisor.scene.assets.model import Asset, Axis


class Batch(NamedTuple):
    """Trees with the same numbers of bodies and coordinates, which are handled all at once."""

    trees: np.ndarray
    bodies: np.ndarray  # (trees, bodies)
    dofs: int


class Rig:
    """Tree 0 holds all that never moves. Coordinates are (copies, trees, dofs), padded to the largest tree."""

    def __init__(self, model: Asset, shapes: Shapes) -> None:
        trees, bodies = find_trees(model), len(model.bodies)
        self.shape = (len(trees) + 1, max([ROOT_DOFS, *(tree.dofs for tree in trees)]))
        self.floating = np.array([number for number, tree in enumerate(trees, 1) if tree.floating], dtype=int)
        self.floating_roots = np.array([tree.root for tree in trees if tree.floating], dtype=int)
        self._kinematics = Kinematics(trees, bodies)
        self.axes = self._kinematics.axes  # By tree and coordinate.

        # One row for each body.
        self.spawn = np.array([body.pose for body in model.bodies]).reshape(-1, 4, 4)
        self.mass, self.centre, self.inertia = mass_properties(model, shapes)
        self.weight = self.mass * GRAVITY * np.array([body.gravity for body in model.bodies])
        self.tree = np.zeros(bodies, dtype=int)
        self.depth = np.zeros(bodies, dtype=int)  # Degrees of freedom between the body and its root.
        self.moves = np.zeros((bodies, self.shape[1]))  # Which of its tree's coordinates move the body.
        for number, tree in enumerate(trees, 1):
            self._place(number, tree)
        self.falling = np.zeros(self.shape[0], dtype=bool)  # For each tree: it is free, and has shapes with a weight.
        self.falling[self.tree[shapes.body[self.weight[shapes.body] > 0]]] = True
        self.falling &= np.isin(np.arange(self.shape[0]), self.floating)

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

    def _place(self, number: int, tree: KinematicTree) -> None:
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
