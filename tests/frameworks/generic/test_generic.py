import pytest
from omegaconf import OmegaConf

from simadvisor.errors import AdvisorError
from simadvisor.frameworks import from_config

PATCHES = "gpu_max_rigid_patch_count"


def test_keys_are_found_wherever_they_are():
    config = {
        "eval": {"num_envs": 4},
        "world": {
            "n_envs": "${run.num_envs}",
            "env_spacing": 1.5,
            "dt": 0.01,
            "engine": {"limits": {PATCHES: "2**10"}},
        },
        "run": {"num_envs": 512, "folder": "robots", "headless": False},
        "arm": {"urdf_path": "${run.folder}/arm.urdf"},
        "algo": {"params": {"config": {"horizon_length": 8, "minibatch_size": 64}}},
    }
    job = from_config(OmegaConf.create(config))
    assert (job.framework, job.num_envs, job.settings.num_envs_key) == ("generic", 512, "run.num_envs")
    assert (job.settings.keys, job.settings.current[PATCHES]) == ({PATCHES: f"world.engine.limits.{PATCHES}"}, 1024)
    assert (job.scene.layout.spacing, job.scene.dt, job.learner.step, job.viewer) == (1.5, 0.01, 8, True)
    assert [(actor.name, actor.path) for actor in job.scene.actors if not actor.shared] == [("arm", "robots/arm.urdf")]


def test_with_nothing_to_go_on_the_scene_is_a_guess_that_says_so():
    job = from_config({PATCHES: 1024, "num_envs": ""})
    assert [(actor.name, actor.path) for actor in job.scene.actors if not actor.shared] == [("robot", None)]
    assert not job.scene.complete
    assert "names no env count" in job.notes[0].message
    assert "lacks `gpu_max_rigid_contact_count`" in job.notes[1].message


def test_every_copy_of_a_capacity_is_raised():
    settings = from_config({"train": {PATCHES: 10}, "test": {PATCHES: 20}, "numEnvs": 8}).settings
    changes = settings.changes({**settings.current, PATCHES: 30})
    assert [change.override for change in changes] == [f"train.{PATCHES}=30", f"test.{PATCHES}=30"]


def test_the_plugins_own_options_are_not_the_apps():
    advisor = {"capacities": {PATCHES: 5}, "assets": {"arm": "a.urdf"}, "num_envs": 3}
    with pytest.raises(AdvisorError, match="not that of a known framework"):
        from_config({"advisor": advisor})
    job = from_config({"advisor": advisor, "physx": {PATCHES: 9}, "num_envs": 64})
    assert (job.settings.current[PATCHES], job.num_envs, job.scene.actors[0].path) == (9, 64, None)


def test_only_the_simulators_device_decides_whether_physx_is_on_the_gpu():
    assert from_config({"sim": {"device": "cpu", "physx": {PATCHES: 9}}}).not_applicable
    assert from_config({"sim_device": "cuda:2", "physx": {PATCHES: 9}}).device == 2
    assert not from_config({"device": "cpu", "physx": {PATCHES: 9}}).not_applicable


def test_a_misspelt_capacity_is_noted():
    notes = from_config({"physx": {PATCHES: 9, "gpu_max_rigid_contact_cout": 1}}).notes
    assert [note.where for note in notes if note.code == "ignored-key"] == ["physx.gpu_max_rigid_contact_cout"]
