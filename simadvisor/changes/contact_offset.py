"""A smaller distance at which shapes start to make contacts."""

from __future__ import annotations

import math
from dataclasses import replace

from simadvisor.changes import codes
from simadvisor.changes.proposal import Case, Proposal, Variant
from simadvisor.planning.analysis import Change
from simadvisor.scene.assets.defaults import least_contact_offset
from simadvisor.scene.assets.model import Shape

_CUT = 4


def smaller(case: Case) -> Proposal | None:
    """A quarter of the largest authored offset, but no less than PhysX would choose for the time step."""
    scene = case.scene
    model, profiled = scene.model, {actor.name for actor in scene.stand_ins}
    shapes = [
        shape
        for shape in model.shapes
        if shape.contact_offset and shape.kind != "plane" and model.bodies[shape.body].actor not in profiled
    ]
    old = max((shape.contact_offset or 0.0 for shape in shapes), default=0.0)
    new = math.ceil(round(1000 * max(old / _CUT, least_contact_offset(scene.dt)), 6)) / 1000
    actors = tuple(dict.fromkeys(model.bodies[shape.body].actor for shape in shapes if is_lowered(shape, new)))
    if new > old / 2 or not actors:
        return None

    def make() -> Variant:
        shapes = tuple(replace(one, contact_offset=new) if is_lowered(one, new) else one for one in model.shapes)
        return replace(scene, model=replace(model, shapes=shapes)), case.colliders

    change = Change(
        codes.SMALLER_OFFSET,
        f"Lower the contact offset from {old:.3g} m to {new:.3g} m",
        "fast shapes sink in further before they are stopped",
        actors,
        case.links(actors, lambda shape: is_lowered(shape, new)),
        {"contact_offset": new, "old_contact_offset": round(old, 6)},
    )
    # What rests on something keeps its contacts.
    return Proposal(change, case.share(lambda one: one.actor not in profiled) / 2, make)


def is_lowered(shape: Shape, offset: float) -> bool:
    return (shape.contact_offset or 0.0) > offset > shape.rest_offset
