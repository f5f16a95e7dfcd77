"""The files that a run leaves. A failure to write one never stops training."""

from __future__ import annotations

import json
import os
import re
import time
from pathlib import Path
from typing import Any

from omegaconf import DictConfig, OmegaConf

from simadvisor import report
from simadvisor.plugin import console
from simadvisor.support.files import write_atomically
from simadvisor.support.terminal import plain


def output_dir(config: DictConfig) -> Path:
    """Returns a started job's output folder. Hydra 1.1 does not record it, but always changes into it."""
    return Path(config.hydra.runtime.get("output_dir") or os.getcwd())


def save_report(data: dict[str, Any], folder: Path) -> None:
    """Saves JSON and HTML under a name of their own, since many runs may share `folder`."""
    task = re.sub(r"[^A-Za-z0-9_-]+", "_", data.get("task") or "run").strip("_-")[:60]
    stem = f"{task}-{time.strftime('%Y%m%d-%H%M%S')}-{os.urandom(3).hex()}"
    try:
        write_atomically(folder / f"{stem}.json", json.dumps(data, indent=2) + "\n")
        write_atomically(folder / f"{stem}.html", report.to_html(data))
    except Exception as error:
        console.say(plain(f"simadvisor: the report could not be saved in {folder}: {error}"))
    else:
        console.say(plain(f"simadvisor: saved {folder / stem}.html and .json"))


def update_job_config(config: DictConfig, task_config: DictConfig) -> None:
    """Brings `.hydra/config.yaml` up to date, which Hydra writes before a sweep's job can be advised."""
    try:
        if config.hydra.output_subdir is not None:
            path = output_dir(config) / config.hydra.output_subdir / "config.yaml"
            write_atomically(path, OmegaConf.to_yaml(task_config))
    except Exception as error:
        console.say(plain(f"simadvisor: Hydra's saved config.yaml still has the old values: {error}"))
