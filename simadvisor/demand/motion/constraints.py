"""One step's contacts and joint limits, as linear maps between impulses and velocities.

The trees of all copies are numbered together, as copy * trees + tree, and so are the bodies. A velocity is
(trees, dofs), in the coordinates of `Motion`. Each contact has three rows: its normal, then two tangents.
"""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from simadvisor.cooking.exact import product
from simadvisor.demand.arrays import TWIST, cross, tangents
from simadvisor.demand.collision.touches import Contacts
from simadvisor.demand.constants import tolerances
from simadvisor.demand.motion.dynamics import Motion
from simadvisor.demand.motion.rig import Rig


class Impulses(NamedTuple):
    contact: np.ndarray  # (contacts, 3)
    limit: np.ndarray  # (trees, dofs)


class StepSizes(NamedTuple):
    contact: np.ndarray  # Impulse per unit of error in speed, for each row
    limit: np.ndarray  # and for each joint.
    mobility: np.ndarray  # How easily each contact row yields: speed per unit of impulse.


class Constraints:
    """What the solver needs to know of one step."""

    def __init__(self, rig: Rig, motion: Motion, contacts: Contacts) -> None:
        self._rig, self._contacts = rig, contacts
        self._copies, trees, dofs = motion.free.shape
        self._tree = (np.arange(self._copies)[:, None] * trees + rig.tree).ravel()  # Of each body.
        self._to_bodies = motion.to_bodies.reshape(-1, TWIST, dofs)
        self._to_joints = motion.to_joints.reshape(-1, dofs, dofs)
        self._at_top_speed = motion.at_top_speed.reshape(-1, TWIST, dofs)
        self._free = motion.free.reshape(-1, dofs)
        self.slowest, self.fastest = motion.slowest.reshape(-1, dofs), motion.fastest.reshape(-1, dofs)

        self.directions = np.stack([contacts.normal, *tangents(contacts.normal)], axis=1)
        self.in_one_tree = self._tree[contacts.first] == self._tree[contacts.second]
        # (contacts, 3, 6): from a body's twist to the speed of the contact's point in each direction.
        self._rows = np.concatenate([cross(contacts.point[:, None], self.directions), self.directions], axis=2)
        # Where each contact's two bodies lie in a flat array of all twists.
        self._first, self._second = _slots(contacts.first, TWIST), _slots(contacts.second, TWIST)

    def velocity(self, impulses: Impulses) -> np.ndarray:
        """Returns the velocity that these impulses lead to."""
        size, dofs = len(self._tree) * TWIST, self._free.shape[1]
        wrenches = np.einsum("cij,ci->cj", self._rows, impulses.contact).ravel()
        on_bodies = np.bincount(self._second, wrenches, size) - np.bincount(self._first, wrenches, size)
        by_body = np.einsum("bjd,bj->bd", self._to_bodies, on_bodies.reshape(-1, TWIST))
        from_contacts = self._rig.sum_by_tree(by_body.reshape(self._copies, -1, dofs)).reshape(-1, dofs)
        from_limits = np.einsum("tde,td->te", self._to_joints, impulses.limit)
        return self._free + from_contacts + from_limits

    def parting_speeds(self, velocity: np.ndarray) -> np.ndarray:
        """Returns the speed of each contact's second body against its first, along the three rows."""
        twists = np.einsum("bjd,bd->bj", self._to_bodies, velocity[self._tree]).ravel()
        return np.einsum("cij,cj->ci", self._rows, (twists[self._second] - twists[self._first]).reshape(-1, TWIST))

    def joint_speeds(self, velocity: np.ndarray) -> np.ndarray:
        return np.einsum("tde,te->td", self._to_joints, velocity)

    def fastest_parting(self, rows: np.ndarray) -> np.ndarray:
        """Returns how fast the joints of one tree can part its own links, at these contacts."""
        relative = self._at_top_speed[self._contacts.second[rows]] - self._at_top_speed[self._contacts.first[rows]]
        return np.abs(np.einsum("cj,cjd->cd", self._rows[rows, 0], relative)).sum(axis=1)

    def step_sizes(self, share: np.ndarray) -> StepSizes:
        """Returns steps that cannot overshoot even if all rows push together (Gershgorin's bound).

        The rows that act on a coordinate divide its mobility among them, the contacts' rows weighted by `share`.
        """
        sides, joints = self._sides(), np.abs(self._to_joints)
        mobility = np.asarray(sum(np.einsum("cid,cid->ci", side, side) for _, side in sides))
        movable = mobility > tolerances.SMALL
        scale = share * np.where(movable, 1 / np.sqrt(np.maximum(mobility, tolerances.SMALL)), 0.0)
        joint_scale = 1 / np.sqrt(np.einsum("tde,tde->td", joints, joints))

        # How hard all scaled rows together can push each coordinate,
        load = np.einsum("tde,td->te", joints, joint_scale)
        for tree, side in sides:
            pushes = np.einsum("cid,ci->cd", side, scale).ravel()
            load += np.bincount(_slots(tree, load.shape[1]), pushes, load.size).reshape(load.shape)
        # and how much of that comes back to each row.
        bound = sum(np.einsum("cid,cd->ci", side, load[tree]) for tree, side in sides)
        joint_bound = np.einsum("tde,te->td", joints, load)
        return StepSizes(
            contact=scale / np.maximum(bound, tolerances.TINY),
            limit=joint_scale / np.maximum(joint_bound, 1 / joint_scale),
            mobility=mobility,
        )

    def _sides(self) -> list[tuple[np.ndarray, np.ndarray]]:
        """Returns, for the first and the second bodies, their trees and how strongly each row moves each coordinate.

        Where both are in one tree only their relative motion counts, and it is put on the second side.
        """
        first, second, same = self._contacts.first, self._contacts.second, self.in_one_tree[:, None, None]
        on_first, on_second = (product(self._rows, self._to_bodies[body]) for body in (first, second))
        return [
            (self._tree[first], np.abs(on_first) * ~same),
            (self._tree[second], np.abs(on_second - on_first * same)),
        ]


def _slots(rows: np.ndarray, width: int) -> np.ndarray:
    """Returns the flat indices of these rows in a table of that width."""
    return (rows[:, None] * width + np.arange(width)).ravel()
