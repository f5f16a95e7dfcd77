"""A sample of a terrain that is made of unlike tiles: the middle of one tile of each kind, in a row."""

from __future__ import annotations

import math

import numpy as np

from simadvisor.scene import generated
from simadvisor.scene.assets import triangles
from simadvisor.scene.assets.model import Asset, Body, Mesh, Shape
from simadvisor.scene.ground import MOST_SITES
from simadvisor.scene.model import Point
from simadvisor.scene.spec import Terrain, Tile

_SIDE = 6.0  # Metres of each tile. A posed episode does not leave it.
_PITCH = 2 * _SIDE
_MOST_CELLS = 120  # A side.
_MOST_KINDS = 16
_MOST_FALL = 0.25  # Of the terrain's height. The rest is above the sites, as it is for a robot in a pit.


def terrain(name: str, spec: Terrain, max_cells: int) -> Asset:
    """Returns the sample, or even ground if the terrain's tiles are not known."""
    if not spec.tiles:
        return generated.terrain(name, spec, max_cells)
    generated.terrain_cells(name, spec)
    heights = [height for tile in spec.tiles for height in tile.heights]
    tall = max(heights) - min(heights)
    parts = [_mesh(tile, number, _MOST_FALL * tall) for number, tile in enumerate(_kinds(spec))]
    mesh = triangles.joined(parts, name)
    # The highest point sets the box that all else meets, and the whole height sets the automatic contact offset.
    top = max(min(spec.relief, mesh.vertices[:, 2].min() + tall), 0.0)
    mesh.vertices[:2, 2] = top, top - tall
    return Asset((Body(name, motion="static"),), (Shape(name, 0, spec.kind, mesh=mesh, approximation="none"),))


def sites(spec: Terrain) -> tuple[Point, ...]:
    """Returns places to stand on the sample, as many on each tile as its share asks for, the smoothest first."""
    kinds = _kinds(spec)
    if not kinds:
        return ()
    shares = np.cumsum([tile.share for tile in kinds])
    chosen = np.searchsorted(shares, (np.arange(MOST_SITES) + 0.5) / MOST_SITES * shares[-1])
    return tuple((number * _PITCH, 0.0, 0.0) for number in chosen.tolist())


def _kinds(spec: Terrain) -> list[Tile]:
    common = sorted(spec.tiles, key=lambda tile: -tile.share)[:_MOST_KINDS]
    return sorted(common, key=lambda tile: (not tile.boxes, -tile.cell, -tile.platform, tile.bumps, tile.slope))


def _mesh(tile: Tile, number: int, most_fall: float) -> Mesh:
    """Its highest point near the middle is at z = 0, as the spawn point of a real tile is."""
    steps = min(math.ceil(_SIDE / 2 / tile.cell), _MOST_CELLS // 2)
    edge = min(tile.platform, _SIDE) / 2
    outwards = (edge if tile.boxes and edge else tile.cell / 2) + tile.cell * np.arange(steps)
    lines = np.concatenate([-outwards[::-1], outwards]).clip(-_SIDE * 0.9, _SIDE * 0.9)
    x, y = np.meshgrid(np.unique(lines), np.unique(lines), indexing="ij")
    beyond = np.maximum(np.maximum(np.abs(x), np.abs(y)) - edge, 0.0)
    bumps = np.random.default_rng(number).uniform(-tile.bumps, 0.0, x.shape) * (beyond > 0)
    fall = np.minimum(tile.slope * beyond, most_fall)
    vertices = np.stack([x + number * _PITCH, y, bumps - fall], axis=-1).reshape(-1, 3)
    return Mesh(vertices, generated.grid_faces(len(x) - 1, len(x) - 1))
