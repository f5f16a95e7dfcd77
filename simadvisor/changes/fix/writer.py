"""What the writers of the formats share: what they are given and give back, and the copying of an XML file."""

from __future__ import annotations

import hashlib
import re
from dataclasses import dataclass, field
from pathlib import Path
from typing import Iterable, Mapping
from xml.etree.ElementTree import Element, tostring

import numpy as np

from simadvisor.changes.asset_edit import AssetEdit
from simadvisor.changes.fix import folder
from simadvisor.changes.fix.masses import ByShape
from simadvisor.scene.assets import xml
from simadvisor.scene.assets.finder import Finder
from simadvisor.scene.assets.model import Asset, Mesh, Shape

_PROLOGUE = re.compile(r"(?:\s*(?:<!--.*?-->|<\?.*?\?>))*", re.DOTALL)


@dataclass(frozen=True, eq=False)
class WriterInput:
    """One asset and its edit. It is pickled for the USD writer, as the output is."""

    asset: Asset  # As it was read.
    edit: AssetEdit  # Its new meshes are closed, and face outwards.
    target: Path  # The absolute path of the file to write. Any others go beside it.
    variants: Mapping[str, str] = field(default_factory=dict)
    # For each body with new shapes: the masses of its old ones, as the engine cooks them,
    old_masses: Mapping[int, ByShape] = field(default_factory=dict)
    stretches: Mapping[int, np.ndarray] = field(default_factory=dict)  # and the task's scale, in its frame.

    def shapes_on(self, body: int) -> list[Shape]:
        """Returns a body's old shapes, in the order that the reader met them."""
        return [shape for shape in self.asset.shapes if shape.body == body]

    def relative(self, path: Path) -> str:
        return folder.relative(path, self.target)


@dataclass
class WriterOutput:
    files: dict[Path, str] = field(default_factory=dict)
    pinned: list[int] = field(default_factory=list)  # Bodies whose mass properties are now authored, not derived.
    own_masses: bool = False  # Those follow the format's own rule, and not `WriterInput.old_masses`.
    notes: list[str] = field(default_factory=list)


class XmlCopy:
    """A copy of a URDF or MJCF file that is being made, with its new meshes."""

    def __init__(self, path: Path, finder: Finder, given: WriterInput) -> None:
        self.path, self.finder, self.given, self.written = path, finder, given, WriterOutput()

    def add_mesh(self, shape: Shape) -> Path:
        """Returns the new file. Importers name a mesh by its file, so no two have one name, in this run or another."""
        assert shape.mesh is not None
        text, meshes = _obj_text(shape.mesh), folder.meshes_of(self.given.target)
        name = re.sub(r"[^A-Za-z0-9]+", "_", f"{shape.name}_{hashlib.sha256(text.encode()).hexdigest()[:8]}").strip("_")
        taken = {path.stem.lower() for path in self.written.files}
        while name.lower() in taken:
            name += "_"
        self.written.files[meshes / f"{name}.obj"] = text
        return meshes / f"{name}.obj"

    def point(self, element: Element, key: str, reference: str, tries: Iterable[Path | None]) -> None:
        """Has an attribute name the first file that is found. With none, it names the place that `reference` means."""
        found, fact = next(filter(None, tries), None), f"Some files that {self.path.name} names were not found"
        if not found and not any(one.startswith(fact) for one in self.written.notes):
            self.written.notes.append(f"{fact}, such as `{reference}`. The copy names them alike.")
        if found or ":" not in reference:
            element.set(key, self.given.relative(found or self.path.parent / reference))

    def finish(self, root: Element) -> WriterOutput:
        """The comments at the top are kept, since they hold the licence."""
        prologue = _PROLOGUE.match(xml.decode(self.path))
        comments = [*re.findall(r"<!--(.*?)-->", prologue[0] if prologue else "", re.DOTALL)]
        comments.append(f" {folder.header(self.given.relative(self.path), self.given.variants)} ")
        head = "".join(f"<!--{re.sub('-(?=-|$)', '- ', comment)}-->\n" for comment in comments)
        text = f'<?xml version="1.0" encoding="utf-8"?>\n{head}{tostring(root, encoding="unicode")}\n'
        self.written.files[self.given.target] = text  # It is written after its meshes.
        return self.written


def append(parent: Element, child: Element) -> Element:
    """Adds a last child, indented as the first one is."""
    indent = parent.text if parent.text and parent.text.isspace() else "\n"
    child.tail = parent[-1].tail if len(parent) else indent
    if len(parent):
        parent[-1].tail = indent
    parent.append(child)
    return child


def section(root: Element, tag: str) -> Element:
    """Returns the first child with this tag, which it adds if there is none."""
    found = root.find(tag)
    return append(root, Element(tag)) if found is None else found


def words(numbers: Iterable[float]) -> str:
    return " ".join(f"{float(number) + 0.0:.9g}" for number in numbers)


def _obj_text(mesh: Mesh) -> str:
    faces = (f"f {a} {b} {c}\n" for a, b, c in mesh.faces + 1)
    return "".join([*(f"v {words(vertex)}\n" for vertex in mesh.vertices), *faces])
