"""The values that put a plan into a config, for the plugin and the Python API."""

from __future__ import annotations

from typing import Any

from simadvisor.job.model import Job
from simadvisor.job.settings import TOP_NUM_ENVS
from simadvisor.pipeline.apply_options import on_its_engine
from simadvisor.planning.result import Result


def values_to_write(app: dict[str, Any], job: Job, result: Result) -> dict[str, int | float]:
    """Returns what to write. The plan starts from `advisor.capacities` and `advisor.num_envs`, so they go in too."""
    settings = on_its_engine(job, result.options).settings
    values = settings.given_values(result.options.capacities)
    values.update({one.key: one.new for one in result.changes + settings.env_changes(job.num_envs, result.num_envs)})
    # Other keys may take the count from the top-level key that the user typed.
    if settings.num_envs_key in values and app.get(TOP_NUM_ENVS) == job.num_envs:
        values[TOP_NUM_ENVS] = values[settings.num_envs_key]
    return values
