"""Runs the copies through one short episode of random actions."""

from __future__ import annotations

import math
from collections import deque
from dataclasses import dataclass
from typing import Iterator, NamedTuple

import numpy as np

from simadvisor.engines.physx.constants import budgets, chosen, tolerances
from simadvisor.engines.physx.demand.arrays import TWIST, greatest, length
from simadvisor.engines.physx.demand.canonical import CanonicalEnv
from simadvisor.engines.physx.demand.collision.broadphase import overlaps
from simadvisor.engines.physx.demand.collision.narrowphase import Contacts, Narrowphase
from simadvisor.engines.physx.demand.collision.shapes import MESH, PLANE, Posed
from simadvisor.engines.physx.demand.motion import starts
from simadvisor.engines.physx.demand.motion.dynamics import Dynamics, velocity_at
from simadvisor.engines.physx.demand.motion.solver import Solver
from simadvisor.engines.physx.demand.motion.task import Policy, Resets


@dataclass(frozen=True)
class Frame:
    """All copies at one step, with the pairs of shapes whose broadphase boxes overlap."""

    posed: Posed
    first: np.ndarray  # Rows of `posed`.
    second: np.ndarray
    passed: np.ndarray  # Whether the pair reaches the narrowphase.
    contacts: np.ndarray
    patches: np.ndarray
    triangles: np.ndarray


class _Near(NamedTuple):
    first: np.ndarray
    second: np.ndarray
    reach: np.ndarray  # How near is near for the pair.
    now: np.ndarray  # Whether their boxes overlap already.
    passed: np.ndarray


