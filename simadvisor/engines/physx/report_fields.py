"""The report's fields that show where the demand comes from: `sources` in numbers, and `picture` as outlines."""

from __future__ import annotations

import math
from collections import defaultdict
from typing import Any, Iterable, Sequence, Tuple, TypeVar

from simadvisor.engines.physx.demand.figures import WHOLE_ACTOR_PAIRS, Figures, Load, Sketch

Key = TypeVar("Key", str, Tuple[str, str])
Point = Tuple[float, float]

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

# The picture is seen from above one corner.
_TURN, _TILT = math.radians(25), math.radians(22)
_RIGHT = (math.cos(_TURN), math.sin(_TURN))
_SIZE = 1000  # The picture's longer side. Its origin is at the top left.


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


def outlines(sketches: Sequence[Sketch]) -> list[dict[str, Any]]:
    """Returns an env's shapes from the furthest to the nearest. Each is a convex outline, grown by a radius."""
    seen = [[_project(*point) for point in one.points] for one in sketches]
    if not seen:
        return []
    left, top, right, bottom = (
        pick(pick(point[axis] for point in points) + sign * one.radius for one, points in zip(sketches, seen))
        for pick, sign in ((min, -1), (max, 1))
        for axis in (0, 1)
    )
    scale = _SIZE / max(right - left, bottom - top, 1e-9)
    if not 0 < scale < math.inf:
        return []
    rows = []
    for one, points in sorted(zip(sketches, seen), key=lambda pair: -sum(p[2] for p in pair[1]) / len(pair[1])):
        corners = _hull([(round((x - left) * scale), round((y - top) * scale)) for x, y, _ in points])
        outline, radius = " ".join(f"{x},{y}" for x, y in corners), round(one.radius * scale)
        rows.append({"actor": one.actor, "link": one.link, "share": one.share, "outline": outline, "radius": radius})
    return rows


def _project(x: float, y: float, z: float) -> tuple[float, float, float]:
    """Returns rightwards, downwards and away from the viewer."""
    ahead = y * _RIGHT[0] - x * _RIGHT[1]
    sin, cos = math.sin(_TILT), math.cos(_TILT)
    return x * _RIGHT[0] + y * _RIGHT[1], -z * cos - ahead * sin, ahead * cos - z * sin


def _hull(points: Sequence[Point]) -> list[Point]:
    """Andrew's monotone chain."""
    ordered = sorted(set(points))
    corners: list[Point] = []
    for run in (ordered, ordered[::-1]):
        chain: list[Point] = []
        for x, y in run:
            while len(chain) > 1:
                (ax, ay), (bx, by) = chain[-2:]
                if (bx - ax) * (y - ay) > (by - ay) * (x - ax):
                    break
                chain.pop()
            chain.append((x, y))
        corners += chain[:-1]
    return corners or ordered
