"""A log that is read while it is written."""

import random

import pytest

from simadvisor.runtime.diagnose import render, scan
from simadvisor.runtime.diagnose.causes import conclude

PATCH = "PhysX error: Patch buffer overflow detected, please increase its size to at least {} in the scene desc!\n"


@pytest.mark.parametrize("seed", range(3))
def test_it_ends_with_the_diagnosis_of_the_whole_log(read, seed):
    rng = random.Random(seed)
    lines = [rng.choice([PATCH.format(rng.randrange(10**6)), f"epoch {n}\n", "ok\n" * 99]) for n in range(4000)]
    lines.insert(rng.randrange(len(lines)), "loss: nan\n")
    scanner = scan.LiveScanner("")
    for line in lines:
        scanner.add(line.encode())
        if rng.random() < 0.02**seed / 20:
            scanner.catch_up()
    scanner.finish()
    assert render.to_json(conclude(scanner.found)) == render.to_json(read("".join(lines).encode()))


def test_with_no_time_to_search_it_sees_each_overflow_and_the_logs_end(monkeypatch):
    monkeypatch.setattr(scan, "_ALLOWANCE", -1000)
    scanner, filler = scan.LiveScanner(""), "fine\n" * (scan.BLOCK // 5)
    for text in (PATCH.format(700), *[filler] * 8, PATCH.format(800), "CUDA out of memory\n", filler, filler):
        scanner.add(text.encode())
    assert {cause: seen.count for cause, seen in scanner.found.overflows.items()} == {"patch_buffer": 2}
    scanner.finish()
    faults = [(fault.cause, fault.at_least) for fault in conclude(scanner.found).faults]
    assert faults == [("patch_buffer", 800), ("torch_out_of_memory", None)]


def test_the_command_line_can_name_the_framework():
    scanner = scan.LiveScanner("python -m mani_skill.examples.demo")
    scanner.add(PATCH.format(700).encode())
    scanner.catch_up()
    assert conclude(scanner.found).setting == "max_rigid_patch_count"


def test_a_wrapped_figure_is_read_as_soon_as_its_message_has_ended():
    scanner = scan.LiveScanner("")
    scanner.add(PATCH.format(-5).encode())
    scanner.catch_up()
    assert conclude(scanner.found).at_least == 2**32 - 5
