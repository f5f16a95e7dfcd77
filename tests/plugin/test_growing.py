"""When buffers grow and by how much, and what a stop leaves, with a scripted engine."""

import os
import shlex
import time

import pytest

from simadvisor.plugin import resume, script, session
from simadvisor.runtime import learners
from simadvisor.support.units import GIB, MIB

pytestmark = pytest.mark.slow

PATCHES, CONTACTS = "gpu_max_rigid_patch_count", "gpu_max_rigid_contact_count"


@pytest.fixture
def growing(train_built):
    def start(free=20 * GIB, **options):
        run = train_built(
            blocks=1, between=lambda simulator: vars(simulator).update(obstacle=None, free=free), **options
        )
        assert "a buffer that gets nearly full will grow" in run.said()
        return run

    return start


def stopped(run, **peaks):
    with pytest.raises(SystemExit) as stop:
        run.env_steps(1, **peaks)
    assert stop.value.code == 3
    run.listener.closing()
    return run.said()


def test_a_buffer_grows_before_it_is_full_and_only_between_env_steps(growing, valid):
    run = growing()
    run.env_steps(3, patches=130_000)
    run.steps(1, patches=140_000)
    assert run.simulator.physics[PATCHES] == 163_840
    run.env_steps(5)
    assert run.simulator.physics[PATCHES] >= 420_000 and run.simulator.physics[CONTACTS] > 4 * 140_000
    assert "with no contact dropped: contacts from" in (said := run.said()) and "warning" not in said
    run.listener.closing()
    session.leave(pytest.fail)
    data = valid(run.report())
    patches = data["observed"]["patches"]
    assert [(one["step"], one["from"], one["to"]) for one in patches["grown"]] == [(9, 163_840, patches["capacity"])]
    assert (patches["overflowed"], data["run"]["affected_steps"]) == (None, 0)
    assert "the buffers grew once in 17 steps of 4,096 envs. No env step was affected" in run.said()


def test_a_burst_affects_one_env_step_and_the_next_run_needs_no_growth(growing, valid):
    run = growing()
    run.env_steps(2, patches=1000)
    run.env_steps(9, patches=900_000)
    run.listener.closing()
    session.leave(pytest.fail)
    data = valid(run.report())
    assert (data["run"]["affected_steps"], [one["step"] for one in data["observed"]["patches"]["overflows"]]) == (
        1,
        [5],
    )
    assert "1 env step was affected" in (said := run.said()) and "OVERFLOW" not in said
    again = growing()
    again.env_steps(3, patches=900_000)
    assert again.said() == ""


def test_a_typed_capacity_is_only_the_size_to_start_with(growing, one_block):
    one_block["env"]["sim"]["physics"][PATCHES] = 1000
    run = growing(typed=[f"env.sim.physics.{PATCHES}=1000"])
    assert run.simulator.physics[PATCHES] == 1000
    run.env_steps(1, patches=4000)
    assert run.simulator.physics[PATCHES] >= 12_000 and run.report()["buffers"]["patches"]["planned"] >= 6000


def test_a_need_that_the_new_scene_shows_is_met_before_the_next_step(growing):
    run, sizes = growing(), []

    def grow(capacities):
        sizes.append(capacities["gpu_found_lost_pairs_capacity"])
        run.simulator.write(capacities)
        run.simulator.readings.peaks = {"found_lost_pairs": 9 * 10**6}

    run.simulator.grow = grow
    run.env_steps(2, patches=150_000)
    pairs = run.report()["observed"]["found_lost_pairs"]
    assert sizes[0] < 9 * 10**6 < sizes[1] == pairs["capacity"] and len(sizes) == 2
    assert (len(pairs["grown"]), pairs["overflows"], run.report()["run"]["affected_steps"]) == (1, [], 0)


def test_a_growth_allows_for_the_contacts_that_dropped_pairs_hide(growing):
    run = growing()
    pairs = run.simulator.physics["gpu_found_lost_pairs_capacity"]
    run.env_steps(1, found_lost_pairs=5 * pairs, patches=200_000)
    assert 1_800_000 <= run.simulator.physics[PATCHES] < 2_100_000


def test_room_is_taken_from_an_oversized_buffer_if_need_be(growing, one_block):
    one_block["env"]["sim"]["physics"][CONTACTS] = 2**25
    typed = [f"env.sim.physics.{CONTACTS}={2**25}"]
    for free, lower, is_kept in ((20 * GIB, True, True), (0, True, False)):
        run = growing(free, typed=typed, lower=lower, remember=False)
        run.env_steps(1, patches=10**6)
        assert (run.simulator.physics[CONTACTS] == 2**25) == is_kept and run.simulator.physics[PATCHES] > 2 * 10**6
    assert "do not fit" in stopped(growing(0, typed=typed, lower=False, remember=False), patches=10**6)


def test_where_they_cannot_fit_it_stops_with_a_count_that_would(growing):
    run = growing(free=300 * MIB)
    before, held = dict(run.simulator.physics), run.report()["memory"]["planned"]["total_device"]
    said = stopped(run, patches=8 * 10**6)
    count = run.report()["num_envs"]["planned"]
    assert f"larger buffers do not fit. {count:,} envs would fit" in said and 1 < count < 4096
    assert f"num_envs={count}" in said and run.simulator.physics == before
    assert run.report()["memory"]["planned"]["total_device"] <= 1.4 * held and "Add to your command" not in said


