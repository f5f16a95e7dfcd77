"""Writes USD's text form. It takes no OpenUSD, so a URDF can be measured without the `usd` extra."""

from __future__ import annotations

import re
from dataclasses import dataclass, field
from typing import Iterable, Iterator, Sequence

import numpy as np


@dataclass(eq=False)
class Prim:
    """One prim. `lines` are its properties, as written in the file."""

    path: str
    kind: str = "Xform"  # Empty for an `over`.
    schemas: list[str] = field(default_factory=list)
    lines: list[str] = field(default_factory=list)
    children: dict[str, Prim] = field(default_factory=dict)
    reference: str = ""

    def add(self, name: str, kind: str = "Xform") -> Prim:
        """Adds a child whose name is as near to `name` as USD and its siblings allow."""
        stem = re.sub(r"[^A-Za-z0-9_]", "_", name)[:80]
        stem = stem if stem[:1].isalpha() else f"n{stem}"
        name, count = stem, len(self.children)
        while name in self.children:
            name, count = f"{stem}_{count}", count + 1
        self.children[name] = Prim(f"{self.path}/{name}", kind)
        return self.children[name]

    def apply(self, schema: str, *lines: str) -> None:
        self.schemas.append(schema)
        self.lines += lines

    def place(self, pose: np.ndarray, scale: Sequence[float] | None = None) -> Prim:
        """Sets the pose in the parent's frame."""
        order = '"xformOp:translate", "xformOp:orient"'
        self.lines.append(f"double3 xformOp:translate = {vector(pose[:3, 3])}")
        self.lines.append(f"quatf xformOp:orient = {rotation(pose)}")
        if scale is not None:
            self.lines.append(f"float3 xformOp:scale = {vector(scale)}")
            order += ', "xformOp:scale"'
        self.lines.append(f"uniform token[] xformOpOrder = [{order}]")
        return self

    def text(self, indent: str = "") -> Iterator[str]:
        name = self.path.rpartition("/")[2]
        head = f'def {self.kind} "{name}"' if self.kind else f'over "{name}"'
        metadata = [f"references = {self.reference}"] if self.reference else []
        if self.schemas:
            metadata.append("prepend apiSchemas = [" + ", ".join(f'"{schema}"' for schema in self.schemas) + "]")
        yield indent + head + (f" ({'; '.join(metadata)})" if metadata else "")
        yield indent + "{"
        yield from (f"{indent}    {line}" for line in self.lines)
        for child in self.children.values():
            yield from child.text(indent + "    ")
        yield indent + "}"


def layer(world: Prim, over: str | None = None) -> str:
    """Returns a whole file, in metres with Z up. `over` is the file that it is laid over."""
    head = ["#usda 1.0", "(", '    defaultPrim = "World"', "    metersPerUnit = 1", '    upAxis = "Z"']
    head += [f"    subLayers = [@{over}@]"] if over else []
    return "\n".join([*head, ")", "", *world.text(), ""])


def vector(values: Iterable[float]) -> str:
    return "(" + ", ".join(f"{value:.9g}" for value in values) + ")"


def targets(paths: Iterable[str]) -> str:
    return "[" + ", ".join(f"<{path}>" for path in paths) + "]"


def rotation(pose: np.ndarray) -> str:
    """Returns the pose's rotation as a quaternion, real part first."""
    (xx, xy, xz), (yx, yy, yz), (zx, zy, zz) = pose[:3, :3]
    # Each row is the quaternion times four times one of its parts; the largest is the one to trust.
    rows = np.array(
        [
            [1 + xx + yy + zz, zy - yz, xz - zx, yx - xy],
            [zy - yz, 1 + xx - yy - zz, xy + yx, xz + zx],
            [xz - zx, xy + yx, 1 - xx + yy - zz, yz + zy],
            [yx - xy, xz + zx, yz + zy, 1 - xx - yy + zz],
        ]
    )
    best = rows[np.argmax(rows.diagonal())]
    return vector(best / np.linalg.norm(best))
