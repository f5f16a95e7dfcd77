"""What the report says of a posed env: the links that its demand comes from, their shapes, and any heaps."""

from __future__ import annotations

from collections import Counter

import numpy as np

from simadvisor.engines.physx.constants import budgets, chosen, tolerances
from simadvisor.engines.physx.cooking.hulls import hull_points
from simadvisor.engines.physx.demand.canonical import CanonicalEnv
from simadvisor.engines.physx.demand.collision.broadphase import overlaps
from simadvisor.engines.physx.demand.collision.shapes import PLANE, Posed
from simadvisor.engines.physx.demand.figures import PAIR_KINDS, PARTS, Heap, Load, Sketch, Source

# The measures of `Tally.parts` that count all pairs that overlap, and the buffers to whose peaks they are scaled.
_SCALED = {"shape_pairs": "found_lost_aggregate_pairs", "box_pairs": "found_lost_pairs"}


def sources(env: CanonicalEnv, parts: np.ndarray, expected: Load) -> tuple[Source, ...]:
    """Returns each link's part of the demand, by kind of pair. `parts` comes from `Tally.parts`."""
    bodies = env.scene.model.bodies
    totals = np.zeros((len(bodies), len(PAIR_KINDS), len(parts)))
    np.add.at(totals, env.shapes.body, parts.transpose(1, 2, 0))
    for part, buffer in _SCALED.items():
        column = totals[..., PARTS.index(part)]
        column *= expected[buffer] / max(column.sum(), tolerances.SMALL)
    found = []
    for body, kind in zip(*np.nonzero(totals.max(axis=2) >= tolerances.LEAST_SOURCE)):
        amounts = totals[body, kind].round(tolerances.SOURCE_DIGITS).tolist()
        found.append(Source(bodies[body].actor, bodies[body].name, PAIR_KINDS[kind], *amounts))
    return tuple(found)


def sketches(env: CanonicalEnv, parts: np.ndarray, spawn: Posed) -> tuple[Sketch, ...]:
    """Returns the env's own colliders; if there are very many, those with the largest shares."""
    shapes, bodies = env.shapes, env.owners
    drawn = parts[[PARTS.index("contacts"), PARTS.index("shape_pairs")]]
    shares = [part.sum(axis=1) / part.sum() for part in drawn if part.sum() > 0]
    share = np.mean(shares, axis=0) if shares else np.zeros(shapes.count)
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


def heaps(env: CanonicalEnv, spawn: Posed) -> tuple[Heap, ...]:
    """Returns the groups of robots and bodies that spawn in one spot, so that their boxes mostly coincide.

    The largest comes first. A guessed actor's size is unknown, so it is in no heap.
    """
    guessed = {actor.name for actor in env.scene.actors if actor.source == "guess"}
    shapes, owners, robot = env.shapes, env.owners, env.filters.tree
    rows = np.flatnonzero([one.motion != "static" and one.actor not in guessed for one in owners])
    _, first, thing = np.unique(np.where(robot >= 0, robot, shapes.body)[rows], return_index=True, return_inverse=True)
    margin = shapes.offset[rows, None]
    low, high = np.full((len(first), 3), np.inf), np.full((len(first), 3), -np.inf)
    np.minimum.at(low, thing, spawn.low[rows] + margin)
    np.maximum.at(high, thing, spawn.high[rows] - margin)

    # Each box is cut down to its middle. Those of things that merely touch, or lean on each other, are then apart.
    middle, core = (low + high) / 2, chosen.HEAP_CORE * (high - low) / 2
    a, b, _ = overlaps(middle - core, middle + core, np.arange(len(first)))
    volume = (high - low).prod(axis=1)
    common = (np.minimum(high[a], high[b]) - np.maximum(low[a], low[b])).prod(axis=1)
    alike = common > chosen.HEAP_OVERLAP * np.maximum(np.maximum(volume[a], volume[b]), tolerances.VANISHING)
    a, b = a[alike], b[alike]

    label = np.arange(len(first))
    while (label[a] != label[b]).any():
        np.minimum.at(label, np.maximum(label[a], label[b]), np.minimum(label[a], label[b]))
        while (label[label] != label).any():
            label = label[label]
    found = []
    for number, count in Counter(label.tolist()).most_common(budgets.MOST_HEAPS):
        bodies = [owners[row] for row in rows[first[label == number]]]
        if count > 2 or (count == 2 and all(one.motion == "dynamic" for one in bodies)):
            actors = [one.actor for one in bodies]
            names = actors if len(set(actors)) == count else [one.name for one in bodies]
            x, y, z = middle[label == number].mean(axis=0).round(tolerances.HEAP_DIGITS).tolist()
            found.append(Heap(tuple(sorted(names)), (x + 0.0, y + 0.0, z + 0.0)))
    return tuple(found)
