"""The figures of a scene on an engine that makes no aggregates.

Posed robots are counted shape by shape to begin with. A profile is one box, and its figures were taken with an
aggregate, so its pairs of shapes are moved to the top level here.
"""

from __future__ import annotations

import math
from dataclasses import replace

from simadvisor.engines.physx.demand.figures import AGGREGATE_BUFFERS, Figures, Load, Rate


def without_aggregates(figures: Figures) -> Figures:
    held, ceiling = figures.inventory, _flat(figures.ceiling)
    if held.aggregates:
        boxes = held.shapes + held.top_level_boxes
        ceiling = {**ceiling, "found_lost_pairs": ceiling["found_lost_pairs"] + math.comb(boxes + 1, 2)}
    return replace(
        figures,
        expected=_flat_rate(figures.expected),
        busy=_flat_rate(figures.busy),
        ceiling=ceiling,
        packed=_flat(figures.packed),
        inventory=replace(held, aggregates=0, top_level_boxes=held.shapes),
        sources=tuple(replace(one, box_pairs=one.box_pairs + one.shape_pairs) for one in figures.sources),
        has_aggregates=False,
    )


def _flat(load: Load) -> Load:
    pairs = load["found_lost_pairs"] + load["found_lost_aggregate_pairs"]
    return {**load, **dict.fromkeys(AGGREGATE_BUFFERS, 0.0), "found_lost_pairs": pairs}


def _flat_rate(rate: Rate) -> Rate:
    return Rate(_flat(rate.each), tuple(replace(ring, load=_flat(ring.load)) for ring in rate.rings))
