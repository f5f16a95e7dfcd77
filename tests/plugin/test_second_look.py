"""Sizing again from the built scene, and remembering it. Each block at rest has 4 contacts in 1 patch."""

import copy
import importlib.util
import json
import sys
import time

import pytest

import simadvisor
from simadvisor.support import gpus

PATCHES, CONTACTS = "gpu_max_rigid_patch_count", "gpu_max_rigid_contact_count"


@pytest.mark.slow
def test_what_code_spawned_is_counted_written_and_said(train_built, valid):
    run = train_built(blocks=24, verbose=True)
    report = valid(run.report())
    assert run.config_moment["buffers"]["patches"]["expected"] == 4096
    assert (report["basis"], report["buffers"]["patches"]["expected"]) == ("capture", 24 * 4096)
    assert run.simulator.physics[PATCHES] == report["buffers"]["patches"]["planned"] > 1.5 * 24 * 4096
    assert report["buffers"]["patches"]["current"] == 163840
    assert f"env.sim.physics.{PATCHES}: 163840 -> {run.simulator.physics[PATCHES]}" in run.said()
    assert {row["name"] for row in report["assets"]} >= {"block", "Block23"}


@pytest.mark.slow
def test_a_scene_that_is_as_its_config_says_gets_one_line(train_built):
    assert train_built(blocks=1, guard="off", verbose=True).said() == "simadvisor: the built scene changes no value."


@pytest.mark.slow
@pytest.mark.parametrize(
    ("guard", "fate"),
    [("stop", "will overflow at 4,096 envs, even as planned"), ("grow", "at 4,096 envs; the guard will grow it")],
)
def test_a_typed_value_is_kept_and_its_fate_foretold(train_built, one_block, guard, fate):
    one_block["env"]["sim"]["physics"][PATCHES] = 20000
    run = train_built(typed=[f"env.sim.physics.{PATCHES}=20000"], guard=guard)
    assert run.simulator.physics[PATCHES] == 20000
    assert fate in (said := run.said()) and "typed-value-overflows" in said
    assert ("will overflow" in said) == (guard == "stop")


@pytest.mark.slow
def test_a_value_that_the_script_set_since_is_planned_from(train_built):
    run = train_built(between=lambda simulator: simulator.physics.update({PATCHES: 777_777}))
    assert run.simulator.physics[PATCHES] == run.report()["buffers"]["patches"]["current"] == 777_777


@pytest.mark.slow
def test_under_kit_it_only_raises(train_built, one_block):
    one_block["env"]["scene"]["block"]["spawn"] = {"func": "mine:spawn"}  # A guess, so nothing is lowered at first.
    assert train_built(blocks=6, remember=False).simulator.physics[CONTACTS] < 2**23
    run = train_built(blocks=6, remember=False, between=lambda simulator: setattr(simulator, "may_lower", False))
    assert all(run.simulator.physics[key] >= value for key, value in run.first.items() if key.startswith("gpu"))
    run = train_built(remember=False, between=lambda simulator: setattr(simulator, "may_lower", False))
    assert run.simulator.physics[PATCHES] > run.first[PATCHES]
    assert run.report()["buffers"]["contacts"]["planned"] == 2**23


@pytest.mark.slow
def test_report_mode_changes_nothing_and_prints_the_new_advice(train_built):
    run = train_built(blocks=64, mode="report")
    assert run.simulator.physics == run.first
    assert "will overflow at 4,096 envs" in run.said()


@pytest.mark.slow
def test_strict_mode_stops_for_the_built_scene(train_built):
    assert train_built(blocks=2, mode="strict", remember=False).simulator.physics[PATCHES] == 163840
    with pytest.raises(SystemExit) as stop:
        train_built(blocks=64, mode="strict")
    assert stop.value.code == 1


@pytest.mark.slow
def test_a_scene_that_will_not_fit_names_the_count_and_the_next_run_is_capped(train_built):
    first = train_built(blocks=64, gpu="3GiB")
    most = first.report()["num_envs"]["max_planned"]
    assert first.report()["num_envs"]["planned"] == first.simulator.num_envs == 4096 > most
    assert (
        f"will not fit at 4,096 envs (VRAM). It is too late to change the env count: run again with {most:,}"
        in first.said()
    )
    second = train_built(blocks=64, gpu="3GiB")
    assert second.simulator.num_envs == most
    assert (second.report()["verdict"], second.report()["num_envs"]["requested"]) == ("capped", 4096)
    assert any(f"from 4,096 to {most:,}" in one["message"] for one in second.config_moment["assumptions"])


