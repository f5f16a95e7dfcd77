"""Actors that start in one spot."""

from __future__ import annotations

from typing import Iterator

from simadvisor.planning.result import Planned
from simadvisor.report.findings.model import Rule, leaf, listed
from simadvisor.support.notes import Finding

RULE = Rule(
    "spawned-together",
    "warning",
    "robots or objects start on top of one another",
    """Every two things whose bounding boxes overlap make a pair in the first step, even if they are kinematic,
    filtered or parked out of sight. Fifty spare obstacles in one spot make 1,225 pairs in every env, all found at once.
    Dynamic bodies also make deep contacts, and are thrown apart.

    Give each its own place, even if a reset moves it later. The warning comes for three or more things whose boxes
    mostly coincide, or for two dynamic ones.""",
)


def check(run: Planned) -> Iterator[Finding]:
    for heap in run.analysis.figures.heaps:
        pairs, place = len(heap.names) * (len(heap.names) - 1) // 2, ", ".join(f"{value:g}" for value in heap.place)
        yield RULE.found(
            f"{listed([leaf(name) for name in heap.names])} spawn on top of one another, near ({place}). "
            f"That makes up to {pairs:,} pair{'s' if pairs > 1 else ''} per env in the first step.",
            "Give each its own position.",
            where=heap.names[0],
        )
