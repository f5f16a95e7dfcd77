"""Copies of all of a file's layers, with each reference bound to a file that we found ourselves.

USD's resolver is thus never asked for anything, so even Kit's cannot open a connection.
"""

from __future__ import annotations

import posixpath
from pathlib import Path
from typing import Any

from pxr import Sdf

from simadvisor.assets import limits, urls
from simadvisor.assets.finder import Finder
from simadvisor.assets.formats import USD_SUFFIXES
from simadvisor.assets.usd.copies import LayerFile, members, open_copy
from simadvisor.errors import AdvisorError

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
