"""Hull volumes without building hulls.

A convex set is held as its furthest point along each direction of a triangulated sphere. Those points, joined as the
directions are, make a closed surface just inside the hull, and the hull of two sets is the further of each pair.
"""

from __future__ import annotations

import itertools

import numpy as np

# The engine's hulls leave out points that stand out by under about 1% of their size. With 146 directions, ours fall
# short of a curved hull by about as much, and like them are exact on boxes.
_STEPS = 6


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


DIRECTIONS, _FACES = _sphere(_STEPS)


def hull_volume(furthest: np.ndarray) -> np.ndarray:
    """Returns the volumes of sets that are given as (3, directions, ...) furthest points."""
    a, b, c = (furthest.take(corner, axis=1) for corner in _FACES)
    cones = a[0] * (b[1] * c[2] - b[2] * c[1]) + a[1] * (b[2] * c[0] - b[0] * c[2]) + a[2] * (b[0] * c[1] - b[1] * c[0])
    return cones.sum(axis=0, dtype=float) / 6
