"""Apps with several simulators, laid out as HumanoidVerse and ASAP are."""

import pytest
import yaml

import simadvisor
from simadvisor import frameworks
from simadvisor.config.view import Context
from simadvisor.errors import AdvisorError

PATCHES, PAIRS = "gpu_max_rigid_patch_count", "gpu_total_aggregate_pairs_capacity"
URDF = '<robot name="r"><link name="a"><collision><geometry><box size="1 1 1"/></geometry></collision></link></robot>'


def simulator(name):
    sim = {
        "fps": 200,
        "physx": {"num_position_iterations": 4, "contact_offset": 0.01, "default_buffer_size_multiplier": 5},
    }
    scene = {"num_envs": "${num_envs}", "replicate_physics": True}
    return {"_target_": f"app.simulator.{name.lower()}.{name}", "config": {"sim": sim, "scene": scene}}


def robot(**asset):
    files = {f"{kind}_file": f"biped.{kind}" for kind in ("urdf", "usd", "xml")}
    return {
        "asset": {**files, "asset_root": "app/robots", "self_collisions": 1, **asset},
        "init_state": {"pos": [0, 0, 0.8]},
        "motion": {"asset": {"assetFileName": "skeleton.xml"}},
    }


def job_of(config, backend=None):
    return frameworks.from_config(config, Context(backend=backend))


@pytest.fixture
def repository(tmp_path):
    base = {
        "defaults": ["_self_"],
        "num_envs": 4096,
        "sim_type": "isaacgym",
        "env_spacing": 20,
        "algo": "???",
        "robot": "???",
    }
    files = {
        "base": base,
        "base_eval": {"defaults": ["_self_"]},
        "algo/ppo": {"algo": {"config": {"num_steps_per_env": 24, "num_mini_batches": 4}}},
        "exp/walk": {"defaults": [{"/algo": "ppo"}], "env": {"config": {"env_spacing": 5}}},
        "robot/biped": {"robot": robot()},
        **{f"simulator/{name.lower()}": {"simulator": simulator(name)} for name in ("Genesis", "IsaacGym", "IsaacSim")},
    }
    texts = {f"config/{name}.yaml": "# @package _global_\n" + yaml.safe_dump(data) for name, data in files.items()}
    texts["train_agent.py"] = '@hydra.main(config_path="config", config_name="base")\ndef main(config): ...\n'
    texts["robots/biped.urdf"] = URDF
    for name, text in texts.items():
        (tmp_path / "app" / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / "app" / name).write_text(text)
    return tmp_path


def load(repository, name):
    return frameworks.load(str(repository), [f"+simulator={name}", "+exp=walk", "+robot=biped"])


@pytest.mark.parametrize("folder", [".", "app/config"])
def test_with_no_groups_chosen_the_error_gives_ones_that_work(repository, folder):
    with pytest.raises(AdvisorError) as error:
        frameworks.load(str(repository / folder))
    words = [line.split()[0] for line in str(error.value).splitlines()[1:]]
    assert words == ["+simulator=isaacgym", "+exp=walk", "+robot=biped"]
    assert frameworks.load(str(repository / folder), words).engine.gym_preview


def test_isaac_gym_gets_its_two_keys_and_one_robot(repository):
    job = load(repository, "isaacgym")
    assert {path.rpartition(".")[0] for path in job.settings.keys.values()} == {"simulator.config.sim.physx"}
    one, _ = job.scene.actors
    assert (one.name, one.path, one.self_collision, one.position) == ("robot", "biped.urdf", False, (0, 0, 0.8))
    assert (job.scene.dt, job.scene.layout.spacing, job.settings.num_envs_key) == (0.005, 5, "num_envs")


def test_isaac_lab_has_its_own_defaults_and_no_key_is_written_that_it_would_ignore(repository):
    job = load(repository, "isaacsim")
    assert (job.settings.current[PAIRS], job.settings.keys, job.engine.gym_preview) == (2_097_152, {}, False)
    assert all(note.code == "assumed" for note in job.notes)


@pytest.mark.parametrize(("content", "read"), [("#usda 1.0", "biped.usd"), ("version https://git-lfs", "biped.urdf")])
def test_the_backends_own_format_is_read_if_it_is_here(repository, content, read):
    (repository / "app" / "robots" / "biped.usd").write_text(content)
    assert load(repository, "isaacsim").scene.actors[0].path == read


def test_a_simulator_without_physx_needs_no_advice(repository):
    report = simadvisor.check(repository, ["+simulator=genesis"])
    assert (report.verdict, report.overrides) == ("not_applicable", [])


BOTH = {
    "isaacgym": {"physx": {"max_gpu_contact_pairs": 2**20}, "robot_file": "arm.urdf"},
    "isaac_lab": {"physx": {PATCHES: 4096}, "robot_file": "other.usd"},
}


@pytest.mark.parametrize(
    ("config", "backend", "section"),
    [
        ({}, None, "isaac_lab"),
        ({}, "isaacgym", "isaacgym"),
        ({"simulator": "IsaacGym"}, None, "isaacgym"),
        ({"sim": {"backend": "isaacgym"}}, "isaaclab", "isaac_lab"),
        ({"sim2sim": {"simulator": "mujoco"}, "motion": {"engine": "mujoco"}}, None, "isaac_lab"),
    ],
)
def test_only_the_block_of_the_backend_in_use_is_read_and_written(config, backend, section):
    job = job_of({**config, "engines": BOTH}, backend)
    assert {path.split(".")[1] for path in job.settings.keys.values()} == {section}
    assert [actor.path for actor in job.scene.actors] == [BOTH[section]["robot_file"], None]
    assert all(note.code == "assumed" for note in job.notes)


def test_plain_isaac_sim_keeps_physxs_defaults():
    config = {"simulator": "isaacsim", "physx": {PATCHES: 4096}}
    assert [job_of(config, name).settings.current[PAIRS] for name in (None, "isaaclab")] == [1024, 2_097_152]


@pytest.mark.parametrize(
    ("files", "count"),
    [
        ({"robot": {"urdf_file": "a.urdf", "usd_file": "b.usd", "xml_file": "c.xml"}}, 1),
        ({"for_physics": "urdf/arm.urdf", "converted": "usd/arm.usd"}, 1),
        ({"left": {"urdf": "arm.urdf", "usd": "arm.usd"}, "right": {"urdf": "arm.urdf", "usd": "arm.usd"}}, 2),
        ({"robot": "arm/model.urdf", "object": "mug/model.usd"}, 2),
    ],
)
def test_one_thing_in_several_formats_is_one_actor(files, count):
    assert len(job_of({PATCHES: 4096, **files}).scene.actors) == count + 1


def test_a_backend_that_is_unknown_or_cannot_apply_is_refused():
    with pytest.raises(AdvisorError, match="must be one of isaacgym, "):
        simadvisor.check(backend="unreal")
    with pytest.raises(AdvisorError, match="is for an app with several simulators"):
        simadvisor.check({"task": {"env": {"numEnvs": 4}, "sim": {"up_axis": "z"}}}, backend="genesis")
