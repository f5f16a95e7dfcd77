"""OmniIsaacGymEnvs and its forks: the scene is built when the task's `set_up_scene` returns."""

from __future__ import annotations

import sys
import weakref
from dataclasses import replace
from typing import Any, Callable, Iterable

from simadvisor import physx
from simadvisor.job.spec import SceneSpec
from simadvisor.live import kit, patching
from simadvisor.live.gauge import Gauge
from simadvisor.live.simulator import BuiltStage, Listener, Simulator, Unrecognised

_MODULE = "omni.isaac.gym.vec_env"  # Part of Isaac Sim, so a fork under another name uses it too.
_FIRST_ENV = "/World/envs/env_0"
_NEIGHBOURS = 256


def install(listener: Callable[[], Listener]) -> None:
    """The training scripts import the module before Hydra runs. Raises Unrecognised if they have not."""
    base = getattr(sys.modules.get(_MODULE), "VecEnvBase", None)
    if not (hasattr(base, "set_task") and hasattr(base, "close")):
        raise Unrecognised(f"`{_MODULE}` is not loaded in this process")

    def step(original: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Any:
        answer = original(*args, **kwargs)
        listener().stepped()
        return answer

    def set_task(original: Callable[..., Any], env: Any, /, *args: Any, **kwargs: Any) -> Any:
        def set_up_scene(build: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Any:
            answer = build(*args, **kwargs)
            try:
                simulator = OigeSimulator(task, env._world)
                patching.wrap(env._world, "step", step)
            except Exception as error:
                listener().unrecognised(str(error))
            else:
                listener().built(simulator)
            return answer

        task = (*args, kwargs.get("task"))[0]
        try:
            patching.wrap(task, "set_up_scene", set_up_scene)
        except Exception as error:
            listener().unrecognised(str(error))
        return original(env, *args, **kwargs)

    def close(original: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Any:
        listener().closing()
        return original(*args, **kwargs)

    patching.wrap(base, "set_task", set_task)
    patching.wrap(base, "close", close)


class OigeSimulator(Simulator):
    def __init__(self, task: Any, world: Any) -> None:
        self._task, self._world = weakref.proxy(task), weakref.proxy(world)
        self.num_envs = int(task.num_envs)
        self.on_gpu = self._scene_prim().GetAttribute("physxScene:enableGPUDynamics").Get() is not False
        self.steps_an_action = getattr(task, "control_frequency_inv", None)

    def config(self, composed: dict[str, Any]) -> dict[str, Any]:
        return composed

    def stage(self, spec: SceneSpec) -> BuiltStage:
        from simadvisor.live import stage  # They import `pxr`, which Kit has loaded by now.
        from simadvisor.scene.built import Envs

        usd, layout = self._world.stage, spec.layout
        scope = stage.scope_of(usd, {0: _FIRST_ENV})
        tiles = getattr(self._task, "terrain_origins", None)  # A terrain task moves its robots there at each reset.
        sites = () if tiles is None else tuple((x, y, z) for row in tiles.tolist() for x, y, z in row)
        origins: Any = getattr(self._task, "_env_pos", None)
        if not sites and layout.spawn_points is None and hasattr(origins, "tolist"):
            pitch = stage.pitch(origins[:_NEIGHBOURS].tolist())
            layout = layout if pitch is None else replace(layout, spacing=pitch)
        layout = replace(layout, isolation="groups" if stage.has_env_groups(usd) else "none")
        return BuiltStage(usd, scope, Envs((_FIRST_ENV,), {stage.members(usd, _FIRST_ENV): 1.0}, layout, sites))

    def code(self) -> Iterable[str]:
        modules = (sys.modules.get(kind.__module__) for kind in self._task.__class__.__mro__)
        return filter(None, (getattr(module, "__file__", None) for module in modules))

    def capacities(self) -> physx.Capacities:
        return kit.capacities(self._scene_prim())

    def write(self, capacities: physx.Capacities) -> None:
        kit.write(self._scene_prim(), capacities)

    def gauge(self) -> Gauge:
        return kit.KitGauge(self._scene_prim())

    def _scene_prim(self) -> Any:
        return kit.scene_prim(self._world.stage, self._world.get_physics_context().prim_path)
