"""From one of Isaac Lab's asset configs, with its `spawn` block, to an actor."""

from __future__ import annotations

import math
import re
from dataclasses import replace
from typing import Any, Sequence

from simadvisor.config.view import ConfigView
from simadvisor.frameworks.common import fields
from simadvisor.frameworks.isaaclab.importing import with_import
from simadvisor.frameworks.isaaclab.properties import blocks_of, flag_in
from simadvisor.scene.spec import ActorSpec

_NO_PHYSICS = re.compile(r"spawn_(light|camera|sensor_frame|preview_surface|from_mdl_file|\w+_material)")
_SHAPE = re.compile(r"spawn_(?:mesh_)?(cuboid|sphere|capsule|cylinder|cone)")
_HALF = math.sqrt(0.5)
_FROM_Z = {"X": (_HALF, 0.0, _HALF, 0.0), "Y": (_HALF, -_HALF, 0.0, 0.0), "Z": (1.0, 0.0, 0.0, 0.0)}


def callable_name(view: ConfigView, key: str) -> str:
    """Returns the name in "module:name", or ""."""
    return str(view.raw(key) or "").rpartition(":")[2]


def has_physics(spawn: ConfigView) -> bool:
    """False for lights, cameras, materials and shapes that are only drawn."""
    name = callable_name(spawn, "func")
    if _SHAPE.fullmatch(name):
        return any(fields.given(spawn, key) for key in spawn.names() if re.search("(rigid|collision|able)_props$", key))
    return _file_key(spawn) is not None or not _NO_PHYSICS.fullmatch(name)


def read_actor(name: str, entity: ConfigView, generation: int) -> ActorSpec:
    """Returns the actor, which is a guess if its spawner is not known.

    Args:
        name: The actor's name.
        entity: A mapping with `class_type`, `spawn` and `init_state`.
        generation: Isaac Lab's major version.
    """
    rotation = fields.quaternion(entity, "init_state.rot")
    if rotation and generation >= 3:  # Its quaternions are x, y, z, w.
        rotation = (rotation[3], *rotation[:3])
    kind = callable_name(entity, "class_type")
    placed = ActorSpec(
        name,
        position=fields.vector(entity, "init_state.pos", 3, (0.0, 0.0, 0.0)),
        orientation=rotation or ActorSpec.orientation,
        joint_positions=fields.joint_positions(entity, "init_state.joint_pos"),
        articulated="Articulation" in kind or entity.has("actuators"),
        deformable="volume" if "Deformable" in kind else None,
    )
    return _spawned(placed, [fields.mapping(entity, "spawn")], generation)


def _spawned(actor: ActorSpec, spawns: Sequence[ConfigView], generation: int) -> ActorSpec:
    """`spawns` ends with the actor's own block. Before it come the wrappers, whose properties replace its own."""
    spawn = spawns[-1]
    if spawn.children("assets_cfg"):
        options = map(fields.mapping, _options(spawn, "assets_cfg"))
        return _one_of([_spawned(actor, [*spawns, option], generation) for option in options])
    name, key = callable_name(spawn, "func"), _file_key(spawn)
    if name == "spawn_ground_plane":
        return replace(actor, primitive=fields.primitive(spawn, "plane"), motion="static")
    actor = _with_properties(replace(actor, scale=fields.vector(spawn, "scale", 3, actor.scale)), spawns)
    actor, shape = with_import(actor, spawns, generation), _SHAPE.fullmatch(name)
    if actor.deformable:
        return actor
    if shape:
        turn = _FROM_Z[fields.choice(spawn, "axis", list(_FROM_Z), "Z")]
        return replace(
            actor,
            primitive=fields.primitive(spawn, "box" if shape[1] == "cuboid" else shape[1]),
            orientation=_product(actor.orientation, turn),
            # A shape has a body or a collider only if it is given that block.
            motion=(actor.motion or "free") if blocks_of(spawns, "rigid_props") else "static",
            collides=actor.collides and bool(blocks_of(spawns, "collision_props")),
        )
    if key and spawn.children(key):
        return _one_of([replace(actor, path=option.text("")) for option in _options(spawn, key)])
    return replace(actor, path=spawn.text(key) if key else None)


def _file_key(spawn: ConfigView) -> str | None:
    keys = ("usd_path", "asset_path", "mesh")
    return next((key for key in keys if isinstance(spawn.raw(key), (str, list, tuple)) and spawn.raw(key)), None)


def _options(spawn: ConfigView, key: str) -> list[ConfigView]:
    options = spawn.children(key)
    if len(options) > fields.MAX_ACTORS:
        raise spawn.error(key, f"is over the limit of {fields.MAX_ACTORS:,} assets")
    return options


def _one_of(options: list[ActorSpec]) -> ActorSpec:
    """Choices are placed and configured as their parent is, which therefore takes the most demanding settings."""
    choices = tuple(dict.fromkeys(choice for option in options for choice in option.choices or (option,)))
    if len(choices) == 1:
        return choices[0]
    lead = max(choices, key=lambda one: (one.collides, one.motion in (None, "free"), bool(one.self_collision)))
    scale = max((choice.scale for choice in choices), key=math.prod)
    return replace(lead, path=None, primitive=None, choices=choices, scale=scale)


def _with_properties(actor: ActorSpec, spawns: Sequence[ConfigView]) -> ActorSpec:
    spawn = spawns[-1]
    rigid, collision, tree = (blocks_of(spawns, f"{kind}_props") for kind in ("rigid", "collision", "articulation"))
    fixed = flag_in([spawn, *tree], "fix_root_link", spawn.flag("fix_base"))
    kinematic, weightless = flag_in(rigid, "kinematic_enabled"), flag_in(rigid, "disable_gravity")
    motion: Any = None
    if flag_in(rigid, "rigid_body_enabled") is False:
        motion = "static"
    elif kinematic:
        motion = "kinematic"
    elif fixed is not None:
        motion = "fixed" if fixed else "free"
    elif kinematic is False and not actor.articulated:
        motion = "free"
    offsets = [fields.real(block, "contact_offset", -1, low=-1) for block in collision]  # PhysX's -1 is automatic.
    return replace(
        actor,
        motion=motion,
        gravity=None if weightless is None else not weightless,
        collides=flag_in(collision, "collision_enabled", True),
        contact_offset=max((offset for offset in offsets if offset > 0), default=None),
        deformable=_deformable(spawns) or actor.deformable,
        materials=int(fields.given(spawn, "physics_material")),
    )


def _deformable(spawns: Sequence[ConfigView]) -> Any:
    name = callable_name(spawns[-1], "func")
    if "particle" in name and _file_key(spawns[-1]) is None:
        return "particles"
    if blocks_of(spawns, "surface_deformable_props") or name == "spawn_mesh_rectangle":
        return "surface"
    return "volume" if blocks_of(spawns, "deformable_props") or blocks_of(spawns, "volume_deformable_props") else None


def _product(a: Sequence[float], b: Sequence[float]) -> tuple[float, float, float, float]:
    return (
        a[0] * b[0] - a[1] * b[1] - a[2] * b[2] - a[3] * b[3],
        a[0] * b[1] + a[1] * b[0] + a[2] * b[3] - a[3] * b[2],
        a[0] * b[2] - a[1] * b[3] + a[2] * b[0] + a[3] * b[1],
        a[0] * b[3] + a[1] * b[2] - a[2] * b[1] + a[3] * b[0],
    )
