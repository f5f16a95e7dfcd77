"""The estimate, against what GPU PhysX needed for our own scenes and training runs."""

import importlib
import json
import re
import statistics
import sys
from pathlib import Path

import pytest

from simadvisor.engines.physx.constants import fitted

pytestmark = pytest.mark.slow


def from_benchmarks(name):
    with pytest.MonkeyPatch.context() as patch:
        patch.syspath_prepend(str(Path(__file__).parents[3] / "benchmarks"))
        return importlib.import_module(name)


recorded, score = from_benchmarks("recorded"), from_benchmarks("score")
MEASURED, TRAINED = recorded.measured(), recorded.trained()
RUNS = [*MEASURED, *TRAINED]
SCENES = score.largest_of_each(RUNS)
AS_CONFIGURED = [run for run in MEASURED if run.args.as_configured]


def name_of(run):
    return f"{run.name} at {run.num_envs}"


@pytest.mark.parametrize("run", [run for run in RUNS if run.clean], ids=name_of)
def test_what_is_recommended_holds_the_peak(run):
    assert {name: ratio for name, ratio in score.headroom(run).items() if ratio < 1} == {}


@pytest.mark.parametrize("run", [run for run in MEASURED if "scaled_up" in run.row], ids=name_of)
def test_what_is_recommended_holds_the_scaled_up_peak(run):
    buffers = run.planned.plan.buffers
    assert {name: peak for name, peak in run.row["scaled_up"].items() if peak > buffers[name].recommended} == {}


def test_a_robot_that_tips_over_loose_objects_keeps_its_headroom():
    run = next(run for run in MEASURED if run.name == "toppling_cabinet")
    assert score.headroom(run)["total_aggregate_pairs"] >= 1.5


def test_what_is_expected_is_close():
    ratios = [ratio for run in SCENES for ratio in score.closeness(run).values()]
    assert sum(0.5 <= ratio <= 2 for ratio in ratios) >= 0.9 * len(ratios) > 50
    assert score.mean_error(ratios) <= 1.4


def test_the_error_behind_may_overflow_is_the_measured_one():
    ratios = [ratio for run in SCENES for ratio in score.closeness(run).values()]
    assert score.mean_error(ratios) == pytest.approx(fitted.MEAN_ERROR, abs=0.05)


def test_memory_is_close():
    runs = score.largest_of_each(MEASURED)
    device, pinned = ([abs(run.memory[kind] - 1) for run in runs] for kind in ("vram", "pinned"))
    assert statistics.median(device) <= 0.1 and max(device) <= 0.25
    assert statistics.median(pinned) <= 0.1


@pytest.mark.parametrize("run", [run for run in AS_CONFIGURED if not run.args.num_envs], ids=name_of)
def test_a_sample_as_shipped_overflowed_where_check_says_that_it_will(run):
    plan = run.planned.plan
    assert set(run.row["overflowed"]) & set(plan.faults)
    assert all(plan.buffers[name].status in ("overflow", "tight") for name in run.row["overflowed"])


@pytest.mark.parametrize("sample", sorted({run.name for run in AS_CONFIGURED}))
def test_the_most_envs_as_configured_is_near_the_real_limit(sample):
    runs = [run for run in AS_CONFIGURED if run.name == sample]
    clean = max(run.num_envs for run in runs if run.clean)
    first_overflow = min(run.num_envs for run in runs if not run.clean)
    assert clean < first_overflow <= 1.1 * clean
    task = runs[0].planned
    # The plan gives only counts that the learner accepts.
    assert task.plan.max_as_configured.num_envs == pytest.approx(task.job.learner.round_down(clean), rel=0.25)


@pytest.fixture
def scorer(monkeypatch):
    """Runs the scorer's command, on runs whose estimates are already made."""

    def run(*arguments, measured=MEASURED):
        monkeypatch.setattr(recorded, "measured", lambda: measured)
        monkeypatch.setattr(recorded, "trained", lambda: TRAINED)
        monkeypatch.setattr(sys, "argv", ["score.py", *arguments])
        return score.main()

    return run


def test_the_manual_has_the_scorers_figures(scorer, capsys):
    assert scorer("--check") == 0, capsys.readouterr().err


def test_a_stale_figure_fails_the_check_until_it_is_written_again(scorer, monkeypatch, tmp_path):
    page = tmp_path / "accuracy.md"
    page.write_text(re.sub(r"\| Runs \| ", r"\g<0>9", score.PAGE.read_text(encoding="utf-8")), encoding="utf-8")
    monkeypatch.setattr(score, "PAGE", page)
    assert [scorer("--check"), scorer("--write"), scorer("--check")] == [1, 0, 0]


def test_a_peak_over_the_recommended_capacity_fails_the_scorer(scorer, capsys):
    row = json.loads(json.dumps(next(run.row for run in MEASURED if run.name == "held_bar")))
    row["peak"]["patches"] *= 100
    assert scorer(measured=[*MEASURED, recorded.Measured(row)]) == 1
    assert "Too small: patches of held_bar" in capsys.readouterr().err
