"""The estimate, against what GPU PhysX needed for our own scenes. scripts/record_measurements.py makes the figures."""

import argparse
import json
import math
import shlex
import statistics
from dataclasses import replace
from pathlib import Path

import pytest

from simadvisor import frameworks, physx
from simadvisor.cli import arguments, measure
from simadvisor.measure.subject import estimate

pytestmark = pytest.mark.slow

RUNS = json.loads((Path(__file__).parent / "measured.json").read_text())["runs"]
CLEAN = [run for run in RUNS if not run["overflowed"]]
FULL = [run for run in CLEAN if "scaled_up" not in run]
SAMPLES = ("arm_cabinet", "decomposed_arm", "quadruped", "hand")
NOISE = 1024  # Peaks under this say nothing of closeness.


def name_of(run):
    return run["command"].split(" ", 2)[2]


@pytest.fixture(scope="module")
def planned(repo):
    """Returns the plan for the task of a recorded command."""
    parser = argparse.ArgumentParser()
    measure.add_arguments(parser)

    def plan(run):
        args = parser.parse_args(shlex.split(name_of(run)))
        target, overrides, _ = arguments.target_of(args)
        job = frameworks.load(str(repo / target) if "/" in target else target, overrides)
        return estimate(job, replace(arguments.options_of(args), gpu="1024GiB"))

    return plan


def peaks_of(run):
    return run.get("scaled_up", run["peak"])


@pytest.mark.parametrize("run", CLEAN, ids=name_of)
def test_what_is_recommended_holds_the_peak(planned, run):
    buffers = planned(run).plan.buffers
    assert {name: peak for name, peak in peaks_of(run).items() if peak > buffers[name].recommended} == {}


def test_what_is_expected_is_close(planned):
    errors = [
        abs(math.log(max(planned(run).plan.buffers[name].expected, 1) / peak))
        for run in CLEAN
        for name, peak in peaks_of(run).items()
        if peak >= NOISE
    ]
    assert sum(error <= math.log(2) for error in errors) >= 0.9 * len(errors) > 50
    assert math.exp(statistics.mean(errors)) <= 1.4


def test_memory_is_close(planned):
    device, pinned = [], []
    for run in FULL:
        memory = planned(run).planner.memory(run["num_envs"], {**physx.DEFAULTS, **run["capacities"]})
        device.append(abs(memory.physx_device / run["memory"]["physx_device"] - 1))
        pinned.append(abs(memory.pinned / run["memory"]["pinned"] - 1))
    assert statistics.median(device) <= 0.1 and max(device) <= 0.25
    assert statistics.median(pinned) <= 0.1


@pytest.mark.parametrize("run", [run for run in RUNS if run["command"].endswith("--as-configured")], ids=name_of)
def test_a_sample_as_shipped_overflowed_where_check_says_that_it_will(planned, run):
    assert set(run["overflowed"]) & set(planned(run).plan.faults)
    assert all(planned(run).plan.buffers[name].status in ("overflow", "tight") for name in run["overflowed"])


@pytest.mark.parametrize("sample", SAMPLES)
def test_the_most_envs_as_configured_is_near_the_real_limit(planned, sample):
    runs = [run for run in RUNS if name_of(run).startswith(f"{sample} --as-configured")]
    clean = max(run["num_envs"] for run in runs if not run["overflowed"])
    first_overflow = min(run["num_envs"] for run in runs if run["overflowed"])
    assert clean < first_overflow <= 1.1 * clean
    task = planned(runs[0])
    # The plan gives only counts that the learner accepts.
    assert task.plan.max_as_configured.num_envs == pytest.approx(task.job.learner.round_down(clean), rel=0.25)
