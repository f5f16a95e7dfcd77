"""Sends each pair of shapes to the test for its kinds, and gathers the results."""

from __future__ import annotations

import functools
from dataclasses import dataclass, replace
from typing import Iterator

import numpy as np

from simadvisor.engines.physx.constants import budgets, chosen
from simadvisor.engines.physx.cooking.exact import product
from simadvisor.engines.physx.demand.arrays import RowsByKey, transform
from simadvisor.engines.physx.demand.collision.convex import PairResults, against_convex, against_plane
from simadvisor.engines.physx.demand.collision.meshes import (
    Forest,
    Meshes,
    TriangleTree,
    convex_against_mesh,
    sdf_against_mesh,
    surface_points,
)
from simadvisor.engines.physx.demand.collision.shapes import BOX, MESH, PLANE, SDF, SPHERE, Posed, Shapes

_SLOTS = 1 << 20  # Maths: room in a key for the points of one pair.


@dataclass(frozen=True)
class Contacts:
    """Points at which two bodies may meet during a step. Bodies are numbered copy * bodies + body."""

    first: np.ndarray
    second: np.ndarray
    point: np.ndarray
    normal: np.ndarray  # From the first body to the second.
    gap: np.ndarray
    key: np.ndarray  # The same for the same contact in the next step.


class Narrowphase:
    """Keeps what is worth keeping between steps: the meshes' trees and the last normals."""

    def __init__(self, shapes: Shapes, bodies: int) -> None:
        self._shapes, self._bodies = shapes, bodies
        self._normals = RowsByKey()
        self.work = 0  # Of all tests so far.
        first: dict[str, int] = {}
        # Colliders that share a cooked mesh are tested together, under the first of them.
        self._mesh = np.array([first.setdefault(one.geometry, i) for i, one in enumerate(shapes.colliders)], dtype=int)
        self._geometry = meshes = {index: one.mesh for index, one in enumerate(shapes.colliders) if one.mesh}
        self._triangles = np.array([len(one.mesh.faces) if one.mesh else 0 for one in shapes.colliders])
        self._tree_of = np.full(shapes.count, -1)
        self._trees: list[TriangleTree] = []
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
            self.work += touches.work
        pair, slot, point, normal, gap = (np.concatenate(column) for column in zip(*found))
        self._normals = RowsByKey(keys[pair], normal)
        body = np.arange(len(posed.shape)) // self._shapes.count * self._bodies + self._shapes.body[posed.shape]
        return counts, Contacts(body[a[pair]], body[b[pair]], point, normal, gap, keys[pair] * _SLOTS + slot % _SLOTS)

    def _batches(
        self, posed: Posed, a: np.ndarray, b: np.ndarray, reach: np.ndarray, keys: np.ndarray
    ) -> Iterator[tuple[np.ndarray, PairResults]]:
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
        rows = np.flatnonzero((kind > PLANE) & (posed.kind[a] != SDF))
        if len(rows):
            yield rows, convex_against_mesh(posed, a[rows], b[rows], reach[rows], self._meshes(posed, b[rows]))
        rows = np.flatnonzero((kind > PLANE) & (posed.kind[a] == SDF))
        if len(rows):
            yield rows, self._sampled(posed, a[rows], b[rows], reach[rows])

    def _sampled(self, posed: Posed, a: np.ndarray, b: np.ndarray, reach: np.ndarray) -> PairResults:
        """Tests SDF meshes against meshes. The more pairs there are, the fewer points stand for each."""
        count = min(max(budgets.SDF_SAMPLES_A_STEP // len(a), budgets.FEWEST_SDF_SAMPLES), budgets.SDF_SAMPLES)
        local = np.stack([self._samples(one)[:count] for one in self._mesh[posed.shape[a]]])
        samples, distance = transform(self._pose(posed, a)[:, None], local), posed.offset[a] + posed.offset[b]
        return sdf_against_mesh(samples, self._triangles[posed.shape[a]], distance, reach, self._meshes(posed, b))

    def _meshes(self, posed: Posed, rows: np.ndarray) -> Meshes:
        """Builds the tree of each mesh when something first comes near it."""
        mesh = self._mesh[posed.shape[rows]]
        new = np.unique(mesh[self._tree_of[mesh] < 0])
        if len(new):
            planted = self._triangles[self._tree_of >= 0].sum() // budgets.TRIANGLES_PER_WORK
            self._tree_of[new] = len(self._trees) + np.arange(len(new))
            self._trees += [TriangleTree(self._geometry[index]) for index in new]
            self._forest = Forest(self._trees)
            self.work += int(budgets.WORK_PER_TREE * len(new) + planted)
        return Meshes(self._forest, self._tree_of[mesh], self._pose(posed, rows))

    def _pose(self, posed: Posed, rows: np.ndarray) -> np.ndarray:
        return product(posed.body_pose[rows], self._shapes.pose[posed.shape[rows]])
