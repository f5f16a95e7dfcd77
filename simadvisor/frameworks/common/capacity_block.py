"""Reading the capacities from a config: from one mapping, or from wherever they are."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Iterable, Mapping

from simadvisor.config.view import ConfigView, Context
from simadvisor.engines import physx
from simadvisor.job.settings import Override, Settings


@dataclass(frozen=True)
class SpreadSettings(Settings):
    """Capacities that may each be in several places, of which any may be the one in use."""

    # Each writable key's paths, with their values. `current` holds the smallest.
    places: Mapping[str, Mapping[str, int]] = field(default_factory=dict)

    def changes(self, planned: physx.Capacities) -> tuple[Override, ...]:
        return tuple(
            self.change(path, old, planned[key])
            for key, places in self.places.items()
            for path, old in places.items()
            if old < planned[key] or planned[key] < self.current[key]
        )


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


def read_spread(
    view: ConfigView, context: Context, keys: Iterable[str], defaults: physx.Capacities, num_envs_key: str
) -> SpreadSettings:
    """Returns settings in which only `keys` can be written. Each ends in a capacity's name; `defaults` is complete."""
    places: dict[str, dict[str, int]] = {}
    for key in keys:
        name = key.rpartition(".")[2]
        places.setdefault(name, {})[view.path(key)] = view.count(key, defaults[name])
    return SpreadSettings(
        current={**defaults, **{name: min(values.values()) for name, values in places.items()}},
        keys={name: next(iter(values)) for name, values in places.items()},
        num_envs_key=view.path(num_envs_key),
        absent=frozenset(() if view.has(num_envs_key) else (view.path(num_envs_key),)),
        typed=frozenset(name for name, values in places.items() if any(map(context.typed, values))),
        places=places,
    )
