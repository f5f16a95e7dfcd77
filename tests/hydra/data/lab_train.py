"""Stands in for Isaac Lab's training scripts. LAB picks where the parsed flags live: 2, 3 or nowhere."""

import argparse
import json
import os
import sys
import tempfile

import hydra
from hydra.core.config_store import ConfigStore
from omegaconf import OmegaConf

OPTIONS = {} if hydra.__version__.startswith("1.1") else {"version_base": None}
CAPACITIES = {"gpu_max_rigid_contact_count": 65536, "gpu_max_rigid_patch_count": 65536}


def cube(name, height):
    return {
        "class_type": "isaaclab.assets.rigid_object.rigid_object:RigidObject",
        "prim_path": "{ENV_REGEX_NS}/" + name,
        "spawn": {
            "func": "isaaclab.sim.spawners.shapes.shapes:spawn_cuboid",
            "size": [0.1, 0.1, 0.1],
            "rigid_props": {},
            "collision_props": {},
        },
        "init_state": {"pos": [0, 0, height]},
    }


def parse():
    parser = argparse.ArgumentParser()
    parser.add_argument("--num_envs", type=int)
    parser.add_argument("--headless", action="store_true")
    return parser.parse_known_args()


def resolve(rest):
    """Isaac Lab 3 applies `env.*` overrides itself, so that Hydra never sees them."""
    ground = {
        "class_type": None,
        "prim_path": "/World/ground",
        "spawn": {"func": "isaaclab.sim.spawners.from_files.from_files:spawn_ground_plane"},
    }
    scene = {"num_envs": 4096, "env_spacing": 2.0, "replicate_physics": True, "filter_collisions": True}
    scene.update(ground=ground, **{f"cube{index}": cube(f"Cube{index}", 0.05 + 0.1 * index) for index in range(3)})
    tree = OmegaConf.create({"env": {"sim": {"dt": 0.01, "device": "cuda:0", "physx": CAPACITIES}, "scene": scene}})
    hidden = [word for word in rest if word.startswith("env.") and os.environ["LAB"] == "3"]
    tree.merge_with_dotlist(hidden)
    sys.argv = [sys.argv[0], *(word for word in rest if word not in hidden)]
    ConfigStore.instance().store(name="Isaac-Stack-v0", node=tree)
    found = []

    @hydra.main(config_path=None, config_name="Isaac-Stack-v0", **OPTIONS)
    def main(cfg):
        found.append(OmegaConf.to_container(cfg.env))

    main()
    return found[0]


def behind_loading_screen(rest):
    saved = os.dup(1), os.dup(2)
    with tempfile.TemporaryFile() as spool:
        os.dup2(spool.fileno(), 1)
        os.dup2(spool.fileno(), 2)
        env = resolve(rest)
    os.dup2(saved[0], 1)
    os.dup2(saved[1], 2)
    return env


def finish(env, count):
    print("SEEN", json.dumps({"num_envs": count or env["scene"]["num_envs"], **env["sim"]["physx"]}))


def lab_3():
    args_cli, rest = parse()
    env = behind_loading_screen(rest) if sys.stdout.isatty() else resolve(rest)
    finish(env, args_cli.num_envs)


if os.environ["LAB"] == "2":
    args_cli, words = parse()
    finish(resolve(words), args_cli.num_envs)
elif os.environ["LAB"] == "3":
    lab_3()
else:
    flag, words = parse()[0].num_envs, parse()[1]
    finish(resolve(words), flag)
