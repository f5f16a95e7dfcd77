"""From a result to a patch: which values to write, by which writer, and what the user must know beside it."""

from __future__ import annotations

import os
from dataclasses import replace
from pathlib import Path
from typing import Iterator, Mapping, Sequence

from simadvisor import frameworks
from simadvisor.config.view import ConfigView
from simadvisor.errors import AdvisorError
from simadvisor.frameworks import targets
from simadvisor.frameworks.maniskill import recipe
from simadvisor.job import capture_file
from simadvisor.job.model import Job
from simadvisor.job.options import Options
from simadvisor.job.settings import Settings
from simadvisor.job.spellings import SCENE_MARKER, TOP_NUM_ENVS
from simadvisor.patch import diff, isaac_lab
from simadvisor.patch.python_config import PythonConfig
from simadvisor.patch.revision import Revision
from simadvisor.patch.yaml_config import YamlConfig
from simadvisor.pipeline.apply_options import on_its_engine
from simadvisor.planning.result import Result
from simadvisor.support.records import Record

_ROUNDS = 8  # A capacity that is tied to another moves with it, and is set right in the next round.


class PatchTarget(Record):
    """The task as the command names it."""

    target: str | None
    overrides: Sequence[str]
    task: str | None

    def load(self, options: Options) -> Job:
        return frameworks.load(self.target, self.overrides, self.task, options.backend)


class Patch(Record):
    content: bytes = b""
    notes: tuple[str, ...] = ()  # Sentences for the user, which are no part of it.


def make(named: PatchTarget, result: Result) -> Patch:
    """Returns the patch that carries out a plan. Raises AdvisorError if no file can take one of its values."""
    if result.job.not_applicable:
        return Patch(notes=(f"{result.job.not_applicable} There is nothing to change.",))
    if result.hopeless:
        return Patch(notes=("No valid env count fits the GPU, so there is no plan to write.",))
    doubts = tuple(_doubts(named, result))
    if not result.changes:
        return Patch(notes=("There is nothing to change.", *doubts))
    if named.target is None and named.task:
        named = replace(named, target=".")
    if named.target and recipe.is_id(named.target):
        raise _no_file(result, f"`{named.target}` is a task's ID, and its values are arguments of `gym.make`")
    path = None if targets.python_source(named.target) else targets.find(named.target)
    count = _count_to_write(named, result)
    if path and result.job.framework == "isaaclab" and not _is_composed(named, path):
        values = {**{change.key: change.new for change in result.changes}, **count}
        advice = ("A `--num_envs` flag wins over the env count in the config.",) if count else ()
        about = "Isaac Lab makes its config by running Python, so these are lines to paste, and no diff."
        return Patch(isaac_lab.lines(values, result.job).encode(), notes=(about, *advice, *doubts))
    if path and (cause := _why_not_editable(named, path, result.job)):
        raise _no_file(result, cause)
    if path and count and _lacks_a_count(named, path, result.job):
        count = {}
        doubts += (f"The config names no env count, so set it to {result.num_envs} where the app does.",)
    patch = _diff_of_files(_without_count(named, result) if count else named, path, result, count)
    return replace(patch, notes=(*patch.notes, *_still_winning(named, result, bool(count)), *doubts))


def _diff_of_files(named: PatchTarget, path: Path | None, result: Result, count: Mapping[str, int]) -> Patch:
    """`path` is the YAML file that the target stands for, or None for Python source."""
    revision = Revision()
    config: YamlConfig | PythonConfig
    if path:
        config = YamlConfig(path, _words(named, path), result.job.settings.keys.values(), revision)
    else:
        config = PythonConfig(lambda: named.load(result.options), revision)
    values: Mapping[str, float] = {**count, **_capacities_left(result.job.settings, result)}
    for _ in range(_ROUNDS):
        for key, value in values.items():
            if not config.write(key, value, is_count=key in count):
                raise _no_file(result, f"no edit of the task's own files was found that sets `{key}`")
        with revision.in_effect():
            job = on_its_engine(named.load(result.options), result.options)
        values = _capacities_left(job.settings.on_engine(job.engine)[0], result)
        if not values:
            break
    else:
        raise _no_file(result, f"`{next(iter(values))}` is tied to another value that the plan sets")
    changes = list(revision.changes())
    if not changes:
        return Patch(notes=("The files already hold the plan's values.",))
    folder = diff.folder_to_apply_in([file for file, _, _ in changes])
    notes = [f"Other tasks may use {file} too, so check them once the patch is applied." for file in config.shared]
    if folder != Path.cwd().resolve():
        notes.append(f"Run `git apply` in {folder}.")
    return Patch(diff.unified(changes, folder), tuple(notes))


