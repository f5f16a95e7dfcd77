"""How each framework spells the keys that simadvisor writes, for the adapters, the API and `diagnose`."""

from __future__ import annotations

# OmniIsaacGymEnvs and IsaacGymEnvs lay their configs out alike.
GYM_PHYSX = "task.sim.physx"
GYM_NUM_ENVS = "task.env.numEnvs"  # Not `TOP_NUM_ENVS`, which some tasks ignore.
TOP_NUM_ENVS = "num_envs"  # What users type there, and in many other apps. Other keys take the count from it.

# Isaac Gym has these two settings in place of PhysX's capacities.
GYM_PAIRS = "max_gpu_contact_pairs"
GYM_MULTIPLIER = "default_buffer_size_multiplier"
GYM_KEYS = (GYM_PAIRS, GYM_MULTIPLIER)
GYM_FRAMEWORKS = ("isaacgymenvs", "legged_gym")
GYM_PAIRS_IN_MILLIONS = "contact_pairs_multiplier"  # What ProtoMotions has in place of the first.

# Isaac Lab's training command has the other keys under `LAB_ENV`. A dump or a config object has them at the top.
LAB_ENV = "env"
LAB_PHYSX = "sim.physx"
LAB_3_PHYSICS = "sim.physics"
LAB_NUM_ENVS = "scene.num_envs"
LAB_NUM_ENVS_FLAG = "--num_envs"

MANISKILL_MEMORY = "sim_config.gpu_memory_config"

SCENE_MARKER = "simadvisor_scene"

_SECTIONS = {
    "oige": f"`{GYM_PHYSX}`",
    "isaaclab": f"`{LAB_ENV}.{LAB_PHYSX}` (`{LAB_ENV}.{LAB_3_PHYSICS}` in Isaac Lab 3)",
    "maniskill": '`{}["{}"]`'.format(*MANISKILL_MEMORY.split(".")),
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
