"""How the copies start: most as the env spawns, and a few with robots fallen and objects held."""

from __future__ import annotations

import numpy as np

from simadvisor.engines.physx.cooking.exact import product
from simadvisor.engines.physx.demand.arrays import rotation, unit
from simadvisor.engines.physx.demand.collision.shapes import Posed, Shapes
from simadvisor.engines.physx.demand.constants import budgets, chosen, tolerances
from simadvisor.engines.physx.demand.motion.dynamics import Dynamics
from simadvisor.scene.assets.defaults import GRAVITY
from simadvisor.scene.model import Scene


def stand_at(sites: np.ndarray, scene: Scene, dynamics: Dynamics, typical: int) -> None:
    """Stands each copy at a site, by moving the shared bodies the other way.

    The typical copies are spread evenly over the sites, and the busy ones get the last, which are the roughest.
    """
    spread = (2 * np.arange(typical) + 1) * len(sites) // (2 * typical)
    last = (-1 - np.arange(len(dynamics.roots) - typical)) % len(sites)
    shared = np.array([body.shared for body in scene.model.bodies], dtype=bool)
    dynamics.roots[..., :3, 3] -= sites[np.concatenate([spread, last]), None] * shared[:, None]
    dynamics.refresh()


def nudge(dynamics: Dynamics, rng: np.random.Generator) -> None:
    """Moves what falls aside by a hair, in every copy but the first. Each pile then tumbles in a way of its own."""
    rig = dynamics.rig
    roots = rig.floating_roots[rig.falling[rig.floating]]
    dynamics.roots[1:, roots, :2, 3:] += chosen.NUDGE * rng.uniform(-1, 1, (len(dynamics.roots) - 1, len(roots), 2, 1))
    dynamics.refresh()


def topple(scene: Scene, shapes: Shapes, dynamics: Dynamics, copies: range) -> None:
    """Lays each floating robot on a side, its lowest point where it was."""
    rig = dynamics.rig
    floating = set(rig.floating_roots.tolist())
    roots = np.array([tree.root for tree in scene.model.articulations if tree.root in floating], dtype=int)
    if not len(roots):
        return

    def lowest() -> np.ndarray:
        low = Posed(shapes, dynamics.bodies[copies]).low[:, 2].reshape(len(copies), -1)
        by_tree = np.full((rig.shape[0], len(copies)), tolerances.HIGH)
        np.minimum.at(by_tree, rig.tree[shapes.body], low.T)
        return by_tree[rig.tree[roots]].T

    before, busy = lowest(), dynamics.roots[copies.start : copies.stop]
    turns = rotation(np.pi / 2 * np.resize(chosen.LYING_TURNS, (len(copies), 1, 3)))
    busy[:, roots, :3, :3] = product(turns, rig.spawn[roots, :3, :3])
    dynamics.refresh()
    busy[:, roots, 2, 3] += before - lowest()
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
        for tree in scene.model.articulations[: budgets.MOST_GRASPS]:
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
