"""The narrowphase against triangle meshes, height fields and SDF meshes."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from simadvisor.engines.physx import costs as engine
from simadvisor.engines.physx.cooking.exact import product, shortened
from simadvisor.engines.physx.demand.arrays import best, cross, dot, greatest, inverse, length, transform, unit
from simadvisor.engines.physx.demand.collision.convex import corners, separation
from simadvisor.engines.physx.demand.collision.convex_pairs import (
    MANIFOLD_POINTS,
    convex_work,
    manifold,
    points_of,
    skin,
)
from simadvisor.engines.physx.demand.collision.shapes import CAPSULE, ROUND, SPHERE, Posed
from simadvisor.engines.physx.demand.collision.touches import Touches
from simadvisor.engines.physx.demand.collision.triangles import Boxes, Forest
from simadvisor.engines.physx.demand.constants import budgets, chosen, fitted, tolerances

_CELL_BITS = 8  # Maths: room in a key for one rounded component of a normal.


class Meshes(NamedTuple):
    """The second shape of each pair."""

    forest: Forest
    tree: np.ndarray
    pose: np.ndarray


def convex_against_mesh(posed: Posed, a: np.ndarray, b: np.ndarray, reach: np.ndarray, meshes: Meshes) -> Touches:
    """Tests convex shapes against meshes."""
    (forest, tree, pose), visits = meshes, []
    distance, back = posed.offset[a] + posed.offset[b], inverse(pose)
    centre, axes = transform(back, posed.centre[a]), product(back[:, :3, :3], posed.axes[a])
    middle, half = transform(back, (posed.low[a] + posed.high[a]) / 2), (posed.high[a] - posed.low[a]) / 2

    def candidates(rows: np.ndarray, fair: bool) -> tuple[np.ndarray, ...]:
        """Returns pairs, the triangles that face their shapes, with corners and normals, and their weights."""
        boxes = Boxes(tree[rows], centre[rows], axes[rows], posed.half[a[rows]], reach[rows])
        box, triangle, weight, visited = forest.near(boxes, budgets.SHAPE_BEAM, fair)
        visits.append(budgets.WORK_PER_NODE * visited + budgets.WORK_PER_TRIANGLE * len(box))
        pair, (points, face) = rows[box], forest.corners(triangle)
        facing = dot(centre[pair] - points[:, 0], face) > -tolerances.SKIN * posed.size[a[pair]]
        return tuple(column[facing] for column in (pair, triangle, points, face, weight))

    def midphase(
        pair: np.ndarray, _: np.ndarray, points: np.ndarray, face: np.ndarray, weight: np.ndarray
    ) -> np.ndarray:
        """Counts the triangles that touch each shape's broadphase box, grown by the mesh's contact offset."""
        touched = _least_gap(points, face, middle[pair], back[pair, :3, :3], half[pair]) < posed.offset[b[pair]]
        return np.bincount(pair, weight * touched, len(a)) * (posed.kind[a] != ROUND)

    pair, triangle, points, face, weight = candidates(np.arange(len(a)), fair=False)
    listed = midphase(pair, triangle, points, face, weight)
    crowded = np.unique(pair[weight > budgets.BIASED_WEIGHT])
    if len(crowded):
        listed[crowded] = midphase(*candidates(crowded, fair=True))[crowded]

    least = _least_gap(points, face, centre[pair], axes[pair], posed.half[a[pair]])
    rows = np.flatnonzero(least < reach[pair])
    remoteness = least + chosen.TRIANGLE_CENTRE_WEIGHT * length(points.mean(axis=1) - centre[pair])
    rows = rows[best(pair[rows], remoteness[rows], budgets.EXACT_TRIANGLES)]
    if not len(rows):
        return _nothing(listed, sum(visits))
    pair, triangle, shape = pair[rows], triangle[rows], a[pair[rows]]
    points = np.einsum("pij,pcj->pic", pose[pair, :3, :3], points[rows]) + pose[pair, :3, 3:]
    points = shortened(points, tolerances.POINT_BITS, np.abs(points).reshape(len(pair), -1).max(axis=1)[:, None, None])
    into = -np.einsum("pij,pj->pi", pose[pair, :3, :3], face[rows])
    own, radius, size = points_of(posed, shape), posed.radius[shape], posed.size[shape]
    gap, normal, point = separation(own, points, into[:, None], reach[pair] + radius, skin(size))
    # In an overlap the shortest way out can be sideways past the triangle's edge, and so into its neighbour.
    normal = np.where(((gap < 0) & (dot(normal, into) < chosen.SIDEWAYS))[:, None], into, normal)
    gap = gap - radius

    near = gap < distance[pair]
    firm = dot(normal, into) > engine.ON_FACE
    firm[best(pair, gap, 1)] = True
    # PhysX drops some contacts on triangles' edges, where the shape also meets a face or a nearer edge.
    most, fewest = (_count(posed.kind[a], pair[rows], normal[rows]) for rows in (near, near & firm))
    kept = np.where(posed.kind[a] <= CAPSULE, fitted.EDGE_CONTACTS_ROUND, fitted.EDGE_CONTACTS_FLAT)
    kept[posed.kind[a] == ROUND] = 1.0  # Its kernel for exact cylinders and cones drops none.
    contacts, patches = fewest + kept * (most - fewest)

    larger = np.ptp(points, axis=2).max(axis=1) > chosen.LARGE_TRIANGLE * size
    rays = (corners(own, normal) - point[:, None]) * larger[:, None, None]
    row, slot, point, normal, gap = manifold(point, normal, gap, rays, radius, size, reach[pair])
    slot, work = triangle[row] * MANIFOLD_POINTS + slot, sum(visits) + convex_work(own, points)
    return Touches(contacts, patches, listed, pair[row], slot, point, normal, gap, work)


def sdf_against_mesh(
    samples: np.ndarray, triangles: np.ndarray, distance: np.ndarray, reach: np.ndarray, meshes: Meshes
) -> Touches:
    """Tests (pairs, samples, 3) points on the surfaces of SDF meshes, each of so many triangles, against meshes."""
    (pairs, count, _), (forest, tree, pose) = samples.shape, meshes
    local = transform(inverse(pose)[:, None], samples).reshape(-1, 3)
    axes = np.broadcast_to(np.eye(3), (len(local), 3, 3))
    boxes = Boxes(np.repeat(tree, count), local, axes, np.zeros_like(local), np.repeat(reach, count))
    sample, triangle, _, visited = forest.near(boxes, budgets.POINT_BEAM)
    work = budgets.WORK_PER_NODE * visited + budgets.WORK_PER_TRIANGLE * len(sample)
    points, face = forest.corners(triangle)
    away = _from_triangle(local[sample], points, face)
    rows = best(sample, length(away), 1)
    sample, away, face = sample[rows], away[rows], face[rows]
    pair, side = sample // count, np.where(dot(away, face) < 0, -1.0, 1.0)
    gap = side * length(away)
    outward = np.where(np.abs(gap[:, None]) > tolerances.ON_SURFACE, unit(away) * side[:, None], face)
    normal = -np.einsum("pij,pj->pi", pose[pair, :3, :3], outward)

    near = np.abs(gap) < distance[pair]
    touching = triangles * np.bincount(pair[near], minlength=pairs) / count
    patches = np.minimum(np.ceil(fitted.SDF_PATCH_RATE * np.sqrt(touching)), engine.SDF_PATCHES)
    rows = np.flatnonzero(gap > -distance[pair])  # Further behind a triangle, the side is in doubt.
    rows = rows[best(pair[rows], gap[rows], budgets.SDF_CONTACT_POINTS)]
    found = pair[rows], sample[rows] % count, samples.reshape(-1, 3)[sample[rows]], normal[rows], gap[rows]
    return Touches(fitted.CONTACTS_SDF * patches, patches, np.zeros(pairs), *found, work)


def _count(kind: np.ndarray, pair: np.ndarray, normal: np.ndarray) -> np.ndarray:
    """Returns each pair's contacts and patches, from the normals of the triangles that it touches."""
    step = np.where(kind == ROUND, chosen.ROUND_PATCH_NORMAL_STEP, chosen.PATCH_NORMAL_STEP)
    patches = _distinct(pair, normal / step[pair, None], len(kind))
    patches = np.minimum(patches, np.where(kind == ROUND, engine.ROUND_MESH_PATCHES, engine.MESH_PATCHES))
    each = np.select(
        [kind == SPHERE, (kind == CAPSULE) | (kind == ROUND)],
        [1.0, chosen.CONTACTS_CAPSULE_POLYTOPE],
        fitted.CONTACTS_TRIANGLE,
    )
    patch_limit = np.where(kind == ROUND, engine.ROUND_PATCH_CONTACTS, engine.MESH_PATCH_CONTACTS)
    contacts = np.minimum(np.bincount(pair, minlength=len(kind)) * each, patches * patch_limit)
    return np.array([contacts, patches])


