"""Terrain, at a size that can be estimated.

A config's terrain is generated, as evenly rough ground or as a sample with the middle of one tile of each kind. A built
scene's terrain is cut down to the ground around some of its spawn points, which are called sites.
"""

from __future__ import annotations

import math
from collections import Counter
from dataclasses import replace
from typing import Sequence

import numpy as np

from simadvisor.errors import AdvisorError
from simadvisor.scene.assets import triangles
from simadvisor.scene.assets.model import Asset, Body, Mesh, Shape
from simadvisor.scene.spec import Point, Terrain, Tile

# A larger terrain is cut down to a patch of this many cells a side. Demand depends on the cells, not on their number.
_MOST_CELLS = 256

_TILE_SIDE = 6.0  # Metres of each tile. A simulated episode does not leave it.
_TILE_PITCH = 2 * _TILE_SIDE
_MOST_TILE_CELLS = 120  # Along one side.
_MOST_TILE_KINDS = 16
_MOST_FALL = 0.25  # Of the terrain's height. The rest is above the sites, as it is for a robot in a pit.

_MOST_SITES = 24
_MOST_JUDGED = 256  # The sites whose ground is looked at, to choose among them.
_UNDERFOOT = 0.95  # Metres from a site, within which the ground's fineness and roughness are judged.
_REACH = 3.0  # Metres from a site, beyond the env's own things. A simulated episode travels less than this.
_SMALL = 50_000  # Triangles. A mesh with fewer is kept whole.


def terrain_cells(name: str, spec: Terrain) -> tuple[int, int]:
    """Returns the cells along x and y in the whole terrain."""
    if not (spec.cell > 0 and min(spec.size) > 0 and max(spec.size) / spec.cell < 1e6):
        raise AdvisorError(f"Actor `{name}`: a terrain of {spec.size} m cannot have cells of {spec.cell} m.")
    return math.ceil(spec.size[0] / spec.cell), math.ceil(spec.size[1] / spec.cell)


def rough_ground(name: str, spec: Terrain, max_cells: int = _MOST_CELLS) -> Asset:
    """Returns seeded rough ground around z = 0, of at most `max_cells` cells a side."""
    columns, rows = (min(cells, max_cells) for cells in terrain_cells(name, spec))
    x, y = np.meshgrid(np.arange(columns + 1) - columns / 2, np.arange(rows + 1) - rows / 2, indexing="ij")
    # Two uniform heights differ by a third of their range on average.
    heights = np.random.default_rng(0).uniform(-1.5, 1.5, x.shape) * spec.roughness
    heights[0, 0] = max(heights[0, 0], spec.relief)  # The highest point sets the box that all else pairs with.
    return as_asset(name, spec, triangles.grid(x * spec.cell, y * spec.cell, heights))


def as_asset(name: str, spec: Terrain, mesh: Mesh) -> Asset:
    return Asset((Body(name, motion="static"),), (Shape(name, 0, spec.kind, mesh=mesh, approximation="none"),))


def sample(name: str, spec: Terrain) -> Asset:
    """Returns the middle of one tile of each kind, in a row; or evenly rough ground if the tiles are not known."""
    if not spec.tiles:
        return rough_ground(name, spec)
    terrain_cells(name, spec)  # It refuses an absurd size.
    heights = [height for tile in spec.tiles for height in tile.heights]
    tall = max(heights) - min(heights)
    parts = [_tile_mesh(tile, number, _MOST_FALL * tall) for number, tile in enumerate(_tile_kinds(spec))]
    mesh = triangles.joined(parts, name)
    # The highest point sets the box that all else meets, and the whole height sets the automatic contact offset.
    top = max(min(spec.relief, mesh.vertices[:, 2].min() + tall), 0.0)
    mesh.vertices[:2, 2] = top, top - tall
    return as_asset(name, spec, mesh)


def sample_sites(spec: Terrain) -> tuple[Point, ...]:
    """Returns places to stand on the sample, as many on each tile as its share asks for, the smoothest first."""
    kinds = _tile_kinds(spec)
    if not kinds:
        return ()
    shares = np.cumsum([tile.share for tile in kinds])
    chosen = np.searchsorted(shares, (np.arange(_MOST_SITES) + 0.5) / _MOST_SITES * shares[-1])
    return tuple((number * _TILE_PITCH, 0.0, 0.0) for number in chosen.tolist())


def _tile_kinds(spec: Terrain) -> list[Tile]:
    common = sorted(spec.tiles, key=lambda tile: -tile.share)[:_MOST_TILE_KINDS]
    return sorted(common, key=lambda tile: (not tile.boxes, -tile.cell, -tile.platform, tile.bumps, tile.slope))


