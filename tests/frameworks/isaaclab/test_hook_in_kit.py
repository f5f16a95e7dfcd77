"""The hook inside Isaac Lab 3's own `train` command on Isaac Sim's PhysX, where Kit starts after Hydra."""

import pytest
from kit_runs import FIXTURES

from simadvisor.config.yaml_file import read_yaml

pytestmark = pytest.mark.slow

PATCHES = "gpu_mem_rigid_patch_count"
KEY = "gpu_max_rigid_patch_count"


@pytest.fixture
def train(in_kit, repo, tmp_path_factory, monkeypatch):
    """The tasks build one scene, whose estimate is slow, so they share a cache. What is remembered goes by task."""
    monkeypatch.setenv("SIMADVISOR_CACHE", str(tmp_path_factory.getbasetemp() / "lab3-in-kit"))

    def run(task, *words, **engine):
        command = ("train", "--rl_library", "rsl_rl", "--task", task, "--num_envs", "64", *words)
        return in_kit("lab3_train.py", *command, path=[repo / "benchmarks" / "lab"], **engine)

    return run


def assert_raised(run):
    (dump,) = run.folder.glob("logs/**/params/env.yaml")
    physics, patches = read_yaml(dump)["sim"]["physics"], run.report["observed"]["patches"]
    assert run.report["basis"] == "capture"
    assert run.capacities["gpuMaxRigidPatchCount"] == physics[KEY] == patches["capacity"] > 163840
    assert run.capacities["gpuFoundLostAggregatePairsCapacity"] == 2**25  # It needs far less.


def test_physx_by_name_is_raised_and_stopped_with_status_3(train):
    run = train("Named", "advisor.verbose=true", needs={5: {PATCHES: 50_000_000}})
    run.assert_clean(status=3)
    assert_raised(run)
    assert f"{KEY}: 163840 -> {run.capacities['gpuMaxRigidPatchCount']}" in run.said
    assert "an overflow will stop the run. No buffer can grow" in run.said
    assert run.said.count("PhysX OVERFLOWED in 3 steps") == 1


def test_physx_that_is_chosen_at_launch_is_raised(train):
    run = train("Automatic", "--experience", FIXTURES / "kit_host" / "app.kit")
    run.assert_clean()
    assert len(run.lines[:-1]) <= 4, run.lines
    assert_raised(run)


def test_a_task_with_no_physics_config_is_raised_and_read_before_its_engine_stops(train):
    run = train("Null", needs={10: {PATCHES: 4321}})
    run.assert_clean()
    assert_raised(run)
    assert run.report["observed"]["patches"]["peak"] == 4321
