"""Runs the copies through one short episode of random joint targets."""

from __future__ import annotations

import math
from dataclasses import dataclass
from typing import Iterable, Iterator

import numpy as np

from simadvisor.demand.arrays import TWIST, length
from simadvisor.demand.collision.filters import Filters
from simadvisor.demand.collision.narrowphase import Narrowphase
from simadvisor.demand.collision.overlap import overlaps
from simadvisor.demand.collision.shapes import MESH, PLANE, Posed, Shapes
from simadvisor.demand.collision.touches import Contacts
from simadvisor.demand.constants import budgets, chosen, tolerances
from simadvisor.demand.motion import starts
from simadvisor.demand.motion.dynamics import Dynamics, velocity_at
from simadvisor.demand.motion.rig import Rig
from simadvisor.demand.motion.solver import Solver
from simadvisor.scene.model import Scene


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


class Episode:
    """The first `typical` copies start as the env spawns. The `busy` ones after them start fallen or holding."""

    def __init__(self, scene: Scene, shapes: Shapes, filters: Filters) -> None:
        self._scene, self._shapes, self._filters = scene, shapes, filters
        self._rig = Rig(scene.model, shapes)
        self._narrowphase = Narrowphase(shapes, len(scene.model.bodies))
        self._work = 0
        self.typical = min(math.ceil(budgets.STEP_BUDGET / self._cost()), budgets.MAX_COPIES)
        self.busy = max(self.typical // chosen.TYPICAL_PER_BUSY, 1)

    def _cost(self) -> int:
        """Returns about what one copy costs a step, in pairs tested. A costly scene has more to average over."""
        shapes = self._shapes
        posed = Posed(shapes, Dynamics(self._rig, 1).bodies)
        margin = np.where(posed.kind >= PLANE, 0.0, budgets.NEIGHBOURHOOD * posed.size)[:, None]
        first, second, _ = overlaps(posed.low - margin, posed.high + margin, self._filters.group)
        passed = self._filters.passes(first, second)
        kinds = posed.kind[first[passed]], posed.kind[second[passed]]
        on_mesh, sampled = np.maximum(*kinds) >= MESH, np.minimum(*kinds) >= MESH
        samples = budgets.SDF_SAMPLES * sampled.sum()
        pairs = passed.sum() + budgets.MESH_PAIR_COST * on_mesh.sum() + budgets.SDF_SAMPLE_COST * samples
        return int(1 + shapes.count + pairs + self._rig.moves.size // budgets.COORDINATES_PER_PAIR)

    def frames(self) -> Iterator[Frame]:
        """Yields `STEPS` frames, the spawn state first; fewer if the scene is too intricate to afford them."""
        scene, shapes, rng = self._scene, self._shapes, np.random.default_rng(chosen.SEED)
        dynamics = Dynamics(self._rig, self.typical + self.busy)
        busy = range(self.typical, self.typical + self.busy)
        starts.spread_over_shared(scene, shapes, dynamics, rng)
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
            yield frame
            if self._work > budgets.WORK_BUDGET:
                return
            dynamics.advance(motion, solver.solve(motion, contacts))

    def replay(self, poses: Iterable[np.ndarray]) -> Iterator[Frame]:
        """Yields a frame for each set of body poses, which may come from an episode with other shapes."""
        rng = np.random.default_rng(chosen.SEED)
        for bodies in poses:
            yield self._collide(bodies, np.zeros((*bodies.shape[:2], TWIST)), rng)[0]

    def _collide(self, bodies: np.ndarray, twists: np.ndarray, rng: np.random.Generator) -> tuple[Frame, Contacts]:
        posed = Posed(self._shapes, bodies)
        first, second, reach, now, tests = self._pairs(posed, twists)
        passed = self._filters.passes(posed.shape[first], posed.shape[second])
        tested = np.flatnonzero(passed)
        weight = max(len(tested) / budgets.PAIR_BUDGET, 1.0)
        if weight > 1:
            tested = np.sort(rng.choice(tested, budgets.PAIR_BUDGET, replace=False))
        counts = np.zeros((len(first), 3))
        counts[tested], contacts = self._narrowphase.test(posed, first[tested], second[tested], reach[tested])
        self._work += self._step_work(len(bodies), tests, len(first), len(tested), len(contacts.gap))
        return Frame(bodies, posed, first[now], second[now], passed[now], *(weight * counts[now].T)), contacts

    def _step_work(self, copies: int, box_tests: int, overlapping: int, tested: int, contacts: int) -> int:
        """Returns what a step cost, in the units of `budgets.WORK_BUDGET`."""
        trees, dofs = self._rig.shape
        each_copy = (
            budgets.WORK_PER_SHAPE * self._shapes.count
            + budgets.WORK_PER_BODY_DOF * self._rig.moves.size
            + trees * dofs**2 // budgets.MASS_ENTRIES_PER_WORK
        )
        return (
            copies * each_copy
            + box_tests // budgets.BOX_TESTS_PER_WORK
            + budgets.WORK_PER_OVERLAP * overlapping
            + budgets.WORK_PER_TESTED_PAIR * tested
            + (budgets.WORK_PER_CONTACT + budgets.WORK_PER_CONTACT_DOF * dofs) * contacts
        )

    def _pairs(self, posed: Posed, twists: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray, np.ndarray, int]:
        """Returns the pairs that may meet this step, how near is near for each, which overlap now, and the cost."""
        body = self._shapes.body
        twist = twists[:, body].reshape(-1, TWIST)
        arm = np.where(posed.kind == PLANE, 0.0, chosen.SPIN_ARM * posed.size)
        move, spin = np.abs(velocity_at(twist, posed.centre)), (length(twist[:, :3]) * arm)[:, None]
        sweep = move + spin
        first, second, tests = overlaps(posed.low - sweep, posed.high + sweep, self._filters.group)

        tree = self._rig.tree[body][posed.shape]
        smaller = np.where(posed.size[first] < posed.size[second], first, second)
        relative = twist[first] - twist[second]
        together = length(velocity_at(relative, posed.centre[smaller])) + length(relative[:, :3]) * arm[smaller]
        # Of two bodies that fall together, one may be stopped within the step. Links of one robot stop together.
        speed = length(move) + spin[:, 0]
        closing = np.where(tree[first] == tree[second], together, np.maximum(speed[first], speed[second]))
        apart = np.maximum(posed.low[first] - posed.high[second], posed.low[second] - posed.high[first]).max(axis=1)
        distance = posed.offset[first] + posed.offset[second]
        reach = np.maximum(closing, distance) + tolerances.REACH_MARGIN
        keep = apart + distance <= reach
        return first[keep], second[keep], reach[keep], apart[keep] <= tolerances.TOUCH, tests
