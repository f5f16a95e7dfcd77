"""OmniIsaacGymEnvs and its forks: the scene is built when the task's `set_up_scene` returns."""

from __future__ import annotations

import sys
import weakref
from dataclasses import replace
from pathlib import Path
from typing import Any, Callable, Iterable, Mapping

from simadvisor.engines import physx
from simadvisor.engines.gauge import Gauge
from simadvisor.engines.physx import kit
from simadvisor.errors import Unrecognised
from simadvisor.frameworks.hook import BuiltStage, Listener, Simulator
from simadvisor.scene.spec import Layout, SceneSpec
from simadvisor.support import patching, shell

_MODULE = "omni.isaac.gym.vec_env"  # Part of Isaac Sim, so a fork under another name uses it too.
_ENVS = "/World/envs/env_"


def install(listener: Callable[[], Listener]) -> None:
    """The training scripts import the module before Hydra runs. Raises Unrecognised if they have not."""
    base = getattr(sys.modules.get(_MODULE), "VecEnvBase", None)
    if not (hasattr(base, "set_task") and hasattr(base, "close")):
        raise Unrecognised(f"`{_MODULE}` is not loaded in this process")

    def set_task(original: Callable[..., Any], env: Any, /, *args: Any, **kwargs: Any) -> Any:
        try:
            _follow(env, (*args, kwargs.get("task"))[0], listener)
        except Exception as error:
            listener().unrecognised(str(error))
        answer = original(env, *args, **kwargs)
        listener().started()
        return answer

    def close(original: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Any:
        listener().closing()
        return original(*args, **kwargs)

    patching.wrap(base, "set_task", set_task)
    patching.wrap(base, "close", close)


def _follow(env: Any, task: Any, listener: Callable[[], Listener]) -> None:
    world_has_stepped = False

    def set_up_scene(original: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Any:
        answer = original(*args, **kwargs)
        try:
            simulator = OigeSimulator(task, env._world)
            patching.wrap(env._world, "step", step)
        except Exception as error:
            listener().unrecognised(str(error))
        else:
            listener().built(simulator)
        return answer

    def step(original: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Any:
        nonlocal world_has_stepped
        answer, world_has_stepped = original(*args, **kwargs), True
        listener().stepped()
        return answer

    def post_physics_step(original: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Any:
        """The multi-threaded env steps the engine behind its world's back, and then calls this in the same thread."""
        nonlocal world_has_stepped
        missed, world_has_stepped = 0 if world_has_stepped else _steps_an_action(task) or 1, False
        for _ in range(missed):
            listener().stepped()
        return original(*args, **kwargs)

    patching.wrap(task, "set_up_scene", set_up_scene)
    if hasattr(task, "post_physics_step"):
        patching.wrap(task, "post_physics_step", post_physics_step)


def _steps_an_action(task: Any) -> int | None:
    steps = getattr(task, "control_frequency_inv", None)
    return steps if isinstance(steps, int) else None


class OigeSimulator(Simulator):
    def __init__(self, task: Any, world: Any) -> None:
        self._task, self._world = weakref.proxy(task), weakref.proxy(world)
        self.num_envs = int(task.num_envs)
        self.on_gpu = self._scene_prim().GetAttribute("physxScene:enableGPUDynamics").Get() is not False
        self.steps_an_action = _steps_an_action(task)

    def config(self, composed: dict[str, Any]) -> dict[str, Any]:
        return composed

    def stage(self, spec: SceneSpec) -> BuiltStage:
        from simadvisor.frameworks.common import built_stage  # It imports `pxr`, which Kit has loaded by now.
        from simadvisor.scene.built import Envs

        usd, layout = self._world.stage, spec.layout
        paths = [f"{_ENVS}{number}" for number in range(self.num_envs)]
        numbers, kinds, unseen = built_stage.find_kinds(usd, paths, spec)
        roots, sites = {number: paths[number] for number in numbers}, self._sites(layout)
        origins: Any = getattr(self._task, "_env_pos", None)
        if not sites and layout.spawn_points is None and hasattr(origins, "tolist"):
            pitch = built_stage.grid_pitch(origins)
            layout = layout if pitch is None else replace(layout, spacing=pitch)
        layout = replace(layout, isolation="groups" if built_stage.has_env_groups(usd) else "none")
        envs = Envs(tuple(roots.values()), kinds, layout, sites, unseen)
        return BuiltStage(usd, built_stage.scope_of(usd, roots, kinds), envs)

    def code(self) -> Iterable[str]:
        modules = (sys.modules.get(kind.__module__) for kind in self._task.__class__.__mro__)
        return filter(None, (getattr(module, "__file__", None) for module in modules))

    def capacities(self) -> physx.Capacities:
        return kit.capacities(self._scene_prim())

    def write(self, capacities: physx.Capacities) -> None:
        kit.write(self._scene_prim(), capacities)

    def gauge(self) -> Gauge:
        return kit.KitGauge(self._scene_prim())

    def has_blown_up(self) -> bool:
        """A task has no list of its bodies, but what it observes of them shows it."""
        observations: Any = getattr(self._task, "obs_buf", None)
        return hasattr(observations, "isfinite") and not observations.isfinite().all()

    def resuming(self, learner: str, checkpoint: Path) -> Mapping[str, str | None]:
        return {"checkpoint=": shell.hydra_value(str(checkpoint))}

    def _sites(self, layout: Layout) -> tuple[tuple[float, float, float], ...]:
        """A terrain task moves its robots to its tiles at each reset. They start on the first levels."""
        tiles: Any = getattr(self._task, "terrain_origins", None)
        if getattr(tiles, "ndim", None) != 3:
            return ()
        return tuple((x, y, z) for level in tiles.tolist() for x, y, z in level)[: layout.spawn_points]

    def _scene_prim(self) -> Any:
        return kit.scene_prim(self._world.stage, self._world.get_physics_context().prim_path)
