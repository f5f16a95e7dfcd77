"""Turns one geometry prim into a collision shape."""

from __future__ import annotations

from dataclasses import replace

import numpy as np
from pxr import Usd

from simadvisor.scene.assets import poses, triangles
from simadvisor.scene.assets.draft import Draft
from simadvisor.scene.assets.model import Approximation, Mesh, Shape, ShapeKind
from simadvisor.scene.assets.usd import prims
from simadvisor.scene.assets.usd.walk import Visit

KINDS: dict[str, ShapeKind] = {
    "Mesh": "mesh",
    "Cube": "box",
    "Sphere": "sphere",
    "Capsule": "capsule",
    "Capsule_1": "capsule",
    "Cylinder": "cylinder",
    "Cylinder_1": "cylinder",
    "Cone": "cone",
    "Plane": "plane",
}
_APPROXIMATIONS: dict[str, Approximation] = {
    "meshSimplification": "simplified",
    "convexHull": "convex_hull",
    "convexDecomposition": "convex_decomposition",
    "sdf": "sdf",
    "sphereFill": "sphere_fill",
    "boundingCube": "bounding_box",
    "boundingSphere": "bounding_sphere",
}


def read_shape(visit: Visit, owner: Visit, body: int, metres: float, draft: Draft) -> Shape:
    """Returns the shape of a geometry prim, with the settings of `owner`, the prim that has `CollisionAPI`."""
    draft.check_numbers(visit.name, visit.affine)
    pose, stretch = poses.split(poses.inverse(draft.bodies[body].pose) @ visit.affine)
    shape = Shape(visit.name, body, KINDS[visit.prim.GetTypeName()], pose)
    if "PhysxCollisionAPI" in owner.schemas:
        contact = prims.positive(owner.prim, "physxCollision:contactOffset")
        rest = float(prims.value(owner.prim, "physxCollision:restOffset", 0.0))
        rest = rest if np.isfinite(rest) else 0.0
        shape = replace(shape, contact_offset=contact and contact * metres, rest_offset=rest * metres)
    if shape.kind != "mesh":
        return _sized(shape, visit.prim, np.linalg.norm(stretch, axis=0))
    mesh = triangles.transformed(_mesh(visit.prim, f"{draft.path}: `{visit.name}`"), stretch)
    return _approximated(replace(shape, mesh=mesh, also_visual=visit.drawn), owner)


def _mesh(prim: Usd.Prim, what: str) -> Mesh:
    arrays = (np.asarray(prims.value(prim, name, ())) for name in ("points", "faceVertexCounts", "faceVertexIndices"))
    mesh = triangles.from_polygons(next(arrays), next(arrays), next(arrays), what)
    return Mesh(mesh.vertices, mesh.faces[:, ::-1].copy()) if prims.value(prim, "orientation") == "leftHanded" else mesh


def _sized(shape: Shape, prim: Usd.Prim, scale: np.ndarray) -> Shape:
    """PhysX's round shapes cannot be stretched, so they take the largest scale across their axis."""
    if shape.kind == "box":
        return replace(shape, half_extents=poses.triple(scale * abs(prims.value(prim, "size", 2.0)) / 2))
    if shape.kind == "sphere":
        return replace(shape, half_extents=poses.triple([scale.max() * abs(prims.value(prim, "radius", 1.0))] * 3))
    along = {"X": 0, "Y": 1}.get(prims.value(prim, "axis"), 2)
    shape = replace(shape, pose=shape.pose @ poses.z_onto(np.eye(3)[along]))
    if shape.kind == "plane":
        return shape
    default = 0.5 if shape.kind == "capsule" else 1.0
    names = ("radiusTop", "radiusBottom") if prim.GetTypeName().endswith("_1") else ("radius",)
    radius = max(abs(prims.value(prim, name, default)) for name in names) * np.delete(scale, along).max()
    half_height = abs(prims.value(prim, "height", 2 * default)) * scale[along] / 2
    return replace(shape, half_extents=poses.triple((radius, radius, half_height)))


def _approximated(shape: Shape, owner: Visit) -> Shape:
    """Only `physics:approximation` says which of the applied cooking schemas is live."""

    def setting(schema: str, name: str, applied: int, bare: int | None = None) -> int:
        default = applied if bare is None or f"Physx{schema}CollisionAPI" in owner.schemas else bare
        return int(prims.positive(owner.prim, f"physx{schema}Collision:{name}") or default)

    token = prims.value(owner.prim, "physics:approximation") if "PhysicsMeshCollisionAPI" in owner.schemas else None
    shape = replace(shape, approximation=_APPROXIMATIONS.get(str(token), "none"))
    if shape.approximation == "convex_hull":
        return replace(shape, hull_vertex_limit=setting("ConvexHull", "hullVertexLimit", 64))
    if shape.approximation == "convex_decomposition":
        return replace(
            shape,
            max_pieces=setting("ConvexDecomposition", "maxConvexHulls", 32, bare=16),
            voxel_resolution=setting("ConvexDecomposition", "voxelResolution", 500_000, bare=100_000),
            hull_vertex_limit=setting("ConvexDecomposition", "hullVertexLimit", 64),
            error_percentage=float(prims.value(owner.prim, "physxConvexDecompositionCollision:errorPercentage", 10.0)),
        )
    if shape.approximation == "sphere_fill":
        return replace(
            shape,
            max_pieces=setting("SphereFill", "maxSpheres", 128),
            voxel_resolution=setting("SphereFill", "voxelResolution", 50_000, bare=100_000),
        )
    if shape.approximation == "sdf":
        resolution = int(prims.value(owner.prim, "physxSDFMeshCollision:sdfResolution", 256))
        if "PhysxSDFMeshCollisionAPI" not in owner.schemas or resolution <= 0:
            return replace(shape, approximation="none")
        return replace(shape, sdf_resolution=resolution)
    return shape
