"""Builds a task on the CPU, and gathers what the estimate needs of it. Importing this imports ManiSkill."""

from __future__ import annotations

import contextlib
import copy
import inspect
import os
import re
import time
from typing import Any, Iterator

import gymnasium
import mani_skill
import sapien
import torch
from mani_skill.envs import sapien_env
from mani_skill.envs.sapien_env import BaseEnv
from mani_skill.envs.scene import ManiSkillScene
from mani_skill.sensors.camera import parse_camera_configs, update_camera_configs_from_dict
from mani_skill.utils import download_asset
from mani_skill.utils.registration import REGISTERED_ENVS
from sapien.wrapper.actor_builder import CollisionShapeRecord

from simadvisor.errors import did_you_mean
from simadvisor.frameworks.common.in_child import Refusal, UsedFiles, import_module
from simadvisor.frameworks.maniskill.child.reading import SceneReader, touches

_MOST_ENVS = 32  # That are loaded to see how envs differ,
_MOST_SHAPES = 4000  # and the shapes that they may have together.
_RESEEDS = 4
_OCTAVES = 17
_COUNTS_PER_OCTAVE = 32  # Any count with many factors of two, as a cap has, is then among them.
_SAMPLING_SECONDS = 10

_FIRST_SEED = 2022  # ManiSkill gives each env this plus its number.


