"""Counts the prims that a file would compose to, since USD cannot be stopped once it has begun."""

from __future__ import annotations

from pathlib import Path
from typing import Iterator

from pxr import Sdf

from simadvisor.errors import AdvisorError
from simadvisor.scene.assets import limits
from simadvisor.scene.assets.usd.layers import arcs
from simadvisor.scene.assets.usd.walk import ENVS, OTHER_ENV


def check_expansion(root: Sdf.Layer, file: Path) -> None:
    """Refuses references that multiply past the limit. Every variant counts; loops are left for USD to report."""
    sizes: dict[tuple[str, str, str], int] = {}

    def size(stack: Sdf.Layer, layer: Sdf.Layer, path: Sdf.Path, whole: bool, depth: int) -> int:
        key = stack.identifier, layer.identifier, f"{whole}{path}"
        if key not in sizes:
            if depth > limits.NESTING:
                raise AdvisorError(f"{file}: prims and references are nested over the limit of {limits.NESTING} deep.")
            sizes[key] = 0
            total = 0 if whole else 1
            for part in _layer_stack(stack, layer, path) if whole else _parts(stack, layer, path):
                total += size(*part, depth + 1)
                if total > limits.USD_PRIMS:
                    raise AdvisorError(
                        f"{file}: with its references, it is over the limit of {limits.USD_PRIMS:,} prims."
                    )
            sizes[key] = total
        return sizes[key]

    size(root, root, Sdf.Path.absoluteRootPath, True, 0)


# A part is the root of a layer stack, one of its layers, a path, and whether that layer's sublayers count too.
_Parts = Iterator["tuple[Sdf.Layer, Sdf.Layer, Sdf.Path, bool]"]


def _layer_stack(stack: Sdf.Layer, layer: Sdf.Layer, path: Sdf.Path) -> _Parts:
    if layer.GetPrimAtPath(path):
        yield stack, layer, path, False
    for sublayer in filter(None, map(Sdf.Layer.Find, layer.subLayerPaths)):
        yield stack, sublayer, path, True


def _parts(stack: Sdf.Layer, layer: Sdf.Layer, path: Sdf.Path) -> _Parts:
    spec = layer.GetPrimAtPath(path)
    for child in spec.nameChildren:
        if not (str(path) == ENVS and OTHER_ENV.fullmatch(child.name)):
            yield stack, layer, child.path, False
    if path == Sdf.Path.absoluteRootPath:
        return
    for variants in spec.variantSets.values():
        yield from ((stack, layer, variant.primSpec.path, False) for variant in variants.variantList)
    for base in (*spec.inheritPathList.GetAddedOrExplicitItems(), *spec.specializesList.GetAddedOrExplicitItems()):
        yield stack, stack, base, True
    for arc in arcs(spec):
        target = Sdf.Layer.Find(arc.assetPath) if arc.assetPath else stack
        if target and (arc.primPath or target.defaultPrim):
            yield target, target, arc.primPath or Sdf.Path("/" + target.defaultPrim.lstrip("/")), True
