"""Turns an asset's authored shapes into the engine's colliders."""

from __future__ import annotations

from dataclasses import replace
from typing import Iterator

import numpy as np

from simadvisor.assets.model import Asset, Mesh, Shape
from simadvisor.cooking import hulls, sizes
from simadvisor.cooking.colliders import Collider, ColliderKind
from simadvisor.cooking.decomposition import decompose
from simadvisor.cooking.meshes import cleaned, content_hash, joined
from simadvisor.physx import Engine


def cook(asset: Asset, engine: Engine) -> tuple[Collider, ...]:
    """Returns the colliders in the order of their shapes. A mesh with nothing usable in it gives none."""
    cooked: dict[str, list[Collider]] = {}
    colliders = []
    for index, shape in _merged(asset.shapes):
        if shape.kind in ("mesh", "height_field"):
            parts = _cook_mesh(shape, asset.bodies[shape.body].motion == "dynamic", cooked)
        else:
            parts = [_cook_primitive(shape, engine)]
        for part in parts:
            oblong = part.oblong and engine.oblong_hulls_on_cpu
            colliders.append(replace(part, shape=index, body=shape.body, pose=shape.pose @ part.pose, oblong=oblong))
    return tuple(colliders)


def _merged(shapes: tuple[Shape, ...]) -> Iterator[tuple[int, Shape]]:
    """Yields the shapes by index, with the meshes of each merge group joined under the first of them."""
    groups: dict[object, list[int]] = {}
    for index, shape in enumerate(shapes):
        merges = shape.merge_group is not None and shape.kind == "mesh" and shape.mesh is not None
        groups.setdefault((shape.body, shape.merge_group) if merges else index, []).append(index)
    for members in groups.values():
        first = shapes[members[0]]
        if len(members) > 1:
            meshes = [cleaned(mesh) for mesh in (shapes[i].mesh for i in members) if mesh is not None]
            first = replace(first, pose=np.eye(4), mesh=joined(meshes, [shapes[i].pose for i in members]))
        yield members[0], first


def _cook_primitive(shape: Shape, engine: Engine) -> Collider:
    assert shape.kind != "mesh"
    if shape.kind in ("cylinder", "cone") and not engine.has_convex_cores:
        radius, _, half_height = shape.half_extents
        # The engine scales one unit hull, which is never oblong.
        points = hulls.round_hull(radius, half_height, pointed=shape.kind == "cone")
        return replace(
            _part("convex_hull"), points=points, geometry=shape.kind, geometry_bytes=sizes.hull_bytes(len(points))
        )
    return replace(_part(shape.kind), half_extents=shape.half_extents)


def _cook_mesh(shape: Shape, dynamic: bool, cooked: dict[str, list[Collider]]) -> list[Collider]:
    if shape.mesh is None:
        return []
    mesh = cleaned(shape.mesh)
    method: str = "height_field" if shape.kind == "height_field" else shape.approximation
    if method in ("none", "simplified", "height_field") and dynamic:
        method = "convex_hull"
    needs_triangles = method not in ("convex_hull", "bounding_box", "bounding_sphere")
    if not len(mesh.faces if needs_triangles else mesh.vertices):
        return []
    limits = (shape.max_pieces, shape.voxel_resolution, shape.error_percentage, shape.hull_vertex_limit)
    name = content_hash(mesh, method, limits, shape.sdf_resolution)
    if name not in cooked:
        cooked[name] = _approximate(mesh, method, shape, name)
    return cooked[name]


def _approximate(mesh: Mesh, method: str, shape: Shape, name: str) -> list[Collider]:
    """Returns the colliders of one mesh, in its own frame."""
    if method == "convex_hull":
        return [_hull(mesh.vertices, shape.hull_vertex_limit, name)]
    if method in ("convex_decomposition", "sphere_fill"):
        pieces = decompose(mesh, shape.max_pieces, shape.voxel_resolution, shape.error_percentage)
        parts = [_hull(piece, shape.hull_vertex_limit, f"{name}/{i}") for i, piece in enumerate(pieces)]
        return [replace(part, guessed=True) for part in parts]
    if method in ("bounding_box", "bounding_sphere"):
        centre = (mesh.vertices.min(axis=0) + mesh.vertices.max(axis=0)) / 2
        pose = np.eye(4)
        pose[:3, 3] = centre
        if method == "bounding_box":
            return [replace(_part("box"), pose=pose, half_extents=tuple((np.ptp(mesh.vertices, axis=0) / 2).tolist()))]
        radius = float(np.linalg.norm(mesh.vertices - centre, axis=1).max())
        return [replace(_part("sphere"), pose=pose, half_extents=(radius, radius, radius))]
    if method == "height_field":
        return [replace(_part("height_field"), mesh=mesh, geometry=name, geometry_bytes=sizes.height_field_bytes(mesh))]
    if method == "sdf":
        size = sizes.sdf_bytes(mesh, max(shape.sdf_resolution, 1))
        return [replace(_part("sdf"), mesh=mesh, geometry=name, geometry_bytes=size)]
    return [replace(_part("triangle_mesh"), mesh=mesh, geometry=name, geometry_bytes=sizes.triangle_mesh_bytes(mesh))]


def _hull(points: np.ndarray, limit: int, name: str) -> Collider:
    points = hulls.hull_points(hulls.thickened(points), limit)
    size = sizes.hull_bytes(len(points))
    return replace(
        _part("convex_hull"), points=points, oblong=hulls.is_oblong(points), geometry=name, geometry_bytes=size
    )


def _part(kind: ColliderKind) -> Collider:
    """Returns a collider that is yet to be given its shape and body."""
    return Collider(-1, -1, kind, np.eye(4))
