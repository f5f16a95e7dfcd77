"""A short name for what a scene holds, by which a calibration knows that it still applies."""

from __future__ import annotations

import hashlib
import json

import numpy as np

from simadvisor.assets.model import Shape
from simadvisor.scene.model import Scene


def fingerprint(scene: Scene) -> str:
    """Hashes counts, sizes to the millimetre, filters and the layout; never a path, a name or a profile's figures.

    Calibration files store this, so a change to what it covers is a change to their format.
    """
    model, layout = scene.model, scene.layout
    profiled = {actor.name for actor in scene.stand_ins}
    real = [body.actor not in profiled for body in model.bodies]
    facts = {
        "shapes": sorted(_shape(one, model.bodies[one.body].motion) for one in model.shapes if real[one.body]),
        "articulations": sorted((len(tree.joints), tree.fixed, tree.self_collision) for tree in model.articulations),
        "filters": sorted(len(first) * len(second) for first, second in model.filters),
        "stand_ins": sorted(
            ((one.path or "").replace("\\", "/").rsplit("/", 1)[-1], one.self_collision) for one in scene.stand_ins
        ),
        "layout": [
            *map(_millimetres, (layout.spacing, layout.spawn_jitter)),
            layout.spawn_points,
            layout.isolation,
            layout.env_id_bits,
        ],
    }
    return hashlib.sha256(json.dumps(facts, sort_keys=True).encode()).hexdigest()[:16]


def _shape(shape: Shape, motion: str) -> str:
    offset = None if shape.contact_offset is None else _millimetres(10 * shape.contact_offset)
    facts = [shape.kind, motion, offset, *map(_millimetres, shape.half_extents)]
    if shape.mesh is not None and len(shape.mesh.vertices):
        width = _millimetres(np.ptp(np.nan_to_num(shape.mesh.vertices)[:, 0]))
        facts += [shape.approximation, shape.max_pieces, len(shape.mesh.faces), width]
    return json.dumps(facts)


def _millimetres(length: float) -> int:
    return round(1000 * float(length) + 0.01)  # The nudge keeps half millimetres off the rounding's edge.
