"""Turns a mesh into solid voxels on the engine's own grid."""

from __future__ import annotations

from typing import Iterator, NamedTuple

import numpy as np

from simadvisor.scene.assets.model import Mesh

_MIN_SIDE, _MAX_SIDE = 32, 128  # The upper limit is ours, to bound the time; the engine goes on to about 300.
_STEP = 0.5  # Samples this many voxels apart leave no gap for the flood to leak through.
_BATCH = 400_000  # Samples made at once, which bounds the memory used.
_MAX_SAMPLES = 20_000_000  # Enough to cover the largest grid's faces fifty times.


class Voxels(NamedTuple):
    """Voxel (i, j, k) is centred on `origin` + `size` * (i, j, k), in metres."""

    solid: np.ndarray
    origin: np.ndarray
    size: float


def voxelize(mesh: Mesh, resolution: int) -> Voxels:
    """Returns the voxels that the mesh touches or encloses. The mesh must have some extent."""
    from scipy import ndimage  # It is slow to import, and most scenes have nothing to decompose.

    side = min(max(int(1.5 * min(max(resolution, 1), 10**7) ** 0.33), _MIN_SIDE), _MAX_SIDE)
    origin, extents = mesh.vertices.min(axis=0), np.ptp(mesh.vertices, axis=0)
    size = float(extents.max()) / (side - 1)
    shape = 2 + (side * extents / extents.max()).astype(int)
    shape[extents.argmax()] = side
    surface = np.zeros(shape, dtype=bool)
    corners = ((mesh.vertices - origin) / size + 0.5).astype(np.float32)
    for samples in _samples(corners[mesh.faces]):
        surface[tuple(samples.astype(np.intp))] = True
    regions = ndimage.label(~np.pad(surface, 1))[0]  # The padding joins all that is outside into one.
    return Voxels(regions[1:-1, 1:-1, 1:-1] != regions[0, 0, 0], origin, size)


def _samples(triangles: np.ndarray) -> Iterator[np.ndarray]:
    """Yields (3, n) points that cover the triangles, in rows that run across each from its sharpest corner."""
    sides = np.linalg.norm(triangles[:, [1, 2, 0]] - triangles[:, [2, 0, 1]], axis=2)
    order = (sides.argmin(axis=1)[:, None] + np.arange(3)) % 3
    apex, left, right = triangles[np.arange(len(triangles))[:, None], order].transpose(1, 2, 0)
    rows, width = np.ceil(sides.max(axis=1) / _STEP).astype(int) + 1, sides.min(axis=1) / _STEP
    cost = rows * (width / 2 + 2)
    kept = np.arange(0, len(triangles), int(cost.sum() // _MAX_SAMPLES) + 1)
    batches = np.flatnonzero(np.diff(np.cumsum(cost[kept]) // _BATCH)) + 1
    for batch in np.split(kept, batches):
        counts = rows[batch]
        down = _fractions(counts)
        start = np.repeat(apex[:, batch], counts, 1) + down * np.repeat(left[:, batch] - apex[:, batch], counts, 1)
        across = down * np.repeat(right[:, batch] - left[:, batch], counts, 1)
        counts = np.ceil(down * np.repeat(width[batch], counts)).astype(int) + 1
        yield np.repeat(start, counts, 1) + _fractions(counts) * np.repeat(across, counts, 1)


def _fractions(counts: np.ndarray) -> np.ndarray:
    """Returns, end to end, a run from 0 to 1 of each length."""
    index = np.arange(counts.sum()) - np.repeat(np.cumsum(counts) - counts, counts)
    return (index / np.repeat(np.maximum(counts - 1, 1), counts)).astype(np.float32)
