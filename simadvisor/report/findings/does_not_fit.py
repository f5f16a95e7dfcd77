"""More VRAM than the GPU has."""

from __future__ import annotations

from typing import Iterator

from simadvisor.engines.physx.memory.constants.chosen import RENDERER
from simadvisor.planning.planner import WORTH_SAVING
from simadvisor.planning.result import Planned
from simadvisor.report.findings.model import Rule, listed
from simadvisor.report.findings.wording import hedge
from simadvisor.support import shell
from simadvisor.support.notes import Finding
from simadvisor.support.units import format_size

RULE = Rule(
    "does-not-fit",
    "error",
    "the run needs more VRAM than the GPU has",
    """The budget is the GPU's total memory less 5%. It must hold PhysX, the host application that runs PhysX (such as
    Isaac Sim), the cameras and the learner. When PhysX runs out it aborts, or Isaac Sim falls back to slow CPU physics.
    Where the GPU uses the machine's RAM, as on DGX Spark, the budget is 80% of that, and pinned RAM counts too.

    The plan first lowers capacities, then caps the env count to one that the learner accepts. It never changes the
    minibatch size; where no valid count fits, the help line names a size that would allow one.

    The host application, cameras and learner are assumed, not measured. If you know better, set `host_memory`,
    `camera_memory` or `learner_memory`. This is only a warning where the run fits until its capacities are raised.""",
)


def check(run: Planned) -> Iterator[Finding]:
    plan = run.plan
    if plan.budget is None:
        return
    over = "memory" in plan.faults
    capped = plan.num_envs < plan.requested and plan.max_planned and plan.max_planned.reason == "memory"
    if not (over or capped or "memory" in plan.remaining_faults):
        return
    need = f"about {format_size(run.planner.spent(plan.current_memory))} of VRAM as configured,"
    headless = f" Running headless, with no video, would save {format_size(RENDERER)}." if _pays_for_viewer(run) else ""
    yield RULE.found(
        f"{plan.requested:,} envs need {need if over else 'larger capacities, and with those'} more than the "
        f"{format_size(plan.budget)} that the GPU can spare.{hedge(run)}",
        _help(run) + _kept_large(run) + headless,
        level="error" if over else "warning",
    )


def _kept_large(run: Planned) -> str:
    """Returns a sentence, with a leading space, if memory goes to values that the plan may not lower."""
    settings, plan = run.job.settings, run.plan
    kept = [one for one in plan.buffers.values() if one.buffer.key in settings.never_lowered and one.key]
    least = {**plan.capacities, **{one.buffer.key: min(one.planned, one.recommended) for one in kept}}
    saved = plan.planned_memory.total_device - run.planner.memory(plan.num_envs, least).total_device
    if saved < WORTH_SAVING:
        return ""
    keys = listed(list(dict.fromkeys(str(one.key) for one in kept if one.recommended < one.planned)))
    return f" On Isaac Gym the plan never lowers {keys}; smaller values of your own could save {format_size(saved)}."


def _pays_for_viewer(run: Planned) -> bool:
    return run.job.viewer and not run.job.cameras and run.planner.process.host_memory is None


def _help(run: Planned) -> str:
    plan, learner = run.plan, run.job.learner
    if "memory" not in plan.remaining_faults:
        start = f"Run {plan.num_envs:,} envs, with the" if plan.num_envs < plan.requested else "Use the"
        return f"{start} planned capacities: that takes {format_size(run.planner.spent(plan.planned_memory))}."
    if plan.max_planned and plan.max_planned.num_envs:
        return f"Run at most {plan.max_planned.num_envs:,} envs, or use a larger GPU."
    if not plan.largest_fitting:
        return "Not even one env fits. Use a larger GPU, or set `host_memory` if the host application takes less."
    # A power of two has a minibatch size that is a round number too.
    count = 1 << (plan.largest_fitting.bit_length() - 1)
    overrides = shell.join(learner.minibatch_overrides(count))
    fact = f"Up to {plan.largest_fitting:,} envs fit, but {learner.title} needs at least {learner.round_up(1):,}."
    return f"{fact} Run {count:,} with `{overrides}`." if overrides else f"{fact} Use a larger GPU."
