"""Makes each promising change in memory, plans for the changed task as `check` will, and ranks the gains."""

from __future__ import annotations

import math
from dataclasses import replace
from typing import TYPE_CHECKING, Mapping, Sequence

from simadvisor.changes import codes
from simadvisor.changes.task_edits import TaskEdits
from simadvisor.engines.base import Analysis, Peak
from simadvisor.engines.physx import PhysX
from simadvisor.errors import AdvisorError
from simadvisor.job.editor import Edits
from simadvisor.job.model import Job
from simadvisor.job.options import Options
from simadvisor.pipeline.advise import plan
from simadvisor.pipeline.estimate import Estimate, Reader, cached, estimate, for_a_capture
from simadvisor.planning.peak_store import Peaks
from simadvisor.planning.planner import Limit
from simadvisor.planning.result import Gain, Goal, Planned, Result, WhatIf
from simadvisor.scene.assets.finder import locate_files
from simadvisor.scene.spec import Change

if TYPE_CHECKING:
    from simadvisor.scene.build import Files

_LEAST_PROMISE = 0.15
_WORTH_DOING = 0.05  # A smaller gain is within the model's error.
# For the scene itself and all its changed forms, in the unit of `Analysis.work`. Work is counted and not timed, so that
# the same scene always gets the same advice.
_BUDGET = 75_000_000


def with_what_if(result: Result, job: Job, reader: Reader) -> Result:
    """Returns the result with the changes that are worth making. `job` is the one that was advised on."""
    run = result.planned
    if run is None or not isinstance(run.job.engine, PhysX):
        return result
    comparison, goal = _Comparison(job, _baseline(run), reader), _goal(run)
    promising = [change for change in _proposed(run, reader) if change.promise >= _LEAST_PROMISE]
    each = comparison.try_each(promising, goal)
    return replace(result, what_if=WhatIf(each, goal and comparison.try_together(each, goal), goal))


def _proposed(run: Planned, reader: Reader) -> tuple[Change, ...]:
    def find(files: Files) -> tuple[tuple[Change, ...], Mapping[str, str]]:
        from simadvisor.changes.propose import AnalysedScene, propose  # It imports numpy.

        analysed = AnalysedScene.of(run, files, reader.cooked)
        return tuple(propose(analysed)), {**run.analysis.files, **analysed.scene.model.files}

    return cached("changes", run.job, run.options, locate_files(run.job.scene)[0], reader, find)


def _goal(run: Planned) -> Goal | None:
    """Returns which of the two limits on the env count to raise, if either is under the count that was asked for."""
    most, requested = run.plan.max_planned, run.plan.requested
    if most and most.num_envs < requested and run.plan.verdict in ("capped", "does_not_fit"):
        return "planned"
    return "as_configured" if run.plan.faults else None


def _baseline(run: Planned) -> Planned:
    """Returns the unchanged task, planned for just as a changed one will be.

    The plan for a remembered scene keeps room for the config's scene too. Giving that up is no gain of a change's.
    """
    if not (run.job.scene.capture and run.planner.also_possible):
        return run
    peaks = _peaks(run, run.planner.demand.peaks)
    alone = plan(Estimate(run.job, run.analysis, {}, peaks, ()), run.options, run.gpu, run.plan.num_envs).planned
    assert alone is not None
    return alone


