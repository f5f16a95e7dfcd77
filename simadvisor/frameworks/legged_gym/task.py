"""A task's config as plain data, with all else that is known of it."""

from __future__ import annotations

import os
import re
import sys
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Mapping

from simadvisor.config.python import Class, SourceReader
from simadvisor.config.python.classes import Origin
from simadvisor.support.notes import Note

TRAIN = "train"  # The train config is under this key.
NUM_ENVS, PHYSX = "env.num_envs", "sim.physx"
FOLDER_NAME = re.compile(r"\{([A-Za-z_]\w*)\}")  # Such as {LEGGED_GYM_ROOT_DIR}, at the start of an asset's path.


@dataclass(frozen=True)
class EnvCode:
    """The class that builds a task's envs."""

    reader: SourceReader
    kind: Class
    kwargs: Mapping[str, Any] = field(default_factory=dict)  # What else a script passes to it.


@dataclass(frozen=True)
class Task:
    name: str | None
    data: dict[str, Any]  # A value that could not be worked out is an `Unknown`.
    file: Path | None = None  # That of its config.
    reader: SourceReader | None = None
    code: EnvCode | None = None
    origins: Mapping[str, Origin] = field(default_factory=dict)
    folders: Mapping[str, str] = field(default_factory=dict)  # What the names in an asset's path stand for.
    has_flag: bool = True  # Its script takes `--num_envs`.
    viewer: bool = False
    device: str = "cuda:0"
    notes: tuple[Note, ...] = ()  # On how it was found.


def imported_folders(path: object) -> dict[str, str]:
    """Returns what the names in a path stand for, in the packages that this process has imported."""
    packages = [module for name, module in list(sys.modules.items()) if "." not in name]
    values = (
        (name, getattr(module, "__dict__", {}).get(name))
        for name in FOLDER_NAME.findall(str(path))
        for module in packages
    )
    return {name: os.fspath(value) for name, value in values if isinstance(value, (str, Path))}