def answers(request: dict[str, Any]) -> Iterator[dict[str, Any]]:
    """Yields better and better answers, since ManiSkill does not support the last step and it may end the process."""
    _refuse_downloads(request["task"])
    used, records = UsedFiles(), _collision_records()
    runner, reader = TaskRunner(request["task"], request["arguments"]), SceneReader()

    def files() -> list[str]:
        meshes = {os.path.abspath(record.filename) for record in records if record.filename}
        return [*used.paths(["mani_skill", "sapien", REGISTERED_ENVS[runner.name].cls.__module__]), *meshes]

    for module in request["modules"]:
        import_module(module)
    if runner.name not in REGISTERED_ENVS:
        own = f" For a task of your own, name its module, as in `MODULE:{runner.name}`."
        raise Refusal(f"ManiSkill has no task of that name.{did_you_mean(runner.name, REGISTERED_ENVS) or own}")
    capacities = _capacities(runner, request["num_envs"])
    if request["strict"] and runner.unknown:
        raise Refusal(f"it takes no argument `{runner.unknown[0]}`.{did_you_mean(runner.unknown[0], runner.known)}")
    env = runner.one_env()
    answer = {
        "mani_skill": mani_skill.__version__,
        "sapien": sapien.__version__,
        "capacities": capacities,
        "spacing": float(env.sim_config.spacing),
        "dt": 1 / env.sim_config.sim_freq,
        "cameras": _cameras(env),
        "meshes": reader.meshes,
        "reset": _envs(reader, env),
        "loaded": [],
    }
    yield {**answer, "first_step": runner.first_step, "files": files()}

    shapes = sum(len(link["shapes"]) for thing in answer["reset"][0]["things"] for link in thing["links"])
    try:
        answer["loaded"] = _envs(reader, runner.many_envs(min(max(_MOST_SHAPES // (shapes + 1), 2), _MOST_ENVS)))
    except Exception:
        with contextlib.suppress(Exception):
            env = runner.one_env()
            for number in range(1, _RESEEDS):
                answer["reset"] += _envs(reader, runner.rebuilt(env, number))
    yield {**answer, "first_step": runner.first_step, "files": files()}


def _refuse_downloads(task: str) -> None:
    """ManiSkill offers to fetch what a task or a robot lacks, and with one variable set it does not even ask."""

    def refuse(question: object = "", *_: Any, **__: Any) -> None:
        robots = re.findall(r"^Robot (\S+)", str(question))
        wanted = robots or getattr(REGISTERED_ENVS.get(task), "asset_download_ids", None) or ["NAME"]
        commands = " and ".join(f"`python -m mani_skill.utils.download_asset {name}`" for name in wanted)
        raise Refusal(f"it needs assets that are not on this disk, and simadvisor never downloads them. Run {commands}")

    download_asset.prompt_yes_no = download_asset.download = refuse


def _collision_records() -> list[Any]:
    """Returns a list that gains each collision shape's record. SAPIEN opens a mesh itself, unseen by Python."""
    records, make = [], CollisionShapeRecord.__init__

    def noting(record: Any, *arguments: Any, **named: Any) -> None:
        make(record, *arguments, **named)
        records.append(record)

    CollisionShapeRecord.__init__ = noting
    return records


def _capacities(runner: TaskRunner, asked: int) -> list[tuple[int, dict[str, int]]]:
    """Returns the capacities by env count: only under the count 0 if they are the same at any."""
    found, deadline = {asked: runner.capacities(asked)}, time.monotonic() + _SAMPLING_SECONDS

    def sample(per_octave: int) -> None:
        for octave in range(1, _OCTAVES + 1):
            for step in range(per_octave):
                count = 2**octave + step * 2**octave // per_octave
                if count not in found and time.monotonic() < deadline:
                    with contextlib.suppress(Exception):  # A task may refuse some counts.
                        found[count] = runner.capacities(count)

    sample(1)
    if len(found) > 1 and all(values == found[asked] for values in found.values()):
        return [(0, found[asked])]
    sample(_COUNTS_PER_OCTAVE)
    return sorted(found.items())


def _envs(reader: SceneReader, env: Any) -> list[dict[str, Any]]:
    controlled = _controlled_joints(env)
    return [reader.env(scene, controlled) for scene in env.scene.sub_scenes]


class _Reached(BaseException):
    """Ends the constructor early, with what was wanted of it."""


class TaskRunner:
    """Takes over every ManiSkill env of this process, so that none can start a renderer or a GPU."""

    def __init__(self, name: str, arguments: dict[str, Any]) -> None:
        self.name, self._arguments = name, arguments
        if isinstance(arguments.get("robot_uids"), list):  # JSON has no tuples, and several robots must be one.
            arguments["robot_uids"] = tuple(arguments["robot_uids"])
        self.unknown: list[str] = []  # Arguments that neither the task nor ManiSkill takes.
        self.first_step = (0, 0)  # The contacts and patches of the step that the GPU takes before any reset.
        self.known = list(inspect.signature(BaseEnv.__init__).parameters)[1:]
        self._wanted: str | None = None
        self._take_over()

    def capacities(self, num_envs: int) -> dict[str, int]:
        """Returns what SAPIEN would be given for a GPU run of this size."""
        given = self._run("capacities", num_envs=num_envs, sim_backend="physx_cuda")
        return {name: int(value) for name, value in given.items()}

    def one_env(self) -> Any:
        """Returns a single env as its first reset leaves it."""
        return self._run("reset", num_envs=1, sim_backend="physx_cpu")

    def rebuilt(self, env: Any, number: int) -> Any:
        """Builds that env again, with the seed of another."""
        try:
            env.reset(seed=[_FIRST_SEED + number], options={"reconfigure": True})
        except _Reached:
            return env
        raise RuntimeError("the reset did not start an episode")

    def many_envs(self, num_envs: int) -> Any:
        """Returns several envs as they are loaded for the GPU. The CPU cannot reset them."""
        return self._run("load", num_envs=num_envs, sim_backend="physx_cuda")

    def _run(self, wanted: str, **chosen: Any) -> Any:
        self._wanted = wanted
        try:
            gymnasium.make(self.name, **{**copy.deepcopy(self._arguments), **chosen})
        except _Reached as reached:
            return reached.args[0]
        raise Refusal("it is not a ManiSkill task")

    def _take_over(self) -> None:
        construct, parse = BaseEnv.__init__, sapien_env.parse_sim_and_render_backend

        def constructor(env: Any, *arguments: Any, **named: Any) -> None:
            if self._wanted is None:
                raise Refusal('its module makes an env when it is imported. Put that under `if __name__ == "__main__"`')
            self.unknown = [name for name in named if name not in self.known]
            named = {name: value for name, value in named.items() if name in self.known}
            self._prepare(env)
            construct(env, *arguments, **{**named, "render_mode": None, "parallel_in_single_scene": False})

        def set_capacities(**given: int) -> None:
            if self._wanted == "capacities":
                raise _Reached(given)

        BaseEnv.__init__ = constructor
        sapien_env.parse_sim_and_render_backend = lambda *_: parse("physx_cpu", "none")
        sapien_env.CPU_SIM_BACKENDS = ()  # They are held to one env.
        sapien.physx.set_gpu_memory_config = set_capacities

    def _prepare(self, env: Any) -> None:
        """Wraps the env's own steps, whichever of its classes defines them."""
        load, start = env._load_scene, env._initialize_episode

        def load_scene(options: dict[str, Any]) -> None:
            load(options)
            if self._wanted == "load":
                raise _Reached(env)
            self.first_step = max(self.first_step, _trial_step(env.scene.px))
            env._sensor_configs = _sensors(env)

        def start_episode(*arguments: Any, **named: Any) -> None:
            start(*arguments, **named)
            raise _Reached(env)

        env._load_scene, env._initialize_episode = load_scene, start_episode
        if self._wanted == "load":
            env._setup_scene = lambda: _set_up_scenes(env)


def _controlled_joints(env: Any) -> set[Any]:
    """Returns SAPIEN's joints that an action moves, in all envs."""
    agents = getattr(env.agent, "agents", [env.agent]) if env.agent else []
    joints = (joint for agent in agents for part in _acting(agent.controller) for joint in part.joints)
    return {one for joint in joints for one in joint._objs}


def _cameras(env: Any) -> list[dict[str, Any]]:
    """Returns the cameras that render at each step."""
    outputs = sum(map(bool, vars(env.obs_mode_struct.visual).values()))
    sensors = env._sensor_configs.items() if outputs else ()
    return [
        {"name": str(name), "width": int(one.width), "height": int(one.height), "outputs": outputs}
        for name, one in sensors
    ]


def _acting(controller: Any) -> Iterator[Any]:
    if hasattr(controller, "controllers"):
        for part in controller.controllers.values():
            yield from _acting(part)
    elif controller.single_action_space.shape != (0,):
        yield controller


def _sensors(env: Any) -> dict[str, Any]:
    """With no renderer, ManiSkill does not gather them."""
    sensors = dict(parse_camera_configs(env._default_sensor_configs))
    if env.agent is not None:
        sensors.update(parse_camera_configs(env.agent._sensor_configs))
    update_camera_configs_from_dict(sensors, copy.deepcopy(env._custom_sensor_configs or {}))
    return sensors


def _trial_step(system: Any) -> tuple[int, int]:
    before = system.pack()
    system.step()
    found = touches(system)
    system.unpack(before)
    return found


def _set_up_scenes(env: Any) -> None:
    """Gives each env a scene, as the GPU backend does."""
    env._set_scene_config()
    system = sapien.physx.PhysxCpuSystem()
    scenes = [sapien.Scene([system]) for _ in range(env.num_envs)]
    env.scene = ManiSkillScene(scenes, sim_config=env.sim_config, device=torch.device("cpu"), backend=env.backend)
