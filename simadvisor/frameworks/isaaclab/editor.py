"""The keys of Isaac Lab, and lines for `__post_init__` where it would refuse an override."""

from __future__ import annotations

import functools
import operator
import os
from dataclasses import replace

from simadvisor.config.view import ConfigView
from simadvisor.frameworks.common import fields
from simadvisor.frameworks.common.editor import ConfigEditor, in_code
from simadvisor.frameworks.common.fields import name_of, section_of
from simadvisor.frameworks.isaaclab.entities import ANY_ENV
from simadvisor.frameworks.isaaclab.settings import LAB_3_PHYSICS, LAB_ENV, is_bare_env, is_dump, read_physics
from simadvisor.frameworks.isaaclab.spawners import NEWTON_FLAG, PHYSX_FLAG
from simadvisor.job.editor import Edits
from simadvisor.scene.spec import ENV_PRIM

_FLAGS = (PHYSX_FLAG, NEWTON_FLAG, "self_collision")


class LabEditor(ConfigEditor):
    def spelt(self, key: str) -> str:
        """Isaac Lab 3 sets a plain override as an attribute, which fails in a list. With `++` Hydra takes it."""
        plus = "++" if self._is_lab_3 and _in_list(key) else ""
        return f"{plus}{LAB_ENV}.{key}" if is_dump(self.view, self.context) else f"{plus}{key}"

    def self_collision_off(self, actor: str) -> Edits | None:
        spawns = self._spawns(actor)
        values = {
            spawn.path(key): node
            for spawn in spawns
            for key, node in fields.leaves(spawn).items()
            if name_of(key) in _FLAGS
        }
        unset = [key for key, node in values.items() if node is None and name_of(key) == PHYSX_FLAG]
        keys = [key for key, node in values.items() if node is True] + list(filter(self._can_fill, unset))
        # Newton's flag alone does not overrule PhysX's own in a USD file.
        enough = any(name_of(key) == PHYSX_FLAG for key in keys) or any(spawn.has("asset_path") for spawn in spawns)
        edits = self.setting_all(keys, False) if enough else None
        if edits or not spawns:
            return edits
        line = self._line(spawns[0], "articulation_props", "ArticulationRootPropertiesCfg", PHYSX_FLAG, False)
        return in_code(line, actor, self_collision=False) if line else None

    def actor_offset(self, actor: str, offset: float) -> Edits | None:
        spawns = self._spawns(actor)
        blocks = [
            spawn.sub(section_of(key))
            for spawn in spawns
            for key, node in fields.leaves(spawn).items()
            if name_of(key) == "contact_offset" and (isinstance(node, float) or self._can_fill(spawn.path(key)))
        ]
        edits = [self.offset_at(block, offset) for block in blocks]
        if edits or not spawns:
            return functools.reduce(operator.add, edits) if edits and all(edits) else None
        line = self._line(spawns[0], "collision_props", "CollisionPropertiesCfg", "contact_offset", offset)
        return in_code(line, actor, contact_offset=offset) if line else None

    def spacing(self, metres: float) -> Edits | None:
        """The value must keep its type, and some tasks give a whole number."""
        key = self._env.path("scene.env_spacing")
        whole = isinstance(self.view.raw(key), int) and not self._is_lab_3
        return self.setting(key, int(-(-metres // 1)) if whole else float(metres)) if self.view.has(key) else None

    def spawn_points(self, count: int) -> Edits | None:
        generator = next(filter(None, (self._generator(one.name) for one in self.scene.actors)), None)
        return self.columns_at(generator.path("num_cols"), count) if generator else None

    def env_ids(self) -> Edits | None:
        """Only replicated physics has env IDs, and envs that differ cannot be replicated."""
        scene = self._env.sub("scene")
        possible = read_physics(self._env).ovphysx or (scene.has("filter_collisions") and not self._is_lab_3)
        if not possible or any(actor.choices for actor in self.scene.actors):
            return None
        keys = [scene.path(key) for key in ("replicate_physics", "filter_collisions") if scene.raw(key) is False]
        return self.setting_all(keys, True)

    def coarser_terrain(self, actor: str, factor: int) -> Edits | None:
        """Only height fields have cells. Their steps must be a cell wide, and their noise sampled no more finely."""
        generator = self._generator(actor)
        if generator is None or not generator.has("horizontal_scale"):
            return None
        tiles = [one for one in generator.children("sub_terrains") if ".mesh_terrains:" not in str(one.raw("function"))]
        cell = generator.real("horizontal_scale")
        wider = round(factor * cell, 9)
        if not tiles or any(tile.real(key, wider) < wider for tile in tiles for key in ("step_width", "inner_width")):
            return None
        finer = [tile.path("downsampled_scale") for tile in tiles if tile.real("downsampled_scale", wider) < wider]
        edits = self.setting_all([generator.path("horizontal_scale"), *finer], wider)
        return edits and replace(edits, cell=cell)

    def file(self, actor: str, old: str, new: str) -> Edits | None:
        paths = [one.path for one in self.actors(actor) if one.path]
        named = [path for path in paths if len(paths) == 1 or os.path.basename(path) == os.path.basename(old)][:1]
        keys = [key for entity in self._entities(actor) for path in named for key in self.keys_naming(entity, path)]
        return self.setting_all(keys, new)

    @property
    def _env(self) -> ConfigView:
        return self.view if is_bare_env(self.view) else self.view.sub(LAB_ENV)

    @property
    def _is_lab_3(self) -> bool:
        return self._env.has(LAB_3_PHYSICS)

    def _can_fill(self, key: str) -> bool:
        """Whether a null can be overridden. Hydra's values are refused unless they have the old value's type."""
        return self._is_lab_3 and not _in_list(key)

    def _entities(self, actor: str) -> list[ConfigView]:
        prims = {one.prim for one in self.scene.actors if one.name == actor}
        named = ((key, node) for key, node in fields.leaves(self._env).items() if name_of(key) == "prim_path")
        found = (self._env.sub(section_of(key)) for key, node in named if ANY_ENV.sub(ENV_PRIM, str(node)) in prims)
        return [entity for entity in found if entity.is_mapping("spawn") or entity.has("terrain_type")]

    def _spawns(self, actor: str) -> list[ConfigView]:
        return [entity.sub("spawn") for entity in self._entities(actor) if entity.is_mapping("spawn")]

    def _generator(self, actor: str) -> ConfigView | None:
        generated = any(one.terrain for one in self.actors(actor))
        return next((entity.sub("terrain_generator") for entity in self._entities(actor) if generated), None)

    def _line(self, spawn: ConfigView, block: str, kind: str, key: str, value: object) -> str | None:
        """Returns the sentence that gives a line for `__post_init__`, unless the block is a list of fragments."""
        if spawn.raw(block) is not None and not spawn.has(f"{block}.{key}"):
            return None
        place = "self." + spawn.path(block)[len(self._env.path()) :].lstrip(".")
        line = f"{place} = sim_utils.{kind}({key}={value})" if spawn.raw(block) is None else f"{place}.{key} = {value}"
        return f"Add to the config's `__post_init__`: `{line}`"


def _in_list(key: str) -> bool:
    return any(part.isdecimal() for part in key.split("."))
