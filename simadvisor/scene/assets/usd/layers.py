"""Anonymous copies of a file's layers, so that a stage which the host has open is never touched.

Each reference is bound to a file that we found ourselves.

USD's resolver is thus never asked for anything, so even Kit's cannot open a connection.
"""

from __future__ import annotations

import posixpath
import re
import zipfile
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from pxr import Sdf, Tf

from simadvisor.errors import AdvisorError
from simadvisor.scene.assets import limits, urls
from simadvisor.scene.assets.finder import Finder
from simadvisor.scene.assets.formats import USD_SUFFIXES, as_text, first_bytes
from simadvisor.support.files import read_bytes

_BINARY = b"PXR-USDC"
# Strings, asset paths and comments: the brackets in them open nothing.
_QUOTED = re.compile(
    rb'''""".*?(?:"""|\Z)|\'\'\'.*?(?:\'\'\'|\Z)|"(?:[^"\\\n]+|\\.)*"?|'(?:[^'\\\n]+|\\.)*'?|@[^@\n]*@?|#[^\n]*''',
    re.DOTALL,
)
_NOT_BRACKETS = bytes(set(range(256)) - set(b"{[()]}"))
_STEPS = bytes.maketrans(b"{[()]}", b"\x01\x01\x01\xff\xff\xff")


class LayerFile(NamedTuple):
    file: Path
    member: str = ""  # The layer's name inside a .usdz file.


def members(file: Path) -> list[str]:
    """Returns the names in a .usdz file, the root layer first; for any other file, none."""
    if file.suffix.lower() != ".usdz":
        return []
    first_bytes(file)
    try:
        with zipfile.ZipFile(file) as package:
            return package.namelist()
    except (zipfile.BadZipFile, OSError, ValueError, NotImplementedError) as error:
        raise AdvisorError(f"{file}: not a readable .usdz package: {error}.") from error


def open_copy(source: LayerFile) -> Sdf.Layer:
    file, layer = source.file, None
    if file.stat().st_size > limits.USD_BYTES:
        raise AdvisorError(f"{file}: over the limit of {limits.USD_BYTES:,} bytes for a USD layer.")
    try:
        text = _member_text(source) if source.member else None
        if not source.member and not first_bytes(file).startswith(_BINARY):
            text = as_text(read_bytes(file, limits.USD_TEXT_BYTES))
        if text is None:
            layer = Sdf.Layer.OpenAsAnonymous(f"{file}[{source.member}]" if source.member else str(file))
        else:
            layer = _parsed(text.lstrip(), file)
    except Tf.ErrorException as error:
        raise AdvisorError(f"{file}: not a readable USD file: {cause_of(error)}") from error
    except (TypeError, ValueError) as error:  # A name that is not Unicode cannot be passed to USD.
        raise AdvisorError(f"{file}: USD cannot open a file of this name.") from error
    if not layer:
        raise AdvisorError(f"{file}: not a readable USD file.")
    return layer


def cause_of(error: Exception) -> str:
    """Returns what USD said, without the place in its own source or the name of our copy."""
    try:
        said = error.args[0].commentary
    except (IndexError, AttributeError, UnicodeError):
        return "it is damaged."
    said = re.sub(r"parse error matching .*?(?= at )", "parse error", " ".join(said.split()))
    return re.sub(r"anon:\w+:\S*?\.usd[ac]?", "the layer", said).strip(" .")[:300] + "."


def _member_text(source: LayerFile) -> str | None:
    """Returns None for a binary layer."""
    try:
        with zipfile.ZipFile(source.file) as package, package.open(source.member) as member:
            if member.peek(len(_BINARY)).startswith(_BINARY):  # type: ignore[attr-defined]
                return None
            if package.getinfo(source.member).file_size > limits.USD_TEXT_BYTES:
                raise AdvisorError(f"{source.file}: `{source.member}` is over the limit for a text layer's size.")
            return as_text(member.read())
    except AdvisorError:
        raise
    except Exception as error:  # Each method of compression has errors of its own.
        raise AdvisorError(f"{source.file}: `{source.member}` cannot be unpacked: {error}.") from error


