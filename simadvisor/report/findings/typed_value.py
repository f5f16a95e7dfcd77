"""A value from the command line that is kept although it will overflow."""

from __future__ import annotations

from typing import Iterator

from simadvisor.planning.result import Planned
from simadvisor.report.findings.model import Rule
from simadvisor.report.findings.wording import amount, will
from simadvisor.support.notes import Finding

RULE = Rule(
    "typed-value-overflows",
    "warning",
    "a capacity typed on the command line is kept, and will overflow",
    """A capacity that you type as an override is never changed, since you may know better. This one is under the
    expected peak, so the run will overflow even with the rest of the plan applied.

    Leave the override out and let the plan choose, or type the recommended value.""",
)


def check(run: Planned) -> Iterator[Finding]:
    short = [
        one
        for one in run.plan.buffers.values()
        if one.buffer.key in run.job.settings.typed and one.planned < one.expected
    ]
    # One of Isaac Gym's keys sizes several buffers. The one that is furthest short speaks for them.
    worst = {one.key: one for one in sorted(short, key=lambda one: one.recommended / max(one.planned, 1))}
    for key, one in worst.items():
        yield RULE.found(
            f"`{key}` was typed on the command line, so it is kept, but it {will(run, one)} overflow: it gives "
            f"{amount(one.buffer, one.planned)} where about {amount(one.buffer, one.expected)} is needed.",
            f"Leave that override out, or raise it until it gives {one.recommended}.",
            where=key,
        )
