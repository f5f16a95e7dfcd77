"""What the copies of URDF and MJCF files share."""

from __future__ import annotations

import hashlib
import re
from pathlib import Path
from xml.etree.ElementTree import Element, tostring

from simadvisor.changes.fix import references
from simadvisor.changes.fix.order import Order, Output, obj_text
from simadvisor.scene.assets import xml
from simadvisor.scene.assets.finder import Finder
from simadvisor.scene.assets.model import Shape

_PROLOGUE = re.compile(r"(?:\s*(?:<!--.*?-->|<\?.*?\?>))*", re.DOTALL)


class Copy:
    def __init__(self, path: Path, finder: Finder, order: Order) -> None:
        self.path, self.finder, self.order, self.written = path, finder, order, Output()
        xml.check_encoding(path)

    def add_mesh(self, shape: Shape) -> Path:
        """Returns the new file. Importers name a mesh by its file, so no two have one name, in this run or another."""
        assert shape.mesh is not None
        text, folder = obj_text(shape.mesh), references.meshes_of(self.order.target)
        name = re.sub(r"[^A-Za-z0-9]+", "_", f"{shape.name}_{hashlib.sha256(text.encode()).hexdigest()[:8]}").strip("_")
        taken = {path.stem.lower() for path in self.written.files}
        while name.lower() in taken:
            name += "_"
        self.written.files[folder / f"{name}.obj"] = text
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
        comments.append(f" {references.header(self.order.relative(self.path), self.order.variants)} ")
        head = "".join(f"<!--{re.sub('-(?=-|$)', '- ', comment)}-->\n" for comment in comments)
        text = f'<?xml version="1.0" encoding="utf-8"?>\n{head}{tostring(root, encoding="unicode")}\n'
        self.written.files[self.order.target] = text  # It is written after its meshes.
        return self.written


def append(parent: Element, child: Element) -> Element:
    """Adds a last child, indented as the first one is."""
    indent = parent.text if parent.text and parent.text.isspace() else "\n"
    child.tail = parent[-1].tail if len(parent) else indent
    if len(parent):
        parent[-1].tail = indent
    parent.append(child)
    return child