@pytest.mark.slow
@pytest.mark.parametrize("how", ["option", "ranks"])
def test_nothing_remembered_moves_the_count_where_it_may_not(train_built, monkeypatch, how):
    train_built(blocks=64, gpu="3GiB")
    if how == "ranks":
        monkeypatch.setenv("WORLD_SIZE", "2")
    run = train_built(blocks=64, gpu="3GiB", remember=how == "ranks")
    assert (run.config_moment["basis"], run.simulator.num_envs) == ("geometry", 4096)


@pytest.mark.slow
def test_a_changed_task_or_file_sets_the_capture_aside(train_built, one_block, tmp_path):
    code = tmp_path / "task.py"
    code.write_text("BLOCKS = 24")
    train_built(code=[code])
    dump = copy.deepcopy(one_block["env"])
    dump["scene"]["block"]["prim_path"] = "/World/envs/env_[^/]+/Block0"
    dump["scene"]["num_envs"], dump["seed"], dump["rewards"] = 512, 7, {"alive": {"weight": 2.0}}

    def basis(**changes):
        return simadvisor.check({**dump, **changes}).to_dict()["basis"]

    assert (basis(), basis(blocks=30)) == ("capture", "geometry")
    code.write_text("BLOCKS = 24")
    assert basis() == "capture"
    code.write_text("BLOCKS = 48")
    assert basis() == "geometry"


@pytest.mark.slow
def test_a_damaged_or_unwritable_cache_costs_nothing_but_time(train_built, tmp_path, monkeypatch):
    planned = train_built().simulator.physics
    for suffix in ("capture", "json"):
        for file in (tmp_path / "cache" / "remembered").glob(f"*.{suffix}"):
            file.write_bytes(file.read_bytes()[:90])
        run = train_built()
        assert (run.config_moment["basis"], run.simulator.physics) == ("geometry", planned)
    (tmp_path / "file").touch()
    monkeypatch.setenv("SIMADVISOR_CACHE", str(tmp_path / "file" / "cache"))
    assert train_built().simulator.physics == planned


def test_live_false_keeps_the_configs_plan_and_the_guard(train_built):
    run = train_built(live=False)
    assert (run.simulator.physics, run.report()["basis"]) == (run.first, "geometry")
    run.overflow(patches=10**6)
    assert "OVERFLOW" in run.said()
    assert train_built(live=False, guard="off").listener is None


@pytest.mark.slow
@pytest.mark.parametrize("method", ["config", "stage", "code", "write"])
def test_a_fault_leaves_the_configs_plan_with_one_line(train_built, method, capsys):
    run = train_built(guard="off", between=lambda simulator: setattr(simulator, method, lambda *_: 1 / 0))
    (line,) = capsys.readouterr().err.splitlines()
    assert "the config's plan stands" in line and "ZeroDivisionError" in line
    assert (run.simulator.physics, run.report()["basis"]) == (run.first, "geometry")


@pytest.mark.slow
def test_the_built_scene_is_sized_where_a_file_could_not_be_read(train_built, one_block, lab, tmp_path):
    (tmp_path / "odd.urdf").write_text("<robot")
    one_block["env"]["scene"]["robot"] = lab.robot(str(tmp_path / "odd.urdf"))
    run = train_built()
    assert run.simulator.physics[PATCHES] > run.first[PATCHES] == 163840
    assert run.report()["basis"] == "capture"


