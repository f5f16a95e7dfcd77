"""The shapes that the engine really simulates."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal

import numpy as np

from simadvisor.scene.assets.model import Mesh

ColliderKind = Literal[
    "sphere", "capsule", "box", "convex_hull", "cylinder", "cone", "plane", "triangle_mesh", "sdf", "height_field"
]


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