def _parsed(text: str, file: Path) -> Sdf.Layer | None:
    if not text.startswith("#usda"):
        raise AdvisorError(f"{file}: not a readable USD file: it starts with neither `#usda` in UTF-8 nor `PXR-USDC`.")
    # USD's parser recurses, and deep nesting ends the process.
    steps = np.frombuffer(_QUOTED.sub(b"", text.encode()).translate(_STEPS, _NOT_BRACKETS), np.int8)
    if steps.cumsum(dtype=np.int32).max(initial=0) > limits.NESTING:
        raise AdvisorError(f"{file}: brackets are nested over the limit of {limits.NESTING} deep.")
    layer = Sdf.Layer.CreateAnonymous(".usda")
    return layer if layer.ImportFromString(text) else None


# In a prim's custom data: each layer that it refers to in vain, with why it is unreadable, or "" if it is absent.
MISSING = "simadvisorMissing"


class Layers:
    """Holds the copies, which USD frees as soon as nothing does."""

    def __init__(self, path: Path, finder: Finder) -> None:
        self.missing_sublayers: dict[str, str] = {}  # Like `MISSING`.
        self._finder = finder
        self._opened: dict[LayerFile, Sdf.Layer] = {}
        self._unbound: list[LayerFile] = []
        self.root = self._open(LayerFile(path.absolute()))
        while self._unbound:
            if len(self._opened) > limits.USD_LAYERS:
                raise AdvisorError(f"{path}: over the limit of {limits.USD_LAYERS:,} layers.")
            self._bind(self._unbound.pop())

    def _open(self, source: LayerFile) -> Sdf.Layer:
        source = LayerFile(source.file, source.member or next(iter(members(source.file)), ""))
        if source not in self._opened:
            self._opened[source] = open_copy(source)
            self._unbound.append(source)
        return self._opened[source]

    def _bind(self, source: LayerFile) -> None:
        layer, inside = self._opened[source], set(members(source.file))
        bound, missing = {}, {}
        for reference in sorted(filter(None, layer.GetCompositionAssetDependencies())):
            found = self._find(reference, source, inside)
            try:
                bound[reference] = self._open(found).identifier if found else ""
            except AdvisorError as error:  # It may be only a visual, or in a variant that is not used.
                bound[reference], missing[reference] = "", str(error)
            if not found:
                missing[reference] = ""
        if missing:
            self._mark(layer, missing)
        for reference, identifier in bound.items():
            layer.UpdateCompositionAssetDependency(reference, identifier)

    def _find(self, reference: str, source: LayerFile, inside: set[str]) -> LayerFile | None:
        for folder in (posixpath.dirname(source.member), ""):
            member = posixpath.normpath(posixpath.join(folder, reference))
            if member in inside:
                return LayerFile(source.file, member)
        name, _, member = reference.partition("[") if reference.endswith("]") else (reference, "", "")
        # Other formats need plugins, and those may run code.
        known = urls.redacted(name).lower().endswith(USD_SUFFIXES)
        file = self._finder.find(name, source.file) if known else None
        return LayerFile(file, member[:-1]) if file else None

    def _mark(self, layer: Sdf.Layer, missing: dict[str, str]) -> None:
        """Marks the prims that refer to what is missing. The marks compose, so those in unused variants vanish."""
        self.missing_sublayers.update({name: missing[name] for name in layer.subLayerPaths if name in missing})
        paths: list[Sdf.Path] = []
        layer.Traverse(Sdf.Path.absoluteRootPath, paths.append)
        for path in paths:
            spec = layer.GetPrimAtPath(path) if path.IsPrimPath() or path.IsPrimVariantSelectionPath() else None
            marks = {arc.assetPath: missing[arc.assetPath] for arc in arcs(spec) if arc.assetPath in missing}
            if marks:
                spec.customData[MISSING] = marks  # type: ignore[union-attr]


def arcs(spec: Sdf.PrimSpec | None) -> list[Any]:
    """Returns a prim's references and payloads."""
    return [*spec.referenceList.GetAddedOrExplicitItems(), *spec.payloadList.GetAddedOrExplicitItems()] if spec else []
