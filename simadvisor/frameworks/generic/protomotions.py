"""What ProtoMotions' code does with its config, beyond what the names of its keys show."""

from __future__ import annotations

import math
from dataclasses import replace
from typing import Mapping

from simadvisor.config.view import ConfigView, Context
from simadvisor.frameworks.common import fields
from simadvisor.frameworks.gym import buffers
from simadvisor.job.backends import GYM_MULTIPLIER, GYM_PAIRS
from simadvisor.job.model import Job
from simadvisor.job.settings import Override, Settings
from simadvisor.scene.spec import SceneSpec, Terrain
from simadvisor.support.notes import Note
from simadvisor.support.units import MIB

_PAIRS = "robot.contact_pairs_multiplier"
_FLAT_CELLS = 50  # It merges flat ground into triangles of up to this many cells a side.
_RELIEF = 1.0  # About the height of its stairs and slopes, in metres.


class _PairsByTheMillion(buffers.GymSettings):
    """Isaac Gym's contact pairs have no key of their own: they are `_PAIRS` times 2**20."""

    def path(self, name: str) -> str:
        return _PAIRS if name == GYM_PAIRS else super().path(name)

    def change(self, path: str, old: float, new: float) -> Override:
        return super().change(path, _in_its_unit(path, old), _in_its_unit(path, new))

    def typed_values(self) -> dict[str, int | float]:
        return {path: _in_its_unit(path, value) for path, value in super().typed_values().items()}

    def given_values(self, values: Mapping[str, float]) -> dict[str, int | float]:
        given = super().given_values(values)
        return {**given, _PAIRS: _in_its_unit(_PAIRS, values[GYM_PAIRS])} if GYM_PAIRS in values else given

    def _least(self, wanted: Mapping[str, int]) -> tuple[int, float]:
        pairs, multiplier = super()._least(dict(wanted))
        return math.ceil(pairs / MIB) * MIB, multiplier


def completed(job: Job, view: ConfigView, context: Context) -> Job:
    """Takes the job as the generic adapter has read it. That of another app is left as it is."""
    if not view.label("simulator._target_", "").startswith("protomotions."):
        return job
    settings, notes = _with_pairs(job.settings, view, context), job.notes
    if context.config_dir is None and context.file:  # Its Hydra releases take overrides as any Hydra app does.
        settings = replace(settings, place="After `--overrides` in your command")
    if any(view.label(f"scene_lib.{key}", "None") != "None" for key in ("scene_file", "inline_scenes")):
        message = "The objects in ProtoMotions' scene library are not counted."
        notes += (Note("unsupported-feature", message, "Describe one env with `scene`.", where="scene_lib"),)
    return replace(job, settings=settings, scene=_on_terrain(job.scene, view.sub("terrain")), notes=notes)


def _in_its_unit(path: str, value: float) -> float:
    return math.ceil(value / MIB) if path == _PAIRS else value


def _with_pairs(read: Settings, view: ConfigView, context: Context) -> Settings:
    if not isinstance(read, buffers.GymSettings) or view.has(read.path(GYM_PAIRS)) or not view.has(_PAIRS):
        return read
    typed = (read.kept & {GYM_MULTIPLIER}) | ({GYM_PAIRS} if context.typed(_PAIRS) else set())
    pairs = fields.whole(view, _PAIRS, 1, high=2**32 // MIB) * MIB
    return buffers.settings(
        read.section, read.num_envs_key, pairs, read.multiplier, read.absent, typed, _PairsByTheMillion
    )


def _on_terrain(scene: SceneSpec, terrain: ConfigView) -> SceneSpec:
    """Its ground is always a mesh, and each robot starts anywhere on it."""
    if not terrain.has("num_levels"):
        return scene
    rows, columns = (fields.whole(terrain, key, 1, high=fields.MAX_TILES) for key in ("num_levels", "num_terrains"))
    length, width = (fields.positive(terrain, key, 20.0) for key in ("map_length", "map_width"))
    border, cell = fields.real(terrain, "border_size", 0.0), fields.positive(terrain, "horizontal_scale", 0.1)
    size = (rows * length + 2 * border, columns * width + 2 * border)
    is_flat = not any(terrain.reals("terrain_proportions", default=(1.0, 0.0))[:-1])  # The last kind is flat ground.
    mesh = Terrain(size, _FLAT_CELLS * cell, roughness=0.0) if is_flat else Terrain(size, cell, relief=_RELIEF)
    ground = fields.terrain_ground(mesh)
    tile = min(length, width)
    return replace(
        scene,
        actors=(*(actor for actor in scene.actors if not actor.shared), ground),
        layout=replace(scene.layout, spacing=tile, spawn_points=rows * columns, spawn_jitter=tile / 2),
    )
