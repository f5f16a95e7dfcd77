"""ManiSkill: a task's ID, or the keyword arguments of `gym.make`, alone or somewhere in a larger config.

They do not describe the scene, so `build.py` has the task built. That runs its code, which only an ID as the target, or
among arguments that are given to the Python API, asks for. A config file that names a task never does.
"""

from __future__ import annotations

import json
import os
import re
import sys
from dataclasses import replace
from typing import Any, Iterator, Mapping, Sequence

from simadvisor.config import overrides as lone_overrides
from simadvisor.config.view import ConfigView, Context
from simadvisor.engines import physx
from simadvisor.errors import AdvisorError
from simadvisor.frameworks.base import Framework, LogMark, Spelling
from simadvisor.frameworks.common import capacities, fields
from simadvisor.frameworks.common.editor import ConfigEditor
from simadvisor.frameworks.common.fields import parse_device
from simadvisor.frameworks.common.releases import engine_for
from simadvisor.frameworks.maniskill import build
from simadvisor.frameworks.maniskill.settings import MEMORY_KEY, OLDEST, assumed_notes, read_memory_config
from simadvisor.job.editor import Edits
from simadvisor.job.model import BuildRequest, Camera, Job
from simadvisor.scene.spec import ActorSpec, Layout, SceneSpec
from simadvisor.support.notes import Note
from simadvisor.support.units import MAX_ENVS

_ARGUMENTS = ("sim_config", "sim_backend", "robot_uids", "obs_mode", "control_mode")

_NUM_ENVS = 1024
_EVAL_KEY, _EVAL_ENVS = "num_eval_envs", 8  # As in ManiSkill's baselines.
_ID = re.compile(r"[\w.-]+-v\d+|(?:\w[\w.]+|.+\.py):[\w.-]+")
# Arguments of `gym.make` itself, and those that cannot change the scene or that the child chooses.
_NOT_PASSED = (
    *("id", "env_id", "max_episode_steps", "disable_env_checker", "num_envs", "sim_backend", "render_backend"),
    *("render_mode", "shader_dir", "human_render_camera_configs", "viewer_camera_configs", _EVAL_KEY),
)


def read(view: ConfigView, context: Context) -> Job:
    arguments = find_arguments(view) or view
    counted = arguments if arguments.has("num_envs") or not view.has("num_envs") else view
    num_envs = counted.env_count("num_envs", 1)
    backend = arguments.text("sim_backend", "auto")
    on_cpu = "cpu" in backend or (backend == "auto" and counted.env_count("num_envs") == 1)
    named = task_id(view)
    settings = replace(read_memory_config(arguments, context), num_envs_key=counted.path("num_envs"))
    eval_key = next((key for key, _ in view.walk() if key.rpartition(".")[2] == _EVAL_KEY), _EVAL_KEY)
    eval_envs = fields.whole(view, eval_key, 0, low=0, high=MAX_ENVS)
    second = f"{eval_envs:,} envs for evaluation have their own buffers." if eval_envs else "No env is for evaluation."
    paid = Note("assumed", second, f"Give their number as `{eval_key}`.")
    return Job(
        framework="maniskill",
        task=named.rpartition(":")[2] if named else context.task,
        num_envs=num_envs,
        scene=replace(read_world(arguments), actors=(ActorSpec("robot"), fields.GROUND), complete=False),
        settings=settings.of_task(named, num_envs),
        engine=engine_for(*OLDEST),
        viewer=arguments.get("render_mode") == "human",
        bare_engine=True,
        eval_envs=eval_envs,
        cameras=_cameras(arguments),
        device=parse_device(backend).ordinal,
        not_applicable="ManiSkill runs physics on the CPU here, where PhysX has no fixed buffers." if on_cpu else None,
        notes=(*capacities.rejected_values(view, settings.keys.values()), paid),
        scene_notes=assumed_notes(settings, named),
    )


def task_id(view: ConfigView) -> str | None:
    """Returns the ID as `gym.make` takes it, which may be `MODULE:ID`."""
    arguments = find_arguments(view) or view
    return arguments.label("id") or arguments.label("env_id") or view.label("env_id")


def read_world(arguments: ConfigView) -> SceneSpec:
    """Returns an empty scene as SAPIEN simulates it, with the layout, time step and contact offset of `sim_config`."""
    return SceneSpec(
        # All envs are in one PhysX scene, and only their distance keeps them apart.
        layout=Layout(spacing=fields.real(arguments, "sim_config.spacing", 5.0), isolation="none"),
        dt=1 / fields.real(arguments, "sim_config.sim_freq", 100, low=1),
        contact_offset=fields.real(arguments, "sim_config.scene_config.contact_offset", 0.02),
        aggregates=False,
        self_collision=True,
    )


