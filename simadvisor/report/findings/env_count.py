"""Findings on an env count that the GPU, the RAM or the learner cannot take."""

from __future__ import annotations

from dataclasses import replace
from typing import Iterator

from simadvisor.planning.process import RENDERER
from simadvisor.planning.result import Planned
from simadvisor.report.findings.wording import hedge
from simadvisor.support import shell
from simadvisor.support.gpus import host_ram
from simadvisor.support.notes import Problem, Rule, finds, listed
from simadvisor.support.units import format_size

RULES: list[Rule] = []

_BUSY_SHARE = 0.25  # Of the GPU, held by others.
_USABLE_SHARE = 0.9  # Of the RAM.


@finds(RULES, "does-not-fit", "error", "the run needs more VRAM than the GPU has")
def _too_large_for_the_gpu(run: Planned) -> Iterator[Problem]:
    """The engine, its host application, the cameras and the learner must fit in 95% of the GPU, or in 80% of the RAM
    where the GPU uses that. The plan first lowers capacities. Then it caps the env count to a round one that the
    learner accepts, with a wider margin for the estimate's error.

    All but the engine's memory is assumed. If you know better, set `host_memory`, `camera_memory` or `learner_memory`.
    This is only a warning where the run fits until its capacities are raised."""
    plan = run.plan
    if plan.budget is None:
        return
    over = "memory" in plan.faults
    if not (over or plan.capped_by == "memory" or "memory" in plan.remaining_faults):
        return
    need = f"about {format_size(run.planner.spent(plan.current_memory))} of VRAM as configured,"
    headless = f" Running headless, with no video, would save {format_size(RENDERER)}." if _pays_for_viewer(run) else ""
    yield Problem(
        f"{plan.requested:,} envs need {need if over else 'larger capacities, and with those'} more than the "
        f"{format_size(plan.budget)} that the GPU can spare.{hedge(run)}",
        _help(run) + _kept_large(run) + headless,
        level="error" if over else "warning",
    )


def _kept_large(run: Planned) -> str:
    """Returns a sentence, with a leading space, if envs are lost to values that the plan may not lower."""
    plan, settings = run.plan, replace(run.planner.settings.untyped(), never_lowered=frozenset(), at_least={})
    lean = replace(run.planner, settings=settings, known=True, may_lower=True).plan(plan.requested)
    if lean.remaining_faults or run.planner.runs_as_planned(lean.num_envs):
        return ""
    there, fact = settings.at(lean.num_envs), f" With smaller buffers, {lean.num_envs:,} envs would fit"
    changes, own = there.changes(lean.capacities), run.planner.capacities_for(lean.num_envs)
    if settings.assumed or run.basis == "guess":  # No value can be vouched for.
        keys = dict.fromkeys(path for key, path in there.keys.items() if lean.capacities[key] < own[key])
        return f"{fact}, but the plan never lowers {listed(list(keys))}." if keys else ""
    words = shell.join([one.override for one in (*changes, *there.env_changes(plan.requested, lean.num_envs))])
    return f"{fact}. If the scene needs no more than is expected, use `{words}`."


def _pays_for_viewer(run: Planned) -> bool:
    return run.job.viewer and not run.job.cameras and run.planner.process.host_memory is None


def _help(run: Planned) -> str:
    plan, learner = run.plan, run.job.learner
    if "memory" not in plan.remaining_faults:
        start = f"Run {plan.num_envs:,} envs, with the" if plan.num_envs < plan.requested else "Use the"
        return f"{start} planned capacities: that takes {format_size(run.planner.spent(plan.planned_memory))}."
    if plan.max_planned and plan.max_planned.num_envs:
        return f"Run at most {plan.max_planned.num_envs:,} envs, or use a larger GPU."
    if plan.max_planned and plan.max_planned.reason != "memory":
        return "Run fewer envs, or use a larger GPU."
    if not plan.largest_fitting:
        return "Not even one env fits. Use a larger GPU, or set `host_memory` if the host application takes less."
    # A power of two has a minibatch size that is a round number too.
    count = 1 << (plan.largest_fitting.bit_length() - 1)
    overrides = shell.join(learner.minibatch_overrides(count))
    fact = f"Up to {plan.largest_fitting:,} envs fit, but {learner.title} needs at least {learner.round_up(1):,}."
    return f"{fact} Run {count:,} with `{overrides}`." if overrides else f"{fact} Use a larger GPU."


@finds(RULES, "invalid-env-count", "warning", "the learner will reject the env count")
def _rejected_by_the_learner(run: Planned) -> Iterator[Problem]:
    """rl_games, and learners like it, need `horizon_length` times the env count to be a multiple of `minibatch_size`.
    Others need enough samples to fill their minibatches. Use a count or the minibatch size that the help line names.
    The plan changes neither for this reason, since both change how the policy learns."""
    learner, count = run.job.learner, run.plan.requested
    if learner.accepts(count):
        return
    rule = f"at least {learner.round_up(1):,}" if count < learner.minimum else f"a multiple of {learner.step:,}"
    nearest = " or ".join(f"{one:,}" for one in (learner.round_down(count), learner.round_up(count)) if one)
    overrides = shell.join(learner.minibatch_overrides(count))
    other = f", or set `{overrides}`" if overrides else ""
    subject = learner.title if learner.name else "The learner"
    verb = "may" if learner.rule_is_inferred and count % learner.fixed_step == 0 else "will"
    yield Problem(
        f"{subject} {verb} reject {count:,} envs: with its minibatches the count must be {rule}.",
        f"Run {nearest} envs{other}.",
        where=run.job.settings.num_envs_key,
    )


@finds(RULES, "gpu-busy", "warning", "other processes are using the GPU")
def _gpu_in_use(run: Planned) -> Iterator[Problem]:
    """The plan is for the GPU's total memory, so that reruns and ranks agree. Other processes hold a quarter of it, or
    more than the run leaves. `nvidia-smi` lists them. To plan for what is left, give its size as `gpu`."""
    gpu, need = run.gpu, run.plan.planned_memory.total_device
    if gpu is None or not gpu.used:
        return
    free = max(gpu.total - gpu.used, 0)
    crowded_out = free < need <= gpu.total
    if crowded_out or gpu.used >= _BUSY_SHARE * gpu.total:
        yield Problem(
            f"Other processes hold {format_size(gpu.used)} of the {gpu.name}. The run needs about {format_size(need)}, "
            f"and {'only ' if free < need else ''}{format_size(free)} is free.",
            f"Stop them, or plan for what is free by setting `gpu` to {free >> 20}MiB.",
        )


@finds(RULES, "pinned-memory", "warning", "the run needs more RAM than this machine has")
def _too_large_for_the_ram(run: Planned) -> Iterator[Problem]:
    """PhysX mirrors its buffers in pinned RAM, which cannot be swapped out. With too little, an allocation fails or
    the process is killed. The warning comes at 90% of the machine's or container's RAM. Each rank pins a copy."""
    host = host_ram()
    now, planned = run.plan.current_memory.pinned, run.plan.planned_memory.pinned
    if max(now, planned) <= _USABLE_SHARE * host:
        return
    cured = planned <= _USABLE_SHARE * host
    yield Problem(
        f"As {'configured' if cured else 'planned'}, PhysX locks {format_size(now if cured else planned)} of RAM, "
        f"and this machine has {format_size(host)}.",
        f"Use the plan, which needs {format_size(planned)}." if cured else "Run fewer envs, or use more RAM.",
    )
