"""mjlab: the `{env, agent}` config of its `train` command, or a run's `env.yaml`."""

from __future__ import annotations

import re
from dataclasses import replace
from typing import Mapping

from simadvisor.config.view import ConfigView, Context
from simadvisor.engines.mjwarp import MjWarp
from simadvisor.engines.mjwarp.model import Model
from simadvisor.frameworks.base import Framework, TaskRegistry
from simadvisor.frameworks.common import identity, mjwarp
from simadvisor.frameworks.common.fields import parse_device
from simadvisor.frameworks.common.learners import read_learner
from simadvisor.frameworks.isaaclab import learner_beside, naming
from simadvisor.frameworks.mjlab import hook
from simadvisor.job.model import Identity, Job
from simadvisor.scene.spec import ActorSpec, SceneSpec

_KEYS = {"njmax": "sim.njmax", "naconmax": "sim.nconmax", "contact_sensor_maxmatch": "sim.contact_sensor_maxmatch"}
_NUM_ENVS = "scene.num_envs"
# What cannot shape the scene, what simadvisor sets, and what mjlab fills in as it builds.
_IGNORED = re.compile(
    r"rewards|observations|metrics|recorders|viewer|seed|sim\.(njmax|nconmax|contact_sensor_maxmatch|nan_guard)"
    r"|.*\.(num_envs|debug_vis|\w+_ids)|scene\.terrain\.env_spacing|.*\.sub_terrains\.[^.]+\.size"
)


def read(view: ConfigView, context: Context) -> Job:
    """Beside its own keys, the config may have the `device` and the compiled `model`, as `hook.plain_config` adds."""
    is_dump = _is_env(view)
    tree = ConfigView({"env": view.raw()}, view.file) if is_dump else view
    env = tree.sub("env")
    count, device = env.env_count(_NUM_ENVS) or 1, tree.text("device", "cuda:0")
    settings = replace(mjwarp.read_settings(env, context, _KEYS, _NUM_ENVS, count), as_flags=True)
    compiled = Model(**tree.raw("model")) if tree.is_mapping("model") else None
    learner, notes = learner_beside(context.file) if is_dump else (read_learner(tree.sub("agent")), ())
    shape = identity.digest(env, _IGNORED)
    return Job(
        framework="mjlab",
        task=context.task or naming.task_of(context.file),
        aliases=naming.aliases(tree, context),
        num_envs=count,
        scene=SceneSpec(actors=() if compiled else (ActorSpec("robot"),), complete=False),  # Its robots are code.
        settings=settings,
        engine=MjWarp(tuple(settings.current), compiled=compiled),
        learner=learner,
        bare_engine=True,
        device=None if device == "cpu" else parse_device(device).ordinal,
        notes=notes,
        identity=Identity(shape, context.task if context.live else None),
        fingerprint=shape[:16],
    )


def _is_env(view: ConfigView) -> bool:
    return view.has("sim.njmax") and view.is_mapping("sim.mujoco") and view.has(_NUM_ENVS)


def _patch_lines(values: Mapping[str, float], job: Job) -> str:
    lines = [f"cfg{key[len('env') :]} = {value}" for key, value in values.items()]
    head = "# Set these on the env config `cfg` of this task alone. Others may need more."
    return "".join(f"  {line}\n" for line in (head, *lines))


FRAMEWORK = Framework(
    name="mjlab",
    title="mjlab",
    recognises=lambda view: _is_env(view) or _is_env(view.sub("env")),
    read=read,
    task_key="env",
    is_task_alone=_is_env,
    saved_config="RUN/params/env.yaml",
    patch_lines=_patch_lines,
    tasks=TaskRegistry("mjlab", f"{__name__}.loader", "register_mjlab_task", "Mjlab"),
    hook=hook.install,
)
