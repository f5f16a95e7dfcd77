"""Isaac Lab 3 tasks that need no asset but this repository's own."""

import gymnasium

MANAGER = "isaaclab.envs:ManagerBasedRLEnv"
TASKS = {
    "Sample-Walker": (MANAGER, "walker:FlatCfg"),
    "Sample-Walker-Newton": (MANAGER, "walker:NewtonCfg"),
    "Sample-Walker-Rough": (MANAGER, "walker:RoughCfg"),
    "Sample-Humanoid": (MANAGER, "humanoid:TippingCfg"),
    "Sample-Humanoid-Lying": (MANAGER, "humanoid:LyingCfg"),
    "Sample-Hand": (MANAGER, "tabletop:HandCfg"),
    "Sample-Arm": (MANAGER, "tabletop:ArmCfg"),
    "Sample-Decomposed-Arm": (MANAGER, "tabletop:DecomposedArmCfg"),
    "Sample-Bin": (MANAGER, "tabletop:BinCfg"),
    "Sample-Pile": ("sample_tasks.pile:PileEnv", "pile:PileCfg"),
    "Sample-Packed-Pile": ("sample_tasks.pile:PileEnv", "pile:PackedPileCfg"),
}

for name, (env, config) in TASKS.items():
    points = {"env_cfg_entry_point": config, "rsl_rl_cfg_entry_point": "common:LearnerCfg"}
    kwargs = {key: f"{__name__}.{point}" for key, point in points.items()}
    gymnasium.register(name, env, disable_env_checker=True, kwargs=kwargs)
