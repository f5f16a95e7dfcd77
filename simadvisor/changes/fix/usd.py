"""Writes a layer over a USD file, with new colliders and the masses that the old ones gave, filters and offsets.

It imports `pxr`, so it runs only in the child process of `scene.assets.process`.
"""

from __future__ import annotations

import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Collection, Mapping, Sequence

import numpy as np
from pxr import Gf, Sdf, Tf, Usd, UsdGeom, UsdPhysics, Vt

from simadvisor.changes import touching
from simadvisor.changes.asset_edit import is_lowered
from simadvisor.changes.fix import folder, masses
from simadvisor.changes.fix.masses import Mass
from simadvisor.changes.fix.writer import WriterInput, WriterOutput
from simadvisor.scene.assets import poses
from simadvisor.scene.assets.defaults import DENSITY
from simadvisor.scene.assets.draft import Draft
from simadvisor.scene.assets.finder import Finder
from simadvisor.scene.assets.model import Shape
from simadvisor.scene.assets.usd import open_first_env, prims
from simadvisor.scene.assets.usd.bodies import COLLIDER, RIGID
from simadvisor.scene.assets.usd.joints import ROOT
from simadvisor.scene.assets.usd.layers import Layers, cause_of
from simadvisor.scene.assets.usd.prims import ENVS, OTHER_ENV, Scope, Units, Visit, read_units, select_variants, walk

_MASS, _FILTERS, _FILTERED = "PhysicsMassAPI", "PhysicsFilteredPairsAPI", "physics:filteredPairs"
_BINDING = "material:binding:physics"
_OF_COLLISION = re.compile(rf"{prims.OF_CONTACT.pattern}|\w+CollisionAPI|physx\w+Collision:|physics:approximation")
_NOT_INHERITED = ("subLayers", "subLayerOffsets", "documentation", "comment", "primChildren")
_ONLY_FIRST_ENV = "The layer changes `env_0`. Other envs of the stage follow only if they inherit from it."


@dataclass(frozen=True)
class _Author:
    """Writes opinions on prims that may be inside instances."""

    stage: Usd.Stage
    visits: Mapping[str, Visit]  # Of the original. Their prims may have expired, so they are looked up anew.
    units: Units

    def prim(self, path: str) -> Usd.Prim:
        return self.stage.GetPrimAtPath(path)

    def open(self, path: str) -> Usd.Prim:
        """Returns a prim that takes opinions. Each instance around it stops being one, which USD demands for that."""
        for above in reversed(prims.lineage(path)[1:]):
            if self.prim(above).IsInstance():
                self.prim(above).SetInstanceable(False)
        return self.prim(path)

    def set(self, path: str, name: str, kind: Sdf.ValueTypeName, value: Any) -> None:
        self.open(path).CreateAttribute(name, kind, custom=False).Set(value)

    def owner(self, shape: str) -> str:
        """Returns the prim that makes a shape a collider: its own, or an ancestor."""
        visit = self.visits[shape].nearest(COLLIDER)
        assert visit is not None
        return visit.name

    def into_prim(self, body: str) -> np.ndarray:
        """Returns the matrix from a body's frame in metres to its prim's coordinates, which may be scaled."""
        affine = self.visits[body].affine
        return np.linalg.inv(affine) @ poses.split(affine)[0]


def write(path: Path, finder: Finder, given: WriterInput) -> WriterOutput:
    draft, written = Draft(path), WriterOutput()
    try:
        layers = Layers(path, finder)  # Copies, so nothing can be written to the original even by mistake.
        layer = _layer_over(layers.root)
        select_variants(layer, given.variants, draft)
        stage = open_first_env(layer)
        units = read_units(stage, draft)
        author = _Author(stage, {visit.name: visit for visit in walk(stage, units.origin, Scope(), draft)}, units)
        _make_changes(author, given, written)
        if _has_other_envs(stage):
            written.notes.append(_ONLY_FIRST_ENV)
        del author, stage  # A stage would try to load what the layer is about to name.
    except Tf.ErrorException as error:
        raise draft.error(f"no layer can be written over it: {cause_of(error)}") from error
    original = given.relative(path)
    layer.subLayerPaths = [original if original.startswith("../") or Path(original).is_absolute() else f"./{original}"]
    layer.documentation = folder.header(original, given.variants)
    written.files[given.target] = layer.ExportToString()
    return written


def _layer_over(original: Sdf.Layer) -> Sdf.Layer:
    """Units, the up axis and the default prim count only in the top layer."""
    layer = Sdf.Layer.CreateAnonymous(".usda")
    for key in original.pseudoRoot.ListInfoKeys():
        if key not in _NOT_INHERITED:
            layer.pseudoRoot.SetInfo(key, original.pseudoRoot.GetInfo(key))
    layer.subLayerPaths = [original.identifier]
    return layer


