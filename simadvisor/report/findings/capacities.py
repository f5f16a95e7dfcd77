"""Findings on capacities that are too small, too large or out of the plan's reach."""

from __future__ import annotations

from dataclasses import replace
from typing import Iterator

from simadvisor.planning.result import Planned
from simadvisor.report.findings.wording import amount, hedge, named, remedy, subject, will
from simadvisor.support.notes import Problem, Rule, finds, listed
from simadvisor.support.units import format_size

RULES: list[Rule] = []


@finds(RULES, "buffer-overflow", "error", "a buffer is smaller than the run is expected to need")
def _overflowing(run: Planned) -> Iterator[Problem]:
    """Each of the engine's buffers has a fixed size, its capacity. What does not fit is dropped, so objects sink or
    fall through the ground, or the run crashes. One overflow hides the next, so use all of the report's overrides, or
    `+advisor=on`, which writes them. This is only a warning where the capacity is assumed."""
    plan = run.plan
    expected, current = run.planner.demand.expected(plan.requested), run.job.settings.at(plan.requested).current
    effect = "crash or drop collisions" if run.job.engine.overflow_can_crash else "drop collisions"
    for name, one in plan.buffers.items():
        if current[one.buffer.key] < expected[name]:
            sure, size = name in plan.faults, amount(one.buffer, current[one.buffer.key])
            yield Problem(
                f"{subject(one)} {'holds' if sure else 'is assumed to hold'} {size}, but {plan.requested:,} envs need "
                f"about {amount(one.buffer, expected[name])}, so {run.job.engine.title} {will(run, one)} {effect}."
                f"{hedge(run)}",
                remedy(run, one),
                where=one.key,
                level="error" if sure else "warning",
            )


@finds(RULES, "capacity-wraps", "error", "a capacity is too large for the engine, which reads it as a small one")
def _wrapping(run: Planned) -> Iterator[Problem]:
    """A size over the engine's limit wraps around, so the buffer is smaller. Use the recommended value."""
    for one in run.plan.buffers.values():
        limit = one.buffer.limit
        if one.current > limit:
            yield Problem(
                f"{subject(one)} is {one.current:,}, over {run.job.engine.title}'s limit of {limit:,}, "
                f"so it wraps around and holds only {one.current % (limit + 1):,}.",
                f"Set it to {one.planned if one.planned <= limit else min(one.recommended, limit)}.",
                where=one.key,
            )


@finds(RULES, "typed-value-overflows", "warning", "a capacity typed on the command line is kept, and will overflow")
def _typed_too_small(run: Planned) -> Iterator[Problem]:
    """A capacity that you type is never changed by the plan, and this one is under the expected peak. Leave the
    override out, or type the recommended value."""
    typed = run.job.settings.typed
    short = [one for one in run.plan.buffers.values() if one.buffer.key in typed and one.planned < one.expected]
    # One of Isaac Gym's keys sizes several buffers. The one that is furthest short speaks for them.
    worst = {one.key: one for one in sorted(short, key=lambda one: one.recommended / max(one.planned, 1))}
    for key, one in worst.items():
        fate = "will have to grow" if run.job.can_grow else f"{will(run, one)} overflow"
        yield Problem(
            f"`{key}` was typed on the command line, so it is kept, but it {fate}: it gives "
            f"{amount(one.buffer, one.planned)} where about {amount(one.buffer, one.expected)} is needed.",
            f"Leave that override out, or raise it until it gives {one.recommended}.",
            where=key,
        )


@finds(RULES, "no-key-for-buffer", "warning", "a buffer will overflow, and the config has no key that sets it")
def _without_a_key(run: Planned) -> Iterator[Problem]:
    """The plan cannot raise a capacity that the framework takes no key for. Set it in the task's code, as the help
    line says, and give that value with `--capacity KEY=VALUE`. Or run fewer envs."""
    for one in run.plan.buffers.values():
        if one.key is None and one.planned < one.expected:
            yield Problem(
                f"The config has no key for `{one.buffer.key}`, so it stays at {amount(one.buffer, one.planned)} "
                f"and {will(run, one)} overflow: about {amount(one.buffer, one.expected)} is needed.",
                f"Set `{run.job.engine.setting_in_code(one.buffer)}` to "
                f"{min(one.recommended, one.buffer.limit)} in the task's code, or run fewer envs.",
                where=one.buffer.key,
            )


