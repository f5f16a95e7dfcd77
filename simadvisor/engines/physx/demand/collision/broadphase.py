"""The boxes that PhysX's broadphase sees: one for each aggregate, and one for each shape outside them."""

from __future__ import annotations

import numpy as np

from simadvisor.engines.physx.demand.collision.filters import Filters
from simadvisor.engines.physx.demand.collision.overlap import overlaps
from simadvisor.engines.physx.demand.collision.shapes import Posed
from simadvisor.engines.physx.demand.constants import tolerances


class TopLevel:
    """Groups a scene's shapes into top-level boxes. With bounds bits, a shared shape's box is all of space."""

    def __init__(self, filters: Filters, stands_for: np.ndarray, bounds_bits: bool) -> None:
        """`stands_for` is as in `Shapes`."""
        shapes = len(filters.group)
        label = np.where(filters.aggregate >= 0, shapes + filters.aggregate, np.arange(shapes))
        _, first, self.box_of = np.unique(label, return_index=True, return_inverse=True)
        self.count = len(first)
        self.is_aggregate = filters.aggregate[first] >= 0
        self.shared = filters.shared[first]
        self.group = np.where(self.is_aggregate, -2 - np.arange(self.count), filters.group[first])
        self.boundless = self.shared & bounds_bits
        self.stands_for = np.where(self.is_aggregate, 1.0, stands_for[first])
        self._order = np.lexsort((filters.group == -1, self.box_of))
        self._starts = np.searchsorted(self.box_of[self._order], np.arange(self.count))
        self.leader = self._order[self._starts]  # A shape in each box, which moves if any does.

    def boxes(self, posed: Posed) -> tuple[np.ndarray, np.ndarray]:
        """Returns the (copies, boxes, 3) corners."""
        low, high = (corner.reshape(posed.copies, -1, 3)[:, self._order] for corner in (posed.low, posed.high))
        low, high = np.minimum.reduceat(low, self._starts, axis=1), np.maximum.reduceat(high, self._starts, axis=1)
        low[:, self.boundless], high[:, self.boundless] = -tolerances.FAR, tolerances.FAR
        return low, high

    def pairs(self, posed: Posed) -> tuple[np.ndarray, np.ndarray]:
        """Returns the overlapping pairs, as copy * boxes + box. Those among shared things are too few to count."""
        low, high = self.boxes(posed)
        first, second, _ = overlaps(low.reshape(-1, 3), high.reshape(-1, 3), self.group)
        own = ~(self.shared[first % self.count] & self.shared[second % self.count])
        return first[own], second[own]

    def ceiling(self) -> tuple[int, int]:
        """Returns how many pairs one env could have at most, and how many of them with an aggregate."""

        def among(chosen: np.ndarray) -> int:
            sizes = np.bincount(np.unique(self.group[chosen], return_inverse=True)[1], self.stands_for[chosen])
            return round(sizes.sum() ** 2 - (sizes**2).sum()) // 2

        pairs = among(np.ones(self.count, dtype=bool)) - among(self.shared)
        return pairs, pairs - among(~self.is_aggregate) + among(self.shared & ~self.is_aggregate)
