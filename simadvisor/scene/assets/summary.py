"""One row of `assets[]`. It holds plain numbers, so a cached result needs no numpy."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, Iterable, Literal

if TYPE_CHECKING:
    from simadvisor.scene.assets.model import Shape

Source = Literal["file", "config", "profile", "guess", "capture"]


@dataclass(frozen=True)
class AssetSummary:
    """Shapes and triangles are what the file authors; hulls are what the engine cooks from them."""

    name: str
    source: Source
    path: str | None
    bodies: int  # Rigid bodies and links. A static collider is not one.
    collision_shapes: int
    convex_hulls: int
    collision_triangles: int


def count_triangles(shapes: Iterable[Shape]) -> int:
    """Counts authored triangles. A mesh that is used four times counts four times."""
    return sum(len(shape.mesh.faces) for shape in shapes if shape.mesh and not shape.generated)
