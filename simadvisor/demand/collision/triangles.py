"""A tree of boxes over a mesh's triangles, queried with many oriented boxes at once."""

from __future__ import annotations

import numpy as np

from simadvisor.assets.model import Mesh
from simadvisor.demand.arrays import best, cross, dot, length, unit
from simadvisor.demand.constants import budgets, chosen, tolerances

_GOLDEN_RATIO = (1 + 5**0.5) / 2  # Maths: its multiples spread evenly between whole numbers.
_CELLS = 2**budgets.MORTON_BITS
# Each cell's number, with two zero bits put between its bits.
_SPREAD = np.sum([((np.arange(_CELLS) >> bit) & 1) << (3 * bit) for bit in range(budgets.MORTON_BITS)], axis=0)


class TriangleTree:
    """Triangles in Morton order, with a box around each run of 4, of 16 and so on. All is in the mesh's frame."""

    def __init__(self, mesh: Mesh) -> None:
        first, second, third = (mesh.vertices[column] for column in mesh.faces.T)
        low, high = np.minimum(np.minimum(first, second), third), np.maximum(np.maximum(first, second), third)
        middle = low + high - 2 * mesh.vertices.min(axis=0)
        cell = (middle * ((_CELLS - 1) / max(middle.max(), tolerances.TINY))).astype(int)
        order = np.argsort(_SPREAD[cell[:, 0]] | _SPREAD[cell[:, 1]] << 1 | _SPREAD[cell[:, 2]] << 2, kind="stable")
        self._vertices, self._faces = mesh.vertices, mesh.faces[order]
        low, high = low[order], high[order]
        self._levels = [((low + high) / 2, (high - low) / 2)]
        branches = budgets.TREE_BRANCHES
        while len(low) > branches:
            starts = np.arange(0, len(low), branches)
            low, high = np.minimum.reduceat(low, starts), np.maximum.reduceat(high, starts)
            self._levels.insert(0, ((low + high) / 2, (high - low) / 2))

    def corners(self, triangles: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Returns the triangles' (n, 3 corners, 3) points and their normals."""
        points = self._vertices[self._faces[triangles]]
        return points, unit(cross(points[:, 1] - points[:, 0], points[:, 2] - points[:, 0]))

    def near(
        self, centre: np.ndarray, axes: np.ndarray, half: np.ndarray, reach: np.ndarray, beam: int, fair: bool = False
    ) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """Returns boxes, triangles whose bounds are within their reach, and how many such triangles each stands for.

        Only the `beam` nearest branches of each box are followed at each level, which bounds the cost on a fine mesh.
        If `fair`, they are chosen without regard to distance, so that they are a sample of all.
        """
        bounds = np.einsum("qij,qj->qi", np.abs(axes), half)
        box, node, weight = np.arange(len(centre)), np.zeros(len(centre), dtype=int), np.ones(len(centre))
        branches = budgets.TREE_BRANCHES
        for middle, size in self._levels:
            box, node = np.repeat(box, branches), (node[:, None] * branches + np.arange(branches)).ravel()
            box, node = box[node < len(middle)], node[node < len(middle)]
            offset = middle[node] - centre[box]
            outside = np.abs(offset) - size[node] - bounds[box]
            gap = np.maximum(np.maximum(outside[:, 0], outside[:, 1]), outside[:, 2])
            keep = gap <= reach[box]
            box, node = box[keep], node[keep]
            counts = np.bincount(box, minlength=len(centre))
            if counts.max(initial=0) > beam:
                local = np.abs(np.einsum("qi,qij->qj", offset[keep], axes[box])) - half[box]
                # Boxes in a tree overlap, so the distance to the middle decides between those that all touch.
                score = np.maximum(gap[keep], 0.0) + chosen.BRANCH_CENTRE_WEIGHT * length(np.maximum(local, 0.0))
                followed = best(box, node * _GOLDEN_RATIO % 1 if fair else score, beam)
                box, node, weight = box[followed], node[followed], weight * np.maximum(counts / beam, 1.0)
        return box, node, weight[box]


def surface_points(mesh: Mesh, count: int) -> np.ndarray:
    """Returns `count` points spread over the surface, the same on every run."""
    corners = mesh.vertices[mesh.faces]
    normals = cross(corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 0])
    area = np.cumsum(np.sqrt(dot(normals, normals)))
    rng = np.random.default_rng(chosen.SEED)
    picked = np.searchsorted(area, (np.arange(count) + rng.random(count)) / count * area[-1])
    return np.einsum("nc,nci->ni", rng.dirichlet((1, 1, 1), count), corners[picked])
