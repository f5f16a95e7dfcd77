"""Phrases that several checks share."""

from __future__ import annotations

from simadvisor.engines.base import Buffer, Gap
from simadvisor.frameworks import registry
from simadvisor.planning.planner import BufferPlan
from simadvisor.planning.result import Planned
from simadvisor.support.notes import listed
from simadvisor.support.units import format_size

_MISSING = {
    "guess": "No file was read for {}, so a guess stands in.",
    "missing-collider": "A collision mesh could not be read, so its shapes are not counted.",
    "unlisted-actors": "The task may make actors or shapes that are not counted.",
    "unchecked-profile": "The profile for {} was never checked against the real file.",
    "blow-up": "simadvisor's trial run of the scene blew up, so more room is left and no capacity is lowered.",
    "short-episode": "The scene is so intricate that simadvisor's trial run was cut short, so no capacity is lowered.",
    "unmeasured": "No run has measured what the buffers need, so they keep their sizes.",
}


def amount(buffer: Buffer, value: int) -> str:
    return format_size(value) if buffer.in_bytes else f"{value:,}"


def subject(one: BufferPlan) -> str:
    """Names a buffer at the start of a sentence."""
    name = named(one)
    return name[0].upper() + name[1:]


def named(one: BufferPlan) -> str:
    """Names a buffer by its `gpu_*` key, unless a key of another kind sets it, as in Isaac Gym."""
    own = (one.key or "").rpartition(".")[2]
    if one.buffer.key.endswith(own) or own == "nconmax":  # A framework may leave off its start, or give it per env.
        return f"`{one.buffer.key}`"
    words = one.buffer.name.replace("found_lost", "found/lost").replace("_", " ")
    return f"the {words if one.buffer.in_bytes else f'buffer for {words}'} (set by `{own}`)"


def remedy(run: Planned, one: BufferPlan) -> str:
    """Says how to give a buffer that is too small the room that it needs."""
    settings = run.job.settings.at(run.plan.num_envs)
    changes = settings.changes({**settings.current, one.buffer.key: one.planned})
    if "memory" in run.plan.remaining_faults:
        return "A larger value alone will not help, since the run does not fit the GPU."
    if one.planned > one.current and changes:
        values = " and ".join(f"`{change.key}` to {change.new}" for change in changes)
        cap = f", and run {run.plan.num_envs:,} envs" if run.plan.num_envs < run.plan.requested else ""
        return f"Set {values}{cap}."
    if one.planned > one.current and one.buffer.key in settings.reachable:
        return "It has no key, and `+advisor=on` sizes it by itself."
    if one.recommended > one.buffer.limit or one.planned >= one.recommended:
        return "Run fewer envs, or make the scene need less."
    return f"Give it at least {one.recommended}, or run fewer envs."


def hedge(run: Planned) -> str:
    """Returns a sentence, with a leading space, if the demand is not from the real geometry; else ""."""
    if not run.job.engine.is_estimated:
        return ""
    return {"guess": " This rests on a guessed scene.", "profile": " This rests on stock profiles."}.get(run.basis, "")


def will(run: Planned, one: BufferPlan) -> str:
    """Returns "may" where a buffer's size is only assumed or its demand only guessed, else "will"."""
    return "may" if one.buffer.key in run.job.settings.assumed or run.basis == "guess" else "will"


def missing(gap: Gap) -> str:
    """Says what is not known of the scene."""
    return _MISSING[gap.kind].format(listed(gap.actors) if gap.actors else "")


def how_to_supply(run: Planned) -> str:
    """Says how to have the whole scene counted."""
    if not run.job.engine.is_estimated:
        return "Each run with `+advisor=on` measures it for the next."
    if all(gap.kind in ("blow-up", "short-episode") for gap in run.analysis.gaps):
        return "`simadvisor measure` finds the peaks on real PhysX."
    if run.basis == "capture":
        return "Capture it again with all of its files in reach, and at least one env per asset."
    if registry.framework_of(run.job).hook:
        return "One run with `+advisor=on` reads the real scene, and `advisor.capture=FILE` saves it for `check`."
    if any(gap.kind == "unlisted-actors" for gap in run.analysis.gaps):
        return "Describe the whole env with `--scene FILE`; `--asset NAME=PATH` gives one actor's file."
    return "Give the files with `--asset NAME=PATH` or `--asset-root DIR`, or the whole env with `--scene FILE`."
