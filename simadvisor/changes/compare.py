"""Makes each promising change in memory, and plans for the changed task just as `check` will once it is real."""

from __future__ import annotations

import contextlib
import math
from dataclasses import dataclass, field, replace
from typing import Sequence

from simadvisor.changes import codes, gains
from simadvisor.changes.ways import Recipe, filtering, joined
from simadvisor.errors import AdvisorError
from simadvisor.job.model import Job
from simadvisor.pipeline.advise import advise, plan
from simadvisor.pipeline.bench import Bench
from simadvisor.pipeline.study import Progress, study
from simadvisor.planning import certainty
from simadvisor.planning.offers import Goal, Offer, Offers
from simadvisor.planning.result import Planned, Result

# Effort is counted and not timed, so that the same scene always gets the same advice. The unit is `Analysis.work`'s.
_BUDGET = 60_000_000  # For the scene itself and all its changed forms.


def weighed(
    result: Result, job: Job, bench: Bench, isolate_usd: bool = False, progress: Progress = lambda _: None
) -> Result:
    """Returns the result with exact gains, as far as the budget goes. `job` is the one that was advised on."""
    shown = result.planned
    if shown is None or job.scene.capture or not shown.analysis.trials:
        return result
    # A changed task is a new one, of which no scene is remembered.
    forgetful = replace(result.options, remember=False)
    plain = advise(job, forgetful, isolate_usd=isolate_usd, bench=bench).planned if job.identity else shown
    assert plain is not None
    return replace(result, offers=_Scales(job, shown, plain, bench, isolate_usd, progress).offers())


@dataclass
class _Scales:
    job: Job
    shown: Planned  # What the gains are counted from.
    plain: Planned  # The same task by its config and files alone, which is what can be changed.
    bench: Bench
    isolate_usd: bool
    progress: Progress
    _spent: int = 0
    _recipes: dict[str, Recipe] = field(default_factory=dict)

    def offers(self) -> Offers:
        rough = {one.codes[0]: one for one in gains.rough_offers(self.plain).each}
        self._spent, goal = self.plain.analysis.work, _goal(self.shown)
        ways = gains.ways_of(self.plain)
        changes = [trial.change for code in rough for trial in self.plain.analysis.trials if trial.change.code == code]
        changes += [filtering(change) for change in changes if change.code == codes.SELF_COLLISION_OFF]
        self._recipes = {change.code: recipe for change in changes if (recipe := ways.recipe(change))}
        exact: list[Offer] = []
        for number, code in enumerate(self._recipes):
            # Once two have been weighed, what is left goes first to weighing them together.
            if not self._can_afford(1 + (number > 1 and goal is not None and not self._reaching(exact, goal))):
                break
            rough.pop(code, None)
            exact += filter(None, [self._weigh([code])])
        if self.shown.job.scene.capture:  # Its figures are the better ones, and it may hold what no file here does.
            # Where the config's figures are the higher, they can hide a gain that the built scene shows.
            settled = {one.codes for one in gains.ranked(self.shown, exact)}
            rough = {one.codes[0]: one for one in gains.rough_offers(self.shown).each if one.codes not in settled}
        each = gains.ranked(self.shown, [*exact, *rough.values()])
        return Offers(each, goal and self._together(each, goal), goal)

    def _can_afford(self, count: int) -> bool:
        return self._spent + count * self.plain.analysis.work <= _BUDGET

    def _weigh(self, chosen: Sequence[str]) -> Offer | None:
        """Returns None if the changes gain nothing in the end."""
        recipes = [self._recipes[code] for code in chosen]
        way, rewrites = joined([one.way for one in recipes]), tuple(each for one in recipes for each in one.rewrites)
        self.progress(f"trying {' with '.join(chosen)}")
        with contextlib.suppress(AdvisorError):  # A change can take a scene past a limit.
            scene = self.job.editor.reread(way.settings) if way.settings else self.job.scene
            for edited in way.unseen:
                scene = edited(scene)
            options = replace(self.shown.options, **way.options)
            found = study(
                replace(self.job, scene=scene), options, self.isolate_usd, bench=self.bench, rewrites=rewrites
            )
            self._spent += found.analysis.work
            needs = (self.shown.planner.demand, *self.shown.planner.also_possible)
            found = replace(found, earlier=tuple(seen for one in needs for seen in one.observations))
            changed, made = plan(found, options, self.shown.gpu).planned, {one.code: one for one in found.analysis.made}
            is_void = any(one.way.rewrites and not one.way.settings and one.change.code not in made for one in recipes)
            # Losing a floor or a built scene, as a changed task does, is no gain of the change's.
            if (
                changed
                and not is_void
                and gains.is_worthwhile(self.plain, gains.roughly(self.plain, found.analysis.figures))
            ):
                changes = tuple(made.get(one.change.code, one.change) for one in recipes)
                return Offer(changes, way, gains.between(self.shown, changed), exact=True)
        return None

    def _reaching(self, offers: Sequence[Offer], goal: Goal) -> list[Offer]:
        return [one for one in offers if (one.gain.most(goal) or 0) >= self._wanted(goal)]

    def _wanted(self, goal: Goal) -> float:
        """A limit as configured is where a buffer is expected to be full, so it must clear the estimate's error."""
        return self.shown.plan.requested * (certainty.error(self.shown.planner.demand) if goal != "planned" else 1)

    def _together(self, each: Sequence[Offer], goal: Goal) -> Offer | None:
        """Takes the best changes until their gains, multiplied, would do; and all of them if those fall short."""
        limit = self.shown.plan.max_planned if goal == "planned" else self.shown.plan.max_as_configured
        before = max(limit.num_envs if limit else 0, 1)
        helpful = [one for one in each if one.codes[0] in self._recipes and (one.gain.most(goal) or 0) > before]
        reaching = self._reaching([one for one in helpful if one.exact], goal)
        if reaching:
            return reaching[0]
        usable: list[Offer] = []
        for one in sorted(helpful, key=lambda one: -(one.gain.most(goal) or 0)):
            if not any(codes.are_rivals(one.codes[0], other.codes[0]) for other in usable):
                usable.append(one)
        ratios = [(one.gain.most(goal) or 0) / before for one in usable]
        counts = range(2, len(usable) + 1)
        enough = [count for count in counts if before * math.prod(ratios[:count]) >= self._wanted(goal)]
        best = next((one for one in usable[:1] if one.exact), None)
        for count in sorted({*enough[:1], *counts[-1:]}):
            if self._can_afford(1) and not (best and self._reaching([best], goal)):
                found = self._weigh([one.codes[0] for one in usable[:count]])
                if found and (best is None or (found.gain.most(goal) or 0) > (best.gain.most(goal) or 0)):
                    best = found
        return best


def _goal(run: Planned) -> Goal | None:
    """Returns the limit that is under the env count that was asked for. Only a change can raise that as planned."""
    plan = run.plan
    if plan.max_planned and plan.max_planned.num_envs < plan.requested and plan.verdict in ("capped", "does_not_fit"):
        return "planned"
    return "as_configured" if plan.faults else None
