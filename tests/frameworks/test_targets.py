import re
import shutil
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from simadvisor import frameworks
from simadvisor.config import overrides
from simadvisor.engines import physx
from simadvisor.errors import AdvisorError


def load(target, *words):
    return frameworks.load(str(target), words)


def test_no_target_is_the_default_sample():
    assert frameworks.load(None) == load("arm_cabinet")
    assert frameworks.load(None, ["num_envs=512"]).num_envs == 512


def test_a_folder_its_repository_its_primary_and_a_task_file_agree(oige):
    targets = (oige, oige.parent, oige / "config.yaml", oige / "task" / "FrankaCabinet.yaml")
    jobs = [load(target, "num_envs=1024") for target in targets]
    assert jobs[0].num_envs == 1024
    assert jobs[0].learner.step == 512
    assert all(job == jobs[0] for job in jobs)


def test_a_task_file_picks_its_own_task(oige):
    assert load(oige / "task" / "OwnArm.yaml").task == "OwnArm"


def test_a_task_file_copied_out_of_its_folder_is_still_read(oige, gym, tmp_path):
    for folder, framework in ((oige, "oige"), (gym, "isaacgymenvs")):
        job = load(shutil.copy(folder / "task" / "FrankaCabinet.yaml", tmp_path), "num_envs=64")
        assert (job.framework, job.num_envs, job.not_applicable, job.learner.name) == (framework, 64, None, "")


def test_a_stage_is_a_generic_job_that_is_changed_through_flags(tmp_path):
    (tmp_path / "Robot.URDF").touch()
    job = load(tmp_path / "Robot.URDF", "num_envs=2**10")
    assert (job.framework, job.num_envs, job.engine) == ("generic", 1024, physx.MEASURED)
    assert (job.scene.file, job.scene.layout.isolation) == (str(tmp_path / "Robot.URDF"), "env_ids")
    changes = job.settings.changes({**physx.DEFAULTS, "gpu_heap_capacity": 5}) + job.settings.env_changes(1024, 8)
    assert [change.override for change in changes] == ["--capacity gpu_heap_capacity=5", "--num-envs 8"]


def test_a_training_commands_overrides_can_be_pasted_whole(oige):
    assert load(oige, "num_envs=512", "+advisor=on").num_envs == 512


@pytest.mark.slow
@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["task=FrankaCabnet"], "Did you mean `FrankaCabinet`"),
        (["nums_envs=3"], "nums_envs"),
        (["num_envs=0"], "`task.env.numEnvs` must be from 1"),
        (["num_envs=-4"], "must not be negative"),
        (["num_envs=1e12"], "must be from 1"),
        (["num_envs=1,2"], "Ambiguous"),
        (["num_envs=[1"], "cannot compose"),
        (["task.env.numEnvs=null"], "`task.env.numEnvs` is missing"),
        (["task.env.numEnvs=${task.env.numEnvs}"], "loop"),
        (["task.env.numProps=1000000"], "`task.env.numProps` is over the limit"),
        (["task.env.envSpacing=nan"], "`task.env.envSpacing` must be a number"),
        (["train.params.config.horizon_length=0"], "horizon_length` must be from 1"),
        (["advisor.gpu=8GiB"], "flags"),
        (["FrankaCabinet"], "not a `key=value`"),
    ],
)
def test_bad_overrides_get_one_message(oige, words, message):
    with pytest.raises(AdvisorError, match=re.escape(message)):
        load(oige, *words)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("name: [", "not valid YAML"),
        ("- a\n- b", "config.yaml"),
        ("defaults: [Bad, _self_]", "loop"),
        ("x: !!python/object/apply:os.getcwd []", "not that of a known framework"),
        ("x: ${", "Bad.yaml"),
        (
            "a: &a [0,0,0,0,0,0,0,0]\n" + "".join(f"{b}: &{b} [{f'*{a},' * 8}]\n" for a, b in zip("abcd", "bcde")),
            "limit",
        ),
    ],
)
def test_a_bad_file_in_the_folder_gets_one_message(oige, text, message):
    (oige / "task" / "Bad.yaml").write_text(text)
    with pytest.raises(AdvisorError, match=message):
        load(oige, "task=Bad")


