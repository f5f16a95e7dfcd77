"""Stands in for a training script: it prints the values that it would hand to the simulator.

It knows nothing of simadvisor. Compare:

    python examples/train.py
    python examples/train.py +advisor=on
    python examples/train.py +advisor=on advisor.gpu=4GiB
    python examples/train.py +advisor=on --multirun task=drawer,cube
"""

import hydra
from omegaconf import DictConfig

# Hydra 1.1 has no `version_base`, and later versions warn without it.
VERSION_BASE = {} if hydra.__version__.startswith("1.1") else {"version_base": None}


@hydra.main(config_path="conf", config_name="config", **VERSION_BASE)
def train(cfg: DictConfig) -> None:
    print(f"Training {cfg.name} on {cfg.num_envs} envs with")
    for key, value in cfg.capacities.items():
        print(f"  {key}: {value}")


if __name__ == "__main__":
    train()
