"""Chooses where in a config's YAML files a value is to be written."""

from __future__ import annotations

import contextlib
import re
from pathlib import Path
from typing import Callable, Iterable, Iterator, NamedTuple, Sequence

from simadvisor.changes.patch import yaml_text
from simadvisor.changes.patch.revision import Revision
from simadvisor.config import interpolation
from simadvisor.config.tree import split
from simadvisor.config.view import ConfigView, Context
from simadvisor.config.yaml_file import read_yaml
from simadvisor.errors import AdvisorError
from simadvisor.frameworks import targets
from simadvisor.frameworks.common import gym_tasks
from simadvisor.job.settings import TOP_NUM_ENVS, Settings

_NUMBER = re.compile(r"(?<=[:,\s])\d[\d_]*(\.\d*)?(?=\s*[,}])")  # An argument of a resolver.
_REFERENCE = re.compile(r"\$\{(?:oc\.select:)?\s*([\w.\[\]-]+)\s*[,}]")


class _Layer(NamedTuple):
    """One of the files that are merged into the config."""

    file: Path
    package: tuple[str, ...]  # Where its content goes.
    view: ConfigView

    def route(self, key: str) -> tuple[str, ...] | None:
        parts = split(key)
        return parts[len(self.package) :] if parts[: len(self.package)] == self.package else None

    def depth(self, key: str) -> int:
        """Returns how many parts of the key this file supplies."""
        route = self.route(key) or ()
        return len(self.package) + sum(self.view.has(".".join(route[: end + 1])) for end in range(len(route)))


class YamlConfig:
    """A lone YAML file, or a folder that Hydra composes."""

    def __init__(
        self, path: Path, overrides: Sequence[str], settings: Settings, revision: Revision, in_place: bool
    ) -> None:
        """With `in_place`, a value is changed only where it stands, so that it hides nothing from an unknown heir."""
        self._path, self._overrides, self._revision, self._in_place = path, overrides, revision, in_place
        self.shared: list[Path] = []  # Edited files that other tasks may use too.
        self._capacities = set(settings.keys.values())
        self._read_names = {split(key)[-1] for key in (*self._capacities, settings.num_envs_key, TOP_NUM_ENVS)}
        data, context = targets.read(path, overrides)
        self._view = ConfigView(data, path)  # With the edits so far.
        self._layers = [layer for file, package in merged(context) if (layer := _layer(file, package))]
        self._own_file = own_file(path, context)
        is_option = self._own_file != _in_real_folder(context.file or path)
        self._own = [layer for layer in self._layers if is_option and _in_real_folder(layer.file) == self._own_file]

    def write(self, key: str, value: float, is_count: bool, lowers: bool) -> bool:
        """Returns whether the config now has the value.

        An env count is changed at its source, since other keys take it from there. A capacity is changed for its own
        key alone, and is lowered only in the task's own file.
        """
        passed: set[str] = set()

        def works() -> bool:
            view = ConfigView(targets.read(self._path, self._overrides)[0], self._path)
            if view.real(key) == value and not (lowers and self._moves_others(view, passed)):
                self._view = view
            return self._view is view

        with contextlib.suppress(AdvisorError):  # The config may need the value from the command line.
            if self._view.real(key) == value:
                return True
        return any(
            self._set(at, new, is_count, lowers, works) for at, new in self._candidates(key, value, is_count, passed)
        )

    def _moves_others(self, edited: ConfigView, passed: set[str]) -> bool:
        """Whether an alias or an interpolation carries an edit beyond the task's own capacities."""
        own = {*passed, *self._capacities, *map(self._view.home, self._capacities)}
        leaves = (at for at, node in self._view.walk() if not isinstance(node, (dict, list)))
        others = (at for at in leaves if not any(f"{key}.".startswith(f"{at}.") for key in own))
        return any(_value(self._view, at) != _value(edited, at) for at in others)

    def _candidates(
        self, key: str, value: float, is_count: bool, passed: set[str]
    ) -> Iterator[tuple[str, float | str]]:
        """Yields keys with what to write there, starting with those that leave an interpolation working."""
        key = self._view.home(key)
        if key in passed:
            return
        passed.add(key)
        written = self._view.raw(key)
        if interpolation.is_interpolated(written):
            for number in _NUMBER.finditer(written):
                yield key, f"{written[: number.start()]}{value}{written[number.end() :]}"
            for source in _sources(key, written):
                if self._view.has(source) and (is_count or self._serves_only(source, key)):
                    yield from self._candidates(source, value, is_count, passed)
        if not (self._in_place and interpolation.is_interpolated(written)):
            yield key, value

    def _serves_only(self, source: str, key: str) -> bool:
        """Whether `source` is only a name for the value of `key`, in the same file."""
        if self._read_names.intersection(split(source)[-1:]):
            return False
        texts = [(at, text) for at, text in self._view.walk() if interpolation.is_interpolated(text)]
        users = [at for at, text in texts if source in _sources(at, text)]
        return users == [key] and self._holder(source) is self._holder(key)

    def _set(self, key: str, value: float | str, is_count: bool, lowers: bool, works: Callable[[], bool]) -> bool:
        for layer in self._places(key):
            if lowers and _in_real_folder(layer.file) != self._own_file:
                continue
            text = yaml_text.with_value(self._revision.text(layer.file), layer.route(key) or (), value, is_count)
            if self._revision.attempt(layer.file, text, works):
                if self._own and layer not in self._own and layer.file not in self.shared:
                    self.shared.append(layer.file)
                return True
        return False

    def _holder(self, key: str) -> _Layer | None:
        """Returns the file whose value wins; or if none has the key, the last that comes nearest to it."""
        able = [layer for layer in reversed(self._layers) if layer.route(key)]
        return max(able, key=lambda layer: layer.depth(key), default=None)

    def _places(self, key: str) -> list[_Layer]:
        """A value that the task inherits goes into its own file, which leaves the other heirs as they are."""
        holder = self._holder(key)
        if holder is None or (self._in_place and holder.depth(key) == len(split(key))):
            return [holder] if holder else []
        group = [one for one in self._layers if (one.file.parent, one.package) == (holder.file.parent, holder.package)]
        heirs = group[-1:] if holder.package else []
        places = (*reversed(self._own), *heirs, holder)
        return list({layer.file: layer for layer in places if layer.route(key)}.values())


