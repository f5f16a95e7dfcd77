"""Where the demand comes from: by actor, by link and by kind of pair."""

from __future__ import annotations

from collections import defaultdict
from typing import Any, Iterable, Tuple, TypeVar

from simadvisor.planning.result import Planned

Key = TypeVar("Key", str, Tuple[str, str])

# The field of a `Source` that each buffer's demand is in proportion to.
_MEASURES = {
    "contacts": "contacts",
    "patches": "patches",
    "found_lost_pairs": "box_pairs",
    "found_lost_aggregate_pairs": "shape_pairs",
    "total_aggregate_pairs": "aggregate_pairs",
    "collision_stack": "triangles",
}
_OF_WHOLE_ACTORS = ("found_lost_pairs", "total_aggregate_pairs")
_LEAST_SHARE = 0.005


def breakdown(run: Planned) -> dict[str, Any]:
    """Returns shares of each buffer's expected peak, at the requested env count. A buffer with none is left out."""
    demand, count = run.planner.demand, run.plan.requested
    crowding, found = demand.from_other_envs(count), {}
    for name in run.plan.buffers:
        measure = "patches" if name == "temp_buffer" else name  # It stages the solver's constraints.
        own, others = demand.figures.expected.each[measure] * count, crowding[measure]
        parts = [(one, getattr(one, _MEASURES[measure])) for one in demand.figures.sources]
        total = sum(value for _, value in parts)
        if not others and not (own and total):
            continue
        outside = others / (own + others)
        shares = [(one, value / total * (1 - outside)) for one, value in parts if value]
        kinds = [*((str(one.kind), share) for one, share in shares), ("other_envs", outside)]
        links = [((one.actor, one.link), part) for one, part in shares if one.link and name not in _OF_WHOLE_ACTORS]
        found[name] = {
            "by_kind": dict(_largest(kinds)),
            "by_actor": [
                {"actor": actor, "share": share}
                for actor, share in _largest((one.actor, share) for one, share in shares)
            ],
            "by_link": [{"actor": actor, "link": link, "share": share} for (actor, link), share in _largest(links)],
        }
    return found


def triangles(run: Planned) -> dict[str, Any] | None:
    """Says whether the meshes' triangle counts bear on the demand. None if the scene has no meshes."""
    simulated = run.analysis.meshed_actors
    in_hulls = sum(row.collision_triangles for row in run.analysis.assets if row.name not in simulated)
    if not simulated and not in_hulls:
        return None
    return {"matter": bool(simulated), "actors": list(simulated), "without_effect": in_hulls}


def _largest(shares: Iterable[tuple[Key, float]]) -> list[tuple[Key, float]]:
    totals: dict[Key, float] = defaultdict(float)
    for key, share in shares:
        totals[key] += share
    ordered = sorted(totals.items(), key=lambda item: -item[1])
    return [(key, round(share, 3)) for key, share in ordered if share >= _LEAST_SHARE]
