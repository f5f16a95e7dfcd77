"""Turns the figures of a changed scene into envs and bytes gained on this GPU, and ranks the changes."""

from __future__ import annotations

from dataclasses import replace
from typing import Callable, Iterable

from simadvisor.changes.ways import Ways
from simadvisor.engines.physx.demand.figures import Figures
from simadvisor.job.options import MAX_ENVS
from simadvisor.planning.offers import Gain, Offer, Offers
from simadvisor.planning.planner import Limit, Planner
from simadvisor.planning.result import Planned

_WORTH_DOING = 0.05  # A smaller gain is within the model's error.
_PRECISION = 0.01  # Of an env count. The search runs even when the analysis is cached, so it is kept short.


def ways_of(run: Planned) -> Ways:
    return Ways(run.job, run.options, {row.name: row.path for row in run.analysis.assets if row.source == "file"})


def rough_offers(run: Planned) -> Offers:
    """Returns the changes that can be made, by their rough figures."""
    ways = ways_of(run)
    tried = [(ways.recipe(trial.change), trial.figures) for trial in run.analysis.trials]
    offers = [Offer((one.change,), one.way, roughly(run, figures), exact=False) for one, figures in tried if one]
    return Offers(ranked(run, offers))


def ranked(run: Planned, offers: Iterable[Offer]) -> tuple[Offer, ...]:
    """Returns those that gain something: first by the envs that then fit, then by memory."""
    worthwhile = [one for one in offers if is_worthwhile(run, one.gain)]
    return tuple(sorted(worthwhile, key=lambda one: merits(run, one.gain), reverse=True))


def is_worthwhile(run: Planned, gain: Gain) -> bool:
    return max(merits(run, gain)) >= _WORTH_DOING and min(merits(run, gain)) > -_WORTH_DOING


def merits(run: Planned, gain: Gain) -> tuple[float, float, float]:
    """Returns what is gained, as shares: of the envs as planned, of the VRAM, and of the envs as configured."""
    plan = run.plan

    def more(after: int | None, before: Limit | None) -> float:
        return after / max(before.num_envs, 1) - 1 if after and before else 0.0

    saved = gain.device_saved / plan.planned_memory.total_device
    return more(gain.max_planned, plan.max_planned), saved, more(gain.max_as_configured, plan.max_as_configured)


def between(run: Planned, changed: Planned) -> Gain:
    """Returns the gain of a task that has been planned for in full."""
    limits = changed.plan.max_as_configured, changed.plan.max_planned
    return Gain(*(limit and limit.num_envs for limit in limits), *_saved(run, changed.planner))  # type: ignore[call-arg, arg-type]


def roughly(run: Planned, figures: Figures) -> Gain:
    """Returns the gain if only the figures change."""
    plan, demand = run.plan, run.planner.demand
    # A peak from a real run is a floor for the scene as it was. It carries over in the ratio that the model gives.
    old, new = replace(demand, observations=()), replace(demand, figures=figures, observations=())
    floors = tuple(
        replace(seen, value=round(seen.value * (after / before if before else 1)))
        for seen in demand.observations
        for before, after in [(old.load(seen.num_envs)[seen.buffer], new.load(seen.num_envs)[seen.buffer])]
    )
    others = tuple(replace(one, figures=figures) for one in run.planner.also_possible)
    planner = replace(run.planner, demand=replace(new, observations=floors), also_possible=others)

    def limit(before: Limit | None, runs: Callable[[int], bool]) -> int | None:
        if before is None:
            return None
        valid = planner.learner.round_down(_largest(runs, before.num_envs)) or 0
        return max(valid, before.num_envs) if runs(max(before.num_envs, 1)) else valid

    configured = limit(plan.max_as_configured, planner.runs_as_configured)
    return Gain(configured, limit(plan.max_planned, planner.runs_as_planned), *_saved(run, planner))


def _saved(run: Planned, planner: Planner) -> tuple[int, int]:
    count, before = run.plan.num_envs, run.plan.planned_memory
    after = planner.memory(count, planner.capacities_for(count))
    return before.total_device - after.total_device, before.pinned - after.pinned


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