def own_file(path: Path, context: Context) -> Path:
    """Returns the file of the `task` that Hydra picked, or else the one that the target stands for."""
    task = context.config_dir / "task" / f"{context.task}.yaml" if context.config_dir else path
    is_primary = _in_real_folder(path) == _in_real_folder(context.file or path)
    return _in_real_folder(task if is_primary and task.is_file() else path)


def has_formula(path: Path, overrides: Sequence[str], keys: Iterable[str]) -> bool:
    """Whether any of the keys takes its value from another."""
    view = ConfigView(targets.read(path, overrides)[0], path)
    return any(interpolation.is_interpolated(view.raw(view.home(key))) for key in keys)


def merged(context: Context) -> list[tuple[Path, str | None]]:
    """Returns the files of a config with the package of each, in the order of their merging."""
    if context.config_dir and context.file:
        from simadvisor.config.compose import merged_files

        return [*merged_files(context.file, context.overrides)]
    return [(context.file, None)] if context.file else []


def _in_real_folder(file: Path) -> Path:
    return file.parent.resolve() / file.name


def _value(view: ConfigView, key: str) -> str:
    try:
        return repr(view.get(key))
    except AdvisorError:
        return ""


def _layer(file: Path, package: str | None) -> _Layer | None:
    try:
        view = ConfigView(read_yaml(file))
    except AdvisorError:  # Hydra takes a file that holds only comments.
        return None
    if package is None:
        package = "task" if gym_tasks.is_lone_task(view.raw()) else ""
    return _Layer(file, split(package), view) if isinstance(view.raw(), dict) else None


def _sources(key: str, text: str) -> list[str]:
    """Returns the keys to which the interpolations in the value of `key` refer."""
    sources = []
    for name in _REFERENCE.findall(text):
        dots = len(name) - len(name.lstrip("."))
        sources.append(".".join((*(split(key)[:-dots] if dots else ()), *split(name))))
    return sources
