"""The first half of a decomposition: voxels are cut in two until each piece nearly fills its hull."""

from __future__ import annotations

import heapq
import itertools

import numpy as np

from simadvisor.engines.physx.cooking.exact import eigen, product, shortened
from simadvisor.engines.physx.cooking.support import DIRECTIONS, hull_volume

_MAX_DEPTH = 14
_SMALLEST = 5  # A piece no more than this many voxels wide is not cut.
_MARGIN = 4  # In voxels: how far a cut at a step stays from the ends, and how high a step must be.
_STEPS_KEPT = 32
_DIRECTION_BITS = 15  # With the 7 of a voxel's place, few enough for products to be exact in 32-bit floats.


class Piece:
    """The solid voxels in a box of the grid. Lengths are in voxels."""

    def __init__(self, solid: np.ndarray, start: np.ndarray, depth: int) -> None:
        self.solid, self.start, self.depth = solid, start, depth
        self.rim = _rim(solid)
        self.volume = int(np.count_nonzero(solid))
        centred = self.rim - np.rint(self.rim.sum(axis=0, dtype=float) / len(self.rim))  # Whole, so sums are exact.
        # Directions are spread over the piece as if it were round, or a slanted plate would be measured badly.
        spread, axes = eigen(centred.T @ centred / len(centred) + np.eye(3) / 4)
        directions = product(DIRECTIONS, product(axes.T / np.sqrt(spread), axes))
        self.excess = float(hull_volume(_furthest_corners(centred.astype(np.float32), directions))) - self.volume

    def furthest(self) -> np.ndarray:
        """Returns the (3, directions) furthest corners, measured from the lowest corner of the whole grid."""
        return _furthest_corners(self.rim, DIRECTIONS) + self.start[:, None].astype(np.float32)

    def is_done(self, tolerance: float) -> bool:
        return self.excess < tolerance * self.volume or self.depth >= _MAX_DEPTH or max(self.solid.shape) <= _SMALLEST

    def halves(self) -> list[Piece]:
        """Returns the pieces on each side of a cut across the longest axis, less any that is empty."""
        axis = int(np.argmax(self.solid.shape))
        cut = _cut(self.solid, axis) + 1
        before = (slice(None),) * axis
        sides = [(self.solid[(*before, slice(cut))], 0), (self.solid[(*before, slice(cut, None))], cut)]
        pieces = []
        for solid, offset in sides:
            plan = np.asarray(solid.any(axis=0))
            used = [np.flatnonzero(line) for line in (solid.any(axis=(1, 2)), plan.any(axis=1), plan.any(axis=0))]
            if len(used[0]):
                start = self.start + [line[0] for line in used]
                start[axis] += offset
                pieces.append(Piece(solid[tuple(slice(line[0], line[-1] + 1) for line in used)], start, self.depth + 1))
        return pieces


def split(solid: np.ndarray, tolerance: float, limit: int) -> list[Piece]:
    """Returns pieces whose hulls exceed them by under `tolerance` of their volume, or else `limit` pieces.

    The engine has no limit and goes on to thousands of crumbs, which it then merges again. We cut the worst piece
    first, so what is left uncut is what it would most readily put back together.
    """
    order = itertools.count()
    done: list[Piece] = []
    waiting = [(0.0, next(order), Piece(solid, np.zeros(3, dtype=int), 0))]
    while waiting and len(done) + len(waiting) < limit:
        piece = heapq.heappop(waiting)[2]
        halves = [] if piece.is_done(tolerance) else piece.halves()
        if len(halves) < 2:
            done.append(piece)
            continue
        for half in halves:
            heapq.heappush(waiting, (-half.excess, next(order), half))
    return done + [piece for _, _, piece in waiting]


def _rim(solid: np.ndarray) -> np.ndarray:
    """Returns the voxels that end a run along all three axes. No other can hold a vertex of the hull."""
    inner = np.zeros(solid.shape, dtype=bool)
    inner[1:-1] = solid[:-2] & solid[2:]
    inner[:, 1:-1] |= solid[:, :-2] & solid[:, 2:]
    inner[:, :, 1:-1] |= solid[:, :, :-2] & solid[:, :, 2:]
    return np.array(np.unravel_index(np.flatnonzero(solid & ~inner), solid.shape), dtype=np.float32).T


def _furthest_corners(voxels: np.ndarray, directions: np.ndarray) -> np.ndarray:
    directions = shortened(directions.astype(float), _DIRECTION_BITS, np.abs(directions).max()).astype(np.float32)
    return (voxels[(directions @ voxels.T).argmax(axis=1)] + (directions > 0)).T


def _cut(solid: np.ndarray, axis: int) -> int:
    """Returns the last layer before the cut: the step in the outline that is nearest the middle, else the middle."""
    # The engine looks along Z, or along X when it cuts Z, and sums by layer the empty length of the rays that hit.
    view, overrun = (0, 4) if axis == 2 else (2, 7)
    layers = solid.transpose(axis, 3 - axis - view, view)
    gaps = (layers.argmax(axis=2) + layers[..., ::-1].argmax(axis=2) + overrun) * layers.any(axis=2)
    outline = gaps.sum(axis=1).tolist()
    steps: list[tuple[float, int]] = []
    for layer in range(_MARGIN, len(outline) - _MARGIN):
        before, here, after = outline[layer - 1 : layer + 2]
        height = (abs(here - before) + abs(here - after)) / 2
        if height > _MARGIN and before and here and after:
            # As in the engine, a step takes the place of the first lower one, which is then forgotten.
            slot = next((i for i, (other, _) in enumerate(steps) if height > other), len(steps))
            if slot < _STEPS_KEPT:
                steps[slot : slot + 1] = [(height, layer)]
    middle = len(outline) // 2
    return min((layer for _, layer in steps), key=lambda layer: abs(layer - middle), default=middle)
