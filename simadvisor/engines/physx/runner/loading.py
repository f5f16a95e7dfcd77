"""Starts either release of ovphysx on a stage. Only the child process does."""

from __future__ import annotations

from typing import Any

import numpy as np

from simadvisor.engines.physx.runner.layout import env_path
from simadvisor.engines.physx.runner.stage import ENV

# Writing each step's poses back to USD and Fabric takes ten times as long as the step.
_WRITE_BACKS = (
    *("updateToUsd", "updateVelocitiesToUsd", "fabricUpdateTransformations"),
    *("fabricUpdateVelocities", "fabricUpdateJointStates", "fabricUpdatePoints"),
)
_DIRECT_GPU_API = {"/physics/suppressReadback": True, "/physics/suppressFabricUpdate": True}  # As training runs use.


class UsdEngine:
    """ovphysx 0.4, which reads USD itself."""

    def __init__(self, layer: str, clones: np.ndarray, gpu: bool) -> None:
        import ovphysx

        config = ovphysx.PhysXConfig(carbonite_overrides=_settings(gpu))
        self.physx = ovphysx.PhysX(config, device="gpu" if gpu else "cpu")
        self.physx.add_usd(layer)
        self.physx.wait_all()
        _clone(self.physx, clones)
        self._time = 0.0

    def step(self, dt: float) -> None:
        self.physx.step_sync(dt, self._time)
        self._time += dt


class OvstageEngine:
    """ovphysx 0.6, which is handed the stage by ovstage. It is set up as Isaac Lab 3 does it."""

    def __init__(self, layer: str, clones: np.ndarray, gpu: bool) -> None:
        import ovphysx
        import ovstage

        ovstage.population.register_usd_schemas(str(ovphysx.codeless_schema_root()))
        ovphysx.bootstrap()
        ovphysx.PhysX.set_cpu_mode(not gpu)
        settings = {
            **_settings(gpu),
            "/physics/physxDispatcher": True,
            "/ovphysx/clone/useEnvIds": gpu and len(clones) > 0,
            "/ovphysx/schemas/warnMissingNewtonSchema": False,
        }
        config = ovphysx.PhysXConfig(carbonite_overrides=settings)
        self.physx = ovphysx.PhysX(config=config, active_cuda_gpus="0" if gpu else None)
        stage = ovstage.Stage("simadvisor")
        ovstage.population.open_usd(stage, layer, ordinal=1, domains=ovstage.PopulationDomain.ALL)
        stage.advance_write_floor(ordinal=1).wait()  # The engine reads only what has been sealed.
        self.physx.attach_ovstage(stage, read_ordinal=1)
        _clone(self.physx, clones)
        self.physx.warmup()

    def step(self, dt: float) -> None:
        self.physx.step_sync(dt)


def load(release: str, layer: str, clones: np.ndarray, gpu: bool) -> UsdEngine | OvstageEngine:
    """Returns the engine with all envs loaded. `clones` has the origins of those that it is to copy from the first."""
    return (UsdEngine if release.startswith("0.4.") else OvstageEngine)(layer, clones, gpu)


def _settings(gpu: bool) -> dict[str, bool]:
    return {**{f"/physics/{name}": False for name in _WRITE_BACKS}, **(_DIRECT_GPU_API if gpu else {})}


def _clone(physx: Any, origins: np.ndarray) -> None:
    if len(origins):
        paths = [env_path(index + 1) for index in range(len(origins))]
        physx.clone(ENV, paths, [(*point, 0.0, 0.0, 0.0, 1.0) for point in origins.tolist()])
        physx.wait_all()
