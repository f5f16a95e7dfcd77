"""Reads a task from the config objects of a running script."""

from __future__ import annotations

import contextlib
import functools
import inspect
import os
import sys
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, Mapping, Sequence

from simadvisor.config import objects
from simadvisor.config.python import Class, SourceReader, TooLongError
from simadvisor.config.python.limits import Budget
from simadvisor.config.view import Context
from simadvisor.errors import AdvisorError
from simadvisor.frameworks.gym.legged_gym import job, repository
from simadvisor.frameworks.gym.legged_gym.task import NUM_ENVS, PHYSX, TRAIN, Task, apply_overrides, put
from simadvisor.job.backends import GYM_KEYS
from simadvisor.job.model import Job

_MAX_DEPTH = 8


@dataclass(frozen=True)
class ScriptObjects:
    config: Any
    train: Any = None
    args: Any = None  # The script's flags, which win over the config.


def _split(target: object) -> ScriptObjects | None:
    """Takes an env config, or a tuple of one with a train config, the script's arguments or both."""
    parts = target if isinstance(target, (tuple, list)) else [target]
    config = next((part for part in parts if _has(part, "env", "asset", "sim", "init_state")), None)
    if config is None or (config is target and isinstance(config, Mapping)):
        return None
    train = next((part for part in parts if _has(part, "runner")), None)
    args = next((part for part in parts if part is not config and part is not train and part is not None), None)
    return ScriptObjects(config, train, args)


def load(target: object, overrides: Sequence[str]) -> Job | None:
    """Returns None unless the target holds an env config."""
    given = _split(target)
    if given is None:
        return None
    name, env, train = _registration(given.config)
    try:
        data, train = (to_data(one, Budget()) for one in (given.config, given.train or train))
    except TooLongError:
        raise AdvisorError("The config object is too large to read.") from None
    if train:
        data[TRAIN] = train
    if (count := getattr(given.args, "num_envs", None)) is not None:
        put(data, NUM_ENVS, count)
    kind = given.config if inspect.isclass(given.config) else type(given.config)
    task = Task(
        name or kind.__name__,
        data,
        file=_file(kind),
        has_flag=name is not None or hasattr(given.args, "num_envs"),
        viewer=getattr(given.args, "headless", True) is False,
        device=str(getattr(given.args, "sim_device", Task.device)),
    )
    return job.job_of(_with_code(task, env), Context(overrides=apply_overrides(data, overrides, "the config")))


def write(target: object, values: Mapping[str, object]) -> bool:
    """Sets the values in the env config, if the target holds one, and the count in the arguments if they give one."""
    given = _split(target)
    if given is None:
        return False
    writes = {f"config.{key}": value for key, value in values.items()}
    if NUM_ENVS in values and getattr(given.args, "num_envs", None) is not None:
        writes["args.num_envs"] = values[NUM_ENVS]
    for key in values.keys() & {f"{PHYSX}.{name}" for name in GYM_KEYS}:  # A config need not have them.
        section = functools.reduce(lambda node, name: getattr(node, name, None), PHYSX.split("."), given.config)
        if section is not None and not hasattr(section, name := key.rpartition(".")[2]):
            setattr(section, name, values[key])
    objects.write(given, writes)
    return True


def to_data(node: Any, budget: Budget, depth: int = 0) -> Any:
    """Returns what legged_gym's `class_to_dict` would, without methods and with arrays as lists."""
    budget.spend()
    if hasattr(node, "tolist") and not inspect.isclass(node):
        node = node.tolist()
    if node is None or isinstance(node, (bool, int, float, str, os.PathLike)):
        return os.fspath(node) if isinstance(node, os.PathLike) else node
    if depth == _MAX_DEPTH:
        return None
    if isinstance(node, (list, tuple)):
        return [to_data(entry, budget, depth + 1) for entry in node]
    if not isinstance(node, Mapping):
        values = ((name, getattr(node, name, None)) for name in dir(node) if not name.startswith("_"))
        node = {name: value for name, value in values if not (inspect.isroutine(value) or inspect.ismodule(value))}
    return {str(key): to_data(value, budget, depth + 1) for key, value in node.items()}


def _has(node: object, *names: str) -> bool:
    return all(name in node if isinstance(node, Mapping) else hasattr(node, name) for name in names)


def _registration(config: object) -> tuple[str | None, Any, Any]:
    """Returns the name, the env class and the train config under which the script's registry has a config."""
    for name, module in list(sys.modules.items()):
        registry = vars(module).get("task_registry") if name.endswith("task_registry") or name == "__main__" else None
        configs = getattr(registry, "env_cfgs", None)
        for task in (task for task, one in configs.items() if one is config) if isinstance(configs, dict) else ():
            return task, getattr(registry, "task_classes", {}).get(task), getattr(registry, "train_cfgs", {}).get(task)
    return None, None, None


def _file(kind: object) -> Path | None:
    path = getattr(sys.modules.get(getattr(kind, "__module__", "")), "__file__", None)
    return Path(os.path.abspath(path)) if path else None


def _with_code(task: Task, env: object) -> Task:
    """The env class is read from its source here too, since it cannot be run without making the simulation."""
    if file := _file(env):
        reader = SourceReader(repository.project_around(file))
        with contextlib.suppress(AdvisorError, TooLongError), reader.within_limits():
            kind = reader.attribute(reader.module(file), getattr(env, "__name__", ""), None)
            return replace(task, reader=reader, env=kind if isinstance(kind, Class) else None)
    return task
