"""What a repository imports and which tasks it registers, by its text alone. It needs only the standard library."""

from __future__ import annotations

import os
import re
from pathlib import Path
from typing import Iterator

from simadvisor.config.python.limits import MAX_SOURCE
from simadvisor.config.python.project import Project
from simadvisor.support.files import read_bytes

_SIMULATORS = ("isaacgym", "isaaclab", "omni.isaac.lab", "mjlab", "mani_skill", "genesis")
_IMPORT = re.compile(rf"^[ \t]*(?:from|import)[ \t]+({'|'.join(_SIMULATORS)})", re.MULTILINE)
_REGISTER = re.compile(r"""^[^#\n]*\bregister\w*\(\s*(?:\w*id\s*=\s*)?(?:["']([\w./-]+)["']\s*,)?""", re.MULTILINE)
_SCRIPT = re.compile(r"\bAppLauncher\(|^\S.*\.parse_(known_)?args\(", re.MULTILINE)  # Importing it would start it.


def is_root(folder: Path) -> bool:
    return any(os.path.exists(folder / mark) for mark in ("setup.py", "pyproject.toml", ".git"))


def simulators(project: Project) -> set[str]:
    """Returns the packages of those that it imports."""
    found = (name for _, text in _texts(project, *_SIMULATORS) for name in _IMPORT.findall(text))
    return {name.replace("omni.isaac.lab", "isaaclab") for name in found}


def registrations(project: Project, mark: str) -> dict[Path, list[str]]:
    """Returns the IDs that each module with the word `mark` registers. One that its code works out is ""."""
    texts = ((file, text) for file, text in _texts(project, mark) if not file.name.startswith("test_"))
    return {file: ids for file, text in texts if (ids := _REGISTER.findall(text)) and not _SCRIPT.search(text)}


def first_script(project: Project) -> Path | None:
    """Returns the first of its files that its README runs, which tends to be the one that trains."""
    readme = project.root / "README.md"
    named = re.findall(r"python3? (\S+\.py)", readme.read_text("utf-8", "replace")) if os.path.isfile(readme) else ()
    return next(filter(os.path.isfile, (project.root / name for name in named)), None)


def module_of(file: Path) -> tuple[str, str]:
    """Returns the folder from which a file is imported, and its name. Packages between may lack an `__init__.py`."""
    top = file
    for folder in file.parents:
        if (is_root(folder) and top.name != "__init__.py") or not folder.name.isidentifier():
            break
        top = folder if os.path.isfile(folder / "__init__.py") else top
    parts = file.relative_to(top.parent).with_suffix("").parts
    return str(top.parent), ".".join(part for part in parts if part != "__init__")


def _texts(project: Project, *words: str) -> Iterator[tuple[Path, str]]:
    for file in project.holding(*map(str.encode, words)):
        yield file, read_bytes(file, MAX_SOURCE).decode("utf-8-sig", "replace")
