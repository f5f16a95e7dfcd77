"""The plan as a unified diff of the task's own files. No file is written.

Each edit is made in memory and kept only if the task, read again, has the new value.
`bounds.py` keeps the values safe for the other commands and tasks that read the same files.
"""

from __future__ import annotations

import os
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Collection, Iterator

from simadvisor.changes.patch import revision
from simadvisor.changes.patch.bounds import Bounds, Command, key_of
from simadvisor.changes.patch.python_config import PythonConfig
from simadvisor.changes.patch.revision import Revision
from simadvisor.changes.patch.yaml_config import YamlConfig
from simadvisor.config.view import ConfigView
from simadvisor.engines import physx
from simadvisor.errors import AdvisorError
from simadvisor.frameworks import registry, targets
from simadvisor.frameworks.scene_file import SCENE_MARKER
from simadvisor.job.model import Job
from simadvisor.job.settings import NUM_ENVS_FLAG, TOP_NUM_ENVS, Settings
from simadvisor.pipeline.apply_options import on_its_engine
from simadvisor.planning.result import Result
from simadvisor.scene import capture_file
from simadvisor.support import shell
from simadvisor.support.notes import listed
from simadvisor.support.units import most_of_each

_ROUNDS = 8  # A capacity that is tied to another moves with it, and is set right in the next round.
_TRIES = 4  # With the env count, without it, and with the values that a try would hide from other commands.


@dataclass(frozen=True)
class Patch:
    content: bytes = b""
    notes: tuple[str, ...] = ()  # Sentences for the user, which are no part of it.


def make(named: Command, result: Result) -> Patch:
    """Returns the patch that carries out a plan. Raises AdvisorError if no file can take one of its values."""
    if result.job.not_applicable:
        return Patch(notes=(f"{result.job.not_applicable} There is nothing to change.",))
    if result.hopeless:
        return Patch(notes=("No valid env count fits the GPU, so there is no plan to write.",))
    patch = _of_changes(named, result) if result.changes else Patch(notes=("There is nothing to change.",))
    return replace(patch, notes=(*patch.notes, *_doubts(result)))


def _of_changes(named: Command, result: Result) -> Patch:
    framework = registry.framework_of(result.job)
    if named.target is None and named.task:
        named = replace(named, target=".")
    if result.job.by_name and framework.tasks:
        if not framework.patch_lines:
            raise _no_file(result, f"{framework.title} makes its config by running Python")
        return _lines_to_paste(replace(named, choices=framework.tasks.selectors), result)
    if named.target and targets.taken_by(named.target, named.task):
        if os.path.exists(os.path.expanduser(named.target)):  # It is Python source.
            return _diff_of_files(named, None, result)
        raise _no_file(result, f"`{named.target}` is a task's ID, and its values are arguments of `gym.make`")
    path = targets.find(named.target)
    if framework.patch_lines and not _is_composed(named, path):
        return _lines_to_paste(named, result)
    if cause := _why_not_editable(named, path, result.job):
        raise _no_file(result, cause)
    return _diff_of_files(named, path, result)


def _lines_to_paste(named: Command, result: Result) -> Patch:
    bounds, framework = Bounds(named, None, result), registry.framework_of(result.job)
    assert framework.patch_lines
    count, settings = _count_to_write(named, result, bounds), result.job.settings
    # Sizes that rest on measured peaks are written for the task alone, so they may be lower than before.
    is_own = not result.job.engine.is_estimated
    wanted = result.plan.capacities if result.plan and is_own else bounds.capacities(settings, count, {})
    values = {**_capacities_left(settings, wanted, result), **({settings.num_envs_key: count} if count else {})}
    notes = []
    if values:
        notes.append(f"{framework.title} makes its config by running Python, so these are lines to paste, and no diff.")
    if framework.count_flag_wins and result.num_envs != result.job.num_envs:
        notes.append(f"A `{NUM_ENVS_FLAG}` flag wins over the env count in the config.")
    notes += _left_to_the_command(replace(settings, current=wanted), bool(count), result)
    return Patch(framework.patch_lines(values, result.job).encode() if values else b"", tuple(notes))


