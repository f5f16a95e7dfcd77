"""Demand and memory against the env count, sampled for the charts and for trying other counts."""

from __future__ import annotations

from typing import Any

from simadvisor.engines.physx.buffers import MAX_MATERIALS
from simadvisor.job.options import MAX_ENVS
from simadvisor.planning.planner import BUDGET_SHARE, BufferPlan
from simadvisor.planning.result import Planned

_USUAL_MOST = 2**18


def sample(run: Planned) -> dict[str, Any]:
    """Returns lists of equal length: at each power of two, and at the counts that the report names."""
    plan, planner = run.plan, run.planner
    limits = [limit.num_envs for limit in (plan.max_as_configured, plan.max_planned) if limit and limit.num_envs]
    most = min(max(_USUAL_MOST, 4 * plan.requested, *limits), MAX_ENVS)
    counts = sorted({plan.requested, plan.num_envs, *limits, *(2**power for power in range(most.bit_length()))})
    expected = [planner.demand.expected(count) for count in counts]
    recommended = [planner.demand.recommended(count) for count in counts]
    leanest = [planner.leanest(count) for count in counts]
    materials = run.analysis.figures.inventory.materials
    return {
        "num_envs": counts,
        "expected": {name: [row[name] for row in expected] for name in plan.buffers},
        "recommended": {name: [row[name] for row in recommended] for name in plan.buffers},
        "total_device": {
            "current": [planner.memory(count, planner.settings.at(count).current).total_device for count in counts],
            "leanest": [planner.memory(count, row).total_device for count, row in zip(counts, leanest)],
        },
        "budget_share": BUDGET_SHARE,
        "max_envs_for_materials": MAX_MATERIALS // materials if materials else None,
    }


def crossing(run: Planned, one: BufferPlan) -> int | None:
    """Returns the most envs whose expected peak the current capacity holds, or None if it holds any number."""
    name, usable = one.buffer.name, one.current % (one.buffer.limit + 1)
    low, high = 0, MAX_ENVS + 1
    while high - low > 1:
        middle = (low + high) // 2
        low, high = (middle, high) if run.planner.demand.expected(middle)[name] <= usable else (low, middle)
    return None if low == MAX_ENVS else low
