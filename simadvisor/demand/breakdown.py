"""Says which links the demand comes from."""

from __future__ import annotations

import numpy as np

from simadvisor.cooking.hulls import hull_points
from simadvisor.demand.collision.shapes import PLANE, Posed, Shapes
from simadvisor.demand.figures import Load, PairKind, Sketch, Source
from simadvisor.scene.model import Scene

_KINDS: tuple[PairKind, ...] = ("self", "ground", "object")
_MOST_SKETCHES = 400
_SKETCH_POINTS = 16


def sources(scene: Scene, shapes: Shapes, parts: np.ndarray, expected: Load) -> tuple[Source, ...]:
    """`parts` comes from `Tally.parts`. Its shape pairs are all that overlap, and are scaled to those that churn."""
    totals = np.zeros((len(scene.model.bodies), 3, 4))
    np.add.at(totals, shapes.body, parts.transpose(1, 2, 0))
    totals[..., 2] *= expected["found_lost_aggregate_pairs"] / max(totals[..., 2].sum(), 1e-9)
    bodies = scene.model.bodies
    return tuple(
        Source(bodies[body].actor, bodies[body].name, _KINDS[kind], *totals[body, kind].round(3).tolist())
        for body, kind in zip(*np.nonzero(totals.max(axis=2) >= 0.001))
    )


def sketches(scene: Scene, shapes: Shapes, parts: np.ndarray, spawn: Posed) -> tuple[Sketch, ...]:
    """Returns the env's own colliders; if there are very many, those with the largest shares."""
    shares = [part.sum(axis=1) / part.sum() for part in parts[[0, 2]] if part.sum() > 0]
    share = np.mean(shares, axis=0) if shares else np.zeros(shapes.count)
    bodies = [scene.model.bodies[body] for body in shapes.body]
    rows = [row for row in np.argsort(-share, kind="stable") if not bodies[row].shared and shapes.kind[row] != PLANE]
    found = []
    for row in sorted(rows[:_MOST_SKETCHES]):
        points = spawn.points[row, :, : shapes.point_count[row]].T
        points = hull_points(points, _SKETCH_POINTS) if len(points) > _SKETCH_POINTS else points
        corners = tuple((x, y, z) for x, y, z in points.round(4).tolist())
        radius = round(float(shapes.radius[row]), 4)
        found.append(Sketch(bodies[row].actor, bodies[row].name, corners, radius, round(float(share[row]), 5)))
    return tuple(found)
