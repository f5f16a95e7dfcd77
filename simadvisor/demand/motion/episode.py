"""Runs the copies through one short episode of random joint targets."""

from __future__ import annotations

import functools
import math
from collections import deque
from dataclasses import dataclass
from typing import Iterable, Iterator

import numpy as np

from simadvisor.demand.arrays import TWIST, greatest, length
from simadvisor.demand.collision.filters import Filters
from simadvisor.demand.collision.narrowphase import Narrowphase
from simadvisor.demand.collision.overlap import overlaps
from simadvisor.demand.collision.shapes import MESH, PLANE, Posed, Shapes
from simadvisor.demand.collision.touches import Contacts
from simadvisor.demand.constants import budgets, chosen, tolerances
from simadvisor.demand.motion import falls, starts
from simadvisor.demand.motion.dynamics import Dynamics, velocity_at
from simadvisor.demand.motion.rig import Rig
from simadvisor.demand.motion.solver import Solver
from simadvisor.demand.preparing.prepared import Prepared


@dataclass(frozen=True)
class Frame:
    """All copies at one step, with the pairs of shapes whose broadphase boxes overlap."""

    bodies: np.ndarray  # Their poses.
    posed: Posed
    first: np.ndarray  # Rows of `posed`.
    second: np.ndarray
    passed: np.ndarray  # Whether the pair reaches the narrowphase.
    contacts: np.ndarray
    patches: np.ndarray
    triangles: np.ndarray
    work: int  # What it cost to find and test the pairs.


