"""Writes collision shapes as USD prims."""

from __future__ import annotations

from typing import Mapping

import numpy as np

from simadvisor.engines.physx.runner.usda import Prim, targets, vector
from simadvisor.scene.assets.model import Shape

_APPROXIMATIONS = {
    "none": "none",
    "simplified": "meshSimplification",
    "convex_hull": "convexHull",
    "convex_decomposition": "convexDecomposition",
    "sdf": "sdf",
    "sphere_fill": "sphereFill",
    "bounding_box": "boundingCube",
    "bounding_sphere": "boundingSphere",
}


def write_shapes(body: Prim, shapes: Mapping[int, Shape]) -> dict[int, Prim]:
    """Adds one body's shapes, and returns for each the prim that is its collider."""
    colliders = {}
    merged: dict[str, Prim] = {}
    for index, shape in shapes.items():
        if shape.merge_group is None:
            colliders[index] = _geometry(body, shape)
            _collide(colliders[index], shape)
            if shape.mesh is not None:
                _approximate(colliders[index], shape)
            continue
        if shape.merge_group not in merged:
            group = merged[shape.merge_group] = body.add("merged")
            _collide(group, shape)
            members = [other for other in shapes.values() if other.merge_group == shape.merge_group]
            _approximate(group, next((other for other in members if other.mesh is not None), shape))
            includes = f"rel collection:collisionmeshes:includes = {targets([group.path])}"
            group.apply("PhysxMeshMergeCollisionAPI", includes)
        colliders[index] = merged[shape.merge_group]
        _geometry(colliders[index], shape)
    return colliders


def bounds(shape: Shape, body_pose: np.ndarray) -> np.ndarray:
    """Returns the low and high corners of a box around the shape. A plane is taken to be level."""
    pose = body_pose @ shape.pose
    if shape.mesh is not None:
        points = shape.mesh.vertices @ pose[:3, :3].T + pose[:3, 3]
        return np.array([points.min(axis=0), points.max(axis=0)])
    half = np.array([np.inf, np.inf, 0.0]) if shape.kind == "plane" else np.abs(pose[:3, :3]) @ _half_size(shape)
    return np.array([pose[:3, 3] - half, pose[:3, 3] + half])


def _half_size(shape: Shape) -> tuple[float, float, float]:
    x, y, z = shape.half_extents
    return x, y, z + x if shape.kind == "capsule" else z


def _geometry(parent: Prim, shape: Shape) -> Prim:
    name = "collider"  # Not its own: the engine mistakes a shape for the link if they are named alike.
    if shape.mesh is not None:  # USD has no height field, so one is written as its triangles.
        prim = parent.add(name, "Mesh").place(shape.pose)
        prim.lines += [
            f"int[] faceVertexCounts = {[3] * len(shape.mesh.faces)}",
            f"int[] faceVertexIndices = {shape.mesh.faces.ravel().tolist()}",
            f"point3f[] points = [{', '.join(map(vector, shape.mesh.vertices.tolist()))}]",
        ]
    elif shape.kind == "box":
        prim = parent.add(name, "Cube").place(shape.pose, [2 * half for half in shape.half_extents])
        prim.lines.append("double size = 1")
    else:
        prim = parent.add(name, shape.kind.capitalize()).place(shape.pose)
        if shape.kind != "sphere":
            prim.lines.append('uniform token axis = "Z"')
        if shape.kind != "plane":
            prim.lines.append(f"double radius = {shape.half_extents[0]:.9g}")
        if shape.kind not in ("sphere", "plane"):
            prim.lines.append(f"double height = {2 * shape.half_extents[2]:.9g}")
    return prim


def _collide(prim: Prim, shape: Shape) -> None:
    prim.apply("PhysicsCollisionAPI")
    if shape.trigger:
        prim.apply("PhysxTriggerAPI")
    if shape.contact_offset is not None or shape.rest_offset:
        prim.apply("PhysxCollisionAPI", f"float physxCollision:restOffset = {shape.rest_offset:.9g}")
    if shape.contact_offset is not None:
        prim.lines.append(f"float physxCollision:contactOffset = {shape.contact_offset:.9g}")


def _approximate(prim: Prim, shape: Shape) -> None:
    kind = "none" if shape.kind == "height_field" else shape.approximation
    prim.apply("PhysicsMeshCollisionAPI", f'uniform token physics:approximation = "{_APPROXIMATIONS[kind]}"')
    if kind == "convex_hull":
        limit = f"int physxConvexHullCollision:hullVertexLimit = {shape.hull_vertex_limit}"
        prim.apply("PhysxConvexHullCollisionAPI", limit)
    elif kind == "convex_decomposition":
        prim.apply(
            "PhysxConvexDecompositionCollisionAPI",
            f"int physxConvexDecompositionCollision:maxConvexHulls = {shape.max_pieces}",
            f"int physxConvexDecompositionCollision:voxelResolution = {shape.voxel_resolution}",
            f"int physxConvexDecompositionCollision:hullVertexLimit = {shape.hull_vertex_limit}",
            f"float physxConvexDecompositionCollision:errorPercentage = {shape.error_percentage:.9g}",
        )
    elif kind == "sphere_fill":
        prim.apply(
            "PhysxSphereFillCollisionAPI",
            f"int physxSphereFillCollision:maxSpheres = {shape.max_pieces}",
            f"int physxSphereFillCollision:voxelResolution = {shape.voxel_resolution}",
        )
    elif kind == "sdf":
        prim.apply("PhysxSDFMeshCollisionAPI", f"int physxSDFMeshCollision:sdfResolution = {shape.sdf_resolution}")
