"""ManiSkill: the keyword arguments of `gym.make`, alone or somewhere in a larger config."""

from __future__ import annotations

import re
from dataclasses import dataclass, replace

from simadvisor import physx
from simadvisor.config.view import ConfigView, Context
from simadvisor.frameworks.common import fields, key_checks
from simadvisor.frameworks.common.capacity_block import read_settings
from simadvisor.frameworks.common.devices import parse_device
from simadvisor.frameworks.common.releases import engine_for
from simadvisor.job.model import Camera, Job
from simadvisor.job.settings import Settings
from simadvisor.job.spec import ActorSpec, Layout, SceneSpec
from simadvisor.job.spellings import MANISKILL_MEMORY, capacity_name
from simadvisor.support.notes import Note
from simadvisor.support.units import KIB, MIB

_DEFAULTS = {
    "gpu_max_rigid_contact_count": 512 * KIB,
    "gpu_max_rigid_patch_count": 256 * KIB,
    "gpu_found_lost_pairs_capacity": 32 * MIB,
    "gpu_found_lost_aggregate_pairs_capacity": KIB,
    "gpu_total_aggregate_pairs_capacity": KIB,
    "gpu_collision_stack_size": 4 * MIB,
    "gpu_heap_capacity": 64 * MIB,
    "gpu_temp_buffer_capacity": 16 * MIB,
}
# The largest constants in the `_default_sim_config` of ManiSkill 3.0.1's own tasks.
_TASK_DEFAULTS = {
    "gpu_max_rigid_contact_count": 4 * MIB,
    "gpu_max_rigid_patch_count": 2 * MIB,
    "gpu_found_lost_pairs_capacity": 64 * MIB,
}
_SIM_CONFIG = ("spacing", "sim_freq", "control_freq", "gpu_memory_config", "scene_config", "default_materials_config")
_ARGUMENTS = ("sim_config", "sim_backend", "robot_uids", "obs_mode", "control_mode")


@dataclass(frozen=True)
class _OverTaskDefaults(Settings):
    """A key that the arguments lack takes the task class's value. We cannot see it, so we must not undercut it."""

    def realise(self, wanted: physx.Capacities) -> physx.Capacities:
        result = dict(super().realise(wanted))
        for key, floor in _TASK_DEFAULTS.items():
            if self.keys[key] in self.absent and result[key] != self.current[key]:
                result[key] = max(result[key], floor)
        return result


def recognises(view: ConfigView) -> bool:
    return _arguments(view) is not None


def read(view: ConfigView, context: Context) -> Job:
    arguments = _arguments(view) or view
    settings = read_memory_config(arguments, context)
    counted = arguments if arguments.has("num_envs") or not view.has("num_envs") else view
    num_envs = counted.env_count("num_envs", 1)
    backend = arguments.text("sim_backend", "auto")
    on_cpu = "cpu" in backend or (backend == "auto" and counted.env_count("num_envs") == 1)
    settings = replace(settings, num_envs_key=counted.path("num_envs"))
    return Job(
        framework="maniskill",
        task=arguments.label("id") or arguments.label("env_id") or view.label("env_id") or context.task,
        num_envs=num_envs,
        scene=replace(read_world(arguments), actors=(ActorSpec("robot"), fields.GROUND), complete=False),
        settings=_OverTaskDefaults(**vars(settings)),
        engine=engine_for("maniskill"),
        viewer=arguments.get("render_mode") == "human",
        cameras=_cameras(arguments),
        device=parse_device(backend).ordinal,
        not_applicable="ManiSkill runs physics on the CPU here, where PhysX has no fixed buffers." if on_cpu else None,
        notes=_notes(settings) + key_checks.rejected_values(view, settings.keys.values()),
    )


def read_memory_config(arguments: ConfigView, context: Context) -> Settings:
    """Returns the capacities under ManiSkill's names, which lack `gpu_`. ManiSkill refuses any other key."""
    names = {key: capacity_name(key, "maniskill") for key in _DEFAULTS}
    fields.mapping(arguments, "sim_config", _SIM_CONFIG)
    fields.mapping(arguments, MANISKILL_MEMORY, names.values())
    settings = read_settings(arguments, context, MANISKILL_MEMORY, _DEFAULTS, "num_envs", names)
    return replace(settings, all_optional=True)


def read_world(arguments: ConfigView) -> SceneSpec:
    """Returns an empty scene with the layout, time step and contact offset of `sim_config`."""
    return SceneSpec(
        # SAPIEN's PhysX predates env IDs, so envs are filtered only after the broadphase.
        layout=Layout(spacing=fields.real(arguments, "sim_config.spacing", 5.0), isolation="groups"),
        dt=1 / fields.real(arguments, "sim_config.sim_freq", 100, low=1),
        contact_offset=fields.real(arguments, "sim_config.scene_config.contact_offset", 0.02),
    )


def _arguments(view: ConfigView) -> ConfigView | None:
    """Returns the mapping that is given to `gym.make`."""
    keys = [key for key, _ in view.walk()]
    for key in keys:
        if f".{key}".endswith(f".{MANISKILL_MEMORY}"):
            return view.sub(key[: -len(MANISKILL_MEMORY)])
    if any(key.rpartition(".")[2] in physx.DEFAULTS for key in keys):
        return None
    named = re.fullmatch(r".+-v\d+", str(view.raw("id") or view.raw("env_id")))
    return view if view.has("num_envs") and (named or any(map(view.has, _ARGUMENTS))) else None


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


def _notes(settings: Settings) -> tuple[Note, ...]:
    if not settings.absent & set(settings.keys.values()):
        return ()
    message = (
        f"Capacities that `{MANISKILL_MEMORY}` leaves out are taken to be ManiSkill's defaults. "
        "A task's own `_default_sim_config` may set others."
    )
    return (Note("assumed", message),)