@pytest.mark.slow
def test_a_capture_from_the_cpu_describes_the_gpu_run(train_built, one_block, tmp_path, cli):
    one_block["env"]["sim"]["device"] = "cpu"

    def on_the_cpu(simulator):
        simulator.on_gpu, simulator.num_envs = False, 2

    with pytest.raises(SystemExit) as stop:
        train_built(capture="scene.yaml", between=on_the_cpu)
    assert stop.value.code == 0
    path = tmp_path / "scene.yaml"
    assert simadvisor.check(path).to_dict()["buffers"]["contacts"]["expected"] == 4 * 24 * 4096
    report = simadvisor.check(path, [f"env.sim.physics.{PATCHES}=1024"], num_envs=100).to_dict()
    assert (report["task"], report["engine"], report["basis"]) == ("Blocks", "PhysX 5.11.0", "capture")
    assert (report["buffers"]["patches"]["expected"], report["faults"]["current"]) == (2400, ["patches"])
    assert simadvisor.check(path, spacing=0, isolation="none").to_dict()["buffers"]["patches"]["expected"] > 10**6
    for words in (["env.scene.block.spawn.size=[1,1,1]"], ["--asset", f"block={path}"]):
        done = cli("check", path, *words)
        assert (done.returncode, "capture" in done.stderr) == (2, True)


def test_a_capture_that_cannot_be_made_ends_the_run_with_status_2(train_built, tmp_path, capsys):
    with pytest.raises(SystemExit) as stop:
        train_built(capture="late", between=lambda _: (tmp_path / "late").write_text("mine"))
    assert (stop.value.code, "NO CAPTURE" in capsys.readouterr().err) == (2, True)
    assert (tmp_path / "late").read_text() == "mine"


@pytest.mark.slow
def test_a_capture_replaces_only_a_capture(train_built, train, cwd, tmp_path):
    for _ in range(2):
        with pytest.raises(SystemExit) as stop:
            train_built(blocks=1, capture="scene.capture")
        assert stop.value.code == 0
    (cwd / "train.py").write_text("mine")
    done = train("+advisor=on", "advisor.capture=train.py")
    assert (done.returncode, done.seen, (cwd / "train.py").read_text()) == (2, [], "mine")
    assert "is no capture that simadvisor wrote" in done.stderr


@pytest.mark.slow
def test_a_calibration_row_of_the_first_release_applies_at_both_moments(train_built, one_block, lab, repo, tmp_path):
    one_block["env"]["scene"]["robot"] = lab.robot(str(repo / "assets" / "samples" / "hand" / "hand.urdf"))
    row = {"framework": "isaaclab", "task": "Blocks", "buffer": "patches", "num_envs": 4096, "value": 900_000}
    row["scene"] = "96bfe7f70afda68f"  # As commit be4340c hashes this task.
    (tmp_path / "simadvisor-calibration.yaml").write_text(json.dumps({"version": 1, "observations": [row]}))
    for basis in ("geometry", "capture"):
        run = train_built(blocks=1)
        assert run.config_moment["basis"] == basis
        assert run.config_moment["buffers"]["patches"]["expected"] == 900_000
        assert run.report()["buffers"]["patches"]["expected"] == 900_000


@pytest.fixture
def checkout(tmp_path, monkeypatch):
    """Makes a project whose task takes its count of blocks from a helper, and loads it as the only one."""

    def load(name, blocks=None):
        folder = tmp_path / name
        if blocks:
            (folder / ".git").mkdir(parents=True, exist_ok=True)
            (folder / "blocks_helper.py").write_text(f"BLOCKS = {blocks}")
            (folder / "blocks_task.py").write_text("")
        for module in ("blocks_task", "blocks_helper"):
            spec = importlib.util.spec_from_file_location(module, folder / f"{module}.py")
            monkeypatch.setitem(sys.modules, module, importlib.util.module_from_spec(spec))
        monkeypatch.setattr(sys.modules["__main__"], "__file__", str(folder / "blocks_task.py"), raising=False)
        return folder

    return load


@pytest.mark.slow
def test_a_remembered_scene_rests_on_all_the_projects_code(train_built, checkout):
    checkout("first", 2)
    train_built(blocks=2)
    assert train_built(blocks=2).config_moment["basis"] == "capture"
    checkout("first", 48)
    assert train_built(blocks=48).config_moment["basis"] == "geometry"


