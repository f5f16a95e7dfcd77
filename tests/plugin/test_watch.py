"""What the guard says, saves and remembers."""

import os
import threading

import pytest
import yaml

import simadvisor
from simadvisor.plugin import saving, session, watch

PATCHES = "gpu_max_rigid_patch_count"
OVERFLOW = "PhysX error: Patch buffer overflow detected, please increase its size to at least 999999 in the scene desc!"


@pytest.mark.slow
def test_a_healthy_run_gets_only_its_summary(train_built, valid):
    run = train_built(blocks=1, verbose=True)
    run.said()
    run.steps(30, patches=4000, contacts=16000)
    assert run.said() == ""
    run.listener.closing()
    assert "no buffer overflowed in 30 steps of 4,096 envs" in (said := run.said())
    assert "patches 4,000 4,096 163,840 2%" in said
    report = valid(run.report())
    assert (report["observed"]["patches"]["peak"], report["observed"]["patches"]["overflowed"]) == (4000, None)
    assert 'id="use-patches"' in run.page()


@pytest.mark.slow
def test_an_overflow_is_said_once_and_saved_at_once(train_built, one_block, valid):
    one_block["agent"] = {"num_steps_per_env": 2, "algorithm": {"num_mini_batches": 1}, "policy": {}}
    run = train_built(blocks=1, guard="warn")
    run.steps(6, patches=140_000)
    assert run.said().count("patches is 85% full at step 1 (140,000 of 163,840)") == 1
    run.steps(3, patches=200_000)
    said = run.said()
    assert said.count("OVERFLOW: the buffer for patches needs at least 200,000 and holds 163,840") == 1
    assert "last known clean is step 6 (iteration 1 of this run), and it was first seen at step 7" in said
    overflowed = valid(run.report())["observed"]["patches"]["overflowed"]
    assert (overflowed["last_clean_step"], overflowed["step"]) == (6, 7)
    assert f"Add to your command: {overflowed['override']}" in said
    assert overflowed["override"] == f"env.sim.physics.{PATCHES}=425984"


@pytest.mark.slow
@pytest.mark.parametrize("options", [{}, {"guard": "grow"}, {"guard": "stop", "mode": "report"}, {"mode": "strict"}])
def test_an_overflow_exits_with_3_after_saving(train_built, options):
    run = train_built(blocks=1, **options)
    run.steps(2, patches=1000)
    with pytest.raises(SystemExit) as stop:
        run.steps(1, patches=10**6)
    assert (stop.value.code, run.report()["observed"]["patches"]["peak"]) == (3, 10**6)


@pytest.mark.slow
def test_the_report_is_saved_as_the_run_goes(train_built, monkeypatch):
    run = train_built()
    run.steps(10, contacts=5)
    assert run.report()["run"]["steps"] == 10
    monkeypatch.setattr(watch, "_SAVE_SECONDS", (0, 0))
    run.simulator.readings.peaks["contacts"] = 9
    run.listener.started()
    assert run.report()["observed"]["contacts"]["peak"] == 9


@pytest.mark.slow
def test_the_next_run_is_cured_by_the_peak_alone_and_one_command_shares_it(train_built, one_block, cli, tmp_path):
    train_built(blocks=1).overflow(patches=500_000)
    run = train_built(blocks=1)
    assert run.first[PATCHES] == run.simulator.physics[PATCHES] >= 750_000
    assert any("peaks of earlier runs" in one["message"] for one in run.report()["assumptions"])
    assert "at 4,096 envs: patches 500,000" in cli("peaks").stdout
    assert "patches 500,000" in cli("peaks", os.getcwd(), "--task", "Blocks", "physics=ovphysx").stdout
    assert cli("peaks", os.path.dirname(os.__file__), "--task", "Blocks").returncode == 2, "elsewhere"
    assert cli("peaks", "Blocks", "--save", cwd=tmp_path).returncode == 0
    (row,) = yaml.safe_load((tmp_path / "simadvisor-calibration.yaml").read_text())["observations"]
    assert (row["buffer"], row["num_envs"], row["value"]) == ("patches", 4096, 500_000)
    assert cli("peaks", "--forget").stdout == "Forgot 1 scene.\n"
    assert cli("peaks", "--save").returncode == cli("peaks", "Blocks").returncode == 2
    for report in (simadvisor.check(one_block).to_dict(), train_built(blocks=2).report()):
        assert report["buffers"]["patches"]["expected"] == 500_000


