"""From the TARGET of a command to a config and its context."""

from __future__ import annotations

import os
import re
from pathlib import Path
from typing import Any, Iterator, Sequence

from simadvisor.config import overrides as lone_overrides
from simadvisor.config.view import ConfigView, Context
from simadvisor.config.yaml_file import read_yaml
from simadvisor.errors import AdvisorError
from simadvisor.frameworks import registry
from simadvisor.frameworks.base import Framework
from simadvisor.frameworks.common import gym_tasks
from simadvisor.frameworks.scene_file import SCENE_MARKER
from simadvisor.support import shell
from simadvisor.support.files import read_text
from simadvisor.support.notes import Note
from simadvisor.support.paths import CONFIGS
from simadvisor.support.units import MIB

DEFAULT_SAMPLE = "arm_cabinet"
GROUP_DEPTH = 3  # How far below its primary config a group's file may be.

_SAMPLES = CONFIGS / "samples"
_YAML = (".yaml", ".yml", ".json")
_PRIMARY = (
    "resolved_configs.yaml",  # ProtoMotions saves it beside a config.yaml that holds only its flags.
    "config.yaml",
    "env.yaml",
    "params/env.yaml",
    "cfg/config.yaml",
    "conf/config.yaml",
    "*/cfg/config.yaml",
    "configs/config.yaml",
    "*/configs/config.yaml",
)

_SCRIPTS = ("train*.py", "*/train*.py", "*/*/train*.py")
_HYDRA_MAIN = re.compile(r"^@hydra\.main\(([^)]*)\)", re.MULTILINE)
_PROTOMOTIONS = (
    "ProtoMotions builds its config by running Python. Add `--create-config-only` to your `train_agent.py` command, "
    "which then only saves the config, and run `simadvisor check results/EXPERIMENT_NAME`."
)


class NoTask(AdvisorError):
    """A target holds nothing that is known as a task's config."""


def samples() -> dict[str, Path]:
    return {file.stem: file for file in sorted(_SAMPLES.glob("*.yaml"))}


def find(target: str | None) -> Path:
    """Returns the file that a target stands for. A path wins over a sample of the same name."""
    if target is None:
        return samples()[DEFAULT_SAMPLE]
    path = os.path.expanduser(target)
    if os.path.isdir(path):
        return _primary_in(Path(path))
    if path.endswith(".py") and os.path.exists(path):
        raise NoTask("Name a config or a robot's file.")
    if os.path.exists(path):
        return Path(path)
    if target in samples():
        return samples()[target]
    raise AdvisorError(f"{target}: no such file or folder.")


def is_composed(path: Path) -> bool:
    """Whether this is a folder that Hydra composes."""
    if not os.path.isdir(path):
        return False
    return any(defaults(file) for pattern in _PRIMARY for file in path.glob(pattern)) or bool(_script_config(path))


def taken_by(target: str, task: str | None) -> Framework | None:
    """Returns the framework that loads this target itself, if any does."""
    if is_composed(Path(os.path.expanduser(target))):
        return None
    return next((one for one in registry.FRAMEWORKS if one.takes(target, task)), None)


def task_override(path: Path, task: str) -> str:
    """Returns the override that picks a task of a Hydra folder."""
    if not any(isinstance(entry, dict) and "task" in entry for entry in (defaults(path) if is_config(path) else ())):
        raise NoTask(f"{path} is one task, so `task` has none to choose from.")
    return f"task={task}"


def is_config(path: Path) -> bool:
    return path.suffix.lower() in _YAML


def read(path: Path, overrides: Sequence[str]) -> tuple[dict[str, Any], Context]:
    """Returns a YAML file's config, composed by Hydra if the file is part of a config folder."""
    words = without_advisor(overrides)
    data = read_yaml(path)
    if not isinstance(data, dict):
        raise AdvisorError(f"{path}: not a config: it must be a mapping of keys to values.")
    primary, choice = (SCENE_MARKER not in data and _group_of(path)) or (path, None)
    if choice or isinstance(data.get("defaults"), list):
        from simadvisor.config.compose import compose  # Hydra takes a while to import.

        return compose(primary, [choice, *words] if choice else words)
    notes: tuple[Note, ...] = ()
    if gym_tasks.is_lone_task(data):
        data = gym_tasks.around_task(data)
        notes = (Note("assumed", "This task file is read alone, so its learner is unknown."),)
    if prefix := registry.missing_prefix(ConfigView(data)):  # The user may have typed it or not.
        words = [re.sub(rf"^([+~]*)(?:{re.escape(prefix)})?", rf"\1{prefix}", word) for word in words]
    apply_overrides(data, words, path)
    return data, Context(file=path, overrides=tuple(words), notes=notes)