def _diff_of_files(named: Command, path: Path | None, result: Result) -> Patch:
    """`path` is the YAML file that the target stands for, or None for Python source."""
    bounds, present, notes = Bounds(named, path, result), _settings(named, result), []
    is_elsewhere = path and result.num_envs != result.job.num_envs and _lacks_a_count(named, path, result.job)
    count = None if is_elsewhere else _count_to_write(named, result, bounds)
    if is_elsewhere:
        notes.append(f"The config names no env count, so set it to {result.num_envs} where the app does.")
    hidden: physx.Capacities = {}  # What other commands would lose.
    for _ in range(_TRIES):
        wanted = bounds.capacities(present, count, hidden)
        lowered = {key for key, size in wanted.items() if size < present.current[key]}
        edit = _Edit(named.without(_count_words(named, result) if count else ()), path, result, bounds.sees_all)
        edit.write(wanted, count, {present.keys.get(key) for key in lowered})
        lost, has_more_envs = bounds.broken_by(edit.revision)
        lost = {key: size for key, size in lost.items() if key not in lowered or not bounds.is_alone}
        is_harmful = lost or (has_more_envs and not (count and bounds.is_alone))
        if count and (is_harmful or edit.refused):
            count = None
        elif is_harmful:
            hidden = most_of_each([hidden, lost])
        else:
            break
    else:
        raise _no_file(result, "each edit that was tried leaves another command less room for each env")
    changes = list(edit.revision.changes())
    notes += _still_winning(named, result, bool(count))
    notes += _left_to_the_command(edit.settings, bool(count or is_elsewhere), result)
    if not changes and (needed := edit.refused.difference(map(present.keys.get, lowered))):
        raise _no_file(result, f"no edit of the task's own files was found that sets `{min(needed)}`")
    if not changes:
        return Patch(notes=("There is nothing to change in the files.", *notes))
    folder = revision.folder_to_apply_in([file for file, _, _ in changes])
    notes += [f"Other tasks may use {file} too, so they get its new values as well." for file in edit.config.shared]
    if folder != Path.cwd().resolve():
        notes.append(f"Run `git apply` in {folder}.")
    return Patch(revision.unified(changes, folder), tuple(notes))


class _Edit:
    """One try at giving the files some values."""

    def __init__(self, named: Command, path: Path | None, result: Result, sees_all: bool) -> None:
        self._named, self._result, self.revision = named, result, Revision()
        self.settings = result.job.settings  # Those of the edited task.
        self.refused: set[str] = set()  # Keys for which no edit was found.
        self.config: YamlConfig | PythonConfig
        if path:
            self.config = YamlConfig(path, named.words(path), self.settings, self.revision, not sees_all)
        else:
            self.config = PythonConfig(lambda: named.load(result.options), self.revision)

    def write(self, wanted: physx.Capacities, count: int | None, lowered: Collection[str | None]) -> None:
        count_key = self.settings.num_envs_key
        values = {**({count_key: count} if count else {}), **_capacities_left(self.settings, wanted, self._result)}
        for _ in range(_ROUNDS):
            for key, value in values.items():
                if not self.config.write(key, value, key == count_key, key in lowered):
                    self.refused.add(key)
            if count_key in self.refused:
                return
            with self.revision.in_effect():
                self.settings = _settings(self._named, self._result)
            left = _capacities_left(self.settings, wanted, self._result)
            values = {key: value for key, value in left.items() if key not in self.refused}
            if not values:
                return
        raise _no_file(self._result, f"`{next(iter(values))}` is tied to another value that the plan sets")


def _settings(named: Command, result: Result) -> Settings:
    job = on_its_engine(named.load(result.options), result.options)
    assert isinstance(job.engine, physx.PhysX)
    return job.settings.on_engine(job.engine)[0].at(result.num_envs)


def _capacities_left(settings: Settings, wanted: physx.Capacities, result: Result) -> dict[str, float]:
    """Returns what a config with these settings still needs in order to have the wanted capacities."""
    return {change.key: change.new for change in settings.at(result.num_envs).changes(wanted)}


