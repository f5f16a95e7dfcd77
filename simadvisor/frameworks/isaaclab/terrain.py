"""Isaac Lab's terrain importer and generator."""

from __future__ import annotations

import math
import re
from dataclasses import replace
from typing import NamedTuple

from simadvisor.config.view import ConfigView
from simadvisor.frameworks.common import fields
from simadvisor.frameworks.isaaclab.spawners import callable_name
from simadvisor.scene.spec import ActorSpec, Terrain, Tile

_COARSE_CELL = 0.5  # Metres, for ground that is made of a few boxes.
_SLAB = 1.0  # Metres. Such ground is this thick.
_HEIGHTS = re.compile(r"(height|depth|noise|amplitude)_(range|max)$")


class _Kind(NamedTuple):
    """One kind of sub-terrain at its hardest."""

    tile: Tile
    slope: float  # The typical height step between cells, over the cell's side.
    relief: float


def read_ground(name: str, importer: ConfigView) -> ActorSpec:
    ground = replace(fields.GROUND, name=name)
    kind = fields.choice(importer, "terrain_type", ("plane", "usd", "generator"), "generator")
    if kind == "plane":
        return ground
    fields.require(importer, "usd_path" if kind == "usd" else "terrain_generator")
    if kind == "usd":
        return replace(ground, primitive=None, path=importer.text("usd_path"))
    return replace(ground, primitive=None, terrain=_generated(fields.mapping(importer, "terrain_generator")))


def spawn_points(importer: ConfigView, demoted: bool) -> tuple[int, float] | None:
    """Returns the fewest tiles that all robots may start from, and the tiles' pitch; None if envs are on a grid.

    Args:
        importer: The terrain's config.
        demoted: A curriculum sends failing robots down a level, and an untrained policy fails them all.
    """
    if importer.get("terrain_type", "generator") != "generator" or not importer.flag("use_terrain_origins", True):
        return None
    rows, columns, size = _grid(importer.sub("terrain_generator"))
    levels = 1 if demoted else min(rows, fields.whole(importer, "max_init_terrain_level", rows, low=0) + 1)
    return levels * columns, min(size)


def _grid(generator: ConfigView) -> tuple[int, int, tuple[float, float]]:
    fields.require(generator, "size")
    rows, columns = (fields.whole(generator, key, 1, high=fields.MAX_TILES) for key in ("num_rows", "num_cols"))
    return rows, columns, fields.vector(generator, "size", 2, low=0.01)


def _generated(generator: ConfigView) -> Terrain:
    """Returns one even terrain with the triangles of the mixed one, and as rough as its typical triangle."""
    rows, columns, size = _grid(generator)
    scale = fields.real(generator, "horizontal_scale", 0.1, low=0.001)
    entries = [entry for entry in generator.children("sub_terrains") if entry.is_mapping()]
    entries = [entry for entry in entries if fields.real(entry, "proportion", 1.0) > 0]
    whole, kinds = (rows * size[0], columns * size[1]), [_kind(entry, min(size), scale) for entry in entries]
    if not kinds:
        return Terrain(whole, scale, relief=1.0)
    densities = [kind.tile.share / kind.tile.cell**2 for kind in kinds]
    cell = math.sqrt(sum(kind.tile.share for kind in kinds) / sum(densities))
    slope = sum(kind.slope * density for kind, density in zip(kinds, densities)) / sum(densities)
    border = abs(fields.signed(generator, "border_height", _SLAB))
    tiles = tuple(replace(kind.tile, heights=_heights(entry, kind, border)) for entry, kind in zip(entries, kinds))
    return Terrain(whole, cell, slope * cell, max(kind.relief for kind in kinds), tiles=tiles)


def _kind(entry: ConfigView, side: float, scale: float) -> _Kind:
    share = fields.real(entry, "proportion", 1.0)
    if callable_name(entry, "function") == "flat_terrain":
        return _Kind(Tile(share, side, side), 0.0, 0.0)
    heights = [child for child in entry.children() if _HEIGHTS.search(child.name)]
    step = max(map(_largest, heights), default=None)
    width = max(fields.real(entry, "step_width") or fields.real(entry, "grid_width") or _COARSE_CELL, 0.001)
    # A height field is meshed at the generator's scale. So may anything that we do not know be.
    boxes = ".mesh_terrains:" in str(entry.raw("function")) and not entry.has("mesh_path")
    cell = width if boxes else scale
    flat = Tile(share, side, cell, fields.real(entry, "platform_width", 0.0), boxes=boxes)
    if entry.has("slope_range"):
        slope = _largest(entry.sub("slope_range"))
        return _Kind(replace(flat, slope=slope), slope, slope * side / 2)
    if step is None:
        return _Kind(replace(flat, bumps=3 * Terrain.roughness), Terrain.roughness / cell, 1.0)
    if entry.has("step_width"):
        return _Kind(replace(flat, slope=step / width), step / width, step * side / 2 / width)
    bumps = step
    if len(entry.children("noise_range")) == 2:  # Its heights are drawn from this range, at any difficulty.
        low, high = fields.vector(entry, "noise_range", 2)
        bumps = abs(high - low) * min(scale / (fields.real(entry, "downsampled_scale") or scale), 1.0)
    # Two uniform heights differ by a third of their range on average.
    return _Kind(replace(flat, bumps=bumps), step / 3 / cell, step)


def _heights(entry: ConfigView, kind: _Kind, border: float) -> tuple[float, float]:
    """Returns the lowest and highest points of a tile at its hardest. `border` is the depth of the terrain's rim."""
    tile, rise, below = kind.tile, kind.relief, abs(fields.signed(entry, "holes_depth", 0.0))
    side, platform, name = tile.side, min(tile.platform, tile.side), callable_name(entry, "function")
    if entry.has("slope_range"):  # Its height is the product of a ramp along x and one along y.
        rise *= (1 - platform / side) ** 2
    elif tile.slope:
        width = max(fields.real(entry, "step_width") or _COARSE_CELL, 0.001)
        run = max(side - 2 * fields.real(entry, "border_width", 0.0) - platform, 0.0)
        step = width * tile.slope
        rise, below = (run // (2 * width) + 2) * step, step
    else:
        rise *= 2 if entry.get("double_pit") or entry.get("double_box") else 1
        below += _SLAB * tile.boxes
    if name.startswith(("inverted", "pit")) or entry.get("inverted"):
        rise, below = 0.0, below + rise
    return -max(below, border), rise


def _largest(entry: ConfigView) -> float:
    return max(abs(fields.signed(value, "", 0.0)) for value in entry.children() or [entry])
