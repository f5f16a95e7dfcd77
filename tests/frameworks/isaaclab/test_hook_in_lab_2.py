"""The hook inside Isaac Lab 2's real Python, in Kit's real kernel, which starts before Hydra."""

import json
import re

import guarded
import pytest

from simadvisor.config.yaml_file import read_yaml
from simadvisor.scene import capture, capture_file

pytestmark = pytest.mark.slow

PATCHES = "gpu_mem_rigid_patch_count"
TOO_MANY = {PATCHES: 50_000_000}
NOISE = 1001  # One more error than Kit passes on.
WILL_STOP = "simadvisor: an overflow will stop the run. No buffer can grow, since"


@pytest.fixture
def source(kit):
    return sorted((kit / "lab2" / "isaaclab" / "source").iterdir())


@pytest.fixture
def train(in_kit, source):
    return lambda task, *words, **engine: in_kit(
        "lab2_train.py", "--task", task, "--headless", *words, path=source, **engine
    )


def dumped(run, when):
    return run.folder / "logs" / when / "params" / "env.yaml"


def checked(cli, target):
    done = cli("check", target, "--gpu", "24GiB", "--format", "json")
    return json.loads(done.stdout)


def test_what_python_spawns_raises_the_capacities_and_the_guard_stops_the_run(train):
    run = train("Blocks", "--num_envs=2048", "advisor.verbose=true", needs={5: TOO_MANY})
    run.assert_clean(status=3)
    report, physx = run.report, read_yaml(dumped(run, "late"))["sim"]["physx"]
    before, patches = read_yaml(dumped(run, "early"))["sim"]["physx"], report["observed"]["patches"]
    assert report["basis"] == "capture"
    assert patches["expected"] >= 48 * 2048
    assert before["gpu_max_rigid_patch_count"] < patches["capacity"]
    assert run.capacities["gpuMaxRigidPatchCount"] == physx["gpu_max_rigid_patch_count"] == patches["capacity"]
    (hydras,) = run.folder.glob("outputs/*/*/.hydra/config.yaml")
    assert read_yaml(hydras)["env"]["sim"]["physx"] == physx
    assert report["buffers"]["found_lost_aggregate_pairs"]["recommended"] < 2**20
    assert all(physx[key] >= value for key, value in before.items() if key.startswith("gpu_"))
    assert run.capacities["gpuFoundLostAggregatePairsCapacity"] == before["gpu_found_lost_aggregate_pairs_capacity"]
    assert patches["overflowed"]["step"] == 3  # The engine takes two steps as it starts.
    assert run.said.count("PhysX OVERFLOWED in 3 steps") == 1
    assert f"gpu_max_rigid_patch_count: {before['gpu_max_rigid_patch_count']} -> {patches['capacity']}" in run.said
    assert run.resuming[-1] == f"--num_envs={report['num_envs']['planned']}"


def test_a_run_on_terrain_is_read_to_its_last_step_and_known_again_from_its_dumps(train, cli):
    """Kit's limit of errors takes nothing from a guard that has statistics."""
    run = train("Rough", "--num_envs=256", needs={18: {PATCHES: 4321}}, noise={4: NOISE})
    run.assert_clean()
    *start, end = run.lines
    assert len(start) <= 4 and start[-1].startswith(WILL_STOP), start
    assert "no buffer overflowed in 16 steps of 256 envs." in end
    assert run.report["run"]["source"] == "statistics"
    assert not run.report["run"]["blow_up"]
    assert run.report["observed"]["patches"]["peak"] == 4321
    (file,) = (run.folder.parent / "cache").rglob("*.capture")
    layout = capture_file.read_layout(file)
    assert (layout.isolation, layout.env_id_bits, layout.spacing) == ("env_ids", 4, 4.0)
    (kind,) = capture.read(file, layout)
    assert len(kind.scene.sites) == 4
    assert {axis.position for joint in kind.scene.model.joints for axis in joint.axes} == {0.25}
    assert [checked(cli, dumped(run, when))["basis"] for when in ("early", "late")] == ["capture"] * 2

    again = train("Rough", "--num_envs=256", "advisor.mode=check", "env.sim.physx.gpu_max_rigid_patch_count=4000")
    again.assert_clean(status=1)
    assert (again.report["basis"], again.journal) == ("capture", [])
    assert again.report["buffers"]["patches"]["recommended"] >= 4321


def test_a_capture_on_the_cpu_holds_each_kind_of_env(train, cli):
    run = train("Mixed", "--num_envs=24", "--device=cpu", "advisor.capture=mixed.capture")
    run.assert_clean()
    assert run.journal == []
    file = run.folder / "mixed.capture"
    layout = capture_file.read_layout(file)
    kinds = capture.read(file, layout)
    shares = {shape.kind: kind.share for kind in kinds for shape in kind.scene.model.shapes if shape.kind != "box"}
    assert (shares["sphere"], shares["capsule"]) == pytest.approx((11 / 12, 1 / 12))
    assert layout.isolation == "groups"
    assert all(kind.scene.complete and not kind.scene.model.filters for kind in kinds)
    assert checked(cli, file)["num_envs"]["requested"] == 4096


