"""Where Isaac Lab puts its envs, and how it keeps them apart."""

from __future__ import annotations

import math
from typing import Any

from simadvisor.config.view import ConfigView
from simadvisor.frameworks.common import fields
from simadvisor.frameworks.isaaclab import terrain
from simadvisor.frameworks.isaaclab.entities import Entities, is_direct
from simadvisor.frameworks.isaaclab.spawners import callable_name
from simadvisor.scene.spec import Layout

BOUNDS_BITS = 4  # What Isaac Sim's cloner and Isaac Lab 3 write to `physxScene:envIdInBoundsBitCount`.
_SPEED = 1.0  # Metres a second, for a floating robot that follows no velocity command.


def read_layout(env: ConfigView, found: Entities, generation: int, ovphysx: bool) -> Layout:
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
    ranges = [
        fields.vector(term, f"params.pose_range.{axis}", 2, (0.0, 0.0))
        for term in env.children("events")
        if "reset_root_state" in callable_name(term, "func") and term.text("params.asset_cfg.name", "robot") in robots
        for axis in "xy"
    ]
    return max((abs(high - low) / 2 for low, high in ranges), default=0.0)


def _speed(env: ConfigView) -> float:
    """Returns the fastest commanded speed. A curriculum may widen `ranges` as far as `limit_ranges`."""
    speeds = [
        math.hypot(*(max(map(abs, fields.vector(term, f"{key}.lin_vel_{axis}", 2, (0.0,)))) for axis in "xy"))
        for term in env.children("commands")
        for key in ("ranges", "limit_ranges")
        if term.has(f"{key}.lin_vel_x")
    ]
    return max(speeds, default=_SPEED)
