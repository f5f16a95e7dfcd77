"""The files that a run leaves. A failure to write one never stops training."""

from __future__ import annotations

import contextlib
import json
import os
import re
import time
from pathlib import Path
from typing import Any, Callable

from omegaconf import DictConfig, OmegaConf

from simadvisor import report
from simadvisor.config import objects
from simadvisor.plugin import console
from simadvisor.support.files import write_atomically
from simadvisor.support.sharing import shareable
from simadvisor.support.terminal import plain


def output_dir(config: DictConfig) -> Path:
    """Returns a started job's output folder. Hydra 1.1 does not record it, but always changes into it."""
    return Path(config.hydra.runtime.get("output_dir") or os.getcwd())


class SavedReport:
    """A run's JSON and HTML, under a name of their own, since many runs may share `folder`. The first rank saves."""

    def __init__(self, folder: Path, data: dict[str, Any]) -> None:
        task = re.sub(r"[^A-Za-z0-9_-]+", "_", data.get("task") or "run").strip("_-")[:60]
        self.folder, self.data = folder, data
        self._stem = folder / f"{task}-{time.strftime('%Y%m%d-%H%M%S')}-{os.urandom(3).hex()}"
        self._said: set[bool] = set()
        self._copy: Path | None = None

    def also_in(self, run_folder: Path | None) -> None:
        """From the next update on, keeps a copy beside the learner's checkpoints."""
        self._copy = run_folder and run_folder / "simadvisor" / self._stem.name

    def update(self, data: dict[str, Any]) -> None:
        """Replaces the files. It says once where they are, and once that they cannot be written."""
        self.data = data
        if not console.is_first_rank():
            return
        files: dict[str, str] = {}
        try:
            files = {".json": json.dumps(data, indent=2) + "\n", ".html": report.to_html(data)}
            _write(self._stem, files)
            saved, message = True, f"saved {self._stem}.html and .json"
        except Exception as error:
            saved, message = False, f"the report could not be saved in {self._stem.parent}: {error}"
        if self._copy:
            with contextlib.suppress(OSError):
                _write(self._copy, files)
        if saved not in self._said:
            self._said.add(saved)
            console.say(plain(shareable(f"simadvisor: {message}")))


def _write(stem: Path, files: dict[str, str]) -> None:
    for suffix, text in files.items():
        write_atomically(stem.with_suffix(suffix), text)


def config_writer(config: DictConfig, task_config: DictConfig | None) -> Callable[[dict[str, int | float]], None]:
    """Returns what puts later values into the task's config, and into Hydra's saved copy of it."""
    saved = _job_config_file(config)

    def write(values: dict[str, int | float]) -> None:
        if task_config is not None:
            objects.write(task_config, values)
            _save_job_config(saved, task_config)

    return write


def update_job_config(config: DictConfig, task_config: DictConfig) -> None:
    """Brings `.hydra/config.yaml` up to date, which Hydra writes before a sweep's job can be advised."""
    _save_job_config(_job_config_file(config), task_config)


def _job_config_file(config: DictConfig) -> Path | None:
    subdir = config.hydra.output_subdir
    return None if subdir is None else output_dir(config) / subdir / "config.yaml"


def _save_job_config(path: Path | None, task_config: DictConfig) -> None:
    try:
        if path is not None:
            write_atomically(path, OmegaConf.to_yaml(task_config))
    except Exception as error:
        console.say(plain(f"simadvisor: Hydra's saved config.yaml still has the old values: {error}"))
