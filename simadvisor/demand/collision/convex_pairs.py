"""The narrowphase for a convex shape against another, or against a plane."""

from __future__ import annotations

import numpy as np

from simadvisor.demand import constants
from simadvisor.demand.arrays import dot, length, unit
from simadvisor.demand.collision.convex import corners, separation, support
from simadvisor.demand.collision.overlap import TOLERANCE
from simadvisor.demand.collision.shapes import BOX, CAPSULE, ROUND, SDF, SPHERE, Posed
from simadvisor.demand.collision.touches import Touches

SKIN = 0.01  # As a share of the smaller shape's size.
_PARALLEL = 0.9998  # The cosine above which PhysX gives two capsules two contacts.

_CONTACTS = np.full((SDF + 1, SDF + 1), constants.CONTACTS_POLYTOPES)
_CONTACTS[BOX, BOX] = constants.CONTACTS_BOXES
_CONTACTS[CAPSULE, :] = _CONTACTS[:, CAPSULE] = constants.CONTACTS_CAPSULE_POLYTOPE
_CONTACTS[SPHERE, :] = _CONTACTS[:, SPHERE] = _CONTACTS[CAPSULE, CAPSULE] = 1.0


def against_convex(posed: Posed, a: np.ndarray, b: np.ndarray, reach: np.ndarray, last_normal: np.ndarray) -> Touches:
    """Tests pairs of convex shapes. The first of each is the smaller, and gives the contact points."""
    first, second = points_of(posed, a), points_of(posed, b)
    between = unit(posed.centre[b] - posed.centre[a])
    faces = np.concatenate([posed.axes[a], posed.axes[b]], axis=2).swapaxes(1, 2)
    faces = faces * np.where(dot(faces, between[:, None]) < 0, -1.0, 1.0)[..., None]
    known = np.where(dot(last_normal, last_normal)[:, None] > 0, last_normal, between)
    radii = posed.radius[a] + posed.radius[b]
    guesses = np.concatenate([known[:, None], faces], axis=1)
    gap, normal, point = separation(first, second, guesses, reach + radii, SKIN * posed.size[a] + 1e-6)
    gap = gap - radii

    near = gap < posed.offset[a] + posed.offset[b] + TOLERANCE
    capsules = (posed.kind[a] == CAPSULE) & (posed.kind[b] == CAPSULE)
    parallel = capsules & (np.abs(dot(posed.axes[a, :, 2], posed.axes[b, :, 2])) > _PARALLEL)
    most = np.minimum(_most_contacts(posed, a, normal), _most_contacts(posed, b, normal))
    contacts = near * np.minimum(_CONTACTS[posed.kind[a], posed.kind[b]] + parallel, most)

    rows = np.flatnonzero(gap < reach)
    a, b, point, normal = a[rows], b[rows], point[rows], normal[rows]
    # Each corner is drawn back towards the nearest point until it lies over the other shape's box.
    ray = corners(first[rows], normal) - point[:, None]
    rise = -dot(ray, normal[:, None])
    start = np.einsum("pi,pij->pj", point + gap[rows, None] * normal - posed.centre[b], posed.axes[b])
    along = (ray + rise[..., None] * normal[:, None]) @ posed.axes[b]
    room = (posed.half[b] + (SKIN * posed.size[a] + posed.radius[a])[:, None])[:, None] - start[:, None] * np.sign(
        along
    )
    share = np.clip((np.maximum(room, 0.0) + 1e-4 * length(ray)[..., None]) / (np.abs(along) + 1e-12), 0.0, 1.0).min(
        axis=2
    )
    share *= (posed.kind[b] != SPHERE)[:, None]
    found = manifold(point, normal, gap[rows], ray * share[..., None], posed.radius[a], posed.size[a], reach[rows])
    return Touches(contacts, near * 1.0, np.zeros(len(gap)), rows[found[0]], *found[1:])


def against_plane(posed: Posed, a: np.ndarray, b: np.ndarray, reach: np.ndarray) -> Touches:
    """Tests shapes against planes, the second of each pair. An SDF mesh is taken by its hull."""
    points, normal = points_of(posed, a), -posed.axes[b, :, 2]
    heights = (dot(posed.centre[b], normal) - posed.radius[a])[:, None] - (normal[:, None] @ points)[:, 0]
    real = np.arange(points.shape[2]) < posed.point_count[a, None]
    near = (heights < (posed.offset[a] + posed.offset[b] + TOLERANCE)[:, None]) & real
    contacts = np.minimum(near.sum(axis=1), np.where(posed.kind[a] == SDF, 6, 4)).astype(float)
    contacts = np.minimum(contacts, _most_contacts(posed, a, normal))
    point = support(points, normal)
    rays = corners(points, normal) - point[:, None]
    found = manifold(point, normal, heights.min(axis=1), rays, posed.radius[a], posed.size[a], reach)
    return Touches(contacts, np.minimum(contacts, 1.0), np.zeros(len(a)), *found)


def _most_contacts(posed: Posed, rows: np.ndarray, normal: np.ndarray) -> np.ndarray:
    """A cylinder or cone touches with an end, along a line or at a point. PhysX allows 8 degrees for each."""
    along = np.abs(dot(posed.axes[rows, :, 2], normal))
    return np.where(posed.kind[rows] == ROUND, np.where(along > 0.99, 4, np.where(along < 0.14, 2, 1)), 6)


def points_of(posed: Posed, rows: np.ndarray) -> np.ndarray:
    return posed.points[rows, :, : posed.point_count[rows].max()]


def manifold(
    point: np.ndarray,
    normal: np.ndarray,
    gap: np.ndarray,
    rays: np.ndarray,
    radius: np.ndarray,
    size: np.ndarray,
    reach: np.ndarray,
) -> tuple[np.ndarray, np.ndarray, np.ndarray, np.ndarray, np.ndarray]:
    """Returns the last five fields of `Touches`: each nearest point, and the distinct ends of its four rays."""
    rays = np.concatenate([np.zeros((len(point), 1, 3)), rays], axis=1)
    gaps = gap[:, None] + np.maximum(-dot(rays, normal[:, None]), 0.0)
    distinct = length(rays) > 0.1 * size[:, None]
    distinct[:, 2:] &= length(rays[:, 2:] - rays[:, 1:-1]) > 0.1 * size[:, None]
    distinct[:, 0] = True
    pair, slot = np.nonzero(distinct & (gaps < reach[:, None]))
    return pair, slot, (point + radius[:, None] * normal)[pair] + rays[pair, slot], normal[pair], gaps[pair, slot]
