"""Where the demand comes from: by actor, by link and by kind of pair."""

from __future__ import annotations

from collections import defaultdict
from typing import Any, Iterable, Tuple, TypeVar

from simadvisor.engines.physx.demand.figures import WHOLE_ACTOR_PAIRS, Figures, Load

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
_LEAST_SHARE = 0.005


def shares(figures: Figures, buffers: Iterable[str], num_envs: int, crowding: Load) -> dict[str, Any]:
    """Returns shares of each buffer's expected peak, if it has one. `crowding` is the part that other envs cause."""
    found = {}
    for name in buffers:
        measure = "patches" if name == "temp_buffer" else name  # It stages the solver's constraints.
        own, others = figures.expected.each[measure] * num_envs, crowding[measure]
        parts = [(one, getattr(one, _MEASURES[measure])) for one in figures.sources]
        total = sum(value for _, value in parts)
        if not others and not (own and total):
            continue
        outside = others / (own + others)
        each = [(one, value / total * (1 - outside)) for one, value in parts if value]
        kinds = [*((str(one.kind), share) for one, share in each), ("other_envs", outside)]
        links = [((one.actor, one.link), part) for one, part in each if one.link and name not in WHOLE_ACTOR_PAIRS]
        found[name] = {
            "by_kind": dict(_largest(kinds)),
            "by_actor": [
                {"actor": actor, "share": share} for actor, share in _largest((one.actor, share) for one, share in each)
            ],
            "by_link": [{"actor": actor, "link": link, "share": share} for (actor, link), share in _largest(links)],
        }
    return found


def _largest(shares: Iterable[tuple[Key, float]]) -> list[tuple[Key, float]]:
    totals: dict[Key, float] = defaultdict(float)
    for key, share in shares:
        totals[key] += share
    ordered = sorted(totals.items(), key=lambda item: -item[1])
    return [(key, round(share, 3)) for key, share in ordered if share >= _LEAST_SHARE]
