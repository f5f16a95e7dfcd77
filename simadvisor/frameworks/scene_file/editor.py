"""The keys of a scene file."""

from __future__ import annotations

import re
from dataclasses import replace

from simadvisor.config.view import ConfigView
from simadvisor.frameworks.common.editor import ConfigEditor, leaves
from simadvisor.job.editor import Edits


class SceneFileEditor(ConfigEditor):
    def self_collision_off(self, actor: str) -> Edits | None:
        entry = self._entry(actor)
        return self.setting(entry.path("self_collision"), False) if entry else None

    def one_hull(self, actor: str) -> Edits | None:
        entry = self._entry(actor)
        return self.setting(entry.path("importer.approximation"), "convex_hull") if entry else None

    def actor_offset(self, actor: str, offset: float) -> Edits | None:
        entry = self._entry(actor)
        return self.setting(entry.path("contact_offset"), offset) if entry else None

    def scene_offset(self, offset: float) -> Edits | None:
        return self.setting("contact_offset", offset)

    def spacing(self, metres: float) -> Edits | None:
        return self.setting("layout.spacing", metres)

    def spawn_points(self, count: int) -> Edits | None:
        return self.setting("layout.spawn_points", count)

    def env_ids(self) -> Edits | None:
        return self.setting("layout.isolation", "env_ids")

    def coarser_terrain(self, actor: str, factor: int) -> Edits | None:
        entry, terrain = self._entry(actor), next((one.terrain for one in self.actors(actor)), None)
        if entry is None or terrain is None:
            return None
        way = self.setting(entry.path("terrain.cell"), round(factor * terrain.cell, 9))
        return way and replace(way, cell=terrain.cell)

    def file(self, actor: str, old: str, new: str) -> Edits | None:
        entry = self._entry(actor)
        if entry is None:
            return None
        keys = [key for key, _ in leaves(entry) if key.rpartition(".")[2] == "file"]
        named = [key for key in keys if old.endswith(entry.label(key, "").replace("\\", "/").rpartition("/")[2])]
        return self.setting_all([entry.path(key) for key in (keys if len(keys) == 1 else named[:1])], new)

    def stage(self, new: str) -> Edits | None:
        return self.setting("stage", new) if self.scene.file else None

    def _entry(self, actor: str) -> ConfigView | None:
        """A grid numbers the copies of its entry."""
        entries = {entry.name: entry for entry in self.view.children("actors")}
        return entries.get(actor) or entries.get(re.sub(r"_\d+$", "", actor))