def test_no_command_is_offered_where_no_count_would_fit(growing):
    said = stopped(growing(free=0), patches=4096 * 2**27)
    assert "No run of this task is expected to fit" in said and "would fit" not in said and ", run:" not in said


def test_a_rank_grows_by_itself_and_says_which_it_is(growing, monkeypatch):
    run = growing()
    monkeypatch.setenv("RANK", "1")
    run.env_steps(1, patches=150_000)
    assert "simadvisor (rank 1): the buffers grew" in run.said() and run.simulator.physics[PATCHES] >= 450_000


def test_a_buffer_that_is_only_nearly_full_and_cannot_grow_gets_one_warning(growing, one_block):
    one_block["env"]["sim"]["physics"][PATCHES] = 10**7
    run = growing(0, typed=[f"env.sim.physics.{PATCHES}={10**7}"])
    run.env_steps(5, patches=9 * 10**6)
    assert (said := run.said()).count("is 90% full") == said.count("do not fit") == 1


@pytest.mark.parametrize("fault", [RuntimeError("no handle"), KeyboardInterrupt()])
def test_a_fault_during_growth_never_lets_the_run_go_on(growing, fault):
    run = growing()

    def grow(capacities):
        raise fault

    run.simulator.grow = grow
    with pytest.raises(SystemExit):
        run.env_steps(1, patches=150_000)
    assert "stopping with status 3" in stopped(run) and run.report()["run"]["failure"]


def test_an_obstacle_that_comes_later_stops_the_run(growing):
    run = growing()
    run.simulator.obstacle = "of a camera"
    assert "no buffer can grow, since of a camera" in stopped(run, patches=10**6)


def test_the_start_says_that_a_run_which_cannot_grow_will_stop(train_built):
    assert "an overflow will stop the run. No buffer can grow, since this is a stand-in" in train_built(blocks=1).said()


def test_a_healthy_run_prints_four_lines_and_then_one(train_built, monkeypatch):
    lines = []
    monkeypatch.setattr("simadvisor.plugin.console.say", lambda text: lines.extend(text.splitlines()))
    run = train_built(blocks=1)
    assert len(lines) == 4, lines
    run.env_steps(20, patches=4096)
    run.listener.closing()
    assert lines[4:] == ["simadvisor: no buffer overflowed in 40 steps of 4,096 envs. The fullest was patches, at 2%."]
    train_built(blocks=1, verbose=True)
    assert any(line.startswith("found/lost pairs ") for line in lines)


def test_a_stop_names_the_last_checkpoint_from_before_it_beside_which_the_report_lies(
    train_built, tmp_path, monkeypatch
):
    folder = tmp_path / "my logs"
    folder.mkdir()
    words = ("train.py", "--checkpoint", "old.pt", f"env.sim.physics.{PATCHES}=9000", "--seed", "7")
    monkeypatch.setattr(script, "arguments", lambda: words)
    run = train_built(blocks=1, between=lambda simulator: vars(simulator).update(log_folder=folder))
    run.env_steps(2)
    for name, age in (("model_0.pt", 60), ("model_50.pt", 0), ("model_100.pt", -60)):
        (folder / name).touch()
        os.utime(folder / name, (time.time() - age,) * 2)
    command = shlex.split(stopped(run, patches=10**6).partition("To resume from it, run:")[2])
    assert command[1:6] == ["train.py", "--seed", "7", "--checkpoint", str(folder / "model_50.pt")]
    (value,) = (int(word.partition("=")[2]) for word in command if PATCHES in word)
    assert value > 1.4 * 10**6 and len(list(folder.glob("simadvisor/Blocks-*"))) == 2


@pytest.mark.parametrize(
    ("given", "overrides", "resuming", "command"),
    [
        ("--num_envs=9 a=1", ["--num_envs=4", "+b.c=2"], {}, "a=1 --num_envs=4 +b.c=2"),
        ("--num_envs 9 ++a=1", ["--num_envs=4", "a=2"], {}, "--num_envs=4 a=2"),
        ("--resume a=1 --load_run x", [], {"--resume": None, "--load_run": "y$"}, "a=1 --resume --load_run 'y$'"),
        ("checkpoint=a task=Ant", [], {"checkpoint=": "b"}, "task=Ant checkpoint=b"),
    ],
)
def test_new_arguments_take_the_place_of_old_ones(monkeypatch, given, overrides, resuming, command):
    monkeypatch.setattr(script, "arguments", given.split)
    assert resume.command(overrides, resuming).partition(" ")[2] == command


def test_a_run_with_no_hydra_argument_is_resumed_with_none(monkeypatch):
    monkeypatch.setattr(script, "arguments", lambda: ["train.py"])
    monkeypatch.setenv("SIMADVISOR", "on")
    variable, _, *words = shlex.split(resume.command([f"env.sim.physics.{PATCHES}=7"], {}))
    assert (variable, words) == (f"SIMADVISOR=on ++advisor.capacities.{PATCHES}=7", ["train.py"])


@pytest.mark.parametrize(
    ("learner", "file"),
    [("rl_games", "nn/last_a_ep_5.pth"), ("skrl", "checkpoints/agent_80.pt"), ("sb3", "model_64_steps.zip")],
)
def test_each_learners_checkpoints_are_found(tmp_path, learner, file):
    (tmp_path / file).parent.mkdir(exist_ok=True)
    (tmp_path / file).touch()
    assert learners.last_checkpoint(tmp_path, time.time()) == (learner, tmp_path / file)
    assert learners.last_checkpoint(tmp_path, time.time() - 60) is None
