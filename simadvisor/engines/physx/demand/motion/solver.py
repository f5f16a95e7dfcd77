"""Finds velocities that keep shapes out of one another and joints within their limits.

The trees of all copies are numbered together, as copy * trees + tree, and so are the bodies. A velocity is
(dofs, trees), in the coordinates of `Motion`. Each contact has three rows: its normal, then two tangents. The long
axis comes last in every array here, which numpy runs through several times faster.
"""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from simadvisor.engines.physx.constants import budgets, chosen, tolerances
from simadvisor.engines.physx.demand.arrays import TWIST, RowsByKey, cross, tangents
from simadvisor.engines.physx.demand.collision.narrowphase import Contacts
from simadvisor.engines.physx.demand.motion.dynamics import Dynamics, Motion
from simadvisor.engines.physx.demand.motion.multibody import MultibodySystem
from simadvisor.scene.assets.defaults import FRICTION


class _Impulses(NamedTuple):
    contact: np.ndarray  # (3, contacts)
    limit: np.ndarray  # (dofs, trees)


class _StepSizes(NamedTuple):
    contact: np.ndarray  # Impulse per unit of error in speed, for each row
    limit: np.ndarray  # and for each joint.
    mobility: np.ndarray  # How easily each contact row yields: speed per unit of impulse.


class Solver:
    """Accelerated projected gradient descent on the impulses of all copies at once."""

    def __init__(self, dynamics: Dynamics) -> None:
        copies, trees, dofs = dynamics.positions.shape
        self._system = dynamics.system
        self.iterations = budgets.SOLVER_ROUND  # In the last step.
        # Last step's impulses. Those of contacts are in the copy's frame, since a contact's own directions turn.
        self._last_contact = RowsByKey()
        self._last_limit = np.zeros((dofs, copies * trees))

    def solve(self, motion: Motion, contacts: Contacts) -> np.ndarray:
        """Returns the velocity nearest to `motion.free` that the contacts and limits allow."""
        constraints = _Constraints(self._system, motion, contacts)
        start = self._recall(constraints, contacts)
        impulses, self.iterations = _Descent(constraints, contacts, start).run()
        self._remember(constraints, contacts, impulses)
        return constraints.velocity(impulses).T.reshape(motion.free.shape)

    def _recall(self, constraints: _Constraints, contacts: Contacts) -> _Impulses:
        contact = np.einsum("ijc,cj->ic", constraints.directions, self._last_contact.get(contacts.key))
        return _Impulses(chosen.WARM_START * contact, chosen.WARM_START * self._last_limit)

    def _remember(self, constraints: _Constraints, contacts: Contacts, impulses: _Impulses) -> None:
        """What a blow-up left is no place to start from."""
        contact = np.einsum("ijc,ic->cj", constraints.directions, impulses.contact)
        self._last_contact = RowsByKey(contacts.key, np.where(np.isfinite(contact), contact, 0.0))
        self._last_limit = np.where(np.isfinite(impulses.limit), impulses.limit, 0.0)


