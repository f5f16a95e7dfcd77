"""What OmniIsaacGymEnvs and IsaacGymEnvs share: the layout of their configs, their stock tasks, terrain and learner."""

from __future__ import annotations

import math
from dataclasses import dataclass, replace
from typing import Any

from simadvisor.config.view import ConfigView
from simadvisor.config.yaml_file import read_yaml
from simadvisor.frameworks.common import fields, learners
from simadvisor.frameworks.common.actors import numbered, read_actors
from simadvisor.frameworks.common.editor import ConfigEditor, in_code
from simadvisor.job.backends import GYM_MULTIPLIER, GYM_PAIRS
from simadvisor.job.editor import Edits
from simadvisor.job.learner import Learner
from simadvisor.job.model import Camera
from simadvisor.job.settings import TOP_NUM_ENVS
from simadvisor.scene.spec import ActorSpec, Layout, SceneSpec, Terrain
from simadvisor.support.notes import Note
from simadvisor.support.paths import CONFIGS

GYM_PHYSX = "task.sim.physx"
GYM_NUM_ENVS = "task.env.numEnvs"  # Not `TOP_NUM_ENVS`, which some tasks ignore.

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


@dataclass(frozen=True)
class StockTask:
    """The scene that a stock task builds in Python: a row of `configs/tasks`, with the job's config filled in."""

    actors: tuple[ActorSpec, ...]
    blocks: dict[str, str]  # For each actor, the name of its settings under `task.sim`.
    facts: ConfigView  # The rest of the row; the table's header lists the keys.


def find_stock(framework: str, view: ConfigView) -> StockTask:
    """Returns the stock task that `task.name` picks. For a task of a fork's own, it is empty."""
    rows = read_yaml(CONFIGS / "tasks" / f"{framework}.yaml")["tasks"]
    row, source = view.fill(rows.get(view.text("task.name"), {"actors": {}})), view.what("task")
    actors: list[ActorSpec] = []
    blocks = {}
    for name, entry in row.pop("actors").items():
        block, square = entry.pop("block", name), entry.pop("square", None)
        if entry.pop("when", True):
            copies = read_actors(ConfigView({name: entry}, source))
            copies = _square(copies[0], square, view) if square else copies
            actors += copies
            blocks.update({actor.name: block for actor in copies})
    return StockTask(tuple(actors), blocks, ConfigView(row, source))


def _square(actor: ActorSpec, square: dict[str, Any], view: ConfigView) -> tuple[ActorSpec, ...]:
    """Returns copies laid row by row on a square that is centred on the actor, as FrankaCabinet's props are."""
    count, pitch = view.count(square["count_key"], 0), square["pitch"]
    if count > fields.MAX_ACTORS:
        raise view.error(square["count_key"], f"is over the limit of {fields.MAX_ACTORS:,} actors")
    side = math.ceil(math.sqrt(count))
    x, y, z = actor.position or (0.0, 0.0, 0.0)
    offsets = [(index - (side - 1) / 2) * pitch for index in range(side)]
    return numbered(actor, [(x + dx, y + dy, z) for dy in offsets for dx in offsets][:count])


def repository(view: ConfigView) -> str | None:
    """Returns "oige", "isaacgymenvs" or None. Tasks ported from one to the other keep stray keys, so it is a vote."""
    if not view.has(GYM_NUM_ENVS) and not view.has(f"{GYM_PHYSX}.{GYM_PAIRS}"):
        return None
    oige = sum(map(view.has, _OIGE_KEYS)) + any(name.startswith("gpu_") for name in view.names(GYM_PHYSX))
    gym = sum(map(view.has, _GYM_KEYS))
    return "isaacgymenvs" if gym > oige else "oige" if oige else None


def is_lone_task(data: Any) -> bool:
    """Whether a file's data is what a whole config has under `task`."""
    return ConfigView({"task": data}).has(GYM_NUM_ENVS)


