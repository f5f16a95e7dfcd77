"""The shapes that the engine really simulates, and the bytes of VRAM that their cooked geometry takes.

The sizes follow PhysX's source, and were not measured kind by kind.
"""

from __future__ import annotations

import math
from dataclasses import dataclass
from typing import Literal

import numpy as np

from simadvisor.scene.assets.model import Mesh
from simadvisor.scene.assets.triangles import areas

ColliderKind = Literal[
    "sphere", "capsule", "box", "convex_hull", "cylinder", "cone", "plane", "triangle_mesh", "sdf", "height_field"
]

_FACE_LIMIT = 64
_TRIANGLES_PER_NODE = 256  # A tree node holds up to 32 leaves of 32 triangles; a quarter of that is assumed.
_MAX_RESOLUTION = 2**16  # Far past what fits any GPU; it only keeps the arithmetic finite.
_BLOCK_CELLS = 6  # A sparse SDF's fine blocks are this many cells wide.
_NARROW_BAND = 0.01  # Fine blocks are kept this near the surface, as a share of the bounds' diagonal.


@dataclass(frozen=True, eq=False)
class Collider:
    """One engine shape. An authored mesh can cook to many."""

    shape: int  # The authored shape that it came from.
    body: int
    kind: ColliderKind
    pose: np.ndarray  # In the body's frame.
    half_extents: tuple[float, float, float] = (0.0, 0.0, 0.0)  # For primitives, as in `Shape`.
    points: np.ndarray | None = None  # A hull's vertices in the collider's frame, at most 64.
    mesh: Mesh | None = None  # For triangle meshes, SDFs and height fields.
    oblong: bool = False  # A hull so long or thin that its contacts are made on the CPU.
    guessed: bool = False  # A piece of a predicted decomposition, so its number and place are estimates.
    rough: bool = False  # It was cooked in a quicker way, since the scene has very many meshes.
    geometry: str = ""  # Equal for colliders that share one cooked mesh on the GPU; empty for primitives.
    geometry_bytes: int = 0  # The VRAM of that cooked mesh.


def hull_bytes(vertices: int) -> int:
    faces = min(max(2 * vertices - 4, 4), _FACE_LIMIT)
    edges = vertices + faces - 2
    return 256 * math.ceil((48 + 19 * vertices + 20 * faces + 8 * edges) / 256)


def mesh_bytes(kind: str, mesh: Mesh, sdf_resolution: int) -> int:
    """Returns the bytes of a height field, of a triangle mesh, or of an SDF with its mesh."""
    if kind == "height_field":
        return 4 * len(mesh.vertices)
    triangles = len(mesh.faces)
    # The engine welds vertices, after which a closed surface has half as many as it has triangles.
    vertices = len(mesh.vertices) if len(mesh.vertices) < 3 * triangles else triangles // 2 + 2
    size = 20 * vertices + 48 * triangles + 1168 * math.ceil(triangles / _TRIANGLES_PER_NODE)
    return size + (_sdf_bytes(mesh, sdf_resolution) if kind == "sdf" else 0)


def _sdf_bytes(mesh: Mesh, resolution: int) -> int:
    """A coarse grid of floats with its index, and a block of 16-bit samples wherever the surface is near."""
    extents = np.ptp(mesh.vertices, axis=0)
    block = _BLOCK_CELLS * float(extents.max()) / min(max(resolution, 1), _MAX_RESOLUTION)
    if block**3 == 0:
        return 0
    counts = np.ceil(extents / block) + 1
    # A block that the band touches at any corner is kept; on average a block is 1.5 sides thick across a surface.
    band = 2 * _NARROW_BAND * math.hypot(*extents) + 1.5 * block
    fine = min(areas(mesh).sum() * band / block**3, counts.prod())
    return int(4 * (counts + 1).prod() + 4 * counts.prod() + 2 * (_BLOCK_CELLS + 1) ** 3 * fine)
