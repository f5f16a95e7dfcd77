"""Finds the things that spawn in one spot."""

from __future__ import annotations

from collections import Counter

import numpy as np

from simadvisor.engines.physx.demand.collision.overlap import overlaps
from simadvisor.engines.physx.demand.collision.shapes import Posed, Shapes
from simadvisor.engines.physx.demand.constants import budgets, chosen, tolerances
from simadvisor.engines.physx.demand.figures import Heap
from simadvisor.engines.physx.demand.preparing.prepared import Prepared


def find_heaps(prepared: Prepared, shapes: Shapes, robot: np.ndarray, spawn: Posed) -> tuple[Heap, ...]:
    """Returns the groups of robots and bodies whose boxes mostly coincide, the largest first.

    `robot` is the root of each shape's articulation, or -1. A guessed actor's size is unknown, so it is in no heap.
    """
    guessed = {actor.name for actor in prepared.scene.actors if actor.source == "guess"}
    owners = prepared.owners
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
    heaps = []
    for number, count in Counter(label.tolist()).most_common(budgets.MOST_HEAPS):
        bodies = [owners[row] for row in rows[first[label == number]]]
        if count > 2 or (count == 2 and all(one.motion == "dynamic" for one in bodies)):
            actors = [one.actor for one in bodies]
            names = actors if len(set(actors)) == count else [one.name for one in bodies]
            x, y, z = middle[label == number].mean(axis=0).round(tolerances.HEAP_DIGITS).tolist()
            heaps.append(Heap(tuple(sorted(names)), (x + 0.0, y + 0.0, z + 0.0)))
    return tuple(heaps)
