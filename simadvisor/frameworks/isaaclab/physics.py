"""Which physics engine an Isaac Lab config selects, and where its capacities are."""

from __future__ import annotations

from dataclasses import dataclass, replace

from simadvisor.config.view import ConfigView, Context
from simadvisor.engines import physx
from simadvisor.frameworks.common.capacity_block import SpreadSettings, read_spread
from simadvisor.job.settings import Override, Settings
from simadvisor.job.spellings import LAB_3_PHYSICS, LAB_NUM_ENVS, LAB_NUM_ENVS_FLAG, LAB_PHYSX
from simadvisor.support.notes import Note
from simadvisor.support.units import KIB, MIB

LAB_DEFAULTS = {
    **physx.DEFAULTS,
    "gpu_max_rigid_contact_count": 8 * MIB,
    "gpu_max_rigid_patch_count": 160 * KIB,
    "gpu_found_lost_pairs_capacity": 2 * MIB,
    "gpu_found_lost_aggregate_pairs_capacity": 32 * MIB,
    "gpu_total_aggregate_pairs_capacity": 2 * MIB,
}
_PAIR_KEYS = frozenset(buffer.key for buffer in physx.BUFFERS.values() if buffer.stage == "broadphase")


@dataclass(frozen=True)
class Physics:
    blocks: tuple[str, ...]  # The keys under `env` that hold capacities. There are two if one is chosen at launch.
    ovphysx: bool = False
    other_engine: str | None = None
    notes: tuple[Note, ...] = ()


class _CountedByFlag(SpreadSettings):
    """`--num_envs` wins over the config, so a cap is pasted as that flag."""

    def env_changes(self, requested: int, planned: int) -> tuple[Override, ...]:
        changes = super().env_changes(requested, planned)
        return tuple(replace(one, override=f"{LAB_NUM_ENVS_FLAG}={planned}") for one in changes)


def read_physics(env: ConfigView) -> Physics:
    if not env.has(LAB_3_PHYSICS) or env.has(LAB_PHYSX):
        return Physics((LAB_PHYSX,))
    if env.raw(LAB_3_PHYSICS) is None:
        message = "`sim.physics` is null, so PhysX runs with Isaac Lab's default capacities, which Hydra cannot reach."
        advice = "Set `self.sim.physics = PhysxCfg()` in the task's config class."
        return Physics((), notes=(Note("unsupported-feature", message, advice, where=env.path(LAB_3_PHYSICS)),))
    manager = env.text(f"{LAB_3_PHYSICS}.class_type", "")
    if manager and "physx" not in manager.lower():
        return Physics((), other_engine="Newton" if "newton" in manager.lower() else f"`{manager}`")
    blocks = tuple(filter(env.is_mapping, (f"{LAB_3_PHYSICS}.isaacsim_physx", f"{LAB_3_PHYSICS}.ovphysx")))
    if len(blocks) < 2:
        return Physics(blocks or (LAB_3_PHYSICS,), ovphysx="ovphysx" in f"{manager}{blocks}".lower())
    message = "Isaac Lab picks Isaac Sim's PhysX or ovphysx at launch. The first is assumed, and both get the values."
    return Physics(blocks, notes=(Note("assumed", message),))


def read_capacities(env: ConfigView, context: Context, physics: Physics, count_flag: bool) -> Settings:
    """Isaac Lab refuses a key that its config classes lack, so only those that are there can be written."""
    keys = [f"{block}.{key}" for block in physics.blocks for key in LAB_DEFAULTS if env.has(f"{block}.{key}")]
    settings = read_spread(env, context, keys, LAB_DEFAULTS, LAB_NUM_ENVS)
    if len(physics.blocks) > 1:
        # The two engines keep envs apart in different ways, so the pair counts of one say little of the other's.
        settings = replace(settings, lower_only_to_fit=_PAIR_KEYS)
    return _CountedByFlag(**vars(settings)) if count_flag else settings
