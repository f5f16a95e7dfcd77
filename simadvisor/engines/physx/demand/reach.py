"""What stands within the reach of a robot that is known only by a profile, and so cannot be posed."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from simadvisor.engines.physx.demand.arrays import length
from simadvisor.engines.physx.demand.collision.broadphase import TopLevel
from simadvisor.engines.physx.demand.collision.filters import Filters
from simadvisor.engines.physx.demand.collision.shapes import Posed
from simadvisor.engines.physx.demand.constants import chosen, tolerances
from simadvisor.engines.physx.demand.figures import Load, load
from simadvisor.engines.physx.demand.preparing.prepared import Prepared


class Reach(NamedTuple):
    pairs: float  # The top-level boxes that it can come to overlap, beside those that it does at spawn.
    likely_pairs: float  # Those of them that it is expected to: the nearer, the likelier.
    fixture: bool  # Whether it can hit something that never moves, such as a table.


def pair_load(pairs: float) -> Load:
    return load(found_lost_pairs=pairs, found_lost_aggregate_pairs=pairs, total_aggregate_pairs=pairs)


def within_reach(prepared: Prepared, filters: Filters, top: TopLevel, spawn: Posed) -> dict[str, Reach]:
    """Returns the reach of each profiled robot, by its name."""
    markers = np.flatnonzero(filters.marker).tolist()
    low, high = (corners[0] for corners in top.boxes(spawn))
    actors = {actor.name: actor for actor in prepared.scene.stand_ins}
    found, counted = {}, set()
    for row in markers:
        name, own = prepared.owners[row].actor, top.box_of[row]
        profile = actors[name].profile
        # A robot sweeps the space about its base, or about its middle if it is free to fall.
        pivot = spawn.centre[row] if profile and profile.motion == "free" else spawn.body_pose[row, :3, 3]
        radius = length(spawn.points[row].T - pivot).max()
        start = np.minimum(spawn.low[row], pivot - radius * np.array([1.0, 1.0, chosen.REACH_BELOW]))
        end = np.maximum(spawn.high[row], pivot + radius)
        near = _meeting(low, high, start, end)
        others = np.flatnonzero(near & ~_meeting(low, high, low[own], high[own])).tolist()
        others = [other for other in others if (other, own) not in counted]  # Two robots make one pair.
        counted |= {(own, other) for other in others}
        fixtures = _meeting(spawn.low[: len(filters.group)], spawn.high[: len(filters.group)], start, end)
        distance = length(np.clip(pivot, low[others], high[others]) - pivot) / radius
        likely = np.clip((1 - distance) / (1 - chosen.EASY_REACH), 0.0, 1.0).sum()
        found[name] = Reach(len(others), float(likely), bool((fixtures & filters.anchored & ~filters.marker).any()))
    return found


def _meeting(low: np.ndarray, high: np.ndarray, start: np.ndarray, end: np.ndarray) -> np.ndarray:
    return ((low <= end + tolerances.TOUCH) & (high >= start - tolerances.TOUCH)).all(axis=1)
