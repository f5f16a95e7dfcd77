"""What a patch may write without harm to any other command that reads the same files."""

from __future__ import annotations

import contextlib
from dataclasses import replace
from pathlib import Path

from simadvisor.changes.patch.commands import Command, Relatives
from simadvisor.changes.patch.revision import Revision
from simadvisor.changes.patch.yaml_config import has_formula
from simadvisor.engines import physx
from simadvisor.errors import AdvisorError
from simadvisor.job.model import Job
from simadvisor.job.options import Options
from simadvisor.job.settings import Settings
from simadvisor.job.spellings import TOP_NUM_ENVS
from simadvisor.pipeline.advise import advise
from simadvisor.planning.result import Planned, Result
from simadvisor.support.units import most_of_each

# The options that describe the machine, and leave the task as its files have it.
_MACHINE = ("gpu", "backend", "download", "python", "host_memory", "camera_memory", "learner_memory")


class Bounds:
    """A smaller capacity or a larger env count is allowed only for a task that is alone, and if its files agree.

    A task is alone if no other file may be composed with its own. Python classes never are, since any code can extend
    them. The files agree if the plan for the task with no overrides, and no options that change it, allows as much.
    """

    def __init__(self, command: Command, path: Path | None, result: Result) -> None:
        """`path` is the YAML file that the target stands for, or None where the config is Python."""
        self._result, self._plans = result, _plans_as_it_stands(command.plain(), result.options)
        self._planned = result.plan.capacities if result.plan else {}
        self._jobs: dict[Command, Job] = {}  # As they are before the patch.
        self._note([command.plain()])
        self.is_alone, self.sees_all = False, True
        if path:
            relatives, settings = Relatives(command, path), result.job.settings
            keys = (*settings.keys.values(), settings.num_envs_key, TOP_NUM_ENVS)
            any_may_matter = has_formula(path, command.words(path), settings.keys.values())
            names = None if any_may_matter else {key.rpartition(".")[2] for key in keys}
            loaded = [self._note(ways) for ways in relatives.commands(names)]
            self.is_alone = relatives.are_known and not relatives.files
            self.sees_all = relatives.are_known and all(loaded[1:])

    def allows_count(self, count: int, in_files: int) -> bool:
        """A lower count must be one that the task needs without its overrides too, if its scene is then known."""
        if count < in_files:
            return all(one.plan.num_envs <= count or one.analysis.guessed for one in self._plans)
        is_roomy = all(size <= self._planned[key] for key, size in self._needs(count).items())
        fits = all(one.planner.runs_as_planned(count) for one in self._plans)
        return self._is_settled(count) and not self._result.job.settings.typed and is_roomy and fits

    def capacities(self, present: Settings, count: int | None, hidden: physx.Capacities) -> physx.Capacities:
        """Returns the planned capacities, raised to what the files need.

        Args:
            present: What the files and the command's overrides give.
            count: The env count, if that is written.
            hidden: What an earlier try took from other commands.
        """
        result, least = self._result, [self._needs(count), hidden]
        if not self._is_settled(count):
            jobs = [one.job for one in self._plans] or [result.job]
            least += [present.current, *(job.settings.current for job in jobs)]
        settings = result.job.settings.at(result.num_envs)
        written = {change.key for change in (*result.changes, *present.changes(self._planned))}
        keys = {key for key, path in settings.keys.items() if path in written}.union(hidden, self._too_small())
        raised = {key: size for key, size in most_of_each(least).items() if key in keys - settings.typed}
        wanted = most_of_each([self._planned, raised])
        return wanted if wanted == self._planned else settings.realise(wanted)

    def broken_by(self, revision: Revision) -> tuple[physx.Capacities, bool]:
        """Returns the capacities that other commands had and would lose, and whether any would get more envs.

        A key that is added hides what another file gives, and a number in place of a formula stops following it.
        """
        lost, has_more = [], False
        for command, before in self._jobs.items():
            with revision.in_effect():
                after = command.load(self._result.options)
            now = after.settings.current
            lost.append({key: size for key, size in before.settings.current.items() if now[key] < size})
            has_more |= after.num_envs > before.num_envs
        return most_of_each(lost), has_more

    def _is_settled(self, count: int | None) -> bool:
        """Whether the plans for the files as they stand speak for all that reads them."""
        are_sure = all(one.planner.known and (count or one.plan.num_envs == one.job.num_envs) for one in self._plans)
        return self.is_alone and bool(self._plans) and are_sure

    def _needs(self, count: int | None) -> physx.Capacities:
        real = [one for one in self._plans if not one.analysis.guessed]
        return most_of_each(one.planner.capacities_for(count or one.plan.num_envs) for one in real)

    def _too_small(self) -> list[str]:
        rows = [row for one in self._plans if one.planner.known for row in one.plan.buffers.values()]
        return [row.buffer.key for row in rows if row.planned > row.current]

    def _note(self, ways: list[Command]) -> bool:
        for command in ways:
            with contextlib.suppress(AdvisorError):
                self._jobs[command] = self._jobs.get(command) or command.load(self._result.options)
                return True
        return False


def _plans_as_it_stands(command: Command, given: Options) -> list[Planned]:
    """Plans with and without what this machine remembers, since either may ask for more. Returns none if it cannot."""
    options = Options(**{name: getattr(given, name) for name in _MACHINE})
    try:
        job = command.load(options)
        other = replace(options, remember=job.identity is None, calibration=given.calibration)
        return [planned for one in (options, other) if (planned := advise(job, one).planned)]
    except AdvisorError:
        return []
