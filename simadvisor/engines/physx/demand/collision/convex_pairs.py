"""The narrowphase for a convex shape against another, or against a plane.

Each test gives two things: the contacts that PhysX would count, and the points that keep our own posed shapes apart.
"""

from __future__ import annotations

import numpy as np

from simadvisor.engines.physx import costs as engine
from simadvisor.engines.physx.cooking.exact import product
from simadvisor.engines.physx.demand.arrays import dot, length, unit
from simadvisor.engines.physx.demand.collision.convex import CORNERS, corners, separation, support
from simadvisor.engines.physx.demand.collision.shapes import BOX, CAPSULE, ROUND, SDF, SPHERE, Posed
from simadvisor.engines.physx.demand.collision.touches import Touches
from simadvisor.engines.physx.demand.constants import budgets, chosen, fitted, tolerances

MANIFOLD_POINTS = 1 + CORNERS


def _usual_contacts() -> np.ndarray:
    """Returns the contacts of a pair that touches, by the kinds of its two shapes."""
    table = np.full((SDF + 1, SDF + 1), fitted.CONTACTS_POLYTOPES)
    table[BOX, BOX] = fitted.CONTACTS_BOXES
    table[CAPSULE, :] = table[:, CAPSULE] = chosen.CONTACTS_CAPSULE_POLYTOPE
    table[SPHERE, :] = table[:, SPHERE] = table[CAPSULE, CAPSULE] = 1.0
    return table


_USUAL_CONTACTS = _usual_contacts()


def against_convex(posed: Posed, a: np.ndarray, b: np.ndarray, reach: np.ndarray, last_normal: np.ndarray) -> Touches:
    """Tests pairs of convex shapes. The first of each is the smaller, and gives the contact points."""
    first, second = points_of(posed, a), points_of(posed, b)
    radii = posed.radius[a] + posed.radius[b]
    guesses = _likely_normals(posed, a, b, last_normal)
    gap, normal, point = separation(first, second, guesses, reach + radii, skin(posed.size[a]))
    gap = gap - radii

    touching = gap < _contact_distance(posed, a, b)
    contacts, patches = touching * _contacts_if_touching(posed, a, b, normal), touching.astype(float)

    rows = np.flatnonzero(gap < reach)
    a, b, point, normal, gap = a[rows], b[rows], point[rows], normal[rows], gap[rows]
    rays = corners(first[rows], normal) - point[:, None]
    rays = rays * _share_over_other(posed, a, b, point, normal, gap, rays)[..., None]
    pair, slot, point, normal, gap = manifold(point, normal, gap, rays, posed.radius[a], posed.size[a], reach[rows])
    work = convex_work(first, second)
    return Touches(contacts, patches, np.zeros(len(contacts)), rows[pair], slot, point, normal, gap, work)


def against_plane(posed: Posed, a: np.ndarray, b: np.ndarray, reach: np.ndarray) -> Touches:
    """Tests shapes against planes, the second of each pair. An SDF mesh is taken by its hull."""
    points, normal = points_of(posed, a), -posed.axes[b, :, 2]
    gaps = np.einsum("pi,pij->pj", normal, posed.centre[b, :, None] - points) - posed.radius[a, None]

    not_padding = np.arange(points.shape[2]) < posed.point_count[a, None]
    touching = (gaps < _contact_distance(posed, a, b)[:, None]) & not_padding
    patch_limit = np.where(posed.kind[a] == SDF, engine.MESH_PATCH_CONTACTS, engine.CONVEX_PATCH_CONTACTS)
    contacts = np.minimum(touching.sum(axis=1), patch_limit).astype(float)
    contacts = np.minimum(contacts, _most_contacts(posed, a, normal))

    lowest = support(points, normal)
    rays = corners(points, normal) - lowest[:, None]
    found = manifold(lowest, normal, gaps.min(axis=1), rays, posed.radius[a], posed.size[a], reach)
    return Touches(contacts, np.minimum(contacts, 1.0), np.zeros(len(a)), *found, budgets.WORK_PER_PLANE_PAIR * len(a))


def points_of(posed: Posed, rows: np.ndarray) -> np.ndarray:
    """Returns the shapes' points, padded only to the most that one of them has."""
    return posed.points[rows, :, : posed.point_count[rows].max()]


def convex_work(first: np.ndarray, second: np.ndarray) -> int:
    """Returns what it costs to test these point sets against each other."""
    return budgets.WORK_PER_CONVEX_PAIR * len(first) + (first.size + second.size) // budgets.COORDINATES_PER_WORK