class Episode:
    """The first `typical` copies start as the env spawns. The busy ones after them start fallen or holding."""

    def __init__(self, env: CanonicalEnv) -> None:
        self._scene, self._sites, self._shapes = env.scene, env.sites, env.shapes
        self._filters, self._system = env.filters, env.system
        self._narrowphase = Narrowphase(env.shapes, len(env.scene.model.bodies))
        self._recent: deque[Contacts] = deque(maxlen=chosen.AIRBORNE_STEPS)
        self._work = self.steps = 0
        self.blew_up = False

        self.typical = min(math.ceil(budgets.STEP_BUDGET / self._cost()), budgets.MAX_COPIES)
        busy = min(max(self.typical // chosen.TYPICAL_PER_BUSY, 1), budgets.MAX_BUSY_COPIES)
        self._copies = self.typical + (busy if env.scene.model.articulations else 0)

    @property
    def work(self) -> int:
        """What has been spent so far, in the units of `budgets.WORK_BUDGET`."""
        return self._work + self._narrowphase.work

    def airborne(self) -> np.ndarray:
        """Returns, for each tree, the share of the typical copies in which nothing firm bore it in the last steps."""
        falling, copies = self._system.falling, self._copies
        tree = (np.arange(copies)[:, None] * len(falling) + self._system.tree).ravel()
        lower, upper = [], []
        for contacts in self._recent:
            bearing = (contacts.gap < chosen.BEARING_GAP) & (np.abs(contacts.normal[:, 2]) > chosen.BEARING_SLOPE)
            first, second, up = contacts.first[bearing], contacts.second[bearing], contacts.normal[bearing, 2] > 0
            lower.append(tree[np.where(up, first, second)])
            upper.append(tree[np.where(up, second, first)])
        below, above, loose = np.concatenate(lower), np.concatenate(upper), np.tile(falling, copies)
        while (held := ~loose[below] & loose[above]).any():
            loose[above[held]] = False
        return loose.reshape(copies, -1)[: self.typical].mean(axis=0)

    def _cost(self) -> int:
        """Returns about what one copy costs a step, in pairs tested. A costly scene has more to average over."""
        shapes = self._shapes
        if shapes.count >= budgets.STEP_BUDGET:
            return shapes.count
        posed = Posed(shapes, Dynamics(self._system, 1).bodies)
        margin = np.where(posed.kind >= PLANE, 0.0, budgets.NEIGHBOURHOOD * posed.size)[:, None]
        first, second, _ = overlaps(posed.low - margin, posed.high + margin, self._filters.group)
        passed = self._filters.passes(first, second)
        kinds = posed.kind[first[passed]], posed.kind[second[passed]]
        on_mesh, sampled = np.maximum(*kinds) >= MESH, np.minimum(*kinds) >= MESH
        samples = budgets.SDF_SAMPLES * sampled.sum()
        pairs = passed.sum() + budgets.MESH_PAIR_COST * on_mesh.sum() + budgets.SDF_SAMPLE_COST * samples
        return int(1 + shapes.count + pairs + self._system.moves.size // budgets.COORDINATES_PER_PAIR)

    def _standing(self) -> Dynamics:
        dynamics = Dynamics(self._system, self._copies)
        starts.stand_at(self._sites, self._scene, dynamics, self.typical)
        return dynamics

    def authored(self) -> Frame:
        """Returns the step that comes before the first reset, in which all is at rest where its file puts it."""
        bodies = Resets(self._scene.model, self._standing(), self.typical).authored()
        return self._collide(bodies, np.zeros((*bodies.shape[:2], TWIST)), np.random.default_rng(chosen.SEED))[0]

    def frames(self, budget: float) -> Iterator[Frame]:
        """Yields `STEPS` frames, the spawn state first; fewer if they would take more work than `budget`."""
        scene, shapes, rng = self._scene, self._shapes, np.random.default_rng(chosen.SEED)
        dynamics, busy = self._standing(), range(self.typical, self._copies)
        policy = Policy(dynamics, self.typical, scene.episodes.action_dt)
        resets = Resets(scene.model, dynamics, self.typical)
        resets.scatter(rng)
        starts.topple(scene, shapes, dynamics, busy)
        grasps = starts.Grasps(scene, shapes, dynamics, busy)
        solver = Solver(dynamics)
        for step in range(chosen.STEPS):
            if step % chosen.STEPS_PER_TARGET == 0:
                policy.choose(rng)
                grasps.steady()
            policy.act(rng)
            grasps.pull()
            motion, work_before = dynamics.predict(), self.work
            frame, contacts = self._collide(dynamics.bodies, dynamics.displacement(motion), rng)
            self._recent.append(contacts)
            self.steps += 1
            step_work = self.work - work_before + self._motion_work(len(contacts.gap), solver.iterations)
            yield frame
            if self.work + step_work > budget or step == chosen.STEPS - 1:
                return
            dynamics.advance(motion, solver.solve(motion, contacts))
            self._work += self._motion_work(len(contacts.gap), solver.iterations)
            self.blew_up = dynamics.blew_up
            if step == 0:  # The spawn state has been counted, and the copies are free to leave it.
                starts.shorten_falls(shapes, dynamics)
                starts.nudge(dynamics, rng)
            resets.end_episodes(contacts, rng)

    def _collide(self, bodies: np.ndarray, twists: np.ndarray, rng: np.random.Generator) -> tuple[Frame, Contacts]:
        posed = Posed(self._shapes, bodies)
        first, second, reach, now, passed = self._pairs(posed, twists)
        tested = np.flatnonzero(passed)
        weight = max(len(tested) / budgets.PAIR_BUDGET, 1.0)
        if weight > 1:
            tested = np.sort(rng.choice(tested, budgets.PAIR_BUDGET, replace=False))
        counts = np.zeros((len(first), 3))
        counts[tested], contacts = self._narrowphase.test(posed, first[tested], second[tested], reach[tested])
        self._work += (
            budgets.WORK_PER_SHAPE * len(posed.shape)
            + posed.points.size // budgets.COORDINATES_PER_WORK
            + budgets.WORK_PER_OVERLAP * len(first)
        )
        points, patches, triangles = weight * counts[now].T
        return Frame(posed, first[now], second[now], passed[now], points, patches, triangles), contacts

    def _motion_work(self, contacts: int, iterations: int) -> int:
        """Returns what it cost to find the velocities and take the step."""
        system, copies = self._system, self._copies
        trees, dofs = system.shape
        entries = copies * (TWIST * system.moves.size + trees * dofs * dofs)  # Of the maps that each iteration applies.
        factored = copies * sum(
            (TWIST * one.bodies.size + one.dofs * len(one.trees)) * one.dofs**2 for one in system.batches
        )
        calls = system.levels + sum(one.dofs for one in system.batches)
        return (
            iterations * (budgets.WORK_PER_CONTACT_ROUND * contacts + entries // budgets.ENTRIES_PER_WORK)
            + (budgets.WORK_PER_CONTACT + budgets.WORK_PER_CONTACT_DOF * dofs) * contacts
            + budgets.WORK_PER_BODY_DOF * copies * system.moves.size
            + factored // budgets.ENTRIES_PER_WORK
            + budgets.WORK_PER_CALL * calls
        )

    def _pairs(self, posed: Posed, twists: np.ndarray) -> _Near:
        """Returns the pairs whose boxes overlap, and those that may come to touch in this step."""
        body = self._shapes.body
        twist = twists[:, body].reshape(-1, TWIST)
        arm = np.where(posed.kind == PLANE, 0.0, chosen.SPIN_ARM * posed.size)
        move, spin = np.abs(velocity_at(twist, posed.centre)), length(twist[:, :3]) * arm
        sweep = move + spin[:, None]
        first, second, tests = overlaps(posed.low - sweep, posed.high + sweep, self._filters.group)
        self._work += tests // budgets.BOX_TESTS_PER_WORK + budgets.WORK_PER_CANDIDATE * len(first)

        low_a, low_b = posed.low.take(first, axis=0), posed.low.take(second, axis=0)
        apart = greatest(np.maximum(low_a - posed.high.take(second, axis=0), low_b - posed.high.take(first, axis=0)))
        passed = self._filters.passes(posed.shape[first], posed.shape[second])

        # Of two bodies that fall together, one may be stopped within the step. Links of one robot stop together.
        speed, tree = length(move) + spin, self._system.tree[body][posed.shape]
        closing = np.maximum(speed[first], speed[second])
        same = np.flatnonzero(passed & (tree[first] == tree[second]))
        a, b = first[same], second[same]
        smaller, relative = np.where(posed.size[a] < posed.size[b], a, b), twist.take(a, axis=0) - twist.take(b, axis=0)
        sliding = length(velocity_at(relative, posed.centre.take(smaller, axis=0)))
        closing[same] = sliding + length(relative[:, :3]) * arm[smaller]

        distance, now = posed.offset[first] + posed.offset[second], apart <= tolerances.TOUCH
        reach = np.maximum(closing, distance) + tolerances.REACH_MARGIN
        keep = np.flatnonzero(now | (passed & (apart + distance <= reach)))
        return _Near(first[keep], second[keep], reach[keep], now[keep], passed[keep])
