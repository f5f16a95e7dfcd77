"""Gaps and contact points between convex point sets, many pairs at once. Points are (pairs, 3, count)."""

from __future__ import annotations

import numpy as np

from simadvisor.engines.physx.cooking.exact import product, shortener, sine_and_cosine
from simadvisor.engines.physx.demand.arrays import dot, length, row_max, row_min, tangents
from simadvisor.engines.physx.demand.constants import budgets, chosen, tolerances

CORNERS = 4  # Maths: a face is searched towards its corners, a quarter turn apart.
_NEXT = np.array([1, 2, 0])  # Maths: the corner of a triangle that follows each.
_ANGLES = np.pi / CORNERS + tolerances.CORNER_TWIST + 2 * np.pi / CORNERS * np.arange(CORNERS)
_SHORTENER = shortener(tolerances.DIRECTION_BITS, 1.0)
_TILTS = chosen.CORNER_TILT * np.stack(sine_and_cosine(_ANGLES)[::-1], axis=1)


def heights(directions: np.ndarray, points: np.ndarray) -> np.ndarray:
    """Returns (pairs, directions, count): how far each point lies along each direction of about unit length.

    The points must be shortened to `POINT_BITS`. The product is then exact, whichever code BLAS uses for it.
    """
    return (np.ascontiguousarray(directions + _SHORTENER) - _SHORTENER) @ points


def support(points: np.ndarray, direction: np.ndarray) -> np.ndarray:
    """Returns the point of each set that lies furthest along its direction."""
    return points[np.arange(len(points)), :, heights(direction[:, None], points)[:, 0].argmax(axis=1)]


def corners(points: np.ndarray, normal: np.ndarray) -> np.ndarray:
    """Returns (pairs, 4, 3) points around the side of each set that faces along its normal."""
    directions = normal[:, None] + product(_TILTS, np.stack(tangents(normal), axis=1))
    return points[np.arange(len(points))[:, None], :, heights(directions, points).argmax(axis=2)]


def separation(
    first: np.ndarray, second: np.ndarray, guesses: np.ndarray, reach: np.ndarray, skin: np.ndarray
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Returns each pair's gap (negative in an overlap), the normal from first to second, and a point on the first.

    The gap is never over the true one. Sets that are nearer than `skin` are moved apart along the best normal known,
    so that GJK, which fails on overlaps, always applies; repeating that leads to the shallowest way out.

    Args:
        first, second: The point sets.
        guesses: (pairs, any, 3) unit normals to start from.
        reach: A gap over this need not be exact.
        skin: A small length for each pair.
    """
    gaps = row_min(heights(guesses, second)) - row_max(heights(guesses, first))
    widest = np.arange(len(first)), gaps.argmax(axis=1)
    gap, normal, point = gaps[widest], guesses[widest], np.zeros((len(first), 3))
    rows = np.flatnonzero(gap < reach)
    for _ in range(budgets.GJK_PASSES):
        if not len(rows):
            break
        before = gap[rows]
        shift = np.maximum(skin[rows] - before, 0.0)[:, None] * normal[rows]
        found, direction, point[rows] = _gjk(first[rows], second[rows], shift, normal[rows], skin[rows], reach[rows])
        found -= dot(shift, direction)
        better = found > before
        gap[rows[better]], normal[rows[better]] = found[better], direction[better]
        rows = rows[(before < 0) & (found > before + skin[rows]) & (found < reach[rows])]
    return gap, normal, point


def _gjk(
    first: np.ndarray, second: np.ndarray, shift: np.ndarray, normal: np.ndarray, skin: np.ndarray, reach: np.ndarray
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """As `separation`, for sets that are apart once the second is moved by `shift`.

    Within this search the pairs are the last axis of each array, which numpy runs through several times faster.
    """

    def vertex(direction: np.ndarray) -> np.ndarray:
        """A corner of the difference of the sets, then the point of the first that it came from."""
        own = support(first, direction.T)
        return np.ascontiguousarray(np.concatenate([(support(second, -direction.T) + shift - own).T, own.T]))

    rows, limit, tolerance = np.arange(len(first)), reach + length(shift), tolerances.GAP_PRECISION * skin
    normal = normal.T.copy()
    nearest = vertex(normal)
    simplex = np.repeat(nearest[:, None], 3, axis=1)
    gap, point = _dot(nearest[:3], normal), nearest[3:].copy()
    for _ in range(budgets.GJK_ITERATIONS):
        distance = np.sqrt(_dot(nearest[:3], nearest[:3]))
        direction = nearest[:3] / np.maximum(distance, tolerances.TINY)
        direction[2, distance <= tolerances.TINY] = 1.0
        new = vertex(direction)
        bound = _dot(new[:3], direction)
        better = np.flatnonzero(bound > gap[rows])
        gap[rows[better]], normal[:, rows[better]] = bound[better], direction[:, better]
        going = np.flatnonzero((distance - bound > tolerance[rows]) & (bound < limit[rows]))
        if not len(going):
            break
        if len(going) < budgets.GJK_COMPACTION * len(rows):
            rows, first, second, shift = rows[going], first[going], second[going], shift[going]
            new, simplex = new.take(going, axis=1), simplex.take(going, axis=2)
        nearest, simplex = _nearest(new, simplex)
        point[:, rows] = nearest[3:]
    return gap, normal.T, point.T


def _nearest(new: np.ndarray, simplex: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Returns the point nearest the origin on the three triangles that join `new` to the simplex, and its triangle."""
    edges = simplex[:3] - new[:3, None]
    squared, toward = _dot(edges, edges), -_dot(edges, new[:3, None])
    between = _dot(edges, edges.take(_NEXT, axis=1))
    next_squared, next_toward = squared.take(_NEXT, axis=0), toward.take(_NEXT, axis=0)
    both = squared * next_squared
    area = both - between * between
    flat = area <= tolerances.FLAT_TRIANGLE * both
    area += flat
    s = (toward * next_squared - next_toward * between) / area
    t = (next_toward * squared - toward * between) / area
    outside = flat | (s < 0) | (t < 0) | (s + t > 1)
    s = np.where(outside, np.minimum(np.maximum(toward / (squared + tolerances.VANISHING), 0.0), 1.0), s)
    t = np.where(outside, 0.0, t)
    gain = s * (2 * toward - s * squared) + t * (2 * next_toward - t * next_squared - 2 * s * between)

    pairs, best = np.arange(new.shape[1]), gain.argmax(axis=0)
    one, other, flattened = best * len(pairs) + pairs, _NEXT[best] * len(pairs) + pairs, simplex.reshape(len(new), -1)
    kept = np.empty_like(simplex)
    kept[:, 0], kept[:, 1], kept[:, 2] = new, flattened.take(one, axis=1), flattened.take(other, axis=1)
    return new + s.take(one) * (kept[:, 1] - new) + t.take(one) * (kept[:, 2] - new), kept


def _dot(a: np.ndarray, b: np.ndarray) -> np.ndarray:
    return np.einsum("i...,i...->...", a, b)
