"""Turns a mesh into solid voxels on the engine's own grid."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Iterator

import numpy as np

from simadvisor.scene.assets.model import Mesh

_MIN_SIDE, _MAX_SIDE = 32, 128  # The upper limit is ours, to bound the time; the engine goes on to about 300.
_STEP = 0.5  # Samples this many voxels apart leave no gap for the flood to leak through.
_BATCH = 400_000  # Samples made at once, which bounds the memory used.
_MAX_SAMPLES = 20_000_000  # Enough to cover the largest grid's faces fifty times.
_MAX_SWEEPS = 16  # A hollow that takes more turns than this to reach counts as solid.


@dataclass(frozen=True, eq=False)
class Voxels:
    """Voxel (i, j, k) is centred on `origin` + `size` * (i, j, k), in metres."""

    solid: np.ndarray
    origin: np.ndarray
    size: float


def voxelize(mesh: Mesh, resolution: int) -> Voxels:
    """Returns the voxels that the mesh touches or encloses. The mesh must have a triangle and some extent."""
    side = min(max(int(1.5 * min(max(resolution, 1), 10**7) ** 0.33), _MIN_SIDE), _MAX_SIDE)
    origin, extents = mesh.vertices.min(axis=0), np.ptp(mesh.vertices, axis=0)
    size = float(extents.max()) / (side - 1)
    shape = 2 + (side * extents / extents.max()).astype(int)
    shape[extents.argmax()] = side
    surface = np.zeros(shape, dtype=bool)
    corners = ((mesh.vertices - origin) / size + 0.5).astype(np.float32)
    for samples in _samples(corners[mesh.faces]):
        surface[tuple(samples.astype(np.intp))] = True
    return Voxels(~_outside(surface), origin, size)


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


def _outside(surface: np.ndarray) -> np.ndarray:
    """Returns the empty voxels that a flood from the grid's border reaches. It crosses whole runs at a step."""
    hidden = ~surface
    for axis in range(3):
        hidden &= np.logical_or.accumulate(surface, axis)
        hidden &= np.flip(np.logical_or.accumulate(np.flip(surface, axis), axis), axis)
    outside = ~(hidden | surface)
    for _ in range(_MAX_SWEEPS):
        spread = False
        for axis in range(3):
            dry, wet = np.moveaxis(hidden, axis, -1), np.moveaxis(outside, axis, -1)
            # Hidden voxels are never on the border, so each has both neighbours.
            front = dry[..., 1:-1] & (wet[..., :-2] | wet[..., 2:])
            lines = front.any(axis=-1)
            if not lines.any():
                continue
            spread = True
            runs = np.cumsum(~dry[lines]).reshape(-1, dry.shape[-1])
            reached = np.zeros(runs[-1, -1] + 1, dtype=bool)
            reached[runs[:, 1:-1][front[lines]]] = True
            flooded = reached[runs] & dry[lines]
            wet[lines] |= flooded
            dry[lines] &= ~flooded
        if not spread:
            break
    return outside
