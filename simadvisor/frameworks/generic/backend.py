"""Which simulator an app that supports several is set to run on."""

from __future__ import annotations

import re
from dataclasses import dataclass

from simadvisor.config.view import ConfigView
from simadvisor.engines import physx
from simadvisor.frameworks.generic.leaves import Leaves, name_of
from simadvisor.job.backends import BACKENDS, backend_in
from simadvisor.job.spellings import GYM_KEYS
from simadvisor.support.notes import Note

_SIMULATOR = r"sim|simulator|simulation|physics|engine|backend"
_WRAPPER = r"env|task|config|cfg|args|scenario|experiment"
_CLASS = r"_target_|class|class_?(name|type)"
# Signs that an app which says "Isaac Sim" starts it through Isaac Lab.
_LAB_KEYS = ("replicate_physics", "render_interval")
_LAB_MODULES = re.compile(r"\b(isaaclab|omni\.isaac\.(lab|orbit))\b")
_NAME_IT = "Name the one in use with `--backend NAME`, or `advisor.backend=NAME` in a training command."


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
    if name is None:
        return None
    if not given and key:
        notes.append(Note("assumed", f"The simulator is {BACKENDS[name]}, by `{view.path(key)}`.", _NAME_IT))
    kin = {"isaacsim": "isaaclab", "isaaclab": "isaacsim"}.get(name, "")
    home = key.split(".")[0] if key and "." in key and selected in (name, kin) else ""
    if name == "isaacsim" and "isaaclab" not in offered and _shows_isaac_lab(leaves):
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
    if re.fullmatch(f"{_SIMULATOR}", name):
        return 2
    return 3 if re.fullmatch(f"({_SIMULATOR})_?(name|type|backend|engine)", name) else None


def _with_buffer_settings(leaves: Leaves) -> list[str]:
    """Returns the PhysX backends that have a block with buffer settings, those with a key for each buffer first."""
    keys = [key for names in (physx.DEFAULTS, GYM_KEYS) for key in leaves if name_of(key) in names]
    return list(dict.fromkeys(name for key in keys for name in blocks_for(key) if name.startswith("isaac")))


def _shows_isaac_lab(leaves: Leaves) -> bool:
    return any(name_of(key) in _LAB_KEYS or _LAB_MODULES.search(str(value)) for key, value in leaves.items())
