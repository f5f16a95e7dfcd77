"""The scene that an Isaac Lab config declares: its actors, its sensors and the layout of its envs."""

from __future__ import annotations

import math
import re
from collections import Counter
from dataclasses import dataclass, field, replace
from typing import Any, Iterator

from simadvisor.config.view import ConfigView
from simadvisor.errors import AdvisorError
from simadvisor.frameworks.common import fields
from simadvisor.frameworks.isaaclab import spawners, terrain
from simadvisor.frameworks.isaaclab.control import half_range, is_about, read_control
from simadvisor.frameworks.isaaclab.spawners import callable_name, takes_urdf_visuals
from simadvisor.job.model import Camera
from simadvisor.scene.spec import ENV_PRIM, ActorSpec, Layout
from simadvisor.support.notes import Note

ANY_ENV = re.compile(r"\{ENV_REGEX_NS\}|/World/envs/(?:\[[^]]*\]|[^/])*")

_MOST_RAYS = 2**24  # Per sensor.
BOUNDS_BITS = 4  # What Isaac Sim's cloner and Isaac Lab 3 write to `physxScene:envIdInBoundsBitCount`.
_SPEED = 1.0  # Metres a second, for a floating robot that follows no velocity command.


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
                if entity.flag("spawn.collision_from_visuals") and not takes_urdf_visuals(entity.sub("spawn")):
                    message = f"`{name}` makes colliders of its visuals; only its file's colliders are counted."
                    found.doubt(message, entity.path())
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
    return not inside and callable_name(entity, "class_type").endswith(("Articulation", "Object"))


def _actor(name: str, entity: ConfigView, generation: int) -> ActorSpec:
    actor = replace(spawners.read_actor(name, entity, generation), prim=_prim(entity))
    if _per_env(entity):
        return actor
    scenery = callable_name(entity, "class_type") in ("", "Asset")
    return replace(actor, shared=True, motion=actor.motion or ("static" if scenery else None))


def _camera(entity: ConfigView) -> list[Camera]:
    """A ray caster that poses as a camera renders nothing, and has no size of its own."""
    if not (_per_env(entity) and fields.given(entity, "width") and fields.given(entity, "height")):
        return []
    width, height = (fields.whole(entity, side, high=2**16) for side in ("width", "height"))
    return [Camera(entity.name, width, height, max(len(entity.names("data_types")), 1))]


def _fill_gaps(found: Entities, env: ConfigView) -> None:
    if env.children("scene.clone_cfg.clone_combinations"):
        found.notes.append(Note("assumed", "Envs hold different sets of assets; each is taken to hold them all."))
    if is_direct(env):
        names, ground = {actor.name for actor in found.actors}, ""
        if not any(actor.shared for actor in found.actors):
            ground = " A ground plane is assumed."
            found.actors.append(replace(fields.GROUND, name="ground_plane" if "ground" in names else "ground"))
        found.doubt(f"A Direct task can spawn more in its code than its config declares.{ground}")
    if all(actor.shared for actor in found.actors):
        found.actors = [actor for actor in found.actors if actor.name != "robot"] + [ActorSpec("robot")]
        found.complete = False


def count_rays(env: ConfigView) -> int:
    """Returns how many rays each env casts, for height scans, lidars and depth images.

    A pattern that cannot be read counts as one ray, since the sensor still copies the terrain.
    """
    total = 0
    for key, value in env.walk():
        if isinstance(value, dict) and "mesh_prim_paths" in value and "pattern_cfg" in value:
            try:
                total += min(max(_rays_of(env.sub(key).sub("pattern_cfg")), 1), _MOST_RAYS)
            except (AdvisorError, ArithmeticError, ValueError):
                total += 1
    return total


def _rays_of(pattern: ConfigView) -> int:
    if pattern.has("resolution"):
        sides = pattern.reals("size", 2, (0, 0))
        return math.prod(round(side / pattern.real("resolution", 1)) + 1 for side in sides)
    if pattern.has("width"):
        return pattern.count("width", 1) * pattern.count("height", 1)
    step = pattern.real("horizontal_res", 1)
    if pattern.has("channels"):
        left, right = pattern.reals("horizontal_fov_range", 2, (0, 0))
        return pattern.count("channels", 1) * (math.ceil((right - left) / step) + 1)
    return len(pattern.reals("vertical_ray_angles", default=())) * math.ceil(pattern.real("horizontal_fov", 0) / step)


def read_layout(env: ConfigView, found: Entities, generation: int, ovphysx: bool) -> Layout:
    """Returns where Isaac Lab puts its envs, and how it keeps them apart."""
    isolation = _isolation(env, generation, ovphysx)
    demoted = any("terrain" in callable_name(term, "func") for term in env.children("curriculum"))
    tiles = terrain.spawn_points(found.terrain, demoted) if found.terrain else None
    return Layout(
        spacing=tiles[1] if tiles else fields.real(env, "scene.env_spacing", Layout.spacing),
        spawn_points=tiles[0] if tiles else None,
        spawn_jitter=_jitter(env, {actor.name for actor in found.actors if actor.articulated}),
        isolation=isolation,
        env_id_bits=BOUNDS_BITS if isolation == "env_ids" else 0,
        wander=min(_speed(env) * fields.real(env, "episode_length_s", 0.0, high=math.inf), fields.MAX_LENGTH),
    )


def _isolation(env: ConfigView, generation: int, ovphysx: bool) -> Any:
    """`docs/isaac-lab.md` gives the source of each case."""
    replicated, filtered = (env.flag(f"scene.{key}", True) for key in ("replicate_physics", "filter_collisions"))
    if replicated and (ovphysx or (generation == 2 and filtered)):
        return "env_ids"
    # In Lab 2 a Direct task gets groups only if its code asks for them.
    return "groups" if filtered and not (generation == 2 and is_direct(env)) else "none"


def _jitter(env: ConfigView, robots: set[str]) -> float:
    """Returns half the widest range in x or y over which a robot's root is reset."""
    resets = (term for term in env.children("events") if "reset_root_state" in callable_name(term, "func"))
    own = (term for term in resets if is_about(term, *robots))
    return max((half_range(term, f"params.pose_range.{axis}") for term in own for axis in "xy"), default=0.0)


def _speed(env: ConfigView) -> float:
    """Returns the fastest commanded speed. A curriculum may widen `ranges` as far as `limit_ranges`."""
    speeds = [
        math.hypot(*(max(map(abs, fields.vector(term, f"{key}.lin_vel_{axis}", 2, (0.0,)))) for axis in "xy"))
        for term in env.children("commands")
        for key in ("ranges", "limit_ranges")
        if term.has(f"{key}.lin_vel_x")
    ]
    return max(speeds, default=_SPEED)