@finds(RULES, "beyond-engine-limit", "warning", "a buffer needs more than the engine can allocate")
def _beyond_the_limit(run: Planned) -> Iterator[Problem]:
    """The recommended value at this env count is over the engine's limit, so no setting is safe on any GPU, and the
    plan caps the count. The usual cause is envs that share space."""
    recommended = run.planner.demand.recommended(run.plan.requested)
    for name, one in run.plan.buffers.items():
        if recommended[name] > one.buffer.limit:
            yield Problem(
                f"At {run.plan.requested:,} envs {named(one)} should be {amount(one.buffer, recommended[name])}, "
                f"but {run.job.engine.title} takes at most {amount(one.buffer, one.buffer.limit)}.",
                "Run fewer envs, or make the scene need less.",
                where=one.key,
            )


@finds(RULES, "buffer-tight", "warning", "a buffer is large enough, but has little room to spare")
def _tight(run: Planned) -> Iterator[Problem]:
    """The run is expected to start, but a policy that learns to grasp, walk or fall makes more contacts, so it may
    overflow hours later. The recommended value allows for that. Use the override that the report prints."""
    requested = run.planner.demand.expected(run.plan.requested)
    for name, one in run.plan.buffers.items():
        if one.status == "tight" and requested[name] <= one.current <= one.buffer.limit:
            yield Problem(
                f"{subject(one)} holds {amount(one.buffer, one.current)}, which leaves too little room over the "
                f"{amount(one.buffer, one.expected)} that {run.plan.num_envs:,} envs are expected to need.{hedge(run)}",
                remedy(run, one),
                where=one.key,
            )


@finds(RULES, "buffer-waste", "warning", "a buffer is so large that it wastes memory")
def _wasteful(run: Planned) -> Iterator[Problem]:
    """The engine allocates each buffer in full, used or not, and that memory could hold more envs. The new value is
    several times the expected peak, and over any real peak that is known for the task. `--no-lower`, or
    `advisor.lower=false`, keeps the old one."""
    plan = run.plan
    for one in plan.buffers.values():
        if one.status != "oversized" or one.current > one.buffer.limit:
            continue
        lowered = one.planned < one.current
        enough = one.planned if lowered else run.planner.roomy(one.buffer, plan.num_envs)
        large, small = (
            run.planner.memory(plan.num_envs, {**plan.capacities, one.buffer.key: value})
            for value in (one.current, enough)
        )
        pinned = f" and {format_size(large.pinned - small.pinned)} of pinned RAM" if large.pinned else ""
        written = run.job.settings.at(plan.num_envs).as_written(one.buffer.key, enough)
        yield Problem(
            f"{subject(one)} holds {amount(one.buffer, one.current)} for an expected peak of "
            f"{amount(one.buffer, one.expected)}, which wastes "
            f"{format_size(large.engine_device - small.engine_device)} of VRAM{pinned}.",
            f"Set `{one.key}` to {written}." if lowered and one.key else f"It can be lowered as far as {enough}.",
            where=one.key,
        )


@finds(RULES, "lowered-to-fit", "warning", "capacities were lowered further than usual, to fit the GPU")
def _lowered_to_fit(run: Planned) -> Iterator[Problem]:
    """Before it gives up any envs, the plan lowers capacities as far as the recommended values. Those are at least 1.5
    times the expected peaks, but leave less room for what a reset or a trained policy may do. Train with `+advisor=on`
    or under `simadvisor run`, so that no overflow goes unseen."""
    buffers = [run.plan.buffers[name] for name in run.plan.lowered_to_fit]
    keys = list(dict.fromkeys((one.key or one.buffer.key).rpartition(".")[2] for one in buffers))
    if keys and "memory" not in run.plan.remaining_faults:
        kept = replace(run.planner, may_lower=False).plan(run.plan.requested)
        fewer = f"To run {kept.num_envs:,} envs instead, pass `--no-lower` or `advisor.lower=false`."
        yield Problem(
            f"To fit the GPU, the plan leaves less spare room than usual in {listed(keys)}.",
            fewer if kept.verdict == "capped" else "For more room, run fewer envs or use a larger GPU.",
        )
