"""Colliders as closed surfaces, by Qhull, and how far one set of them is from another."""

from __future__ import annotations

import itertools
from typing import Any, Sequence

import numpy as np

from simadvisor.engines.physx.cooking import hulls
from simadvisor.engines.physx.cooking.colliders import Collider
from simadvisor.errors import AdvisorError

_SAMPLES = 4000  # Points on a surface, beside its corners.
_FURTHEST = 48  # Of those, the ones whose distance is found exactly.
_NEAREST = 3  # The solids to which it is found.
_GLANCE = 16  # One point in so many.
_AT_ONCE = 20_000  # Points. It bounds the memory used.
_RINGS = 13  # From pole to pole of a ball, which has twice as many points on each.


def qhull() -> Any:
    """Returns scipy's `ConvexHull`."""
    try:
        from scipy.spatial import ConvexHull
    except ImportError as error:
        raise AdvisorError(
            "Changing collision shapes needs scipy, for its Qhull, and it is not installed. "
            "Run `pip install 'simadvisor[fix]'`."
        ) from error
    return ConvexHull


class Solid:
    """The convex hull of some points. Its triangles face outwards."""

    def __init__(self, points: np.ndarray) -> None:
        try:
            hull = qhull()(points)
        except RuntimeError:  # They are flat, and the engine would thicken them too.
            hull = qhull()(hulls.thickened(points))
        used, faces = np.unique(hull.simplices, return_inverse=True)
        self.vertices, self.planes, self.volume = hull.points[used], hull.equations, float(hull.volume)
        faces = faces.reshape(-1, 3)
        a, b, c = self.vertices[faces.T]
        inward = np.einsum("ij,ij->i", np.cross(b - a, c - a), self.planes[:, :3]) < 0
        self.faces = np.where(inward[:, None], faces[:, ::-1], faces)

    @property
    def triangles(self) -> np.ndarray:
        return self.vertices[self.faces]

    def beyond(self, points: np.ndarray) -> np.ndarray:
        """Returns how far each point is outside the plane that it is furthest outside, which its distance exceeds."""
        return (points @ self.planes[:, :3].T + self.planes[:, 3]).max(axis=1)


def of_collider(collider: Collider) -> Solid:
    """Returns a collider in its body's frame. A round one is given facets, and a triangle mesh its hull."""
    x, _, z = collider.half_extents
    if collider.points is not None:
        points = collider.points
    elif collider.mesh is not None:
        points = hulls.hull_points(collider.mesh.vertices, 64)
    elif collider.kind == "box":
        points = np.array(list(itertools.product((-1, 1), repeat=3))) * collider.half_extents
    elif collider.kind in ("cylinder", "cone"):
        points = hulls.round_hull(x, z, collider.kind == "cone")
    else:
        up, around = np.meshgrid(np.linspace(0, np.pi, _RINGS), np.linspace(0, 2 * np.pi, 2 * _RINGS - 1)[1:])
        ball = x * np.stack([np.sin(up) * np.cos(around), np.sin(up) * np.sin(around), np.cos(up)], -1).reshape(-1, 3)
        shift = np.array([0.0, 0.0, z if collider.kind == "capsule" else 0.0])
        points = np.concatenate([ball + shift, ball - shift])
    return Solid(points @ collider.pose[:3, :3].T + collider.pose[:3, 3])


def overhang(points: np.ndarray, those: Sequence[Solid]) -> float:
    """Returns how far the points get from all of `those`, in metres."""
    from trimesh.triangles import closest_point

    batches = np.array_split(points, len(points) // _AT_ONCE + 1)
    bounds = np.concatenate([_bounds(batch, those).min(axis=0) for batch in batches])
    furthest = np.argsort(-bounds)[:_FURTHEST]
    outside = points[furthest[bounds[furthest] > 0]]
    if not len(outside):
        return 0.0
    nearest = np.argsort(_bounds(outside, those), axis=0)[:_NEAREST].T
    triangles = [np.concatenate([those[index].triangles for index in row]) for row in nearest]
    counts = np.array([len(one) for one in triangles])
    repeated = np.repeat(outside, counts, axis=0)
    with np.errstate(all="ignore"):  # Qhull may make triangles with no area.
        distances = np.linalg.norm(closest_point(np.concatenate(triangles), repeated) - repeated, axis=1)
    return float(np.fmin.reduceat(distances, np.cumsum(counts) - counts).max())


def is_within(points: np.ndarray, those: Sequence[Solid], metres: float) -> bool:
    """Whether the `overhang` is no more than this. A few of the points are enough to refute most."""
    return bool(_bounds(points[::_GLANCE], those).min(axis=0).max() <= metres) and overhang(points, those) <= metres


def _bounds(points: np.ndarray, those: Sequence[Solid]) -> np.ndarray:
    return np.array([solid.beyond(points) for solid in those])


def surface(solids: Sequence[Solid]) -> np.ndarray:
    """Returns their corners, and points all over their faces."""
    a, b, c = np.concatenate([solid.triangles for solid in solids]).swapaxes(0, 1)
    areas = np.cumsum(np.linalg.norm(np.cross(b - a, c - a), axis=1))
    chosen = np.searchsorted(areas, (np.arange(_SAMPLES) + 0.5) / _SAMPLES * areas[-1])
    low, high = np.sort(np.random.default_rng(0).random((2, _SAMPLES, 1)), axis=0)
    inside = low * a[chosen] + (high - low) * b[chosen] + (1 - high) * c[chosen]
    return np.concatenate([inside, *(solid.vertices for solid in solids)])
