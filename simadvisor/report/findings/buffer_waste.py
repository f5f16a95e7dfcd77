"""A capacity far over what the scene can use."""

from __future__ import annotations

from typing import Iterator

from simadvisor.planning.result import Planned
from simadvisor.report.findings.model import Rule
from simadvisor.report.findings.wording import amount, subject
from simadvisor.support.notes import Finding
from simadvisor.support.units import format_size

RULE = Rule(
    "buffer-waste",
    "warning",
    "a buffer is so large that it wastes memory",
    """PhysX allocates each buffer in full, used or not, on the GPU and in pinned RAM, which is ordinary RAM that cannot
    be swapped out. Stock configs often spend gigabytes on one buffer, which could hold more envs instead.

    A capacity is called oversized only if lowering it saves 256 MiB or more, and only if every actor is known. The new
    value is at least eight times the expected peak, holds the env's loose bodies in one pile, and is over any real
    peak that is known for the task. `--no-lower`, or `advisor.lower=false`, keeps the old one.""",
)


def check(run: Planned) -> Iterator[Finding]:
    plan = run.plan
    for one in plan.buffers.values():
        if one.status != "oversized" or one.current > one.buffer.limit:
            continue
        lowered = one.planned < one.current
        enough = one.planned if lowered else run.planner.roomy(one.buffer, plan.num_envs)
        large, small = (
            run.planner.memory(plan.num_envs, {**plan.capacities, one.buffer.key: value})
            for value in (one.current, enough)
        )
        yield RULE.found(
            f"{subject(one)} holds {amount(one.buffer, one.current)} for an expected peak of "
            f"{amount(one.buffer, one.expected)}, which wastes {format_size(large.physx_device - small.physx_device)} "
            f"of VRAM and {format_size(large.pinned - small.pinned)} of pinned RAM.",
            f"Set `{one.key}` to {enough}." if lowered else f"It can be lowered as far as {enough}.",
            where=one.key,
        )
