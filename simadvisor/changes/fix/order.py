"""What a writer is asked to make of one asset file, and what it gives back. Both can pass between processes."""

from __future__ import annotations

from dataclasses import dataclass, field
from pathlib import Path
from typing import Iterable, Mapping

import numpy as np

from simadvisor.changes.asset_edit import AssetEdit
from simadvisor.changes.fix import references
from simadvisor.changes.fix.masses import Mass
from simadvisor.scene.assets.model import Asset, Mesh, Shape


@dataclass(frozen=True, eq=False)
class Order:
    asset: Asset  # As it was read.
    edit: AssetEdit  # Its new meshes are closed, and face outwards.
    target: Path  # The absolute path of the file to write. Any others go beside it.
    variants: Mapping[str, str] = field(default_factory=dict)
    # For each body with new shapes: its old ones by name, as the engine cooks them and at a density of 1,
    old_shapes: Mapping[int, Mapping[str, Mass]] = field(default_factory=dict)
    stretches: Mapping[int, np.ndarray] = field(default_factory=dict)  # and the task's scale, in its frame.

    def shapes_on(self, body: int) -> list[Shape]:
        """Returns a body's old shapes, in the order that the reader met them."""
        return [shape for shape in self.asset.shapes if shape.body == body]

    def relative(self, path: Path) -> str:
        return references.relative(path, self.target)


@dataclass
class Output:
    files: dict[Path, str] = field(default_factory=dict)
    pinned: list[int] = field(default_factory=list)  # Bodies whose mass properties are now authored, not derived.
    own_masses: bool = False  # Those follow the format's own rule, and not `Order.old_shapes`.
    wrapped: list[str] = field(default_factory=list)  # Old shapes whose pieces the engine shrink-wraps.
    notes: list[str] = field(default_factory=list)


def words(numbers: Iterable[float]) -> str:
    return " ".join(f"{float(number) + 0.0:.9g}" for number in numbers)


def quaternion(turn: np.ndarray) -> np.ndarray:
    """Returns w, x, y and z."""
    (xx, xy, xz), (yx, yy, yz), (zx, zy, zz) = turn[:3, :3]
    products = [
        [1 + xx + yy + zz, zy - yz, xz - zx, yx - xy],
        [zy - yz, 1 + xx - yy - zz, xy + yx, xz + zx],
        [xz - zx, xy + yx, 1 - xx + yy - zz, yz + zy],
        [yx - xy, xz + zx, yz + zy, 1 - xx - yy + zz],
    ]
    longest = np.array(max(products, key=lambda row: float(np.linalg.norm(row))))
    return longest / np.linalg.norm(longest)


def obj_text(mesh: Mesh) -> str:
    faces = (f"f {a} {b} {c}\n" for a, b, c in mesh.faces + 1)
    return "".join([*(f"v {words(vertex)}\n" for vertex in mesh.vertices), *faces])
