import pytest

from simadvisor.errors import AdvisorError
from simadvisor.frameworks import from_config
from simadvisor.job.model import Camera

CONTACTS = "gpu_max_rigid_contact_count"


def arguments(memory=None, **keys):
    return {"num_envs": 1024, "sim_config": {"gpu_memory_config": memory or {}}, **keys}


def written(job, count):
    changes = job.settings.changes(job.settings.realise({**job.settings.current, CONTACTS: count}))
    return [(change.key, change.new) for change in changes]


def test_capacities_have_maniskills_names_and_defaults():
    job = from_config(arguments({"max_rigid_contact_count": 1000}, id="PickCube-v1", sim_backend="physx_cuda:1"))
    assert (job.framework, job.task, job.num_envs, job.device) == ("maniskill", "PickCube-v1", 1024, 1)
    assert (job.settings.current[CONTACTS], job.settings.current["gpu_collision_stack_size"]) == (1000, 2**22)
    assert written(job, 2000) == [("sim_config.gpu_memory_config.max_rigid_contact_count", 2000)]
    assert (job.scene.layout.spacing, job.scene.contact_offset, job.scene.complete) == (5, 0.02, False)


def test_a_new_key_does_not_undercut_what_a_stock_task_sets_unseen():
    job = from_config({"id": "PickCube-v1", "num_envs": 1024})
    assert [value for _, value in written(job, 2**20) + written(job, 2**23)] == [2**22, 2**23]
    assert written(job, job.settings.current[CONTACTS]) == []


def test_the_arguments_may_be_part_of_a_larger_config():
    job = from_config({"num_envs": 64, "env_kwargs": {"sim_config": {"gpu_memory_config": {}}}})
    assert (job.num_envs, job.settings.num_envs_key) == (64, "num_envs")
    assert job.settings.keys[CONTACTS].startswith("env_kwargs.sim_config.")


def test_a_key_that_maniskill_would_refuse_is_refused():
    with pytest.raises(AdvisorError, match="Did you mean `max_rigid_contact_count`"):
        from_config(arguments({CONTACTS: 5}))


def test_one_env_runs_on_the_cpu_unless_told_otherwise():
    assert from_config(arguments(num_envs=1)).not_applicable
    assert not from_config(arguments(num_envs=1, sim_backend="gpu")).not_applicable


def test_visual_observations_bring_cameras():
    assert from_config(arguments(obs_mode="state")).cameras == ()
    job = from_config(arguments(obs_mode="rgb+depth", sensor_configs={"width": 64}))
    assert job.cameras == (Camera("base_camera", 64, 128, 2),)
