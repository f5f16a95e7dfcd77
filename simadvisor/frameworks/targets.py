"""From the TARGET of a command to a config and its context."""

from __future__ import annotations

import os
import re
from pathlib import Path
from typing import Any, Sequence

from simadvisor.config import overrides as lone_overrides
from simadvisor.config.view import ConfigView, Context
from simadvisor.config.yaml_file import read_yaml
from simadvisor.errors import AdvisorError, did_you_mean
from simadvisor.frameworks import entry_points
from simadvisor.frameworks.isaaclab import is_bare_env
from simadvisor.job.spellings import GYM_NUM_ENVS, LAB_ENV, SCENE_MARKER, TOP_NUM_ENVS
from simadvisor.support import shell
from simadvisor.support.notes import Note
from simadvisor.support.paths import CONFIGS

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


def find(target: str | None) -> Path:
    """Returns the file that a target stands for. A path wins over a sample of the same name."""
    if target is None:
        return _SAMPLES / f"{DEFAULT_SAMPLE}.yaml"
    path = os.path.expanduser(target)
    if os.path.isdir(path):
        return _primary_in(Path(path))
    if os.path.exists(path):
        return Path(path)
    samples = {file.stem: file for file in sorted(_SAMPLES.glob("*.yaml"))}
    if target in samples:
        return samples[target]
    hint = did_you_mean(target, samples) or f" The samples are {', '.join(samples)}."
    raise AdvisorError(f"{target}: no such file or folder." + ("" if {"/", "."} & set(target) else hint))


def python_source(target: str | None) -> Path | None:
    """Returns the target if it is a Python file, or a folder whose tasks are Python classes as legged_gym's are."""
    path = Path(os.path.expanduser(target or ""))
    if target and path.suffix == ".py" and os.path.isfile(path):
        return path
    if (
        not target
        or not os.path.isdir(path)
        or any(defaults(file) for pattern in _PRIMARY for file in path.glob(pattern))
        or entry_points.primary_config(path)
    ):
        return None
    from simadvisor.frameworks.legged_gym.repository import is_repository

    return path if is_repository(path) else None


def task_override(path: Path, task: str) -> str:
    """Returns the override that picks a task of a Hydra folder."""
    if not any(isinstance(entry, dict) and "task" in entry for entry in (defaults(path) if is_config(path) else ())):
        raise AdvisorError(f"{path} is one task, so `task` has none to choose from.")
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
    if ConfigView({"task": data}).has(GYM_NUM_ENVS):
        data, notes = _around_task(data), (Note("assumed", "This task file is read alone, so its learner is unknown."),)
    if is_bare_env(ConfigView(data)):
        # Isaac Lab saves what its training command calls `env`; an override may have that prefix or not.
        words = [re.sub(rf"^([+~]*)(?:{LAB_ENV}\.)?", rf"\1{LAB_ENV}.", word) for word in words]
    apply_overrides(data, words, path)
    return data, Context(file=path, overrides=tuple(words), notes=notes)


def apply_overrides(data: dict[str, Any], overrides: Sequence[str], source: object) -> None:
    """Edits a config that Hydra does not compose, by overrides that are spelt as for its training command."""
    tree = {LAB_ENV: data} if is_bare_env(ConfigView(data)) else data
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
    if started_from := entry_points.primary_config(folder):
        return started_from
    files = sorted(path for path in folder.glob("*.y*ml") if is_config(path))
    candidates = [path for path in files if defaults(path)] or files
    if len(candidates) == 1:
        return candidates[0]
    hint = f" Name one of its files, such as {candidates[0]}." if candidates else ""
    raise AdvisorError(f"{folder}: this folder has no config.yaml.{hint}")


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


def _around_task(task: dict[str, Any]) -> dict[str, Any]:
    """Returns the top-level keys to which a lone task file of the Gym repositories refers, at their stock values."""
    device = "cuda:0" if ConfigView(task).has("sim.up_axis") else "gpu"
    return {TOP_NUM_ENVS: "", "physics_engine": "physx", "pipeline": "gpu", "sim_device": device, "task": task}