def around_task(task: dict[str, Any]) -> dict[str, Any]:
    """Returns the top-level keys to which a lone task file refers, at their stock values."""
    device = "cuda:0" if ConfigView(task).has("sim.up_axis") else "gpu"
    return {TOP_NUM_ENVS: "", "physics_engine": "physx", "pipeline": "gpu", "sim_device": device, "task": task}


def scene(view: ConfigView, stock: StockTask, actors: tuple[ActorSpec, ...], spacing: float) -> SceneSpec:
    """Returns the scene around `actors`, on a grid of pitch `spacing` or on the task's generated terrain."""
    layout = Layout(spacing, isolation=stock.facts.get("isolation", "groups"), wander=stock.facts.real("wander", 0.0))
    terrain = view.sub("task.env.terrain")
    if terrain.has("numTerrains") and terrain.text("terrainType", "trimesh") not in ("plane", "none"):
        ground, layout = _terrain(terrain, layout)
        actors = (*(actor for actor in actors if actor != fields.GROUND), ground)
    return SceneSpec(
        actors=actors,
        layout=layout,
        dt=fields.time_step(view, "task.sim.dt"),
        contact_offset=fields.real(view, f"{GYM_PHYSX}.contact_offset"),
        complete=bool(stock.actors),
    )


def _terrain(terrain: ConfigView, layout: Layout) -> tuple[ActorSpec, Layout]:
    """Robots start near the centres of the tiles of the first levels, many on each."""
    levels, kinds = (fields.whole(terrain, key, 1, high=fields.MAX_TILES) for key in ("numLevels", "numTerrains"))
    tile = [fields.positive(terrain, key, 8.0) for key in ("mapLength", "mapWidth")]
    first_levels = min(terrain.count("maxInitMapLevel", 0) + 1, levels) if terrain.flag("curriculum") else levels
    size = (levels * tile[0] + 2 * _TERRAIN_BORDER, kinds * tile[1] + 2 * _TERRAIN_BORDER)
    mesh = Terrain(size, _TERRAIN_CELL, relief=_TERRAIN_RELIEF)
    layout = replace(layout, spacing=min(tile), spawn_points=first_levels * kinds, spawn_jitter=_RESET_JITTER)
    return fields.terrain_ground(mesh), layout


def learner(view: ConfigView, stock: StockTask) -> Learner:
    agents = view.count("task.env.numAgents") or 1
    found = learners.read_learner(view.sub("train"), agents)
    if found == Learner():  # A fork may keep its learner's settings elsewhere.
        found = learners.read_learner(view, agents)
    return replace(
        found,
        observations=view.count("task.env.numObservations") or stock.facts.count("observations"),
        actions=view.count("task.env.numActions") or stock.facts.count("actions"),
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
    return fields.number_in("LOCAL_RANK") if view.flag("multi_gpu") else configured


def stock_note(view: ConfigView, owner: str) -> Note:
    message = f"The actors are those of {owner}' own {view.label('task.name')} task."
    return Note("assumed", message, "If yours differ, name their files with `assets` or describe them with `scene`.")


class GymTaskEditor(ConfigEditor):
    """The keys that both repositories have, and the line of their terrain generator that has no key."""

    def scene_offset(self, offset: float) -> Edits | None:
        return self.offset_at(self.view.sub(GYM_PHYSX), offset)

    def spawn_points(self, count: int) -> Edits | None:
        return self.columns_at("task.env.terrain.numTerrains", count)

    def coarser_terrain(self, actor: str, factor: int) -> Edits | None:
        terrain = self.terrain(actor)
        if terrain is None:
            return None
        cell = factor * terrain.cell
        sentence = f"In `Terrain.__init__`, change `self.horizontal_scale = {terrain.cell:g}` to `{cell:g}`."
        return replace(in_code(sentence, actor, terrain=replace(terrain, cell=cell)), cell=terrain.cell)

    def spacing_at(self, keys: tuple[str, ...], metres: float, share: float) -> Edits | None:
        """The key holds this share of the pitch. Some tasks set the pitch in their code, and ignore the key."""
        key = next(filter(self.view.has, keys), None)
        if key is None or self.view.real(key) != share * self.scene.layout.spacing:
            return None
        return self.setting(key, share * metres)
