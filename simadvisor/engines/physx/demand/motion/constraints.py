"""One step's contacts and joint limits, as linear maps between impulses and velocities.

The trees of all copies are numbered together, as copy * trees + tree, and so are the bodies. A velocity is
(dofs, trees), in the coordinates of `Motion`. Each contact has three rows: its normal, then two tangents. The long
axis comes last in every array here, which numpy runs through several times faster.
"""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from simadvisor.engines.physx.demand.arrays import TWIST, cross, tangents
from simadvisor.engines.physx.demand.collision.touches import Contacts
from simadvisor.engines.physx.demand.constants import tolerances
from simadvisor.engines.physx.demand.motion.dynamics import Motion
from simadvisor.engines.physx.demand.motion.rig import Rig


class Impulses(NamedTuple):
    contact: np.ndarray  # (3, contacts)
    limit: np.ndarray  # (dofs, trees)


class StepSizes(NamedTuple):
    contact: np.ndarray  # Impulse per unit of error in speed, for each row
    limit: np.ndarray  # and for each joint.
    mobility: np.ndarray  # How easily each contact row yields: speed per unit of impulse.


class Constraints:
    """What the solver needs to know of one step."""

    def __init__(self, rig: Rig, motion: Motion, contacts: Contacts) -> None:
        copies, trees, dofs = motion.free.shape
        # Only the bodies that touch something take part.
        ends = np.concatenate([contacts.first, contacts.second])
        touching = np.bincount(ends, minlength=copies * len(rig.tree)) > 0
        bodies = np.flatnonzero(touching)
        self._first, self._second = (np.cumsum(touching) - 1)[ends].reshape(2, -1)
        self._tree = bodies // len(rig.tree) * trees + rig.tree[bodies % len(rig.tree)]  # Of each of them.
        self._to_bodies = _long_last(motion.to_bodies.reshape(-1, TWIST, dofs)[bodies])
        self._at_top_speed = motion.at_top_speed.reshape(-1, TWIST, dofs)[bodies]
        self._to_joints = _long_last(motion.to_joints.reshape(-1, dofs, dofs))
        self._free, self.slowest, self.fastest = (
            _long_last(values.reshape(-1, dofs)) for values in (motion.free, motion.slowest, motion.fastest)
        )

        directions = np.stack([contacts.normal, *tangents(contacts.normal)], axis=1)
        self.in_one_tree = self._tree[self._first] == self._tree[self._second]
        # (3, 6, contacts): from a body's twist to the speed of the contact's point in each direction.
        self._rows = _long_last(np.concatenate([cross(contacts.point[:, None], directions), directions], axis=2))
        self.directions = self._rows[:, 3:]
        self._onto_first, self._onto_second = (_Sums(ends, TWIST, len(bodies)) for ends in (self._first, self._second))
        self._onto_trees = _Sums(self._tree, dofs, copies * trees)

    def velocity(self, impulses: Impulses) -> np.ndarray:
        """Returns the velocity that these impulses lead to."""
        wrenches = np.einsum("ijc,ic->jc", self._rows, impulses.contact)
        on_bodies = self._onto_second(wrenches) - self._onto_first(wrenches)
        from_contacts = self._onto_trees(np.einsum("jdb,jb->db", self._to_bodies, on_bodies))
        return self._free + from_contacts + np.einsum("det,dt->et", self._to_joints, impulses.limit)

    def parting_speeds(self, velocity: np.ndarray) -> np.ndarray:
        """Returns the speed of each contact's second body against its first, along the three rows."""
        twists = np.einsum("jdb,db->jb", self._to_bodies, velocity.take(self._tree, axis=1))
        return np.einsum("ijc,jc->ic", self._rows, twists.take(self._second, axis=1) - twists.take(self._first, axis=1))

    def joint_speeds(self, velocity: np.ndarray) -> np.ndarray:
        return np.einsum("det,et->dt", self._to_joints, velocity)

    def fastest_parting(self, chosen: np.ndarray) -> np.ndarray:
        """Returns how fast the joints of one tree can part its own links, at the chosen contacts."""
        relative = self._at_top_speed[self._second[chosen]] - self._at_top_speed[self._first[chosen]]
        return np.abs(np.einsum("jc,cjd->cd", self._rows[0][:, chosen], relative)).sum(axis=1)

    def step_sizes(self, share: np.ndarray) -> StepSizes:
        """Returns steps that cannot overshoot even if all rows push together (Gershgorin's bound).

        The rows that act on a coordinate divide its mobility among them, the contacts' rows weighted by `share`.
        """
        sides, joints = self._sides(), np.abs(self._to_joints)
        mobility = np.asarray(sum(np.einsum("idc,idc->ic", side, side) for _, side in sides))
        movable = mobility > tolerances.SMALL
        scale = share * movable / np.sqrt(np.maximum(mobility, tolerances.SMALL))
        joint_scale = 1 / np.sqrt(np.einsum("det,det->dt", joints, joints))

        # How hard all scaled rows together can push each coordinate,
        load = np.einsum("det,dt->et", joints, joint_scale)
        for tree, side in sides:
            load += _Sums(tree, *load.shape)(np.einsum("idc,ic->dc", side, scale))
        # and how much of that comes back to each row.
        bound = sum(np.einsum("idc,dc->ic", side, load.take(tree, axis=1)) for tree, side in sides)
        joint_bound = np.einsum("det,et->dt", joints, load)
        return StepSizes(
            contact=scale / np.maximum(bound, tolerances.TINY),
            limit=joint_scale / np.maximum(joint_bound, 1 / joint_scale),
            mobility=mobility,
        )

    def _sides(self) -> list[tuple[np.ndarray, np.ndarray]]:
        """Returns, for the first and the second bodies, their trees and how strongly each row moves each coordinate.

        Where both are in one tree only their relative motion counts, and it is put on the second side.
        """
        on_first, on_second = (
            np.einsum("ijc,jdc->idc", self._rows, self._to_bodies.take(body, axis=2))
            for body in (self._first, self._second)
        )
        return [
            (self._tree[self._first], np.abs(on_first) * ~self.in_one_tree),
            (self._tree[self._second], np.abs(on_second - on_first * self.in_one_tree)),
        ]


class _Sums:
    """Adds each column of a (rows, n) table to the column of a (rows, columns) one that `targets` names."""

    def __init__(self, targets: np.ndarray, rows: int, columns: int) -> None:
        self._slots, self._shape = (np.arange(rows)[:, None] * columns + targets).ravel(), (rows, columns)

    def __call__(self, values: np.ndarray) -> np.ndarray:
        return np.bincount(self._slots, values.ravel(), self._shape[0] * self._shape[1]).reshape(self._shape)


def _long_last(values: np.ndarray) -> np.ndarray:
    return np.ascontiguousarray(values.transpose(*range(1, values.ndim), 0))
