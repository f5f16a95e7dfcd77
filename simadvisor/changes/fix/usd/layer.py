"""The layer as a whole: the original under it, and each kind of change in it."""

from __future__ import annotations

from pathlib import Path

from pxr import Sdf, Tf, Usd

from simadvisor.changes.asset_edit import is_lowered
from simadvisor.changes.fix import references
from simadvisor.changes.fix.order import Order, Output
from simadvisor.changes.fix.usd.authoring import FILTERED, FILTERS, Author
from simadvisor.changes.fix.usd.colliders import replace_colliders
from simadvisor.changes.fix.usd.mass import derived_mass, pin_mass
from simadvisor.scene.assets.draft import Draft
from simadvisor.scene.assets.finder import Finder
from simadvisor.scene.assets.usd import prims
from simadvisor.scene.assets.usd.articulations import ROOT
from simadvisor.scene.assets.usd.layers import Layers, cause_of
from simadvisor.scene.assets.usd.prims import read_units, select_variants
from simadvisor.scene.assets.usd.reader import open_first_env
from simadvisor.scene.assets.usd.walk import ENVS, OTHER_ENV, Scope, walk

_SHRINK_WRAP = "physxConvexDecompositionCollision:shrinkWrap"
_NOT_INHERITED = ("subLayers", "subLayerOffsets", "documentation", "comment", "primChildren")


def write(path: Path, finder: Finder, order: Order) -> Output:
    draft, written = Draft(path), Output()
    try:
        layers = Layers(path, finder)  # Copies, so nothing can be written to the original even by mistake.
        layer = _layer_over(layers.root)
        select_variants(layer, order.variants, draft)
        stage = open_first_env(layer)
        units = read_units(stage, draft)
        author = Author(stage, {visit.name: visit for visit in walk(stage, units.origin, Scope(), draft)}, units)
        _make_changes(author, order, written)
        if _has_other_envs(stage):
            written.notes.append(
                "The layer changes `env_0`. Other envs of the stage follow only if they inherit from it."
            )
        del author, stage  # A stage would try to load what the layer is about to name.
    except Tf.ErrorException as error:
        raise draft.error(f"no layer can be written over it: {cause_of(error)}") from error
    original = order.relative(path)
    layer.subLayerPaths = [original if original.startswith("../") or Path(original).is_absolute() else f"./{original}"]
    layer.documentation = references.header(original, order.variants)
    written.files[order.target] = layer.ExportToString()
    return written


def _layer_over(original: Sdf.Layer) -> Sdf.Layer:
    """Units, the up axis and the default prim count only in the top layer."""
    layer = Sdf.Layer.CreateAnonymous(".usda")
    for key in original.pseudoRoot.ListInfoKeys():
        if key not in _NOT_INHERITED:
            layer.pseudoRoot.SetInfo(key, original.pseudoRoot.GetInfo(key))
    layer.subLayerPaths = [original.identifier]
    return layer


def _make_changes(author: Author, order: Order, written: Output) -> None:
    asset, edit = order.asset, order.edit
    # All are found first, since a body's prims are gone once an instance around them is opened.
    masses = {body: derived_mass(author, order, body) for body in edit.shapes}
    for shape in asset.shapes:
        if edit.contact_offset and is_lowered(shape, edit.contact_offset) and "[" not in shape.name:
            offset = edit.contact_offset / author.units.metres
            author.set(author.owner(shape.name), "physxCollision:contactOffset", Sdf.ValueTypeNames.Float, offset)
    for body, shapes in edit.shapes.items():
        old = {shape.name: shape.material for shape in order.shapes_on(body) if edit.replaces(shape)}
        kept = [shape.name for shape in order.shapes_on(body) if not edit.replaces(shape)]
        written.wrapped += [path for path in old if prims.value(author.prim(author.owner(path)), _SHRINK_WRAP)]
        if pin_mass(author, asset.bodies[body].name, masses[body]):
            written.pinned.append(body)
        replace_colliders(author, asset.bodies[body].name, old, kept, shapes)
    for first, second in edit.apart:
        prim = author.open(asset.bodies[first].name)
        prim.AddAppliedSchema(FILTERS)
        prim.CreateRelationship(FILTERED, custom=False).AddTarget(asset.bodies[second].name)
    actors = {asset.bodies[tree.root].actor for tree in edit.no_self_collision}
    for visit in author.visits.values():
        if ROOT in visit.schemas and ("" in actors or visit.actor in actors):
            _turn_self_collision_off(author, visit.name)


def _turn_self_collision_off(author: Author, root: str) -> None:
    author.open(root).AddAppliedSchema("PhysxArticulationAPI")
    author.set(root, "physxArticulation:enabledSelfCollisions", Sdf.ValueTypeNames.Bool, False)
    if prims.value(author.open(root), "newton:selfCollisionEnabled"):
        author.set(root, "newton:selfCollisionEnabled", Sdf.ValueTypeNames.Bool, False)


def _has_other_envs(stage: Usd.Stage) -> bool:
    envs = stage.GetPrimAtPath(ENVS)
    return bool(envs) and any(map(OTHER_ENV.fullmatch, envs.GetPrimIndex().ComputePrimChildNames()[0]))
