"""Sends each pair of shapes to the test for its kinds, and gathers the results."""

from __future__ import annotations

import functools
from dataclasses import replace
from typing import Iterator

import numpy as np

from simadvisor.demand.arrays import Memo, transform
from simadvisor.demand.collision.convex_pairs import against_convex, against_plane
from simadvisor.demand.collision.mesh_pairs import convex_against_mesh, sdf_against_mesh
from simadvisor.demand.collision.shapes import BOX, MESH, PLANE, SDF, SPHERE, Posed, Shapes
from simadvisor.demand.collision.touches import Contacts, Touches
from simadvisor.demand.collision.triangles import TriangleTree, surface_points
from simadvisor.demand.constants import budgets, chosen

_SLOTS = 1 << 20  # Maths: room in a key for the points of one pair.


class Narrowphase:
    """Keeps what is worth keeping between steps: the meshes' trees and the last normals."""

    def __init__(self, shapes: Shapes, bodies: int) -> None:
        self._shapes, self._bodies = shapes, bodies
        self._normals = Memo()
        first: dict[str, int] = {}
        # Colliders that share a cooked mesh are tested together, under the first of them.
        self._mesh = np.array([first.setdefault(one.geometry, i) for i, one in enumerate(shapes.colliders)], dtype=int)
        meshes = {index: one.mesh for index, one in enumerate(shapes.colliders) if one.mesh is not None}
        self._triangles = np.array([len(one.mesh.faces) if one.mesh else 0 for one in shapes.colliders])
        self._tree = functools.lru_cache(None)(lambda index: TriangleTree(meshes[index]))
        self._samples = functools.lru_cache(None)(lambda index: surface_points(meshes[index], budgets.SDF_SAMPLES))
        # The first of a pair is the one that gives the points: never the plane, and the convex one if there is one.
        order = [shapes.kind == SPHERE, shapes.kind < PLANE, *(shapes.kind == kind for kind in (SDF, MESH, PLANE))]
        rank = np.argmax(order, axis=0)
        self._rank = np.argsort(np.lexsort((shapes.size, rank)))

    def test(self, posed: Posed, a: np.ndarray, b: np.ndarray, reach: np.ndarray) -> tuple[np.ndarray, Contacts]:
        """Returns each pair's (contacts, patches, triangles), and the points that are within the pair's reach."""
        swap = self._rank[posed.shape[a]] > self._rank[posed.shape[b]]
        a, b = np.where(swap, b, a), np.where(swap, a, b)
        keys = a * self._shapes.count + posed.shape[b]
        counts = np.zeros((len(a), 3))
        index, vectors = np.zeros(0, dtype=int), np.zeros((0, 3))
        found = [(index, index, vectors, vectors, np.zeros(0))]
        for rows, touches in self._batches(posed, a, b, reach, keys):
            counts[rows] = np.stack([touches.contacts, touches.patches, touches.triangles], axis=1)
            found.append((rows[touches.pair], touches.slot, touches.point, touches.normal, touches.gap))
        pair, slot, point, normal, gap = (np.concatenate(column) for column in zip(*found))
        self._normals = Memo(keys[pair], normal)
        body = np.arange(len(posed.shape)) // self._shapes.count * self._bodies + self._shapes.body[posed.shape]
        return counts, Contacts(body[a[pair]], body[b[pair]], point, normal, gap, keys[pair] * _SLOTS + slot % _SLOTS)

    def _batches(
        self, posed: Posed, a: np.ndarray, b: np.ndarray, reach: np.ndarray, keys: np.ndarray
    ) -> Iterator[tuple[np.ndarray, Touches]]:
        kind = posed.kind[b]
        simple = np.maximum(posed.point_count[a], posed.point_count[b]) <= budgets.SIMPLE_POINTS
        # Boxes and capsules are padded to the largest hull in their batch, so many of them get a batch of their own.
        split = simple & (np.count_nonzero(simple & (kind <= BOX)) > budgets.SIMPLE_BATCH)
        for rows in map(np.flatnonzero, ((kind < PLANE) & split, (kind < PLANE) & ~split)):
            if len(rows):
                yield rows, against_convex(posed, a[rows], b[rows], reach[rows], self._normals.get(keys[rows]))
        rows = np.flatnonzero(kind == PLANE)
        if len(rows):
            yield rows, against_plane(posed, a[rows], b[rows], reach[rows])
        # A few of its triangles cannot hold an SDF mesh up on something much larger, but its hull can. The counts
        # of such a pair are those of the batch that follows.
        much_larger = posed.size[a] > chosen.LARGE_SUPPORT * posed.size[b]
        rows = np.flatnonzero((kind == SDF) & (posed.kind[a] < PLANE) & much_larger)
        if len(rows):
            touches = against_convex(posed, b[rows], a[rows], reach[rows], -self._normals.get(keys[rows]))
            yield rows, replace(touches, normal=-touches.normal, slot=-1 - touches.slot)
        mesh, sampled = np.where(kind > PLANE, self._mesh[posed.shape[b]], -1), posed.kind[a] == SDF
        for index in np.unique(mesh[mesh >= 0]):
            rows = np.flatnonzero((mesh == index) & ~sampled)
            if len(rows):
                pose = self._pose(posed, b[rows])
                yield rows, convex_against_mesh(posed, a[rows], b[rows], reach[rows], self._tree(index), pose)
            rows = np.flatnonzero((mesh == index) & sampled)
            if len(rows):
                local = np.stack([self._samples(one) for one in self._mesh[posed.shape[a[rows]]]])
                triangles = self._triangles[posed.shape[a[rows]]]
                samples = transform(self._pose(posed, a[rows])[:, None], local)
                distance, pose = posed.offset[a[rows]] + posed.offset[b[rows]], self._pose(posed, b[rows])
                yield rows, sdf_against_mesh(samples, triangles, distance, reach[rows], self._tree(index), pose)

    def _pose(self, posed: Posed, rows: np.ndarray) -> np.ndarray:
        return posed.body_pose[rows] @ self._shapes.pose[posed.shape[rows]]
