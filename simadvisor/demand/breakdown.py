"""Says which links the demand comes from."""

from __future__ import annotations

import numpy as np

from simadvisor.cooking.hulls import hull_points
from simadvisor.demand.collision.shapes import PLANE, Posed, Shapes
from simadvisor.demand.constants import budgets, tolerances
from simadvisor.demand.figures import PAIR_KINDS, Load, Sketch, Source
from simadvisor.scene.model import Scene


def sources(scene: Scene, shapes: Shapes, parts: np.ndarray, expected: Load) -> tuple[Source, ...]:
    """`parts` comes from `Tally.parts`. Its shape pairs are all that overlap, and are scaled to those that churn."""
    totals = np.zeros((len(scene.model.bodies), len(PAIR_KINDS), len(parts)))
    np.add.at(totals, shapes.body, parts.transpose(1, 2, 0))
    totals[..., 2] *= expected["found_lost_aggregate_pairs"] / max(totals[..., 2].sum(), tolerances.SMALL)
    bodies = scene.model.bodies
    found = []
    for body, kind in zip(*np.nonzero(totals.max(axis=2) >= tolerances.LEAST_SOURCE)):
        amounts = totals[body, kind].round(tolerances.SOURCE_DIGITS).tolist()
        found.append(Source(bodies[body].actor, bodies[body].name, PAIR_KINDS[kind], *amounts))
    return tuple(found)


def sketches(scene: Scene, shapes: Shapes, parts: np.ndarray, spawn: Posed) -> tuple[Sketch, ...]:
    """Returns the env's own colliders; if there are very many, those with the largest shares."""
    shares = [part.sum(axis=1) / part.sum() for part in parts[[0, 2]] if part.sum() > 0]
    share = np.mean(shares, axis=0) if shares else np.zeros(shapes.count)
    bodies = [scene.model.bodies[body] for body in shapes.body]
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
