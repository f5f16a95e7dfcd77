"""The narrowphase against triangle meshes, height fields and SDF meshes, and the trees that find their triangles."""

from __future__ import annotations

from typing import NamedTuple, Sequence

import numpy as np

from simadvisor.engines.physx import costs
from simadvisor.engines.physx.constants import budgets, chosen, fitted, tolerances
from simadvisor.engines.physx.cooking.exact import product, shortened
from simadvisor.engines.physx.demand.arrays import best, cross, dot, greatest, inverse, length, transform, unit
from simadvisor.engines.physx.demand.collision.convex import (
    MANIFOLD_POINTS,
    PairResults,
    convex_work,
    corners,
    manifold,
    points_of,
    separation,
    skin,
)
from simadvisor.engines.physx.demand.collision.shapes import CAPSULE, ROUND, SPHERE, Posed
from simadvisor.scene.assets.model import Mesh

_GOLDEN_RATIO = (1 + np.sqrt(5)) / 2  # Maths: its multiples spread evenly between whole numbers.
_CELLS = 2**budgets.MORTON_BITS
# Each cell's number, with two zero bits put between its bits.
_SPREAD = np.sum([((np.arange(_CELLS) >> bit) & 1) << (3 * bit) for bit in range(budgets.MORTON_BITS)], axis=0)
_CELL_BITS = 8  # Maths: room in a key for one rounded component of a normal.


class Boxes(NamedTuple):
    """Oriented boxes, each in the frame of the mesh that it is to be tested against."""

    tree: np.ndarray  # That mesh's number in the forest.
    centre: np.ndarray
    axes: np.ndarray
    half: np.ndarray
    reach: np.ndarray


class TriangleTree:
    """Triangles in Morton order, with a box around each run of 4, of 16 and so on. All is in the mesh's frame."""

    def __init__(self, mesh: Mesh) -> None:
        first, second, third = (mesh.vertices.take(column, axis=0) for column in mesh.faces.T)
        low, high = np.minimum(np.minimum(first, second), third), np.maximum(np.maximum(first, second), third)
        middle = low + high - 2 * np.array([column.min() for column in mesh.vertices.T])
        cell = (middle * ((_CELLS - 1) / max(middle.max(), tolerances.TINY))).astype(int)
        order = np.argsort(_SPREAD[cell[:, 0]] | _SPREAD[cell[:, 1]] << 1 | _SPREAD[cell[:, 2]] << 2, kind="stable")
        self.vertices, self.faces = mesh.vertices, mesh.faces.take(order, axis=0)
        low, high = low.take(order, axis=0), high.take(order, axis=0)
        self.levels = [(low, high)]  # From the triangles up to the one box around them all.
        while len(low) > 1:
            runs = np.arange(0, len(low), budgets.TREE_BRANCHES)
            low, high = np.minimum.reduceat(low, runs), np.maximum.reduceat(high, runs)
            self.levels.append((low, high))


