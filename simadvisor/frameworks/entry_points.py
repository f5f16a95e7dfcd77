"""Finds the config that a repository's training script starts from, without running it."""

from __future__ import annotations

import os
import re
from pathlib import Path
from typing import Iterator

from simadvisor.errors import AdvisorError
from simadvisor.support.files import read_text

_SCRIPTS = ("train*.py", "*/train*.py", "*/*/train*.py")
_MAX_BYTES = 2**20
_HYDRA_MAIN = re.compile(r"^@hydra\.main\(([^)]*)\)", re.MULTILINE)
_PROTOMOTIONS = (
    "ProtoMotions builds its config by running Python. Add `--create-config-only` to your `train_agent.py` command, "
    "which then only saves the config, and run `simadvisor check results/EXPERIMENT_NAME`."
)


def primary_config(folder: Path) -> Path | None:
    """Returns the one config under `folder` that `@hydra.main` names in a training script in it or beside it."""
    top = Path(os.path.abspath(folder))
    scripts = (*(path for pattern in _SCRIPTS for path in top.glob(pattern)), *top.parent.glob(_SCRIPTS[0]))
    found = {path for script in scripts for path in _named_in(script) if top in path.parents and os.path.isfile(path)}
    if not found and (top / "protomotions" / "train_agent.py").is_file():
        raise AdvisorError(f"{folder}: {_PROTOMOTIONS}")
    return folder / found.pop().relative_to(top) if len(found) == 1 else None


def _named_in(script: Path) -> Iterator[Path]:
    try:
        calls = _HYDRA_MAIN.findall(read_text(script, _MAX_BYTES))
    except AdvisorError:  # The user did not name this file.
        return
    for call in calls:
        given = dict(re.findall(r"""(config_path|config_name)\s*=\s*["']([^"']*)["']""", call))
        name = given.get("config_name", "")
        file = name if name.endswith(".yaml") else f"{name}.yaml"
        yield Path(os.path.normpath(script.parent / given.get("config_path", "") / file))
