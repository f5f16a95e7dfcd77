"""Convex hulls, each held as a few of a point set's extreme points."""

from __future__ import annotations

import itertools

import numpy as np

from simadvisor.engines.physx.cooking.exact import eigen, product, shortened, sine_and_cosine, snapped, vertex_step

_GPU_VERTEX_LIMIT = 64
_MIN_THICKNESS = 0.001  # In metres. The engine thickens a thinner hull to about this.
_FLAT = 1e-6  # A hull with under this share of its length for thickness has none, and is given more:
_FLAT_SHARE, _FLAT_THICKNESS = 0.02, 0.005  # this share of its length, and at least so many metres.
_OBLONG_RATIO = 100
_CLOSER = 0.999  # A turned box is taken only if it has under this share of the upright one's volume.
_DIRECTION_BITS = 34  # With the 16 of a point, few enough for products to be exact.
_CHUNK = 4096  # Points projected at once, which bounds the memory used.


def _spiral(count: int) -> np.ndarray:
    """Returns `count` unit vectors spread evenly over the sphere."""
    index = np.arange(count) + 0.5
    z = 1 - 2 * index / count
    sine, cosine = sine_and_cosine(index * np.pi * (3 - np.sqrt(5)))
    return np.stack([np.sqrt(1 - z * z) * cosine, np.sqrt(1 - z * z) * sine, z], axis=1)


_AXES = np.concatenate([np.eye(3), -np.eye(3)])
_DIRECTIONS = _spiral(250)
_COMPASS = np.array([step for step in itertools.product((-1.0, 0.0, 1.0), repeat=3) if any(step)])


def hull_points(points: np.ndarray, limit: int) -> np.ndarray:
    """Returns up to `limit` of the points that span their hull best. Their bounds are those of all, near enough."""
    whole = _whole_numbers(points)
    axes, extents = principal_box(whole)
    # Directions are spread over the hull as if it were round, or a rod would keep only the points at its ends.
    extents = np.maximum(extents, 1.0)
    directions = shortened(np.concatenate([_AXES, product(_DIRECTIONS / extents, axes)]), _DIRECTION_BITS, 1.0)
    furthest = _furthest(whole, directions)
    candidates, chosen = np.unique(furthest, return_inverse=True)
    limit = min(max(limit, len(_AXES)), _GPU_VERTEX_LIMIT)
    if len(candidates) <= limit:
        return points[candidates]
    reach = whole[candidates] @ directions.T
    kept = set(chosen[: len(_AXES)].tolist())
    shortfall = reach.max(axis=0) - reach[sorted(kept)].max(axis=0)
    gaps = reach.max(axis=0) - reach
    for _ in range(limit - len(kept)):
        best = int(chosen[shortfall.argmax()])
        kept.add(best)
        np.minimum(shortfall, gaps[best], out=shortfall)
    return points[candidates[sorted(kept)]]


def principal_box(points: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Returns the right-handed axes (as rows) and the full extents of a close box around the points."""
    rows = np.ascontiguousarray(points.T)
    centred = rows - rows.sum(axis=1, keepdims=True) / len(points)
    axes = eigen(np.einsum("in,jn->ij", centred, centred))[1]
    turned, upright = np.ptp(product(axes, centred), axis=1), np.ptp(centred, axis=1)
    # Symmetric shapes have no principal axes to speak of, and most are modelled upright.
    return (axes, turned) if turned.prod() < _CLOSER * upright.prod() else (np.eye(3), upright)


def thickened(points: np.ndarray) -> np.ndarray:
    """Returns the points, doubled across each direction in which they are too thin to cook."""
    axes, extents = principal_box(points)
    for axis, extent in zip(axes, extents):
        flat = extent <= _FLAT * extents.max()
        lacking = (max(_FLAT_SHARE * extents.max(), _FLAT_THICKNESS) if flat else _MIN_THICKNESS) - extent
        if lacking > 0:
            points = np.concatenate([points - axis * lacking / 2, points + axis * lacking / 2])
    return points


def is_oblong(points: np.ndarray) -> bool:
    """Whether a hull is too long for its thickness for the GPU to take it."""
    axes, extents = principal_box(points)
    # The engine measures length inside the hull, along the longest side of its bounds, so a slanted rod passes.
    chord = (extents / np.maximum(np.abs(axes[:, np.ptp(points, axis=0).argmax()]), 1e-12)).min()
    return bool(chord >= _OBLONG_RATIO * extents.min())


def round_hull(radius: float, half_height: float, pointed: bool) -> np.ndarray:
    """Returns the 30-sided hull that stands in for a cylinder, or for a cone if `pointed`, along Z."""
    sine, cosine = sine_and_cosine(np.arange(30) * 2 * np.pi / 30)
    base = np.stack([radius * cosine, radius * sine, np.full(30, -half_height)], axis=1)
    return np.concatenate([base, [[0.0, 0.0, half_height]] if pointed else base * [1, 1, -1]])


def rough_points(points: np.ndarray) -> np.ndarray:
    """As `hull_points`, but ten times quicker: those that reach furthest in 26 directions."""
    return points[np.unique(_furthest(_whole_numbers(points), _COMPASS))]


def _whole_numbers(points: np.ndarray) -> np.ndarray:
    """Returns the points in steps of a fine grid, so that those that tie do so exactly, on any processor."""
    shifted = points - points[0]
    return snapped(shifted / vertex_step(shifted), 1.0)


def _furthest(points: np.ndarray, directions: np.ndarray) -> np.ndarray:
    """Returns the index of the point that reaches furthest along each direction."""
    if len(points) <= _CHUNK:
        return (directions @ points.T).argmax(axis=1)
    starts = range(0, len(points), _CHUNK)
    best = np.stack([start + _furthest(points[start : start + _CHUNK], directions) for start in starts])
    reach = np.einsum("cdk,dk->cd", points[best], directions)
    return best[reach.argmax(axis=0), np.arange(len(directions))]
