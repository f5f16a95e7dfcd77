"""Makes a job that can be built, from a task's ID or from the arguments of `gym.make`.

Only these two ask for a task's code to be run. A config file that names a task never does.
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
from simadvisor.errors import AdvisorError
from simadvisor.frameworks import maniskill
from simadvisor.job.model import Job, TaskRecipe
from simadvisor.job.spellings import MANISKILL_MEMORY

_NUM_ENVS = 1024
_ID = re.compile(r"[\w.-]+-v\d+|(?:\w[\w.]+|.+\.py):[\w.-]+")
# Arguments of `gym.make` itself, and those that cannot change the scene or that the child chooses.
_NOT_PASSED = (
    *("id", "env_id", "max_episode_steps", "disable_env_checker", "num_envs", "sim_backend", "render_backend"),
    *("render_mode", "shader_dir", "human_render_camera_configs", "viewer_camera_configs"),
)


def is_id(target: str) -> bool:
    """A file or folder of the same name wins."""
    return bool(_ID.fullmatch(target)) and not os.path.exists(target)


def load(target: str, overrides: Sequence[str]) -> Job:
    """Returns the job of `ID` or `MODULE:ID`. Each override is an argument of `gym.make`."""
    config: dict[str, Any] = {"sim_config": {"gpu_memory_config": {}}}
    lone_overrides.apply(config, overrides, target, open_keys=True)
    counted = "num_envs" in config
    config = {"num_envs": _NUM_ENVS, **config, "id": target}
    job = with_recipe(maniskill.read(ConfigView(config), Context(overrides=tuple(overrides))), config)
    return replace(job, recipe=job.recipe and replace(job.recipe, strict=True, count_assumed=not counted))


def with_recipe(job: Job, config: Any) -> Job:
    """Takes the config that `job` was read from."""
    view = ConfigView(config)
    arguments = maniskill.find_arguments(view) if job.framework == "maniskill" else None
    named = maniskill.task_id(view) if arguments else None
    if arguments is None or not named:
        return job
    module, _, task = named.rpartition(":")
    lost: list[str] = []
    passed = _passed(arguments, lost)
    modules = tuple(dict.fromkeys(filter(None, [*_registering_modules(task), module])))
    return replace(job, recipe=TaskRecipe(task, modules, json.dumps(passed, sort_keys=True), lost=tuple(lost)))


def _passed(arguments: ConfigView, lost: list[str]) -> dict[str, Any]:
    """Returns the arguments for the child, and adds to `lost` those that cannot be written as JSON."""
    passed = {}
    for name in arguments.names():
        try:
            if name not in _NOT_PASSED:
                passed[name] = json.loads(json.dumps(arguments.get(name), default=_plain))
        except (TypeError, ValueError, AdvisorError):
            lost.append(name)
    # The child must find the task's own capacities.
    section, _, memory = MANISKILL_MEMORY.partition(".")
    world = {name: value for name, value in (passed.pop(section, None) or {}).items() if name != memory}
    return {**passed, section: world} if world else passed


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
