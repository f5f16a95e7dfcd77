"""Makes each promising change in memory, plans for the changed task as `check` will, and ranks the gains."""

from __future__ import annotations

import math
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Mapping, Sequence

from simadvisor.changes import codes
from simadvisor.changes.task_edits import TaskEdits
from simadvisor.engines.base import Analysis, Observation
from simadvisor.engines.physx import PhysX
from simadvisor.errors import AdvisorError
from simadvisor.job.editor import Edits
from simadvisor.job.model import Job
from simadvisor.job.options import Options
from simadvisor.pipeline.advise import plan
from simadvisor.pipeline.estimate import Estimate, Reader, cached, estimate, for_a_capture
from simadvisor.planning.calibration import Peaks
from simadvisor.planning.planner import Limit
from simadvisor.planning.result import Gain, Goal, Planned, Result, WhatIf
from simadvisor.scene.assets.locate import locate_files
from simadvisor.scene.spec import Change

if TYPE_CHECKING:
    from simadvisor.scene.build import Files

_LEAST_PROMISE = 0.15
_WORTH_DOING = 0.05  # A smaller gain is within the model's error.
_BUDGET = 75_000_000  # For the scene itself and all its changed forms, in the unit of `Analysis.work`.


def with_what_if(result: Result, job: Job, reader: Reader) -> Result:
    """Returns the result with the changes that are worth making. `job` is the one that was advised on."""
    run = result.planned
    if run is None or not isinstance(run.job.engine, PhysX):
        return result
    return replace(result, what_if=_Comparison(job, run, reader).what_if())


def _proposed(run: Planned, reader: Reader) -> tuple[Change, ...]:
    def find(files: Files) -> tuple[tuple[Change, ...], Mapping[str, str]]:
        from simadvisor.changes.changed_scene import case_of  # These import numpy.
        from simadvisor.changes.propose import propose

        case = case_of(run, files, reader.cooked)
        return tuple(propose(case)), {**run.analysis.files, **case.scene.model.files}

    return cached("changes", run.job, run.options, locate_files(run.job.scene)[0], reader, find)


