import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from simadvisor import frameworks, report
from simadvisor.engines import physx
from simadvisor.frameworks.gym import buffers
from simadvisor.scene.assets.finder import Finder

PHYSX = "task.sim.physx"
PAIRS, MULTIPLIER = "max_gpu_contact_pairs", "default_buffer_size_multiplier"
SETTINGS = st.builds(
    lambda pairs, multiplier: buffers.settings("p", "n", pairs, multiplier, (), ()),
    st.integers(1, 2**26),
    st.sampled_from([0.3, 1, 2.5, 5.0, 75, 500]),
)


def load(folder, *words):
    return frameworks.load(str(folder), words)


def actors(job):
    return {actor.name: actor for actor in job.scene.actors}


@given(SETTINGS)
def test_asking_for_what_there_is_changes_nothing(settings):
    assert settings.realise(settings.current) == settings.current
    assert settings.changes(settings.current) == ()


@given(SETTINGS, st.data())
def test_the_two_keys_give_at_least_what_is_asked(settings, data):
    asked = data.draw(st.dictionaries(st.sampled_from(sorted(settings.keys)), st.integers(1, 2**26 - 1)))
    planned = settings.realise({**settings.current, **asked})
    assert all(planned[key] >= value for key, value in {**settings.current, **asked}.items())
    written = {f"p.{PAIRS}": settings.pairs, f"p.{MULTIPLIER}": settings.multiplier}
    written.update({change.key: change.new for change in settings.changes(planned)})
    assert buffers.capacities(*written.values()) == planned


def test_a_multiplier_beyond_32_bits_is_written_as_planned():
    settings = buffers.settings("p", "n", 1, 500, (), ())
    planned = settings.realise({**settings.current, "gpu_collision_stack_size": 1, "gpu_max_rigid_patch_count": 2**28})
    assert buffers.capacities(*(change.new for change in settings.changes(planned))) == planned


def test_more_contacts_leave_the_multiplier_alone(gym):
    settings = load(gym, f"{PHYSX}.{MULTIPLIER}=2.5").settings
    planned = settings.realise({**settings.current, "gpu_max_rigid_contact_count": 2**23})
    assert [change.override for change in settings.changes(planned)] == [f"{PHYSX}.{PAIRS}=8388608"]
    assert settings.never_lowered >= set(settings.keys)


def test_a_typed_key_is_kept(gym):
    settings = load(gym, f"{PHYSX}.{PAIRS}=1000").settings
    planned = settings.realise(dict.fromkeys(settings.current, 2**30))
    assert [change.key for change in settings.changes(planned)] == [f"{PHYSX}.{MULTIPLIER}"]
    assert "gpu_max_rigid_contact_count" in settings.typed
    assert settings.typed_values() == {f"{PHYSX}.{PAIRS}": 1000}


def test_spacing_is_a_half_width_and_the_step_is_a_substep(gym):
    job = load(gym)
    assert (job.framework, job.engine) == ("isaacgymenvs", physx.GYM_PREVIEW)
    assert (job.scene.layout.spacing, job.scene.layout.isolation, job.scene.dt) == (3.0, "groups", 0.01)
    assert job.scene.one_aggregate and not load(gym, "task.env.aggregateMode=0").scene.one_aggregate


def test_a_gpu_key_is_said_to_stop_isaac_gym(gym):
    job = load(gym, f"+{PHYSX}.gpu_max_rigid_contact_count=5", f"+task.sim.{PAIRS}=5")
    assert job.framework == "isaacgymenvs"
    assert {note.where: note.code for note in job.notes if note.code != "assumed"} == {
        f"{PHYSX}.gpu_max_rigid_contact_count": "rejected-value",
        f"task.sim.{PAIRS}": "ignored-key",
    }


@pytest.mark.parametrize(("word", "reason"), [("sim_device=cpu", "CPU"), ("physics_engine=flex", "Flex")])
def test_other_physics_is_not_applicable(gym, word, reason):
    assert reason in load(gym, word).not_applicable


def test_the_device_comes_from_sim_device(gym):
    assert load(gym, "sim_device=cuda:2").device == 2


def test_assets_are_found_in_the_repository(gym):
    urdf = gym.parent.parent / "assets" / "urdf" / "mine.urdf"
    urdf.parent.mkdir(parents=True)
    urdf.write_text("<robot/>")
    job = load(gym, "+task.env.asset.assetFileNameFranka=urdf/mine.urdf")
    assert Finder(job.scene.search_dirs).find(actors(job)["franka"].path) == urdf


