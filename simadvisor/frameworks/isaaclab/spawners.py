"""From one of Isaac Lab's asset configs, with its `spawn` block, to an actor."""

from __future__ import annotations

import math
import re
from dataclasses import replace
from typing import Any, Iterable, Sequence

from simadvisor.config.view import ConfigView
from simadvisor.frameworks.common import fields
from simadvisor.scene.spec import ActorSpec, Importer, Loading

_NO_PHYSICS = re.compile(r"spawn_(light|camera|sensor_frame|preview_surface|from_mdl_file|\w+_material)")
_SHAPE = re.compile(r"spawn_(?:mesh_)?(cuboid|sphere|capsule|cylinder|cone)")
_HALF = math.sqrt(0.5)
_FROM_Z = {"X": (_HALF, 0.0, _HALF, 0.0), "Y": (_HALF, -_HALF, 0.0, 0.0), "Z": (1.0, 0.0, 0.0, 0.0)}

_APPROXIMATIONS = {"convexhull": "convex_hull", "convexdecomposition": "convex_decomposition", "sdf": "sdf"}
_FOR_VISUALS = {**_APPROXIMATIONS, "boundingcube": "bounding_box", "boundingsphere": "bounding_sphere"}
PHYSX_FLAG, NEWTON_FLAG = "enabled_self_collisions", "self_collision_enabled"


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
    """Returns the actor, which is a guess if its spawner is not known. `generation` is Isaac Lab's major version."""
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
    actor, shape = _with_import(actor, spawns, generation), _SHAPE.fullmatch(name)
    if actor.deformable:
        return actor
    if shape:
        turn = _FROM_Z[fields.choice(spawn, "axis", list(_FROM_Z), "Z")]
        return replace(
            actor,
            primitive=fields.primitive(spawn, "box" if shape[1] == "cuboid" else shape[1]),
            orientation=fields.turned(actor.orientation, turn),
            # A shape has a body or a collider only if it is given that block.
            motion=(actor.motion or "free") if _blocks_of(spawns, "rigid_props") else "static",
            collides=actor.collides and bool(_blocks_of(spawns, "collision_props")),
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
    rigid, collision, tree = (_blocks_of(spawns, f"{kind}_props") for kind in ("rigid", "collision", "articulation"))
    fixed = _flag_in([spawn, *tree], "fix_root_link", spawn.flag("fix_base"))
    kinematic, weightless = _flag_in(rigid, "kinematic_enabled"), _flag_in(rigid, "disable_gravity")
    motion: Any = None
    if _flag_in(rigid, "rigid_body_enabled") is False:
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
        collides=_flag_in(collision, "collision_enabled", True),
        contact_offset=max((offset for offset in offsets if offset > 0), default=None),
        deformable=_deformable(spawns) or actor.deformable,
        materials=int(fields.given(spawn, "physics_material")),
    )


def _deformable(spawns: Sequence[ConfigView]) -> Any:
    name = callable_name(spawns[-1], "func")
    if "particle" in name and _file_key(spawns[-1]) is None:
        return "particles"
    if _blocks_of(spawns, "surface_deformable_props") or name == "spawn_mesh_rectangle":
        return "surface"
    return "volume" if _blocks_of(spawns, "deformable_props") or _blocks_of(spawns, "volume_deformable_props") else None


def _with_import(actor: ActorSpec, spawns: Sequence[ConfigView], generation: int) -> ActorSpec:
    """Adds how a file is brought in: its variants, its importer's options, and whether a robot collides with itself."""
    spawn = spawns[-1]
    named = [*_mesh_approximations(spawns), spawn.text("collider_type"), spawn.text("collision_type")]
    actor = replace(
        actor,
        self_collision=_flag_in(_blocks_of(spawns, "articulation_props"), PHYSX_FLAG, spawn.flag("self_collision")),
        importer=Importer(
            merge_fixed_joints=spawn.flag("merge_fixed_joints", False),
            cylinders_to_capsules=spawn.flag("replace_cylinders_with_capsules", False),
            approximation=_first_known(named, _APPROXIMATIONS),
            max_hulls=next(filter(None, (fields.whole(one, "max_convex_hulls") for one in _mesh_blocks(spawns))), None),
        ),
        loading=Loading(_variants(spawn), visuals="where_none" if takes_urdf_visuals(spawn) else None),
    )
    if generation < 3:
        return actor
    # Every shape goes into the cloner's group for its env, and the MJCF importer writes no bit masks for PhysX.
    actor = _with_self_collision(replace(actor, loading=replace(actor.loading, groups=False)), spawns)
    return _converted(actor, spawns) if spawn.has("asset_path") else actor


