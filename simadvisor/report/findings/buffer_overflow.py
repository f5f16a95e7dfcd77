"""A capacity under the expected peak."""

from __future__ import annotations

from typing import Iterator

from simadvisor.planning.result import Planned
from simadvisor.report.findings.model import Rule
from simadvisor.report.findings.wording import amount, hedge, remedy, subject, will
from simadvisor.support.notes import Finding

RULE = Rule(
    "buffer-overflow",
    "error",
    "a buffer is smaller than the run is expected to need",
    """PhysX gives each of its GPU buffers a fixed size, its capacity, at start-up. When one fills, PhysX logs an error,
    drops the pairs or contacts that do not fit and goes on with wrong physics: objects sink or fall through the ground.
    Before PhysX 5.4.1 it can crash instead, with CUDA error 700 and no setting named.

    Use the overrides that the report prints, or `+advisor=on`, which writes them. One overflow hides the demand behind
    it, so raise all of them at once. If memory is short, the report's ranked changes say what would lower the demand.

    The expected peak is an estimate for random actions. A capacity just under it may survive, and one just over it may
    not; `simadvisor measure` gives the real figure.

    On Isaac Gym, whose capacities are only assumed, this is a warning.""",
)


def check(run: Planned) -> Iterator[Finding]:
    plan = run.plan
    expected = run.planner.demand.expected(plan.requested)
    effect = "crash or drop collisions" if run.job.engine.overflow_can_crash else "drop collisions"
    for name, one in plan.buffers.items():
        if one.current < expected[name]:
            sure = name in plan.faults
            yield RULE.found(
                f"{subject(one)} {'holds' if sure else 'is assumed to hold'} {amount(one.buffer, one.current)}, but "
                f"{plan.requested:,} envs need about {amount(one.buffer, expected[name])}, so PhysX "
                f"{will(run, one)} {effect}.{hedge(run)}",
                remedy(run, one),
                where=one.key,
                level="error" if sure else "warning",
            )
