"""The names by which `diagnose`, the plugin and the command line spell a framework's keys."""

from __future__ import annotations

from simadvisor.job.backends import GYM_KEYS, GYM_MULTIPLIER, GYM_PAIRS
from simadvisor.job.settings import TOP_NUM_ENVS

__all__ = ["GYM_KEYS", "GYM_MULTIPLIER", "GYM_PAIRS", "TOP_NUM_ENVS"]

GYM_FRAMEWORKS = ("isaacgymenvs", "legged_gym")

_SECTIONS = {
    "oige": "`task.sim.physx`",
    "isaaclab": "`env.sim.physx` (`env.sim.physics` in Isaac Lab 3)",
    "maniskill": '`sim_config["gpu_memory_config"]`',
}


def capacity_name(key: str, framework: str | None) -> str:
    """Returns a `gpu_*` key as the framework names it."""
    return key[len("gpu_") :] if framework == "maniskill" else key


def has_capacity_keys(framework: str | None) -> bool:
    """Whether the framework has a key for each buffer, which Isaac Gym has not."""
    return framework not in GYM_FRAMEWORKS


def capacity_section(framework: str | None) -> str | None:
    """Returns where the framework's config holds the capacities, in words for a message."""
    return _SECTIONS.get(framework or "")
