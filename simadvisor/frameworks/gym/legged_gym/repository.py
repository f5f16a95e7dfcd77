"""Reads a task from a repository's source, of which nothing is imported or run."""

from __future__ import annotations

import contextlib
import os
import re
from dataclasses import dataclass, field, replace
from importlib.machinery import PathFinder
from pathlib import Path
from typing import Any, Callable, Sequence

from simadvisor.config.python import Call, Project, SourceReader, TooLongError, classes
from simadvisor.config.python.values import Class, Instance, Namespace, RaisedError, Unknown
from simadvisor.config.view import Context
from simadvisor.errors import AdvisorError, did_you_mean
from simadvisor.frameworks.common.repositories import is_root, simulators
from simadvisor.frameworks.gym.legged_gym import job
from simadvisor.frameworks.gym.legged_gym.task import READ, REQUIRED, TRAIN, Task, apply_overrides, put
from simadvisor.job.model import Job
from simadvisor.support.notes import Note

_VARIABLE = re.compile(r"([A-Z][A-Z0-9_]*)=(.*)")
_SCRIPT = re.compile(r"(^|[_-])train")
_MARKS = (b"task_registry.register", b"class physx", b"LeggedRobotCfg")
_MAX_SCRIPTS = 16
_LIVE = "In the training script, `simadvisor.check(env_cfg)` takes the config as it really is."

# Which part of a train config a class is, by an attribute of it. Forks with no registry keep each part by itself.
_TRAIN_PARTS = {"runner": "num_steps_per_env", "algorithm": "num_mini_batches", "policy": "actor_hidden_dims"}
_SECTIONS = ("env", "asset", "sim", "terrain", "init_state")


def takes(target: str, _: str | None) -> bool:
    """Whether the target is a Python file, or a folder with legged_gym's classes. Others have copied their names."""
    path = Path(os.path.abspath(os.path.expanduser(target)))
    is_script = path.suffix == ".py" and os.path.isfile(path)
    if not (is_script or (os.path.isdir(path) and any(Project(path).holding(*_MARKS)))):
        return False
    imported = simulators(project_around(path))
    return "isaacgym" in imported or not imported


def load(target: str, name: str | None, overrides: Sequence[str]) -> Job:
    """`target` is the repository, a folder in it, or the file of a config or a training script."""
    given = Path(os.path.expanduser(target))
    path = Path(os.path.abspath(given))
    variables = {match[1]: match[2] for match in map(_VARIABLE.fullmatch, overrides) if match}
    names = [word.partition("=")[2] for word in overrides if word.startswith("task=")]
    words = [word for word in overrides if not _VARIABLE.fullmatch(word) and not word.startswith("task=")]
    project, chosen = project_around(path), name or (names[-1] if names else None)
    try:
        task = _task(lambda: SourceReader(project, variables, eager=True), path, chosen)
    except TooLongError as error:
        raise AdvisorError(f"{path}: its Python cannot be read, since {error}. {_LIVE}") from None
    loaded = job.job_of(task, Context(overrides=apply_overrides(task.data, words, task.name)))
    loaded = loaded.found_in([str(given if given.is_dir() else given.parent)])
    return loaded.named_by((target, *overrides, *([f"task={name}"] if name else [])))


def project_around(path: Path) -> Project:
    """A project may extend a legged_gym that is installed elsewhere. It is looked for without being imported."""
    folder = path if path.is_dir() else path.parent
    above = [folder, *folder.parents][:6]
    packages = [one.parent for one in above if (one / "__init__.py").exists()]
    root = folder if path.is_dir() and not packages else next(filter(is_root, above), None)
    installed = PathFinder.find_spec("legged_gym")
    others = [Path(one).parent for one in (installed and installed.submodule_search_locations) or ()]
    return Project(root or (packages[-1] if packages else folder), others=others)


def _task(new_reader: Callable[[], SourceReader], target: Path, name: str | None) -> Task:
    reader = new_reader()
    with reader.within_limits():
        tasks = _registered(reader)
        if target.is_file():
            tasks = _in_file(new_reader(), target, tasks)
        elif not tasks:
            for file in [file for file in reader.project.files if _SCRIPT.search(file.stem)][:_MAX_SCRIPTS]:
                with contextlib.suppress(AdvisorError, TooLongError):
                    tasks.update(_in_script(new_reader(), file))  # Scripts change the classes that they import.
        if not tasks:
            raise AdvisorError(f"{target}: no task of legged_gym's kind was found in it. {_why_none(reader)}")
        first, found = next(iter(tasks.items()))
        if name is None and len(tasks) == 1 and (target.is_file() or not found.registered):
            name = first
        if name is None or name not in tasks:
            problem = (
                f"there is no task `{name}`.{did_you_mean(name, tasks)}" if name else "name a task with `--task NAME`."
            )
            raise AdvisorError(f"{target}: {problem} Its tasks are {', '.join(tasks)}.")
        return _described(tasks[name], name)


def _in_file(reader: SourceReader, file: Path, tasks: dict[str, Found]) -> dict[str, Found]:
    """Returns the tasks whose configs a file defines, or the one that it trains; else all that are registered."""
    configs = {name: found.config for name, found in tasks.items() if isinstance(found.config, (Class, Instance))}
    own = {name: tasks[name] for name, config in configs.items() if classes.class_of(config).file == file}
    return own or _in_script(reader, file) or _in_classes(reader, file) or tasks


