"""The colliders that each approximation makes of one mesh, in the mesh's frame."""

from __future__ import annotations

from dataclasses import replace
from typing import Any, Sequence

import numpy as np

from simadvisor.engines.physx.cooking import hulls, sizes
from simadvisor.engines.physx.cooking.colliders import Collider, ColliderKind
from simadvisor.engines.physx.cooking.decomposition import decompose, hull_limit
from simadvisor.engines.physx.cooking.meshes import content_hash, rounded
from simadvisor.engines.physx.cooking.rough import rough_pieces
from simadvisor.engines.physx.cooking.spheres import fill
from simadvisor.scene.assets.model import Mesh, Shape

_UNMOVED = np.eye(4)
_SPECK = 1e-6  # In metres. A smaller mesh has nothing to cut or fill.


def part(kind: ColliderKind, **fields: Any) -> Collider:
    """Returns a collider that is yet to be given its shape and body."""
    return Collider(-1, -1, kind, **{"pose": _UNMOVED, **fields})


def hull(points: np.ndarray, vertex_limit: int, geometry: str) -> Collider:
    points = hulls.hull_points(hulls.thickened(points), vertex_limit)
    return _plain_hull(points, geometry, oblong=hulls.is_oblong(points))


def limits_of(shape: Shape) -> tuple[float, ...]:
    return (
        shape.max_pieces,
        shape.voxel_resolution,
        shape.error_percentage,
        shape.hull_vertex_limit,
        shape.sdf_resolution,
    )


def geometry_name(mesh: Mesh, method: str, shape: Shape) -> str:
    """Returns a name that is equal wherever `approximate` gives the same colliders."""
    return content_hash(mesh, method, limits_of(shape))


def approximate(mesh: Mesh, method: str, shape: Shape, name: str, hurry: bool = False) -> list[Collider]:
    """`mesh` is clean, `method` is an approximation or "height_field", and `shape` gives the limits."""
    if not len(mesh.vertices):
        return []
    if method == "bounding_box":
        return [_bounding_box(mesh.vertices)]
    if method == "bounding_sphere":
        return [_ball_around(mesh.vertices)]
    voxelized = method in ("convex_decomposition", "sphere_fill")
    mesh = mesh if method == "convex_hull" else rounded(mesh)
    if method == "convex_hull" or (voxelized and (not len(mesh.faces) or np.ptp(mesh.vertices, axis=0).max() < _SPECK)):
        return [hull(mesh.vertices, shape.hull_vertex_limit, name)]
    if voxelized:
        return [replace(piece, guessed=True) for piece in _pieces(mesh, method, shape, name, hurry)]
    if not len(mesh.faces):
        return []
    if method == "height_field":
        return [part("height_field", mesh=mesh, geometry=name, geometry_bytes=sizes.height_field_bytes(mesh))]
    if method == "sdf":
        return [part("sdf", mesh=mesh, geometry=name, geometry_bytes=sizes.sdf_bytes(mesh, shape.sdf_resolution))]
    return [part("triangle_mesh", mesh=mesh, geometry=name, geometry_bytes=sizes.triangle_mesh_bytes(mesh))]


def approximate_roughly(mesh: Mesh, method: str, shape: Shape, name: str) -> list[Collider]:
    """As `approximate`, but far quicker. A mesh that is to be cut up gets all the pieces that its limit allows."""
    if not len(mesh.vertices) or method not in ("convex_hull", "bounding_box", "convex_decomposition", "sphere_fill"):
        return approximate(mesh, method, shape, name)
    if method in ("convex_hull", "bounding_box") or not len(mesh.faces):
        return [_plain_hull(hulls.rough_points(mesh.vertices), name, rough=True)]
    pieces = rough_pieces(rounded(mesh), hull_limit(shape.max_pieces))
    if method == "sphere_fill":
        return [replace(_ball_around(points), guessed=True, rough=True) for points in pieces]
    return [_plain_hull(points, f"{name}/{index}", guessed=True, rough=True) for index, points in enumerate(pieces)]


def _plain_hull(points: np.ndarray, geometry: str, **flags: bool) -> Collider:
    return part("convex_hull", points=points, geometry=geometry, geometry_bytes=sizes.hull_bytes(len(points)), **flags)


def _ball_around(points: np.ndarray) -> Collider:
    centre = (points.min(axis=0) + points.max(axis=0)) / 2
    return _sphere([*centre, np.linalg.norm(points - centre, axis=1).max()])


def _pieces(mesh: Mesh, method: str, shape: Shape, name: str, hurry: bool) -> list[Collider]:
    if method == "sphere_fill":
        return [_sphere(row) for row in fill(mesh, shape.max_pieces, shape.voxel_resolution)]
    pieces = decompose(mesh, shape.max_pieces, shape.voxel_resolution, shape.error_percentage, hurry)
    if len(pieces) == 1:
        return [hull(pieces[0], shape.hull_vertex_limit, f"{name}/0")]
    # A piece is at least a voxel thick, and is not judged for being oblong.
    return [_plain_hull(hulls.hull_points(one, shape.hull_vertex_limit), f"{name}/{i}") for i, one in enumerate(pieces)]


def _sphere(centre_and_radius: Sequence[float]) -> Collider:
    pose = np.eye(4)
    pose[:3, 3] = centre_and_radius[:3]
    return part("sphere", pose=pose, half_extents=(float(centre_and_radius[3]),) * 3)


def _bounding_box(points: np.ndarray) -> Collider:
    axes, extents = hulls.principal_box(points)
    pose = np.eye(4)
    pose[:3, :3] = axes.T
    pose[:3, 3] = ((points @ axes.T).min(axis=0) + extents / 2) @ axes
    return part("box", pose=pose, half_extents=tuple((extents / 2).tolist()))
