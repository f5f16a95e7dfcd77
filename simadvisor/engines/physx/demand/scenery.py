"""The static world around an env: where its copies stand, which shapes are near enough to pose, and its meshes."""

from __future__ import annotations

import math
from typing import Sequence

import numpy as np

from simadvisor.engines.physx.constants import budgets, chosen, tolerances
from simadvisor.engines.physx.cooking.colliders import Collider
from simadvisor.engines.physx.cooking.exact import product, snapped
from simadvisor.engines.physx.demand.arrays import length, transform
from simadvisor.scene.assets.triangles import cell_size
from simadvisor.scene.model import Scene


class Scenery:
    """A rough box around each collider at spawn. A plane's is all of space."""

    def __init__(self, scene: Scene, colliders: Sequence[Collider]) -> None:
        self._scene, bodies = scene, scene.model.bodies
        self._body = np.array([one.body for one in colliders])
        self.static = np.array([body.motion == "static" for body in bodies])[self._body]
        self._shared = np.array([body.shared for body in bodies])[self._body]
        self._plane = np.array([one.kind == "plane" for one in colliders])

        local = _local_boxes(colliders)
        body_poses = np.array([body.pose for body in bodies])[self._body]
        pose = product(body_poses, np.array([one.pose for one in colliders]))
        half = (local[:, 1] - local[:, 0]) / 2
        self.size = length(half)
        centre, reach = transform(pose, local.mean(axis=1)), np.einsum("sij,sj->si", np.abs(pose[:, :3, :3]), half)
        reach[self._plane] = tolerances.FAR
        self._low, self._high = (snapped(centre + side * reach, tolerances.SCENERY_STEP) for side in (-1, 1))

    def sites(self, copies: int) -> np.ndarray:
        """Returns (n, 3) places, so that each of so many copies stands on its own part of any shared terrain."""
        if self._scene.sites:
            return snapped(np.array(self._scene.sites), tolerances.LENGTH_STEP)
        return np.pad(self._grid_sites(copies), ((0, 0), (0, 1)))

    def _grid_sites(self, copies: int) -> np.ndarray:
        ground, layout, rng = self._shared & ~self._plane, self._scene.layout, np.random.default_rng(chosen.SEED)
        if not ground.any():
            return np.zeros((copies, 2))
        low, high = self._low[ground, :2].min(axis=0), self._high[ground, :2].max(axis=0)
        cells = layout.spawn_points or budgets.TERRAIN_SITES
        columns = math.ceil(math.sqrt(cells))
        rows = math.ceil(cells / columns)
        cell = np.arange(cells) if cells <= budgets.TERRAIN_SITES else rng.integers(cells, size=budgets.TERRAIN_SITES)
        sites = np.stack([cell // columns - (rows - 1) / 2, cell % columns - (columns - 1) / 2], axis=1)
        sites = sites * layout.spacing + rng.uniform(-1, 1, sites.shape) * layout.spawn_jitter
        sites = sites[(np.abs(sites - (low + high) / 2) < chosen.TERRAIN_REACH * (high - low)).all(axis=1)]
        if not len(sites):
            return np.zeros((copies, 2))
        return snapped(sites[np.resize(rng.permutation(len(sites)), copies)], tolerances.LENGTH_STEP)

    def weights(self, sites: np.ndarray) -> np.ndarray:
        """Returns how many colliders each stands for: 1 if it may be touched, and 0 if it is left out.

        A sample of the far ones stands for them all, since they still pair with other envs.
        """
        weights = np.ones(len(self.static))
        for shared, places in ((False, np.zeros((1, 3))), (True, np.unique(sites, axis=0))):
            rows = np.flatnonzero(self.static & (self._shared == shared))
            if len(rows) <= budgets.NEAR_STATICS + budgets.FAR_STATICS:
                continue
            distance = self._distances(rows, places)
            ranked = rows[np.lexsort((*self._high[rows].T, *self._low[rows].T, distance))]
            far = ranked[max(budgets.NEAR_STATICS, np.count_nonzero(distance == 0)) :]
            sample = far[:: max(len(far) // budgets.FAR_STATICS, 1)]
            weights[far] = 0
            weights[sample] = len(far) / max(len(sample), 1)
        return weights

    def _distances(self, rows: np.ndarray, places: np.ndarray) -> np.ndarray:
        """Returns how far each of these colliders is from where anything moves, for envs that stand at `places`."""
        nearest, low, high = np.full(len(rows), np.inf), self._low[rows], self._high[rows]
        for start, end in zip(*self._columns(budgets.MOST_COLUMNS // len(places))):
            for shift in places:
                gap = np.maximum(np.maximum(low - (end + shift), start + shift - high), 0.0)
                nearest = np.minimum(nearest, length(gap))
        return nearest

    def _columns(self, most: int) -> tuple[np.ndarray, np.ndarray]:
        """Returns up to `most` boxes that hold every moving shape, all that it can reach, and all that is under it."""
        model, moving = self._scene.model, ~self.static
        low, high = self._low.copy(), self._high.copy()
        root = np.full(len(model.bodies), -1)
        for tree in model.articulations:
            root[[tree.root, *(model.joints[index].child for index in tree.joints)]] = tree.root
        links = np.flatnonzero(root[self._body] >= 0)
        robot = root[self._body[links]]
        corners = np.full((2, len(root), 3), -np.inf)
        np.maximum.at(corners[0], robot, -low[links])
        np.maximum.at(corners[1], robot, high[links])
        reach = length(corners.sum(axis=0)[robot])[:, None]
        low[links], high[links] = low[links] - reach, high[links] + reach
        low[:, 2] = -tolerances.FAR

        order = np.flatnonzero(moving)[np.lexsort((*high[moving].T, *low[moving].T[::-1]))]
        if not len(order):
            return low[:0], high[:0]
        starts = np.arange(0, len(order), math.ceil(len(order) / most))
        return np.minimum.reduceat(low[order], starts), np.maximum.reduceat(high[order], starts)


def terrain_cell(scene: Scene, colliders: Sequence[Collider]) -> float | None:
    """Returns the side of a typical cell of the finest shared mesh, if there is one."""
    return finest_cell([one for one in colliders if scene.model.bodies[one.body].shared])


def finest_cell(colliders: Sequence[Collider]) -> float | None:
    """As `terrain_cell`, for any meshes."""
    meshes = {id(one.mesh): one.mesh for one in colliders if one.mesh is not None}
    return min(map(cell_size, meshes.values()), default=None)


def _local_boxes(colliders: Sequence[Collider]) -> np.ndarray:
    """Returns (colliders, 2, 3) corners, in each collider's own frame."""
    half = np.array([one.half_extents for one in colliders], dtype=float)
    half[:, 2] += half[:, 0] * np.array([one.kind == "capsule" for one in colliders])
    boxes, known = np.stack([-half, half], axis=1), {}
    for row, one in enumerate(colliders):
        points = one.mesh.vertices if one.mesh else one.points
        if points is not None:
            if id(points) not in known:
                known[id(points)] = np.array([points.min(axis=0), points.max(axis=0)])
            boxes[row] = known[id(points)]
    return boxes
