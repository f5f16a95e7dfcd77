"""Capacities that were lowered further than usual, for lack of memory."""

from __future__ import annotations

from typing import Iterator

from simadvisor.planning.result import Planned
from simadvisor.report.findings.model import Rule, listed
from simadvisor.support.notes import Finding

RULE = Rule(
    "lowered-to-fit",
    "warning",
    "capacities were lowered further than usual, to fit the GPU",
    """An oversized capacity is normally lowered to no less than eight times its expected peak. When that does not fit
    the GPU, the plan goes on down to the recommended value before it gives up any envs. That is still at least 1.5
    times the expected peak, but leaves less room for what a reset or a trained policy may do.

    Watch the log for overflow messages, and give it to `simadvisor diagnose` if there are any. `--no-lower`, or
    `advisor.lower=false`, caps the env count instead.""",
)


def check(run: Planned) -> Iterator[Finding]:
    buffers = [run.plan.buffers[name] for name in run.plan.lowered_to_fit]
    keys = list(dict.fromkeys((one.key or one.buffer.key).rpartition(".")[2] for one in buffers))
    if keys and "memory" not in run.plan.remaining_faults:
        yield RULE.found(
            f"To fit the GPU, the plan leaves less spare room than usual in {listed(keys)}.",
            "To run fewer envs instead, pass `--no-lower` or `advisor.lower=false`.",
        )
