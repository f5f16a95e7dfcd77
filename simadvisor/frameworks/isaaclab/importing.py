"""How Isaac Lab brings a file in: its variants, its importer's options, and whether a robot collides with itself."""

from __future__ import annotations

import re
from dataclasses import replace
from typing import Any, Iterable, Sequence

from simadvisor.config.view import ConfigView
from simadvisor.frameworks.common import fields
from simadvisor.frameworks.isaaclab.properties import blocks_of, flag_in
from simadvisor.scene.spec import ActorSpec, Importer, Loading

_APPROXIMATIONS = {"convexhull": "convex_hull", "convexdecomposition": "convex_decomposition", "sdf": "sdf"}
_FOR_VISUALS = {**_APPROXIMATIONS, "boundingcube": "bounding_box", "boundingsphere": "bounding_sphere"}
_PHYSX_FLAG, _NEWTON_FLAG = "enabled_self_collisions", "self_collision_enabled"


def with_import(actor: ActorSpec, spawns: Sequence[ConfigView], generation: int) -> ActorSpec:
    """`spawns` ends with the actor's own block. Before it come the wrappers, whose properties replace its own."""
    spawn = spawns[-1]
    named = [*_mesh_approximations(spawns), spawn.text("collider_type"), spawn.text("collision_type")]
    actor = replace(
        actor,
        self_collision=flag_in(blocks_of(spawns, "articulation_props"), _PHYSX_FLAG, spawn.flag("self_collision")),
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
    whole, anywhere = (blocks_of(spawns, "articulation_props", partial) for partial in (False, True))
    if any(block.flag(_PHYSX_FLAG) for block in anywhere):
        return replace(actor, self_collision=True)
    if flag_in(whole, _PHYSX_FLAG) is False:
        return actor
    # PhysX's schema has self-collision on by default.
    turned_on = any(_applies_physx_schema(block) or block.flag(_NEWTON_FLAG) for block in anywhere)
    newton = True if turned_on else flag_in(whole, _NEWTON_FLAG)
    if spawns[-1].has("asset_path") and newton is not None:
        return replace(actor, self_collision=newton)
    return replace(actor, loading=replace(actor.loading, newton_self_collision=newton))


def _applies_physx_schema(block: ConfigView) -> bool:
    """A PhysX fragment always does. The older kind of block, which has `fix_root_link`, does if it sets anything."""
    if not block.has("fix_root_link"):
        return block.has(_PHYSX_FLAG)
    keys = [key for key in block.names() if key not in ("func", _NEWTON_FLAG) and not key.startswith("_")]
    return any(fields.given(block, key) for key in keys if key != "fix_root_link" or block.flag(key))


def _mesh_blocks(spawns: Sequence[ConfigView]) -> list[ConfigView]:
    collision = blocks_of(spawns, "collision_props")
    nested = [block.sub("mesh_collision_property") for block in collision]
    return [*collision, *nested, *blocks_of(spawns[-1:], "mesh_collision_props")]


def _mesh_approximations(spawns: Sequence[ConfigView]) -> list[str | None]:
    return [block.text("mesh_approximation_name") for block in _mesh_blocks(spawns)]


def _first_known(names: Iterable[str | None], table: dict[str, str]) -> Any:
    return next(filter(None, (table.get(re.sub("[ _]", "", name).lower()) for name in names if name)), None)
