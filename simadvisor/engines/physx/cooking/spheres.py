"""Predicts the spheres that the engine fills a mesh with."""

from __future__ import annotations

import numpy as np

from simadvisor.engines.physx.cooking.voxels import voxelize
from simadvisor.scene.assets.model import Mesh

_SEEDS = 1000  # The engine's default number of places where it tries a sphere.
_PROBES = 3000  # The voxels on which cover is judged, and those from which depth is measured.
_SMALLEST = 2.0  # The engine grows each sphere to at least this radius, in voxels.
_BULGE = 1.0  # How far it lets a sphere stand out of the solid, in voxels.


def fill(mesh: Mesh, max_spheres: int, voxel_resolution: int) -> np.ndarray:
    """Returns rows of x, y, z and radius: each sphere in turn is the one that covers most of what is still bare."""
    voxels = voxelize(mesh, voxel_resolution)
    padded = np.pad(voxels.solid, 1)
    beside = np.any([np.roll(padded, step, axis) for axis in range(3) for step in (-1, 1)], axis=0) & ~padded
    inside = np.argwhere(voxels.solid)
    seeds, probes = _some(inside, _SEEDS), _some(inside, _PROBES)
    radii = np.maximum(_distances(seeds, _some(np.argwhere(beside) - 1, _PROBES)).min(axis=1) + _BULGE, _SMALLEST)
    covers = _distances(seeds, probes) <= radii[:, None]
    gains, bare, chosen = covers.sum(axis=1), np.ones(len(probes), dtype=bool), []
    while gains.any():
        chosen.append(int(gains.argmax()))
        covered = covers[chosen[-1]] & bare
        bare &= ~covered
        gains -= covers[:, covered].sum(axis=1)
    kept = np.array(chosen)[_spread(seeds[chosen], max(max_spheres, 1))]
    return np.column_stack([voxels.origin + voxels.size * seeds[kept], voxels.size * radii[kept]])


def _some(points: np.ndarray, count: int) -> np.ndarray:
    """Returns up to `count` of the points. Golden-ratio steps do not fall in with the rows of a grid."""
    if len(points) > count:
        points = points[(np.arange(count) * 0.6180339887 % 1 * len(points)).astype(int)]
    return points.astype(np.float32)


def _distances(a: np.ndarray, b: np.ndarray) -> np.ndarray:
    return np.sqrt((a * a).sum(axis=1)[:, None] + (b * b).sum(axis=1) - 2 * a @ b.T)


def _spread(points: np.ndarray, count: int) -> list[int]:
    """Returns the indices of up to `count` points, starting with the first, each the furthest from those before."""
    distances, kept = _distances(points, points), [0]
    nearest = distances[0]
    for _ in range(min(count, len(points)) - 1):
        kept.append(int(nearest.argmax()))
        nearest = np.minimum(nearest, distances[kept[-1]])
    return kept
