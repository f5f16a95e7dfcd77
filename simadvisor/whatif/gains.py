"""Turns the figures of each change that was tried into envs and bytes gained on this GPU, and ranks them."""

from __future__ import annotations

from dataclasses import replace
from typing import Callable, NamedTuple

from simadvisor.job.options import MAX_ENVS
from simadvisor.planning.analysis import TriedChange
from simadvisor.planning.planner import Limit
from simadvisor.planning.result import Planned

_WORTH_DOING = 0.05  # A smaller gain is within the model's error.
_PRECISION = 0.01  # Of an env count. The search runs even when the analysis is cached, so it is kept short.


class Gain(NamedTuple):
    """The limits are as in `Plan`, after the change. Bytes are saved at the planned env count."""

    trial: TriedChange
    max_as_configured: int | None
    max_planned: int | None
    device_saved: int
    pinned_saved: int


def ranked(run: Planned) -> list[Gain]:
    """Returns the changes that gain something: first by the envs that then fit, then by memory."""
    plan = run.plan

    def more(after: int | None, before: Limit | None) -> float:
        return after / max(before.num_envs, 1) - 1 if after and before else 0.0

    def merits(gain: Gain) -> tuple[float, float, float]:
        saved = gain.device_saved / plan.planned_memory.total_device
        return more(gain.max_planned, plan.max_planned), saved, more(gain.max_as_configured, plan.max_as_configured)

    gains = [_gain(run, trial) for trial in run.analysis.trials]
    worthwhile = [gain for gain in gains if max(merits(gain)) >= _WORTH_DOING and min(merits(gain)) > -_WORTH_DOING]
    return sorted(worthwhile, key=merits, reverse=True)


def _gain(run: Planned, trial: TriedChange) -> Gain:
    plan, demand = run.plan, run.planner.demand
    # A peak from a real run is a floor for the scene as it was. It carries over in the ratio that the model gives.
    old, new = replace(demand, observations=()), replace(demand, figures=trial.figures, observations=())
    floors = tuple(
        replace(seen, value=round(seen.value * (after / before if before else 1)))
        for seen in demand.observations
        for before, after in [(old.load(seen.num_envs)[seen.buffer], new.load(seen.num_envs)[seen.buffer])]
    )
    planner = replace(run.planner, demand=replace(new, observations=floors))

    def limit(before: Limit | None, runs: Callable[[int], bool], requested: int = 0) -> int | None:
        if before is None:
            return None
        valid = planner.valid_count(_largest(runs, before.num_envs), requested)
        return max(valid, before.num_envs) if runs(max(before.num_envs, 1)) else valid

    memory = planner.memory(plan.num_envs, planner.capacities_for(plan.num_envs))
    return Gain(
        trial,
        limit(plan.max_as_configured, planner.runs_as_configured),
        limit(plan.max_planned, planner.runs_as_planned, plan.requested),
        plan.planned_memory.total_device - memory.total_device,
        plan.planned_memory.pinned - memory.pinned,
    )


def _largest(runs: Callable[[int], bool], near: int) -> int:
    """Returns a count that runs, within `_PRECISION` of the largest; or 0."""
    low, high = 0, max(near, 1)
    while high <= MAX_ENVS and runs(high):
        low, high = high, 2 * high
    high = min(high, MAX_ENVS + 1)
    while high - low > max(_PRECISION * low, 1):
        middle = (low + high) // 2
        low, high = (middle, high) if runs(middle) else (low, middle)
    return low
