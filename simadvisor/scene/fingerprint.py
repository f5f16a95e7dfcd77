"""A short name for what a scene holds, by which a calibration knows that it still applies."""

from __future__ import annotations

import hashlib
import json
import math

import numpy as np

from simadvisor.scene import terrain
from simadvisor.scene.assets.model import Asset, Mesh, Shape
from simadvisor.scene.build import Files, build
from simadvisor.scene.model import Scene
from simadvisor.scene.spec import ActorSpec, SceneSpec, Terrain

_TERRAIN_CELLS = 256  # Along one side, at most.


def task_fingerprint(spec: SceneSpec, files: Files, built: Scene | None = None) -> str:
    """Returns two hashes with a dash between: the scene's own, and one that also covers the choices of its importers.

    `built` is the scene of `spec`, if the caller has it.
    """
    has_terrain = any(map(_has_terrain, spec.actors))
    scene = built if built and not has_terrain else build(spec, files, make_terrain=_terrain_outline)
    unread = {actor.name for actor in scene.stand_ins}
    choices = [actor.loading for actor in spec.actors if actor.name in unread]
    own = fingerprint(scene)
    with_choices = [
        own,
        sum(shape.trigger for shape in scene.model.shapes),
        sum(tree.newton_self_collision is False for tree in scene.model.articulations),
        sorted((sorted(one.variants), one.visuals or "") for one in choices),
    ]
    return f"{own}-{_hash(with_choices)}"


def fingerprint(scene: Scene) -> str:
    """Hashes counts, sizes to the millimetre, filters and the layout; never a path, a name or a profile's model.

    Calibration files store this, so a change to what it covers is a change to their format.
    """
    model, layout = scene.model, scene.layout
    profiled = {actor.name for actor in scene.stand_ins}
    real = [body.actor not in profiled for body in model.bodies]
    trees = [tree for tree in model.articulations if real[tree.root]]
    filters = [sides for sides in model.filters if all(real[model.shapes[one].body] for one in sides[0])]
    facts = {
        "shapes": sorted(_shape(one, model.bodies[one.body].motion) for one in model.shapes if real[one.body]),
        "articulations": sorted((len(tree.joints), tree.fixed, tree.self_collision) for tree in trees),
        "filters": sorted(len(first) * len(second) for first, second in filters),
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
    return _hash(facts)


def _has_terrain(actor: ActorSpec) -> bool:
    return bool(actor.terrain) or any(map(_has_terrain, actor.choices))


def _terrain_outline(name: str, spec: Terrain) -> Asset:
    """Returns a mesh with only what is hashed of generated terrain, so that its heights are free to change."""
    columns, rows = (min(math.ceil(side / spec.cell), _TERRAIN_CELLS) for side in spec.size)
    corners = np.array([[-1, -1, 0], [1, -1, 0], [-1, 1, 0], [1, 1, 0]]) * [columns, rows, 0] * spec.cell / 2
    mesh = Mesh(corners, np.broadcast_to([0, 1, 2], (2 * columns * rows, 3)))
    return terrain.as_asset(name, spec, mesh)


def _hash(facts: object) -> str:
    return hashlib.sha256(json.dumps(facts, sort_keys=True).encode()).hexdigest()[:16]


def _shape(shape: Shape, motion: str) -> str:
    offset = None if shape.contact_offset is None else _millimetres(10 * shape.contact_offset)
    facts = [shape.kind, motion, offset, *map(_millimetres, shape.half_extents)]
    if shape.mesh is not None:
        width = _millimetres(np.ptp(shape.mesh.vertices[:, 0]))
        facts += [shape.approximation, shape.max_pieces, len(shape.mesh.faces), width]
    return json.dumps(facts)


def _millimetres(length: float) -> int:
    return round(1000 * float(length) + 0.01)  # The nudge keeps half millimetres off the rounding's edge.
