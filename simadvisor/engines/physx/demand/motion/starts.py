"""How the copies start: most as the env spawns, and a few with robots fallen and objects held.

The episode is short, so what starts high up is lowered.
"""

from __future__ import annotations

import numpy as np

from simadvisor.engines.physx.constants import budgets, chosen, tolerances
from simadvisor.engines.physx.cooking.exact import product
from simadvisor.engines.physx.demand.arrays import rotation, unit
from simadvisor.engines.physx.demand.collision.shapes import PLANE, Posed, Shapes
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
    system = dynamics.system
    roots = system.floating_roots[system.falling[system.floating]]
    dynamics.roots[1:, roots, :2, 3:] += chosen.NUDGE * rng.uniform(-1, 1, (len(dynamics.roots) - 1, len(roots), 2, 1))
    dynamics.refresh()


def topple(scene: Scene, shapes: Shapes, dynamics: Dynamics, copies: range) -> None:
    """Lays each floating robot on a side, its lowest point where it was."""
    system = dynamics.system
    floating = set(system.floating_roots.tolist())
    roots = np.array([tree.root for tree in scene.model.articulations if tree.root in floating], dtype=int)
    if not len(roots):
        return

    def lowest() -> np.ndarray:
        low = Posed(shapes, dynamics.bodies[copies]).low[:, 2].reshape(len(copies), -1)
        by_tree = np.full((system.shape[0], len(copies)), tolerances.HIGH)
        np.minimum.at(by_tree, system.tree[shapes.body], low.T)
        return by_tree[system.tree[roots]].T

    before, busy = lowest(), dynamics.roots[copies.start : copies.stop]
    turns = rotation(np.pi / 2 * np.resize(chosen.LYING_TURNS, (len(copies), 1, 3)))
    busy[:, roots, :3, :3] = product(turns, system.spawn[roots, :3, :3])
    dynamics.refresh()
    busy[:, roots, 2, 3] += before - lowest()
    dynamics.refresh()


class Grasps:
    """Keeps a loose object among the outermost links of each driven, fixed robot."""

    def __init__(self, scene: Scene, shapes: Shapes, dynamics: Dynamics, copies: range) -> None:
        system, self._dynamics, self._copies = dynamics.system, dynamics, slice(copies.start, copies.stop)
        solid = np.bincount(shapes.body, minlength=len(system.tree)) > 0
        alone = np.bincount(system.tree)[system.tree] == 1
        objects = sorted(
            (body for body in system.floating_roots if solid[body] and alone[body]), key=system.inertia.__getitem__
        )
        hands = []
        for tree in scene.model.articulations[: budgets.MOST_GRASPS]:
            links = solid & (system.tree == system.tree[tree.root])
            if tree.root not in system.floating_roots and links.any() and dynamics.driven[system.tree[tree.root]].any():
                hands.append(np.flatnonzero(links & (system.depth == system.depth[links].max())))
        self._held = list(zip(objects, hands))
        for body, hand in self._held:
            dynamics.roots[self._copies, body, :3, 3] += self._towards(body, hand)
        dynamics.refresh()

    def pull(self) -> None:
        """Draws each held object to its hand, in place of gravity."""
        for body, hand in self._held:
            pull = chosen.GRASP_PULL * self._dynamics.system.mass[body] * GRAVITY
            self._dynamics.force[self._copies, body] = pull * unit(self._towards(body, hand))

    def steady(self) -> None:
        """Holds a grasping robot's arm still, so that only its fingers move and the object can keep up."""
        system, dynamics = self._dynamics.system, self._dynamics
        for _, hand in self._held:
            tree = system.tree[hand[0]]
            arm = system.moves[hand].all(axis=0)
            dynamics.targets[self._copies, tree] = np.where(
                arm, dynamics.positions[self._copies, tree], dynamics.targets[self._copies, tree]
            )

    def _towards(self, body: int, hand: np.ndarray) -> np.ndarray:
        centres = self._dynamics.centres[self._copies]
        return centres[:, hand].mean(axis=1) - centres[:, body]


def shorten_falls(shapes: Shapes, dynamics: Dynamics) -> None:
    """Lowers each falling tree until it is no more than `LONGEST_FALL` above where the things under it will hold it."""
    system, falling = dynamics.system, dynamics.system.falling
    if not 0 < np.count_nonzero(falling) <= budgets.MOST_FALLS:
        return
    posed, tree = Posed(shapes, dynamics.bodies), system.tree[shapes.body]
    lows, highs = (corner.reshape(posed.copies, -1, 3) for corner in (posed.low, posed.high))
    drops = np.zeros((posed.copies, len(falling)))
    for copy, (low, high) in enumerate(zip(lows, highs)):
        # A tilted plane's box is all of space, and what it is over cannot be told.
        high = np.where((shapes.kind == PLANE)[:, None] & (high[:, 2:] >= tolerances.FAR), -tolerances.FAR, high)
        if low[falling[tree], 2].max(initial=-np.inf) - high[:, 2].min() > chosen.LONGEST_FALL:
            drops[copy] = _drops(low, high, tree, falling)
    dynamics.roots[:, system.floating_roots, 2, 3] -= drops[:, system.floating]
    dynamics.refresh()


def _drops(low: np.ndarray, high: np.ndarray, tree: np.ndarray, falling: np.ndarray) -> np.ndarray:
    """Returns how far to lower each tree of one copy. From the lowest up, each is stacked on the boxes under it."""
    will_fall, drops = np.zeros(len(tree)), np.zeros(len(falling))  # By shape, and by tree.
    bottoms = np.full(len(falling), np.inf)
    np.minimum.at(bottoms, tree, low[:, 2])
    placed = ~falling[tree]
    for number in np.argsort(bottoms, kind="stable")[: np.count_nonzero(bottoms < np.inf)]:
        own = tree == number
        if not falling[number]:
            continue
        start, end = low[own].min(axis=0), high[own].max(axis=0)
        under = placed & (low[:, 2] <= end[2]) & ((low[:, :2] <= end[:2]) & (high[:, :2] >= start[:2])).all(axis=1)
        if under.any():
            will_fall[own] = fall = (np.maximum(start[2] - high[under, 2], 0.0) + will_fall[under]).min()
            drops[number] = max(fall - chosen.LONGEST_FALL, 0.0)
            placed |= own
    return drops