def takes_urdf_visuals(spawn: ConfigView) -> bool:
    return _is_urdf(spawn) and bool(spawn.flag("collision_from_visuals"))


def _is_urdf(spawn: ConfigView) -> bool:
    return str(spawn.raw("asset_path")).lower().endswith(".urdf")


def _variants(spawn: ConfigView) -> tuple[tuple[str, str], ...]:
    chosen = fields.mapping(spawn, "variants").children()
    return tuple((one.name, str(one.get(""))) for one in chosen if one.get("") is not None)


def _converted(actor: ActorSpec, spawns: Sequence[ConfigView]) -> ActorSpec:
    """Isaac Sim 6's importers make no capsules of cylinders, and their `collision_type` is only for visuals."""
    spawn = spawns[-1]
    for_visuals = spawn.text("collision_type") if spawn.flag("collision_from_visuals") else None
    approximation: Any = _first_known([*_mesh_approximations(spawns), for_visuals], _FOR_VISUALS) or "convex_hull"
    return replace(
        actor,
        importer=replace(actor.importer, cylinders_to_capsules=False, approximation=approximation),
        loading=replace(actor.loading, split_meshes=_is_urdf(spawn), visuals=actor.loading.visuals and "instead"),
    )


def _with_self_collision(actor: ActorSpec, spawns: Sequence[ConfigView]) -> ActorSpec:
    """Newton's attribute, which is all that the importers write, counts only on a root without PhysX's schema."""
    whole, anywhere = (_blocks_of(spawns, "articulation_props", partial) for partial in (False, True))
    if any(block.flag(PHYSX_FLAG) for block in anywhere):
        return replace(actor, self_collision=True)
    if _flag_in(whole, PHYSX_FLAG) is False:
        return actor
    # PhysX's schema has self-collision on by default.
    turned_on = any(_applies_physx_schema(block) or block.flag(NEWTON_FLAG) for block in anywhere)
    newton = True if turned_on else _flag_in(whole, NEWTON_FLAG)
    if spawns[-1].has("asset_path") and newton is not None:
        return replace(actor, self_collision=newton)
    return replace(actor, loading=replace(actor.loading, newton_self_collision=newton))


def _applies_physx_schema(block: ConfigView) -> bool:
    """A PhysX fragment always does. The older kind of block, which has `fix_root_link`, does if it sets anything."""
    if not block.has("fix_root_link"):
        return block.has(PHYSX_FLAG)
    keys = [key for key in block.names() if key not in ("func", NEWTON_FLAG) and not key.startswith("_")]
    return any(fields.given(block, key) for key in keys if key != "fix_root_link" or block.flag(key))


def _mesh_blocks(spawns: Sequence[ConfigView]) -> list[ConfigView]:
    collision = _blocks_of(spawns, "collision_props")
    nested = [block.sub("mesh_collision_property") for block in collision]
    return [*collision, *nested, *_blocks_of(spawns[-1:], "mesh_collision_props")]


def _mesh_approximations(spawns: Sequence[ConfigView]) -> list[str | None]:
    return [block.text("mesh_approximation_name") for block in _mesh_blocks(spawns)]


def _first_known(names: Iterable[str | None], table: dict[str, str]) -> Any:
    return next(filter(None, (table.get(re.sub("[ _]", "", name).lower()) for name in names if name)), None)


def _blocks_of(spawns: Sequence[ConfigView], key: str, partial: bool = False) -> list[ConfigView]:
    """Returns a kind of properties. From Lab 3 on it may be a list of blocks, or such lists by prim pattern.

    What is set on only some prims is left as the file has it, unless `partial` asks for it too.
    """
    node = next((spawn.sub(key) for spawn in spawns if fields.given(spawn, key)), None)
    if node is None or not node.is_mapping():
        return node.children() if node else []
    by_pattern = [child for child in node.children() if not child.name.isidentifier()]
    if not by_pattern:
        return [node]
    return [block for child in by_pattern if partial or child.name.strip("/(.*)?") == "" for block in child.children()]


def _flag_in(blocks: Sequence[ConfigView], key: str, default: Any = None) -> Any:
    return next((block.flag(key) for block in blocks if fields.given(block, key)), default)
