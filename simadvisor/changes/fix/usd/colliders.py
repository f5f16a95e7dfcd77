"""Puts new colliders on a body, and takes the old ones out of the physics."""

from __future__ import annotations

import re
from typing import Collection, Mapping, Sequence

import numpy as np
from pxr import Gf, Sdf, Usd, UsdGeom, Vt

from simadvisor.changes.fix.usd.authoring import FILTERED, FILTERS, Author
from simadvisor.scene.assets.model import Shape
from simadvisor.scene.assets.usd import materials, prims
from simadvisor.scene.assets.usd.bodies import COLLIDER, RIGID

_OF_COLLISION = re.compile(rf"{materials.OF_CONTACT.pattern}|\w+CollisionAPI|physx\w+Collision:|physics:approximation")
_BINDING = "material:binding:physics"


def replace_colliders(
    author: Author, body: str, old: Mapping[str, str], kept: Sequence[str], new: Sequence[Shape]
) -> None:
    """`old` has the path and the material of each of the body's shapes that go, and `kept` the paths of the rest."""
    if author.open(body).IsInstance():
        author.prim(body).SetInstanceable(False)
    owners = list(dict.fromkeys(map(author.owner, old)))
    for shape in new:
        path, like = _define(author, body, shape), next(one for one in old if old[one] == shape.material)
        _make_collider(author, path, like, materials.OF_CONTACT)
        _join_filters(author, path, body, like)
    for path in kept:
        if author.owner(path) in owners:
            _make_collider(author, path, path, _OF_COLLISION)
    gone = dict.fromkeys(filter(None, (_hidden_branch(author, body, path, old) for path in old)))
    for owner in owners:
        if gone.keys().isdisjoint(prims.lineage(owner)):
            _remove_collision(author.open(owner))
    for path in gone:
        author.open(path).SetActive(False)


def _define(author: Author, body: str, shape: Shape) -> str:
    path = f"{body}/{shape.name.rpartition('/')[2]}"
    while author.prim(path):
        path += "_"
    affine, (radius, _, height) = author.into_prim(body) @ shape.pose, shape.half_extents
    if shape.mesh is not None:
        points = (shape.mesh.vertices @ affine[:3, :3].T + affine[:3, 3]).astype(np.float32)
        faces = shape.mesh.faces if np.linalg.det(affine) > 0 else shape.mesh.faces[:, ::-1]
        form = UsdGeom.Mesh.Define(author.stage, path)
        form.CreatePointsAttr(Vt.Vec3fArray.FromNumpy(points))
        form.CreateFaceVertexCountsAttr([3] * len(faces))
        form.CreateFaceVertexIndicesAttr(faces.ravel().tolist())
        form.CreateSubdivisionSchemeAttr("none")
        form.GetPrim().AddAppliedSchema("PhysicsMeshCollisionAPI")
        form.GetPrim().CreateAttribute(
            "physics:approximation", Sdf.ValueTypeNames.Token, False, Sdf.VariabilityUniform
        ).Set("convexHull")
    elif shape.kind == "box":
        form = UsdGeom.Cube.Define(author.stage, path)
        form.CreateSizeAttr(2.0)
        affine = affine @ np.diag([*shape.half_extents, 1.0])
    else:
        form = (UsdGeom.Sphere if shape.kind == "sphere" else UsdGeom.Capsule).Define(author.stage, path)
        form.CreateRadiusAttr(radius)
        if shape.kind == "capsule":
            form.CreateHeightAttr(2 * height)
            form.CreateAxisAttr("Z")
    if shape.mesh is None:
        form.AddTransformOp().Set(Gf.Matrix4d(affine.T.tolist()))
    form.CreateExtentAttr(UsdGeom.Boundable.ComputeExtentFromPlugins(form, prims.START))
    form.CreatePurposeAttr("guide")  # So it is not drawn.
    return path


def _make_collider(author: Author, path: str, like: str, settings: re.Pattern[str]) -> None:
    """Gives a prim the material of the shape `like`, and those of its schemas and attributes that match `settings`."""
    owner = author.owner(like)
    for schema in (COLLIDER, *sorted(filter(settings.match, author.visits[owner].schemas))):
        author.open(path).AddAppliedSchema(schema)
    for attribute in author.prim(owner).GetAuthoredAttributes():
        if settings.match(attribute.GetName()) and attribute.Get(prims.START) is not None:
            author.set(path, attribute.GetName(), attribute.GetTypeName(), attribute.Get(prims.START))
    material = materials.bound(author.prim(like))
    if material and material != materials.bound(author.prim(path)):
        author.prim(path).AddAppliedSchema("MaterialBindingAPI")
        author.prim(path).CreateRelationship(_BINDING, custom=False).SetTargets([material.GetPath()])


def _join_filters(author: Author, path: str, body: str, like: str) -> None:
    """Filters and groups that name the body hold for its new collider as they are. Others name a prim below it."""
    below = {one for one in prims.lineage(like) if one.startswith(f"{body}/")}
    others: list[str] = []
    for visit in author.visits.values():
        prim = author.prim(visit.name) if "[" not in visit.name else None
        if prim and FILTERS in visit.schemas:
            targets = prims.targets(prim, FILTERED)
            others += targets if visit.name in below else [visit.name] if below.intersection(targets) else []
        if prim and prim.GetTypeName() == "PhysicsCollisionGroup":
            holds = Usd.CollectionAPI(prim, "colliders").ComputeMembershipQuery().IsPathIncluded
            if holds(like) != holds(path):
                side = "includes" if holds(like) else "excludes"
                author.open(visit.name).CreateRelationship(f"collection:colliders:{side}", False).AddTarget(path)
    if others:
        author.prim(path).AddAppliedSchema(FILTERS)
        author.prim(path).CreateRelationship(FILTERED, custom=False).SetTargets(list(dict.fromkeys(others)))


def _hidden_branch(author: Author, body: str, shape: str, old: Collection[str]) -> str | None:
    """Returns the prim to deactivate for an old collider that is not drawn: its own, or an instance that is all such.

    An instance that goes whole need not be opened, which would have each env compose its meshes for itself.
    """

    def is_spare(path: str) -> bool:
        visit = author.visits[path]
        if path in old:
            return not visit.drawn
        prim = author.prim(path)
        is_folder = not prim.IsA(UsdGeom.Gprim) and prim.GetTypeName() in ("", "Xform", "Scope", "GeomSubset")
        return is_folder and RIGID not in visit.schemas

    for path in reversed(prims.lineage(shape)):
        can_go = path.startswith(f"{body}/") and (path == shape or author.prim(path).IsInstance())
        if can_go and all(is_spare(name) for name in author.visits if f"{name}/".startswith(f"{path}/")):
            return path
    return None


def _remove_collision(prim: Usd.Prim) -> None:
    """The schemas go, since a framework may switch every collider that it finds on again."""
    for schema in prims.schemas(prim):
        if schema.endswith("CollisionAPI"):
            prim.RemoveAppliedSchema(schema)
