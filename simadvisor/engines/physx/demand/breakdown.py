"""Says which links the demand comes from."""

from __future__ import annotations

import numpy as np

from simadvisor.engines.physx.cooking.hulls import hull_points
from simadvisor.engines.physx.demand.collision.shapes import PLANE, Posed, Shapes
from simadvisor.engines.physx.demand.constants import budgets, tolerances
from simadvisor.engines.physx.demand.figures import PAIR_KINDS, PARTS, Load, Sketch, Source
from simadvisor.engines.physx.demand.preparing.prepared import Prepared

# The measures of `Tally.parts` that count all pairs that overlap, and the buffers to whose peaks they are scaled.
_SCALED = {"shape_pairs": "found_lost_aggregate_pairs", "box_pairs": "found_lost_pairs"}


def sources(prepared: Prepared, shapes: Shapes, parts: np.ndarray, expected: Load) -> tuple[Source, ...]:
    """`parts` comes from `Tally.parts`."""
    bodies = prepared.scene.model.bodies
    totals = np.zeros((len(bodies), len(PAIR_KINDS), len(parts)))
    np.add.at(totals, shapes.body, parts.transpose(1, 2, 0))
    for part, buffer in _SCALED.items():
        column = totals[..., PARTS.index(part)]
        column *= expected[buffer] / max(column.sum(), tolerances.SMALL)
    found = []
    for body, kind in zip(*np.nonzero(totals.max(axis=2) >= tolerances.LEAST_SOURCE)):
        amounts = totals[body, kind].round(tolerances.SOURCE_DIGITS).tolist()
        found.append(Source(bodies[body].actor, bodies[body].name, PAIR_KINDS[kind], *amounts))
    return tuple(found)


def sketches(prepared: Prepared, shapes: Shapes, parts: np.ndarray, spawn: Posed) -> tuple[Sketch, ...]:
    """Returns the env's own colliders; if there are very many, those with the largest shares."""
    drawn = parts[[PARTS.index("contacts"), PARTS.index("shape_pairs")]]
    shares = [part.sum(axis=1) / part.sum() for part in drawn if part.sum() > 0]
    share = np.mean(shares, axis=0) if shares else np.zeros(shapes.count)
    bodies = prepared.owners
    rows = [row for row in np.argsort(-share, kind="stable") if not bodies[row].shared and shapes.kind[row] != PLANE]
    found = []
    for row in sorted(rows[: budgets.MOST_SKETCHES]):
        points = spawn.points[row, :, : shapes.point_count[row]].T
        if len(points) > budgets.SKETCH_POINTS:
            points = hull_points(points, budgets.SKETCH_POINTS)
        corners = tuple((x, y, z) for x, y, z in points.round(tolerances.SKETCH_DIGITS).tolist())
        radius = round(float(shapes.radius[row]), tolerances.SKETCH_DIGITS)
        part = round(float(share[row]), tolerances.SHARE_DIGITS)
        found.append(Sketch(bodies[row].actor, bodies[row].name, corners, radius, part))
    return tuple(found)
