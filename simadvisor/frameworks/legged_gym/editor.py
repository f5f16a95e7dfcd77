"""The attributes of legged_gym's config classes. Its scripts take no overrides, so each is a line to write."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import Callable, Sequence

from simadvisor.frameworks.common.editor import ConfigEditor
from simadvisor.frameworks.common.forks import ROBOT
from simadvisor.job.editor import Edits, Setting
from simadvisor.scene.spec import SceneSpec


@dataclass(frozen=True)
class LeggedEditor(ConfigEditor):
    with_values: Callable[[Sequence[Setting]], SceneSpec] | None = None

    def reread(self, settings: Sequence[Setting]) -> SceneSpec:
        return self.with_values(settings) if self.with_values else self.scene

    def setting_all(self, keys: Sequence[str], value: bool | int | float | str) -> Edits | None:
        way = super().setting_all(keys, value)
        places = (key.rpartition(".") for key in keys)
        lines = (f"In the config's class `{section}`, set `{name} = {value!r}`." for section, _, name in places)
        return way and Edits(tuple(one._replace(for_training=False) for one in way.settings), in_code=tuple(lines))

    def self_collision_off(self, actor: str) -> Edits | None:
        return self.setting("asset.self_collisions", 1) if actor == ROBOT else None

    def scene_offset(self, offset: float) -> Edits | None:
        return self.offset_at(self.view.sub("sim.physx"), offset)

    def spacing(self, metres: float) -> Edits | None:
        return self.setting("env.env_spacing", metres)

    def spawn_points(self, count: int) -> Edits | None:
        before, columns = self.scene.layout.spawn_points, self.view.count("terrain.num_cols")
        if not before or not columns or self.view.get("terrain.center_robots"):
            return None
        return self.setting("terrain.num_cols", -(-columns * count // before))

    def coarser_terrain(self, actor: str, factor: int) -> Edits | None:
        terrain = next((one.terrain for one in self.actors(actor)), None)
        way = self.setting("terrain.horizontal_scale", round(factor * terrain.cell, 9)) if terrain else None
        return replace(way, cell=terrain.cell) if way and terrain else None

    def file(self, actor: str, old: str, new: str) -> Edits | None:
        return self.setting("asset.file", new) if actor == ROBOT else None
