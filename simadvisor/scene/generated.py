"""Assets that a config describes instead of naming a file: primitives and terrain."""

from __future__ import annotations

import math

import numpy as np

from simadvisor.errors import AdvisorError
from simadvisor.scene.assets import poses
from simadvisor.scene.assets.model import Asset, Body, Mesh, Shape
from simadvisor.scene.spec import Primitive, Terrain

# A larger terrain is cut down to a patch of this many cells a side. Demand depends on the cells, not on their number.
MAX_TERRAIN_CELLS = 256


def primitive(name: str, spec: Primitive, centre: tuple[float, float, float] = (0.0, 0.0, 0.0)) -> Asset:
    """Returns one body with one shape: static for a plane, else free."""
    if spec.kind != "plane" and not all(0 < side < math.inf for side in spec.size):
        raise AdvisorError(f"Actor `{name}`: each side of a {spec.kind} must be over 0, but its size is {spec.size}.")
    x, y, z = (side / 2 for side in spec.size)
    half_extents = (x, y, max(z - x, 0.0)) if spec.kind == "capsule" else (x, y, z)
    body = Body(name, motion="static" if spec.kind == "plane" else "dynamic")
    return Asset((body,), (Shape(name, 0, spec.kind, poses.translation(centre), half_extents),))


def terrain_cells(name: str, spec: Terrain) -> tuple[int, int]:
    """Returns the cells along x and y in the whole terrain."""
    if not (spec.cell > 0 and min(spec.size) > 0 and max(spec.size) / spec.cell < 1e6):
        raise AdvisorError(f"Actor `{name}`: a terrain of {spec.size} m cannot have cells of {spec.cell} m.")
    return math.ceil(spec.size[0] / spec.cell), math.ceil(spec.size[1] / spec.cell)


def terrain(name: str, spec: Terrain, max_cells: int) -> Asset:
    """Returns seeded rough ground around z = 0, of at most `max_cells` cells a side."""
    columns, rows = (min(cells, max_cells) for cells in terrain_cells(name, spec))
    x, y = np.meshgrid(np.arange(columns + 1) - columns / 2, np.arange(rows + 1) - rows / 2, indexing="ij")
    # Two uniform heights differ by a third of their range on average.
    heights = np.random.default_rng(0).uniform(-1.5, 1.5, x.shape) * spec.roughness
    heights[0, 0] = max(heights[0, 0], spec.relief)  # The highest point sets the box that all else pairs with.
    vertices = np.stack([x * spec.cell, y * spec.cell, heights], axis=-1).reshape(-1, 3)
    shape = Shape(name, 0, spec.kind, mesh=Mesh(vertices, grid_faces(columns, rows)), approximation="none")
    return Asset((Body(name, motion="static"),), (shape,))


def grid_faces(columns: int, rows: int) -> np.ndarray:
    """Returns two triangles for each cell of a grid whose vertices are listed column by column."""
    low = (np.arange(columns)[:, None] * (rows + 1) + np.arange(rows)).ravel()
    high = low + rows + 1
    return np.concatenate([np.stack([low, high, high + 1], axis=1), np.stack([low, high + 1, low + 1], axis=1)])
