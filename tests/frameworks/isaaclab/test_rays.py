import pytest

import simadvisor
from simadvisor.config.view import ConfigView
from simadvisor.frameworks.isaaclab.entities import count_rays

GRID = {"resolution": 0.1, "size": [1.6, 1.0]}


def sensor(pattern):
    return {"prim_path": "{ENV_REGEX_NS}/Robot/base", "mesh_prim_paths": ["/World/ground"], "pattern_cfg": pattern}


@pytest.mark.parametrize(
    ("pattern", "rays"),
    [
        (GRID, 17 * 11),
        ({"width": 64, "height": 48}, 64 * 48),
        ({"channels": 16, "horizontal_fov_range": [-90, 90], "horizontal_res": 2}, 16 * 91),
        ({"horizontal_fov": 360, "horizontal_res": 10, "vertical_ray_angles": [0, 5, 10]}, 3 * 36),
        ({"resolution": 0, "size": [1, 1]}, 1),
        ({"resolution": "fine", "size": [1, 1]}, 1),
        (None, 1),
    ],
)
def test_each_pattern_has_its_rays(pattern, rays):
    assert count_rays(ConfigView({"scene": {"scanner": sensor(pattern), "absent": None}})) == rays


def test_a_height_scan_takes_vram_for_its_rays_and_in_the_rollout(lab):
    def memory(**sensors):
        config = lab.tree(robot=lab.entity(lab.spawn("from_usd", usd_path="remote/ant.usd")), num_envs=1000, **sensors)
        config["agent"] = {"num_steps_per_env": 24, "algorithm": {"num_mini_batches": 4}}
        return simadvisor.check(config, gpu="24GiB").to_dict()["memory"]["current"]

    blind, scanning = memory(), memory(scanner=sensor(GRID))
    assert (blind["cameras"], scanning["cameras"]) == (0, 187 * 60 * 1000)
    assert scanning["learner"] > blind["learner"] + 187 * 4 * 1000