@pytest.mark.slow
def test_a_second_checkout_has_a_scene_of_its_own(train_built, one_block, checkout, tmp_path):
    checkout("first", 2)
    train_built(blocks=2)
    checkout("second", 48)
    assert train_built(blocks=48).config_moment["basis"] == "geometry"
    for name, blocks in (("first", 2), ("second", 48)):
        dump = checkout(name) / "env.yaml"
        assert train_built(blocks=blocks).config_moment["buffers"]["patches"]["expected"] == blocks * 4096
        dump.write_text(json.dumps(one_block["env"]))
        assert simadvisor.check(dump).to_dict()["buffers"]["patches"]["expected"] == blocks * 4096
    dump = checkout("third", 7) / "env.yaml"
    dump.write_text(json.dumps(one_block["env"]))
    assert simadvisor.check(dump).to_dict()["basis"] == "geometry"


@pytest.mark.slow
def test_code_that_is_edited_while_the_scene_is_built_is_not_taken_for_its_source(train_built, checkout):
    helper = checkout("first", 2) / "blocks_helper.py"
    train_built(blocks=2, between=lambda _: (time.sleep(0.05), helper.write_text("BLOCKS = 48")))
    assert train_built(blocks=48).config_moment["basis"] == "geometry"


@pytest.mark.slow
def test_a_remembered_scene_lowers_nothing_unless_the_built_one_is_looked_at_next(train_built, one_block):
    """The task's code may take its count of blocks from a variable or a data file."""
    del one_block["env"]["actions"]  # A Direct task, whose config shows too little to lower anything.
    train_built(blocks=2)
    assert train_built(blocks=2).first[CONTACTS] < 2**23
    assert train_built(blocks=2, live=False).first[CONTACTS] == 2**23
    data = simadvisor.check(one_block).to_dict()
    assert (data["basis"], data["buffers"]["contacts"]["planned"]) == ("capture", 2**23)


@pytest.mark.slow
def test_nothing_of_the_scene_is_kept_if_that_is_not_wanted_or_it_is_forgotten(train_built, tmp_path, cli):
    def traces():
        files = [one for one in (tmp_path / "cache").rglob("*") if one.is_file()]
        return [one for one in files if one.parent.name == "remembered" or b"Block5" in one.read_bytes()]

    assert train_built(blocks=6, remember=False).report()["basis"] == "capture"
    assert traces() == []
    train_built(blocks=6)
    train_built(blocks=7)
    assert {one.parent.name for one in traces()} == {"remembered", "analyses"}
    assert cli("peaks", "Blocks", "--forget").returncode == 0
    assert traces() == []


@pytest.mark.slow
def test_peaks_are_saved_only_into_their_own_project(train_built, checkout, cli):
    own = checkout("own", 1)
    train_built(blocks=1).steps(10, patches=5000)
    other = checkout("other", 1)
    done = cli("peaks", "--save", cwd=other)
    assert (done.returncode, "name it: `Blocks`" in done.stderr, list(other.glob("*.yaml"))) == (2, True, [])
    train_built(blocks=1).steps(10, patches=7000)
    for words in ([], ["Blocks"]):
        assert cli("peaks", *words, "--save", cwd=own).returncode == 0
        saved = (own / "simadvisor-calibration.yaml").read_text()
        assert "value: 5000" in saved and "value: 7000" not in saved


@pytest.mark.slow
def test_a_row_that_was_saved_for_a_dump_protects_its_task_once_that_has_changed(train_built, one_block, tmp_path):
    one_block["env"]["sim"]["physics"][PATCHES] = 2**22
    one_block["agent"] = {"experiment_name": "stacking"}
    row = {"framework": "isaaclab", "task": "stacking", "scene": "0", "buffer": "patches", "num_envs": 4096}
    rows = [{**row, "value": 900_000}]
    (tmp_path / "simadvisor-calibration.yaml").write_text(json.dumps({"version": 1, "observations": rows}))
    run = train_built(blocks=1)
    assert min(run.first[PATCHES], run.simulator.physics[PATCHES]) >= 900_000


@pytest.mark.slow
def test_a_data_file_that_the_code_names_is_a_source_of_the_scene(train_built, checkout):
    folder = checkout("first", 'int(open(f"{HERE}/data/blocks.json").read())')
    (folder / "data").mkdir()
    (folder / "data" / "blocks.json").write_text("2")
    train_built(blocks=2)
    assert train_built(blocks=2).config_moment["basis"] == "capture"
    (folder / "data" / "blocks.json").write_text("48")
    assert train_built(blocks=48).config_moment["basis"] == "geometry"


