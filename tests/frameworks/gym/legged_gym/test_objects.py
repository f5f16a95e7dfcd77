import argparse

import pytest

import simadvisor
from simadvisor import frameworks
from simadvisor.config.python.limits import Budget
from simadvisor.frameworks.gym.legged_gym import objects


@pytest.mark.parametrize("name", ["dog", "dribble"])
def test_the_real_objects_give_what_their_source_does(walker, registry, name):
    live, read = objects.load(registry.env_cfgs[name], ()), frameworks.load(str(walker), (), name)
    assert (live.task, live.scene, live.learner) == (name, read.scene, read.learner)


@pytest.mark.slow
def test_one_line_applies_the_plan(registry):
    config, other = registry.env_cfgs["dog_flat"], registry.env_cfgs["dribble"]
    config.sim.physx.max_gpu_contact_pairs = 100
    args = argparse.Namespace(num_envs=1_000_000, headless=True, sim_device="cuda:0")
    checked = simadvisor.check((config, args), gpu="8GiB")
    checked.apply((config, args))
    assert args.num_envs == config.env.num_envs == checked.num_envs < 1_000_000
    assert config.sim.physx.max_gpu_contact_pairs == checked.to_dict()["changes"][0]["new"] > 100
    assert (other.env.num_envs, other.sim.physx.max_gpu_contact_pairs) == (4096, 2**23)
    assert simadvisor.check((config, args), gpu="8GiB").verdict == "ok"


def test_a_config_that_is_not_registered_has_only_its_robot(registry):
    config, train = type(registry.env_cfgs["dog"])(), registry.train_cfgs["dog"]
    job = objects.load(config, ())
    assert job.learner.horizon is None and any("one robot and nothing else" in note.message for note in job.notes)
    assert objects.load((config, train), ()).learner.horizon == 24


def test_a_dict_of_it_is_taken_and_written(registry):
    data = objects.to_data(registry.env_cfgs["dog_flat"], Budget())
    data["sim"]["physx"]["max_gpu_contact_pairs"] = 100
    checked = simadvisor.check(data)
    checked.apply(data)
    assert (checked.to_dict()["framework"], checked.to_dict()["basis"]) == ("legged_gym", "geometry")
    assert data["sim"]["physx"]["max_gpu_contact_pairs"] > 100


def test_physics_on_the_cpu_needs_no_advice(registry):
    args = argparse.Namespace(sim_device="cpu")
    assert simadvisor.check((registry.env_cfgs["dog"], args)).verdict == "not_applicable"
