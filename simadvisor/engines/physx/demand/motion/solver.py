"""Finds velocities that keep shapes out of one another and joints within their limits."""

from __future__ import annotations

import numpy as np

from simadvisor.engines.physx.demand.arrays import Memo
from simadvisor.engines.physx.demand.collision.touches import Contacts
from simadvisor.engines.physx.demand.constants import budgets, chosen, tolerances
from simadvisor.engines.physx.demand.motion.constraints import Constraints, Impulses
from simadvisor.engines.physx.demand.motion.dynamics import Dynamics, Motion
from simadvisor.scene.assets.defaults import FRICTION


class Solver:
    """Accelerated projected gradient descent on the impulses of all copies at once."""

    def __init__(self, dynamics: Dynamics) -> None:
        copies, trees, dofs = dynamics.positions.shape
        self._rig = dynamics.rig
        self.iterations = budgets.SOLVER_ROUND  # In the last step.
        # Last step's impulses. Those of contacts are in the copy's frame, since a contact's own directions turn.
        self._last_contact = Memo()
        self._last_limit = np.zeros((dofs, copies * trees))

    def solve(self, motion: Motion, contacts: Contacts) -> np.ndarray:
        """Returns the velocity nearest to `motion.free` that the contacts and limits allow."""
        constraints = Constraints(self._rig, motion, contacts)
        start = self._recall(constraints, contacts)
        impulses, self.iterations = _Descent(constraints, contacts, start).run()
        self._remember(constraints, contacts, impulses)
        return constraints.velocity(impulses).T.reshape(motion.free.shape)

    def _recall(self, constraints: Constraints, contacts: Contacts) -> Impulses:
        contact = np.einsum("ijc,cj->ic", constraints.directions, self._last_contact.get(contacts.key))
        return Impulses(chosen.WARM_START * contact, chosen.WARM_START * self._last_limit)

    def _remember(self, constraints: Constraints, contacts: Contacts, impulses: Impulses) -> None:
        """What a blow-up left is no place to start from."""
        contact = np.einsum("ijc,ic->cj", constraints.directions, impulses.contact)
        self._last_contact = Memo(contacts.key, np.where(np.isfinite(contact), contact, 0.0))
        self._last_limit = np.where(np.isfinite(impulses.limit), impulses.limit, 0.0)


class _Descent:
    """The search for one step's impulses."""

    def __init__(self, constraints: Constraints, contacts: Contacts, start: Impulses) -> None:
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

    def run(self) -> tuple[Impulses, int]:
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
            ahead = Impulses(
                contact + momentum * (contact - impulses.contact), limit + momentum * (limit - impulses.limit)
            )
            impulses = Impulses(contact, limit)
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


def _shares(contacts: Contacts, start: Impulses) -> np.ndarray:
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
