"""Reads a stage's units and a prim's schemas, values and variants by name, since PhysX's schemas are not OpenUSD's."""

from __future__ import annotations

import math
from dataclasses import dataclass
from typing import Any, Mapping

import numpy as np
from pxr import Sdf, Usd, UsdGeom

from simadvisor.scene.assets import poses
from simadvisor.scene.assets.draft import Draft

# The first sample of an animated value, else its default.
START = Usd.TimeCode.EarliestTime()


def schemas(prim: Usd.Prim) -> frozenset[str]:
    """Returns the applied API schemas, those that this build of USD does not know included."""
    return frozenset(prim.GetPrimTypeInfo().GetAppliedAPISchemas())


def value(prim: Usd.Prim, name: str, default: Any = None) -> Any:
    """Returns an attribute's authored value. Fallbacks are the caller's, so they are the same in every build."""
    attribute = prim.GetAttribute(name)
    found = attribute.Get(START) if attribute and attribute.HasAuthoredValue() else None
    return default if found is None else found


def positive(prim: Usd.Prim, name: str) -> float | None:
    """Returns None for an absent value, and for the zeros and infinities with which USD says "automatic"."""
    number = float(value(prim, name, 0.0))
    return number if 0 < number < math.inf else None


def targets(prim: Usd.Prim, name: str) -> list[str]:
    relationship = prim.GetRelationship(name)
    return [str(path.GetPrimPath()) for path in relationship.GetTargets()] if relationship else []


def lineage(path: str) -> list[str]:
    """Returns a prim's path and those of its ancestors, nearest first."""
    parts = path.split("/")
    return ["/".join(parts[:end]) for end in range(len(parts), 1, -1)]


def matrix(usd_matrix: Any) -> np.ndarray:
    """Returns USD's row-vector matrix as one that acts on column vectors."""
    return np.array(usd_matrix, dtype=float).T


def placed(prim: Usd.Prim, parent: np.ndarray, origin: np.ndarray) -> np.ndarray:
    """Returns a prim's affine transform, given its parent's and that of the stage's origin."""
    xformable = UsdGeom.Xformable(prim)
    if not xformable:
        return parent
    return (origin if xformable.GetResetXformStack() else parent) @ matrix(xformable.GetLocalTransformation(START))


@dataclass(frozen=True, eq=False)
class Units:
    metres: float  # In one unit of length.
    kilograms: float
    origin: np.ndarray  # Takes the stage's coordinates to metres, Z up.


def read_units(stage: Usd.Stage, draft: Draft) -> Units:
    """A file that names no units takes those of the stage that refers to it, and Isaac's are metres, Z up."""
    layer = stage.GetRootLayer().pseudoRoot
    metres, kilograms = (
        layer.GetInfo(key) if layer.HasInfo(key) else 1.0 for key in ("metersPerUnit", "kilogramsPerUnit")
    )
    up = layer.GetInfo("upAxis") if layer.HasInfo("upAxis") else "Z"
    if not layer.HasInfo("metersPerUnit"):
        draft.note("assumed", f"`{draft.path.name}` names no unit of length, so it is read as metres.")
    if not (0 < metres < np.inf and 0 < kilograms < np.inf):
        raise draft.error("`metersPerUnit` and `kilogramsPerUnit` must be positive numbers.")
    upright = poses.about(poses.X, np.pi / 2) if up == "Y" else np.eye(4)
    return Units(metres, kilograms, upright @ np.diag([metres, metres, metres, 1.0]))


def select_variants(root: Sdf.Layer, variants: Mapping[str, str], draft: Draft) -> None:
    """Writes the choices into `root`, which is a private copy. They are made in turn, as one may bring in another."""
    if not variants:
        return
    path = Sdf.Path("/" + root.defaultPrim.lstrip("/"))
    stage = Usd.Stage.OpenMasked(root, Usd.StagePopulationMask([path]))
    for name, choice in variants.items():
        sets = stage.GetPrimAtPath(path).GetVariantSets() if root.defaultPrim and stage.GetPrimAtPath(path) else None
        if sets is None or name not in sets.GetNames():
            draft.note("assumed", f"{draft.path.name} has no variant set `{name}`, so that choice changes nothing.")
            continue
        offered = sets.GetVariantSet(name).GetVariantNames()
        if choice not in offered:
            message = f"The variant set `{name}` of {draft.path.name} has no `{choice}`, so its default is read."
            draft.note("missing-collider", message, f"Choose one of: {', '.join(offered)}.")
            continue
        sets.SetSelection(name, choice)
