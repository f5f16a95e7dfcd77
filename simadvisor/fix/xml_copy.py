"""What the copies of URDF and MJCF files share."""

from __future__ import annotations

import re
from pathlib import Path
from xml.etree.ElementTree import Element, tostring

from simadvisor.assets import xml
from simadvisor.assets.finder import Finder
from simadvisor.assets.model import Shape
from simadvisor.fix.order import HEADER, Order, Output, obj_text

_PROLOGUE = re.compile(r"(?:\s*(?:<!--.*?-->|<\?.*?\?>))*", re.DOTALL)


class Copy:
    def __init__(self, path: Path, finder: Finder, order: Order) -> None:
        self.path, self.finder, self.order, self.written = path, finder, order, Output()
        xml.check_encoding(path)

    def add_mesh(self, shape: Shape) -> Path:
        """Returns the new file. Importers name a mesh by its file, so no two have one name."""
        assert shape.mesh is not None
        name = re.sub(r"[^A-Za-z0-9]+", "_", shape.name).strip("_")
        folder = self.order.target.with_name(f"{self.order.target.stem}_meshes")
        taken = {path.stem.lower() for path in self.written.files}
        while name.lower() in taken:
            name += "_"
        self.written.files[folder / f"{name}.obj"] = obj_text(shape.mesh)
        return folder / f"{name}.obj"

    def missing(self, reference: str) -> None:
        note = (
            f"Some files that {self.path.name} names were not found, such as `{reference}`. The copy names them alike."
        )
        if not any("were not found" in one for one in self.written.notes):
            self.written.notes.append(note)

    def finish(self, root: Element) -> Output:
        """The comments at the top are kept, since they hold the licence."""
        prologue = _PROLOGUE.match(xml.decode(self.path))
        comments = [*re.findall(r"<!--(.*?)-->", prologue[0] if prologue else "", re.DOTALL)]
        comments.append(f" {HEADER.format(self.order.relative(self.path))} ")
        head = "".join(f"<!--{re.sub('-(?=-|$)', '- ', comment)}-->\n" for comment in comments)
        text = f'<?xml version="1.0" encoding="utf-8"?>\n{head}{tostring(root, encoding="unicode")}\n'
        self.written.files = {self.order.target: text, **self.written.files}
        return self.written


def append(parent: Element, child: Element) -> Element:
    """Adds a last child, indented as the first one is."""
    indent = parent.text if parent.text and parent.text.isspace() else "\n"
    child.tail = parent[-1].tail if len(parent) else indent
    if len(parent):
        parent[-1].tail = indent
    parent.append(child)
    return child
