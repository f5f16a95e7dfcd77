"""`simadvisor diagnose`, alone and joined with a task."""

import gzip
import json

import pytest

from simadvisor import frameworks
from simadvisor.cli import main
from simadvisor.job.options import Options
from simadvisor.pipeline.advise import advise
from simadvisor.planning import peak_store

PATCH = "PhysX error: Patch buffer overflow detected, please increase its size to at least {} in the scene desc!\n"
PAIRS = "The application needs to increase PxGpuDynamicsMemoryConfig::foundLostPairsCapacity to {}, otherwise\n"
CRASH = "PhysX error: SynchronizeStreams cuEventRecord failed with error 700\n"
SCENE = """\
simadvisor_scene: 1
name: cubes
num_envs: 1000
actors:
  ground: {shape: plane}
  cube: {shape: box, size: 0.1, position: [0, 0, 0.05]}
"""
TASK = ("--task", "scene.yaml")


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    """Runs the command on a log, in a folder that holds a small scene, and returns its JSON."""
    monkeypatch.chdir(tmp_path)
    (tmp_path / "scene.yaml").write_text(SCENE)

    def diagnose(log, *arguments):
        (tmp_path / "run.log").write_text(log)
        assert main(["diagnose", "run.log", "--format", "json", *arguments]) == 0
        return json.loads(capsys.readouterr().out)

    return diagnose


def checked(**options):
    return advise(frameworks.load("scene.yaml"), Options(**options))


def test_gzip_on_standard_input_gives_json(cli):
    done = cli("diagnose", "-", "--format", "json", input=gzip.compress(f"a\n{PATCH.format(90)}".encode()), text=False)
    report = json.loads(done.stdout)
    assert (done.returncode, report["cause"], report["at_least"], report["evidence"]) == (0, "patch_buffer", 90, [2])
    assert report["setting"] == "gpu_max_rigid_patch_count"


def test_a_clean_log_says_so(run):
    report = run("epoch 1\n")
    assert (report["cause"], report["evidence"], report["message"]) == (None, [], "No fault was found in the log.")


def test_a_logs_text_cannot_act_on_the_terminal(run, capsys):
    run("\x1b]0;title\x07 " + CRASH)
    main(["diagnose", "run.log"])
    assert "line 1: \\x1b]0;title\\x07 PhysX" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["absent.log"], "absent.log: cannot be read"),
        (["."], "cannot be read"),
        (["empty.log"], "empty.log: the log is empty"),
        (["run.log", "run.log"], "reads one log"),
        (["run.log", "--save"], "need `--task`"),
        (["run.log", "--gpu", "8GiB"], "need `--task`"),
        (["run.log", *TASK, "--save", "scene.yaml"], "scene.yaml: is not a calibration file"),
    ],
)
def test_bad_input_gets_one_message(run, tmp_path, capsys, arguments, message):
    run(PATCH.format(90_000))
    (tmp_path / "empty.log").write_text("\n")
    assert main(["diagnose", *arguments]) == 2
    assert message in capsys.readouterr().err
    assert (tmp_path / "scene.yaml").read_text() == SCENE


def test_the_estimate_names_the_likely_cause_and_the_overrides_cure_it(run):
    report = run(CRASH, *TASK, "+capacities.gpu_max_rigid_contact_count=100")
    assert (report["cause"], report["likely_cause"]) == ("undetermined", "contact_buffer")
    assert run(CRASH, *TASK, *report["overrides"])["likely_cause"] is None
    assert any("gpu_max_rigid_contact_count" in override for override in report["overrides"])


def test_a_task_that_does_not_fit_points_to_memory(run):
    report = run(CRASH, *TASK, "--gpu", "1GiB")
    assert (report["likely_cause"], report["overrides"]) == ("physx_out_of_memory", [])
    assert "No overrides" in report["notes"][0]


