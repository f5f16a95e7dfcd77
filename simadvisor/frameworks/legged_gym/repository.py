"""Reads a task from a repository's source, of which nothing is imported or run."""

from __future__ import annotations

import contextlib
import os
import re
from importlib.machinery import PathFinder
from pathlib import Path
from typing import Callable, Sequence

from simadvisor.config.python import Class, Instance, Project, RaisedError, SourceReader, TooLongError, Unknown, classes
from simadvisor.config.view import Context
from simadvisor.errors import AdvisorError, did_you_mean
from simadvisor.frameworks.legged_gym import finding, job, keys, overriding
from simadvisor.frameworks.legged_gym.finding import Found
from simadvisor.frameworks.legged_gym.task import TRAIN, EnvCode, Task
from simadvisor.job.model import Job

_VARIABLE = re.compile(r"([A-Z][A-Z0-9_]*)=(.*)")
_SCRIPT = re.compile(r"(^|[_-])train")
_ROOT_MARKS = ("setup.py", "pyproject.toml", ".git")
_MARKS = (b"task_registry.register", b"class physx", b"LeggedRobotCfg")
_MAX_SCRIPTS = 16
_LIVE = "In the training script, `simadvisor.check(env_cfg)` takes the config as it really is."


def is_repository(folder: Path) -> bool:
    return any(Project(folder).holding(*_MARKS))


def load(target: Path, name: str | None, overrides: Sequence[str]) -> Job:
    """`target` is the repository, a folder in it, or the file of a config or a training script."""
    target = Path(os.path.abspath(target))
    variables = {match[1]: match[2] for match in map(_VARIABLE.fullmatch, overrides) if match}
    words = [word for word in overrides if not _VARIABLE.fullmatch(word)]
    named = [word.partition("=")[2] for word in words if word.startswith("task=")]
    words = [word for word in words if not word.startswith("task=")]
    project = project_around(target)
    try:
        task = _task(
            lambda: SourceReader(project, variables, eager=True), target, name or (named[-1] if named else None)
        )
    except TooLongError as error:
        raise AdvisorError(f"{target}: its Python cannot be read, since {error}. {_LIVE}") from None
    return job.job_of(task, Context(overrides=overriding.apply(task.data, words, task.name)))


def project_around(path: Path) -> Project:
    """A project may extend a legged_gym that is installed elsewhere. It is looked for without being imported."""
    folder = path if path.is_dir() else path.parent
    above = [folder, *folder.parents]
    root = next((one for one in above[:6] if any((one / mark).exists() for mark in _ROOT_MARKS)), None)
    packages = [one.parent for one in above[:6] if (one / "__init__.py").exists()]
    if path.is_dir() and not packages:
        root = folder
    installed = PathFinder.find_spec("legged_gym")
    others = [Path(one).parent for one in (installed and installed.submodule_search_locations) or ()]
    return Project(root or (packages[-1] if packages else folder), others=others)


def _task(new_reader: Callable[[], SourceReader], target: Path, name: str | None) -> Task:
    reader = new_reader()
    with reader.within_limits():
        tasks = {one: (reader, found) for one, found in finding.registered(reader).items()}
        if target.is_file():
            tasks = _in_file(new_reader(), target, tasks)
        elif not tasks:
            tasks = _in_scripts(new_reader, [file for file in reader.project.files if _SCRIPT.search(file.stem)])
        if not tasks:
            raise AdvisorError(f"{target}: no task of legged_gym's kind was found in it. {_why_none(reader)}")
        first, (_, found) = next(iter(tasks.items()))
        if name is None and len(tasks) == 1 and (target.is_file() or not found.registered):
            name = first
        if name is None or name not in tasks:
            problem = (
                f"there is no task `{name}`.{did_you_mean(name, tasks)}" if name else "name a task with `--task NAME`."
            )
            raise AdvisorError(f"{target}: {problem} Its tasks are {', '.join(tasks)}.")
        return _described(*tasks[name], name)


def _in_file(
    reader: SourceReader, file: Path, tasks: dict[str, tuple[SourceReader, Found]]
) -> dict[str, tuple[SourceReader, Found]]:
    """Returns the tasks whose configs a file defines, or the one that it trains; else all that are registered."""
    configs = {name: found.config for name, (_, found) in tasks.items() if isinstance(found.config, (Class, Instance))}
    own = {name: tasks[name] for name, config in configs.items() if classes.class_of(config).file == file}
    if own:
        return own
    if found := finding.in_script(reader, file):
        return {reader.project.shown(file): (reader, found)}
    return {name: (reader, found) for name, found in finding.in_classes(reader, file).items()} or tasks


def _in_scripts(new_reader: Callable[[], SourceReader], files: list[Path]) -> dict[str, tuple[SourceReader, Found]]:
    """Scripts change the classes that they import, so each needs a reader of its own."""
    tasks = {}
    for file in files[:_MAX_SCRIPTS]:
        reader = new_reader()
        try:
            if found := finding.in_script(reader, file):
                tasks[reader.project.shown(file)] = reader, found
        except (AdvisorError, TooLongError):
            continue
    return tasks


def _why_none(reader: SourceReader) -> str:
    if reader.library.asked:
        return _variables_advice(reader)
    stop = f"Its code stops at {reader.explain(reader.stops[0])}. " if reader.stops else ""
    unread = next((f"One file was left out. {error} " for error in reader.project.unsearched.values()), "")
    return f"{stop}{unread}Name the file of a config class or a training script. {_LIVE}"


def _variables_advice(reader: SourceReader) -> str:
    words = " ".join(f"{name}=VALUE" for name in reader.library.asked)
    return f"Its code reads the environment: add `{words}` to the command, as you set it for training."


def _described(reader: SourceReader, found: Found, name: str) -> Task:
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
    for key in keys.READ:
        config, own_key = (found.train, key[len(TRAIN) + 1 :]) if key.startswith(f"{TRAIN}.") else (found.config, key)
        if isinstance(config, (Class, Instance)) and (origin := classes.origin(config, own_key)):
            origins[key] = origin
        if key in keys.NEEDED and (base := classes.why_absent(config, own_key)):
            overriding.put(data, key, base)
    home = classes.class_of(found.config)
    return Task(
        name,
        data,
        file=home.file if home.node else None,
        reader=reader,
        code=EnvCode(reader, found.env, found.kwargs) if isinstance(found.env, Class) else None,
        origins=origins,
        folders=_folders(reader, home),
        has_flag=found.registered,
        viewer=found.kwargs.get("headless") is False,
        notes=found.notes,
    )


def _folders(reader: SourceReader, config: Class) -> dict[str, str]:
    """Returns the folders that the config's own packages define, such as LEGGED_GYM_ROOT_DIR."""
    folders = (folder for kind in reversed((config, *config.ancestors)) for folder in reversed(kind.file.parents))
    files = [folder / "__init__.py" for folder in folders if (folder / "__init__.py").is_file()]
    found = {}
    for file in dict.fromkeys(files):
        with contextlib.suppress(AdvisorError):
            found.update(reader.module(file).names)
    return {name: str(value) for name, value in found.items() if isinstance(value, (str, os.PathLike))}
