#!/usr/bin/env python3
"""Isaac Lab 3's own command line, with the tasks of `sample_tasks` registered. It also starts with no GPU.

usage: train.py train --rl_library rsl_rl --task Sample-Walker [--device cpu agent.device=cpu] +advisor=on
"""

import gymnasium
import warp

MANAGER = "isaaclab.envs:ManagerBasedRLEnv"
TASKS = {
    "Sample-Walker": (MANAGER, "walker:FlatCfg"),
    "Sample-Walker-Rough": (MANAGER, "walker:RoughCfg"),
    "Sample-Hand": (MANAGER, "tabletop:HandCfg"),
    "Sample-Arm": (MANAGER, "tabletop:ArmCfg"),
    "Sample-Decomposed-Arm": (MANAGER, "tabletop:DecomposedArmCfg"),
    "Sample-Pile": ("sample_tasks.pile:PileEnv", "pile:PileCfg"),
    "Sample-Packed-Pile": ("sample_tasks.pile:PileEnv", "pile:PackedPileCfg"),
}


def allocate_unpinned() -> None:
    """Isaac Lab asks Warp for page-locked memory even on the CPU, which only a CUDA driver can give."""
    from warp._src.context import Device

    allocator = Device.get_allocator
    Device.get_allocator = lambda device, pinned=False: allocator(device, pinned=False)


def main() -> None:
    if not warp.is_cuda_available():
        allocate_unpinned()
    for name, (env, config) in TASKS.items():
        points = {"env_cfg_entry_point": config, "rsl_rl_cfg_entry_point": "common:LearnerCfg"}
        kwargs = {key: f"sample_tasks.{point}" for key, point in points.items()}
        gymnasium.register(name, env, disable_env_checker=True, kwargs=kwargs)
    from isaaclab.cli import cli

    cli()


if __name__ == "__main__":
    main()
