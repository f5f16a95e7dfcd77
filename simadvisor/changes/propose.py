"""Finds the changes that could lower a scene's demand. Those of hulls are in `hulls.py`."""

from __future__ import annotations

import math
from dataclasses import replace

import numpy as np

from simadvisor.changes import codes, hulls
from simadvisor.changes.asset_edit import is_lowered
from simadvisor.changes.case import Case
from simadvisor.engines.physx.cooking.meshes import areas
from simadvisor.scene.assets.defaults import least_contact_offset
from simadvisor.scene.assets.model import Mesh, Shape
from simadvisor.scene.model import Scene
from simadvisor.scene.spec import Change
from simadvisor.support.findings import leaf, listed

_OFFSET_CUT = 4
_MORE_POINTS = 4
_FINE = 1000  # Triangles. A mesh with fewer is a floor or a prop, not terrain.
_SAMPLE = 4096  # Triangles from which a terrain's cell size is measured.


def propose(case: Case) -> list[Change]:
    """Returns all the changes that apply, the most promising first. Filtering pairs is slow to work out, so is last."""
    proposers = _self_collision_off, hulls.fewer, hulls.as_primitives, _smaller_offset, _env_ids, _spread, _coarser
    found = sorted(filter(None, (proposer(case) for proposer in proposers)), key=lambda change: -change.promise)
    return found + [_filter_pairs(change) for change in found if change.code == codes.SELF_COLLISION_OFF]


def _self_collision_off(case: Case) -> Change | None:
    sources = [one for one in case.figures.sources if one.kind == "self" and case.wishes.allows(one.actor)]
    names = tuple(dict.fromkeys(one.actor for one in sorted(sources, key=lambda one: -one.contacts - one.shape_pairs)))
    if not names:
        return None

    return Change(
        codes.SELF_COLLISION_OFF,
        f"Turn self-collision off on {listed(names)}",
        "links pass through one another",
        names,
        case.links(names),
        {"self_collision": False},
        promise=case.share(lambda one: one.kind == "self"),
    )


def _filter_pairs(off: Change) -> Change:
    """Turns self-collision off only between some links. Which ones is found as the change is made."""
    cost = "a rare pose may let a pair pass through; the broadphase still finds these pairs"
    return Change(codes.FILTER_PAIRS, "Filter pairs of links", cost, off.actors, promise=off.promise)


def _smaller_offset(case: Case) -> Change | None:
    """A quarter of the largest authored offset, but no less than PhysX would choose for the time step."""
    scene = case.scene
    model, profiled = scene.model, {actor.name for actor in scene.stand_ins}
    shapes = [
        shape
        for shape in model.shapes
        if shape.contact_offset and shape.kind != "plane" and model.bodies[shape.body].actor not in profiled
    ]
    old = max((shape.contact_offset or 0.0 for shape in shapes), default=0.0)
    new = math.ceil(round(1000 * max(old / _OFFSET_CUT, least_contact_offset(scene.dt)), 6)) / 1000
    actors = tuple(dict.fromkeys(model.bodies[shape.body].actor for shape in shapes if is_lowered(shape, new)))
    if new > old / 2 or not actors:
        return None

    return Change(
        codes.SMALLER_OFFSET,
        f"Lower the contact offset from {old:.3g} m to {new:.3g} m",
        "fast shapes sink in further before they are stopped",
        actors,
        case.links(actors, lambda shape: is_lowered(shape, new)),
        {"contact_offset": new, "old_contact_offset": round(old, 6)},
        promise=case.share(lambda one: one.actor not in profiled) / 2,  # What rests on something keeps its contacts.
    )


def _env_ids(case: Case) -> Change | None:
    if not case.engine.has_env_ids or case.scene.layout.isolation == "env_ids":
        return None
    cost = "envs can never touch one another" if case.scene.layout.isolation == "none" else "none"
    action = "Keep the envs apart with env IDs"
    return Change(codes.ENV_IDS, action, cost, parameters={"isolation": "env_ids"}, promise=_crowding(case))