def _capacities_left(settings: Settings, result: Result) -> dict[str, float]:
    """Returns what a config with these settings still needs in order to have the planned capacities."""
    planned = result.plan.capacities if result.plan else settings.current
    return {change.key: change.new for change in settings.changes(planned)}


def _count_to_write(named: PatchTarget, result: Result) -> dict[str, int]:
    """A cap is written. So is a count from the command line, if capacities are lowered and the files ask for more."""
    count = {result.job.settings.num_envs_key: result.num_envs}
    if result.num_envs != result.job.num_envs:
        return count
    if not any(change.old and change.new < change.old for change in result.changes):
        return {}
    try:
        return count if _without_count(named, result).load(result.options).num_envs > result.num_envs else {}
    except AdvisorError:  # The files have no count of their own.
        return {}


def _count_words(named: PatchTarget, result: Result) -> list[str]:
    keys = (result.job.settings.num_envs_key, TOP_NUM_ENVS)
    return [word for word in named.overrides if _key_of(word) in keys or f"env.{_key_of(word)}" == keys[0]]


def _without_count(named: PatchTarget, result: Result) -> PatchTarget:
    dropped = _count_words(named, result)
    return replace(named, overrides=[word for word in named.overrides if word not in dropped])


def _key_of(word: str) -> str:
    return word.lstrip("+").partition("=")[0]


def _words(named: PatchTarget, path: Path) -> list[str]:
    return [*([targets.task_override(path, named.task)] if named.task else []), *named.overrides]


def _is_composed(named: PatchTarget, path: Path) -> bool:
    return not capture_file.is_capture(path) and targets.read(path, _words(named, path))[1].config_dir is not None


def _lacks_a_count(named: PatchTarget, path: Path, job: Job) -> bool:
    """An unknown app would not read a key of our own choice."""
    if job.framework != "generic" or job.settings.num_envs_key not in job.settings.absent:
        return False
    return not ConfigView(targets.read(path, _words(named, path))[0]).has(SCENE_MARKER)


def _why_not_editable(named: PatchTarget, path: Path, job: Job) -> str | None:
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


def _still_winning(named: PatchTarget, result: Result, has_count: bool) -> Iterator[str]:
    """Yields what must leave the command line, since it would hide a value that the patch writes."""
    words = []
    if has_count and result.num_envs != result.job.num_envs:
        words += _count_words(named, result) + ["--num-envs"] * bool(result.options.num_envs)
    changed = {change.key.rpartition(".")[2] for change in result.changes}
    changed |= {key for key, path in result.job.settings.keys.items() if path.rpartition(".")[2] in changed}
    words += [f"--capacity {key}" for key in result.options.capacities if key in changed]
    if words:
        yield f"Once the patch is applied, leave out {_listed(words)}, which would hide its values."


def _doubts(named: PatchTarget, result: Result) -> Iterator[str]:
    """The report says all of this, but it is not printed beside a patch."""
    typed = result.job.settings.typed_values()
    if typed:
        yield f"The plan keeps {_listed(list(typed))} as given on the command line, so the patch leaves that out."
    if result.planned and result.planned.basis == "guess":
        yield "Part of the scene is a guess. The report, without `--format patch`, says which."
    if result.plan and result.plan.remaining_faults:
        yield "Even as planned, the run is expected to fail. The report, without `--format patch`, says why."


def _listed(words: Sequence[str]) -> str:
    return ", ".join(f"`{word}`" for word in words)