class _Descent:
    """The search for one step's impulses."""

    def __init__(self, constraints: _Constraints, contacts: Contacts, start: _Impulses) -> None:
        self._constraints, self._start = constraints, start
        sizes = constraints.step_sizes(_shares(contacts, start))
        # Two links of one robot may be built to overlap, with no motion of its joints that parts them.
        jammed = constraints.in_one_tree & (contacts.gap < 0)
        self._friction = FRICTION * ~jammed
        # A soft contact gives up a part of its impulse in each iteration.
        self._kept = 1 / (1 + sizes.contact * _softness(jammed, sizes.mobility))
        self._rate, self._limit_rate = sizes.contact * self._kept, sizes.limit
        self._slack = _slack(contacts.gap)
        # Where they overlap around a joint's axis, parting them at the usual speed would spin that joint without bound.
        slowest = -chosen.JAMMED_RECOVERY * constraints.fastest_parting(jammed)
        self._slack[0, jammed] = np.maximum(self._slack[0, jammed], slowest)
        self._slack_impulse = self._rate * self._slack

    def run(self) -> tuple[_Impulses, int]:
        """Each iteration corrects a guess that runs ahead of the last impulses, the way that they were changing."""
        impulses = ahead = self._start
        sinking = np.inf
        for iteration in range(budgets.SOLVER_ITERATIONS):
            velocity = self._constraints.velocity(ahead)
            parting = self._constraints.parting_speeds(velocity)
            if iteration and iteration % budgets.SOLVER_ROUND == 0:
                before, sinking = sinking, self._sinking(parting)
                if sinking <= tolerances.SINKING_SHARE * parting.shape[1] or sinking > tolerances.STALLED * before:
                    break
            contact, limit = self._contact_step(ahead.contact, parting), self._limit_step(ahead.limit, velocity)
            momentum = iteration / (iteration + 3)  # Nesterov's schedule.
            ahead = _Impulses(
                contact + momentum * (contact - impulses.contact), limit + momentum * (limit - impulses.limit)
            )
            impulses = _Impulses(contact, limit)
        return impulses, iteration

    def _sinking(self, parting: np.ndarray) -> int:
        """Counts the contacts between trees that still close faster than they may."""
        closing = parting[0] + self._slack[0] < -tolerances.SINKING_SPEED
        return int(np.count_nonzero(closing & ~self._constraints.in_one_tree))

    def _contact_step(self, impulse: np.ndarray, parting: np.ndarray) -> np.ndarray:
        """Opposes each row's speed. A normal can only push, and friction is bounded by that push."""
        wanted = self._kept * impulse - self._rate * parting - self._slack_impulse
        grip = self._friction * np.maximum(wanted[0], 0.0, out=wanted[0])
        np.minimum(np.maximum(wanted[1:], -grip), grip, out=wanted[1:])
        return wanted

    def _limit_step(self, impulse: np.ndarray, velocity: np.ndarray) -> np.ndarray:
        """Opposes the part of each joint's speed, as it would be with no impulse, that would take it past a limit."""
        constraints = self._constraints
        unopposed = constraints.joint_speeds(velocity) - impulse / self._limit_rate
        allowed = np.minimum(np.maximum(unopposed, constraints.slowest), constraints.fastest)
        return self._limit_rate * (allowed - unopposed)


def _shares(contacts: Contacts, start: _Impulses) -> np.ndarray:
    """The contacts of a body share its mobility. Those that bear a load, or may well, get the most of it."""
    upright, loaded = np.abs(contacts.normal[:, 2]), (start.contact[0] > 0) | (contacts.gap < 0)
    bearing = np.maximum(np.maximum(upright, loaded), chosen.IDLE_SHARE)
    return np.outer((1.0, chosen.FRICTION_SHARE, chosen.FRICTION_SHARE), bearing)


def _softness(jammed: np.ndarray, mobility: np.ndarray) -> np.ndarray:
    """Returns the speed at which each contact gives way, per unit of its impulse."""
    return np.where(jammed, chosen.JAMMED_SOFTNESS * mobility.sum(axis=0), chosen.SOFTNESS * mobility[0])


def _slack(gap: np.ndarray) -> np.ndarray:
    """Returns the speed at which each row may close: enough to use up a gap, or below zero to undo an overlap."""
    recovery = np.maximum(chosen.RECOVERY * gap / chosen.STEP, -chosen.MAX_SEPARATION_SPEED)
    slack = np.zeros((3, len(gap)))
    slack[0] = np.where(gap > 0, gap / chosen.STEP, recovery)
    return slack


class _Constraints:
    """One step's contacts and joint limits, as linear maps between impulses and velocities."""

    def __init__(self, system: MultibodySystem, motion: Motion, contacts: Contacts) -> None:
        copies, trees, dofs = motion.free.shape
        # Only the bodies that touch something take part.
        ends = np.concatenate([contacts.first, contacts.second])
        touching = np.bincount(ends, minlength=copies * len(system.tree)) > 0
        bodies = np.flatnonzero(touching)
        self._first, self._second = (np.cumsum(touching) - 1)[ends].reshape(2, -1)
        self._tree = bodies // len(system.tree) * trees + system.tree[bodies % len(system.tree)]  # Of each of them.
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

    def velocity(self, impulses: _Impulses) -> np.ndarray:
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

    def step_sizes(self, share: np.ndarray) -> _StepSizes:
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
        return _StepSizes(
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
