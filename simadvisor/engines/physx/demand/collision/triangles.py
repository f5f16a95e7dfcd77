"""Trees of boxes over meshes' triangles, queried with many oriented boxes at once."""

from __future__ import annotations

from typing import NamedTuple, Sequence

import numpy as np

from simadvisor.engines.physx.demand.arrays import best, cross, dot, greatest, length, unit
from simadvisor.engines.physx.demand.constants import budgets, chosen, tolerances
from simadvisor.scene.assets.model import Mesh

_GOLDEN_RATIO = (1 + np.sqrt(5)) / 2  # Maths: its multiples spread evenly between whole numbers.
_CELLS = 2**budgets.MORTON_BITS
# Each cell's number, with two zero bits put between its bits.
_SPREAD = np.sum([((np.arange(_CELLS) >> bit) & 1) << (3 * bit) for bit in range(budgets.MORTON_BITS)], axis=0)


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
        self.levels = [
            (low.take(order, axis=0), high.take(order, axis=0))
        ]  # From the triangles up to the one box around them all.
        while len(self.levels[-1][0]) > 1:
            low, high = self.levels[-1]
            self.levels.append((_of_each_run(np.minimum, low), _of_each_run(np.maximum, high)))


def _of_each_run(extreme: np.ufunc, corners: np.ndarray) -> np.ndarray:
    result = corners[:: budgets.TREE_BRANCHES].copy()
    for branch in range(1, budgets.TREE_BRANCHES):
        others = corners[branch :: budgets.TREE_BRANCHES]
        extreme(result[: len(others)], others, out=result[: len(others)])
    return result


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
    area = np.cumsum(np.sqrt(dot(normals, normals)))
    rng = np.random.default_rng(chosen.SEED)
    picked = np.searchsorted(area, (np.arange(count) + rng.random(count)) / count * area[-1])
    weights = np.diff(np.sort(rng.random((count, 2)), axis=1), axis=1, prepend=0.0, append=1.0)
    # In an order whose first few are spread over the whole surface too.
    order = np.argsort(np.arange(count) * _GOLDEN_RATIO % 1, kind="stable")
    return np.einsum("nc,nci->ni", weights, corners[picked])[order]
