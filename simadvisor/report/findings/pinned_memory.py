"""More pinned RAM than this machine has."""

from __future__ import annotations

from typing import Iterator

from simadvisor.planning.result import Planned
from simadvisor.report.findings.model import Rule
from simadvisor.support.gpus.driver import host_ram
from simadvisor.support.notes import Finding
from simadvisor.support.units import format_size

RULE = Rule(
    "pinned-memory",
    "warning",
    "the run needs more RAM than this machine has",
    """PhysX mirrors its contact, patch and pair buffers in pinned RAM, which is ordinary RAM that cannot be swapped
    out. When there is too little it logs `Failed to allocate pinned memory`, or the kernel kills the process.

    The warning comes at 90% of this machine's RAM, or of its container's limit. Each process of a multi-GPU run pins
    its own copy. If you will train on another machine, compare the report's figure with that one's RAM.""",
)
_USABLE_SHARE = 0.9


def check(run: Planned) -> Iterator[Finding]:
    host = host_ram()
    now, planned = run.plan.current_memory.pinned, run.plan.planned_memory.pinned
    if host is None or max(now, planned) <= _USABLE_SHARE * host:
        return
    cured = planned <= _USABLE_SHARE * host
    yield RULE.found(
        f"As {'configured' if cured else 'planned'}, PhysX locks {format_size(now if cured else planned)} of RAM, "
        f"and this machine has {format_size(host)}.",
        f"Use the plan, which needs {format_size(planned)}." if cured else "Run fewer envs, or use more RAM.",
    )