class Forest:
    """Several trees that are searched together. Their triangles are numbered in one series."""

    def __init__(self, trees: Sequence[TriangleTree]) -> None:
        first_vertex = np.cumsum([0] + [len(tree.vertices) for tree in trees])
        self._vertices = np.concatenate([tree.vertices for tree in trees])
        self._faces = np.concatenate([tree.faces + first for tree, first in zip(trees, first_vertex)])
        self._depth = np.array([len(tree.levels) for tree in trees])
        self._levels = []
        for level in range(self._depth.max()):  # A low tree's top box stands in for the levels that it lacks.
            boxes = [tree.levels[min(level, len(tree.levels) - 1)] for tree in trees]
            low, high = (np.concatenate(corners) for corners in zip(*boxes))
            counts = np.array([len(one) for one, _ in boxes])
            self._levels.append(((low + high) / 2, (high - low) / 2, np.cumsum(counts) - counts, counts))

    def corners(self, triangles: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Returns the triangles' (n, 3 corners, 3) points and their normals."""
        points = self._vertices[self._faces[triangles]]
        return points, unit(cross(points[:, 1] - points[:, 0], points[:, 2] - points[:, 0]))

    def near(self, boxes: Boxes, beam: int, fair: bool = False) -> tuple[np.ndarray, np.ndarray, np.ndarray, int]:
        """Returns boxes, the triangles whose bounds they reach, how many each stands for, and the nodes visited.

        Only the `beam` nearest branches of each box are followed at each level, which bounds the cost on a fine mesh.
        If `fair`, they are chosen without regard to distance, so that they are a sample of all.
        """
        tree, centre, axes, half, reach = boxes
        bounds = np.einsum("qij,qj->qi", np.abs(axes), half)
        box, node, weight = np.arange(len(centre)), np.zeros(len(centre), dtype=int), np.ones(len(centre))
        branches, visited = np.arange(1), 0
        for middle, size, starts, nodes in reversed(self._levels[: self._depth[tree].max(initial=1)]):
            box, node = np.repeat(box, len(branches)), (node[:, None] * len(branches) + branches).ravel()
            real = np.flatnonzero(node < nodes[tree][box])
            box, node, visited = box[real], node[real], visited + len(real)
            row = starts[tree][box] + node
            offset = middle.take(row, axis=0) - centre.take(box, axis=0)
            outside = np.abs(offset) - size.take(row, axis=0) - bounds.take(box, axis=0)
            gap = greatest(outside)
            keep = np.flatnonzero(gap <= reach[box])
            box, node = box[keep], node[keep]
            counts = np.bincount(box, minlength=len(centre))
            if counts.max(initial=0) > beam:
                score = node * _GOLDEN_RATIO % 1 if fair else _remoteness(boxes, box, offset[keep], gap[keep])
                followed = best(box, score, beam)
                box, node, weight = box[followed], node[followed], weight * np.maximum(counts / beam, 1.0)
            branches = np.arange(budgets.TREE_BRANCHES)
        return box, self._levels[0][2][tree][box] + node, weight[box], visited


def _remoteness(boxes: Boxes, box: np.ndarray, offset: np.ndarray, gap: np.ndarray) -> np.ndarray:
    """Nodes in a tree overlap, so the distance to the middle decides between those that all touch."""
    if boxes.half.any():
        local = np.einsum("qi,qij->qj", offset, boxes.axes.take(box, axis=0))
        offset = np.maximum(np.abs(local) - boxes.half.take(box, axis=0), 0.0)
    return np.maximum(gap, 0.0) + chosen.BRANCH_CENTRE_WEIGHT * length(offset)


def surface_points(mesh: Mesh, count: int) -> np.ndarray:
    """Returns `count` points spread over the surface, the same on every run."""
    corners = mesh.vertices[mesh.faces]
    normals = cross(corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 0])
    area = np.cumsum(length(normals))
    rng = np.random.default_rng(chosen.SEED)
    picked = np.searchsorted(area, (np.arange(count) + rng.random(count)) / count * area[-1])
    weights = np.diff(np.sort(rng.random((count, 2)), axis=1), axis=1, prepend=0.0, append=1.0)
    # In an order whose first few are spread over the whole surface too.
    order = np.argsort(np.arange(count) * _GOLDEN_RATIO % 1, kind="stable")
    return np.einsum("nc,nci->ni", weights, corners[picked])[order]


class Meshes(NamedTuple):
    """The second shape of each pair."""

    forest: Forest
    tree: np.ndarray
    pose: np.ndarray


def convex_against_mesh(posed: Posed, a: np.ndarray, b: np.ndarray, reach: np.ndarray, meshes: Meshes) -> PairResults:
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
    firm = dot(normal, into) > costs.ON_FACE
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
    return PairResults(contacts, patches, listed, pair[row], slot, point, normal, gap, work)


def sdf_against_mesh(
    samples: np.ndarray, triangles: np.ndarray, distance: np.ndarray, reach: np.ndarray, meshes: Meshes
) -> PairResults:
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
    patches = np.minimum(np.ceil(fitted.SDF_PATCH_RATE * np.sqrt(touching)), costs.SDF_PATCHES)
    rows = np.flatnonzero(gap > -distance[pair])  # Further behind a triangle, the side is in doubt.
    rows = rows[best(pair[rows], gap[rows], budgets.SDF_CONTACT_POINTS)]
    found = pair[rows], sample[rows] % count, samples.reshape(-1, 3)[sample[rows]], normal[rows], gap[rows]
    return PairResults(fitted.CONTACTS_SDF * patches, patches, np.zeros(pairs), *found, work)


def _count(kind: np.ndarray, pair: np.ndarray, normal: np.ndarray) -> np.ndarray:
    """Returns each pair's contacts and patches, from the normals of the triangles that it touches."""
    step = np.where(kind == ROUND, chosen.ROUND_PATCH_NORMAL_STEP, chosen.PATCH_NORMAL_STEP)
    patches = _distinct(pair, normal / step[pair, None], len(kind))
    patches = np.minimum(patches, np.where(kind == ROUND, costs.ROUND_MESH_PATCHES, costs.MESH_PATCHES))
    each = np.select(
        [kind == SPHERE, (kind == CAPSULE) | (kind == ROUND)],
        [1.0, chosen.CONTACTS_CAPSULE_POLYTOPE],
        fitted.CONTACTS_TRIANGLE,
    )
    patch_limit = np.where(kind == ROUND, costs.ROUND_PATCH_CONTACTS, costs.MESH_PATCH_CONTACTS)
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


def _nothing(listed: np.ndarray, work: int) -> PairResults:
    none, index, vectors = np.zeros(len(listed)), np.zeros(0, dtype=int), np.zeros((0, 3))
    return PairResults(none, none, listed, index, index, vectors, vectors, np.zeros(0), work)
