"""The keys of OmniIsaacGymEnvs and IsaacGymEnvs, and the lines of their code that have no key."""

from __future__ import annotations

from dataclasses import replace

from simadvisor.config.view import ConfigView
from simadvisor.frameworks.common import stock
from simadvisor.frameworks.common.editor import ConfigEditor, in_code
from simadvisor.frameworks.oige import _block_of
from simadvisor.job.editor import Edits
from simadvisor.job.spellings import GYM_PHYSX

_COLUMNS = "task.env.terrain.numTerrains"


class _GymEditor(ConfigEditor):
    def scene_offset(self, offset: float) -> Edits | None:
        return self.offset_at(self.view.sub(GYM_PHYSX), offset)

    def spawn_points(self, count: int) -> Edits | None:
        before = self.scene.layout.spawn_points
        return self.setting(_COLUMNS, -(-self.view.count(_COLUMNS, 1) * count // before)) if before else None

    def coarser_terrain(self, actor: str, factor: int) -> Edits | None:
        terrain = next((one.terrain for one in self.actors(actor)), None)
        if terrain is None:
            return None
        cell = factor * terrain.cell
        sentence = f"In `Terrain.__init__`, change `self.horizontal_scale = {terrain.cell:g}` to `{cell:g}`."
        return replace(in_code(sentence, actor, terrain=replace(terrain, cell=cell)), cell=terrain.cell)

    def _spacing_by(self, keys: tuple[str, ...], metres: float, share: float) -> Edits | None:
        """The key holds this share of the pitch. Some tasks set the pitch in their code, and ignore the key."""
        key = next(filter(self.view.has, keys), None)
        if key is None or self.view.real(key) != share * self.scene.layout.spacing:
            return None
        return self.setting(key, share * metres)


class OigeEditor(_GymEditor):
    def self_collision_off(self, actor: str) -> Edits | None:
        block = self._block(actor)
        return self.setting(block.path("enable_self_collisions"), False) if block else None

    def actor_offset(self, actor: str, offset: float) -> Edits | None:
        block = self._block(actor)
        return self.offset_at(block, offset) if block else None

    def spacing(self, metres: float) -> Edits | None:
        return self._spacing_by(("task.env.envSpacing",), metres, 1.0)

    def _block(self, name: str) -> ConfigView | None:
        task = stock.find("oige", self.view)
        blocks = {one.name: _block_of(one, self.view) for one in self.actors(name)}
        block = {**blocks, **(task.blocks if task else {})}.get(name)
        return next((one for one in self.view.children("task.sim") if one.name == block and one.is_mapping()), None)


class IsaacGymEnvsEditor(_GymEditor):
    def self_collision_off(self, actor: str) -> Edits | None:
        sentence = f"In the task's `gym.create_actor` call for `{actor}`, pass 1 as the sixth argument, `filter`."
        return in_code(sentence, actor, self_collision=False) if self.actors(actor) else None

    def spacing(self, metres: float) -> Edits | None:
        return self._spacing_by(("task.env.envSpacing", "task.env.env_spacing"), metres, 0.5)
