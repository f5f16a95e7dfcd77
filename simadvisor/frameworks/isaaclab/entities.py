"""The actors and cameras that an Isaac Lab config declares."""

from __future__ import annotations

import re
from collections import Counter
from dataclasses import dataclass, field, replace
from typing import Iterator

from simadvisor.config.view import ConfigView
from simadvisor.frameworks.common import fields
from simadvisor.frameworks.isaaclab import spawners, terrain
from simadvisor.frameworks.isaaclab.control import read_control
from simadvisor.frameworks.isaaclab.importing import takes_urdf_visuals
from simadvisor.job.model import Camera
from simadvisor.scene.spec import ENV_PRIM, ActorSpec
from simadvisor.support.notes import Note

ANY_ENV = re.compile(r"\{ENV_REGEX_NS\}|/World/envs/(?:\[[^]]*\]|[^/])*")


@dataclass
class Entities:
    actors: list[ActorSpec] = field(default_factory=list)
    cameras: list[Camera] = field(default_factory=list)
    terrain: ConfigView | None = None  # The terrain importer's config.
    complete: bool = True
    notes: list[Note] = field(default_factory=list)

    def doubt(self, message: str, where: str | None = None) -> None:
        """Records that the real scene may hold more than we know."""
        self.complete = False
        self.notes.append(Note("assumed", message, where=where))


def is_direct(env: ConfigView) -> bool:
    return not (env.has("actions") and env.has("observations"))


def read_entities(env: ConfigView, generation: int) -> Entities:
    """A manager-based task keeps its assets in `scene`. A Direct task keeps them anywhere, or only in its code."""
    found = Entities()
    declared = list(_declared(env if is_direct(env) else env.sub("scene")))
    if len(declared) > fields.MAX_ACTORS:
        raise env.error("", f"is over the limit of {fields.MAX_ACTORS:,} actors in one env")
    roots = [_prim(entity) for entity in declared if fields.given(entity, "spawn") or entity.has("terrain_type")]
    uses, seen = Counter(entity.name for entity in declared), set()
    for entity in declared:
        name = entity.name if uses[entity.name] == 1 and not entity.name.isdigit() else _long_name(entity)
        if entity.has("terrain_type"):
            found.terrain = entity
            found.actors.append(replace(terrain.read_ground(name, entity), prim=_prim(entity)))
        elif entity.has("data_types"):
            found.cameras += _camera(entity)
        elif _is_body(entity, roots):
            actor = _actor(name, entity, generation)
            identity = (_prim(entity), replace(actor, name="", choices=()))  # A Direct task may name one config twice.
            if identity not in seen or not is_direct(env):
                seen.add(identity)
                found.actors.append(replace(actor, control=read_control(env, entity, is_direct(env))))
                _doubt_unread_settings(found, name, entity)
    _fill_gaps(found, env)
    return found


def _declared(root: ConfigView) -> Iterator[ConfigView]:
    for key, value in root.walk():
        if isinstance(value, dict) and "prim_path" in value and ("spawn" in value or "terrain_type" in value):
            entity = root.sub(key)
            if not _prim(entity).startswith("/Visuals"):
                yield entity


def _long_name(entity: ConfigView) -> str:
    return "_".join(part for part in entity.path().split(".") if part not in ("env", "scene", "rigid_objects"))


def _prim(entity: ConfigView) -> str:
    return ANY_ENV.sub(ENV_PRIM, entity.text("prim_path", ""))


def _per_env(entity: ConfigView) -> bool:
    return ENV_PRIM in _prim(entity) or ".*" in _prim(entity)


def _is_body(entity: ConfigView, roots: list[str]) -> bool:
    if fields.given(entity, "spawn"):
        return spawners.has_physics(fields.mapping(entity, "spawn"))
    # With no spawner it is a handle on a part of another asset, unless code spawns it.
    inside = any(f"{_prim(entity)}/".startswith(f"{root}/") for root in roots)
    return not inside and spawners.callable_name(entity, "class_type").endswith(("Articulation", "Object"))


def _actor(name: str, entity: ConfigView, generation: int) -> ActorSpec:
    actor = replace(spawners.read_actor(name, entity, generation), prim=_prim(entity))
    if _per_env(entity):
        return actor
    scenery = spawners.callable_name(entity, "class_type") in ("", "Asset")
    return replace(actor, shared=True, motion=actor.motion or ("static" if scenery else None))


def _camera(entity: ConfigView) -> list[Camera]:
    """A ray caster that poses as a camera renders nothing, and has no size of its own."""
    if not (_per_env(entity) and fields.given(entity, "width") and fields.given(entity, "height")):
        return []
    width, height = (fields.whole(entity, side, high=2**16) for side in ("width", "height"))
    return [Camera(entity.name, width, height, max(len(entity.names("data_types")), 1))]


def _doubt_unread_settings(found: Entities, name: str, entity: ConfigView) -> None:
    if entity.flag("spawn.collision_from_visuals") and not takes_urdf_visuals(entity.sub("spawn")):
        found.doubt(f"`{name}` makes colliders of its visuals; only its file's colliders are counted.", entity.path())


def _fill_gaps(found: Entities, env: ConfigView) -> None:
    if env.children("scene.clone_cfg.clone_combinations"):
        found.notes.append(Note("assumed", "Envs hold different sets of assets; each is taken to hold them all."))
    if is_direct(env):
        bare = not any(actor.shared for actor in found.actors)
        names = {actor.name for actor in found.actors}
        if bare:
            found.actors.append(replace(fields.GROUND, name="ground_plane" if "ground" in names else "ground"))
        ground = " A ground plane is assumed." if bare else ""
        found.doubt(f"A Direct task can spawn more in its code than its config declares.{ground}")
    if all(actor.shared for actor in found.actors):
        found.actors = [actor for actor in found.actors if actor.name != "robot"] + [ActorSpec("robot")]
        found.complete = False
