"""Finds a repository's tasks: in its task registry, or else where a training script hands a config to an env."""

from __future__ import annotations

import contextlib
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from simadvisor.config.python import Call, Class, Instance, Namespace, SourceReader, Unknown
from simadvisor.errors import AdvisorError
from simadvisor.support.notes import Note

# Which part of a train config a class is, by an attribute of it. Forks with no registry keep each part by itself.
_TRAIN_PARTS = {"runner": "num_steps_per_env", "algorithm": "num_mini_batches", "policy": "actor_hidden_dims"}
_SECTIONS = ("env", "asset", "sim", "terrain", "init_state")


@dataclass(frozen=True)
class Found:
    """A task, in the reader's values."""

    config: Any
    train: Any = None
    env: Any = None  # The class that builds its envs.
    kwargs: dict[str, Any] = field(default_factory=dict)
    registered: bool = True
    rival: Unknown | None = None  # What decides between this and another task of the same name.
    notes: tuple[Note, ...] = ()  # On other files that register it, or may.


class _Made(Exception):
    pass


def is_config(value: Any) -> bool:
    if not isinstance(value, (Class, Instance)):
        return False
    sections = (owner.names[name] for name in _SECTIONS if (owner := value.owner(name)))
    return sum(isinstance(section, Namespace) for section in sections) >= 2


def registered(reader: SourceReader) -> dict[str, Found]:
    """Of two files that register one name, one is most often a stale copy. `_likeliest_first` says which."""
    tasks: dict[str, Found] = {}
    homes: dict[str, Path] = {}
    copies: dict[str, dict[str, None]] = {}
    unread: list[AdvisorError] = []

    def see(call: Call) -> Any:
        values = [*call.args, *call.kwargs.values()]
        if not call.name.startswith("register") or len(values) < 3:
            return NotImplemented
        name, config = call.arg(0, "name"), call.arg(2, "env_cfg")
        if not isinstance(name, str) or not isinstance(config, (Class, Instance, Unknown)):
            return NotImplemented
        if homes.setdefault(name, call.frame.module.path) == call.frame.module.path:
            doubt = reader.journal.open[-1].doubt if name in tasks and reader.journal.open else None
            tasks[name] = Found(config, call.arg(3, "train_cfg"), call.arg(1, "task_class"), rival=doubt)
        else:
            copies.setdefault(name, {})[reader.project.shown(call.frame.module.path)] = None
        return None

    reader.watch = see
    for file in sorted(reader.project.holding(b"egistry.register"), key=_likeliest_first):
        try:
            reader.module(file)
        except AdvisorError as error:
            if not tasks:  # It is likelier than any that follows.
                raise
            unread.append(error)
    left_out = tuple(Note("assumed", f"A file that may register tasks is left out. {error}") for error in unread)
    for name, found in tasks.items():
        notes = _taken_from(reader.project.shown(homes[name]), list(copies.get(name, ())))
        tasks[name] = replace(found, notes=(*notes, *left_out))
    return tasks


def _likeliest_first(file: Path) -> tuple[bool, bool, int]:
    """Training scripts import their tasks from a package `envs`, and can import no file such as `__init__ copy.py`."""
    return not file.stem.isidentifier(), file.parts[-2:] != ("envs", "__init__.py"), len(file.parts)


def _taken_from(home: str, copies: list[str]) -> tuple[Note, ...]:
    message = f"The task is taken as {home} registers it, but {', '.join(copies[:4])} has one of the same name."
    return (Note("assumed", message, "If you train that one, name the file of its config class."),) if copies else ()


def in_script(reader: SourceReader, file: Path) -> Found | None:
    """Follows a script until it passes a config to a class."""
    found: list[Found] = []

    def see(call: Call) -> Any:
        config = next(filter(is_config, (*call.args, *call.kwargs.values())), None)
        if config and isinstance(call.callee, Class) and call.callee.owner("step"):
            parts = _train_parts(reader, call.frame.module, call.frame.space)
            found.append(Found(config, parts, call.callee, call.kwargs, registered=False))
            raise _Made
        return NotImplemented

    reader.watch = see
    with contextlib.suppress(_Made):
        reader.module(file, main=True)
    return found[0] if found else None


def in_classes(reader: SourceReader, file: Path) -> dict[str, Found]:
    """Returns the configs that a file defines, by their classes' names. A train config is named after its own."""
    names = reader.module(file).names
    own = {name: value for name, value in names.items() if isinstance(value, Class) and value.file == file}
    return {name: Found(reader.call(kind), own.get(f"{name}PPO")) for name, kind in own.items() if is_config(kind)}


def _train_parts(reader: SourceReader, *spaces: Namespace) -> Instance:
    classes = [
        value for space in spaces for value in map(reader.resolved, space.names.values()) if isinstance(value, Class)
    ]
    parts = {part: kind for part, mark in _TRAIN_PARTS.items() for kind in classes if kind.owner(mark)}
    whole = [kind for kind in classes if kind.owner("runner")]
    return Instance(parts, of=whole[-1] if whole else Class())
