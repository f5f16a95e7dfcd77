"""A capacity with little headroom."""

from __future__ import annotations

from typing import Iterator

from simadvisor.planning.result import Planned
from simadvisor.report.findings.model import Rule
from simadvisor.report.findings.wording import amount, hedge, remedy, subject
from simadvisor.support.notes import Finding

RULE = Rule(
    "buffer-tight",
    "warning",
    "a buffer is large enough, but has little room to spare",
    """The run is expected to start. But a trained policy that grasps, walks or falls makes more contacts than random
    actions do, so it may overflow hours later. The recommended value allows for that, and for whatever could not be
    read: the less that is known of the scene, the wider it is. Where the room is less than the estimate's own error,
    the report's first line says that the run may overflow.

    Each further pair, contact or patch costs 20 to 116 bytes of VRAM. Use the override that the report prints.""",
)


def check(run: Planned) -> Iterator[Finding]:
    requested = run.planner.demand.expected(run.plan.requested)
    for name, one in run.plan.buffers.items():
        if one.status == "tight" and requested[name] <= one.current <= one.buffer.limit:
            yield RULE.found(
                f"{subject(one)} holds {amount(one.buffer, one.current)}, which leaves too little room over the "
                f"{amount(one.buffer, one.expected)} that {run.plan.num_envs:,} envs are expected to need.{hedge(run)}",
                remedy(run, one),
                where=one.key,
            )