def skin(size: np.ndarray) -> np.ndarray:
    """Returns the small length that `separation` needs, for shapes of these sizes."""
    return tolerances.SKIN * size + tolerances.LEAST_SKIN


def manifold(
    point: np.ndarray,
    normal: np.ndarray,
    gap: np.ndarray,
    rays: np.ndarray,
    radius: np.ndarray,
    size: np.ndarray,
    reach: np.ndarray,
) -> tuple[np.ndarray, np.ndarray, np.ndarray, np.ndarray, np.ndarray]:
    """Returns the last five fields of `Touches`: each nearest point, and the distinct ends of the rays from it."""
    rays = np.concatenate([np.zeros((len(point), 1, 3)), rays], axis=1)  # Slot 0 is the nearest point itself.
    gaps = gap[:, None] + np.maximum(-dot(rays, normal[:, None]), 0.0)

    least = chosen.DISTINCT_POINTS * size[:, None]
    distinct = length(rays) > least  # From the nearest point,
    distinct[:, 2:] &= length(rays[:, 2:] - rays[:, 1:-1]) > least  # and from the corner before.
    distinct[:, 0] = True

    pair, slot = np.nonzero(distinct & (gaps < reach[:, None]))
    on_surface = point + radius[:, None] * normal
    return pair, slot, on_surface[pair] + rays[pair, slot], normal[pair], gaps[pair, slot]


def _contact_distance(posed: Posed, a: np.ndarray, b: np.ndarray) -> np.ndarray:
    return posed.offset[a] + posed.offset[b] + tolerances.TOUCH


def _likely_normals(posed: Posed, a: np.ndarray, b: np.ndarray, last_normal: np.ndarray) -> np.ndarray:
    """Returns (pairs, 7, 3): last step's normal or else the line between the centres, then both boxes' axes."""
    between = unit(posed.centre[b] - posed.centre[a])
    known = np.where(dot(last_normal, last_normal)[:, None] > 0, last_normal, between)
    axes = np.concatenate([posed.axes[a], posed.axes[b]], axis=2).swapaxes(1, 2)
    towards_b = axes * np.where(dot(axes, between[:, None]) < 0, -1.0, 1.0)[..., None]
    return np.concatenate([known[:, None], towards_b], axis=1)


def _contacts_if_touching(posed: Posed, a: np.ndarray, b: np.ndarray, normal: np.ndarray) -> np.ndarray:
    capsules = (posed.kind[a] == CAPSULE) & (posed.kind[b] == CAPSULE)
    parallel = capsules & (np.abs(dot(posed.axes[a, :, 2], posed.axes[b, :, 2])) > engine.PARALLEL_CAPSULES)
    most = np.minimum(_most_contacts(posed, a, normal), _most_contacts(posed, b, normal))
    return np.minimum(_USUAL_CONTACTS[posed.kind[a], posed.kind[b]] + parallel, most)


def _most_contacts(posed: Posed, rows: np.ndarray, normal: np.ndarray) -> np.ndarray:
    """A cylinder or cone touches with an end, along a line or at a point. Any other shape can fill a patch."""
    along = np.abs(dot(posed.axes[rows, :, 2], normal))
    tilted = np.where(along < engine.ROUND_ON_SIDE, engine.ROUND_SIDE_CONTACTS, 1)
    if_round = np.where(along > engine.ROUND_ON_END, engine.ROUND_PATCH_CONTACTS, tilted)
    return np.where(posed.kind[rows] == ROUND, if_round, engine.MESH_PATCH_CONTACTS)


def _share_over_other(
    posed: Posed, a: np.ndarray, b: np.ndarray, point: np.ndarray, normal: np.ndarray, gap: np.ndarray, rays: np.ndarray
) -> np.ndarray:
    """Returns how much of each ray, from the nearest point of `a` to a corner, lies over the box of `b`.

    A corner that overhangs has nothing under it, so it is drawn back. A sphere supports no corner at all.
    """
    rise = -dot(rays, normal[:, None])
    # Each ray's shadow on the plane of the contact, in the frame of the box.
    start = np.einsum("pi,pij->pj", point + gap[:, None] * normal - posed.centre[b], posed.axes[b])
    along = product(rays + rise[..., None] * normal[:, None], posed.axes[b])

    half = posed.half[b] + (tolerances.SKIN * posed.size[a] + posed.radius[a])[:, None]
    to_edge = half[:, None] - start[:, None] * np.sign(along)
    room = np.maximum(to_edge, 0.0) + tolerances.CORNER_ROOM * length(rays)[..., None]
    share = np.clip(room / (np.abs(along) + tolerances.TINY), 0.0, 1.0).min(axis=2)
    return share * (posed.kind[b] != SPHERE)[:, None]
