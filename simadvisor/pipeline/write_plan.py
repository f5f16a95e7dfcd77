"""Writes a plan into a config, for the plugin and the Python API."""

from __future__ import annotations

import copy
from typing import Any

from omegaconf import DictConfig, OmegaConf, read_write

from simadvisor.errors import AdvisorError
from simadvisor.job.model import Job
from simadvisor.job.settings import Change
from simadvisor.planning.result import Result


def values_to_write(app: dict[str, Any], job: Job, result: Result) -> dict[str, int | float]:
    """Returns what to write. The plan starts from `advisor.capacities` and `advisor.num_envs`, so they go in too."""
    settings = job.settings
    changes: tuple[Change, ...] = settings.changes(settings.realise(result.job.settings.current))
    changes += result.changes + settings.env_changes(job.num_envs, result.num_envs)
    values = {change.key: change.new for change in changes}
    # Other keys may take the count from the top-level key that the user typed.
    if settings.num_envs_key in values and app.get("num_envs") == job.num_envs:
        values["num_envs"] = values[settings.num_envs_key]
    return values


def write(target: DictConfig, values: dict[str, int | float]) -> None:
    """Writes all of the values or none: a copy takes them first."""
    if not values:
        return
    for config in (copy.deepcopy(target), target):
        for key, value in values.items():
            try:
                with read_write(config):
                    OmegaConf.update(config, key, value, force_add=True)
            except Exception as error:
                raise AdvisorError(f"`{key}` cannot be set to {value}: {str(error).splitlines()[0]}") from error