def test_a_fault_outside_physx_gets_no_overrides(run):
    report = run("CUDA error: device-side assert triggered\n", *TASK, "--capacity", "gpu_max_rigid_patch_count=1")
    assert (report["likely_cause"], report["overrides"]) == (None, [])


def test_the_logs_figure_is_a_floor_under_the_overrides_without_being_saved(run):
    report = run(PATCH.format(400_000), *TASK)
    assert report["value"] > 400_000
    assert any(override.endswith(f"gpu_max_rigid_patch_count={report['value']}") for override in report["overrides"])
    assert not peak_store.locate(None).exists()


def test_a_saved_figure_is_scaled_by_later_checks_until_the_scene_changes(run, tmp_path):
    assert checked().plan.buffers["patches"].status == "ok"
    run(PATCH.format(400_000), *TASK, "--save")
    result = checked(num_envs=2000)
    assert result.plan.buffers["patches"].expected == 800_000
    assert any("calibration" in note.message for note in result.notes)

    (tmp_path / "scene.yaml").write_text(SCENE + "  ball: {shape: sphere, radius: 0.1, position: [0.5, 0, 0.1]}\n")
    result = checked()
    assert result.plan.buffers["patches"].status == "ok"
    assert "stale-calibration" in [note.code for note in result.notes]


@pytest.mark.slow
@pytest.mark.parametrize("arguments", [("--save", "team/c.yaml"), ("--save", "--calibration", "team/c.yaml")])
def test_a_named_file_is_made_and_then_used(run, arguments):
    run(PATCH.format(400_000), *TASK, *arguments)
    assert checked(calibration="team/c.yaml").plan.buffers["patches"].expected == 400_000


def test_an_override_after_save_is_not_taken_for_a_file(run):
    run(PATCH.format(400_000), *TASK, "--save", "num_envs=4000")
    assert checked().plan.buffers["patches"].expected == 100_000


def test_a_figure_is_saved_at_the_env_count_that_the_log_shows(run):
    run("Number of environments: 4000\n" + PATCH.format(400_000), *TASK, "--save")
    assert checked().plan.buffers["patches"].expected == 100_000


def test_an_overflow_without_a_figure_saves_that_the_capacity_was_too_small(run):
    run("Patch buffer overflow detected, please increase its size in the scene desc!\n", *TASK, "--save")
    assert checked().plan.buffers["patches"].status == "overflow"


@pytest.mark.slow
@pytest.mark.parametrize("log", ["loss: nan\n" + PATCH.format(400_000), PAIRS.format(10**8), PAIRS.format(-5), CRASH])
def test_nothing_is_saved_from_a_blow_up_or_a_bare_crash(run, log):
    assert "Nothing was saved" in run(log, *TASK, "--save")["notes"][-1]
    assert not peak_store.locate(None).exists()


@pytest.mark.slow
def test_the_public_franka_cabinet_crash_points_to_the_contact_buffer(run, shared):
    log = (shared / "logs" / "oige_franka_cabinet_700.log").read_text()
    config = shared / "upstream-configs" / "OmniIsaacGymEnvs" / "cfg"
    report = run(log, "--task", str(config), "task=FrankaCabinet", "num_envs=12294")
    assert (report["cause"], report["likely_cause"]) == ("undetermined", "contact_buffer")
    assert report["overrides"][0].startswith("task.sim.physx.gpu_max_rigid_contact_count=")


@pytest.mark.slow
def test_isaac_gyms_typed_settings_are_replaced_too(run, shared):
    config = shared / "upstream-configs" / "IsaacGymEnvs" / "cfg"
    typed = "task.sim.physx.max_gpu_contact_pairs="
    report = run(CRASH, "--task", str(config), "task=Anymal", "headless=True", f"{typed}83886080", "--gpu", "8GiB")
    values = [int(override[len(typed) :]) for override in report["overrides"] if override.startswith(typed)]
    assert report["likely_cause"] == "physx_out_of_memory"
    assert 0 < values[0] < 83886080
