"""A task as a command names it, and the other commands that may read the same YAML files."""

from __future__ import annotations

import contextlib
import itertools
import os
import re
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Collection, Iterator

from simadvisor import frameworks
from simadvisor.changes.patch import diff
from simadvisor.changes.patch.yaml_config import merged, own_file
from simadvisor.config.view import ConfigView
from simadvisor.config.yaml_file import MAX_BYTES
from simadvisor.errors import AdvisorError
from simadvisor.frameworks import targets
from simadvisor.job.model import Job
from simadvisor.job.options import Options
from simadvisor.support import shell
from simadvisor.support.files import read_text

_NO_SCENE = ("train", "hydra")  # Config groups that hold no part of a scene, unless a file moves itself.
_MOST_FOLDERS = 20_000


@dataclass(frozen=True)
class Command:
    target: str | None
    overrides: tuple[str, ...] = ()
    task: str | None = None

    def load(self, options: Options) -> Job:
        return frameworks.load(self.target, self.overrides, self.task, options.backend)

    def words(self, path: Path) -> list[str]:
        """Returns the overrides for `path`, the YAML file that the target stands for."""
        return [*([targets.task_override(path, self.task)] if self.task else []), *self.overrides]

    def without(self, words: Collection[str]) -> Command:
        return replace(self, overrides=tuple(word for word in self.overrides if word not in words))

    def plain(self) -> Command:
        """Returns the command for the same task as its files stand."""
        return self.without([word for word in self.overrides if key_of(word) != "task"])


def key_of(word: str) -> str:
    return word.lstrip("+~").partition("=")[0]


class Relatives:
    """The YAML files that may be composed with a task's own: those that extend it, and options that it did not pick."""

    def __init__(self, command: Command, path: Path) -> None:
        context = targets.read(path, command.words(path))[1]
        self._primary, self._folder = context.file or path, context.config_dir
        self._choices = [word for word in context.overrides if self._is_group(key_of(word).partition("@")[0])]
        own, used = own_file(path, context), {self._primary.resolve()}
        with contextlib.suppress(AdvisorError):  # Some apps have no default for a group.
            used = {file.resolve() for file, _ in merged(targets.read(path, command.plain().words(path))[1])}
        found = _yaml_files(diff.top_of(diff.folder_to_apply_in([self._primary.resolve()])), own)
        self.are_known = found is not None
        others = sorted({file for file in found or () if file.resolve() not in used})
        self._heirs = _heirs(own, others)
        self.files = [file for file in others if file in self._heirs or self._is_option(file, own)]

    def commands(self, names: Collection[str] | None) -> Iterator[list[Command]]:
        """Yields the ways to pick each heir, and each option that holds one of `names`, if those are given."""
        yield [Command(str(self._primary), tuple(self._choices))]
        for file in self.files:
            if names is None or file in self._heirs or _mentions(file, names):
                yield [*self._picking(file), Command(str(file))]

    def _picking(self, file: Path) -> Iterator[Command]:
        if self._folder and self._folder in file.parent.parents:
            group = file.parent.relative_to(self._folder).as_posix()
            listed = [key for entry in targets.defaults(self._primary) if isinstance(entry, dict) for key in entry]
            rest = [word for word in self._choices if key_of(word).partition("@")[0] != group]
            for key in [key for key in listed if str(key).partition("@")[0] == group] or [group, f"+{group}"]:
                yield Command(str(self._primary), (*rest, f"{key}={shell.hydra_value(file.stem)}"))

    def _is_group(self, name: str) -> bool:
        return bool(self._folder and name and os.path.isdir(self._folder / name))

    def _is_option(self, file: Path, own: Path) -> bool:
        """Another option of the task's own group takes its place, and so does not count. Another primary does."""
        if not self._folder or self._folder not in file.parents:
            return False
        if file.parent == self._folder:
            return bool(targets.defaults(file))
        is_apart = file.relative_to(self._folder).parts[0] in _NO_SCENE and not _mentions(file, ["@package"])
        return file.parent != own.parent and not is_apart


def _yaml_files(project: Path, own: Path) -> list[Path] | None:
    """Returns those in the project and in the folders just above `own`, or None if there are too many to search."""
    files = [file for folder in list(own.parents)[: targets.GROUP_DEPTH + 1] for file in folder.glob("*.yaml")]
    walk = os.walk(project)
    for folder, inner, names in itertools.islice(walk, _MOST_FOLDERS):
        inner[:] = [name for name in inner if not name.startswith(".") and name != "site-packages"]
        files += [Path(folder, name) for name in names if name.endswith((".yaml", ".yml"))]
    return None if next(walk, None) else files


def _heirs(own: Path, files: list[Path]) -> list[Path]:
    """Goes by the names in defaults lists, whatever search path leads to them. Naming a group offers its files."""
    named = {file: _listed(file) for file in files}
    family = [own]
    for member in family:  # It grows.
        for file, names in named.items():
            if file not in family and (member.stem in names or (member.parent.name in names and _sees(file, member))):
                family.append(file)
    return family[1:]


def _sees(primary: Path, option: Path) -> bool:
    return primary.parent in option.parent.parents or _mentions(primary, ["searchpath"])


def _listed(file: Path) -> set[str]:
    parts = (f"{key} {value}" for key, value in ConfigView(targets.defaults(file)).walk())
    return {name for part in parts for word in re.split(r"[/@'\s]", part) for name in (word, *word.split("."))}


def _mentions(file: Path, names: Collection[str]) -> bool:
    try:
        return any(map(read_text(file, MAX_BYTES).__contains__, names))
    except AdvisorError:
        return True