def _spread(case: Case) -> Change | None:
    """More spawn points where envs share them, else wider spacing."""
    layout = case.scene.layout
    promise = _crowding(case) * (0.6 if case.engine.has_env_ids else 1.0)  # Env IDs remove the same pairs, and more.
    if layout.spawn_points:
        points = _MORE_POINTS * layout.spawn_points
        action = f"Spread the envs over {points:,} spawn points, not {layout.spawn_points:,}"
        cost = "the ground must be four times as large"
        return Change(codes.MORE_SPAWN_POINTS, action, cost, parameters={"spawn_points": points}, promise=promise)
    reach = max((abs(value) for one in case.figures.sketches for point in one.points for value in point[:2]), default=1)
    spacing = float(max(2 * layout.spacing, math.ceil(2 * reach)))
    action = f"Widen the env spacing from {layout.spacing:g} m to {spacing:g} m"
    cost = "positions far from the origin lose precision"
    return Change(codes.WIDER_SPACING, action, cost, parameters={"spacing": spacing}, promise=promise)


def _crowding(case: Case) -> float:
    """Envs that meet only once a trained robot wanders add to the headroom, not to the peak."""
    return 1.0 if case.figures.expected.rings else 0.25 if case.figures.busy.rings else 0.0


def _coarser(case: Case) -> Change | None:
    ground = _terrain(case.scene)
    if ground is None or not case.share(lambda one: one.triangles > 0):
        return None
    body = case.scene.model.bodies[ground.body]
    return Change(
        codes.COARSER_TERRAIN,
        f"Make the cells of `{body.actor or leaf(body.name)}` twice as wide",
        "small bumps are lost and steps become ramps",
        (body.actor,),
        parameters={"factor": 2},
        promise=case.share(lambda one: one.kind == "ground"),
    )


def _terrain(scene: Scene) -> Shape | None:
    """Returns the finest shared mesh that is collided as triangles."""
    sizes = {
        one: len(one.mesh.faces)
        for one in scene.model.shapes
        if one.mesh and one.approximation in ("none", "simplified") and scene.model.bodies[one.body].shared
    }
    return max((one for one in sizes if sizes[one] >= _FINE), key=sizes.__getitem__, default=None)


def with_coarser_terrain(scene: Scene) -> Scene:
    """Makes that change in a built scene, whose terrain cannot be generated again."""
    ground = _terrain(scene)
    if ground is None or ground.mesh is None:
        return scene
    coarse, name = _clustered(ground.mesh), scene.model.bodies[ground.body].actor
    kept = len(coarse.faces) / len(ground.mesh.faces)
    shapes = tuple(replace(one, mesh=coarse) if one is ground and kept else one for one in scene.model.shapes)
    actors = tuple(
        replace(one, triangles_left_out=int(kept * one.triangles_left_out)) if one.name == name else one
        for one in scene.actors
    )
    return replace(scene, model=replace(scene.model, shapes=shapes), actors=actors)


def _clustered(mesh: Mesh) -> Mesh:
    """Joins the vertices in each square of two cells a side. Heights are averaged, so robots still stand on it."""
    sample = replace(mesh, faces=mesh.faces[:: len(mesh.faces) // _SAMPLE + 1])
    cell = float(np.sqrt(2 * np.median(areas(sample))))
    if not cell:
        return mesh
    up = int(np.ptp(mesh.vertices, axis=0).argmin())
    flat = np.delete(mesh.vertices, up, axis=1)
    squares = ((flat - flat.min(axis=0) + cell / 2) // (2 * cell)).astype(np.int64)
    _, joined = np.unique(squares[:, 0] * (squares[:, 1].max() + 1) + squares[:, 1], return_inverse=True)
    vertices = np.stack([np.bincount(joined, column) / np.bincount(joined) for column in mesh.vertices.T], axis=1)
    a, b, c = joined[mesh.faces].T
    return Mesh(vertices, np.stack([a, b, c], axis=1)[(a != b) & (b != c) & (a != c)])
