"""A capacity over what the engine's 32-bit sizes can hold."""

from __future__ import annotations

from typing import Iterator

from simadvisor.planning.result import Planned
from simadvisor.report.findings.model import Rule
from simadvisor.report.findings.wording import subject
from simadvisor.support.notes import Finding

RULE = Rule(
    "capacity-wraps",
    "error",
    "a capacity is too large for PhysX, which reads it as a small one",
    """PhysX keeps these sizes in 32 bits and does not check them. A contact count of 2**28, or a patch count of 2**26,
    gives a buffer of no bytes at all; the pair capacities and the stack wrap at 2**32. So raising a value past the
    limit makes the buffer smaller.

    Use the recommended value.""",
)


def check(run: Planned) -> Iterator[Finding]:
    for one in run.plan.buffers.values():
        limit = one.buffer.limit
        if one.current > limit:
            yield RULE.found(
                f"{subject(one)} is {one.current:,}, over PhysX's limit of {limit:,}, so it wraps around and "
                f"holds only {one.current % (limit + 1):,}.",
                f"Set it to {one.planned if one.planned <= limit else min(one.recommended, limit)}.",
                where=one.key,
            )