class _Comparison:
    """Tries changes to one task, as far as the budget goes. All gains are counted from `run`."""

    def __init__(self, job: Job, run: Planned, reader: Reader) -> None:
        self._job, self._run, self._reader = job, run, reader
        self._is_built = bool(run.job.scene.capture)
        self._spent = run.analysis.work

    def try_each(self, changes: Sequence[Change], goal: Goal | None) -> tuple[Gain, ...]:
        """Returns the gains of those that can be made in this task and are worth making, the best first."""
        task = TaskEdits.of(self._run)
        gains: list[Gain] = []
        for number, edits in enumerate(filter(None, map(task.for_change, changes))):
            # The first is always tried. After the second, one estimate is kept back for trying the best ones together.
            is_short = goal is not None and not self._reaching(gains, goal)
            estimates = 2 if number > 1 and is_short else 1
            if number and not self._can_afford(estimates):
                break
            if gain := self._try(edits):
                gains.append(gain)
        return tuple(sorted(gains, key=self._shares, reverse=True))

    def try_together(self, each: Sequence[Gain], goal: Goal) -> Gain | None:
        """Returns the gain of the fewest changes that reach the env count asked for, or else of those nearest to it."""
        old = self._run.plan
        before = (old.largest_fitting if goal == "planned" else _count(old.max_as_configured)) or 1
        helpful = [one for one in each if one.most(goal) > before]
        if reaching := self._reaching(helpful, goal):
            return reaching[0]
        best: dict[object, Gain] = {}  # Of each group of alternatives.
        for one in sorted(helpful, key=lambda one: -one.most(goal)):
            best.setdefault(codes.ALTERNATIVES.get(one.codes[0], one.codes), one)
        usable = list(best.values())
        ratios = [one.most(goal) / before for one in usable]
        counts = range(2, len(usable) + 1)
        enough = [count for count in counts if before * math.prod(ratios[:count]) >= self._wanted(goal)]
        tried = usable[:1]
        # First as many as would do if their gains multiplied, and then all of them.
        for count in sorted({*enough[:1], *counts[-1:]}):
            if self._reaching(tried, goal) or not self._can_afford(1):
                break
            if gain := self._try(sum((one.edits for one in usable[:count]), Edits())):
                tried.append(gain)
        return max(tried, key=lambda one: one.most(goal), default=None)

    def _can_afford(self, estimates: int) -> bool:
        return self._spent + estimates * self._run.analysis.work <= _BUDGET

    def _try(self, edits: Edits) -> Gain | None:
        """Returns None if the edits are not worth making."""
        self._reader.progress(f"trying {' with '.join(one.code for one in edits.changes)}")
        try:
            changed, options = self._estimate(edits)
        except AdvisorError:  # A change can take a scene past a limit.
            return None
        self._spent += changed.analysis.work
        made = {one.code: one for one in changed.analysis.made}
        if not edits.settings and any(one.change.code not in made for one in edits.in_files):
            return None  # It came to nothing in the file.
        edits = replace(edits, changes=tuple(made.get(one.code, one) for one in edits.changes))
        # `check` will have no real peaks for the changed task, but losing those is no gain of the change's.
        with_peaks = self._gain(edits, changed, options, self._scaled_peaks(changed))
        if not self._is_worthwhile(with_peaks):
            return None
        if self._is_built:
            return with_peaks
        as_checked = self._gain(edits, changed, options, changed.peaks.floors)
        return replace(as_checked, exact=True) if self._is_worthwhile(as_checked) else None

    def _estimate(self, edits: Edits) -> tuple[Estimate, Options]:
        """Returns the estimate of the changed task, and its options."""
        if self._is_built:  # The config's keys have no bearing on it, so its layout is changed by options.
            layout = next((one.parameters for one in edits.changes if one.code in codes.OF_LAYOUT), {})
            job, options = self._run.job, for_a_capture(replace(self._run.options, **layout))
        else:
            scene = self._job.editor.reread(edits.settings) if edits.settings else self._job.scene
            for edited in edits.unseen:
                scene = edited(scene)
            job, options = replace(self._job, scene=scene), replace(self._run.options, **edits.options)

        def analyse(job: Job, files: Files, reader: Reader) -> Analysis:
            from simadvisor.changes.changed_scene import analyse_changed  # It imports numpy.

            return analyse_changed(edits, job, files, reader)

        quiet = replace(self._reader, progress=lambda _: None)
        return estimate(job, options, quiet, analyse, variant=(edits.changes, edits.in_files)), options

    def _scaled_peaks(self, changed: Estimate) -> tuple[Peak, ...]:
        """Carries the real peaks over to the changed scene, in the ratio that the model gives."""
        before, after = (self._run.job.engine.demand(one) for one in (self._run.analysis, changed.analysis))

        def scaled(peak: Peak) -> Peak:
            old, new = (demand.expected(peak.num_envs).get(peak.buffer, 0) for demand in (before, after))
            return replace(peak, value=round(peak.value * new / old)) if old else peak

        return tuple(map(scaled, self._run.planner.demand.peaks))

    def _gain(self, edits: Edits, changed: Estimate, options: Options, floors: tuple[Peak, ...]) -> Gain:
        after = plan(replace(changed, peaks=_peaks(self._run, floors)), options, self._run.gpu).planned
        assert after is not None
        count, old = self._run.plan.num_envs, self._run.plan.planned_memory
        new = after.planner.memory(count, after.planner.capacities_for(count, self._run.plan.requested))
        return Gain(
            edits=edits,
            max_as_configured=_count(after.plan.max_as_configured),
            max_planned=_count(after.plan.max_planned),
            largest_fitting=after.plan.largest_fitting,
            device_saved=old.total_device - new.total_device,
            pinned_saved=old.pinned - new.pinned,
        )

    def _shares(self, gain: Gain) -> tuple[float, float, float]:
        """Returns what is gained, as shares: of the envs as planned, of the VRAM, and of the envs as configured."""
        old = self._run.plan

        def more(after: int | None, before: Limit | None) -> float:
            return after / max(before.num_envs, 1) - 1 if after and before else 0.0

        saved = gain.device_saved / old.planned_memory.total_device
        return more(gain.max_planned, old.max_planned), saved, more(gain.max_as_configured, old.max_as_configured)

    def _is_worthwhile(self, gain: Gain) -> bool:
        return max(self._shares(gain)) >= _WORTH_DOING and min(self._shares(gain)) > -_WORTH_DOING

    def _reaching(self, gains: Sequence[Gain], goal: Goal) -> list[Gain]:
        return [one for one in gains if one.most(goal) >= self._wanted(goal)]

    def _wanted(self, goal: Goal) -> float:
        """A limit as configured is where a buffer is expected to be full, so it must clear the estimate's error."""
        return self._run.plan.requested * (1 if goal == "planned" else self._run.planner.demand.error)


def _peaks(run: Planned, floors: tuple[Peak, ...]) -> Peaks:
    """All of the unchanged task's real peaks still limit how far a capacity is lowered."""
    known = tuple(peak for demand in (run.planner.demand, *run.planner.also_possible) for peak in demand.peaks)
    return Peaks(floors, known, (), run.planner.process.unexplained)


def _count(limit: Limit | None) -> int | None:
    return limit.num_envs if limit else None
