"""A scene's colliders as arrays. Each convex one is a set of points grown by a radius."""

from __future__ import annotations

import itertools
from typing import Sequence

import numpy as np

from simadvisor.engines.physx.constants import budgets, tolerances
from simadvisor.engines.physx.cooking.colliders import Collider
from simadvisor.engines.physx.cooking.exact import product, shortened, significant, sine_and_cosine
from simadvisor.engines.physx.cooking.hulls import hull_points, principal_box
from simadvisor.engines.physx.demand.arrays import length
from simadvisor.scene.assets import defaults
from simadvisor.scene.model import Scene

SPHERE, CAPSULE, BOX, HULL, ROUND, PLANE, MESH, SDF = range(8)  # Maths: labels, whose order is relied on.

_KINDS = {
    "sphere": SPHERE,
    "capsule": CAPSULE,
    "box": BOX,
    "convex_hull": HULL,
    "cylinder": ROUND,
    "cone": ROUND,
    "plane": PLANE,
    "triangle_mesh": MESH,
    "height_field": MESH,
    "sdf": SDF,
}
BOX_CORNERS = np.array(list(itertools.product((-1.0, 1.0), repeat=3)))  # Maths: those of a cube.
_ANGLES = 2 * np.pi / budgets.ROUND_POINTS * np.arange(budgets.ROUND_POINTS)
_CIRCLE = np.stack([*sine_and_cosine(_ANGLES), -np.ones(len(_ANGLES))], axis=1)


class Shapes:
    """One row for each collider. Points, boxes and poses are in the frame of the collider's body."""

    def __init__(self, scene: Scene, colliders: Sequence[Collider], stands_for: np.ndarray | None = None) -> None:
        """`stands_for` is how many colliders each one is, where most of a large scene's are left out."""
        self.colliders = colliders
        self.count = len(colliders)
        self.stands_for = np.ones(self.count) if stands_for is None else stands_for
        self.kind = np.array([_KINDS[one.kind] for one in colliders], dtype=int)
        self.body = np.array([one.body for one in colliders], dtype=int)
        self.pose = np.array([one.pose for one in colliders]).reshape(-1, 4, 4)
        self.radius = np.array([one.half_extents[0] for one in colliders]) * (self.kind <= CAPSULE)
        padded, self.point_count, turn = _outlines(colliders)
        points = product(self.pose[:, :3, :3], padded) + self.pose[:, :3, 3:]
        self.reach = np.abs(points).max(axis=(1, 2), keepdims=True)
        self.points = shortened(points, tolerances.LOCAL_BITS, self.reach)  # (shapes, 3, points)

        # A close oriented box around each.
        self.axes = product(self.pose[:, :3, :3], turn)
        along = product(self.axes.transpose(0, 2, 1), points)
        self.half = np.ptp(along, axis=2) / 2 + self.radius[:, None]
        self.centre = np.einsum("sij,sj->si", self.axes, (along.min(axis=2) + along.max(axis=2)) / 2)
        self.size = np.where(self.kind == PLANE, tolerances.FAR, length(self.half))  # A bounding radius.

        floor = defaults.least_contact_offset(scene.dt)
        thinnest = np.ptp(padded, axis=2).min(axis=1) + 2 * self.radius
        automatic = np.maximum(floor, defaults.CONTACT_OFFSET_SHARE * thinnest)
        automatic[self.kind == PLANE] = defaults.PLANE_CONTACT_OFFSET
        authored = [scene.model.shapes[one.shape] for one in colliders]
        offsets = [
            auto + max(shape.rest_offset, 0.0) if shape.contact_offset is None else shape.contact_offset
            for shape, auto in zip(authored, automatic)
        ]
        self.offset = significant(np.array(offsets), tolerances.AMOUNT_DIGITS)


class Posed:
    """The shapes in each copy's frame, as rows of copy * shapes + shape."""

    def __init__(self, shapes: Shapes, bodies: np.ndarray) -> None:
        self.copies = len(bodies)
        self.shape = np.tile(np.arange(shapes.count), self.copies)
        poses = bodies[:, shapes.body]
        self.body_pose, turn, move = poses.reshape(-1, 4, 4), poses[..., :3, :3], poses[..., :3, 3]
        points = shortened(turn, tolerances.TURN_BITS, 1.0) @ shapes.points
        points += move[..., None]
        largest = 2 * shapes.reach + np.abs(move).sum(axis=2)[..., None, None]
        self.points = shortened(points, tolerances.POINT_BITS, largest).reshape(len(self.shape), 3, -1)
        self.axes = product(turn, shapes.axes).reshape(-1, 3, 3)
        self.centre = (np.einsum("ksij,sj->ksi", turn, shapes.centre) + move).reshape(-1, 3)
        self.kind, self.radius = shapes.kind[self.shape], shapes.radius[self.shape]
        self.half, self.size, self.offset = shapes.half[self.shape], shapes.size[self.shape], shapes.offset[self.shape]
        self.point_count = shapes.point_count[self.shape]

        # The broadphase's boxes. That of an upright plane is the half of space below it, and of a tilted one all space.
        grown = (self.radius + self.offset)[:, None]
        self.low, self.high = self.points.min(axis=2) - grown, self.points.max(axis=2) + grown
        plane = self.kind == PLANE
        normal = self.axes[plane, :, 2]
        self.low[plane] = np.where(normal < -tolerances.UPRIGHT, self.low[plane], -tolerances.FAR)
        self.high[plane] = np.where(normal > tolerances.UPRIGHT, self.high[plane], tolerances.FAR)


def _outlines(colliders: Sequence[Collider]) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Returns each collider's (3, points) padded with repeats, their number, and the axes of a box around them."""
    numbers: dict[object, int] = {}
    keys = [(one.kind, one.half_extents, id(one.points), id(one.mesh)) for one in colliders]
    rows = [numbers.setdefault(key, len(numbers)) for key in keys]
    distinct = list(dict(zip(rows, colliders)).values())
    local = [_points(one) for one in distinct]
    counts = np.array([len(points) for points in local])
    starts, columns = np.cumsum(counts) - counts, np.arange(max(counts.max(), 2)) % counts[:, None]
    padded = np.concatenate(local)[starts[:, None] + columns].swapaxes(1, 2)
    turns = np.tile(np.eye(3), (len(local), 1, 1))
    hulls = [row for row, one in enumerate(distinct) if one.kind in ("convex_hull", "sdf")]
    for row in hulls[: budgets.FITTED_BOXES]:
        turns[row] = principal_box(local[row])[0].T
    return np.ascontiguousarray(padded[rows]), counts[rows], turns[rows]


def _points(collider: Collider) -> np.ndarray:
    half = np.array(collider.half_extents)
    if collider.points is not None:
        return collider.points
    if collider.mesh is not None:
        if collider.kind == "sdf":
            return hull_points(collider.mesh.vertices, budgets.SDF_HULL_POINTS)
        low, high = collider.mesh.vertices.min(axis=0), collider.mesh.vertices.max(axis=0)
        return (low + high) / 2 + BOX_CORNERS * (high - low) / 2
    if collider.kind == "box":
        return BOX_CORNERS * half
    if collider.kind == "capsule":
        return np.array([[0, 0, -half[2]], [0, 0, half[2]]])
    if collider.kind in ("cylinder", "cone"):
        return np.concatenate([_CIRCLE, -_CIRCLE if collider.kind == "cylinder" else [[0, 0, 1]]]) * half
    return np.zeros((1, 3))