def apply_overrides(data: dict[str, Any], overrides: Sequence[str], source: object) -> None:
    """Edits a config that Hydra does not compose, by overrides that are spelt as for its training command."""
    prefix = registry.missing_prefix(ConfigView(data))
    tree = {prefix.rstrip("."): data} if prefix else data
    lone_overrides.apply(tree, overrides, source, open_keys=SCENE_MARKER in data)


def without_advisor(overrides: Sequence[str]) -> list[str]:
    """A training command's overrides may be pasted whole, but the plugin's options would go unread."""
    for word in overrides:
        key, equals, _ = word.lstrip("+").partition("=")
        if not equals and not word.startswith("~"):
            raise AdvisorError(f"`{word}` is not a `key=value` override, and there can be only one target.")
        if key.startswith("advisor."):
            raise AdvisorError(
                f"`{word}` is for the plugin. Here its options are flags: see `simadvisor check --help`."
            )
    return [word for word in overrides if not word.startswith("+advisor=")]


def _primary_in(folder: Path) -> Path:
    for pattern in _PRIMARY:
        found = [path for path in folder.glob(pattern) if path.is_file()]
        if len(found) == 1:
            return found[0]
    if started_from := _script_config(folder):
        return started_from
    files = sorted(path for path in folder.glob("[!.]*.y*ml") if is_config(path))
    candidates = [path for path in files if defaults(path)] or files
    if len(candidates) == 1:
        return candidates[0]
    hint = f" Name one of its files, such as {candidates[0]}." if candidates else ""
    raise NoTask(f"{folder}: this folder has no config.yaml.{hint}")


def _group_of(path: Path) -> tuple[Path, str] | None:
    """Returns the primary config that has `path` as an option of a group, and the override that picks it."""
    path = Path(os.path.abspath(path))
    for folder in list(path.parents)[1 : 1 + GROUP_DEPTH]:
        group, *option = path.relative_to(folder).with_suffix("").parts
        for primary in sorted(folder.glob("*.yaml"), key=lambda file: (file.name != "config.yaml", file.name)):
            if any(isinstance(entry, dict) and group in entry for entry in defaults(primary)):
                return primary, f"{group}={shell.hydra_value('/'.join(option))}"
    return None


def defaults(path: Path) -> list[Any]:
    """Returns the defaults list of a file that may be anything, since the user did not name it."""
    try:
        with open(path if path.is_file() else os.devnull, "rb") as file:
            listed = b"defaults" in file.read(2**16).replace(b"\0", b"")
        entries = ConfigView(read_yaml(path)).raw("defaults") if listed else None
    except (OSError, AdvisorError):
        return []
    return entries if isinstance(entries, list) else []


def _script_config(folder: Path) -> Path | None:
    """Returns the one config under `folder` that `@hydra.main` names in a training script in it or beside it."""
    top = Path(os.path.abspath(folder))
    scripts = (*(path for pattern in _SCRIPTS for path in top.glob(pattern)), *top.parent.glob(_SCRIPTS[0]))
    found = {path for script in scripts for path in _named_in(script) if top in path.parents and os.path.isfile(path)}
    if not found and (top / "protomotions" / "train_agent.py").is_file():
        raise AdvisorError(f"{folder}: {_PROTOMOTIONS}")
    return folder / found.pop().relative_to(top) if len(found) == 1 else None


def _named_in(script: Path) -> Iterator[Path]:
    try:
        calls = _HYDRA_MAIN.findall(read_text(script, MIB))
    except AdvisorError:  # The user did not name this file.
        return
    for call in calls:
        given = dict(re.findall(r"""(config_path|config_name)\s*=\s*["']([^"']*)["']""", call))
        name = given.get("config_name", "")
        file = name if name.endswith(".yaml") else f"{name}.yaml"
        yield Path(os.path.normpath(script.parent / given.get("config_path", "") / file))
