"""A stand-in for Isaac Lab's training scripts: the same order of steps, with a config file for a task.

It prints the env config that the simulator would be given.
"""

import argparse
import json
import sys

import hydra
from hydra.core.config_store import ConfigStore
from omegaconf import OmegaConf

from simadvisor.frameworks.yaml_file import read_yaml


def parse():
    parser = argparse.ArgumentParser()
    parser.add_argument("--task")
    parser.add_argument("--num_envs", type=int)
    parser.add_argument("--headless", action="store_true")
    flags, rest = parser.parse_known_args()
    sys.argv = [sys.argv[0], *rest]
    return flags


def copy_back(target, source):
    """Like Lab's, it refuses a new key or another type."""
    for key, value in source.items():
        if isinstance(value, dict):
            copy_back(target[key], value)
        elif value == value and target[key] != value:
            assert type(value) is type(target[key]), key
            target[key] = value


def train(args_cli):
    tree = read_yaml(args_cli.task)
    tree = tree if "env" in tree else {"env": tree, "agent": None}
    ConfigStore.instance().store(name="Isaac-StandIn-v0", node=tree)
    version = {} if hydra.__version__.startswith("1.1") else {"version_base": "1.3"}

    @hydra.main(config_path=None, config_name="Isaac-StandIn-v0", **version)
    def main(config):
        copy_back(tree["env"], OmegaConf.to_container(config, resolve=True)["env"])

    main()
    if args_cli.num_envs is not None:
        tree["env"]["scene"]["num_envs"] = args_cli.num_envs
    print(json.dumps(tree["env"]))


if __name__ == "__main__":
    train(parse())
