"""The narrowphase for a convex shape against another, or against a plane, many pairs at once.

Each test gives two things: the contacts that PhysX would count, and the points that keep our own posed shapes apart.
A shape is a set of points, held as (pairs, 3, count).
"""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from simadvisor.engines.physx import costs
from simadvisor.engines.physx.constants import budgets, chosen, fitted, tolerances
from simadvisor.engines.physx.cooking.exact import product, shortened, sine_and_cosine
from simadvisor.engines.physx.demand.arrays import dot, length, tangents, unit
from simadvisor.engines.physx.demand.collision.shapes import BOX, CAPSULE, ROUND, SDF, SPHERE, Posed

_CORNERS = 4  # Maths: a face is searched towards its corners, a quarter turn apart.
MANIFOLD_POINTS = 1 + _CORNERS
_NEXT = np.array([1, 2, 0])  # Maths: the corner of a triangle that follows each.
_ANGLES = np.pi / _CORNERS + tolerances.CORNER_TWIST + 2 * np.pi / _CORNERS * np.arange(_CORNERS)
_TILTS = chosen.CORNER_TILT * np.stack(sine_and_cosine(_ANGLES)[::-1], axis=1)


@dataclass(frozen=True)
class PairResults:
    """For each pair, what PhysX would output; and the points that keep the posed shapes apart."""

    contacts: np.ndarray
    patches: np.ndarray
    triangles: np.ndarray  # Mesh triangles that the midphase would list.
    pair: np.ndarray  # From here on, one row for each point.
    slot: np.ndarray  # Tells the points of one pair apart.
    point: np.ndarray
    normal: np.ndarray  # From the pair's first shape to its second.
    gap: np.ndarray
    work: int  # What the test cost, in the units of `budgets.WORK_BUDGET`.


def _usual_contacts() -> np.ndarray:
    """Returns the contacts of a pair that touches, by the kinds of its two shapes."""
    table = np.full((SDF + 1, SDF + 1), fitted.CONTACTS_POLYTOPES)
    table[BOX, BOX] = fitted.CONTACTS_BOXES
    table[CAPSULE, :] = table[:, CAPSULE] = chosen.CONTACTS_CAPSULE_POLYTOPE
    table[SPHERE, :] = table[:, SPHERE] = table[CAPSULE, CAPSULE] = 1.0
    return table


_USUAL_CONTACTS = _usual_contacts()


def against_convex(
    posed: Posed, a: np.ndarray, b: np.ndarray, reach: np.ndarray, last_normal: np.ndarray
) -> PairResults:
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
    return PairResults(contacts, patches, np.zeros(len(contacts)), rows[pair], slot, point, normal, gap, work)


def against_plane(posed: Posed, a: np.ndarray, b: np.ndarray, reach: np.ndarray) -> PairResults:
    """Tests shapes against planes, the second of each pair. An SDF mesh is taken by its hull."""
    points, normal = points_of(posed, a), -posed.axes[b, :, 2]
    gaps = np.einsum("pi,pij->pj", normal, posed.centre[b, :, None] - points) - posed.radius[a, None]

    not_padding = np.arange(points.shape[2]) < posed.point_count[a, None]
    touching = (gaps < _contact_distance(posed, a, b)[:, None]) & not_padding
    patch_limit = np.where(posed.kind[a] == SDF, costs.MESH_PATCH_CONTACTS, costs.CONVEX_PATCH_CONTACTS)
    contacts = np.minimum(touching.sum(axis=1), patch_limit).astype(float)
    contacts = np.minimum(contacts, _most_contacts(posed, a, normal))

    lowest = _support(points, normal)
    rays = corners(points, normal) - lowest[:, None]
    found = manifold(lowest, normal, gaps.min(axis=1), rays, posed.radius[a], posed.size[a], reach)
    return PairResults(
        contacts, np.minimum(contacts, 1.0), np.zeros(len(a)), *found, budgets.WORK_PER_PLANE_PAIR * len(a)
    )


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
    """Returns the last five fields of `PairResults`: each nearest point, and the distinct ends of the rays from it."""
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
    parallel = capsules & (np.abs(dot(posed.axes[a, :, 2], posed.axes[b, :, 2])) > costs.PARALLEL_CAPSULES)
    most = np.minimum(_most_contacts(posed, a, normal), _most_contacts(posed, b, normal))
    return np.minimum(_USUAL_CONTACTS[posed.kind[a], posed.kind[b]] + parallel, most)


def _most_contacts(posed: Posed, rows: np.ndarray, normal: np.ndarray) -> np.ndarray:
    """A cylinder or cone touches with an end, along a line or at a point. Any other shape can fill a patch."""
    along = np.abs(dot(posed.axes[rows, :, 2], normal))
    tilted = np.where(along < costs.ROUND_ON_SIDE, costs.ROUND_SIDE_CONTACTS, 1)
    if_round = np.where(along > costs.ROUND_ON_END, costs.ROUND_PATCH_CONTACTS, tilted)
    return np.where(posed.kind[rows] == ROUND, if_round, costs.MESH_PATCH_CONTACTS)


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


def _heights(directions: np.ndarray, points: np.ndarray) -> np.ndarray:
    """Returns (pairs, directions, count): how far each point lies along each direction of about unit length.

    The points must be shortened to `POINT_BITS`. The product is then exact, whichever code BLAS uses for it.
    """
    return np.ascontiguousarray(shortened(directions, tolerances.DIRECTION_BITS, 1.0)) @ points


def _support(points: np.ndarray, direction: np.ndarray) -> np.ndarray:
    """Returns the point of each set that lies furthest along its direction."""
    return points[np.arange(len(points)), :, _heights(direction[:, None], points)[:, 0].argmax(axis=1)]


def corners(points: np.ndarray, normal: np.ndarray) -> np.ndarray:
    """Returns (pairs, 4, 3) points around the side of each set that faces along its normal."""
    directions = normal[:, None] + product(_TILTS, np.stack(tangents(normal), axis=1))
    return points[np.arange(len(points))[:, None], :, _heights(directions, points).argmax(axis=2)]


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
    gaps = _heights(guesses, second).min(axis=2) - _heights(guesses, first).max(axis=2)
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
        own = _support(first, direction.T)
        return np.ascontiguousarray(np.concatenate([(_support(second, -direction.T) + shift - own).T, own.T]))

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