def _least_gap(
    points: np.ndarray, face: np.ndarray, centre: np.ndarray, axes: np.ndarray, half: np.ndarray
) -> np.ndarray:
    """Returns a lower bound on the gap from each triangle to an oriented box: along its axes, or the face's normal."""
    first, second, third = np.einsum("pci,pij->cpj", points - centre[:, None], axes)
    outside = np.maximum(np.minimum(np.minimum(first, second), third), -np.maximum(np.maximum(first, second), third))
    beside = greatest(outside - half)
    thickness = dot(np.abs(np.einsum("pi,pij->pj", face, axes)), half)
    return np.maximum(beside, np.abs(dot(centre - points[:, 0], face)) - thickness)


def _from_triangle(point: np.ndarray, corners: np.ndarray, face: np.ndarray) -> np.ndarray:
    """Returns the vector to each point from the nearest point of its triangle."""
    edges, offsets = corners[:, [1, 2, 0]] - corners, point[:, None] - corners
    inside = dot(cross(edges, offsets), face[:, None]).min(axis=1, initial=0.0) >= 0
    along = np.clip(dot(offsets, edges) / (dot(edges, edges) + tolerances.VANISHING), 0, 1)
    offsets_from_edges = offsets - edges * along[..., None]
    nearest = offsets_from_edges[np.arange(len(point)), length(offsets_from_edges).argmin(axis=1)]
    return np.where(inside[:, None], face * dot(offsets[:, 0], face)[:, None], nearest)


def _distinct(pair: np.ndarray, normal: np.ndarray, pairs: int) -> np.ndarray:
    """Returns the number of patches that each pair's normals fall into. They are given in steps."""
    side = 1 << _CELL_BITS
    cells = np.rint(normal).astype(int) + side // 2
    keys = np.unique(pair * side**3 + cells @ (1, side, side**2))
    return np.bincount(keys // side**3, minlength=pairs).astype(float)


def _nothing(listed: np.ndarray, work: int) -> Touches:
    none, index, vectors = np.zeros(len(listed)), np.zeros(0, dtype=int), np.zeros((0, 3))
    return Touches(none, none, listed, index, index, vectors, vectors, np.zeros(0), work)
