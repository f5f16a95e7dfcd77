"""Finds settings by their names in a config of unknown layout: its simulator, and the capacities that take effect."""

from __future__ import annotations

import re
from dataclasses import dataclass, replace
from typing import Any, Container, Dict, NamedTuple

from simadvisor.config.interpolation import is_interpolated
from simadvisor.config.view import ConfigView, Context
from simadvisor.engines import physx
from simadvisor.frameworks.common import capacities
from simadvisor.frameworks.common.fields import name_of, section_of
from simadvisor.frameworks.common.learner_keys import NOT_TRAINING
from simadvisor.frameworks.gym import buffers
from simadvisor.frameworks.isaaclab.settings import LAB_DEFAULTS
from simadvisor.job.backends import BACKENDS, GYM_KEYS, backend_in
from simadvisor.job.settings import Settings
from simadvisor.support.notes import Note

Leaves = Dict[str, Any]  # What `fields.leaves` returns.

_SIMULATOR = r"sim|simulator|simulation|physics|engine|backend"
_WRAPPER = r"env|task|config|cfg|args|scenario|experiment"
_CLASS = r"_target_|class|class_?(name|type)"
# Signs that an app which says "Isaac Sim" starts it through Isaac Lab.
_LAB_KEYS = ("replicate_physics", "render_interval")
_LAB_MODULES = re.compile(r"\b(isaaclab|omni\.isaac\.(lab|orbit))\b")
_NAME_IT = "Name the one in use with `--backend NAME`, or `advisor.backend=NAME` in a training command."

_SET_IN_CODE = "If the app's code sets any in its `PhysxCfg(...)`, give it here with `--capacity KEY=VALUE`."
_MAYBE_LAB = "If the app starts Isaac Sim through Isaac Lab, whose defaults are larger, pass `--backend isaaclab`."


def named(leaves: Leaves, pattern: str) -> list[str]:
    return [key for key in leaves if re.fullmatch(pattern, name_of(key), re.IGNORECASE)]


def _among(leaves: Leaves, names: Container[str]) -> list[str]:
    return [key for key in leaves if name_of(key) in names]


def find(view: ConfigView, leaves: Leaves, pattern: str, near: str) -> str | None:
    """Returns the best key with such a name: for training, followed by others and not a follower, near the block."""

    def rank(key: str) -> tuple[bool, bool, int, int]:
        shared = next((i for i, (a, b) in enumerate(zip(key.split("."), near.split("."))) if a != b), key.count("."))
        return bool(NOT_TRAINING.search(key)), is_interpolated(leaves[key]), -shared, key.count(".")

    for key in sorted(named(leaves, pattern), key=rank):
        view.refuse_redefined(key)
        if view.label(key, "") and not is_interpolated(view.label(key)):
            return key
    return None


@dataclass(frozen=True)
class Backend:
    name: str  # A key of `BACKENDS`.
    home: str = ""  # The top-level block that selects it, and so holds the settings that it is given.
    notes: tuple[Note, ...] = ()
    spelt: str = ""  # What the config calls it, where that is another backend's name.

    def owns(self, key: str) -> bool:
        """Whether `key` is outside all blocks that are named for other backends."""
        return all(one in (self.name, self.spelt) for one in blocks_for(key))


def blocks_for(key: str) -> list[str]:
    """Returns the backends for which the blocks around `key` are named."""
    return [name for name in map(backend_in, key.split(".")[:-1]) if name]


def read_backend(view: ConfigView, leaves: Leaves, given: str | None) -> Backend | None:
    """Returns the backend that the user or the config names, or None for an app that shows no choice of them."""
    key, selected = _selector(view, leaves)
    name, notes = given or selected, []
    offered = _with_buffer_settings(leaves)
    if name is None and len(offered) > 1:
        name = offered[0]
        titles = " and ".join(BACKENDS[one] for one in offered)
        notes.append(Note("assumed", f"The config has settings for {titles}, and the first is taken.", _NAME_IT))
    names_lab = any(_LAB_MODULES.search(str(value)) for value in leaves.values())
    if name is None:  # An app with capacities that names Isaac Lab's classes runs on nothing else.
        return Backend("isaaclab") if names_lab and _among(leaves, physx.DEFAULTS) else None
    if not given and key:
        notes.append(Note("assumed", f"The simulator is {BACKENDS[name]}, by `{view.path(key)}`.", _NAME_IT))
    kin = {"isaacsim": "isaaclab", "isaaclab": "isaacsim"}.get(name, "")
    home = key.split(".")[0] if key and "." in key and selected in (name, kin) else ""
    if name == "isaacsim" and "isaaclab" not in offered and (names_lab or _among(leaves, _LAB_KEYS)):
        return Backend("isaaclab", home, tuple(notes), spelt=name)
    return Backend(name, home, tuple(notes), spelt="" if name in offered else kin)


