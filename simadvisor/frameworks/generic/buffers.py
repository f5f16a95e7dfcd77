"""The buffer settings that take effect, among all that a config holds."""

from __future__ import annotations

from dataclasses import replace
from typing import NamedTuple

from simadvisor.config.view import ConfigView, Context
from simadvisor.engines import physx
from simadvisor.frameworks.common import gym_buffers, key_checks
from simadvisor.frameworks.common.capacity_block import read_spread
from simadvisor.frameworks.generic.backend import Backend
from simadvisor.frameworks.generic.leaves import NOT_TRAINING, Leaves, name_of, named, section_of
from simadvisor.frameworks.isaaclab.physics import LAB_DEFAULTS
from simadvisor.job.settings import Settings
from simadvisor.job.spellings import GYM_KEYS
from simadvisor.support.notes import Note

_SET_IN_CODE = "If the app's code sets any in its `PhysxCfg(...)`, give it here with `--capacity KEY=VALUE`."
_MAYBE_LAB = "If the app starts Isaac Sim through Isaac Lab, whose defaults are larger, pass `--backend isaaclab`."


class BufferKeys(NamedTuple):
    keys: list[str]
    sections: list[str]  # Of the keys; with no key, where the simulator's settings are.
    on_gym: bool


def find_keys(leaves: Leaves, backend: Backend | None) -> BufferKeys:
    if backend is None:
        keys = _of_either_kind(leaves)
        return BufferKeys(keys, _sections(keys), bool(keys) and name_of(keys[0]) in GYM_KEYS)
    on_gym = backend.name == "isaacgym"
    keys = _at_home([key for key in leaves if name_of(key) in (GYM_KEYS if on_gym else physx.DEFAULTS)], backend)
    solver = _at_home([key for key in leaves if name_of(section_of(key)) == "physx"], backend)
    return BufferKeys(keys, _sections(keys or solver[:1]), on_gym)


def read_buffers(
    view: ConfigView, context: Context, found: BufferKeys, backend: Backend | None, count: str
) -> tuple[Settings, tuple[Note, ...]]:
    if found.on_gym:
        return _on_gym(view, context, found.sections, backend, count)
    on_lab = backend is not None and backend.name == "isaaclab"
    settings = read_spread(view, context, found.keys, LAB_DEFAULTS if on_lab else physx.DEFAULTS, count)
    missing = [buffer.key for buffer in physx.BUFFERS.values() if buffer.key not in settings.keys]
    if backend is None:
        return settings, (*_lacks(missing, "PhysX"), *key_checks.ignored_keys(view, found.sections, physx.DEFAULTS))
    notes = _lacks(missing, "Isaac Lab", _SET_IN_CODE) if on_lab else _lacks(missing, "PhysX", _MAYBE_LAB)
    # The app's code may set those that its config lacks.
    settings = replace(settings, assumed=frozenset(missing))
    return settings, (*notes, *_ignored(view, found, physx.DEFAULTS))


def _on_gym(
    view: ConfigView, context: Context, sections: list[str], backend: Backend | None, count: str
) -> tuple[Settings, tuple[Note, ...]]:
    if not sections:
        advice = f"Add `{GYM_KEYS[0]}` to the config where the app reads it"
        raise view.error("", f"is for Isaac Gym, but has no `physx` block to hold its buffer settings. {advice}")
    block = min(sections, key=lambda block: bool(NOT_TRAINING.search(block)))
    settings = gym_buffers.read(view, context, block, count)
    if len(sections) > 1:
        message = f"Isaac Gym's settings are in several places of the config, and those under `{block}` are taken."
        return settings, (Note("assumed", message),)
    notes = gym_buffers.key_notes(view, block)
    return settings, tuple(note for note in notes if not backend or section_of(str(note.where)) == block)


def _ignored(view: ConfigView, found: BufferKeys, known: physx.Capacities) -> tuple[Note, ...]:
    """Keys in other blocks, and Isaac Gym's own, are there for the app's other simulators."""
    notes = key_checks.ignored_keys(view, found.sections, known) if found.keys else ()
    places = ((note, str(note.where)) for note in notes)
    return tuple(note for note, key in places if section_of(key) in found.sections and name_of(key) not in GYM_KEYS)


def _lacks(missing: list[str], owner: str, advice: str = "") -> tuple[Note, ...]:
    if not missing:
        return ()
    what = "every capacity" if len(missing) == len(physx.BUFFERS) else ", ".join(f"`{key}`" for key in missing)
    return (Note("assumed", f"The config lacks {what}: {owner}'s default is assumed, and no key is added.", advice),)


def _of_either_kind(leaves: Leaves) -> list[str]:
    """Returns the `gpu_*` keys, or Isaac Gym's where there are none but strays among Isaac Gym's own settings."""
    sizes, gym = ([key for key in leaves if name_of(key) in names] for names in (physx.DEFAULTS, GYM_KEYS))
    # Ports to Isaac Sim keep Isaac Gym's keys beside their own, but not its name for the solver's iterations.
    stray = set(_sections(sizes)) <= set(_sections(gym)) & set(_sections(named(leaves, "num_position_iterations")))
    return gym if stray else sizes


def _at_home(keys: list[str], backend: Backend) -> list[str]:
    """Where the simulator's own block has such keys, copies elsewhere are only what it was filled from."""
    own = [key for key in keys if backend.owns(key)]
    at_home = [key for key in own if key.split(".")[0] == backend.home]
    for_it = [key for key in own if backend.name in key.lower().replace("_", "").split(".")]
    return at_home or (for_it if not backend.home and for_it else own)


def _sections(keys: list[str]) -> list[str]:
    return list(dict.fromkeys(map(section_of, keys)))