def _has_other_envs(stage: Usd.Stage) -> bool:
    envs = stage.GetPrimAtPath(ENVS)
    return bool(envs) and any(map(OTHER_ENV.fullmatch, envs.GetPrimIndex().ComputePrimChildNames()[0]))


def _make_changes(author: _Author, given: WriterInput, written: WriterOutput) -> None:
    asset, edit = given.asset, given.edit
    # All are found first, since a body's prims are gone once an instance around them is opened.
    derived = {body: _derived_mass(author, given, body) for body in edit.shapes}
    for shape in asset.shapes:
        if edit.contact_offset and is_lowered(shape, edit.contact_offset) and "[" not in shape.name:
            offset = edit.contact_offset / author.units.metres
            author.set(author.owner(shape.name), "physxCollision:contactOffset", Sdf.ValueTypeNames.Float, offset)
    for body, shapes in edit.shapes.items():
        old = {shape.name: shape.material for shape in given.shapes_on(body) if edit.replaces(shape)}
        kept = [shape.name for shape in given.shapes_on(body) if not edit.replaces(shape)]
        if _pin_mass(author, asset.bodies[body].name, derived[body]):
            written.pinned.append(body)
        _replace_colliders(author, asset.bodies[body].name, old, kept, shapes)
    for first, second in edit.apart:
        pairs = UsdPhysics.FilteredPairsAPI.Apply(author.open(asset.bodies[first].name))
        pairs.CreateFilteredPairsRel().AddTarget(asset.bodies[second].name)
    actors = {asset.bodies[tree.root].actor for tree in edit.no_self_collision}
    for visit in author.visits.values():
        if ROOT in visit.schemas and ("" in actors or visit.actor in actors):
            _turn_self_collision_off(author, visit.name)


def _turn_self_collision_off(author: _Author, root: str) -> None:
    author.open(root).AddAppliedSchema("PhysxArticulationAPI")
    author.set(root, "physxArticulation:enabledSelfCollisions", Sdf.ValueTypeNames.Bool, False)
    if prims.value(author.open(root), "newton:selfCollisionEnabled"):
        author.set(root, "newton:selfCollisionEnabled", Sdf.ValueTypeNames.Bool, False)


def _replace_colliders(
    author: _Author, body: str, old: Mapping[str, str], kept: Sequence[str], new: Sequence[Shape]
) -> None:
    """`old` has the path and the material of each of the body's shapes that go, and `kept` the paths of the rest."""
    if author.open(body).IsInstance():
        author.prim(body).SetInstanceable(False)
    owners = list(dict.fromkeys(map(author.owner, old)))
    for shape in new:
        path, like = _define(author, body, shape), next(one for one in old if old[one] == shape.material)
        _make_collider(author, path, like, prims.OF_CONTACT)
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


def _define(author: _Author, body: str, shape: Shape) -> str:
    path = f"{body}/{shape.name.rpartition('/')[2]}"
    while author.prim(path):
        path += "_"
    affine, (radius, _, height) = author.into_prim(body) @ shape.pose, shape.half_extents
    if shape.mesh is not None:
        points = touching.moved(affine, shape.mesh.vertices).astype(np.float32)
        faces = shape.mesh.faces if np.linalg.det(affine) > 0 else shape.mesh.faces[:, ::-1]
        form = UsdGeom.Mesh.Define(author.stage, path)
        form.CreatePointsAttr(Vt.Vec3fArray.FromNumpy(points))
        form.CreateFaceVertexCountsAttr([3] * len(faces))
        form.CreateFaceVertexIndicesAttr(faces.ravel().tolist())
        form.CreateSubdivisionSchemeAttr("none")
        UsdPhysics.MeshCollisionAPI.Apply(form.GetPrim()).CreateApproximationAttr("convexHull")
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


def _make_collider(author: _Author, path: str, like: str, settings: re.Pattern[str]) -> None:
    """Gives a prim the material of the shape `like`, and those of its schemas and attributes that match `settings`."""
    owner = author.owner(like)
    for schema in (COLLIDER, *sorted(filter(settings.match, author.visits[owner].schemas))):
        author.open(path).AddAppliedSchema(schema)
    for attribute in author.prim(owner).GetAuthoredAttributes():
        if settings.match(attribute.GetName()) and attribute.Get(prims.START) is not None:
            author.set(path, attribute.GetName(), attribute.GetTypeName(), attribute.Get(prims.START))
    material = prims.bound_material(author.prim(like))
    if material and material != prims.bound_material(author.prim(path)):
        author.prim(path).AddAppliedSchema("MaterialBindingAPI")
        author.prim(path).CreateRelationship(_BINDING, custom=False).SetTargets([material.GetPath()])


