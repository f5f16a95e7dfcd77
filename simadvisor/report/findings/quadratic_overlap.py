"""Envs that share space, so that demand grows with the square of their number."""

from __future__ import annotations

from typing import Iterator

from simadvisor.planning.result import Planned
from simadvisor.report.findings.model import Rule
from simadvisor.report.findings.wording import named
from simadvisor.support.notes import Finding

RULE = Rule(
    "quadratic-overlap",
    "warning",
    "envs overlap, so demand grows with the square of their number",
    """PhysX first pairs all shapes whose bounding boxes overlap, in a step called the broadphase. Collision groups are
    applied only afterwards, so robots of different envs that stand in one place are still paired, and the pairs take
    room until they are thrown away. With a fixed number of spawn points, as on generated terrain, twice the envs make
    four times the pairs. With env IDs (PhysX 5.5 and later) each body carries its env's number, and such pairs are
    never made.

    Turn env IDs on, or spread the envs: more spawn points, a larger terrain or wider spacing. The warning comes when
    other envs cause most of a buffer's demand, and doubling the count would at least triple that part.""",
)
_GROWTH = 3.0  # Between linear (2) and quadratic (4).
_PAIRS_PER_ENV = 8  # Fewer cost less than the env itself.


def check(run: Planned) -> Iterator[Finding]:
    demand, count, layout = run.planner.demand, run.plan.requested, run.job.scene.layout
    total, now, doubled = demand.load(count), demand.from_other_envs(count), demand.from_other_envs(2 * count)
    name = max(run.plan.buffers, key=lambda name: now.get(name, 0.0))
    if now[name] < max(total[name] / 2, _PAIRS_PER_ENV * count) or doubled[name] < _GROWTH * now[name]:
        return
    shared = layout.spawn_points is not None and layout.spawn_points < count
    cause = f"share {layout.spawn_points:,} spawn points" if shared else f"are only {layout.spacing:g} m apart"
    spread = "more spawn points" if shared else "wider spacing"
    yield RULE.found(
        f"The envs {cause} and so overlap one another. That is {now[name] / total[name]:.0%} of the demand on "
        f"{named(run.plan.buffers[name])}, and twice the envs make {doubled[name] / now[name]:.1f}x as much.",
        f"Turn PhysX's env IDs on, or use {spread}." if run.job.engine.has_env_ids else f"Use {spread}.",
    )
