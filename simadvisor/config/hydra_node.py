"""Separates a composed config into the app's part and what Hydra knows of its origin."""

from __future__ import annotations

import os
import sys
from pathlib import Path
from typing import Any

from simadvisor.config.view import ConfigView, Context


def split(config: dict[str, Any]) -> tuple[dict[str, Any], Context]:
    """Takes an unresolved config that holds the `hydra` node. Of that, it keeps only what a path may refer to."""
    hydra = ConfigView(config).sub("hydra")
    folder, name = _main_folder(hydra), hydra.raw("job.config_name")
    files = [folder / file for file in (f"{name}.yaml", name) if folder and name]
    file = next(filter(os.path.isfile, files), None)
    context = Context(
        file=file,
        config_dir=folder,
        # A config that is in no file is stored under a name that means something, as Isaac Lab's task ids do.
        task=_chosen_task(hydra) or (None if file else name),
        overrides=tuple(hydra.raw("overrides.task") or ()),
    )
    app = {key: value for key, value in config.items() if key != "advisor"}
    runtime = {key: hydra.raw(f"runtime.{key}") for key in ("cwd", "choices")}
    return {**app, "hydra": {"runtime": runtime}}, context


def _chosen_task(hydra: ConfigView) -> str | None:
    """In a sweep, Hydra 1.1 records the default choice for every job, so the job's own override counts first."""
    typed = [
        word[len("task=") :].strip("'\"") for word in hydra.raw("overrides.task") or () if word.startswith("task=")
    ]
    recorded: str | None = hydra.raw("runtime.choices.task")
    return typed[-1] if recorded and typed else recorded


def _main_folder(hydra: ConfigView) -> Path | None:
    for source in hydra.raw("runtime.config_sources") or ():
        if source["provider"] == "main":
            if source["schema"] != "pkg":
                return Path(source["path"])
            folders = getattr(sys.modules.get(source["path"].replace("/", ".")), "__path__", ())
            return next(map(Path, folders), None)
    return None