@pytest.mark.slow
@pytest.mark.parametrize("change", ["built scene", "config", "ranks", "gate"])
def test_the_peak_of_another_scene_raises_nothing_and_nothing_is_lowered_under_it(
    train_built, one_block, monkeypatch, change
):
    one_block["env"]["sim"]["physics"][PATCHES] = 2**22
    assert train_built(blocks=1, remember=False).first[PATCHES] < 500_000
    train_built(blocks=1).overflow(patches=2_000_000)
    if change == "ranks":
        monkeypatch.setenv("WORLD_SIZE", "2")
    if change != "built scene":
        one_block["env"]["scene"]["block"]["spawn"]["size"] = [0.11] * 3
    for _ in range(2):
        run = train_built(blocks=2, fail_on=["guess"] if change == "gate" else None)
        assert run.report()["buffers"]["patches"]["expected"] == 2 * 4096
        assert min(run.first[PATCHES], run.simulator.physics[PATCHES]) >= 2_000_000


@pytest.mark.slow
def test_the_peak_of_a_few_envs_is_no_floor_for_thousands(train_built, one_block):
    train_built(blocks=1, num_envs=4).steps(10, patches=400)
    assert train_built(blocks=1, num_envs=4).report()["buffers"]["patches"]["expected"] == 400
    assert train_built(blocks=1).report()["buffers"]["patches"]["expected"] == 4096


@pytest.mark.slow
def test_with_several_ranks_a_peak_raises_capacities_but_not_the_status(train_built, monkeypatch):
    train_built(blocks=1).overflow(patches=500_000)
    monkeypatch.setenv("WORLD_SIZE", "2")
    assert train_built(blocks=1).simulator.physics[PATCHES] >= 750_000
    assert train_built(blocks=1, mode="strict").report()["faults"]["current"] == ["patches"]


@pytest.mark.slow
def test_any_rank_reports_its_own_overflow(train_built, monkeypatch):
    monkeypatch.setenv("RANK", "3")
    run = train_built(blocks=1)
    assert run.said() == ""
    run.overflow(patches=10**6)
    assert run.said().startswith("simadvisor (rank 3): OVERFLOW")


@pytest.mark.slow
@pytest.mark.parametrize("sign", ["state", "leap"])
def test_figures_from_a_blow_up_are_not_kept(train_built, sign):
    run = train_built(blocks=1, guard="warn")
    run.steps(20, patches=9000)
    run.simulator.blown_up = sign == "state"
    run.simulator.readings.peaks.update(patches=10**6, found_lost_pairs=10**4 if sign == "state" else 10**8)
    run.listener.closing()
    assert "blown up" in run.said()
    buffers = train_built(blocks=1).report()["buffers"]
    assert (buffers["patches"]["expected"], buffers["found_lost_pairs"]["expected"]) == (9000, 4096)


@pytest.mark.slow
def test_the_first_contacts_with_a_mesh_are_no_blow_up(train_built):
    run = train_built(blocks=1)
    run.steps(20, patches=9000)
    run.simulator.readings.peaks.update(collision_stack=3 * 2**20)
    run.listener.closing()
    assert "blown up" not in run.said()
    assert train_built(blocks=1).report()["buffers"]["collision_stack"]["expected"] == 3 * 2**20