def _join_filters(author: _Author, path: str, body: str, like: str) -> None:
    """Filters and groups that name the body hold for its new collider as they are. Others name a prim below it."""
    below = {one for one in prims.lineage(like) if one.startswith(f"{body}/")}
    others: list[str] = []
    for visit in author.visits.values():
        prim = author.prim(visit.name) if "[" not in visit.name else None
        if prim and _FILTERS in visit.schemas:
            targets = prims.targets(prim, _FILTERED)
            others += targets if visit.name in below else [visit.name] if below.intersection(targets) else []
        if prim and prim.GetTypeName() == "PhysicsCollisionGroup":
            holds = Usd.CollectionAPI(prim, "colliders").ComputeMembershipQuery().IsPathIncluded
            if holds(like) != holds(path):
                side = "includes" if holds(like) else "excludes"
                author.open(visit.name).CreateRelationship(f"collection:colliders:{side}", False).AddTarget(path)
    if others:
        pairs = UsdPhysics.FilteredPairsAPI.Apply(author.prim(path))
        pairs.CreateFilteredPairsRel().SetTargets(list(dict.fromkeys(others)))


def _hidden_branch(author: _Author, body: str, shape: str, old: Collection[str]) -> str | None:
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


def _derived_mass(author: _Author, given: WriterInput, body: int) -> Mass:
    """Returns what PhysX derives from a body's old colliders, by UsdPhysics' rules."""
    name, units = given.asset.bodies[body].name, author.units
    prim = author.prim(name)
    stretch = given.stretches[body]
    parts = [_of_collider(author, shape, name, solid, stretch) for shape, solid in given.old_masses[body].items()]
    whole, mass = masses.total(parts).stretched(stretch), _positive(prim, "mass")
    whole = whole.with_mass(mass * units.kilograms) if mass else whole
    centre = _centre(prim)
    return whole if centre is None else whole.about((np.linalg.inv(author.into_prim(name)) @ (*centre, 1))[:3])


def _pin_mass(author: _Author, body: str, derived: Mass) -> bool:
    """Authors whatever the body left to its colliders, and returns whether it left anything."""
    prim, units, kinds = author.prim(body), author.units, Sdf.ValueTypeNames
    moments, axes = derived.principal()
    values = {}
    if not _positive(prim, "mass"):
        values["mass"] = kinds.Float, derived.mass / units.kilograms
    if _centre(prim) is None:
        values["centerOfMass"] = kinds.Point3f, Gf.Vec3f(*(author.into_prim(body) @ (*derived.centre, 1))[:3])
    if not np.any(_authored(prim, "diagonalInertia", 0.0)):
        values["diagonalInertia"] = kinds.Float3, Gf.Vec3f(*moments / (units.kilograms * units.metres**2))
        values["principalAxes"] = kinds.Quatf, Gf.Quatf(*poses.to_quaternion(axes))
    if values:
        author.open(body).AddAppliedSchema(_MASS)
    for name, (kind, value) in values.items():
        author.set(body, f"physics:{name}", kind, value)
    return bool(values)


def _of_collider(author: _Author, shape: str, body: str, solid: Mass, stretch: np.ndarray) -> Mass:
    """A collider's own mass comes first, then its density, its body's, and its material's."""
    units, collider = author.units, author.prim(author.owner(shape))
    mass = _positive(collider, "mass")
    if mass and author.owner(shape) == shape:
        return solid.with_mass(mass * units.kilograms / abs(np.linalg.det(stretch)))
    material = prims.bound_material(author.prim(shape))
    density = _positive(collider, "density") or _positive(author.prim(body), "density")
    if material and "PhysicsMaterialAPI" in prims.schemas(material):
        density = density or prims.positive(material, "physics:density")
    return solid.times(density * units.kilograms / units.metres**3 if density else DENSITY)


def _authored(prim: Usd.Prim, name: str, default: object) -> np.ndarray:
    return np.array(prims.value(prim, f"physics:{name}", default) if _MASS in prims.schemas(prim) else default)


def _positive(prim: Usd.Prim, name: str) -> float | None:
    return prims.positive(prim, f"physics:{name}") if _MASS in prims.schemas(prim) else None


def _centre(prim: Usd.Prim) -> np.ndarray | None:
    centre = _authored(prim, "centerOfMass", np.inf)
    return centre if np.isfinite(centre).all() else None
