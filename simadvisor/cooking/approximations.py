"""The colliders that each approximation makes of one mesh, in the mesh's frame."""

from __future__ import annotations

from dataclasses import replace
from typing import Any, Sequence

import numpy as np

from simadvisor.assets.model import Mesh, Shape
from simadvisor.cooking import hulls, sizes
from simadvisor.cooking.colliders import Collider, ColliderKind
from simadvisor.cooking.decomposition import decompose
from simadvisor.cooking.meshes import content_hash
from simadvisor.cooking.spheres import fill

_SPECK = 1e-6  # In metres. A smaller mesh has nothing to cut or fill.


def part(kind: ColliderKind, **fields: Any) -> Collider:
    """Returns a collider that is yet to be given its shape and body."""
    return Collider(-1, -1, kind, **{"pose": np.eye(4), **fields})


def hull(points: np.ndarray, vertex_limit: int, geometry: str) -> Collider:
    points = hulls.hull_points(hulls.thickened(points), vertex_limit)
    size = sizes.hull_bytes(len(points))
    return part("convex_hull", points=points, oblong=hulls.is_oblong(points), geometry=geometry, geometry_bytes=size)


def geometry_name(mesh: Mesh, method: str, shape: Shape) -> str:
    """Returns a name that is equal wherever `approximate` gives the same colliders."""
    limits = (shape.max_pieces, shape.voxel_resolution, shape.error_percentage, shape.hull_vertex_limit)
    return content_hash(mesh, method, limits, shape.sdf_resolution)


def approximate(mesh: Mesh, method: str, shape: Shape, name: str) -> list[Collider]:
    """`mesh` is clean, `method` is an approximation or "height_field", and `shape` gives the limits."""
    if not len(mesh.vertices):
        return []
    if method == "bounding_box":
        return [_bounding_box(mesh.vertices)]
    if method == "bounding_sphere":
        centre = (mesh.vertices.min(axis=0) + mesh.vertices.max(axis=0)) / 2
        return [_sphere([*centre, np.linalg.norm(mesh.vertices - centre, axis=1).max()])]
    voxelized = method in ("convex_decomposition", "sphere_fill")
    if method == "convex_hull" or (voxelized and (not len(mesh.faces) or np.ptp(mesh.vertices, axis=0).max() < _SPECK)):
        return [hull(mesh.vertices, shape.hull_vertex_limit, name)]
    if voxelized:
        return [replace(piece, guessed=True) for piece in _pieces(mesh, method, shape, name)]
    if not len(mesh.faces):
        return []
    if method == "height_field":
        return [part("height_field", mesh=mesh, geometry=name, geometry_bytes=sizes.height_field_bytes(mesh))]
    if method == "sdf":
        return [part("sdf", mesh=mesh, geometry=name, geometry_bytes=sizes.sdf_bytes(mesh, shape.sdf_resolution))]
    return [part("triangle_mesh", mesh=mesh, geometry=name, geometry_bytes=sizes.triangle_mesh_bytes(mesh))]


def _pieces(mesh: Mesh, method: str, shape: Shape, name: str) -> list[Collider]:
    if method == "sphere_fill":
        return [_sphere(row) for row in fill(mesh, shape.max_pieces, shape.voxel_resolution)]
    pieces = decompose(mesh, shape.max_pieces, shape.voxel_resolution, shape.error_percentage)
    return [hull(points, shape.hull_vertex_limit, f"{name}/{index}") for index, points in enumerate(pieces)]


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