class Episode:
    """The first `typical` copies start as the env spawns. The `busy` ones after them start fallen or holding."""

    def __init__(self, prepared: Prepared, shapes: Shapes, filters: Filters) -> None:
        self._scene, self._sites, self._shapes, self._filters = prepared.scene, prepared.sites, shapes, filters
        self.rig = Rig(self._scene.model, shapes)
        self._narrowphase = Narrowphase(shapes, len(self._scene.model.bodies))
        self._recent: deque[Contacts] = deque(maxlen=chosen.AIRBORNE_STEPS)
        self._work = 0
        self.blew_up = False

    @functools.cached_property
    def typical(self) -> int:
        return min(math.ceil(budgets.STEP_BUDGET / self._cost()), budgets.MAX_COPIES)

    @property
    def busy(self) -> int:
        return min(max(self.typical // chosen.TYPICAL_PER_BUSY, 1), budgets.MAX_BUSY_COPIES)

    @property
    def work(self) -> int:
        """What has been spent so far, in the units of `budgets.WORK_BUDGET`."""
        return self._work + self._narrowphase.work

    def airborne(self) -> np.ndarray:
        """Returns, for each tree, the share of the typical copies in which it is falling as the episode ends."""
        return falls.airborne(self.rig, self.typical + self.busy, self._recent)[: self.typical].mean(axis=0)

    def _cost(self) -> int:
        """Returns about what one copy costs a step, in pairs tested. A costly scene has more to average over."""
        shapes = self._shapes
        posed = Posed(shapes, Dynamics(self.rig, 1).bodies)
        margin = np.where(posed.kind >= PLANE, 0.0, budgets.NEIGHBOURHOOD * posed.size)[:, None]
        first, second, _ = overlaps(posed.low - margin, posed.high + margin, self._filters.group)
        passed = self._filters.passes(first, second)
        kinds = posed.kind[first[passed]], posed.kind[second[passed]]
        on_mesh, sampled = np.maximum(*kinds) >= MESH, np.minimum(*kinds) >= MESH
        samples = budgets.SDF_SAMPLES * sampled.sum()
        pairs = passed.sum() + budgets.MESH_PAIR_COST * on_mesh.sum() + budgets.SDF_SAMPLE_COST * samples
        return int(1 + shapes.count + pairs + self.rig.moves.size // budgets.COORDINATES_PER_PAIR)

    def frames(self, budget: float = budgets.WORK_BUDGET) -> Iterator[Frame]:
        """Yields `STEPS` frames, the spawn state first; fewer if they take more work than `budget`."""
        scene, shapes, rng = self._scene, self._shapes, np.random.default_rng(chosen.SEED)
        dynamics = Dynamics(self.rig, self.typical + self.busy)
        busy = range(self.typical, self.typical + self.busy)
        starts.stand_at(self._sites, scene, dynamics)
        starts.topple(scene, shapes, dynamics, busy)
        grasps = starts.Grasps(scene, shapes, dynamics, busy)
        solver = Solver(dynamics)
        for step in range(chosen.STEPS):
            if step % chosen.STEPS_PER_TARGET == 0:
                dynamics.retarget(rng)
                grasps.steady()
            grasps.pull()
            motion = dynamics.predict()
            frame, contacts = self._collide(dynamics.bodies, dynamics.displacement(motion), rng)
            self._recent.append(contacts)
            yield frame
            if self.work > budget or step == chosen.STEPS - 1:
                return
            dynamics.advance(motion, solver.solve(motion, contacts))
            self._work += self._motion_work(len(frame.bodies), len(contacts.gap), solver.iterations)
            self.blew_up = dynamics.blew_up
            if step == 0:  # The spawn state has been counted, and the copies are free to leave it.
                falls.shorten(shapes, dynamics)
                starts.nudge(dynamics, rng)

    def replay(self, poses: Iterable[np.ndarray]) -> Iterator[Frame]:
        """Yields a frame for each set of body poses, which may come from an episode with other shapes."""
        rng = np.random.default_rng(chosen.SEED)
        for bodies in poses:
            yield self._collide(bodies, np.zeros((*bodies.shape[:2], TWIST)), rng)[0]

    def _collide(self, bodies: np.ndarray, twists: np.ndarray, rng: np.random.Generator) -> tuple[Frame, Contacts]:
        before, posed = self.work, Posed(self._shapes, bodies)
        first, second, reach, now, tests = self._pairs(posed, twists)
        passed = self._filters.passes(posed.shape[first], posed.shape[second])
        tested = np.flatnonzero(passed)
        weight = max(len(tested) / budgets.PAIR_BUDGET, 1.0)
        if weight > 1:
            tested = np.sort(rng.choice(tested, budgets.PAIR_BUDGET, replace=False))
        counts = np.zeros((len(first), 3))
        counts[tested], contacts = self._narrowphase.test(posed, first[tested], second[tested], reach[tested])
        self._work += (
            budgets.WORK_PER_SHAPE * len(posed.shape)
            + posed.points.size // budgets.COORDINATES_PER_WORK
            + tests // budgets.BOX_TESTS_PER_WORK
            + budgets.WORK_PER_OVERLAP * len(first)
        )
        pairs, (points, patches, triangles) = (first[now], second[now], passed[now]), weight * counts[now].T
        return Frame(bodies, posed, *pairs, points, patches, triangles, self.work - before), contacts

    def _motion_work(self, copies: int, contacts: int, iterations: int) -> int:
        """Returns what it cost to find the velocities and take the step."""
        rig = self.rig
        trees, dofs = rig.shape
        entries = copies * (TWIST * rig.moves.size + trees * dofs * dofs)  # Of the maps that each iteration applies.
        factored = copies * sum(
            (TWIST * one.bodies.size + one.dofs * len(one.trees)) * one.dofs**2 for one in rig.batches
        )
        calls = rig.levels + sum(one.dofs for one in rig.batches)
        return (
            iterations * (budgets.WORK_PER_CONTACT_ROUND * contacts + entries // budgets.ENTRIES_PER_WORK)
            + (budgets.WORK_PER_CONTACT + budgets.WORK_PER_CONTACT_DOF * dofs) * contacts
            + budgets.WORK_PER_BODY_DOF * copies * rig.moves.size
            + factored // budgets.ENTRIES_PER_WORK
            + budgets.WORK_PER_CALL * calls
        )

    def _pairs(self, posed: Posed, twists: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray, np.ndarray, int]:
        """Returns the pairs that may meet this step, how near is near for each, which overlap now, and the cost."""
        body = self._shapes.body
        twist = twists[:, body].reshape(-1, TWIST)
        arm = np.where(posed.kind == PLANE, 0.0, chosen.SPIN_ARM * posed.size)
        move, spin = np.abs(velocity_at(twist, posed.centre)), (length(twist[:, :3]) * arm)[:, None]
        sweep = move + spin
        first, second, tests = overlaps(posed.low - sweep, posed.high + sweep, self._filters.group)

        tree = self.rig.tree[body][posed.shape]
        smaller = np.where(posed.size[first] < posed.size[second], first, second)
        relative = twist[first] - twist[second]
        together = length(velocity_at(relative, posed.centre[smaller])) + length(relative[:, :3]) * arm[smaller]
        # Of two bodies that fall together, one may be stopped within the step. Links of one robot stop together.
        speed = length(move) + spin[:, 0]
        closing = np.where(tree[first] == tree[second], together, np.maximum(speed[first], speed[second]))
        apart = greatest(np.maximum(posed.low[first] - posed.high[second], posed.low[second] - posed.high[first]))
        distance = posed.offset[first] + posed.offset[second]
        reach = np.maximum(closing, distance) + tolerances.REACH_MARGIN
        keep = apart + distance <= reach
        return first[keep], second[keep], reach[keep], apart[keep] <= tolerances.TOUCH, tests
