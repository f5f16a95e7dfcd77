"""Joins a log's diagnosis with the estimate for the task that ran."""

from __future__ import annotations

from dataclasses import replace

from simadvisor.engines import physx
from simadvisor.engines.physx.demand.law import Observation
from simadvisor.planning.result import Result
from simadvisor.runtime.diagnose import advice, sizing
from simadvisor.runtime.diagnose.model import BUFFERS, Diagnosis
from simadvisor.support.units import format_size

# The estimate can be low, so in a run that did crash, a buffer that it puts at this share of full is a suspect.
_SUSPECT_SHARE = 0.8
_EXHAUSTED = {"memory": "physx_out_of_memory", "materials": "material_limit"}
# Smaller buffers or fewer envs leave more memory for the others, too.
_PLAN_HELPS = (*BUFFERS, *_EXHAUSTED.values(), "undetermined", "torch_out_of_memory", "renderer_resources")


def observations(diagnosis: Diagnosis, num_envs: int, current: physx.Capacities) -> tuple[Observation, ...]:
    """Returns the trusted figures of a run that had `num_envs` envs and the capacities `current`."""
    found = [
        Observation(BUFFERS[fault.cause].name, num_envs, fault.trusted)
        for fault in diagnosis.faults
        if fault.trusted and fault.cause in BUFFERS
    ]
    if diagnosis.cause in BUFFERS and diagnosis.at_least is None and diagnosis.setting:
        buffer = BUFFERS[str(diagnosis.cause)]
        found.append(Observation(buffer.name, num_envs, current[buffer.key] + 1))  # No figure, but more than it had.
    return tuple(found)


def join(diagnosis: Diagnosis, result: Result) -> Diagnosis:
    """Adds the likely cause and the plan's values. `result` has the log's `observations` as a floor."""
    notes = [note.message for note in result.notes if note.code in ("stale-calibration", "guessed-scene")]
    plan = None if result.plan is None or result.plan.remaining_faults else result.plan
    steps, faults = [], []
    for fault in diagnosis.faults:
        if fault.value and fault.cause in BUFFERS:
            key = BUFFERS[fault.cause].key
            current = result.job.settings.current[key]
            if fault.setting and current >= (fault.trusted or 0):
                notes.append(
                    f"The config's `{fault.setting}` of {current:,} is already above what the log asks for. If it has "
                    "not been changed since, the run did not use it: see whether the task's code sets its own."
                )
            if plan and plan.capacities[key] > current:
                if plan.num_envs == plan.requested:  # A capped plan's value is for fewer envs.
                    fault = replace(fault, value=plan.capacities[key])
            elif not fault.setting or current < (fault.value or 0):
                steps.append(sizing.raise_step(fault, diagnosis.framework))
        faults.append(fault)

    likely, message = _likely(result) if diagnosis.cause == "undetermined" else (None, "")
    changes = result.changes if plan and diagnosis.cause in _PLAN_HELPS else ()
    steps += [f"{one.edit.place}, set `{one.key}` to {one.new}." for one in changes if one.edit]
    overrides = tuple(change.override for change in changes if not change.edit)
    if overrides:
        steps.append("Rerun with the overrides below. `simadvisor check` with the same task explains each of them.")
    if result.plan is None:
        notes.append(f"There is no estimate for this task: {result.job.not_applicable}")
    elif plan is None:
        notes.append("No overrides are expected to make this task run; `simadvisor check` says why.")
    # Where there is no sign that a value is at fault, what the log suggests comes first.
    values_first = likely or diagnosis.cause == "physx_out_of_memory" or (faults and faults[0].value)
    return replace(
        diagnosis,
        faults=tuple(faults),
        message=f"{diagnosis.message} {message}".strip(),
        help=(*steps, *diagnosis.help) if values_first else (*diagnosis.help, *steps),
        notes=(*diagnosis.notes, *notes),
        likely_cause=likely,
        overrides=overrides,
    )


def _likely(result: Result) -> tuple[str | None, str]:
    """Returns the cause that the estimate points to, if any, and a sentence on it."""
    plan, demand, current = result.plan, result.demand, result.job.settings.current
    if plan is None or demand is None:
        return None, ""
    lead = f"By the estimate for {plan.requested:,} envs,"
    # These two run out as the scene is made, before any buffer can overflow.
    if "memory" in plan.faults:
        needed, budget = format_size(plan.current_memory.total_device), format_size(plan.budget or 0)
        return _EXHAUSTED["memory"], f"{lead} memory likely ran out: {needed} is needed, of a budget of {budget}."
    if "materials" in plan.faults:
        return _EXHAUSTED["materials"], f"{lead} the scene likely has more materials than PhysX allows."
    expected = demand.expected(plan.requested)
    figures = {
        cause: (expected[buffer.name], current[buffer.key] % (buffer.limit + 1))  # A value over the limit wraps.
        for cause, buffer in BUFFERS.items()
        if buffer.name in expected
    }
    shares = {cause: need / max(held, 1) for cause, (need, held) in figures.items()}
    suspects = sorted((cause for cause in shares if shares[cause] >= _SUSPECT_SHARE), key=lambda cause: -shares[cause])
    if not suspects:
        memory = "memory should suffice" if plan.budget else "`--gpu` would have memory checked too"
        return None, f"{lead} no buffer should overflow, and {memory}."
    need, held = figures[suspects[0]]
    others = ", the ".join(map(advice.buffer_name, suspects[1:]))
    return suspects[0], (
        f"{lead} the likely cause is the {advice.buffer_name(suspects[0])}: it holds {held:,}, and about {need:,} are "
        "needed. The log does not prove this." + (f" Also short or nearly so: the {others}." if others else "")
    )
