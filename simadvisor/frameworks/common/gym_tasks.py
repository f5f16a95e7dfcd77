"""What OmniIsaacGymEnvs and IsaacGymEnvs share: the layout of their configs, their terrain and their learner."""

from __future__ import annotations

import os
from dataclasses import replace

from simadvisor.config.view import ConfigView
from simadvisor.frameworks.common import fields, learners
from simadvisor.frameworks.common.stock import StockTask
from simadvisor.job.learner import Learner
from simadvisor.job.model import Camera
from simadvisor.job.spellings import GYM_MULTIPLIER, GYM_NUM_ENVS, GYM_PAIRS, GYM_PHYSX
from simadvisor.scene.spec import ActorSpec, Layout, SceneSpec, Terrain
from simadvisor.support.notes import Note

_OIGE_KEYS = (
    *("device_id", "enable_livestream", "mt_timeout", "task.sim.add_ground_plane", "task.sim.default_physics_material"),
    *(f"{GYM_PHYSX}.{name}" for name in ("worker_thread_count", "solver_position_iteration_count")),
)
_GYM_KEYS = (
    *("graphics_device_id", "num_subscenes", "force_render", "task.sim.up_axis"),
    *(f"{GYM_PHYSX}.{name}" for name in ("num_position_iterations", GYM_PAIRS, GYM_MULTIPLIER)),
)

# Both repositories' terrain generator fixes these in Python, in metres.
_TERRAIN_CELL, _TERRAIN_BORDER, _RESET_JITTER = 0.1, 20.0, 0.5
_TERRAIN_RELIEF = 1.0  # About the height of its stairs and slopes.
_MAX_TILES = 4096  # Along one side.


def repository(view: ConfigView) -> str | None:
    """Returns "oige", "isaacgymenvs" or None. Tasks ported from one to the other keep stray keys, so it is a vote."""
    if not view.has(GYM_NUM_ENVS) and not view.has(f"{GYM_PHYSX}.{GYM_PAIRS}"):
        return None
    oige = sum(map(view.has, _OIGE_KEYS)) + any(name.startswith("gpu_") for name in view.names(GYM_PHYSX))
    gym = sum(map(view.has, _GYM_KEYS))
    return "isaacgymenvs" if gym > oige else "oige" if oige else None


def num_envs(view: ConfigView) -> int:
    fields.require(view, GYM_NUM_ENVS)
    return int(view.env_count(GYM_NUM_ENVS))


def scene(view: ConfigView, stock: StockTask | None, actors: tuple[ActorSpec, ...], spacing: float) -> SceneSpec:
    """Returns the scene around `actors`, on a grid of pitch `spacing` or on the task's generated terrain."""
    layout = Layout(
        spacing=spacing,
        isolation=stock.facts.get("isolation", "groups") if stock else "groups",
        wander=stock.facts.real("wander", 0.0) if stock else 0.0,
    )
    terrain = view.sub("task.env.terrain")
    if terrain.has("numTerrains") and terrain.text("terrainType", "trimesh") not in ("plane", "none"):
        ground, layout = _terrain(terrain, layout)
        actors = (*(actor for actor in actors if actor != fields.GROUND), ground)
    return SceneSpec(
        actors=actors,
        layout=layout,
        dt=fields.real(view, "task.sim.dt", low=1e-6, high=1),
        contact_offset=fields.real(view, f"{GYM_PHYSX}.contact_offset"),
        complete=stock is not None,
    )


def _terrain(terrain: ConfigView, layout: Layout) -> tuple[ActorSpec, Layout]:
    """Robots start near the centres of the tiles of the first levels, many on each."""
    levels, kinds = (fields.whole(terrain, key, 1, high=_MAX_TILES) for key in ("numLevels", "numTerrains"))
    tile = [fields.positive(terrain, key, 8.0) for key in ("mapLength", "mapWidth")]
    first_levels = min(terrain.count("maxInitMapLevel", 0) + 1, levels) if terrain.flag("curriculum") else levels
    size = (levels * tile[0] + 2 * _TERRAIN_BORDER, kinds * tile[1] + 2 * _TERRAIN_BORDER)
    mesh = Terrain(size, _TERRAIN_CELL, relief=_TERRAIN_RELIEF)
    return (
        replace(fields.GROUND, name="terrain", primitive=None, terrain=mesh),
        replace(layout, spacing=min(tile), spawn_points=first_levels * kinds, spawn_jitter=_RESET_JITTER),
    )


def learner(view: ConfigView, stock: StockTask | None) -> Learner:
    agents = view.count("task.env.numAgents") or 1
    found = learners.read_learner(view.sub("train"), agents)
    if found == Learner():  # A fork may keep its learner's settings elsewhere.
        found = learners.read_learner(view, agents)
    return replace(
        found,
        observations=view.count("task.env.numObservations") or (stock.facts.count("observations") if stock else None),
        actions=view.count("task.env.numActions") or (stock.facts.count("actions") if stock else None),
    )


def cameras(view: ConfigView, switch: str) -> tuple[tuple[Camera, ...], tuple[Note, ...]]:
    """Returns each env's camera if the flag at `switch` is on, and a note if its size is not in the config."""
    if not view.flag(switch):
        return (), ()
    width, height = view.count("task.env.cameraWidth"), view.count("task.env.cameraHeight")
    if width and height:
        return (Camera("camera", width, height),), ()
    message = f"`{switch}` is on but the config gives no image size, so no memory is counted for cameras."
    return (), (Note("assumed", message, "Set `camera_memory`.", where=switch),)


def device(view: ConfigView, configured: int) -> int:
    """Returns the GPU of this process. With `multi_gpu` the script picks it by rank, after Hydra's hooks."""
    rank = os.environ.get("LOCAL_RANK", "0")
    if view.flag("multi_gpu"):
        return int(rank) if rank.isdecimal() else 0
    return configured


def stock_note(view: ConfigView, owner: str) -> Note:
    return Note(
        "assumed",
        f"The actors are those of {owner}' own {view.label('task.name')} task.",
        "If yours differ, name their files with `assets` or describe them with `scene`.",
    )
