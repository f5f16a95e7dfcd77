"""A buffer that will overflow and that the config cannot set."""

from __future__ import annotations

from typing import Iterator

from simadvisor.planning.result import Planned
from simadvisor.report.findings.model import Rule
from simadvisor.report.findings.wording import amount, will
from simadvisor.support.notes import Finding

RULE = Rule(
    "no-key-for-buffer",
    "warning",
    "a buffer will overflow, and the config has no key that sets it",
    """Not every framework passes every capacity on to PhysX, and a key that it does not know is ignored or refused. So
    the plan cannot raise this one.

    Set it in the task's code, on the physics scene prim (`physxScene:gpu...`), before the simulation starts. Then give
    the value with `--capacity KEY=VALUE`, so that the estimate knows of it. Or run fewer envs.""",
)


def check(run: Planned) -> Iterator[Finding]:
    for one in run.plan.buffers.values():
        if one.key is None and one.planned < one.expected:
            yield RULE.found(
                f"The config has no key for `{one.buffer.key}`, so it stays at {amount(one.buffer, one.planned)} "
                f"and {will(run, one)} overflow: about {amount(one.buffer, one.expected)} is needed.",
                f"Set `physxScene:{one.buffer.usd_attribute}` to {min(one.recommended, one.buffer.limit)} in the "
                "task's code, or run fewer envs.",
                where=one.buffer.key,
            )
