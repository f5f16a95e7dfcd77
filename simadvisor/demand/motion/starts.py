"""How the copies start: most as the env spawns, and a few with robots fallen and objects held."""

from __future__ import annotations

import math

import numpy as np

from simadvisor.demand.arrays import rotation, unit
from simadvisor.demand.collision.shapes import PLANE, Posed, Shapes
from simadvisor.demand.constants import budgets, chosen, tolerances
from simadvisor.demand.motion.dynamics import Dynamics
from simadvisor.physx.scene_defaults import GRAVITY
from simadvisor.scene.model import Scene


def spread_over_shared(scene: Scene, shapes: Shapes, dynamics: Dynamics, rng: np.random.Generator) -> None:
    """Stands each copy on its own part of any shared terrain, by moving the shared bodies the other way."""
    shared = np.array([body.shared for body in scene.model.bodies], dtype=bool)
    ground = shared[shapes.body] & (shapes.kind != PLANE)
    if not ground.any():
        return
    posed, layout = Posed(shapes, dynamics.bodies[:1]), scene.layout
    low, high = posed.low[ground, :2].min(axis=0), posed.high[ground, :2].max(axis=0)
    cells = layout.spawn_points or budgets.TERRAIN_SITES
    columns = math.ceil(math.sqrt(cells))
    cell = np.arange(cells) if cells <= budgets.TERRAIN_SITES else rng.integers(cells, size=budgets.TERRAIN_SITES)
    sites = np.stack([cell // columns - (math.ceil(cells / columns) - 1) / 2, cell % columns - (columns - 1) / 2], 1)
    sites = sites * layout.spacing + rng.uniform(-1, 1, sites.shape) * layout.spawn_jitter
    sites = sites[(np.abs(sites - (low + high) / 2) < chosen.TERRAIN_REACH * (high - low)).all(axis=1)]
    if len(sites):
        taken = sites[np.resize(rng.permutation(len(sites)), len(dynamics.roots))]
        dynamics.roots[..., :2, 3] -= taken[:, None] * shared[:, None]
        dynamics.refresh()


def topple(scene: Scene, shapes: Shapes, dynamics: Dynamics, copies: range) -> None:
    """Lays each floating robot on a side, its lowest point where it was."""
    rig = dynamics.rig
    roots = [tree.root for tree in scene.model.articulations if tree.root in rig.floating_roots]
    members = [rig.tree[shapes.body] == rig.tree[root] for root in roots]

    def lowest() -> list[np.ndarray]:
        low = Posed(shapes, dynamics.bodies[copies]).low[:, 2].reshape(len(copies), -1)
        return [low[:, member].min(axis=1, initial=tolerances.HIGH) for member in members]

    before = lowest()
    for root in roots:
        turns = rotation(np.pi / 2 * np.resize(chosen.LYING_TURNS, (len(copies), 3)))
        dynamics.roots[copies, root, :3, :3] = turns @ rig.spawn[root, :3, :3]
    dynamics.refresh()
    for root, old, new in zip(roots, before, lowest()):
        dynamics.roots[copies, root, 2, 3] += old - new
    dynamics.refresh()


class Grasps:
    """Keeps a loose object among the outermost links of each driven, fixed robot."""

    def __init__(self, scene: Scene, shapes: Shapes, dynamics: Dynamics, copies: range) -> None:
        rig, self._dynamics, self._copies = dynamics.rig, dynamics, slice(copies.start, copies.stop)
        solid = np.bincount(shapes.body, minlength=len(rig.tree)) > 0
        alone = np.bincount(rig.tree)[rig.tree] == 1
        objects = sorted(
            (body for body in rig.floating_roots if solid[body] and alone[body]), key=rig.inertia.__getitem__
        )
        hands = []
        for tree in scene.model.articulations:
            links = solid & (rig.tree == rig.tree[tree.root])
            if tree.root not in rig.floating_roots and links.any() and dynamics.driven[rig.tree[tree.root]].any():
                hands.append(np.flatnonzero(links & (rig.depth == rig.depth[links].max())))
        self._held = list(zip(objects, hands))
        for body, hand in self._held:
            dynamics.roots[self._copies, body, :3, 3] += self._towards(body, hand)
        dynamics.refresh()

    def pull(self) -> None:
        """Draws each held object to its hand, in place of gravity."""
        for body, hand in self._held:
            pull = chosen.GRASP_PULL * self._dynamics.rig.mass[body] * GRAVITY
            self._dynamics.force[self._copies, body] = pull * unit(self._towards(body, hand))

    def steady(self) -> None:
        """Holds a grasping robot's arm still, so that only its fingers move and the object can keep up."""
        rig, dynamics = self._dynamics.rig, self._dynamics
        for _, hand in self._held:
            tree = rig.tree[hand[0]]
            arm = rig.moves[hand].all(axis=0)
            dynamics.targets[self._copies, tree] = np.where(
                arm, dynamics.positions[self._copies, tree], dynamics.targets[self._copies, tree]
            )

    def _towards(self, body: int, hand: np.ndarray) -> np.ndarray:
        centres = self._dynamics.centres[self._copies]
        return centres[:, hand].mean(axis=1) - centres[:, body]
