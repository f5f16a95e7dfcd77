"""Reads a USD file, or an open stage, in this process and as omni.physx does.

This package imports `pxr`, so read a file through `assets.read`, which knows where that is safe.
"""

from __future__ import annotations

import re
from dataclasses import replace
from pathlib import Path
from typing import Literal

from pxr import Sdf, Tf, Usd, UsdUtils

from simadvisor.errors import AdvisorError
from simadvisor.scene.assets.draft import Draft
from simadvisor.scene.assets.finder import Finder
from simadvisor.scene.assets.model import Asset
from simadvisor.scene.assets.usd import joints, prims
from simadvisor.scene.assets.usd.bodies import COLLIDER, Bodies
from simadvisor.scene.assets.usd.joints import ROOT, add_articulations
from simadvisor.scene.assets.usd.layers import MISSING, Layers, cause_of, check_expansion
from simadvisor.scene.assets.usd.prims import FIRST_ENV, OTHER_ENV, Scope, Visit, read_units, select_variants, walk
from simadvisor.scene.spec import Loading

_DEFORMABLES: dict[str, Literal["volume", "surface", "particles"]] = {
    "PhysxDeformableBodyAPI": "volume",
    "OmniPhysicsVolumeDeformableSimAPI": "volume",
    "PhysxDeformableSurfaceAPI": "surface",
    "OmniPhysicsSurfaceDeformableSimAPI": "surface",
    "PhysxParticleClothAPI": "particles",
    "PhysxParticleSetAPI": "particles",
}
# What a missing layer held cannot be known, so its name and its prim's are all there is to go by.
_LOOKS = re.compile(r"visual|looks|material|texture|light|sensor|camera|render", re.IGNORECASE)
_PHYSICS = re.compile(r"colli|physics|physx", re.IGNORECASE)


def read_usd(path: Path, finder: Finder, loading: Loading) -> Asset:
    draft = Draft(path)
    # While this lives, USD hands it the warnings that it would print.
    warnings = UsdUtils.CoalescingDiagnosticDelegate()
    try:
        layers = Layers(path, finder)
        check_expansion(layers.root, path)
        select_variants(layers.root, dict(loading.variants), draft)
        stage = open_first_env(layers.root)
        _check_composition([warning.commentary for warning in warnings.TakeUncoalescedDiagnostics()], draft)
        for reference, fault in layers.missing_sublayers.items():
            if _may_collide(reference):
                _lack(reference, fault, path.name, draft)
        visits = _read_stage(stage, Scope(), draft, loading.groups)
        for number, shape in enumerate(draft.shapes):  # Only a file's shapes can be changed, so only they need this.
            visit = visits[shape.merge_group or shape.name]
            owner = visit.nearest(COLLIDER) or visit
            draft.shapes[number] = replace(shape, material=prims.contact_material(visit.prim, owner.prim))
    except Tf.ErrorException as error:
        raise draft.error(f"not a readable USD file: {cause_of(error)}") from error
    except (TypeError, ValueError, AttributeError, OverflowError) as error:
        raise draft.error(f"a value has a type that its schema does not allow ({error}).") from error
    finally:
        del warnings
    return draft.finish()


def read_open_stage(stage: Usd.Stage, scope: Scope) -> Asset:
    """Reads a stage that the host application has open, and leaves it as it is."""
    draft = Draft(Path("the built scene"))
    _read_stage(stage, scope, draft)
    return draft.finish()


def open_first_env(root: Sdf.Layer) -> Usd.Stage:
    """Composes all but the copies of the first env, of which a saved stage can hold thousands."""
    stage = Usd.Stage.OpenMasked(root, Usd.StagePopulationMask([FIRST_ENV]))
    if not stage.GetPrimAtPath(FIRST_ENV):
        return Usd.Stage.Open(root)
    mask = [FIRST_ENV]
    for kept in map(Sdf.Path, prims.lineage(FIRST_ENV)):
        parent = kept.GetParentPath()
        siblings = stage.GetPrimAtPath(parent).GetPrimIndex().ComputePrimChildNames()[0]
        mask += [parent.AppendChild(name) for name in siblings if name != kept.name and not OTHER_ENV.fullmatch(name)]
    stage.SetPopulationMask(Usd.StagePopulationMask(mask))
    return stage