def test_a_fork_keeps_the_stock_names_for_importer_options_and_objects(gym):
    files = "{assetFileName: a.urdf, assetFileNameEgg: e.xml, assetFileNamePen: p.xml, fixBaseLink: true}"
    options = "+task.env.urdfAsset.collapseFixedJoints=true"
    found = actors(load(gym, "task.name=Mine", f"+task.env.asset={files}", "+task.env.objectType=pen", options))
    assert list(found) == ["robot", "pen", "ground"]
    assert (found["robot"].motion, found["robot"].importer.merge_fixed_joints) == ("fixed", True)


def test_importer_options_follow_the_tasks_python(real_gym):
    importer = actors(load(real_gym, "task=Anymal"))["anymal"].importer
    assert importer.merge_fixed_joints and importer.cylinders_to_capsules
    assert actors(load(real_gym, "task=Trifinger"))["boundary"].importer.approximation == "convex_decomposition"


@pytest.mark.slow
def test_config_choices_pick_the_actors(real_gym):
    assert actors(load(real_gym, "task=ShadowHand"))["object"].path == "urdf/objects/cube_multicolor.urdf"
    assert actors(load(real_gym, "task=ShadowHand", "task.env.objectType=pen"))["object"].path.endswith("/pen.xml")
    assert "bucket" not in actors(load(real_gym, "task=AllegroKuka"))
    assert "bucket" in actors(load(real_gym, "task=AllegroKuka", "task/env=throw"))
    flat = load(real_gym, "task=AnymalTerrain", "task.env.terrain.terrainType=plane")
    assert (list(actors(flat)), flat.scene.layout.spawn_points) == (["anymal", "ground"], None)


def test_industreal_ignores_the_top_level_count(real_gym):
    job = load(real_gym, "task=IndustRealTaskPegsInsert", "num_envs=512")
    assert (job.num_envs, job.scene.layout.spacing, job.settings.num_envs_key) == (128, 1.4, "task.env.numEnvs")


@pytest.mark.parametrize(
    ("pairs", "multiplier", "asked"),
    [(2**23, 5, 165_902_164), (2**24, 10, 19_234_756), (2**23, 5, 18_000_000), (2**23, 40, 18_000_000)],
)
def test_the_assumed_size_is_under_each_that_overflowed_in_public(pairs, multiplier, asked):
    assert buffers.capacities(pairs, multiplier)["gpu_found_lost_aggregate_pairs_capacity"] < asked


@pytest.mark.slow
def test_pairs_that_ran_in_public_are_not_said_to_wrap(gym, check, found):
    data = check(gym, f"{PHYSX}.{PAIRS}={2**26}")
    assert not found(data, "capacity-wraps") and data["faults"]["current"] == data["risks"]["current"] == []


@pytest.mark.slow
def test_an_assumed_capacity_may_overflow_at_most(gym, run, as_json, found):
    result = run(gym, "num_envs=65536")
    data = as_json(result)
    assert not result.fails and "contacts" in data["risks"]["current"] and data["overrides"]
    assert {one["level"] for one in found(data, "buffer-overflow")} == {"warning"}
    text = report.to_text(data)
    assert "may overflow" in text.splitlines()[0] and "size is only assumed" in " ".join(text.split())


@pytest.mark.slow
def test_a_capacity_that_the_user_states_is_not_assumed(gym, run):
    assert run(gym, capacities={"gpu_max_rigid_contact_count": 10}).plan.faults == ("contacts",)


@pytest.mark.slow
def test_neither_setting_is_lowered_even_to_fit(gym, check, found):
    task = gym / "task" / "FrankaCabinet.yaml"
    task.write_text(re.sub(rf"{PAIRS}: \d+", f"{PAIRS}: {2**25}", task.read_text()))
    data = check(gym, gpu="8GiB")
    assert all(one["planned"] >= one["current"] for one in data["buffers"].values())
    assert f"never lowers `{PHYSX}.{PAIRS}`" in found(data, "does-not-fit")[0]["help"]


@pytest.mark.slow
@pytest.mark.parametrize("gpu", ["80GiB", "3GiB"])
def test_on_its_engine_no_config_has_a_broadphase_capacity_lowered(check, scene, gpu):
    large = {buffer.key: 2**25 for buffer in physx.BUFFERS.values() if buffer.stage == "broadphase"}
    for version, lowered in (("preview", False), ("5.1", True)):
        pairs = check(scene(large), physx_version=version, gpu=gpu)["buffers"].values()
        assert {one["planned"] < 2**25 for one in pairs if one["stage"] == "broadphase"} == {lowered}