@pytest.mark.parametrize(("name", "message"), [("arm_cabnet", "Did you mean `arm_cabinet`"), ("a/b.yaml", "no such")])
def test_a_missing_target_is_named(name, message):
    with pytest.raises(AdvisorError, match=message):
        load(name)


def test_a_folder_with_no_config_is_refused(tmp_path):
    with pytest.raises(AdvisorError, match=r"no config\.yaml"):
        load(tmp_path)


@pytest.mark.slow
def test_files_saved_on_windows_give_the_same_job(oige, tmp_path):
    clean = load(oige)
    folder = shutil.copytree(oige, tmp_path / "mes tâches" / "cfg")
    for file in folder.rglob("*.yaml"):
        file.write_bytes(file.read_text().replace("\n", "\r\n").encode("utf-8-sig"))
    job = load(folder)
    assert (job.settings, job.scene.actors, job.learner) == (clean.settings, clean.scene.actors, clean.learner)


def test_a_package_on_the_configs_search_path_is_not_imported(oige, tmp_path, monkeypatch):
    (tmp_path / "planted").mkdir()
    (tmp_path / "planted" / "__init__.py").touch()
    monkeypatch.syspath_prepend(tmp_path)
    (tmp_path / "more" / "task").mkdir(parents=True)
    (oige / "task" / "OwnArm.yaml").rename(tmp_path / "more" / "task" / "OwnArm.yaml")
    with open(oige / "config.yaml", "a") as file:
        file.write(f"  searchpath: [pkg://planted, 'file://{tmp_path}/more']\n")
    assert load(oige, "task=OwnArm").task == "OwnArm"
    assert "planted" not in sys.modules


def test_composing_leaves_a_running_hydra_alone(oige):
    from hydra.core.global_hydra import GlobalHydra

    load(oige)
    assert not GlobalHydra.instance().is_initialized()


def test_overrides_edit_a_lone_file_as_hydra_would():
    data = {"a": {"b": 1, "c": [1, 2], "d": 0}}
    overrides.apply(data, ["a.b=2**3", "a.c.1=5", "~a.d", "+e.f={g: 1}", "e.f={h: 2.5}"], "x.yaml")
    assert data == {"a": {"b": "2**3", "c": [1, 5]}, "e": {"f": {"g": 1, "h": 2.5}}}
    with pytest.raises(AdvisorError, match=r"x\.yaml: there is no key `bb`.*`b`"):
        overrides.apply(data, ["a.bb=1"], "x.yaml")


@given(
    st.lists(
        st.sampled_from(["+", "~", "a", ".", "0", "b", "=", "[", "]", "{", "}", ",", "@", ":", "range(", ")"]),
        max_size=9,
    )
)
def test_any_override_is_applied_or_refused(pieces):
    data = {"a": {"b": [1, {"a": 2}]}, "kept": 1}
    try:
        overrides.apply(data, ["".join(pieces)], "x.yaml")
    except AdvisorError as error:
        assert "\n" not in str(error)
    assert data["kept"] == 1


def test_a_scene_file_kept_among_the_tasks_is_read_alone(oige):
    (oige / "task" / "scene.yaml").write_text("simadvisor_scene: 1\nactors: {ball: {shape: sphere, radius: 1}}")
    assert load(oige / "task" / "scene.yaml").framework == "generic"


@pytest.mark.parametrize("key", ["env.scene.num_envs", "scene.num_envs"])
def test_a_lab_dump_takes_overrides_with_or_without_its_prefix(shared, key):
    assert load(shared / "upstream-configs" / "IsaacLab" / "h1_flat", f"{key}=77").num_envs == 77