def _check_composition(warnings: list[str], draft: Draft) -> None:
    for warning in warnings:
        place = re.match(r"In <([^>]*)>", warning)
        where = place[1] if place else "/"
        if re.search(r"Cycle detected|has cycles", warning):
            raise draft.error(f"the references or sublayers at `{where}` form a loop.")
        if re.search(r"Unresolved \w+ prim path", warning) and _may_collide(where):
            message = f"`{where}` refers to a prim that does not exist, so any colliders in it are left out."
            draft.note("missing-collider", message, "Correct the reference, or set the layer's default prim.", where)


def _read_stage(stage: Usd.Stage, scope: Scope, draft: Draft, with_groups: bool = True) -> dict[str, Visit]:
    units = read_units(stage, draft)
    visits = {visit.name: visit for visit in walk(stage, units.origin, scope, draft)}
    has_envs = not scope.envs.isdisjoint(visits)
    bodies = Bodies(draft, units, has_envs)
    for visit in visits.values():
        draft.deformables += [kind for schema, kind in _DEFORMABLES.items() if schema in visit.schemas][:1]
        if not visit.nearest("OmniPhysicsDeformableBodyAPI", *_DEFORMABLES):
            bodies.add(visit)
        draft.materials += "PhysicsMaterialAPI" in visit.schemas and (visit.actor is not None or not has_envs)
        _note_missing_layers(visit, draft)
    bodies.mark_copied_visuals()

    def of_type(*types: str) -> list[Visit]:
        return [visit for visit in visits.values() if visit.prim.GetTypeName() in types]

    joint_visits = []
    for visit in of_type(*joints.JOINT_TYPES):
        if joint := joints.read_joint(visit, visits, bodies, units, draft):
            draft.add_joint(joint)
            joint_visits.append(visit)
    roots = [visit for visit in visits.values() if ROOT in visit.schemas]
    links = add_articulations(roots, joint_visits, bodies.index, draft)
    if not has_envs:
        _assume_torque_control(draft)

    inverted = False
    for scene in of_type("PhysicsScene")[:1]:
        rate = prims.positive(scene.prim, "physxScene:timeStepsPerSecond")
        draft.dt = rate and 1 / rate
        inverted = bool(prims.value(scene.prim, "physxScene:invertCollisionGroupFilter", False))
    bodies.add_filtered_pairs(visits, links)
    if with_groups:
        bodies.add_groups(of_type("PhysicsCollisionGroup"), inverted, as_one=scope.env_groups)
    return visits


def _assume_torque_control(draft: Draft) -> None:
    """A robot file with no drive at all gets its actuators from the task."""
    if not any(axis.driven for joint in draft.joints for axis in joint.axes):
        for number in (number for tree in draft.articulations for number in tree.joints):
            joint = draft.joints[number]
            draft.joints[number] = replace(joint, axes=tuple(replace(axis, driven=True) for axis in joint.axes))


def _note_missing_layers(visit: Visit, draft: Draft) -> None:
    for reference, fault in (visit.prim.GetCustomDataByKey(MISSING) or {}).items():
        if visit.nearest(COLLIDER) or _may_collide(reference, visit.name, visit.prim.GetTypeName()):
            _lack(reference, fault, visit.name, draft)


def _lack(reference: str, fault: str, where: str, draft: Draft) -> None:
    if fault:
        raise AdvisorError(fault)
    draft.note_missing(reference, where)


def _may_collide(*paths: str) -> bool:
    """Judges by the last name in each path, or by an earlier one such as `Looks` or `visuals`."""
    names = " ".join(name for path in paths for name in path.split("/")[-2:])
    return bool(_PHYSICS.search(names)) or not _LOOKS.search(names)
