"""From a task to a job, whose changes are lines to write in the task's config classes."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Mapping, Sequence, cast

from simadvisor.config.python.classes import Origin
from simadvisor.config.view import ConfigView, Context
from simadvisor.engines import physx
from simadvisor.frameworks.common import capacities, fields, learners
from simadvisor.frameworks.common.editor import ConfigEditor
from simadvisor.frameworks.common.fields import ON_CPU, parse_device
from simadvisor.frameworks.common.forks import ROBOT
from simadvisor.frameworks.gym import buffers
from simadvisor.frameworks.gym.legged_gym import scene
from simadvisor.frameworks.gym.legged_gym import task as tasks
from simadvisor.frameworks.gym.legged_gym.task import NUM_ENVS, PHYSX, TRAIN, Task
from simadvisor.frameworks.gym.trace import Trace
from simadvisor.job.backends import GYM_KEYS, GYM_PAIRS
from simadvisor.job.editor import Edits, Setting
from simadvisor.job.learner import Learner
from simadvisor.job.model import Camera, Job
from simadvisor.job.settings import NUM_ENVS_FLAG, Override, SourceLines
from simadvisor.scene.spec import SceneSpec
from simadvisor.support.notes import Note

_STOCK_ENVS = 4096  # It only fills the place of a count that an option must then give.
_MAX_PIXELS = 2**16  # Along one side.


@dataclass(frozen=True)
class ClassSettings(buffers.GymSettings):
    """Says each change as lines of Python, and where they go."""

    origins: Mapping[str, Origin] = field(default_factory=dict)  # By dotted key, of all that was read from source.
    root: Path | None = None  # The repository.
    has_flag: bool = True

    def change(self, path: str, old: float, new: float) -> Override:
        if path == self.num_envs_key and self.has_flag:
            return Override(path, old, new, f"{NUM_ENVS_FLAG} {new}")
        return Override(path, old, new, f"{path}={new}", self._edit(path, new))

    def _edit(self, path: str, value: float) -> SourceLines:
        origin = self.origins.get(path)
        if origin is None or self.root is None:
            return SourceLines("Before the env is made", (f"env_cfg.{path} = {value}",))
        file = origin.file.relative_to(self.root).as_posix() if self.root in origin.file.parents else origin.file
        if origin.inherited:
            lines = tuple(line[len(origin.indent) :] for line in origin.lines(value))
            return SourceLines(f"In {file}, at the end of class `{origin.holder}`", lines)
        number = origin.assignment and origin.assignment.line
        where = f"in class `{origin.holder}`" if origin.holder else f"on line {number}"
        return SourceLines(f"In {file}, {where}", (f"{path.rpartition('.')[2]} = {value}",))


@dataclass(frozen=True)
class LeggedEditor(ConfigEditor):
    """legged_gym's scripts take no overrides, so each edit is a line to write in a config class."""

    task: Task = field(default_factory=lambda: Task(None, {}))

    def reread(self, settings: Sequence[Setting]) -> SceneSpec:
        data = fields.mapped(self.task.data)
        for one in settings:
            tasks.put(data, one.key, one.value)
        return job_of(replace(self.task, data=data), self.context).scene

    def setting_all(self, keys: Sequence[str], value: bool | int | float | str) -> Edits | None:
        edits = super().setting_all(keys, value)
        places = (key.rpartition(".") for key in keys)
        lines = (f"In the config's class `{section}`, set `{name} = {value!r}`." for section, _, name in places)
        return edits and Edits(tuple(one._replace(for_training=False) for one in edits.settings), in_code=tuple(lines))

    def self_collision_off(self, actor: str) -> Edits | None:
        return self.setting("asset.self_collisions", 1) if actor == ROBOT else None

    def scene_offset(self, offset: float) -> Edits | None:
        return self.offset_at(self.view.sub("sim.physx"), offset)

    def spacing(self, metres: float) -> Edits | None:
        return self.setting("env.env_spacing", metres)

    def spawn_points(self, count: int) -> Edits | None:
        if not self.view.count("terrain.num_cols") or self.view.get("terrain.center_robots"):
            return None
        return self.columns_at("terrain.num_cols", count)

    def coarser_terrain(self, actor: str, factor: int) -> Edits | None:
        return self.cell_at("terrain.horizontal_scale", actor, factor)

    def file(self, actor: str, old: str, new: str) -> Edits | None:
        return self.setting("asset.file", new) if actor == ROBOT else None


def job_of(task: Task, context: Context) -> Job:
    unknown = tasks.unknown_values(task)
    view = ConfigView(tasks.known_part(task.data), task.file)
    if NUM_ENVS not in unknown:
        fields.require(view, NUM_ENVS)
    made = scene.follow_env(task)
    spec, scene_notes = scene.read_scene(view, task, made)
    learner = _learner(view)
    notes = [*task.notes, *tasks.unknown_notes(unknown), *scene_notes]
    # `gymutil.parse_sim_config` takes only the keys that it knows, and casts their values.
    notes += capacities.ignored_keys(view, [PHYSX], GYM_KEYS)
    if not context.typed(f"{PHYSX}.{GYM_PAIRS}"):
        notes += capacities.rejected_values(view, [f"{PHYSX}.{GYM_PAIRS}"], floats_pass=True)
    if not learner.horizon:
        notes.append(Note("assumed", "No train config was found, so the learner is unknown.", "Set `learner_memory`."))
    settings = cast(ClassSettings, buffers.read(view, context, PHYSX, NUM_ENVS, ClassSettings))
    root = task.reader.project.root if task.reader else None
    device = parse_device(task.device.lower())
    return Job(
        framework="legged_gym",
        task=task.name,
        num_envs=view.env_count(NUM_ENVS, _STOCK_ENVS),
        scene=spec,
        settings=replace(settings, origins=task.origins, root=root, has_flag=task.has_flag),
        engine=physx.GYM_PREVIEW,
        learner=learner,
        viewer=task.viewer,
        cameras=_cameras(made),
        device=device.ordinal,
        not_applicable=ON_CPU if device.kind == "cpu" else None,
        notes=tuple(notes),
        missing={option: f"{task.name}: {message}" for option, message in tasks.missing_values(unknown).items()},
        editor=LeggedEditor(spec, view=view, context=context, task=task),
    )


def _learner(view: ConfigView) -> Learner:
    learner = learners.read_learner(view.sub(TRAIN))
    own, privileged, history = (
        view.count(f"env.{name}", 0) for name in ("num_observations", "num_privileged_obs", "num_observation_history")
    )
    return replace(
        learner, observations=(own * (1 + history) + privileged) or None, actions=view.count("env.num_actions")
    )


def _cameras(made: Trace) -> tuple[Camera, ...]:
    sizes = [size for size in made.cameras if all(isinstance(side, int) and 0 < side <= _MAX_PIXELS for side in size)]
    return tuple(Camera(f"camera_{index}", *size) for index, size in enumerate(sizes))