def _count_to_write(named: Command, result: Result, bounds: Bounds) -> int | None:
    """Returns the plan's cap, if the files may have it."""
    if result.num_envs == result.job.num_envs:
        return None
    try:
        in_files = named.without(_count_words(named, result)).load(result.options).num_envs
    except AdvisorError:  # The files have no count, so every command gives its own.
        return None
    return result.num_envs if bounds.sees_all and bounds.allows_count(result.num_envs, in_files) else None


def _count_words(named: Command, result: Result) -> list[str]:
    """Returns the overrides of the env count. Those of a task's part of a config may lack that part's key."""
    key, prefix = result.job.settings.num_envs_key, f"{registry.framework_of(result.job).task_key}."
    return [word for word in named.overrides if key_of(word) in (key, TOP_NUM_ENVS) or prefix + key_of(word) == key]


def _is_composed(named: Command, path: Path) -> bool:
    return not capture_file.is_capture(path) and targets.read(path, named.words(path))[1].config_dir is not None


def _lacks_a_count(named: Command, path: Path, job: Job) -> bool:
    """An unknown app would not read a key of our own choice."""
    if job.framework != "generic" or job.settings.num_envs_key not in job.settings.absent:
        return False
    return not ConfigView(targets.read(path, named.words(path))[0]).has(SCENE_MARKER)


def _why_not_editable(named: Command, path: Path, job: Job) -> str | None:
    if not os.path.exists(os.path.expanduser(named.target or "")):
        return f"`{path.stem}` is a sample that comes with simadvisor"
    if capture_file.is_capture(path):
        return f"{path} is a capture, which holds only a copy of the task's config"
    if not targets.is_config(path):
        return f"{path} holds a scene, and no capacities or env count"
    if job.settings.place or path.absolute().parent.name == ".hydra":
        return f"{path} is a copy that a run saved, and the next run does not read it"
    return None


def _no_file(result: Result, cause: str) -> AdvisorError:
    values = "".join(f"\n  {change.key} = {change.new}" for change in result.changes)
    return AdvisorError(f"There is no patch to make: {cause}. Set these where the task is configured:{values}")


def _still_winning(named: Command, result: Result, has_count: bool) -> Iterator[str]:
    """Yields what must leave the command line, since it would hide a value that the patch writes."""
    words = []
    if has_count:
        words += _count_words(named, result) + ["--num-envs"] * bool(result.options.num_envs)
    changed = {change.key.rpartition(".")[2] for change in result.changes}
    changed |= {key for key, path in result.job.settings.keys.items() if path.rpartition(".")[2] in changed}
    words += [f"--capacity {key}" for key in result.options.capacities if key in changed]
    if words:
        yield f"Once the patch is applied, leave out {listed(words, len(words))}, which would hide its values."


def _left_to_the_command(settings: Settings, has_count: bool, result: Result) -> Iterator[str]:
    """Yields what the plan would still ask for, once the files have these settings."""
    planned = result.plan.capacities if result.plan else {}
    if result.planner and (planner := replace(result.planner, settings=settings)).runs_as_planned(result.num_envs):
        planned = planner.capacities_for(result.num_envs, result.job.num_envs)  # A cheap excess needs no override.
    left = settings.changes(planned) + (() if has_count else settings.env_changes(result.job.num_envs, result.num_envs))
    if left:
        words = " ".join(shell.override(change.override) for change in left)
        yield f"The patch leaves out what may not suit other commands that read these files. Add to this one: {words}"


def _doubts(result: Result) -> Iterator[str]:
    """The report says all of this, but it is not printed beside a patch."""
    typed = list(result.job.settings.typed_values())
    if typed:
        yield f"The plan keeps {listed(typed, len(typed))} as given on the command line, so the patch leaves that out."
    if result.planned and result.planned.basis == "guess":
        yield "Part of the scene is a guess. The report, without `--format patch`, says which."
    if result.plan and result.plan.remaining_faults:
        yield "Even as planned, the run is expected to fail. The report, without `--format patch`, says why."
