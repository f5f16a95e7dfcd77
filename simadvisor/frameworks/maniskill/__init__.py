"""ManiSkill: the keyword arguments of `gym.make`, alone or somewhere in a larger config.

They do not describe the scene. `recipe.py` says how the task can be built, which `pipeline/built_task.py` has done.
"""

from __future__ import annotations

import re
from dataclasses import replace

from simadvisor.config.view import ConfigView, Context
from simadvisor.engines import physx
from simadvisor.frameworks.common import fields, key_checks
from simadvisor.frameworks.common.devices import parse_device
from simadvisor.frameworks.common.releases import engine_for
from simadvisor.frameworks.maniskill import stock
from simadvisor.frameworks.maniskill.settings import left_out, of_stock_task, of_unknown_task, read_memory_config
from simadvisor.job.model import Camera, Job
from simadvisor.job.settings import Settings
from simadvisor.job.spellings import MANISKILL_MEMORY
from simadvisor.scene.spec import ActorSpec, Layout, SceneSpec
from simadvisor.support.notes import Note

_ARGUMENTS = ("sim_config", "sim_backend", "robot_uids", "obs_mode", "control_mode")


def recognises(view: ConfigView) -> bool:
    return find_arguments(view) is not None


def read(view: ConfigView, context: Context) -> Job:
    arguments = find_arguments(view) or view
    counted = arguments if arguments.has("num_envs") or not view.has("num_envs") else view
    num_envs = counted.env_count("num_envs", 1)
    backend = arguments.text("sim_backend", "auto")
    on_cpu = "cpu" in backend or (backend == "auto" and counted.env_count("num_envs") == 1)
    named = task_id(view)
    settings = replace(read_memory_config(arguments, context), num_envs_key=counted.path("num_envs"))
    return Job(
        framework="maniskill",
        task=named.rpartition(":")[2] if named else context.task,
        num_envs=num_envs,
        scene=replace(read_world(arguments), actors=(ActorSpec("robot"), fields.GROUND), complete=False),
        settings=of_stock_task(settings, named, num_envs) if named and stock.has(named) else of_unknown_task(settings),
        engine=engine_for("maniskill"),
        viewer=arguments.get("render_mode") == "human",
        bare_engine=True,
        cameras=_cameras(arguments),
        device=parse_device(backend).ordinal,
        not_applicable="ManiSkill runs physics on the CPU here, where PhysX has no fixed buffers." if on_cpu else None,
        notes=key_checks.rejected_values(view, settings.keys.values()),
        scene_notes=_notes(settings, named),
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
        if f".{key}".endswith(f".{MANISKILL_MEMORY}"):
            return view.sub(key[: -len(MANISKILL_MEMORY)])
    if any(key.rpartition(".")[2] in physx.DEFAULTS for key in keys):
        return None
    named = re.fullmatch(r".+-v\d+", str(view.raw("id") or view.raw("env_id")))
    signs = bool(named), view.has("num_envs"), any(map(view.has, _ARGUMENTS)), len(view.names()) == 1 and bool(named)
    return view if sum(signs) > 1 else None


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


def _notes(settings: Settings, task: str | None) -> tuple[Note, ...]:
    if not left_out(settings):
        return ()
    subject = f"Capacities that `{MANISKILL_MEMORY}` leaves out are taken to be"
    if stock.has(task):
        return (Note("assumed", f"{subject} those that {task} sets in ManiSkill {stock.RELEASE}."),)
    message = f"{subject} ManiSkill's defaults. The task's `_default_sim_config` may set others, which a plan replaces."
    return (Note("assumed", message, "Copy the task's own values into the arguments."),)