@pytest.mark.slow
def test_a_fault_leaves_the_guard_to_the_output_with_one_line(train_built, capsys):
    run = train_built(guard="stop")
    run.said()
    run.simulator.readings.complaints = lambda: 1 / 0
    run.steps(5)
    run.listener.closing()
    (line,) = capsys.readouterr().err.splitlines()
    assert "the guard reads only the output" in line
    assert run.simulator.readings.closed


@pytest.mark.slow
def test_nothing_is_read_from_another_thread_or_after_the_release(train_built):
    run = train_built()
    run.steps(1, contacts=5)
    run.simulator.readings.peaks["contacts"] = 9
    closer = threading.Thread(target=run.listener.closing)
    closer.start()
    closer.join()
    run.steps(5)
    assert run.report()["observed"]["contacts"]["peak"] == 5
    assert "fault" not in run.said()


@pytest.mark.slow
def test_report_mode_only_warns(train_built):
    run = train_built(blocks=1, mode="report")
    run.steps(3, patches=10**6)
    session.leave()
    assert "OVERFLOW" in run.said()


@pytest.mark.slow
@pytest.mark.parametrize(
    ("message", "words"),
    [
        ("PhysX failed to allocate GPU memory - aborting simulation.", "ABORTED"),
        ("PhysX Internal CUDA error. Simulation cannot continue! Error code 700!", "ABORTED"),
        ("Particle system contact buffer overflow detected, please increase its size to at least 9000", "particle"),
    ],
)
def test_an_abort_or_another_buffers_overflow_stops_the_run_at_the_next_step(train_built, valid, message, words):
    run = train_built(blocks=1)
    run.steps(50, patches=4000)
    run.simulator.readings.hear(message)
    run.overflow()
    run.listener.closing()
    said = run.said()
    assert "PhysX FAILED in 51 steps" in said and "no buffer overflowed" not in said
    assert words in valid(run.report())["run"]["failure"] and "failed during the run" in run.page()


@pytest.mark.slow
def test_a_script_that_swallows_the_stop_is_stopped_again(train_built):
    run = train_built(blocks=1)
    run.overflow(patches=10**6)
    run.overflow()


@pytest.mark.slow
@pytest.mark.parametrize("interrupt", [KeyboardInterrupt, SystemExit])
@pytest.mark.parametrize("close", [lambda: session.listener().closing(), session.leave], ids=["simulator", "next job"])
def test_a_close_that_is_interrupted_still_leaves_the_whole_report(train_built, monkeypatch, interrupt, close):
    def write(*_):
        raise interrupt

    run = train_built(blocks=1)
    run.steps(30, patches=4000)
    with monkeypatch.context() as patch, pytest.raises(interrupt):
        patch.setattr(saving, "write_atomically", write)
        close()
    assert run.report()["run"]["steps"] < 30
    session.leave(pytest.fail)
    assert run.report()["run"]["steps"] == 30 and "no buffer overflowed in 30 steps" in run.said()


@pytest.mark.slow
@pytest.mark.parametrize("part", ["statistics", "has_blown_up"])
def test_a_fault_in_one_reading_does_not_let_an_overflow_pass(train_built, part):
    run = train_built(blocks=1)
    setattr(run.simulator.readings if part == "statistics" else run.simulator, part, lambda: 1 / 0)
    run.simulator.readings.hear(OVERFLOW)
    run.overflow()


@pytest.mark.slow
@pytest.mark.parametrize("when", ["at the close", "with no close", "in a thread"])
def test_an_overflow_that_could_not_end_the_run_still_sets_its_status(train_built, monkeypatch, when):
    run = train_built(blocks=1)
    run.steps(50)
    if when == "at the close":
        run.simulator.readings.peaks["patches"] = 10**6
        run.listener.closing()
    else:
        run.simulator.readings.hear(OVERFLOW)
    if when == "in a thread":
        monkeypatch.setattr(watch.ending, "interrupt", lambda kind, send: None)
        stepper = threading.Thread(target=run.overflow)
        stepper.start()
        stepper.join()
    statuses = []
    session.leave(statuses.append)
    assert statuses == [3]
