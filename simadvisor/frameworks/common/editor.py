"""What the editors of all configs share. A key is offered only if an override of it will be accepted."""

from __future__ import annotations

import os
import re
from dataclasses import dataclass, field, replace
from typing import Any, Callable, Sequence

from simadvisor.config import objects
from simadvisor.config.view import ConfigView, Context
from simadvisor.frameworks.common import fields
from simadvisor.job.editor import Editor, Edits, Setting
from simadvisor.job.model import Job
from simadvisor.scene.spec import ActorSpec, SceneSpec, Terrain
from simadvisor.support import shell

_KEY = re.compile(r"[A-Za-z_][\w-]*(\.[\w-]+)*", re.ASCII)
_BARE = re.compile(r"[\w./-]*[/._][\w./-]*[A-Za-z]", re.ASCII)  # Text that Hydra's grammar takes with no quotes.


@dataclass(frozen=True)
class ConfigEditor(Editor):
    view: ConfigView = field(default_factory=lambda: ConfigView({}))
    context: Context = field(default_factory=Context)
    read: Callable[[Any], Job] | None = None  # Gives the job of a config like this one.

    def reread(self, settings: Sequence[Setting]) -> SceneSpec:
        if not settings or self.read is None:
            return self.scene
        data = objects.to_plain(self.view.raw())
        objects.write(data, {self.view.home(one.key): _escaped(one.value) for one in settings})
        return self.read(data).scene

    def file(self, actor: str, old: str, new: str) -> Edits | None:
        """Many tasks put their asset root before a relative path, so such a path stays relative to that root."""
        named = next((one.path for one in self.actors(actor) if one.path), None)
        if named is None:
            return None
        tail = os.sep + os.path.normpath(named)
        relative = not os.path.isabs(named) and old.endswith(tail)
        value = os.path.relpath(new, old[: -len(tail)] or os.sep) if relative else new
        return self.setting_all(self.keys_naming(self.view, named), value)

    def actors(self, name: str) -> list[ActorSpec]:
        """Returns the actor of this name, or each of its choices."""
        return [one for actor in self.scene.actors if actor.name == name for one in actor.choices or (actor,)]

    def terrain(self, actor: str) -> Terrain | None:
        return next((one.terrain for one in self.actors(actor)), None)

    def keys_naming(self, section: ConfigView, path: str) -> list[str]:
        texts = (key for key, node in fields.leaves(section).items() if isinstance(node, str))
        return [section.path(key) for key in texts if path in (section.label(key), fields.path_at(section, key))]

    def setting(self, key: str, value: bool | int | float | str) -> Edits | None:
        return self.setting_all([key], value)

    def setting_all(self, keys: Sequence[str], value: bool | int | float | str) -> Edits | None:
        if not keys or not all(map(_KEY.fullmatch, keys)):
            return None
        return Edits(tuple(Setting(key, value, f"{self.spelt(key)}={_written(value)}") for key in keys))

    def spelt(self, key: str) -> str:
        """Returns a key as an override must have it."""
        return key if self.view.has(key) else f"+{key}"

    def offset_at(self, block: ConfigView, offset: float) -> Edits | None:
        """PhysX refuses a contact offset that is not over the rest offset."""
        rest = block.raw("rest_offset")
        if isinstance(rest, (int, float)) and rest >= offset:
            return None
        return self.setting(block.path("contact_offset"), offset)

    def columns_at(self, key: str, spawn_points: int) -> Edits | None:
        """Gives a terrain enough columns of tiles for this many spawn points."""
        before = self.scene.layout.spawn_points
        return self.setting(key, -(-self.view.count(key, 1) * spawn_points // before)) if before else None

    def cell_at(self, key: str, actor: str, factor: int) -> Edits | None:
        """Widens the cells of an actor's terrain by `factor`."""
        terrain = self.terrain(actor)
        if terrain is None:
            return None
        edits = self.setting(key, round(factor * terrain.cell, 9))
        return edits and replace(edits, cell=terrain.cell)


def in_code(sentence: str, actor: str, **values: Any) -> Edits:
    """Returns an edit of the task's code, as `sentence` describes it, which gives an actor these values."""

    def edited(scene: SceneSpec) -> SceneSpec:
        actors = (replace(one, **values) if one.name == actor else one for one in scene.actors)
        return replace(scene, actors=tuple(actors))

    return Edits(in_code=(sentence,), unseen=(edited,))


def _written(value: bool | int | float | str) -> str:
    if not isinstance(value, str):
        return str(value).lower()
    return value if _BARE.fullmatch(value) else shell.hydra_value(_escaped(value))


def _escaped(value: Any) -> Any:
    """Keeps text from being read as an interpolation."""
    return value.replace("${", "\\${") if isinstance(value, str) else value
