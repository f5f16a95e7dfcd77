"""A stage's rigid bodies, the shapes of their colliders, and the filtered pairs and groups that keep shapes apart."""

from __future__ import annotations

from dataclasses import replace
from itertools import combinations_with_replacement
from typing import Collection, Iterator, Literal, Mapping, Sequence

import numpy as np
from pxr import Usd, UsdGeom

from simadvisor.scene.assets import limits, poses, triangles
from simadvisor.scene.assets.draft import Draft
from simadvisor.scene.assets.model import USD_APPROXIMATIONS, Body, Mesh, Shape, ShapeKind
from simadvisor.scene.assets.usd import prims
from simadvisor.scene.assets.usd.prims import Units, Visit

RIGID = "PhysicsRigidBodyAPI"
COLLIDER = "PhysicsCollisionAPI"

_TRIGGER = "PhysxTriggerAPI"
_MERGED = "PhysxMeshMergeCollisionAPI"

_KINDS: dict[str, ShapeKind] = {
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
_APPROXIMATIONS = {token: name for name, token in USD_APPROXIMATIONS.items()}


class Bodies:
    """Adds bodies, shapes and filters to a draft, and remembers which prim each came from."""

    def __init__(self, draft: Draft, units: Units, has_envs: bool) -> None:
        self.index: dict[str, int] = {}  # By the visit's name.
        self._shape_paths: list[str] = []  # The prim of each shape.
        self._draft, self._units, self._has_envs = draft, units, has_envs
        self._drawn: dict[int, list[Visit]] = {}

    def add(self, visit: Visit) -> None:
        if RIGID in visit.schemas:
            self._add_body(visit, _motion(visit))
        if not visit.prim.IsA(UsdGeom.Gprim) and visit.prim.GetTypeName() not in _KINDS:
            return
        rigid = visit.nearest(RIGID)
        # `CollisionAPI` on an Xform reaches all geometry below it, as far as the next body.
        owner = visit.nearest(COLLIDER, RIGID)
        if owner and COLLIDER in owner.schemas and prims.value(owner.prim, "physics:collisionEnabled", True):
            self._add_shape(visit, owner, rigid)
        elif rigid and visit.drawn:
            self._drawn.setdefault(self.index[rigid.name], []).append(visit)

    def mark_copied_visuals(self) -> None:
        """Importers write a mesh that is both drawn and collided with twice, and hide the collider's copy."""
        sizes: dict[int, set[int]] = {}
        for number, shape in enumerate(self._draft.shapes):
            if shape.mesh is not None and not shape.also_visual:
                if shape.body not in sizes:
                    drawn = self._drawn.get(shape.body, ())
                    sizes[shape.body] = {len(prims.value(visit.prim, "points", ())) for visit in drawn}
                self._draft.shapes[number] = replace(shape, also_visual=len(shape.mesh.vertices) in sizes[shape.body])

    def add_filtered_pairs(self, visits: Mapping[str, Visit], links: Mapping[str, set[int]]) -> None:
        """Either side of a pair may be a collider, a body or an articulation. `links` has the bodies of each root."""
        below: dict[str, set[int]] = {}
        on_body: dict[int, set[int]] = {}
        for number, shape in enumerate(self._draft.shapes):
            on_body.setdefault(shape.body, set()).add(number)
            for path in prims.lineage(shape.name):
                below.setdefault(path, set()).add(number)

        def shapes_of(path: str) -> set[int]:
            members = [self.index[path]] if path in self.index else links.get(path)
            return {shape for body in members for shape in on_body.get(body, ())} if members else below.get(path, set())

        for visit in visits.values():
            if "PhysicsFilteredPairsAPI" in visit.schemas:
                targets = prims.targets(visit.prim, "physics:filteredPairs")
                self._draft.add_filters((shapes_of(visit.name), shapes_of(target)) for target in targets)

    def add_groups(self, groups: Sequence[Visit], inverted: bool, as_one: Collection[str]) -> None:
        """With `inverted`, collision groups touch only those that they list. The paths in `as_one` are one group."""
        merged = {visit.name: prims.value(visit.prim, "physics:mergeGroup") or visit.name for visit in groups}
        merged.update({path: min(as_one) for path in as_one if path in merged})
        members: dict[str, set[int]] = {name: set() for name in merged.values()}
        listed: dict[str, set[str]] = {name: set() for name in merged.values()}
        for visit in groups:
            holds = Usd.CollectionAPI(visit.prim, "colliders").ComputeMembershipQuery().IsPathIncluded
            members[merged[visit.name]] |= {shape for shape, path in enumerate(self._shape_paths) if holds(path)}
            named = {merged[path] for path in prims.targets(visit.prim, "physics:filteredGroups") if path in merged}
            if not inverted and prims.value(visit.prim, "physics:invertFilteredGroups", False):
                named = set(members) - named
            listed[merged[visit.name]] |= named
        members = {name: shapes for name, shapes in members.items() if shapes}
        limits.check(len(members), limits.COLLISION_GROUPS, "collision groups with members", self._draft.path)
        apart = {
            name: {other for other in members if (other in listed[name] or name in listed[other]) != inverted}
            for name in members
        }
        self._draft.add_filters(_group_filters(members, apart))

    def _add_body(self, visit: Visit, motion: Literal["dynamic", "kinematic", "static"]) -> None:
        self._draft.check_numbers(visit.name, visit.affine)
        mass = prims.positive(visit.prim, "physics:mass") if "PhysicsMassAPI" in visit.schemas else None
        shared = self._has_envs and visit.actor is None
        body = Body(
            name=visit.name,
            pose=poses.split(visit.affine)[0],
            motion=motion,
            mass=mass and mass * self._units.kilograms,
            gravity=not prims.value(visit.prim, "physxRigidBody:disableGravity", False),
            actor=visit.prim.GetName() if shared else visit.actor or "",
            shared=shared,
        )
        self.index[visit.name] = self._draft.add_body(body)
        self._read_density(visit, self.index[visit.name])

    def _read_density(self, visit: Visit, body: int) -> None:
        if "PhysicsMassAPI" in visit.schemas and (density := prims.positive(visit.prim, "physics:density")):
            density *= self._units.kilograms / self._units.metres**3
            self._draft.bodies[body] = replace(self._draft.bodies[body], density=density)

    def _add_shape(self, visit: Visit, owner: Visit, rigid: Visit | None) -> None:
        kind = visit.prim.GetTypeName()
        if kind not in _KINDS:
            message = f"`{visit.name}` is a `{kind}` collider, which is not modelled."
            self._draft.skip_shape(message, "Use a mesh or a primitive.", visit.name)
            return
        if kind == "Mesh" and not len(prims.value(visit.prim, "points", ())):
            message = f"The collision mesh `{visit.name}` has no points."
            self._draft.skip_shape(message, "Restore the layer that holds its geometry.", visit.name)
            return
        merged = _MERGED in owner.schemas
        holder = rigid or (owner if merged else visit)
        if holder.name not in self.index:
            self._add_body(holder, "static")
        shape = _read_shape(visit, owner, self.index[holder.name], self._units.metres, self._draft)
        self._read_density(owner, shape.body)
        shape = replace(shape, trigger=_TRIGGER in owner.schemas)
        self._draft.add_shape(replace(shape, merge_group=owner.name) if merged and kind == "Mesh" else shape)
        self._shape_paths.append(str(visit.prim.GetPath()))


def _motion(visit: Visit) -> Literal["dynamic", "kinematic", "static"]:
    if not prims.value(visit.prim, "physics:rigidBodyEnabled", True):
        return "static"
    return "kinematic" if prims.value(visit.prim, "physics:kinematicEnabled", False) else "dynamic"


def _read_shape(visit: Visit, owner: Visit, body: int, metres: float, draft: Draft) -> Shape:
    """Returns the shape of a geometry prim, with the settings of `owner`, the prim that has `CollisionAPI`."""
    draft.check_numbers(visit.name, visit.affine)
    pose, stretch = poses.split(poses.inverse(draft.bodies[body].pose) @ visit.affine)
    shape = Shape(visit.name, body, _KINDS[visit.prim.GetTypeName()], pose)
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
    names = "points", "faceVertexCounts", "faceVertexIndices"
    points, counts, corners = (np.asarray(prims.value(prim, name, ())) for name in names)
    mesh = triangles.from_polygons(points, counts, corners, what)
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
        """`applied` is the default with the schema, and `bare` that without it, if they differ."""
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
            shrink_wrap=bool(prims.value(owner.prim, "physxConvexDecompositionCollision:shrinkWrap")),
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


def _group_filters(
    members: Mapping[str, set[int]], apart: Mapping[str, set[str]]
) -> Iterator[tuple[set[int], set[int]]]:
    """Yields the filters that hold whichever one of its groups the engine gives a shape: its releases differ.

    `members` has the shapes of each group, and `apart` the groups that it does not touch.
    """
    held: dict[int, list[str]] = {}
    for name, shapes in members.items():
        for shape in shapes:
            held.setdefault(shape, []).append(name)
    alike: dict[frozenset[str], set[int]] = {}
    for shape, names in held.items():
        alike.setdefault(frozenset(names), set()).add(shape)
    kept = list(alike)[: limits.COLLISION_GROUPS]  # Any further shapes are taken to touch everything.
    always_apart = {names: set.intersection(*(apart[name] for name in names)) for names in kept}
    for first, second in combinations_with_replacement(kept, 2):
        if second <= always_apart[first]:
            yield alike[first], alike[second]