def _selector(view: ConfigView, leaves: Leaves) -> tuple[str | None, str | None]:
    """Returns the key that picks the simulator, and its choice. A class to load outranks a name, which may be stale."""
    ranked = sorted((rank, key.count("."), key) for key in leaves for rank in [_rank(key)] if rank is not None)
    choices = ((key, backend_in(str(view.label(key, "")))) for *_, key in ranked if isinstance(leaves[key], str))
    return next(((key, name) for key, name in choices if name), (None, None))


def _rank(key: str) -> int | None:
    """Each block on the way must be the simulator's or neutral, so that `sim2sim.simulator` is no selector."""
    *blocks, name = key.lower().split(".")
    if not all(re.fullmatch(f"{_SIMULATOR}|{_WRAPPER}", block) for block in blocks):
        return None
    inside = any(re.fullmatch(_SIMULATOR, block) for block in blocks)
    if inside and re.fullmatch(_CLASS, name):
        return 0
    if inside and name in ("name", "type"):
        return 1
    if re.fullmatch(_SIMULATOR, name):
        return 2
    return 3 if re.fullmatch(f"({_SIMULATOR})_?(name|type|backend|engine)", name) else None


def _with_buffer_settings(leaves: Leaves) -> list[str]:
    """Returns the PhysX backends that have a block with buffer settings, those with a key for each buffer first."""
    keys = _among(leaves, physx.DEFAULTS) + _among(leaves, GYM_KEYS)
    return list(dict.fromkeys(name for key in keys for name in blocks_for(key) if name.startswith("isaac")))


class BufferKeys(NamedTuple):
    keys: list[str]
    sections: list[str]  # Of the keys; with no key, where the simulator's settings are.
    on_gym: bool


def find_keys(leaves: Leaves, backend: Backend | None) -> BufferKeys:
    if backend is None:
        keys = _of_either_kind(leaves)
        return BufferKeys(keys, _sections(keys), bool(keys) and name_of(keys[0]) in GYM_KEYS)
    on_gym = backend.name == "isaacgym"
    keys = _at_home(_among(leaves, GYM_KEYS if on_gym else physx.DEFAULTS), backend)
    solver = _at_home([key for key in leaves if name_of(section_of(key)) == "physx"], backend)
    return BufferKeys(keys, _sections(keys or solver[:1]), on_gym)


def read_buffers(
    view: ConfigView, context: Context, found: BufferKeys, backend: Backend | None, count: str
) -> tuple[Settings, tuple[Note, ...]]:
    if found.on_gym:
        return _on_gym(view, context, found.sections, backend, count)
    on_lab = backend is not None and backend.name == "isaaclab"
    settings = capacities.read_spread(view, context, found.keys, LAB_DEFAULTS if on_lab else physx.DEFAULTS, count)
    missing = [buffer.key for buffer in physx.BUFFERS.values() if buffer.key not in settings.keys]
    if backend is None:
        return settings, (*_lacks(missing, "PhysX"), *capacities.ignored_keys(view, found.sections, physx.DEFAULTS))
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
    settings = buffers.read(view, context, block, count)
    if len(sections) > 1:
        message = f"Isaac Gym's settings are in several places of the config, and those under `{block}` are taken."
        return settings, (Note("assumed", message),)
    doubt = "Isaac Gym has no `{}`: `gymutil.parse_sim_config` ignores it, and an app that sets every key fails on it."
    notes = buffers.key_notes(view, block, "ignored-key", doubt)
    return settings, tuple(note for note in notes if not backend or section_of(str(note.where)) == block)


def _ignored(view: ConfigView, found: BufferKeys, known: physx.Capacities) -> tuple[Note, ...]:
    """Keys in other blocks, and Isaac Gym's own, are there for the app's other simulators."""
    notes = capacities.ignored_keys(view, found.sections, known) if found.keys else ()
    places = ((note, str(note.where)) for note in notes)
    return tuple(note for note, key in places if section_of(key) in found.sections and name_of(key) not in GYM_KEYS)


def _lacks(missing: list[str], owner: str, advice: str = "") -> tuple[Note, ...]:
    if not missing:
        return ()
    what = "every capacity" if len(missing) == len(physx.BUFFERS) else ", ".join(f"`{key}`" for key in missing)
    return (Note("assumed", f"The config lacks {what}: {owner}'s default is assumed, and no key is added.", advice),)


def _of_either_kind(leaves: Leaves) -> list[str]:
    """Returns the `gpu_*` keys, or Isaac Gym's where there are none but strays among Isaac Gym's own settings."""
    sizes, gym = _among(leaves, physx.DEFAULTS), _among(leaves, GYM_KEYS)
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
