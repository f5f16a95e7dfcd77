"""Whatever a value is replaced with, an adapter gives a job or one AdvisorError."""

import contextlib
import copy

import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st

from simadvisor.errors import AdvisorError
from simadvisor.frameworks import from_config

ODD = [
    None,
    "",
    "x",
    "${nowhere}",
    "???",
    True,
    0,
    -1,
    1e-300,
    1e300,
    10**40,
    float("nan"),
    [],
    {},
    [None],
    [[1]],
    {"a": 1},
]


def routes(node, route=()):
    for key, child in node.items() if isinstance(node, dict) else enumerate(node) if isinstance(node, list) else ():
        yield (*route, key)
        yield from routes(child, (*route, key))


@pytest.fixture(scope="module")
def configs(lab, documented_scene):
    tile = {"function": "a.mesh_terrains:b", "proportion": 1, "step_width": 0.3, "step_height_range": [0, 1]}
    generator = {"size": [8, 8], "num_rows": 2, "horizontal_scale": 0.1, "sub_terrains": {"a": tile}}
    shapes = [lab.spawn("capsule", radius=1, height=1, axis="X"), lab.spawn("from_urdf", asset_path="a.urdf")]
    props = {"rigid_props": [{"kinematic_enabled": True}], "collision_props": {"/.*": [{"contact_offset": 0.1}]}}
    env = {
        "events": {"a": {"func": "reset_root_state", "params": {"pose_range": {"x": [0, 1]}}}},
        "commands": {"a": {"ranges": {"lin_vel_x": [0, 1]}}},
    }
    tree = lab.tree(
        3,
        env=env,
        ground={"prim_path": "/World/g", "terrain_type": "generator", "terrain_generator": generator},
        thing=lab.entity(lab.spawn("multi_asset", assets_cfg=shapes, **props), init_state={"rot": [0, 0, 0, 1]}),
        eye=lab.entity(None, "Camera", width=4, height=4, data_types=["rgb"]),
    )
    memory = {"gpu_memory_config": {"heap_capacity": 1}, "sim_freq": 50}
    return {
        "isaaclab": tree,
        "scene": yaml.safe_load(documented_scene),
        "maniskill": {"num_envs": 8, "obs_mode": "rgb", "sensor_configs": {"a": {"width": 4}}, "sim_config": memory},
        "generic": {"sim": {"dt": 0.1, "physx": {"gpu_heap_capacity": 1}}, "n_envs": 4, "spacing": 1, "usd": ["a.usd"]},
    }


@pytest.mark.slow
@pytest.mark.parametrize("name", ["isaaclab", "scene", "maniskill", "generic"])
@settings(max_examples=150)
@given(data=st.data())
def test_a_damaged_config_is_read_or_refused(configs, name, data):
    config = node = copy.deepcopy(configs[name])
    *route, last = data.draw(st.sampled_from(list(routes(config))))
    for key in route:
        node = node[key]
    node[last] = data.draw(st.sampled_from(ODD))
    with contextlib.suppress(AdvisorError):
        job = from_config(config)
        assert job.num_envs >= 1
        assert job.not_applicable or job.scene.actors
