"""ProtoMotions' saved config, in which every value is text, and its live dataclasses."""

from dataclasses import make_dataclass

import pytest
import yaml

import simadvisor
from simadvisor import frameworks
from simadvisor.errors import AdvisorError
from simadvisor.support.paths import SAMPLES

PATCHES = "gpu_max_rigid_patch_count"


def config(simulator):
    gym = {"num_position_iterations": 4, "default_buffer_size_multiplier": 10.0}
    blocks = {"isaacgym": {"fps": 120, "physx": gym}, "isaaclab": {"fps": 120, "physx": {**gym, PATCHES: 163840}}}
    asset = {"asset_root": str(SAMPLES), "asset_file_name": "cabinet/cabinet.urdf", "fix_base_link": None}
    target = f"protomotions.simulator.{simulator.lower()}.simulator.{simulator}Simulator"
    return {
        "robot": {"asset": asset, "contact_pairs_multiplier": 1, "simulation_params": blocks},
        "simulator": {"_target_": target, "headless": True, "num_envs": 65536, "sim": blocks[simulator.lower()]},
        "terrain": {"map_length": 20.0, "num_levels": 7, "num_terrains": 7, "terrain_proportions": [0.0, 1.0]},
        "agent": {"batch_size": 8192, "num_steps": 32},
    }


def as_saved(node):
    if isinstance(node, dict):
        return {key: as_saved(value) for key, value in node.items()}
    return node if isinstance(node, list) else str(node)


def as_objects(node):
    return make_dataclass("Config", node)(*map(as_objects, node.values())) if isinstance(node, dict) else node


def test_a_results_folder_is_read_by_its_resolved_config(tmp_path):
    (tmp_path / "config.yaml").write_text('{"simulator": "isaaclab"}')
    (tmp_path / "resolved_configs.yaml").write_text(yaml.safe_dump(as_saved(config("IsaacLab"))))
    job = frameworks.load(str(tmp_path))
    (change,) = job.settings.changes({**job.settings.current, PATCHES: 2**20})
    assert change.key == f"simulator.sim.physx.{PATCHES}" and "`--overrides`" in change.edit.place
    assert job.settings.current["gpu_total_aggregate_pairs_capacity"] == 2_097_152
    assert (job.num_envs, job.learner.step, job.scene.layout.spawn_points, job.viewer) == (65536, 256, 49, False)


@pytest.mark.slow
def test_on_isaac_gym_the_pairs_are_written_as_its_multiplier():
    live = {name: as_objects(part) for name, part in config("IsaacGym").items()}
    report = simadvisor.check(live)
    report.apply(live)
    assert live["robot"].contact_pairs_multiplier * 2**20 == report.to_dict()["buffers"]["contacts"]["planned"] > 2**20
    assert not hasattr(live["simulator"].sim.physx, "max_gpu_contact_pairs")
    assert simadvisor.check(live).overrides == []


def test_the_repository_itself_gets_the_command_that_saves_a_config(tmp_path):
    (tmp_path / "protomotions").mkdir()
    (tmp_path / "protomotions" / "train_agent.py").write_text("")
    with pytest.raises(AdvisorError, match="--create-config-only"):
        frameworks.load(str(tmp_path))
