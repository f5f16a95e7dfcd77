"""The second half of a decomposition: the pair of hulls that adds least volume is merged, again and again."""

from __future__ import annotations

from typing import Sequence

import numpy as np

from simadvisor.engines.physx.cooking.splitting import Piece
from simadvisor.engines.physx.cooking.support import DIRECTIONS, hull_volume

_FREE = 1e-5  # A merge that adds under this share of the whole hull's volume is made even below the limit.
_NEAR = 0.05  # Hulls are neighbours if their bounds meet when grown by this share of their diagonals.


def merge(pieces: Sequence[Piece], limit: int) -> list[np.ndarray]:
    """Returns the points of at most `limit` hulls, in voxels from the grid's lowest corner."""
    hulls = _Hulls(np.stack([piece.furthest() for piece in pieces], axis=2))
    free = _FREE * hulls.whole_volume()
    alive = np.ones(len(pieces), dtype=bool)
    costs = np.full((len(pieces), len(pieces)), np.inf, dtype=np.float32)
    for index in range(1, len(pieces)):
        costs[index, :index] = hulls.costs(index, np.arange(index))
    for count in range(len(pieces), 1, -1):
        kept, gone = divmod(int(costs.argmin()), len(pieces))
        if count <= limit and costs[kept, gone] >= free:
            break
        hulls.absorb(kept, gone)
        alive[gone] = False
        costs[[kept, gone]] = costs[:, [kept, gone]] = np.inf
        others = np.flatnonzero(alive)
        others = others[others != kept]
        costs[kept, others] = hulls.costs(kept, others)
    return [hulls.points[:, :, index].T.astype(float) for index in np.flatnonzero(alive)]


class _Hulls:
    """Hulls as (3, directions, hulls) furthest points."""

    def __init__(self, points: np.ndarray) -> None:
        self.points = points
        self.reach = np.einsum("kdn,dk->dn", points, DIRECTIONS)
        self.volumes = hull_volume(points)
        self.low, self.high = points.min(axis=1), points.max(axis=1)

    def whole_volume(self) -> float:
        return float(hull_volume(self.points[:, np.arange(len(self.reach)), self.reach.argmax(axis=1)]))

    def costs(self, one: int, others: np.ndarray) -> np.ndarray:
        """Returns the volume that merging one hull with each other would add. Those far apart are judged by bounds."""
        spans = self.high - self.low
        margins = _NEAR * np.sqrt((spans * spans).sum(axis=0))
        low, high = (
            np.minimum(self.low[:, others], self.low[:, [one]]),
            np.maximum(self.high[:, others], self.high[:, [one]]),
        )
        near = (high - low - spans[:, others] - spans[:, [one]] <= margins[others] + margins[one]).all(axis=0)
        merged = (high - low).prod(axis=0, dtype=float)
        further = self.reach[:, others[near]] > self.reach[:, [one]]
        merged[near] = hull_volume(np.where(further, self.points[:, :, others[near]], self.points[:, :, [one]]))
        return np.abs(merged - self.volumes[others] - self.volumes[one])

    def absorb(self, kept: int, gone: int) -> None:
        further = self.reach[:, gone] > self.reach[:, kept]
        self.points[:, further, kept] = self.points[:, further, gone]
        self.reach[further, kept] = self.reach[further, gone]
        points = self.points[:, :, kept]
        self.volumes[kept] = hull_volume(points)
        self.low[:, kept], self.high[:, kept] = points.min(axis=1), points.max(axis=1)