@pytest.mark.slow
def test_a_run_that_was_capped_for_a_scene_it_no_longer_builds_is_stopped_once(train_built, capsys):
    train_built(blocks=64, gpu="3GiB")
    with pytest.raises(SystemExit) as stop:
        train_built(blocks=2, gpu="3GiB")
    assert stop.value.code == 1 and "Run it again" in capsys.readouterr().err
    assert train_built(blocks=2, gpu="3GiB").simulator.num_envs == 4096


@pytest.mark.slow
def test_a_remembered_scene_that_may_lower_nothing_costs_no_envs_for_that(train_built, one_block):
    del one_block["env"]["actions"]
    one_block["env"]["scene"]["block"]["spawn"] = {"func": "mine:spawn"}  # A guess, for which nothing is capped.
    train_built(blocks=2)
    assert train_built(blocks=2, gpu="2GiB", live=False).simulator.num_envs == 4096


@pytest.mark.slow
@pytest.mark.parametrize("target", ["capture", "dump", "a teammate's dump"])
def test_a_capture_or_a_changed_dump_is_not_lowered_under_its_tasks_peak(train_built, one_block, cli, tmp_path, target):
    one_block["env"]["sim"]["physics"][PATCHES], one_block["agent"] = 2**22, {"experiment_name": "stacking"}
    train_built(blocks=1).overflow(patches=2_000_000)
    file = tmp_path / "logs/rsl_rl/stacking/first/params/env.yaml"
    file.parent.mkdir(parents=True)
    if target == "capture":
        with pytest.raises(SystemExit):
            train_built(blocks=1, capture=str(file))
    else:
        file.write_text(json.dumps({**one_block["env"], "scene": {**one_block["env"]["scene"], "env_spacing": 3.1}}))
    assert simadvisor.check(file, remember=False).to_dict()["buffers"]["patches"]["planned"] < 2_000_000
    if target == "a teammate's dump":
        assert cli("peaks", "Blocks", "--save", cwd=tmp_path).returncode == cli("peaks", "--forget").returncode == 0
        (file.parent.parent / "run.json").write_text('{"task": "Blocks"}')
    assert simadvisor.check(file).to_dict()["buffers"]["patches"]["planned"] == 2**22


@pytest.mark.slow
def test_the_vram_that_a_run_took_caps_the_next_but_not_a_gate(train_built, monkeypatch):
    def run_taking(more, **options):
        run = train_built(blocks=1, gpu="8GiB", **options)
        monkeypatch.setattr(gpus, "held_by_this_process", lambda: plain["total_device"] + more)
        run.listener.closing()
        return run.config_moment

    plain = train_built(blocks=1, gpu="8GiB", guard="off").report()["memory"]["planned"]
    run_taking(2**30)
    for _ in range(2):  # It is not counted twice.
        assert run_taking(2**30)["memory"]["planned"]["host"] == plain["host"] + 2**30
    for options in ({"fail_on": "guess"}, {"remember": False}):
        assert run_taking(0, **options)["memory"]["planned"]["host"] == plain["host"]
    run_taking(int(0.95 * 2**33) - plain["total_device"] + 2**26)
    assert run_taking(0, lower=False, mode="report")["verdict"] in ("capped", "does_not_fit")


@pytest.mark.slow
@pytest.mark.parametrize("guard, lowered", [("grow", True), ("stop", False)])
def test_an_unsure_scenes_buffers_are_lowered_to_fit_only_if_they_can_grow(train_built, one_block, guard, lowered):
    del one_block["env"]["observations"]  # A direct task may make actors in its code.
    one_block["env"]["sim"]["physics"][PATCHES] = 2**25
    data = train_built(blocks=1, gpu="6GiB", guard=guard, live=False).config_moment
    assert data["gaps"] and (data["buffers"]["patches"]["planned"] < 2**25) == lowered


@pytest.mark.slow
@pytest.mark.parametrize("mode, label", [("apply", "The run used these values"), ("report", "Add to your command")])
def test_the_saved_page_says_whether_its_values_were_applied(train_built, mode, label):
    assert f"<p>{label}" in train_built(mode=mode, guard="off").page()
