import pytest

import simadvisor

HOVERING = """
simadvisor_scene: 1
num_envs: 1000
layout: {env_id_bits: 4}
actors:
  ground: {shape: plane}
  drone: {shape: sphere, radius: 0.1, position: [0, 0, 5], gravity: false}
"""


@pytest.mark.parametrize(("version", "paired"), [("5.9", True), ("5.11", False)])
def test_bounds_bits_pair_the_ground_with_all_only_before_5_11(write, version, paired):
    data = simadvisor.check(write("scene.yaml", HOVERING), physx_version=version).to_dict()
    assert (data["buffers"]["found_lost_pairs"]["expected"] >= 1000) == paired
