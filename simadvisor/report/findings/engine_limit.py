"""A need that no capacity can meet."""

from __future__ import annotations

from typing import Iterator

from simadvisor.planning.result import Planned
from simadvisor.report.findings.model import Rule
from simadvisor.report.findings.wording import amount, named
from simadvisor.support.notes import Finding

RULE = Rule(
    "beyond-engine-limit",
    "warning",
    "a buffer needs more than PhysX can allocate",
    """Each capacity has a 32-bit limit: under 2**28 contacts, 2**26 patches, and 2**32 pairs or bytes of stack. The
    recommended value at the requested env count is over it, so no setting is safe, on any GPU. The plan caps the env
    count instead.

    This nearly always comes from envs that share space; see `simadvisor explain quadratic-overlap`.""",
)


def check(run: Planned) -> Iterator[Finding]:
    recommended = run.planner.demand.recommended(run.plan.requested)
    for name, one in run.plan.buffers.items():
        if recommended[name] > one.buffer.limit:
            yield RULE.found(
                f"At {run.plan.requested:,} envs {named(one)} should be {amount(one.buffer, recommended[name])}, "
                f"but PhysX takes at most {amount(one.buffer, one.buffer.limit)}.",
                "Run fewer envs, or make the scene need less.",
                where=one.key,
            )
