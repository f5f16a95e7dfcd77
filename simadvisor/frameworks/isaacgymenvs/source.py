"""Finds the class of a fork's own task, and reads its actors from its Python."""

from __future__ import annotations

import ast
import functools
import itertools
import os
from dataclasses import replace
from pathlib import Path
from typing import Any, Iterator

from simadvisor.config.python import Class, Project, SourceReader, Unknown
from simadvisor.config.python.project import parse
from simadvisor.config.python.values import Function
from simadvisor.config.view import ConfigView, Context
from simadvisor.errors import AdvisorError
from simadvisor.frameworks.common.gym_source import actors, trace
from simadvisor.frameworks.isaacgymenvs.launchers import ScriptedValue, scripted_values
from simadvisor.scene.spec import SceneSpec
from simadvisor.support.notes import Note

_MAP = "isaacgym_task_map"
_MAP_FILES = ("tasks/__init__.py", "*/tasks/__init__.py", "envs/__init__.py", "*/envs/__init__.py")
_ROOT_MARKS = (".git", "setup.py", "pyproject.toml")
_MAX_DEPTH = 16
_MOST_TRIES = 8  # Each reads the task anew.


def read_scene(view: ConfigView, context: Context, scene: SceneSpec) -> tuple[SceneSpec, tuple[Note, ...]] | None:
    """Returns `scene` with the actors that the task's code makes, or None if that code or its actors were not found."""
    folder = context.config_dir or (context.file.parent if context.file else None)
    if folder is None:
        return None
    home = Path(os.path.abspath(folder)).parent  # The training script is beside the config folder.
    root = next((one for one in (home, home.parent) if any((one / mark).exists() for mark in _ROOT_MARKS)), home)
    reader, made = _follow(view, home, root)
    if not made.actors or made.actors[0].place is None:
        return None
    reading = actors.read_actors(reader, made, scene.actors)
    notes = reading.notes
    if _shapeless(reading) and not context.live and (remedy := _remedy(view, home, root)):
        notes = tuple(replace(one, help=remedy) if one.code == "unsupported-feature" else one for one in notes)
    file = reader.project.shown(made.actors[0].place.file)
    message = f"The actors are read from {file}, posed as it creates them. What a reset then does to them is not read."
    return (
        replace(
            scene,
            actors=(*reading.actors, *(actor for actor in scene.actors if actor.shared)),
            complete=reading.complete,
            one_aggregate=made.aggregate,
        ),
        (Note("assumed", message, "If they differ, describe the env with `scene`."), *notes),
    )


def _follow(
    view: ConfigView, home: Path, root: Path, changed: ScriptedValue | None = None
) -> tuple[SourceReader, trace.Trace]:
    reader = SourceReader(Project(root, (home, root, Path.cwd())))
    config = _resolved(view.sub("task"))
    config.setdefault("env", {})["numEnvs"] = Unknown("the env count")
    if changed:
        *sections, leaf = changed.key.split(".")
        functools.reduce(dict.__getitem__, sections, config)[leaf] = changed.value
    name = view.label("task.name", "")
    return reader, trace.follow(reader, lambda: reader.call(_task_class(reader, home, name), [config]))


def _shapeless(reading: actors.Reading) -> bool:
    return any(not (actor.path or actor.primitive or actor.choices) for actor in reading.actors)


def _remedy(view: ConfigView, home: Path, root: Path) -> str | None:
    """Names the first override of the fork's scripts with which its code shows what every actor is made from."""
    others = (one for one in scripted_values(root) if _is_other_word(view, one))
    for one in itertools.islice(others, _MOST_TRIES):
        reader, made = _follow(view, home, root, one)
        if made.actors and not _shapeless(actors.read_actors(reader, made)):
            return f"Add `task.{one.key}={one.value}` to the command, as {reader.project.shown(one.script)} does."
    return None


def _is_other_word(view: ConfigView, scripted: ScriptedValue) -> bool:
    """Whether the config itself holds the key, with a text that differs."""
    node = view.raw("task")
    for part in scripted.key.split("."):
        node = node.get(part) if isinstance(node, dict) else None
    return isinstance(node, str) and node != scripted.value


def _task_class(reader: SourceReader, home: Path, name: str) -> Class | Function | None:
    """Returns what a task map has under the name."""
    near = [file for pattern in _MAP_FILES for file in sorted(home.glob(pattern))]
    for file in _with_the_rest(near, reader.project):
        try:
            tasks = reader.attribute(reader.module(file, tree=_with_one_task(parse(file), name)), _MAP, None)
        except AdvisorError:
            continue
        if isinstance(tasks, dict) and isinstance(found := tasks.get(name), (Class, Function)):
            return found
    return None


def _with_one_task(tree: ast.Module, name: str) -> ast.Module:
    """Takes the other tasks out of the map, so that their files need not be read."""
    for node in tree.body:
        if (
            isinstance(node, ast.Assign)
            and isinstance(node.value, ast.Dict)
            and getattr(node.targets[0], "id", "") == _MAP
        ):
            kept = [pair for pair in zip(node.value.keys, node.value.values) if getattr(pair[0], "value", name) == name]
            node.value.keys, node.value.values = [key for key, _ in kept], [value for _, value in kept]
    return tree


def _with_the_rest(near: list[Path], project: Project) -> Iterator[Path]:
    """The whole project is searched only if it is marked as one, since its folder may otherwise be anything."""
    yield from near
    if any((project.root / mark).exists() for mark in _ROOT_MARKS):
        yield from (file for file in project.holding(f"{_MAP} =".encode()) if file not in near)


def _resolved(view: ConfigView, depth: int = 0) -> Any:
    """Returns plain data, in which a value that cannot be resolved, or comes from the environment, is unknown."""
    raw = view.raw()
    if not isinstance(raw, (str, dict, list, tuple)):
        return raw
    if depth < _MAX_DEPTH and view.is_mapping():
        return {child.name: _resolved(child, depth + 1) for child in view.children()}
    try:
        value = view.get()
        if not isinstance(value, str) or view.label("") == value:
            return value
    except AdvisorError:
        pass
    return Unknown(f"`{view.path()}`, which is not resolved")
