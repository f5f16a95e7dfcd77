"""Opens private copies of a file's layers, with each reference bound to a file that we found ourselves.

The copies are anonymous, so a stage that the host application has open is never touched, and its resolver is never
asked for a URL.
"""

from __future__ import annotations

import posixpath
import re
import zipfile
from pathlib import Path
from typing import Any, NamedTuple

from pxr import Sdf, Tf

from simadvisor.assets import limits
from simadvisor.assets.formats import USD_SUFFIXES
from simadvisor.assets.locate import Finder
from simadvisor.errors import AdvisorError

MISSING = "simadvisorMissing"  # In a prim's custom data: a layer that it refers to and that was not found.


class Source(NamedTuple):
    file: Path
    member: str = ""  # The layer's name inside a .usdz file.


class Layers:
    """Holds the copies, which USD frees as soon as nothing does."""

    def __init__(self, path: Path, finder: Finder) -> None:
        self.missing_sublayers: list[str] = []
        self.opened: dict[Source, Sdf.Layer] = {}
        self._finder = finder
        self._unbound: list[Source] = []
        self.root = self._open(Source(path))
        while self._unbound:
            self._bind(self._unbound.pop())

    def _open(self, source: Source) -> Sdf.Layer:
        source = Source(source.file, source.member or next(iter(members(source.file)), ""))
        if source not in self.opened:
            if len(self.opened) >= limits.USD_LAYERS:
                raise AdvisorError(f"{source.file}: over the limit of {limits.USD_LAYERS:,} layers in one asset.")
            self.opened[source] = open_copy(source)
            self._unbound.append(source)
        return self.opened[source]

    def _bind(self, source: Source) -> None:
        layer = self.opened[source]
        for reference in dependencies(layer):
            found = self._find(reference, source)
            if found is None:
                self._mark_missing(layer, reference)
            layer.UpdateCompositionAssetDependency(reference, self._open(found).identifier if found else "")

    def _find(self, reference: str, source: Source) -> Source | None:
        name, _, member = reference.partition("[") if reference.endswith("]") else (reference, "", "")
        if source.member:
            for folder in (posixpath.dirname(source.member), ""):
                inside = posixpath.normpath(posixpath.join(folder, reference))
                if inside in members(source.file):
                    return Source(source.file, inside)
        # Other formats need plugins, and those may run code.
        file = self._finder.find(name, source.file) if name.lower().endswith(USD_SUFFIXES) else None
        return Source(file, member[:-1]) if file else None

    def _mark_missing(self, layer: Sdf.Layer, reference: str) -> None:
        """Marks the prims that refer to it. The marks then compose, so those in unused variants vanish."""
        if reference in list(layer.subLayerPaths):
            self.missing_sublayers.append(reference)
        paths: list[Sdf.Path] = []
        layer.Traverse(Sdf.Path.absoluteRootPath, paths.append)
        for path in paths:
            spec = layer.GetPrimAtPath(path) if path.IsPrimPath() or path.IsPrimVariantSelectionPath() else None
            if spec and any(arc.assetPath == reference for arc in arcs(spec)):
                spec.customData[MISSING] = {**spec.customData.get(MISSING, {}), reference: True}


def arcs(spec: Sdf.PrimSpec) -> list[Any]:
    """Returns a prim's references and payloads."""
    return [*spec.referenceList.GetAddedOrExplicitItems(), *spec.payloadList.GetAddedOrExplicitItems()]


def dependencies(layer: Sdf.Layer) -> list[str]:
    """Returns the layers that `layer` names, as it writes them."""
    return sorted(reference for reference in layer.GetCompositionAssetDependencies() if reference)


def members(file: Path) -> list[str]:
    """Returns the names in a .usdz file, the root layer first; for any other file, none."""
    if file.suffix.lower() != ".usdz":
        return []
    try:
        with zipfile.ZipFile(file) as package:
            return package.namelist()
    except (zipfile.BadZipFile, OSError, ValueError, NotImplementedError) as error:
        raise AdvisorError(f"{file}: not a readable .usdz package: {error}.") from error


def open_copy(source: Source) -> Sdf.Layer:
    try:
        layer = Sdf.Layer.OpenAsAnonymous(f"{source.file}[{source.member}]" if source.member else str(source.file))
    except Tf.ErrorException as error:
        raise AdvisorError(f"{source.file}: not a readable USD file: {cause_of(error)}") from error
    if not layer:
        raise AdvisorError(f"{source.file}: not a readable USD file.")
    return layer


def cause_of(error: Exception) -> str:
    """Returns what USD said, without the place in its own source."""
    said = [getattr(part, "commentary", "") for part in error.args]
    return re.sub(r"\s+", " ", said[0] if said and said[0] else str(error)).strip(" .")[:300] + "."
