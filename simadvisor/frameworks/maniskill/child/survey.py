"""Asks a task what the estimate needs to know. Importing this imports ManiSkill."""

from __future__ import annotations

import contextlib
import difflib
import importlib
import os
import sys
import time
from typing import Any, Iterator

import mani_skill
import sapien
from mani_skill.utils.registration import REGISTERED_ENVS

from simadvisor.frameworks.maniskill.child import seclusion, task
from simadvisor.frameworks.maniskill.child.reading import SceneReader
from simadvisor.frameworks.maniskill.child.seclusion import Refusal
from simadvisor.frameworks.maniskill.child.task import TaskRunner

_MOST_ENVS = 32  # That are loaded to see how envs differ,
_MOST_SHAPES = 4000  # and the shapes that they may have together.
_RESEEDS = 4
_OCTAVES = 17
_COUNTS_PER_OCTAVE = 32  # Any count with many factors of two, as a cap has, is then among them.
_SAMPLING_SECONDS = 10


def answers(request: dict[str, Any]) -> Iterator[dict[str, Any]]:
    """Yields better and better answers, since ManiSkill does not support the last step and it may end the process."""
    seclusion.refuse_downloads(request["task"])
    sources, subject, reader = seclusion.UsedFiles(), TaskRunner(request["task"]), SceneReader()
    for module in request["modules"]:
        _import(module)
    _check_registered(subject.name)
    subject.arguments = _arguments(request["arguments"])
    capacities = _capacities(subject, request["num_envs"])
    if request["strict"] and subject.unknown:
        raise Refusal(f"it takes no argument `{subject.unknown[0]}`{_hint(subject.unknown[0], subject.known)}")
    env = subject.one_env()
    answer = {
        "mani_skill": mani_skill.__version__,
        "sapien": sapien.__version__,
        "capacities": capacities,
        "spacing": float(env.sim_config.spacing),
        "dt": 1 / env.sim_config.sim_freq,
        "cameras": task.cameras(env),
        "meshes": reader.meshes,
        "reset": _envs(reader, env),
        "loaded": [],
    }
    yield {**answer, "first_step": subject.first_step, "files": sources.paths()}

    shapes = sum(len(link["shapes"]) for thing in answer["reset"][0]["things"] for link in thing["links"])
    try:
        answer["loaded"] = _envs(reader, subject.many_envs(min(max(_MOST_SHAPES // (shapes + 1), 2), _MOST_ENVS)))
    except Exception:
        with contextlib.suppress(Exception):
            env = subject.one_env()
            for number in range(1, _RESEEDS):
                answer["reset"] += _envs(reader, subject.rebuilt(env, number))
    yield {**answer, "first_step": subject.first_step, "files": sources.paths()}


def _import(module: str) -> None:
    if module.endswith(".py"):
        folder, name = os.path.split(os.path.abspath(module))
        sys.path.insert(0, folder)
        module = name[: -len(".py")]
    importlib.import_module(module)


def _check_registered(name: str) -> None:
    if name not in REGISTERED_ENVS:
        hint = _hint(name, list(REGISTERED_ENVS)) or f". For a task of your own, name its module, as in `MODULE:{name}`"
        raise Refusal(f"ManiSkill has no task of that name{hint}")


def _hint(word: str, known: list[str]) -> str:
    return "".join(f". Did you mean `{near}`?" for near in difflib.get_close_matches(word, known, 1, 0.8))


def _arguments(given: dict[str, Any]) -> dict[str, Any]:
    """JSON has no tuples, and ManiSkill knows several robots only by one."""
    robots = given.get("robot_uids")
    return {**given, "robot_uids": tuple(robots)} if isinstance(robots, list) else given


def _capacities(subject: TaskRunner, asked: int) -> list[tuple[int, dict[str, int]]]:
    """Returns the capacities by env count: only under the count 0 if they are the same at any."""
    found, deadline = {asked: subject.capacities(asked)}, time.monotonic() + _SAMPLING_SECONDS

    def sample(per_octave: int) -> None:
        for octave in range(1, _OCTAVES + 1):
            for step in range(per_octave):
                count = 2**octave + step * 2**octave // per_octave
                if count not in found and time.monotonic() < deadline:
                    with contextlib.suppress(Exception):  # A task may refuse some counts.
                        found[count] = subject.capacities(count)

    sample(1)
    if len(found) > 1 and all(values == found[asked] for values in found.values()):
        return [(0, found[asked])]
    sample(_COUNTS_PER_OCTAVE)
    return sorted(found.items())


def _envs(reader: SceneReader, env: Any) -> list[dict[str, Any]]:
    controlled = task.controlled_joints(env)
    return [reader.env(scene, controlled) for scene in env.scene.sub_scenes]
