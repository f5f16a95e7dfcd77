"""Stands in for the Gym repositories' training scripts. It prints its config as one line of JSON."""

import json
import os
import sys

import hydra
from omegaconf import OmegaConf

OPTIONS = {} if hydra.__version__.startswith("1.1") else {"version_base": None}
if "WHITELIST" in os.environ:
    OPTIONS["execution_whitelist"] = os.environ["WHITELIST"].split(",")
RESOLVERS = {
    "eq": lambda a, b: a.lower() == b.lower(),
    "contains": lambda a, b: a.lower() in b.lower(),
    "if": lambda test, a, b: a if test else b,
    "resolve_default": lambda default, given: default if given == "" else given,
}


@hydra.main(config_path=os.environ["CFG"], config_name="config", **OPTIONS)
def main(cfg):
    # As in IsaacGymEnvs, this comes after every hook and fails if a name is taken. A sweep's later jobs replace them.
    for name, resolver in RESOLVERS.items():
        OmegaConf.register_new_resolver(name, resolver, replace="--multirun" in sys.argv or "JOBLIB" in os.environ)
    seen = {key: OmegaConf.to_container(cfg[key], resolve=True) for key in ("task", "train") if key in cfg}
    seen["num_envs"] = cfg.num_envs
    seen["imported"] = [name for name in ("torch", "numpy", "trimesh", "pxr", "simadvisor") if name in sys.modules]
    os.write(1, f"SEEN {json.dumps(seen)}\n".encode())


if __name__ == "__main__":
    main()
