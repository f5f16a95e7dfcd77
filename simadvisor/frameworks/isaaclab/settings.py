"""Where an Isaac Lab config has its engine, capacities and env count, and how to set them in `__post_init__`."""

from __future__ import annotations

import re
from dataclasses import dataclass, replace
from difflib import get_close_matches
from typing import Iterator, Mapping

from simadvisor.config.view import ConfigView, Context
from simadvisor.engines import physx
from simadvisor.engines.mjwarp import MjWarp
from simadvisor.frameworks.common import mjwarp
from simadvisor.frameworks.common.capacities import read_spread
from simadvisor.job.backends import MJWARP_KEYS
from simadvisor.job.model import Job
from simadvisor.job.settings import PAIR_KEYS, Settings
from simadvisor.support.notes import Note
from simadvisor.support.units import KIB, MIB

# The training command has the other keys under `LAB_ENV`. A dump or a config object has them at the top.
LAB_ENV = "env"
LAB_PHYSX = "sim.physx"
LAB_3_PHYSICS = "sim.physics"
LAB_NUM_ENVS = "scene.num_envs"

OLDEST_ISAAC_SIM = {1: "2023.1.1", 2: "4.5", 3: "6.0"}  # That each major version runs on.
OLDEST_OVPHYSX = "0.6.4"

LAB_DEFAULTS = {
    **physx.DEFAULTS,
    "gpu_max_rigid_contact_count": 8 * MIB,
    "gpu_max_rigid_patch_count": 160 * KIB,
    "gpu_found_lost_pairs_capacity": 2 * MIB,
    "gpu_found_lost_aggregate_pairs_capacity": 32 * MIB,
    "gpu_total_aggregate_pairs_capacity": 2 * MIB,
}

_SOLVER, _COLLISION = f"{LAB_3_PHYSICS}.solver_cfg", f"{LAB_3_PHYSICS}.collision_cfg"
_MJWARP_KEYS = {
    "njmax": f"{_SOLVER}.njmax",
    "naconmax": f"{_SOLVER}.nconmax",
    "rigid_contact_max": f"{_COLLISION}.rigid_contact_max",
    "max_triangle_pairs": f"{_COLLISION}.max_triangle_pairs",
}

# For `patch_lines`.
_INDENT = " " * 8
_CLASSES = {
    "isaacsim_physx": "PhysxCfg",
    "ovphysx": "OvPhysxCfg",
    "solver_cfg": "MJWarpSolverCfg",
    "collision_cfg": "NewtonCollisionPipelineCfg",
}
_IS_SCENE = 'hasattr(cfg, "replicate_physics") and isinstance(getattr(cfg, "num_envs", None), int)'


@dataclass(frozen=True)
class Physics:
    blocks: tuple[str, ...]  # The keys under `env` that hold capacities. There are two if one is chosen at launch.
    ovphysx: bool = False
    mjwarp: bool = False
    other_engine: str | None = None
    notes: tuple[Note, ...] = ()


def recognises(view: ConfigView) -> bool:
    return _is_env(view) or _is_env(view.sub(LAB_ENV))


def is_bare_env(view: ConfigView) -> bool:
    """Whether this is only what the training command calls `env`, as a dump is."""
    return _is_env(view) and not _is_env(view.sub(LAB_ENV))


def is_dump(view: ConfigView, context: Context) -> bool:
    """Whether such a config is a run's dump. A Hydra app with the same shape keeps its own keys."""
    return is_bare_env(view) and not (context.live or context.config_dir)


def _is_env(view: ConfigView) -> bool:
    has_physics = view.has(LAB_PHYSX) or view.has(LAB_3_PHYSICS)
    return has_physics and view.has(LAB_NUM_ENVS) and view.has("scene.replicate_physics")


def read_physics(env: ConfigView) -> Physics:
    if not env.has(LAB_3_PHYSICS) or env.has(LAB_PHYSX):
        return Physics((LAB_PHYSX,))
    if env.raw(LAB_3_PHYSICS) is None:
        message = "`sim.physics` is null, so PhysX runs with Isaac Lab's default capacities, which Hydra cannot reach."
        advice = "Set `self.sim.physics = PhysxCfg()` in the task's config class."
        return Physics((), notes=(Note("unsupported-feature", message, advice, where=env.path(LAB_3_PHYSICS)),))
    manager = env.text(f"{LAB_3_PHYSICS}.class_type", "")
    solver = env.text(f"{_SOLVER}.class_type", manager)
    if solver.endswith(":NewtonMJWarpManager") and not env.flag(f"{_SOLVER}.use_mujoco_cpu", False):
        return Physics((), mjwarp=True)
    if solver and "physx" not in solver.lower():
        return Physics((), other_engine=f"`{re.split('[.:]', solver)[-1]}`")
    blocks = tuple(filter(env.is_mapping, (f"{LAB_3_PHYSICS}.isaacsim_physx", f"{LAB_3_PHYSICS}.ovphysx")))
    if len(blocks) < 2:
        return Physics(blocks or (LAB_3_PHYSICS,), ovphysx="ovphysx" in f"{manager}{blocks}".lower())
    message = "Isaac Lab picks Isaac Sim's PhysX or ovphysx at launch. The first is assumed, and both get the values."
    return Physics(blocks, notes=(Note("assumed", message),))


