"""An app of no known framework, whose config is a dataclass."""

import json
from dataclasses import dataclass, field

import hydra
from hydra.core.config_store import ConfigStore
from omegaconf import OmegaConf

OPTIONS = {} if hydra.__version__.startswith("1.1") else {"version_base": None}


@dataclass
class Physx:
    gpu_max_rigid_contact_count: int = 1024


@dataclass
class Config:
    num_envs: int = 4096
    physx: Physx = field(default_factory=Physx)


@hydra.main(config_path=None, config_name="config", **OPTIONS)
def main(cfg):
    config = OmegaConf.to_object(cfg)
    print("SEEN", json.dumps({"type": type(config).__name__, **vars(config.physx)}))


ConfigStore.instance().store(name="config", node=Config)
main()
