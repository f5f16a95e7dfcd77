import sys
from dataclasses import make_dataclass
from types import SimpleNamespace

from simadvisor.frameworks.isaaclab.hook import plain_config


def test_config_objects_that_isaac_lab_1_leaves_in_lists_are_spelt_out(monkeypatch):
    monkeypatch.setitem(sys.modules, "omni.isaac.lab.utils.dict", SimpleNamespace(class_to_dict=vars))
    ball, spawner = make_dataclass("Ball", ["radius"]), make_dataclass("Spawner", ["assets_cfg"])
    assert plain_config(spawner([ball(0.1)]), "omni.isaac.lab") == {"assets_cfg": [{"radius": 0.1}]}
