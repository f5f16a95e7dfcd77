"""From a task to a job."""

from __future__ import annotations

import copy
from dataclasses import replace
from typing import Sequence

from simadvisor.config.view import ConfigView, Context
from simadvisor.engines import physx
from simadvisor.frameworks.common import fields, gym_buffers, key_checks, learners
from simadvisor.frameworks.common.devices import ON_CPU, parse_device
from simadvisor.frameworks.common.gym_source.trace import Trace
from simadvisor.frameworks.legged_gym import code, keys, overriding, scene, settings
from simadvisor.frameworks.legged_gym.editor import LeggedEditor
from simadvisor.frameworks.legged_gym.task import NUM_ENVS, PHYSX, TRAIN, Task
from simadvisor.job.editor import Setting
from simadvisor.job.learner import Learner
from simadvisor.job.model import Camera, Job
from simadvisor.job.spellings import GYM_PAIRS
from simadvisor.scene.spec import SceneSpec
from simadvisor.support.notes import Note

_STOCK_ENVS = 4096  # It only fills the place of a count that an option must then give.
_MAX_PIXELS = 2**16  # Along one side.


def job_of(task: Task, context: Context) -> Job:
    unknown = keys.unknown_values(task)
    view = ConfigView(keys.known_part(task.data), task.file)
    if NUM_ENVS not in unknown:
        fields.require(view, NUM_ENVS)
    made = code.follow(task.code, task.data) if task.code and view.is_mapping("env") else Trace()
    spec, scene_notes = scene.read(view, task, made)
    learner = _learner(view)
    notes = [*task.notes, *keys.notes(unknown), *scene_notes, *gym_buffers.key_notes(view, PHYSX)]
    if not context.typed(f"{PHYSX}.{GYM_PAIRS}"):
        notes += key_checks.rejected_values(view, [f"{PHYSX}.{GYM_PAIRS}"])
    if not learner.horizon:
        notes.append(Note("assumed", "No train config was found, so the learner is unknown.", "Set `learner_memory`."))
    device = parse_device(task.device.lower())
    return Job(
        framework="legged_gym",
        task=task.name,
        num_envs=view.env_count(NUM_ENVS, _STOCK_ENVS),
        scene=spec,
        settings=settings.read(view, context, task),
        engine=physx.GYM_PREVIEW,
        learner=learner,
        viewer=task.viewer,
        cameras=_cameras(made),
        device=device.ordinal,
        not_applicable=ON_CPU if device.kind == "cpu" else None,
        notes=tuple(notes),
        missing={option: f"{task.name}: {message}" for option, message in keys.missing(unknown).items()},
        editor=LeggedEditor(spec, view=view, with_values=lambda values: _changed(task, context, values)),
    )


def _changed(task: Task, context: Context, values: Sequence[Setting]) -> SceneSpec:
    data = dict(task.data)
    for one in values:
        section = one.key.partition(".")[0]
        data[section] = copy.deepcopy(data.get(section))
        overriding.put(data, one.key, one.value)
    return job_of(replace(task, data=data), context).scene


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