def _why_none(reader: SourceReader) -> str:
    if reader.library.asked:
        return _variables_advice(reader)
    stop = f"Its code stops at {reader.explain(reader.stops[0])}. " if reader.stops else ""
    unread = next((f"One file was left out. {error} " for error in reader.project.unsearched.values()), "")
    return f"{stop}{unread}Name the file of a config class or a training script. {_LIVE}"


def _variables_advice(reader: SourceReader) -> str:
    words = " ".join(f"{name}=VALUE" for name in reader.library.asked)
    return f"Its code reads the environment: add `{words}` to the command, as you set it for training."


def _described(found: Found, name: str) -> Task:
    reader = found.reader
    doubt = found.rival or (found.config if isinstance(found.config, Unknown) else None)
    if doubt:
        advice = _variables_advice(reader) if reader.library.asked else _LIVE
        raise AdvisorError(f"The config of the task `{name}` depends on {reader.explain(doubt)}. {advice}")
    try:
        data = classes.to_data(reader, found.config)
        if found.train is not None:
            data[TRAIN] = classes.to_data(reader, found.train)
    except RaisedError as error:
        raise AdvisorError(f"The config of the task `{name}` comes to {reader.explain(error.why)}. {_LIVE}") from None
    origins = {}
    for key in READ:
        config, own_key = (found.train, key[len(TRAIN) + 1 :]) if key.startswith(f"{TRAIN}.") else (found.config, key)
        if isinstance(config, (Class, Instance)) and (origin := classes.origin(config, own_key)):
            origins[key] = origin
        if key in REQUIRED and (base := classes.why_absent(config, own_key)):
            put(data, key, base)
    home = classes.class_of(found.config)
    return Task(
        name,
        data,
        file=home.file if home.node else None,
        reader=reader,
        env=found.env if isinstance(found.env, Class) else None,
        kwargs=found.kwargs,
        origins=origins,
        folders=_folders(reader, home),
        has_flag=found.registered,
        viewer=found.kwargs.get("headless") is False,
        notes=found.notes,
    )


def _folders(reader: SourceReader, config: Class) -> dict[str, Any]:
    """Returns what the config's own packages define, among which are folders such as LEGGED_GYM_ROOT_DIR."""
    folders = (folder for kind in reversed((config, *config.ancestors)) for folder in reversed(kind.file.parents))
    found = {}
    for file in dict.fromkeys(folder / "__init__.py" for folder in folders if (folder / "__init__.py").is_file()):
        with contextlib.suppress(AdvisorError):
            found.update(reader.module(file).names)
    return found


@dataclass(frozen=True)
class Found:
    """A task, in the reader's values."""

    reader: SourceReader
    config: Any
    train: Any = None
    env: Any = None  # The class that builds its envs.
    kwargs: dict[str, Any] = field(default_factory=dict)
    registered: bool = True
    rival: Unknown | None = None  # What decides between this and another task of the same name.
    notes: tuple[Note, ...] = ()  # On other files that register it, or may.


class _Made(Exception):
    """Ends a script, with the task that it has made."""


def _is_config(value: Any) -> bool:
    if not isinstance(value, (Class, Instance)):
        return False
    sections = (owner.names[name] for name in _SECTIONS if (owner := value.owner(name)))
    return sum(isinstance(section, Namespace) for section in sections) >= 2


def _registered(reader: SourceReader) -> dict[str, Found]:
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
            tasks[name] = Found(reader, config, call.arg(3, "train_cfg"), call.arg(1, "task_class"), rival=doubt)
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


def _in_script(reader: SourceReader, file: Path) -> dict[str, Found]:
    """Follows a script until it passes a config to a class. That task is named after the script."""

    def see(call: Call) -> Any:
        config = next(filter(_is_config, (*call.args, *call.kwargs.values())), None)
        if config and isinstance(call.callee, Class) and call.callee.owner("step"):
            parts = _train_parts(reader, call.frame.module, call.frame.space)
            raise _Made(Found(reader, config, parts, call.callee, call.kwargs, registered=False))
        return NotImplemented

    reader.watch = see
    try:
        reader.module(file, main=True)
    except _Made as made:
        return {reader.project.shown(file): made.args[0]}
    return {}


def _in_classes(reader: SourceReader, file: Path) -> dict[str, Found]:
    """Returns the configs that a file defines, by their classes' names. A train config is named after its own."""
    names = reader.module(file).names
    own = {name: value for name, value in names.items() if isinstance(value, Class) and value.file == file}
    return {one: Found(reader, reader.call(own[one]), own.get(f"{one}PPO")) for one in own if _is_config(own[one])}


def _train_parts(reader: SourceReader, *spaces: Namespace) -> Instance:
    kinds = [one for space in spaces for one in map(reader.resolved, space.names.values()) if isinstance(one, Class)]
    parts = {part: kind for part, mark in _TRAIN_PARTS.items() for kind in kinds if kind.owner(mark)}
    return Instance(parts, of=next((kind for kind in reversed(kinds) if kind.owner("runner")), Class()))
