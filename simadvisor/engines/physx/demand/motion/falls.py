"""Bodies that start high up. The episode is short, so a long fall is cut down, and what never lands is found."""

from __future__ import annotations

from typing import Iterable

import numpy as np

from simadvisor.engines.physx.demand.collision.shapes import PLANE, Posed, Shapes
from simadvisor.engines.physx.demand.collision.touches import Contacts
from simadvisor.engines.physx.demand.constants import budgets, chosen, tolerances
from simadvisor.engines.physx.demand.motion.dynamics import Dynamics
from simadvisor.engines.physx.demand.motion.rig import Rig


def shorten(shapes: Shapes, dynamics: Dynamics) -> None:
    """Lowers each falling tree until it is no more than `LONGEST_FALL` above where the things under it will hold it."""
    rig, falling = dynamics.rig, dynamics.rig.falling
    if not 0 < np.count_nonzero(falling) <= budgets.MOST_FALLS:
        return
    posed, tree = Posed(shapes, dynamics.bodies), rig.tree[shapes.body]
    lows, highs = (corner.reshape(posed.copies, -1, 3) for corner in (posed.low, posed.high))
    drops = np.zeros((posed.copies, len(falling)))
    for copy, (low, high) in enumerate(zip(lows, highs)):
        # A tilted plane's box is all of space, and what it is over cannot be told.
        high = np.where((shapes.kind == PLANE)[:, None] & (high[:, 2:] >= tolerances.FAR), -tolerances.FAR, high)
        if low[falling[tree], 2].max(initial=-np.inf) - high[:, 2].min() > chosen.LONGEST_FALL:
            drops[copy] = _drops(low, high, tree, falling)
    dynamics.roots[:, rig.floating_roots, 2, 3] -= drops[:, rig.floating]
    dynamics.refresh()


def airborne(rig: Rig, copies: int, recent: Iterable[Contacts]) -> np.ndarray:
    """Returns (copies, trees): whether a falling tree was held up by nothing firm in any of these steps."""
    falling = rig.falling
    tree = (np.arange(copies)[:, None] * len(falling) + rig.tree).ravel()
    lower, upper = [], []
    for contacts in recent:
        bearing = (contacts.gap < chosen.BEARING_GAP) & (np.abs(contacts.normal[:, 2]) > chosen.BEARING_SLOPE)
        first, second, up = contacts.first[bearing], contacts.second[bearing], contacts.normal[bearing, 2] > 0
        lower.append(tree[np.where(up, first, second)])
        upper.append(tree[np.where(up, second, first)])
    below, above, loose = np.concatenate(lower), np.concatenate(upper), np.tile(falling, copies)
    while (held := ~loose[below] & loose[above]).any():
        loose[above[held]] = False
    return loose.reshape(copies, -1)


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
