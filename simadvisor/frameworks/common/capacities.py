"""Reads the capacities from a config, and notices those that are misspelt, misplaced or of the wrong type."""

from __future__ import annotations

import difflib
import re
from dataclasses import dataclass, field
from typing import Collection, Iterable, Mapping

from simadvisor.config.view import ConfigView, Context
from simadvisor.engines import physx
from simadvisor.job.settings import Override, Settings
from simadvisor.support.notes import Note

_SUGGESTIVE = re.compile(r"gpu|capacity|(contact|patch)_?count|stack_?size|buffer_?size", re.IGNORECASE)
_ALIKE = 0.8  # How near a name must be to a capacity's to be taken for a slip.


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


def ignored_keys(view: ConfigView, sections: Collection[str], known: Collection[str]) -> tuple[Note, ...]:
    """Returns a note for each key that looks like a capacity but is misspelt or in the wrong place.

    Args:
        view: The whole config.
        sections: The dotted paths of the mappings from which the framework reads capacities, the usual one first.
        known: The names that it reads there.
    """
    values = [(key, node) for key, node in view.walk() if key.split(".")[0] not in ("advisor", "hydra")]
    references = " ".join(node for _, node in values if isinstance(node, str) and "${" in node)
    home = next(iter(sections))
    notes = []
    for key, node in values:
        section, _, name = key.rpartition(".")
        if not _SUGGESTIVE.search(name) or isinstance(node, (dict, list)) or node is None:
            continue
        if (section in sections and name in known) or f"{name}}}" in references:
            continue
        meant = _nearest(name, known)
        if meant:
            fault = "is in the wrong place" if name == meant else "is not a key that the framework knows"
            remedy = f"Set `{view.path(section if section in sections else home)}.{meant}` instead."
        elif _nearest(name, physx.DEFAULTS) or (section in sections and name.startswith(("gpu_", "max_gpu_"))):
            fault, remedy = "is not a key that the framework knows", "Remove it."
        else:
            continue
        notes.append(Note("ignored-key", f"`{view.path(key)}` {fault}, so it has no effect.", remedy, view.file, key))
    return tuple(notes)


def rejected_values(view: ConfigView, keys: Iterable[str], floats_pass: bool = False) -> tuple[Note, ...]:
    """Returns a note for each count that is text, or a float unless `floats_pass`, where an integer is needed."""
    notes = []
    for key in (key for key in keys if isinstance(view.get(key), str if floats_pass else (str, float))):
        kind = "text" if isinstance(view.get(key), str) else "a float"
        message = f"`{view.path(key)}` is {kind}, but the framework needs an integer there."
        notes.append(Note("rejected-value", message, f"Write it as {view.count(key)}.", view.file, view.path(key)))
    return tuple(notes)


def _nearest(name: str, known: Iterable[str]) -> str | None:
    by_letters = {choice.replace("_", ""): choice for choice in known}
    near = difflib.get_close_matches(re.sub(r"[_\-]", "", name[:100].lower()), list(by_letters), 1, _ALIKE)
    return by_letters[near[0]] if near else None
