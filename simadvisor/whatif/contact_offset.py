"""A smaller distance at which shapes start to make contacts."""

from __future__ import annotations

import math
from dataclasses import replace

from simadvisor.physx.scene_defaults import least_contact_offset
from simadvisor.whatif.proposal import Case, Proposal, Variant

_CUT = 4


def smaller(case: Case) -> Proposal | None:
    """A quarter of the largest authored offset, but no less than PhysX would choose for the time step."""
    scene = case.scene
    model, profiled = scene.model, {actor.name for actor in scene.stand_ins}
    offsets = [
        shape.contact_offset
        for shape in model.shapes
        if shape.contact_offset and shape.kind != "plane" and model.bodies[shape.body].actor not in profiled
    ]
    old = max(offsets, default=0.0)
    new = math.ceil(round(1000 * max(old / _CUT, least_contact_offset(scene.dt)), 6)) / 1000
    if new > old / 2:
        return None

    def make() -> Variant:
        shapes = tuple(
            replace(one, contact_offset=new) if (one.contact_offset or 0.0) > new > one.rest_offset else one
            for one in model.shapes
        )
        return replace(scene, model=replace(model, shapes=shapes)), case.colliders

    return Proposal(
        "smaller-contact-offset",
        f"Lower the contact offset from {old:.3g} m to {new:.3g} m",
        "fast shapes sink in further before they are stopped",
        case.share(lambda one: one.actor not in profiled) / 2,  # What rests on something keeps its contacts.
        make,
    )