def _tile_mesh(tile: Tile, number: int, most_fall: float) -> Mesh:
    """Its highest point near the middle is at z = 0, as the spawn point of a real tile is."""
    steps = min(math.ceil(_TILE_SIDE / 2 / tile.cell), _MOST_TILE_CELLS // 2)
    edge = min(tile.platform, _TILE_SIDE) / 2
    outwards = (edge if tile.boxes and edge else tile.cell / 2) + tile.cell * np.arange(steps)
    lines = np.concatenate([-outwards[::-1], outwards]).clip(-_TILE_SIDE * 0.9, _TILE_SIDE * 0.9)
    x, y = np.meshgrid(np.unique(lines), np.unique(lines), indexing="ij")
    beyond = np.maximum(np.maximum(np.abs(x), np.abs(y)) - edge, 0.0)
    bumps = np.random.default_rng(number).uniform(-tile.bumps, 0.0, x.shape) * (beyond > 0)
    fall = np.minimum(tile.slope * beyond, most_fall)
    return triangles.grid(x + number * _TILE_PITCH, y, bumps - fall)


def cropped(stage: Asset, sites: Sequence[Point]) -> tuple[Asset, tuple[Point, ...], Counter[str]]:
    """Returns the stage, the sites that it still has ground for, and the triangles left out of each actor."""
    chosen = _chosen_sites(stage, sites)
    own = [np.abs(body.pose[:2, 3]).max() for body in stage.bodies if not body.shared and body.motion == "dynamic"]
    left_out: Counter[str] = Counter()

    def crop(shape: Shape) -> Shape:
        body, is_triangles = stage.bodies[shape.body], shape.approximation in ("none", "simplified")
        if not (chosen and body.shared and is_triangles and shape.mesh and len(shape.mesh.faces) > _SMALL):
            return shape
        mesh = _near(shape.mesh, body.pose @ shape.pose, np.array(chosen), _REACH + max(own, default=0.0))
        left_out[body.actor] += len(shape.mesh.faces) - len(mesh.faces)
        return replace(shape, mesh=mesh)

    return replace(stage, shapes=tuple(map(crop, stage.shapes))), chosen, left_out


def _chosen_sites(stage: Asset, sites: Sequence[Point]) -> tuple[Point, ...]:
    """Returns sites that are spread evenly from the smoothest ground to the finest and roughest."""
    shapes = [one for one in stage.shapes if stage.bodies[one.body].shared]
    meshes = [(one.mesh, stage.bodies[one.body].pose @ one.pose) for one in shapes if one.mesh]
    if not (sites and meshes):
        return ()
    mesh, pose = max(meshes, key=lambda entry: len(entry[0].faces))
    x, y, z = pose[:3, :3] @ mesh.vertices.T + pose[:3, 3:]
    sites = [sites[index] for index in np.random.default_rng(0).permutation(len(sites))[:_MOST_JUDGED]]
    strips = {at: np.flatnonzero(np.abs(x - at) < _UNDERFOOT) for at in {site[0] for site in sites}}

    def difficulty(site: Point) -> tuple[int, float]:
        strip = strips[site[0]]
        heights = z[strip[np.abs(y[strip] - site[1]) < _UNDERFOOT]]
        return len(heights).bit_length() // 2, float(heights.std()) if len(heights) else 0.0

    ordered = sorted(sites, key=difficulty)
    count = min(len(ordered), _MOST_SITES)
    return tuple(ordered[(2 * number + 1) * len(ordered) // (2 * count)] for number in range(count))


def _near(mesh: Mesh, pose: np.ndarray, sites: np.ndarray, reach: float) -> Mesh:
    """Keeps the triangles that come within `reach` of a site from above, and enough others to keep the mesh's box."""
    world = (pose[:3, :3] @ mesh.vertices.T + pose[:3, 3:]).astype(np.float32)
    corners = np.ascontiguousarray(mesh.faces.T)
    xs, ys = world[0][corners], world[1][corners]
    west, east, south, north = xs.min(axis=0), xs.max(axis=0), ys.min(axis=0), ys.max(axis=0)
    keep = np.zeros(len(mesh.faces), dtype=bool)
    for x, y, _ in sites:
        keep |= (west <= x + reach) & (east >= x - reach) & (south <= y + reach) & (north >= y - reach)
    outermost = np.zeros(len(mesh.vertices), dtype=bool)
    outermost[[*world.argmin(axis=1), *world.argmax(axis=1)]] = True
    keep |= outermost[corners].any(axis=0)
    return triangles.compact(mesh.vertices, mesh.faces[keep])
