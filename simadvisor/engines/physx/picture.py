"""The outlines of an env's collision shapes, seen from above one corner."""

from __future__ import annotations

import math
from typing import Any, Sequence, Tuple

from simadvisor.engines.physx.demand.figures import Sketch

Point = Tuple[float, float]

_TURN, _TILT = math.radians(25), math.radians(22)
_RIGHT = (math.cos(_TURN), math.sin(_TURN))
_SIZE = 1000  # The picture's longer side. Its origin is at the top left.


def outlines(sketches: Sequence[Sketch]) -> list[dict[str, Any]]:
    """Returns the shapes from the furthest to the nearest. Each is a convex outline, grown by a radius."""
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