def find_arguments(view: ConfigView) -> ConfigView | None:
    """Returns the mapping that is given to `gym.make`."""
    keys = [key for key, _ in view.walk()]
    for key in keys:
        if f".{key}".endswith(f".{MEMORY_KEY}"):
            return view.sub(key[: -len(MEMORY_KEY)])
    if any(key.rpartition(".")[2] in physx.DEFAULTS for key in keys):
        return None
    named = re.fullmatch(r".+-v\d+", str(view.raw("id") or view.raw("env_id")))
    signs = bool(named), view.has("num_envs"), any(map(view.has, _ARGUMENTS)), len(view.names()) == 1 and bool(named)
    return view if sum(signs) > 1 else None


class _Editor(ConfigEditor):
    def scene_offset(self, offset: float) -> Edits | None:
        return self.offset_at(self._sim_config.sub("scene_config"), offset)

    def spacing(self, metres: float) -> Edits | None:
        return self.setting(self._sim_config.path("spacing"), metres)

    @property
    def _sim_config(self) -> ConfigView:
        return (find_arguments(self.view) or self.view).sub("sim_config")


def _cameras(arguments: ConfigView) -> tuple[Camera, ...]:
    """A task's cameras are in its class. Most have one of 128 by 128, which `sensor_configs` can resize."""
    mode = arguments.text("obs_mode", "state")
    if not re.search("rgb|depth|segmentation|pointcloud|sensor_data|position|normal|albedo", mode):
        return ()
    sensors = fields.mapping(arguments, "sensor_configs")
    width, height = (fields.whole(sensors, side, 128, high=2**16) for side in ("width", "height"))
    named = [entry for entry in sensors.children() if entry.is_mapping()]
    return tuple(
        Camera(entry.name, fields.whole(entry, "width", width), fields.whole(entry, "height", height), outputs=2)
        for entry in named
    ) or (Camera("base_camera", width, height, outputs=2),)


def is_id(target: str, task: str | None) -> bool:
    """A file or folder of the same name wins, and only such a target has tasks to choose from."""
    return not task and bool(_ID.fullmatch(target)) and not os.path.exists(target)


def load(target: str, _: str | None, overrides: Sequence[str]) -> Job:
    """Returns the job of `ID` or `MODULE:ID`. Each override is an argument of `gym.make`."""
    config: dict[str, Any] = {"sim_config": {"gpu_memory_config": {}}}
    lone_overrides.apply(config, overrides, target, open_keys=True)
    counted = "num_envs" in config
    view = ConfigView({"num_envs": _NUM_ENVS, _EVAL_KEY: _EVAL_ENVS, **config, "id": target})
    job, request = read(view, Context(overrides=tuple(overrides))), build_request(view)
    return replace(job, to_build=request and replace(request, strict=True, count_assumed=not counted))


def build_request(view: ConfigView) -> BuildRequest | None:
    """Returns how to build the task that a config names, if it names one."""
    arguments, named = find_arguments(view), task_id(view)
    if arguments is None or not named:
        return None
    module, _, task = named.rpartition(":")
    passed, lost = {}, []
    for name in (name for name in arguments.names() if name not in _NOT_PASSED):
        try:
            passed[name] = json.loads(json.dumps(arguments.get(name), default=_plain))
        except (TypeError, ValueError, AdvisorError):
            lost.append(name)
    section, _, memory = MEMORY_KEY.partition(".")  # The child must find the task's own capacities.
    if world := {name: value for name, value in (passed.pop(section, None) or {}).items() if name != memory}:
        passed[section] = world
    modules = tuple(dict.fromkeys(filter(None, [*_registering_modules(task), module])))
    return BuildRequest(task, modules, json.dumps(passed, sort_keys=True), lost=tuple(lost))


def _plain(value: Any) -> Any:
    """Arrays become lists, and the class of a registered robot its name."""
    for name, spec in _registry("agents", "AGENTS").items():
        if spec.agent_cls is value:
            return name
    if not isinstance(value, type) and hasattr(value, "tolist"):
        return value.tolist()
    raise TypeError(type(value).__name__)


def _registering_modules(task: str) -> Iterator[str]:
    """Yields the modules with which this process has added the task, or any robot, to ManiSkill."""
    robots = {spec.agent_cls.__module__ for spec in _registry("agents", "AGENTS").values()} - {"__main__"}
    spec = _registry("utils", "ENVS").get(task)
    for module in (*sorted(robots), *([spec.cls.__module__] if spec else [])):
        if module.partition(".")[0] != "mani_skill":
            yield module


def _registry(package: str, kind: str) -> Mapping[str, Any]:
    """Looks at ManiSkill only if the caller has imported it."""
    return getattr(sys.modules.get(f"mani_skill.{package}.registration"), f"REGISTERED_{kind}", {})


FRAMEWORK = Framework(
    name="maniskill",
    title="ManiSkill",
    recognises=lambda view: find_arguments(view) is not None,
    read=read,
    editor=_Editor,
    takes=is_id,
    load=load,
    build_request=build_request,
    build=build.with_built_scene,
    log_marks=(LogMark(1, rb"\[sapien]|mani_skill|sapienignores|/sapien/"),),
    spelling=Spelling('`sim_config["gpu_memory_config"]`', without="gpu_"),
)
