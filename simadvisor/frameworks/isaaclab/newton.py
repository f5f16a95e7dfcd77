"""Isaac Lab 3's simulator where it runs MuJoCo Warp under Newton."""

from __future__ import annotations

import math
import sys
from dataclasses import replace
from typing import Any, Callable

from simadvisor.engines.base import Capacities
from simadvisor.engines.gauge import Gauge
from simadvisor.engines.mjwarp import MjWarp
from simadvisor.frameworks.common.mjwarp import CONTACTS, WarpSimulator, release_freed
from simadvisor.frameworks.isaaclab.simulator import LabSimulator
from simadvisor.support import patching

_OF_NEWTON = ("rigid_contact_max", "max_triangle_pairs")


class NewtonSimulator(WarpSimulator, LabSimulator):
    is_sized_once_made = True

    def __init__(self, sim: Any, env: Any, package: str, foreseen: Callable[[], None]) -> None:
        super().__init__(sim, env, package)
        self.may_lower, self.has_started, self._foreseen, self._wants_graphs = True, False, foreseen, True
        # The manager keeps its state on this base class.
        self._state: Any = sys.modules["isaaclab_newton.physics.newton_manager"].NewtonManager
        patching.wrap(self._state, "_capture_graph", _capture_graph)

    def engine(self) -> MjWarp:
        engine, collides = super().engine(), self._state._collision_pipeline is not None
        compiled = replace(self._model, has_triangles="max_triangle_pairs" in engine.sized)
        return replace(engine, under_newton=True, newton_collides=collides, compiled=compiled)

    def capacities(self) -> Capacities:
        sizes, pipeline = dict(super().capacities()), self._state._collision_pipeline
        if pipeline is not None:
            sizes["rigid_contact_max"] = int(self._state._contacts.rigid_contact_max)
            if pipeline.narrow_phase.triangle_pairs is not None:
                sizes["max_triangle_pairs"] = int(pipeline.narrow_phase.max_triangle_pairs)
        return sizes

    def gauge(self) -> Gauge:
        gauge = super().gauge()
        if self._gauge and self._state._collision_pipeline is not None:
            self._gauge.follow(self._state._collision_pipeline)
        return gauge

    def obstacle_to_growth(self) -> str | None:
        is_deterministic = self._state._deterministic_mode.name != "NOT_GUARANTEED"
        return "Newton's deterministic mode compiles the sizes into its kernels" if is_deterministic else None

    def free_memory(self) -> int | None:
        """The step after a growth is taken without a graph, while the old graph's working memory is still held."""
        free, sizes = super().free_memory(), self.capacities()
        return free and free - sizes.get("naccdmax", 0) * self._model.convex_bytes

    def _parts(self) -> tuple[Any, Any, Any]:
        solver = self._state._solver
        return (None, None, None) if solver is None else (solver.mj_model, solver.mjw_model, solver.mjw_data)

    def _use_graphs(self, wanted: bool | None = None) -> None:
        self._wants_graphs = self._wants_graphs if wanted is None else wanted
        self._manager._invalidate_graph()
        self._state._graph_capture_pending &= self._wants_graphs

    def _resize(self, sizes: Capacities) -> None:
        old, solver_cfg = self.capacities(), self._physics().solver_cfg
        self._state._graph = None  # It holds memory.
        super()._resize(sizes)
        solver_cfg.njmax, solver_cfg.nconmax = sizes["njmax"], math.ceil(sizes[CONTACTS] / self.num_envs)
        wanted = {name: sizes[name] for name in _OF_NEWTON if name in sizes}
        if wanted:
            wanted["rigid_contact_max"] = max(wanted["rigid_contact_max"], sizes[CONTACTS])
        if any(size != old[name] for name, size in (wanted or {CONTACTS: sizes[CONTACTS]}).items()):
            self._remake_contacts(wanted)

    def _remake_contacts(self, pipeline_sizes: Capacities) -> None:
        """Has Isaac Lab make them anew, and moves them into the objects that a step under way may hold."""
        from simadvisor.engines.mjwarp.resize import resize_like

        state = self._state
        contacts, pipeline, cfg = state._contacts, state._collision_pipeline, state._collision_cfg
        if pipeline_sizes:
            cfg = cfg or sys.modules["isaaclab_newton.physics"].NewtonCollisionPipelineCfg()
            state._collision_cfg = replace(cfg, **pipeline_sizes)
        state._contacts = state._collision_pipeline = None
        self._manager._initialize_contacts()
        resize_like(contacts, state._contacts)
        if pipeline is not None:
            vars(pipeline).update(vars(state._collision_pipeline))
        state._contacts, state._collision_pipeline = contacts, pipeline


def _capture_graph(original: Callable[..., Any], manager: Any, /, *args: Any, **kwargs: Any) -> Any:
    release_freed(manager.get_device())  # Isaac Lab takes a step first, whose working memory the graph takes again.
    return original(manager, *args, **kwargs)
