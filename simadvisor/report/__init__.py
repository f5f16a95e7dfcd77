"""Text, JSON and HTML of one result."""

from __future__ import annotations

from dataclasses import asdict
from typing import Any

from simadvisor.result import Result


def to_json(result: Result) -> dict[str, Any]:
    plan, job = result.plan, result.job
    limits = (plan.max_as_configured, plan.max_planned) if plan else (None, None)
    memories = {"current": plan.current_memory, "planned": plan.planned_memory} if plan else {}
    return {
        "schema": 1,
        "framework": job.framework,
        "task": job.task,
        "verdict": plan.verdict if plan else "not_applicable",
        "num_envs": {
            "requested": job.num_envs,
            "planned": plan.num_envs if plan else job.num_envs,
            "max_as_configured": limits[0] and limits[0].num_envs,
            "max_planned": limits[1] and limits[1].num_envs,
        },
        "buffers": {
            name: {**{key: value for key, value in vars(one).items() if key != "buffer"}, "stage": one.buffer.stage}
            for name, one in (plan.buffers if plan else {}).items()
        },
        "memory": {
            when: {"physx_device": one.physx_device, "pinned": one.pinned, "total_device": one.total_device}
            for when, one in memories.items()
        },
        "overrides": [change.override for change in result.changes],
        "assets": [asdict(row) for row in (result.analysis.assets if result.analysis else ())],
        "findings": [{**asdict(note), "level": "warning"} for note in result.notes],
    }


def to_text(data: dict[str, Any], colour: bool = False, applied: bool = False) -> str:
    rows = [
        f"{name}: {one['status']}, {one['current']:,} -> {one['planned']:,}" for name, one in data["buffers"].items()
    ]
    return "\n".join([f"simadvisor: {data['verdict']}", *rows, *data["overrides"]])
