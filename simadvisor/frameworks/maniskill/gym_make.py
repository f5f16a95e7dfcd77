"""A plan for ManiSkill as Python, since `gym.make` takes no dotted keys."""

from __future__ import annotations

from typing import Any, Mapping

from simadvisor.frameworks.maniskill.settings import MEMORY_KEY
from simadvisor.job.settings import TOP_NUM_ENVS

HEADING = "Or merge into the arguments of gym.make:"


def lines(data: Mapping[str, Any]) -> list[str]:
    """Returns keyword arguments, or none unless the changes are all to such arguments."""
    changes = {one["key"]: int(one["new"]) for one in data["changes"]} if data["framework"] == "maniskill" else {}
    count = [f"{TOP_NUM_ENVS}={changes.pop(TOP_NUM_ENVS)},"] if TOP_NUM_ENVS in changes else []
    if not all(key.startswith(f"{MEMORY_KEY}.") for key in changes):
        return []
    outer, inner = MEMORY_KEY.split(".")
    values = [f"    {key.rpartition('.')[2]}={value}," for key, value in changes.items()]
    return [*count, f"{outer}=dict({inner}=dict(", *values, ")),"] if values else count
