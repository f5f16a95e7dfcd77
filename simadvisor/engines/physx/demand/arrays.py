"""Small helpers over batches of vectors and over sorted keys."""

from __future__ import annotations

import numpy as np

from simadvisor.engines.physx.constants import tolerances
from simadvisor.engines.physx.cooking.exact import product, sine_and_cosine

TWIST = 6  # Maths: the numbers in a twist, which are a turn and then a velocity.


def dot(a: np.ndarray, b: np.ndarray) -> np.ndarray:
    return np.einsum("...i,...i->...", a, b)


def cross(a: np.ndarray, b: np.ndarray) -> np.ndarray:
    """As `np.cross` over the last axis, without its cost for each call."""
    ax, ay, az, bx, by, bz = a[..., 0], a[..., 1], a[..., 2], b[..., 0], b[..., 1], b[..., 2]
    x = ay * bz - az * by
    result = np.empty((*x.shape, 3))
    result[..., 0], result[..., 1], result[..., 2] = x, az * bx - ax * bz, ax * by - ay * bx
    return result


def length(a: np.ndarray) -> np.ndarray:
    return np.sqrt(dot(a, a))


def greatest(a: np.ndarray) -> np.ndarray:
    """Returns the largest of each vector's three numbers. It is several times quicker than `max` over a short axis."""
    return np.maximum(np.maximum(a[..., 0], a[..., 1]), a[..., 2])


def unit(a: np.ndarray) -> np.ndarray:
    """Returns unit vectors. A zero vector becomes +Z."""
    size = length(a)[..., None]
    result = a / np.maximum(size, tolerances.TINY)
    result[~(size[..., 0] > tolerances.TINY)] = (0.0, 0.0, 1.0)
    return result


def tangents(normal: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Returns two unit vectors at right angles to each normal and to each other."""
    across = np.where(np.abs(normal[..., :1]) < tolerances.NEAR_X, (1.0, 0.0, 0.0), (0.0, 1.0, 0.0))
    first = unit(cross(normal, across))
    return first, cross(normal, first)


def skew(a: np.ndarray) -> np.ndarray:
    """Returns the matrices M with M @ b == cross(a, b)."""
    return cross(np.eye(3), a[..., None, :])


def rotation(turn: np.ndarray) -> np.ndarray:
    """Returns the matrices for rotation vectors."""
    (sine, cosine), axis = sine_and_cosine(length(turn)[..., None, None]), skew(unit(turn))
    return np.eye(3) + sine * axis + (1 - cosine) * product(axis, axis)


def inverse(pose: np.ndarray) -> np.ndarray:
    """Returns the inverses of rigid 4x4 poses."""
    result = pose.copy()
    result[..., :3, :3] = pose[..., :3, :3].swapaxes(-1, -2)
    result[..., :3, 3] = -np.einsum("...ji,...j->...i", pose[..., :3, :3], pose[..., :3, 3])
    return result


def transform(pose: np.ndarray, points: np.ndarray) -> np.ndarray:
    """Applies one 4x4 pose to each point."""
    return np.einsum("...ij,...j->...i", pose[..., :3, :3], points) + pose[..., :3, 3]


def ranks(counts: np.ndarray) -> np.ndarray:
    """Returns 0 to count - 1 for each count in turn."""
    return np.arange(counts.sum()) - np.repeat(np.cumsum(counts) - counts, counts)


def among(keys: np.ndarray, ordered: np.ndarray) -> np.ndarray:
    """As `np.isin`, where the second array is sorted."""
    if not len(ordered):
        return np.zeros(len(keys), dtype=bool)
    return ordered.take(np.searchsorted(ordered, keys), mode="clip") == keys


def best(group: np.ndarray, score: np.ndarray, limit: int) -> np.ndarray:
    """Returns the indices of the `limit` lowest scores in each group."""
    if not len(group):
        return group
    order = np.argsort(group + (score - score.min()) / (2 * np.ptp(score) + tolerances.VANISHING), kind="stable")
    return order[ranks(np.bincount(group)) < limit]


class RowsByKey:
    """Rows of three numbers by integer key, kept from one step to the next."""

    def __init__(self, keys: np.ndarray | None = None, rows: np.ndarray | None = None) -> None:
        self._keys, self._rows = np.array([-1]), np.zeros((1, 3))
        if keys is not None and rows is not None and len(keys):
            order = np.argsort(keys, kind="stable")
            self._keys, self._rows = keys[order], rows[order]

    def get(self, keys: np.ndarray) -> np.ndarray:
        """Returns each key's row, or zeros."""
        at = np.minimum(np.searchsorted(self._keys, keys), len(self._keys) - 1)
        return self._rows[at] * (self._keys[at] == keys)[:, None]