def test_strict_mode_stops_before_the_engine_starts(train):
    typed = "env.sim.physx.gpu_max_rigid_patch_count=98000"  # Enough for the scene that the config suggests.
    run = train("Blocks", "--num_envs=2048", "advisor.mode=strict", typed)
    run.assert_clean(status=1)
    assert "the built scene would fail" in run.said
    assert run.journal == []


def test_an_engine_without_statistics_is_heard_and_the_stop_does_not_hang(train):
    """Unlike a Direct env, this one is not closed by being dropped, and an open env never lets Kit's timeline stop."""
    run = train("Mixed", "--num_envs=4", "advisor.guard=stop", needs={5: TOO_MANY}, statistics=False, speed=1e9)
    run.assert_clean(status=3)
    assert run.said.count("The guard goes by its messages") == 1
    assert run.report["observed"]["patches"]["peak"] == TOO_MANY[PATCHES]
    assert "PhysX OVERFLOWED in 3 steps" in run.said
    assert run.report["run"]["blow_up"]


def test_a_stop_does_not_leave_the_env_half_closed(train):
    late = guarded.PATCH.format(999999)
    run = train("Mixed", "--num_envs=4", "--prints_on_closing", late, noise={4: NOISE}, statistics=False)
    run.assert_clean(status=3)


def test_a_guard_with_no_statistics_and_no_more_messages_goes_by_the_output(train):
    run = train("Mixed", "--num_envs=4", noise={4: NOISE}, needs={6: TOO_MANY}, statistics=False)
    run.assert_clean(status=3)
    assert "In this run the patch buffer was too small" in run.said and "no buffer overflowed" not in run.said
    assert run.report["run"]["source"] is None


@pytest.mark.parametrize(
    ("words", "status"), [([], 3), (["advisor.mode=strict", "env.sim.physx.gpu_max_rigid_patch_count=1"], 1)]
)
def test_a_script_that_updates_the_app_on_its_way_out_keeps_our_status(train, words, status):
    run = train("Mixed", "--num_envs=4", "--shows_the_end", *words, needs={5: TOO_MANY})
    run.assert_clean(status)
    assert ("PhysX OVERFLOWED in 3 steps" in run.said) == (status == 3)


def test_a_scene_that_has_aborted_ends_the_run_in_that_step(train):
    run = train("Mixed", "--num_envs=4", aborts={5: "particles"})
    run.assert_clean(status=3)
    assert "PhysX has ABORTED" in run.said and "no buffer overflowed" not in run.said
    assert run.report["run"]["steps"] == 3


def test_a_stage_that_is_attached_early_is_guarded_by_what_the_engine_read(train):
    run = train("Blocks", "--num_envs=2048", "env.sim.create_stage_in_memory=true", needs={5: {PATCHES: 200_000}})
    run.assert_clean(status=3)
    read, patches = run.capacities["gpuMaxRigidPatchCount"], run.report["observed"]["patches"]
    assert patches["capacity"] == read < patches["peak"] == 200_000
    assert read_yaml(dumped(run, "late"))["sim"]["physx"]["gpu_max_rigid_patch_count"] == read
    assert run.report["buffers"]["patches"]["current"] == read
    of_the_built_scene = run.said.partition("the built scene")[2]
    assert of_the_built_scene and not re.search("(was|were) changed|needs other values", of_the_built_scene)


def test_the_command_of_a_stopped_run_resumes_it_from_its_last_clean_checkpoint(train, in_kit, source, tmp_path):
    """Isaac Lab takes the names as patterns, and picks the last that matches. Only statistics show this overflow."""
    logs, name, needs = tmp_path / "logs", "2026-01-02_03-04-05_lr1e+3(b)", {9: {PATCHES: 300_000}}
    (logs / f"{name}_later").mkdir(parents=True)
    run = train("Mixed", "--num_envs=4", f"--logs={logs}", f"--run_name={name}", noise={4: NOISE}, needs=needs)
    run.assert_clean(status=3)
    assert f"The last clean checkpoint is {logs / name / 'model_2.pt'}." in run.said
    again = in_kit("lab2_train.py", *run.resuming, "--run_name=next", path=source, needs=needs)
    again.assert_clean()
    assert (again.folder / "resumed").read_text() == str(logs / name / "model_2.pt")
    assert again.capacities["gpuMaxRigidPatchCount"] > 300_000


def test_an_env_of_an_unknown_kind_is_followed_by_its_scene(train):
    run = train("Unknown", "--num_envs=512")
    run.assert_clean()
    assert (run.report["basis"], run.report["run"]["steps"]) == ("capture", 16)
    assert run.capacities["gpuMaxRigidPatchCount"] == run.report["buffers"]["patches"]["planned"] > 48 * 512


def test_a_script_with_no_env_and_no_hydra_is_sized_and_stopped_under_run(in_kit, source):
    run = in_kit("lab2_bare.py", "+advisor=on", path=source, needs={5: TOO_MANY})
    run.assert_clean(status=3)
    assert (run.report["basis"], run.report["num_envs"]["planned"]) == ("capture", 300)
    assert run.capacities["gpuMaxRigidPatchCount"] == run.report["observed"]["patches"]["capacity"] > 4 * 300
    assert run.capacities["gpuFoundLostAggregatePairsCapacity"] == 2**25, "nothing is lowered"
    assert len(list(run.folder.glob("[0-9]*.*"))) == 1, "`run` is told that the job guards itself"
    assert "Add to your command" not in run.said
