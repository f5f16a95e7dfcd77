"""From one of Isaac Lab's asset configs, with its `spawn` block, to an actor."""

from __future__ import annotations

import math
import re
from dataclasses import replace
from typing import Any, Sequence

from simadvisor.config.view import ConfigView
from simadvisor.frameworks.common import fields
from simadvisor.job.spec import ActorSpec, Importer

_NO_PHYSICS = re.compile(r"spawn_(light|camera|sensor_frame|preview_surface|from_mdl_file|\w+_material)")
_SHAPE = re.compile(r"spawn_(?:mesh_)?(cuboid|sphere|capsule|cylinder|cone)")
_HALF = math.sqrt(0.5)
_FROM_Z = {"X": (_HALF, 0.0, _HALF, 0.0), "Y": (_HALF, -_HALF, 0.0, 0.0), "Z": (1.0, 0.0, 0.0, 0.0)}
_APPROXIMATIONS = {"convexhull": "convex_hull", "convexdecomposition": "convex_decomposition", "sdf": "sdf"}


def callable_name(view: ConfigView, key: str) -> str:
    """Returns the name in "module:name", or ""."""
    return str(view.raw(key) or "").rpartition(":")[2]


def has_physics(spawn: ConfigView) -> bool:
    """False for lights, cameras, materials and shapes that are only drawn."""
    name = callable_name(spawn, "func")
    if _SHAPE.fullmatch(name):
        return any(fields.given(spawn, key) for key in spawn.names() if re.search("(rigid|collision|able)_props$", key))
    return _file_key(spawn) is not None or not _NO_PHYSICS.fullmatch(name)


def read_actor(name: str, entity: ConfigView, scalar_last: bool) -> ActorSpec:
    """Returns the actor, which is a guess if its spawner is not known.

    Args:
        name: The actor's name.
        entity: A mapping with `class_type`, `spawn` and `init_state`.
        scalar_last: Quaternions are x, y, z, w, as from Isaac Lab 3.0 on.
    """
    rotation = fields.quaternion(entity, "init_state.rot")
    if rotation and scalar_last:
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
    return _spawned(placed, [fields.mapping(entity, "spawn")])


def _spawned(actor: ActorSpec, spawns: Sequence[ConfigView]) -> ActorSpec:
    """`spawns` ends with the actor's own block. Before it come the wrappers, whose properties replace its own."""
    spawn = spawns[-1]
    if spawn.children("assets_cfg"):
        choices = [_spawned(actor, [*spawns, fields.mapping(option)]) for option in _options(spawn, "assets_cfg")]
        return _one_of(choices)
    name, key = callable_name(spawn, "func"), _file_key(spawn)
    if name == "spawn_ground_plane":
        return replace(actor, primitive=fields.primitive(spawn, "plane"), motion="static")
    actor = _with_properties(replace(actor, scale=fields.vector(spawn, "scale", 3, actor.scale)), spawns)
    shape = _SHAPE.fullmatch(name)
    if actor.deformable:
        return actor
    if shape:
        turn = _FROM_Z[fields.choice(spawn, "axis", list(_FROM_Z), "Z")]
        return replace(
            actor,
            primitive=fields.primitive(spawn, "box" if shape[1] == "cuboid" else shape[1]),
            orientation=_product(actor.orientation, turn),
            # A shape has a body or a collider only if it is given that block.
            motion=(actor.motion or "free") if _blocks(spawns, "rigid_props") else "static",
            collides=actor.collides and bool(_blocks(spawns, "collision_props")),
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
    rigid, collision, tree = (_blocks(spawns, f"{kind}_props") for kind in ("rigid", "collision", "articulation"))
    fixed = _flag([spawn, *tree], "fix_root_link", spawn.flag("fix_base"))
    kinematic, weightless = _flag(rigid, "kinematic_enabled"), _flag(rigid, "disable_gravity")
    motion: Any = None
    if _flag(rigid, "rigid_body_enabled") is False:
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
        self_collision=_flag(tree, "enabled_self_collisions", spawn.flag("self_collision")),
        gravity=None if weightless is None else not weightless,
        collides=_flag(collision, "collision_enabled", True),
        contact_offset=max((offset for offset in offsets if offset > 0), default=None),
        deformable=_deformable(spawns) or actor.deformable,
        importer=_importer(spawn, collision),
        materials=int(fields.given(spawn, "physics_material")),
    )


def _blocks(spawns: Sequence[ConfigView], key: str) -> list[ConfigView]:
    """Returns a kind of properties. From Lab 3 on it may be a list of blocks, or such lists by prim pattern."""
    node = next((spawn.sub(key) for spawn in spawns if fields.given(spawn, key)), None)
    if node is None or not node.is_mapping():
        return node.children() if node else []
    by_pattern = [child for child in node.children() if not child.name.isidentifier()]
    if not by_pattern:
        return [node]
    # What is set on only some prims is left as the file has it.
    return [block for child in by_pattern if child.name.strip("/(.*)?") == "" for block in child.children()]


def _flag(blocks: Sequence[ConfigView], key: str, default: Any = None) -> Any:
    return next((block.flag(key) for block in blocks if fields.given(block, key)), default)


def _deformable(spawns: Sequence[ConfigView]) -> Any:
    name = callable_name(spawns[-1], "func")
    if "particle" in name and _file_key(spawns[-1]) is None:
        return "particles"
    if _blocks(spawns, "surface_deformable_props") or name == "spawn_mesh_rectangle":
        return "surface"
    return "volume" if _blocks(spawns, "deformable_props") or _blocks(spawns, "volume_deformable_props") else None


def _importer(spawn: ConfigView, collision: list[ConfigView]) -> Importer:
    meshes = [*collision, *(block.sub("mesh_collision_property") for block in collision)]
    meshes += _blocks([spawn], "mesh_collision_props")
    names = [block.text("mesh_approximation_name") for block in meshes]
    names += [spawn.text("collider_type"), spawn.text("collision_type")]
    found = (_APPROXIMATIONS.get(re.sub("[ _]", "", name).lower()) for name in names if name)
    approximation: Any = next(filter(None, found), None)
    return Importer(
        merge_fixed_joints=spawn.flag("merge_fixed_joints", False),
        cylinders_to_capsules=spawn.flag("replace_cylinders_with_capsules", False),
        approximation=approximation,
        max_hulls=next(filter(None, (fields.whole(block, "max_convex_hulls") for block in meshes)), None),
    )


def _product(a: Sequence[float], b: Sequence[float]) -> tuple[float, float, float, float]:
    return (
        a[0] * b[0] - a[1] * b[1] - a[2] * b[2] - a[3] * b[3],
        a[0] * b[1] + a[1] * b[0] + a[2] * b[3] - a[3] * b[2],
        a[0] * b[2] - a[1] * b[3] + a[2] * b[0] + a[3] * b[1],
        a[0] * b[3] + a[1] * b[2] - a[2] * b[1] + a[3] * b[0],
    )
