"""Phrases that several checks share."""

from __future__ import annotations

from simadvisor import physx
from simadvisor.planning.planner import BufferPlan
from simadvisor.planning.result import Planned
from simadvisor.support.units import format_size


def amount(buffer: physx.Buffer, value: int) -> str:
    return format_size(value) if buffer.in_bytes else f"{value:,}"


def subject(one: BufferPlan) -> str:
    """Names a buffer by its `gpu_*` key, and by the config's own key where that is another."""
    own = one.key and one.key.rpartition(".")[2]
    return f"`{one.buffer.key}`" + (f" (set by `{own}`)" if own and not one.buffer.key.endswith(own) else "")


def remedy(run: Planned, one: BufferPlan) -> str:
    """Says how to give a buffer that is too small the room that it needs."""
    changes = run.job.settings.changes({**run.job.settings.current, one.buffer.key: one.planned})
    if one.planned > one.current and changes:
        values = " and ".join(f"`{change.key}` to {change.new}" for change in changes)
        cap = f", and run {run.plan.num_envs:,} envs" if run.plan.verdict == "capped" else ""
        return f"Set {values}{cap}."
    if one.recommended > one.buffer.limit or one.planned >= one.recommended:
        return "Run fewer envs, or make the scene need less."
    return f"Give it at least {one.recommended}, or run fewer envs."


def hedge(run: Planned) -> str:
    """Returns a sentence, with a leading space, if the demand is not from the real geometry; else ""."""
    return {"guess": " This rests on a guessed scene.", "profile": " This rests on stock profiles."}.get(run.basis, "")
