"""More physics materials than PhysX can number."""

from __future__ import annotations

from typing import Iterator

from simadvisor.engines.physx.buffers import MAX_MATERIALS
from simadvisor.planning.result import Planned
from simadvisor.report.findings.model import Rule
from simadvisor.support.notes import Finding

RULE = Rule(
    "materials-limit",
    "error",
    "the envs need more than PhysX's 65,535 materials",
    """A physics material that is defined inside an env is copied with each one, and a process can hold 65,535. Past
    that PhysX logs `limit of 64K materials reached`. No capacity raises the limit, so the plan caps the env count.

    Define each material once, outside the USD prim that is cloned for each env, and bind the shapes to it there.
    Materials that the task's code makes, as for friction randomisation, count too but cannot be seen from the
    files.""",
)


def check(run: Planned) -> Iterator[Finding]:
    each, count = run.analysis.figures.inventory.materials, run.plan.requested
    if "materials" in run.plan.faults:
        yield RULE.found(
            f"Each env has its own {each:,} physics material{'s' if each > 1 else ''}, so {count:,} envs make "
            f"{each * count:,}; PhysX allows {MAX_MATERIALS:,}.",
            f"Define the materials once, outside the env, or run at most {MAX_MATERIALS // each:,} envs.",
        )
