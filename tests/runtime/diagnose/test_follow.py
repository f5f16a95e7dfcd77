"""A log that is read while it is written."""

import random

import pytest

from simadvisor.runtime.diagnose import follow, render, stream

PATCH = "PhysX error: Patch buffer overflow detected, please increase its size to at least {} in the scene desc!\n"


@pytest.mark.parametrize("seed", range(3))
def test_it_ends_with_the_diagnosis_of_the_whole_log(read, seed):
    rng = random.Random(seed)
    lines = [rng.choice([PATCH.format(rng.randrange(10**6)), f"epoch {n}\n", "ok\n" * 99]) for n in range(4000)]
    lines.insert(rng.randrange(len(lines)), "loss: nan\n")
    follower = follow.Follower()
    for line in lines:
        follower.add(line.encode())
        if rng.random() < 0.02**seed / 20:
            follower.catch_up()
    follower.finish()
    assert render.to_json(follower.diagnosis()) == render.to_json(read("".join(lines).encode()))


def test_with_no_time_to_search_it_sees_each_overflow_and_the_logs_end(monkeypatch):
    monkeypatch.setattr(follow, "_ALLOWANCE", -1000)
    follower, filler = follow.Follower(), "fine\n" * (stream.BLOCK // 5)
    for text in (PATCH.format(700), *[filler] * 8, PATCH.format(800), "CUDA out of memory\n", filler, filler):
        follower.add(text.encode())
    assert follower.overflows == {"patch_buffer": 2}
    follower.finish()
    faults = [(fault.cause, fault.at_least) for fault in follower.diagnosis().faults]
    assert faults == [("patch_buffer", 800), ("torch_out_of_memory", None)]


def test_the_command_line_can_name_the_framework():
    follower = follow.Follower("python -m mani_skill.examples.demo")
    follower.add(PATCH.format(700).encode())
    follower.catch_up()
    assert follower.diagnosis().setting == "max_rigid_patch_count"
