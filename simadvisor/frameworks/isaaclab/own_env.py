"""Stands in for Isaac Lab's env in a script that makes its own, or none, so that its simulator can be followed."""

from __future__ import annotations

import gc
import importlib
import re
import weakref
from types import SimpleNamespace
from typing import Any

from simadvisor.errors import Unrecognised

_ENVS = "/World/envs"


class StandIn:
    """Has what `LabSimulator` reads of an env. The script may keep its scene anywhere, so all objects are searched."""

    def __init__(self, sim: Any, package: str) -> None:
        gc.collect()
        scene = importlib.import_module(f"{package}.scene").InteractiveScene
        asset = importlib.import_module(f"{package}.assets").AssetBase
        found = [one for one in gc.get_objects() if issubclass(type(one), (scene, asset)) and hasattr(one, "cfg")]
        scenes = [one for one in found if isinstance(one, scene) and getattr(one, "sim", sim) is sim]
        self.scene = weakref.proxy(scenes[-1]) if scenes else _bare_scene(sim.stage, found, package)
        self.cfg = SimpleNamespace(sim=sim.cfg, scene=self.scene.cfg)

    def step(self) -> None:
        """The script steps the simulator itself."""

    def close(self) -> None:
        """And it never says when it is done."""


def _bare_scene(stage: Any, assets: list[Any], package: str) -> SimpleNamespace:
    """A script may leave the envs' own prims at the origin, so an env is taken to be where its first member is."""
    import numpy as np
    from pxr import UsdGeom

    from simadvisor.frameworks.common.built_stage import NEIGHBOURS, grid_pitch

    parent = stage.GetPrimAtPath(_ENVS)
    envs = [one for one in parent.GetChildren() if re.fullmatch(r"env_\d+", one.GetName())] if parent else []
    if not envs:
        raise Unrecognised(f"the script has no `InteractiveScene`, and no envs under {_ENVS}")
    first = (next(iter(env.GetChildren()), env) for env in envs[:NEIGHBOURS])
    origins = np.array([UsdGeom.XformCache().GetLocalToWorldTransform(prim).ExtractTranslation() for prim in first])
    by_kind: dict[bool, Any] = {is_robot: weakref.WeakValueDictionary() for is_robot in (True, False)}
    for one in (one for one in assets if re.search("Articulation$|RigidObject$", type(one).__name__)):
        by_kind[hasattr(one.cfg, "actuators")][one.cfg.prim_path.rpartition("/")[2]] = one
    make = importlib.import_module(f"{package}.scene").InteractiveSceneCfg
    return SimpleNamespace(
        cfg=make(num_envs=len(envs), env_spacing=grid_pitch(origins) or 0.0, replicate_physics=False),
        num_envs=len(envs),
        env_prim_paths=[str(env.GetPath()) for env in envs],
        env_origins=origins,
        articulations=by_kind[True],
        rigid_objects=by_kind[False],
        sensors={},
    )
