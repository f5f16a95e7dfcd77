"""Tries the changes that could matter, roughly. It runs once for a scene, and its results are cached."""

from __future__ import annotations

from simadvisor.changes import contact_offset, hulls, layout, self_collision, terrain
from simadvisor.changes.proposal import Case, Proposal
from simadvisor.engines.physx.demand.estimate import Estimate
from simadvisor.planning.analysis import TriedChange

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
_MOST_TRIALS = 5


def propose(case: Case) -> list[Proposal]:
    """Returns all the changes that apply, the most promising first."""
    return sorted(filter(None, (proposer(case) for proposer in _PROPOSERS)), key=lambda one: -one.promise)


def try_changes(case: Case, estimate: Estimate) -> tuple[TriedChange, ...]:
    if not estimate.variants:
        return ()
    proposals = [one for one in propose(case) if one.promise >= _LEAST_PROMISE]
    affordable = min(estimate.variants, _MOST_TRIALS)
    return tuple(TriedChange(one.change, estimate.variant(*one.make())) for one in proposals[:affordable])
