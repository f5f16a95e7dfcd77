"""When an overflow began and ended, and how often it came."""

import random
import textwrap

import pytest

from simadvisor.runtime import diagnose
from simadvisor.runtime.diagnose import render, scan

PATCH = "PhysX error: Patch buffer overflow detected, please increase its size to at least 900 in the scene desc!"
PAIRS = "The application needs to increase PxgDynamicsMemoryConfig::totalAggregatePairsCapacity to 77 , otherwise, it"
CRASH = "PhysX error: Synchronizing GPU Narrowphase failed! 700"


def test_a_real_starved_run(shared):
    path = shared / "lab" / "starved.log"
    lines = [number for number, line in enumerate(path.read_bytes().split(b"\n"), 1) if b"Patch buffer" in line]
    report = render.to_json(diagnose.diagnose(path))
    assert (report["count"], report["first"]["line"], report["last"]["line"]) == (len(lines), lines[0], lines[-1])
    assert (report["first"]["progress"], report["last"]["progress"]) == (None, "Learning iteration 0/5000")


def test_the_text_and_the_json_give_the_span(read):
    diagnosis = read("epoch 4", f"2025-03-01 23:59:00 {PATCH}", PATCH, "epoch 9", f"2025-03-02 00:09:00 {PATCH}", "end")
    report = render.to_json(diagnosis)
    assert report["first"] == {"line": 2, "time": "2025-03-01 23:59:00", "progress": "epoch 4", "iteration": 4}
    assert (report["count"], report["seconds"], report["last"]["line"], report["last"]["iteration"]) == (3, 600, 5, 9)
    text = " ".join(render.to_text(diagnosis).split())
    assert "It came 3 times in 10 min. It began on line 2 at 2025-03-01 23:59:00, after `epoch 4`, and ended on" in text
    assert render.to_json(read(CRASH))["count"] is None


@pytest.mark.parametrize(
    ("first", "last", "seconds"),
    [
        ("2025-03-01T10:00:00Z [1,500ms]", "2025-03-01T10:00:02Z [4,000ms]", 2.5),
        ("[2025-03-01 10:00:00.001] [SAPIEN]", "[2025-03-01 10:01:00.001] [SAPIEN]", 60),
        ("Mar  5 10:00:00 box python[12]:", "Mar  5 11:00:00 box python[12]:", 3600),
        ("[7.5s]", "[9.5s]", 2),
        ("23:59:00", "00:01:00", None),
        ("2025-13-45 99:00:00", "2025-13-45 99:00:01", None),
        ("5/9 [1:00:00<2:00:00, 3it/s]", "6/9 [1:10:00<1:50:00, 3it/s]", None),
        ("", "10:00:00", None),
    ],
)
def test_timestamps(read, first, last, seconds):
    assert render.to_json(read(f"{first} {PATCH}", f"{last} {PATCH}"))["seconds"] == seconds


@pytest.mark.parametrize(
    ("printed", "text", "iteration"),
    [
        ("\x1b[1m    Learning iteration 12/5000   \x1b[0m \n Total steps: 98\n Iteration time: 6.87s\n", None, 12),
        ("fps step: 90210 fps step and policy inference: 80123 fps total: 7012 epoch: 12/500 frames: 786\n", "", 12),
        ("Epoch: 12, global_step=1305600\nSPS: 2081\n", "Epoch: 12, global_step=1305600", 12),
        ("global_step=12, episodic_return=3.5\n", "", 12),
        ("|    iterations      | 12   |\n|    total_timesteps | 4096 |\n", "| iterations | 12 |", 12),
        (
            "\r 1%|█ | 11/900 [00:01<09:00, 9it/s]\r 1%|█ | 12/900 [00:02<08:00, 9it/s]",
            "1% 12/900 [00:02<08:00, 9it/s]",
            12,
        ),
        ("\x1b[32mstep 12\x1b[0m\n", "step 12", 12),
    ],
    ids=["rsl_rl", "rl_games", "maniskill", "cleanrl", "sb3", "tqdm", "plain"],
)
def test_each_learners_progress_line(read, printed, text, iteration):
    progress = read("start", printed + PATCH, "Learning iteration 13/5000").faults[0].span.first.progress
    assert (progress.text, progress.iteration) == (
        {None: "Learning iteration 12/5000", "": printed.strip()}.get(text, text),
        iteration,
    )


@pytest.mark.parametrize(
    "line",
    ["max_iterations: 5000", "mini_epochs: 5", "time step: 0.005", "Physics step-size : 1", "solver_iteration: 4"],
)
def test_a_setting_is_no_progress(read, line):
    assert read(line, PATCH).faults[0].span.first.progress is None


def test_progress_is_kept_over_blocks_that_have_none(read):
    filler = ["nothing new"] * (scan.BLOCK // 4)
    span = read(*filler, "epoch 7", *filler, PATCH, "epoch 8", *filler, PATCH, *filler).faults[0].span
    assert (span.count, span.first.progress.iteration, span.last.progress.iteration) == (2, 7, 8)
    assert span.last.line == 3 * len(filler) + 4


@pytest.mark.parametrize("width", [200, 45])
def test_each_message_counts_once_though_blocks_overlap(read, width):
    messages = random.Random(0).choices([PATCH, PAIRS, "fine"], k=12_000)
    wrapped = {one: textwrap.wrap(one, width) for one in set(messages)}
    faults = read(*(f"[rank0]: {line}" for message in messages for line in wrapped[message])).faults
    counts = {fault.cause: fault.span.count for fault in faults}
    assert counts == {"patch_buffer": messages.count(PATCH), "total_aggregate_pairs": messages.count(PAIRS)}


def test_kits_advice_and_the_engines_message_count_as_one(read):
    advice = 'navigate to GPU section and increase "Gpu Total Aggregate Pairs Capacity" value to at least 77.'
    assert read(advice, PAIRS, advice, PAIRS).faults[0].span.count == 2
    assert read(advice, advice).faults[0].span.count == 2


@pytest.mark.parametrize(
    ("lines", "further"),
    [
        ((f"10:00:00 {PATCH}", f"11:00:00 {CRASH}"), ["undetermined"]),
        ((f"10:00:00 {PATCH}", "epoch 500", f"10:00:09 {CRASH}"), []),
        ((f"10:00:00 {PATCH}", f"10:59:59 {PATCH}", f"11:00:00 {CRASH}"), []),
        ((f"10:00:00 {PATCH}", f"10:59:59 {PAIRS}", f"11:00:00 {CRASH}"), ["total_aggregate_pairs"]),
        ((f"10:00:00 {PATCH}", "loss: nan", f"11:00:00 {CRASH}"), ["nan_blowup"]),
        ((PATCH, "epoch 500", CRASH, "Segmentation fault"), ["undetermined"]),
        ((PATCH, "epoch 500", "Segmentation fault"), ["undetermined"]),
        (("epoch 499", PATCH, "epoch 500", CRASH), []),
    ],
)
def test_a_crash_long_after_the_last_overflow_is_a_fault_of_its_own(read, lines, further):
    assert [fault.cause for fault in read(*lines).faults] == ["patch_buffer", *further]
