"""Finds velocities that keep shapes out of one another and joints within their limits."""

from __future__ import annotations

import numpy as np

from simadvisor.demand import constants
from simadvisor.demand.arrays import Memo, cross, tangents
from simadvisor.demand.collision.touches import Contacts
from simadvisor.demand.constants import STEP
from simadvisor.demand.motion.dynamics import Dynamics, Motion

_ITERATIONS = 14  # Between checks for contacts that still close faster than _SINKING, as those in a tall stack do.
_MOST_ITERATIONS = 56
_SINKING = 0.05  # m/s
_SINKING_SHARE = 0.03
_IDLE_SHARE = 0.15
_FRICTION_SHARE = 0.3
_RECOVERY = 0.4  # The share of an overlap that is removed in one step.
_SOFTNESS = 0.002  # Keeps impulses finite where an overlap cannot be undone.
_JAMMED_SOFTNESS = 0.3
_KEPT = 0.9  # The share of last step's impulses to start from.


class Solver:
    """Accelerated projected gradient descent on the impulses of all copies at once."""

    def __init__(self, dynamics: Dynamics) -> None:
        copies, self._trees, _ = dynamics.positions.shape
        self._sum_by_tree = dynamics.rig.sum_by_tree
        self._tree = (np.arange(copies)[:, None] * self._trees + dynamics.rig.tree).ravel()
        self._impulses = Memo()
        self._limit_impulses = np.zeros((copies * self._trees, dynamics.positions.shape[2]))

    def solve(self, motion: Motion, contacts: Contacts) -> np.ndarray:
        """Returns the velocity nearest to `motion.free` that the contacts and limits allow."""
        copies, bodies, _, dofs = motion.to_bodies.shape
        to_bodies, to_joints = motion.to_bodies.reshape(-1, 6, dofs), motion.to_joints.reshape(-1, dofs, dofs)
        free, slowest, fastest = (one.reshape(-1, dofs) for one in (motion.free, motion.slowest, motion.fastest))
        directions = np.stack([contacts.normal, *tangents(contacts.normal)], axis=1)
        rows = np.concatenate([cross(contacts.point[:, None], directions), directions], axis=2)
        impulse = ahead = _KEPT * np.einsum("cij,cj->ci", directions, self._impulses.get(contacts.key))
        limit_impulse = limit_ahead = _KEPT * self._limit_impulses
        # The contacts of a body share its mobility. Those that bear a load, or may well, get the most of it.
        bearing = np.maximum(np.abs(contacts.normal[:, 2]), (impulse[:, 0] > 0) | (contacts.gap < 0))
        share = np.maximum(bearing, _IDLE_SHARE)[:, None] * (1.0, _FRICTION_SHARE, _FRICTION_SHARE)
        rate, limit_rate, mobility = self._rates(rows, share, contacts, to_bodies, to_joints)
        slack = np.zeros((len(rows), 3))
        recovery = np.maximum(_RECOVERY * contacts.gap / STEP, -constants.MAX_SEPARATION_SPEED)
        slack[:, 0] = np.where(contacts.gap > 0, contacts.gap / STEP, recovery)
        first, second = ((body[:, None] * 6 + np.arange(6)).ravel() for body in (contacts.first, contacts.second))
        size = copies * bodies * 6

        def velocity(impulse: np.ndarray, limit_impulse: np.ndarray) -> np.ndarray:
            wrench = np.einsum("cij,ci->cj", rows, impulse).ravel()
            total = np.bincount(second, wrench, size) - np.bincount(first, wrench, size)
            change = np.einsum("bjd,bj->bd", to_bodies, total.reshape(-1, 6)).reshape(copies, bodies, dofs)
            return (
                free + self._sum_by_tree(change).reshape(-1, dofs) + np.einsum("tde,td->te", to_joints, limit_impulse)
            )

        # Two links of one robot may be built to overlap, with no motion of its joints that parts them.
        apart = self._tree[contacts.first] != self._tree[contacts.second]
        jammed = ~apart & (contacts.gap < 0)
        softness = np.where(jammed, _JAMMED_SOFTNESS * mobility.sum(axis=1), _SOFTNESS * mobility[:, 0])[:, None]
        kept = 1 / (1 + rate * softness)
        rate, friction = rate * kept, constants.FRICTION * ~jammed[:, None]
        push = rate * slack
        for iteration in range(_MOST_ITERATIONS):
            current = velocity(ahead, limit_ahead)
            twist = np.einsum("bjd,bd->bj", to_bodies, current[self._tree]).ravel()
            relative = np.einsum("cij,cj->ci", rows, (twist[second] - twist[first]).reshape(-1, 6))
            if iteration and iteration % _ITERATIONS == 0:
                sinking = np.count_nonzero((relative[:, 0] + slack[:, 0] < -_SINKING) & apart)
                if sinking <= _SINKING_SHARE * len(rows):
                    break
            new = kept * ahead - rate * relative - push
            normal = np.maximum(new[:, :1], 0.0)
            grip = friction * normal
            new = np.minimum(np.maximum(new, -grip), grip)
            new[:, :1] = normal
            speed = np.einsum("tde,te->td", to_joints, current) - limit_ahead / limit_rate
            limit_new = limit_rate * (np.minimum(np.maximum(speed, slowest), fastest) - speed)
            momentum = iteration / (iteration + 3)
            ahead, limit_ahead = new + momentum * (new - impulse), limit_new + momentum * (limit_new - limit_impulse)
            impulse, limit_impulse = new, limit_new
        self._impulses = Memo(contacts.key, np.einsum("cij,ci->cj", directions, impulse))
        self._limit_impulses = limit_impulse
        return velocity(impulse, limit_impulse).reshape(motion.free.shape)

    def _rates(
        self,
        rows: np.ndarray,
        share: np.ndarray,
        contacts: Contacts,
        to_bodies: np.ndarray,
        to_joints: np.ndarray,
    ) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """Returns step sizes that cannot overshoot (Gershgorin's bound), and how easily each contact row yields."""
        trees = self._tree[contacts.first], self._tree[contacts.second]
        same = (trees[0] == trees[1])[:, None, None]
        first, second = rows @ to_bodies[contacts.first], rows @ to_bodies[contacts.second]
        sides = np.abs(first) * ~same, np.abs(second - first * same)
        mobility = sum(np.einsum("cid,cid->ci", side, side) for side in sides)
        scale = share * np.where(mobility > 1e-9, np.maximum(mobility, 1e-9) ** -0.5, 0.0)
        joints = np.abs(to_joints)
        joint_scale = np.einsum("tde,tde->td", joints, joints) ** -0.5
        load = np.einsum("tde,td->te", joints, joint_scale)
        dofs = load.shape[1]
        for tree, side in zip(trees, sides):
            slots = (tree[:, None] * dofs + np.arange(dofs)).ravel()
            load += np.bincount(slots, np.einsum("cid,ci->cd", side, scale).ravel(), load.size).reshape(load.shape)
        bound = sum(np.einsum("cid,cd->ci", side, load[tree]) for tree, side in zip(trees, sides))
        joint_bound = np.einsum("tde,te->td", joints, load)
        return (
            scale / np.maximum(bound, 1e-12),
            joint_scale / np.maximum(joint_bound, 1 / joint_scale),
            np.asarray(mobility),
        )