@dataclass
class _Comparison:
    job: Job
    run: Planned  # What the gains are counted from.
    reader: Reader
    _spent: int = 0

    def what_if(self) -> WhatIf:
        self._spent, goal, task = self.run.analysis.work, _goal(self.run), TaskEdits.of(self.run)
        promising = (one for one in _proposed(self.run, self.reader) if one.promise >= _LEAST_PROMISE)
        gains: list[Gain] = []
        for number, edits in enumerate(filter(None, map(task.making, promising))):
            # The first is always tried. After the second, enough is kept back to try the best ones together.
            kept_back = number > 1 and goal is not None and not self._reaching(gains, goal)
            if number and not self._can_afford(1 + kept_back):
                break
            gains += filter(None, [self._gain(edits)])
        each = tuple(sorted(gains, key=self._merits, reverse=True))
        return WhatIf(each, goal and self._together(each, goal), goal)

    def _can_afford(self, count: int) -> bool:
        return self._spent + count * self.run.analysis.work <= _BUDGET

    def _gain(self, edits: Edits) -> Gain | None:
        """Returns None if the edits are not worth making."""
        self.reader.progress(f"trying {' with '.join(one.code for one in edits.changes)}")
        try:
            changed, options = self._estimate(edits)
        except AdvisorError:  # A change can take a scene past a limit.
            return None
        self._spent += changed.analysis.work
        made = {one.code: one for one in changed.analysis.made}
        if not edits.settings and any(one.change.code not in made for one in edits.in_files):
            return None
        edits = replace(edits, changes=tuple(made.get(one.code, one) for one in edits.changes))
        demands = (self.run.planner.demand, *self.run.planner.also_possible)
        earlier = tuple(peak for demand in demands for peak in demand.peaks)
        # `check` will have no real peaks for the changed task, but losing those is no merit of the change's.
        scaled = Peaks(self._scaled_peaks(changed), earlier)
        fair = self._planned_gain(edits, replace(changed, peaks=scaled), options)
        if not self._is_worthwhile(fair):
            return None
        if self.run.job.scene.capture:
            return fair
        exact = self._planned_gain(edits, replace(changed, peaks=Peaks(changed.peaks.floors, earlier)), options)
        return replace(exact, exact=True) if self._is_worthwhile(exact) else None

    def _estimate(self, edits: Edits) -> tuple[Estimate, Options]:
        if self.run.job.scene.capture:
            layout = [one.parameters for one in edits.changes if one.code in codes.OF_LAYOUT]
            job, options = self.run.job, for_a_capture(replace(self.run.options, **next(iter(layout), {})))
        else:
            scene = self.job.editor.reread(edits.settings) if edits.settings else self.job.scene
            for edited in edits.unseen:
                scene = edited(scene)
            job, options = replace(self.job, scene=scene), replace(self.run.options, **edits.options)

        def analyse(job: Job, files: Files, reader: Reader) -> Analysis:
            from simadvisor.changes.changed_scene import analyse_changed  # It imports numpy.

            return analyse_changed(edits, job, files, reader)

        quiet = replace(self.reader, progress=lambda _: None)
        return estimate(job, options, quiet, analyse, variant=(edits.changes, edits.in_files)), options

    def _scaled_peaks(self, changed: Estimate) -> tuple[Observation, ...]:
        """Carries the real peaks over to the changed scene, in the ratio that the model gives."""
        before, after = (self.run.job.engine.demand(one) for one in (self.run.analysis, changed.analysis))

        def scaled(peak: Observation) -> Observation:
            old, new = (demand.expected(peak.num_envs).get(peak.buffer, 0) for demand in (before, after))
            return replace(peak, value=round(peak.value * new / old)) if old else peak

        return tuple(map(scaled, self.run.planner.demand.peaks))

    def _planned_gain(self, edits: Edits, changed: Estimate, options: Options) -> Gain:
        after = plan(changed, options, self.run.gpu).planned
        assert after is not None
        count, old = self.run.plan.num_envs, self.run.plan.planned_memory
        new = after.planner.memory(count, after.planner.capacities_for(count))
        return Gain(
            edits=edits,
            max_as_configured=_count(after.plan.max_as_configured),
            max_planned=_count(after.plan.max_planned),
            device_saved=old.total_device - new.total_device,
            pinned_saved=old.pinned - new.pinned,
        )

    def _merits(self, gain: Gain) -> tuple[float, float, float]:
        """Returns what is gained, as shares: of the envs as planned, of the VRAM, and of the envs as configured."""
        old = self.run.plan

        def more(after: int | None, before: Limit | None) -> float:
            return after / max(before.num_envs, 1) - 1 if after and before else 0.0

        saved = gain.device_saved / old.planned_memory.total_device
        return more(gain.max_planned, old.max_planned), saved, more(gain.max_as_configured, old.max_as_configured)

    def _is_worthwhile(self, gain: Gain) -> bool:
        return max(self._merits(gain)) >= _WORTH_DOING and min(self._merits(gain)) > -_WORTH_DOING

    def _reaching(self, gains: Sequence[Gain], goal: Goal) -> list[Gain]:
        return [one for one in gains if one.most(goal) >= self._wanted(goal)]

    def _wanted(self, goal: Goal) -> float:
        """A limit as configured is where a buffer is expected to be full, so it must clear the estimate's error."""
        return self.run.plan.requested * (1 if goal == "planned" else self.run.planner.demand.error)

    def _together(self, each: Sequence[Gain], goal: Goal) -> Gain | None:
        """Takes the best changes until their gains, multiplied, would do; and all of them if those fall short."""
        before = _count(self.run.plan.max_planned if goal == "planned" else self.run.plan.max_as_configured) or 1
        helpful = [one for one in each if one.most(goal) > before]
        if reaching := self._reaching(helpful, goal):
            return reaching[0]
        usable: list[Gain] = []
        for one in sorted(helpful, key=lambda one: -one.most(goal)):
            if not any(codes.are_alternatives(one.codes[0], other.codes[0]) for other in usable):
                usable.append(one)
        ratios, counts = [one.most(goal) / before for one in usable], range(2, len(usable) + 1)
        enough = [count for count in counts if before * math.prod(ratios[:count]) >= self._wanted(goal)]
        tried = usable[:1]
        for count in sorted({*enough[:1], *counts[-1:]}):
            if self._can_afford(1) and not self._reaching(tried, goal):
                tried += filter(None, [self._gain(sum((one.edits for one in usable[:count]), Edits()))])
        return max(tried, key=lambda one: one.most(goal), default=None)


def _count(limit: Limit | None) -> int | None:
    return limit.num_envs if limit else None


def _goal(run: Planned) -> Goal | None:
    """Returns the limit that is under the env count that was asked for. Only a change can raise that as planned."""
    plan = run.plan
    if plan.max_planned and plan.max_planned.num_envs < plan.requested and plan.verdict in ("capped", "does_not_fit"):
        return "planned"
    return "as_configured" if plan.faults else None
