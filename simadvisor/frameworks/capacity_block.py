"""Reading the capacities from one mapping of a config."""

from __future__ import annotations

from typing import Mapping

from simadvisor import physx
from simadvisor.frameworks.view import ConfigView, Context
from simadvisor.job import Settings


def read_settings(
    view: ConfigView,
    context: Context,
    block: str,
    defaults: physx.Capacities,
    num_envs_key: str,
    names: Mapping[str, str] | None = None,
) -> Settings:
    """Returns settings in which the keys of `defaults` can be written, under `names` if those differ."""
    keys = {key: f"{block}.{names[key] if names else key}" for key in defaults}
    return Settings(
        current={**physx.DEFAULTS, **{key: view.count(keys[key], defaults[key]) for key in keys}},
        keys={key: view.path(keys[key]) for key in keys},
        num_envs_key=view.path(num_envs_key),
        absent=frozenset(view.path(key) for key in (*keys.values(), num_envs_key) if not view.has(key)),
        typed=frozenset(key for key in keys if context.typed(view.path(keys[key]))),
    )
