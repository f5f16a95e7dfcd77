"""A running Isaac Lab on PhysX, in Kit or on ovphysx, and the config that it has."""

from __future__ import annotations

import os
import re
import sys
import weakref
from dataclasses import is_dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, Iterable, Mapping

from simadvisor.config.view import ConfigView
from simadvisor.engines import physx
from simadvisor.engines.gauge import ABSURD_SPEED, Gauge
from simadvisor.engines.physx import kit
from simadvisor.engines.physx.ovphysx import OvphysxGauge
from simadvisor.frameworks.hook import BuiltStage, Simulator, run_pattern
from simadvisor.frameworks.isaaclab.entities import ANY_ENV
from simadvisor.frameworks.isaaclab.own_env import StandIn
from simadvisor.frameworks.isaaclab.settings import LAB_ENV
from simadvisor.scene.spec import Layout, SceneSpec
from simadvisor.support.projects import file_of

if TYPE_CHECKING:
    from simadvisor.engines.physx.rebuild import Rebuilder

PACKAGES = ("isaaclab", "omni.isaac.lab")


class LabSimulator(Simulator):
    is_sized_once_made = False  # If not, its engine reads the capacities as it is made.

    def __init__(self, sim: Any, env: Any, package: str) -> None:
        self._sim, self._env, self._package = weakref.proxy(sim), weakref.proxy(env), package
        self._manager: Any = None
        if hasattr(sim, "physics_manager"):  # Isaac Lab 3 has a class, a stand-in for one, or an instance.
            self._manager = sim.physics_manager.step.__self__
        self._ovphysx = "ovphysx" in getattr(self._manager, "__name__", type(self._manager).__name__).lower()
        self._rebuilder: Rebuilder | None = None
        self.num_envs = int(env.scene.num_envs)
        self.device, self.on_gpu = str(sim.cfg.device), "cuda" in str(sim.cfg.device)
        self.may_lower = self._ovphysx and not isinstance(env, StandIn)  # Its resets and actions are unknown.
        self.has_started = not self._ovphysx and kit.has_read_capacities()
        self.steps_an_action = getattr(env.cfg, "decimation", None)
        if folder := getattr(env.cfg, "log_dir", None):
            self.log_folder = Path(re.sub(r"[/\\]rank_\d+$", "", os.path.abspath(folder)))

    def config(self, composed: dict[str, Any]) -> dict[str, Any]:
        return {**composed, LAB_ENV: self._plain(self._env.cfg)}

    def with_assets_made_in_code(self, config: dict[str, Any]) -> dict[str, Any] | None:
        env, scene = config[LAB_ENV], self._env.scene
        declared = {ANY_ENV.sub("", one) for key, one in ConfigView(env).walk() if key.endswith("prim_path") and one}
        assets = {**scene.rigid_objects, **scene.articulations}
        made = {name: one.cfg for name, one in assets.items() if ANY_ENV.sub("", one.cfg.prim_path) not in declared}
        return {**config, LAB_ENV: {**env, "scene": {**env["scene"], "code": self._plain(made)}}} if made else None

    def stage(self, spec: SceneSpec) -> BuiltStage:
        from simadvisor.frameworks.common import built_stage  # They import `pxr`, which Isaac Lab has loaded by now.
        from simadvisor.frameworks.isaaclab import built_envs

        usd = self._stage()
        roots, envs = built_envs.read(self._sim, self._env, usd, self._package, spec)
        layout = self._isolated(envs.layout, built_stage.has_env_groups(usd))
        return BuiltStage(usd, built_stage.scope_of(usd, roots, envs.kinds), replace(envs, layout=layout))

    def code(self) -> Iterable[str]:
        """The env's classes, and the functions that spawn its assets or change them before the start."""
        cfg = self._plain(self._env.cfg)
        values = ConfigView([cfg["scene"], cfg.get("events")]).walk()
        names = {value.partition(":")[0] for _, value in values if isinstance(value, str) and ":" in value}
        return filter(None, map(file_of, sorted(names | {kind.__module__ for kind in self._env.__class__.__mro__})))

    def capacities(self) -> physx.Capacities:
        if self._ovphysx:
            return {one.key: int(getattr(self._physics(), one.key)) for one in physx.BUFFERS.values()}
        return kit.capacities(self._scene_prim())

    def write(self, capacities: physx.Capacities) -> None:
        if not self._ovphysx:  # Kit took the config's values when the simulator was made.
            kit.write(self._scene_prim(), capacities)
        for key, value in capacities.items():
            if hasattr(self._physics(), key):
                setattr(self._physics(), key, value)

    def gauge(self) -> Gauge:
        if not self._ovphysx:
            return kit.KitGauge(self._scene_prim())
        manager, plan = self._manager, self._sim.get_clone_plan()
        kinds = () if plan is None else plan.topology.world_prototype_layout.tolist()
        # An asset of one env kind alone is in fewer envs, so only the plainest scenes promise a count.
        plain = len(set(kinds)) == 1 and bool(self._env.scene.articulations)
        return OvphysxGauge(
            manager.get_physx_instance,
            self._sim.cfg.physics_prim_path,
            self.num_envs,
            articulations=self.num_envs if plain and manager._clone_recipes else 0,
        )

    def prepare_to_grow(self) -> None:
        if self._ovphysx and hasattr(self._manager, "_next_control_ordinal"):
            from simadvisor.engines.physx.rebuild import Rebuilder  # It imports numpy and `pxr`.

            self._rebuilder = Rebuilder(self._stage(), self._sim.cfg.physics_prim_path)

    def obstacle_to_growth(self) -> str | None:
        if self._rebuilder is None:
            return "growth has not been tried with this Isaac Lab" if self._ovphysx else super().obstacle_to_growth()
        sim, env = self._sim, self._env
        has_cameras = any(hasattr(sensor.cfg, "renderer_cfg") for sensor in env.scene.sensors.values())
        if has_cameras or sim.is_rendering or sim.visualizers or getattr(env, "render_mode", None):
            return "growth has not been tried with a renderer"
        return self._rebuilder.obstacle()

    def grow(self, capacities: physx.Capacities) -> None:
        assert self._rebuilder is not None
        manager = self._manager
        ordinal, manager._next_control_ordinal = manager._next_control_ordinal, manager._next_control_ordinal + 1
        self._rebuilder.rebuild(manager.get_physx_instance(), ordinal, self._sim.get_physics_dt(), capacities)
        self.write(capacities)

    def resuming(self, learner: str, checkpoint: Path) -> Mapping[str, str | None]:
        if learner == "rsl_rl" and self._manager is None:  # Isaac Lab 1 and 2 match the names as patterns.
            flag = "True" if self._package == PACKAGES[1] else None
            return {"--resume": flag, "--load_run": run_pattern(checkpoint), "--checkpoint": checkpoint.name}
        return {"--checkpoint": str(checkpoint)}

    def has_blown_up(self) -> bool:
        try:
            scene = self._env.scene
        except (ReferenceError, AttributeError):  # The env has been dropped without being closed.
            return False
        speeds = [one.data.joint_vel for one in scene.articulations.values()]
        speeds += [one.data.root_lin_vel_w for one in (*scene.articulations.values(), *scene.rigid_objects.values())]
        # Isaac Lab 3 wraps its tensors. NaN fails the comparison too.
        return not all(bool((abs(getattr(one, "torch", one)) < ABSURD_SPEED).all()) for one in speeds)

    def _isolated(self, layout: Layout, has_groups: bool) -> Layout:
        """Returns the layout, whose isolation is the config's, with that of the scene on a GPU."""
        if self._ovphysx:
            if self._manager._clone_recipes and not self._manager._requires_full_stage:
                return replace(layout, isolation="env_ids")
        elif not self.on_gpu and not self._manager and hasattr(self._env.cfg.scene, "filter_collisions"):
            return layout  # On the CPU, Isaac Lab 2 makes groups whatever it would do on a GPU.
        elif layout.isolation == "env_ids":  # The stage shows only their bits, which older cloners do not set.
            return replace(layout, env_id_bits=kit.env_id_bits(self._scene_prim()))
        return replace(layout, isolation="groups" if has_groups else "none", env_id_bits=0)

    def _physics(self) -> Any:
        return self._sim.cfg.physics if self._manager else self._sim.cfg.physx

    def _stage(self) -> Any:
        return getattr(self._env.scene, "stage", None) or self._sim.stage

    def _scene_prim(self) -> Any:
        return kit.scene_prim(self._stage(), self._sim.cfg.physics_prim_path)

    def _plain(self, cfg: Any) -> Any:
        return plain_config(cfg, self._package)


def plain_config(cfg: Any, package: str = PACKAGES[0]) -> Any:
    """Returns a config object as JSON's kinds of value, spelt as in Isaac Lab's dumps."""
    class_to_dict = sys.modules[f"{package}.utils.dict"].class_to_dict

    def plain(node: Any) -> Any:
        if isinstance(node, dict):
            return {str(key): plain(value) for key, value in node.items()}
        if isinstance(node, (list, tuple)):
            return [plain(value) for value in node]
        if isinstance(node, str):
            return str(node)
        if node is None or type(node) in (bool, int, float):
            return node
        if is_dataclass(node) and not isinstance(node, type):  # Isaac Lab 1 leaves those in lists.
            return plain(class_to_dict(node))
        return node.item() if getattr(node, "shape", None) == () else None

    return plain(class_to_dict(cfg))
