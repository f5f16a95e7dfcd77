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


@pytest.mark.slow
def test_a_trigger_pairs_but_makes_no_contacts(usd):
    def expected(schemas):
        zone = usd.prim("Cube", "zone", f"Collision {schemas}", "double size = 0.2")
        ball = usd.prim("Sphere", "ball", "Collision", "double radius = 0.1")
        file = usd.file("body.usda", usd.prim("Xform", "a", "RigidBody", ball, zone))
        buffers = simadvisor.check(file, num_envs=1000).to_dict()["buffers"]
        return [round(buffers[name]["expected"] / 1000) for name in ("found_lost_pairs", "patches")]

    assert (expected("PhysxTrigger"), expected("")) == ([2, 1], [2, 2])
