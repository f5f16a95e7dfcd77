"""Tries the changes that could matter. It runs once for a scene, and its results are cached."""

from __future__ import annotations

from simadvisor.demand.estimate import Estimate
from simadvisor.planning.analysis import TriedChange
from simadvisor.whatif import contact_offset, hulls, layout, self_collision, terrain
from simadvisor.whatif.proposal import Case

_PROPOSERS = (
    self_collision.turned_off,
    hulls.fewer,
    hulls.as_primitives,
    contact_offset.smaller,
    layout.env_ids,
    layout.spread,
    terrain.coarser,
)
_LEAST_PROMISE = 0.15
# Effort is bounded by counts and not by the clock, so that the same scene always gets the same advice.
_MOST_TRIALS = 5
_SHAPE_BUDGET = 4000  # Trials times colliders. The two most promising are tried regardless.
_TRIANGLES_A_SHAPE = 120  # Of a mesh that is collided as triangles, for the same effort.


def try_changes(case: Case, estimate: Estimate) -> tuple[TriedChange, ...]:
    proposals = [found for propose in _PROPOSERS if (found := propose(case)) and found.promise >= _LEAST_PROMISE]
    proposals.sort(key=lambda one: -one.promise)
    size = sum(1 + len(one.mesh.faces) // _TRIANGLES_A_SHAPE if one.mesh else 1 for one in case.colliders)
    affordable = min(max(_SHAPE_BUDGET // size, 2), _MOST_TRIALS)
    return tuple(
        TriedChange(one.code, one.action, one.cost, estimate.variant(*one.make())) for one in proposals[:affordable]
    )
