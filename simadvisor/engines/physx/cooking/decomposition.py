"""Predicts the hulls that the engine splits a concave mesh into, by taking the same steps more coarsely.

The mesh's voxels are cut in two until each piece nearly fills its hull. Then the pair of hulls that adds least volume
is merged, again and again.

No hull is built. A convex set is held as its furthest point along each direction of a triangulated sphere. Those
points, joined as the directions are, make a closed surface just inside the hull, and the hull of two sets is the
further of each pair.
"""

from __future__ import annotations

import heapq
import itertools
import math
from typing import Sequence

import numpy as np

from simadvisor.engines.physx.cooking.exact import eigen, product, shortened
from simadvisor.engines.physx.cooking.voxels import voxelize
from simadvisor.scene.assets.model import Mesh

_MAX_HULLS = 2048  # This and the range of the error are the engine's own clamps.
_MIN_ERROR, _MAX_ERROR = 0.01, 25.0
_SPARE_PIECES = 48  # Pieces cut beyond the limit, for the merge to choose among.
_FEW_SPARE_PIECES, _FEW_VOXELS = 8, 100_000  # In a hurry.
_MOST_CUT = 304  # Merging takes time as the square of this. A mesh that needs more pieces is cut roughly.
_ROUGH_POINTS = 24  # Of each piece that is cut roughly.

# The engine's hulls leave out points that stand out by under about 1% of their size. With 146 directions, ours fall
# short of a curved hull by about as much, and like them are exact on boxes.
_SPHERE_STEPS = 6

# Splitting.
_MAX_DEPTH = 14
_SMALLEST = 5  # A piece no more than this many voxels wide is not cut.
_MARGIN = 4  # In voxels: how far a cut at a step stays from the ends, and how high a step must be.
_STEPS_KEPT = 32
_DIRECTION_BITS = 15  # With the 7 of a voxel's place, few enough for products to be exact in 32-bit floats.

# Merging.
_FREE = 1e-5  # A merge that adds under this share of the whole hull's volume is made even below the limit.
_NEAR = 0.05  # Hulls are neighbours if their bounds meet when grown by this share of their diagonals.


def hull_limit(max_hulls: int) -> int:
    return min(max(max_hulls, 1), _MAX_HULLS)


def pieces_cut(max_hulls: int, hurry: bool) -> int:
    """Returns the most pieces that are cut on the way to so many hulls."""
    return min(hull_limit(max_hulls) + (_FEW_SPARE_PIECES if hurry else _SPARE_PIECES), _MOST_CUT)


def decompose(
    mesh: Mesh, max_hulls: int, voxel_resolution: int, error_percentage: float, hurry: bool = False
) -> list[np.ndarray]:
    """Returns, for each hull, points whose hull it is. In a `hurry` it takes under half the time."""
    limit = hull_limit(max_hulls)
    tolerance = min(_MAX_ERROR, max(_MIN_ERROR, error_percentage)) / 100
    voxels = voxelize(mesh, min(voxel_resolution, _FEW_VOXELS) if hurry else voxel_resolution)
    pieces = _split(voxels.solid, tolerance, pieces_cut(limit, hurry))
    if len(pieces) == 1:
        return [mesh.vertices]
    if len(pieces) == _MOST_CUT < limit:
        return list(rough_pieces(mesh, limit))
    # The engine takes each voxel's centre for its lowest corner, so its hulls sit half a voxel high on each axis.
    return [voxels.origin + voxels.size * points for points in _merge(pieces, limit)]


def rough_pieces(mesh: Mesh, count: int) -> np.ndarray:
    """A quick stand-in for `decompose`, for a scene with more meshes than there is time to cut.

    Returns (pieces, points, 3): the surface cut into slabs along its length, and each slab across its width.
    """
    count = min(count, len(mesh.faces))
    faces = mesh.faces[:: max(len(mesh.faces) // (count * _ROUGH_POINTS), 1)]
    middles = mesh.vertices[faces].sum(axis=1)
    _, width, length = np.argsort(np.ptp(middles, axis=0), kind="stable")
    along = np.argsort(np.argsort(middles[:, length], kind="stable"), kind="stable")
    order = np.lexsort((middles[:, width], along * math.isqrt(count) // len(faces)))
    corners = faces[order].ravel()
    chosen = np.arange(count * _ROUGH_POINTS) * len(corners) // (count * _ROUGH_POINTS)
    return mesh.vertices[corners[chosen]].reshape(count, -1, 3)


def _sphere(steps: int) -> tuple[np.ndarray, np.ndarray]:
    """Returns the directions and the (3, faces) corners of an octahedron whose edges are cut in `steps`."""
    lattice = [(i, j) for i in range(steps) for j in range(steps - i)]
    flat = [((i, j), (i + 1, j), (i, j + 1)) for i, j in lattice]
    flat += [((i + 1, j), (i + 1, j + 1), (i, j + 1)) for i, j in lattice if i + j < steps - 1]
    octant = np.array([[(i, j, steps - i - j) for i, j in triangle] for triangle in flat])
    signs = np.array(list(itertools.product((1, -1), repeat=3)))
    triangles = np.concatenate([(octant * sign)[:, :: sign.prod()] for sign in signs])
    points, faces = np.unique(triangles.reshape(-1, 3), axis=0, return_inverse=True)
    return (points / np.linalg.norm(points, axis=1, keepdims=True)).astype(np.float32), faces.reshape(-1, 3).T


DIRECTIONS, _FACES = _sphere(_SPHERE_STEPS)


def hull_volume(furthest: np.ndarray) -> np.ndarray:
    """Returns the volumes of sets that are given as (3, directions, ...) furthest points."""
    a, b, c = (furthest.take(corner, axis=1) for corner in _FACES)
    cones = a[0] * (b[1] * c[2] - b[2] * c[1]) + a[1] * (b[2] * c[0] - b[0] * c[2]) + a[2] * (b[0] * c[1] - b[1] * c[0])
    return cones.sum(axis=0, dtype=float) / 6


class _Piece:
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

    def halves(self) -> list[_Piece]:
        """Returns the pieces on each side of a cut across the longest axis, less any that is empty."""
        axis = int(np.argmax(self.solid.shape))
        cut, pieces = _cut(self.solid, axis) + 1, []
        for solid, offset in zip(np.split(self.solid, [cut], axis), (0, cut)):
            plan = np.asarray(solid.any(axis=0))
            used = [np.flatnonzero(line) for line in (solid.any(axis=(1, 2)), plan.any(axis=1), plan.any(axis=0))]
            if len(used[0]):
                start = self.start + [line[0] for line in used]
                start[axis] += offset
                box = tuple(slice(line[0], line[-1] + 1) for line in used)
                pieces.append(_Piece(solid[box], start, self.depth + 1))
        return pieces


def _split(solid: np.ndarray, tolerance: float, limit: int) -> list[_Piece]:
    """Returns pieces whose hulls exceed them by under `tolerance` of their volume, or else `limit` pieces.

    The engine has no limit and goes on to thousands of crumbs, which it then merges again. We cut the worst piece
    first, so what is left uncut is what it would most readily put back together.
    """
    order = itertools.count()
    done: list[_Piece] = []
    waiting = [(0.0, next(order), _Piece(solid, np.zeros(3, dtype=int), 0))]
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


def _merge(pieces: Sequence[_Piece], limit: int) -> list[np.ndarray]:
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
        low = np.minimum(self.low[:, others], self.low[:, [one]])
        high = np.maximum(self.high[:, others], self.high[:, [one]])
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
