"""Isaac Lab's terrain importer and generator."""

from __future__ import annotations

import math
import re
from dataclasses import dataclass, replace

from simadvisor.config.view import ConfigView
from simadvisor.frameworks.common import fields
from simadvisor.frameworks.isaaclab.spawners import callable_name
from simadvisor.scene.spec import ActorSpec, Terrain, Tile

_COARSE_CELL = 0.5  # Metres, for ground that is made of a few boxes.
_SLAB = 1.0  # Metres. Such ground is this thick.
_HEIGHTS = re.compile(r"(height|depth|noise|amplitude)_(range|max)$")


@dataclass(frozen=True)
class _Tile:
    """One kind of sub-terrain at its hardest."""

    share: float
    cell: float
    slope: float  # The typical height step between cells, over the cell's side.
    relief: float
    real: Tile | None = None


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
    tiles = [_tile(entry, min(size), scale) for entry in entries] or [_Tile(1, scale, Terrain.roughness / scale, 1.0)]
    densities = [tile.share / tile.cell**2 for tile in tiles]
    cell = math.sqrt(sum(tile.share for tile in tiles) / sum(densities))
    slope = sum(tile.slope * density for tile, density in zip(tiles, densities)) / sum(densities)
    border = abs(fields.real(generator, "border_height", _SLAB, low=-fields.MAX_LENGTH))
    real = tuple(
        replace(tile.real, heights=_heights(entry, tile, border)) for entry, tile in zip(entries, tiles) if tile.real
    )
    relief = max(tile.relief for tile in tiles)
    return Terrain((rows * size[0], columns * size[1]), cell, slope * cell, relief, tiles=real)


def _tile(entry: ConfigView, side: float, scale: float) -> _Tile:
    share = fields.real(entry, "proportion", 1.0)
    if callable_name(entry, "function") == "flat_terrain":
        return _Tile(share, side, 0.0, 0.0, Tile(share, side, side))
    heights = [child for child in entry.children() if _HEIGHTS.search(child.name)]
    step = max(map(_largest, heights), default=None)
    width = max(fields.real(entry, "step_width") or fields.real(entry, "grid_width") or _COARSE_CELL, 0.001)
    # A height field is meshed at the generator's scale. So may anything that we do not know be.
    boxes = ".mesh_terrains:" in str(entry.raw("function")) and not entry.has("mesh_path")
    cell = width if boxes else scale
    flat = Tile(share, side, cell, fields.real(entry, "platform_width", 0.0), boxes=boxes)
    if entry.has("slope_range"):
        slope = _largest(entry.sub("slope_range"))
        return _Tile(share, cell, slope, slope * side / 2, replace(flat, slope=slope))
    if step is None:
        return _Tile(share, cell, Terrain.roughness / cell, 1.0, replace(flat, bumps=3 * Terrain.roughness))
    if entry.has("step_width"):
        return _Tile(share, cell, step / width, step * side / 2 / width, replace(flat, slope=step / width))
    bumps = step
    if len(entry.children("noise_range")) == 2:  # Its heights are drawn from this range, at any difficulty.
        low, high = fields.vector(entry, "noise_range", 2)
        bumps = abs(high - low) * min(scale / (fields.real(entry, "downsampled_scale") or scale), 1.0)
    # Two uniform heights differ by a third of their range on average.
    return _Tile(share, cell, step / 3 / cell, step, replace(flat, bumps=bumps))


def _heights(entry: ConfigView, tile: _Tile, border: float) -> tuple[float, float]:
    """Returns the lowest and highest points of a tile at its hardest. `border` is the depth of the terrain's rim."""
    assert tile.real
    side, platform, name = tile.real.side, min(tile.real.platform, tile.real.side), callable_name(entry, "function")
    rise, below = tile.relief, abs(fields.real(entry, "holes_depth", 0.0, low=-fields.MAX_LENGTH))
    if entry.has("slope_range"):  # Its height is the product of a ramp along x and one along y.
        rise *= (1 - platform / side) ** 2
    elif tile.real.slope:
        width = max(fields.real(entry, "step_width") or _COARSE_CELL, 0.001)
        run = max(side - 2 * fields.real(entry, "border_width", 0.0) - platform, 0.0)
        step = width * tile.real.slope
        rise, below = (run // (2 * width) + 2) * step, step
    else:
        rise *= 2 if entry.get("double_pit") or entry.get("double_box") else 1
        below += _SLAB * tile.real.boxes
    if name.startswith(("inverted", "pit")) or entry.get("inverted"):
        rise, below = 0.0, below + rise
    return -max(below, border), rise


def _largest(entry: ConfigView) -> float:
    values = entry.children() or [entry]
    return max(abs(fields.real(value, "", 0.0, low=-fields.MAX_LENGTH)) for value in values)