def read_capacities(env: ConfigView, context: Context, physics: Physics, num_envs: int) -> Settings:
    """Isaac Lab refuses a key that its config classes lack, so only those that are there can be written."""
    if physics.mjwarp:
        return mjwarp.read_settings(env, context, _MJWARP_KEYS, LAB_NUM_ENVS, num_envs)
    keys = [f"{block}.{key}" for block in physics.blocks for key in LAB_DEFAULTS if env.has(f"{block}.{key}")]
    settings = read_spread(env, context, keys, LAB_DEFAULTS, LAB_NUM_ENVS)
    if len(physics.blocks) > 1:
        # The two engines keep envs apart in different ways, so the pair counts of one say little of the other's.
        settings = replace(settings, lower_only_to_fit=PAIR_KEYS)
    return settings


def read_mjwarp(env: ConfigView, context: Context, settings: Settings) -> MjWarp:
    collides = not env.flag(f"{_SOLVER}.use_mujoco_contacts", True)
    return MjWarp(tuple(settings.current), True, collides, scratch_copies=1 if context.live else 2)


def ignored_mjwarp_keys(env: ConfigView, context: Context) -> Iterator[Note]:
    """Isaac Lab 3 takes an override of a key that its config lacks, and says nothing."""
    known = {key.rpartition(".")[2]: key for key in _MJWARP_KEYS.values()}
    for key, _ in env.walk():
        if key.startswith("sim.") and key not in known.values() and context.typed(env.path(key)):
            for name in get_close_matches(key.rpartition(".")[2], known, 1, 0.85):  # `nvmax` is a key of its own.
                message = f"`{env.path(key)}` is not a key that the framework knows, so it has no effect."
                yield Note("ignored-key", message, f"Set `{env.path(known[name])}` instead.")


def patch_lines(values: Mapping[str, float], job: Job) -> str:
    """Returns lines for a task's `__post_init__` that set `values`, which are by their keys in the training command.

    Subclasses run these lines too, so on PhysX they never lower a capacity or raise the env count. On MuJoCo Warp
    they may lower one, and so skip subclasses.
    """
    if any(f"{LAB_3_PHYSICS}." in key for key in job.settings.keys.values()):
        body = _through_presets(values, job)
    else:
        body = [_assignment(re.sub(rf"^({LAB_ENV}[.])?", "self.", key), value) for key, value in values.items()]
    if not job.engine.is_estimated:
        body = ["if type(self) is __class__:  # A subclass may need more.", *(f"    {line}" for line in body)]
    head = "# Put these lines at the end of `__post_init__` in the task's env config class."
    return "".join(f"{_INDENT}{line}\n" for line in (head, *body))


def _assignment(target: str, value: float) -> str:
    if target.rpartition(".")[2] in MJWARP_KEYS:
        return f"{target} = {value}"
    return f"{target} = {'min' if target.endswith('.num_envs') else 'max'}({target}, {value})"


def _through_presets(values: Mapping[str, float], job: Job) -> list[str]:
    """Isaac Lab 3 picks its presets after `__post_init__`, and silently drops what was set on their holder.

    The env, `sim`, `sim.physics` and `scene` may each be such a holder. A saved config shows neither that nor the
    presets' names, so the lines find each part by its class.
    """
    by_test: dict[str, list[str]] = {}
    for key, value in values.items():
        *_, block, name = key.split(".")
        engine = block if block in _CLASSES else "ovphysx" if job.bare_engine else "isaacsim_physx"
        is_count = key == job.settings.num_envs_key
        test = _IS_SCENE if is_count else f'type(cfg).__name__ == "{_CLASSES[engine]}"'
        by_test.setdefault(test, []).append(_assignment(f"cfg.{name}", value))
    body = [
        f"# They search the config, since `self.{LAB_3_PHYSICS}` and `self.scene` may still be presets here.",
        "configs = [self]",
        "for cfg in configs:",
        '    configs += [one for one in vars(cfg).values() if hasattr(type(one), "__dataclass_fields__")]',
    ]
    for test, assignments in by_test.items():
        body += [f"    if {test}:", *(f"        {assignment}" for assignment in assignments)]
    return body
