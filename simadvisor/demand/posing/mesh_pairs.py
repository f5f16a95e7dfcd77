"""The narrowphase against one triangle mesh, height field or SDF mesh."""

from __future__ import annotations

import numpy as np

from simadvisor.demand import constants
from simadvisor.demand.posing.arrays import best, cross, dot, length, transform, unit
from simadvisor.demand.posing.convex import corners, separation
from simadvisor.demand.posing.convex_pairs import SKIN, manifold, points_of
from simadvisor.demand.posing.shapes import CAPSULE, ROUND, SPHERE, Posed
from simadvisor.demand.posing.touches import Touches
from simadvisor.demand.posing.triangles import TriangleTree
from simadvisor.physx.pairs import MESH_PATCHES, ROUND_MESH_PATCHES, SDF_PATCHES

_BEAM = 32  # Branches of the tree followed for each shape,
_TRIANGLES = 8  # and triangles tested exactly.
_POINT_BEAM = 4
_POINTS = 16  # Of an SDF mesh's samples, the nearest that keep it out of the other mesh.


def convex_against_mesh(
    posed: Posed, a: np.ndarray, b: np.ndarray, reach: np.ndarray, tree: TriangleTree, pose: np.ndarray
) -> Touches:
    """Tests convex shapes against a mesh, whose pose is given for each pair."""
    distance, back = posed.offset[a] + posed.offset[b], np.linalg.inv(pose)
    centre, axes = transform(back, posed.centre[a]), back[:, :3, :3] @ posed.axes[a]
    pair, triangle, weight = tree.near(centre, axes, posed.half[a], reach, _BEAM)
    points, face = tree.corners(triangle)
    height = dot(centre[pair] - points[:, 0], face)
    # The gap is at least that to the triangle's plane, and that to the shape's box along each of its axes.
    local = (points - centre[pair, None]) @ axes[pair]
    beside = (np.maximum(local.min(axis=1), -local.max(axis=1)) - posed.half[a[pair]]).max(axis=1)
    above = np.abs(height) - dot(np.abs(np.einsum("pi,pij->pj", face, axes[pair])), posed.half[a[pair]])
    least = np.maximum(beside, above)
    listed = np.bincount(pair, weight * (least < distance[pair]), len(a)) * (posed.kind[a] != ROUND)

    rows = np.flatnonzero((least < reach[pair]) & (height > -SKIN * posed.size[a[pair]]))  # Triangles are one-sided.
    rows = rows[best(pair[rows], (least + 0.1 * length(local.mean(axis=1)))[rows], _TRIANGLES)]
    if not len(rows):
        return _nothing(listed)
    pair, triangle, shape = pair[rows], triangle[rows], a[pair[rows]]
    points = pose[pair, :3, :3] @ points[rows].swapaxes(1, 2) + pose[pair, :3, 3:]
    into = -np.einsum("pij,pj->pi", pose[pair, :3, :3], face[rows])
    own, radius, size = points_of(posed, shape), posed.radius[shape], posed.size[shape]
    gap, normal, point = separation(own, points, into[:, None], reach[pair] + radius, SKIN * size + 1e-6)
    # In an overlap the shortest way out can be sideways past the triangle's edge, and so into its neighbour.
    normal = np.where(((gap < 0) & (dot(normal, into) < 0.7))[:, None], into, normal)
    gap = gap - radius

    near = gap < distance[pair]
    kind = posed.kind[a]
    patches = np.minimum(
        _distinct(pair[near], normal[near], len(a)), np.where(kind == ROUND, ROUND_MESH_PATCHES, MESH_PATCHES)
    )
    each = np.select([kind == SPHERE, kind == CAPSULE], [1.0, constants.CONTACTS_CAPSULE_POLYTOPE], 2.5)
    contacts = np.minimum(np.bincount(pair[near], minlength=len(a)) * each, patches * np.where(kind == ROUND, 4, 6))

    larger = np.ptp(points, axis=2).max(axis=1) > 2 * size
    rays = (corners(own, normal) - point[:, None]) * larger[:, None, None]
    row, slot, point, normal, gap = manifold(point, normal, gap, rays, radius, size, reach[pair])
    return Touches(contacts, patches, listed, pair[row], triangle[row] * 5 + slot, point, normal, gap)


def sdf_against_mesh(
    samples: np.ndarray, distance: np.ndarray, reach: np.ndarray, tree: TriangleTree, pose: np.ndarray
) -> Touches:
    """Tests (pairs, samples, 3) points on the surfaces of SDF meshes against a mesh."""
    pairs, count = samples.shape[:2]
    local = transform(np.linalg.inv(pose)[:, None], samples).reshape(-1, 3)
    axes = np.broadcast_to(np.eye(3), (len(local), 3, 3))
    sample, triangle, _ = tree.near(local, axes, np.zeros_like(local), np.repeat(reach, count), _POINT_BEAM)
    points, face = tree.corners(triangle)
    away = _from_triangle(local[sample], points, face)
    rows = best(sample, length(away), 1)
    sample, away, face = sample[rows], away[rows], face[rows]
    pair, side = sample // count, np.where(dot(away, face) < 0, -1.0, 1.0)
    gap = side * length(away)
    outward = np.where(np.abs(gap[:, None]) > 1e-7, unit(away) * side[:, None], face)
    normal = -np.einsum("pij,pj->pi", pose[pair, :3, :3], outward)

    near = np.abs(gap) < distance[pair]
    patches = np.minimum(_distinct(pair[near], normal[near], pairs), SDF_PATCHES)
    rows = np.flatnonzero(gap > -distance[pair])  # Further behind a triangle, the side is in doubt.
    rows = rows[best(pair[rows], gap[rows], _POINTS)]
    point = samples.reshape(-1, 3)[sample[rows]]
    contacts = constants.CONTACTS_SDF * patches
    return Touches(contacts, patches, np.zeros(pairs), pair[rows], sample[rows] % count, point, normal[rows], gap[rows])


def _from_triangle(point: np.ndarray, corners: np.ndarray, face: np.ndarray) -> np.ndarray:
    """Returns the vector to each point from the nearest point of its triangle."""
    edges, offsets = corners[:, [1, 2, 0]] - corners, point[:, None] - corners
    inside = dot(cross(edges, offsets), face[:, None]).min(axis=1, initial=0.0) >= 0
    offsets_from_edges = offsets - edges * np.clip(dot(offsets, edges) / (dot(edges, edges) + 1e-30), 0, 1)[..., None]
    nearest = offsets_from_edges[np.arange(len(point)), length(offsets_from_edges).argmin(axis=1)]
    return np.where(inside[:, None], face * dot(offsets[:, 0], face)[:, None], nearest)


def _distinct(pair: np.ndarray, normal: np.ndarray, pairs: int) -> np.ndarray:
    """Returns the number of patches that each pair's normals fall into."""
    cells = np.rint(normal / constants.PATCH_NORMAL_STEP).astype(int) + 128
    keys = np.unique((pair << 24) + cells @ (1, 1 << 8, 1 << 16))
    return np.bincount(keys >> 24, minlength=pairs).astype(float)


def _nothing(listed: np.ndarray) -> Touches:
    none, index, vectors = np.zeros(len(listed)), np.zeros(0, dtype=int), np.zeros((0, 3))
    return Touches(none, none, listed, index, index, vectors, vectors, np.zeros(0))
