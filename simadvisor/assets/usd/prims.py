"""Reads a prim's schemas and values by name, since PhysX's own schemas are not part of OpenUSD."""

from __future__ import annotations

import math
from typing import Any

import numpy as np
from pxr import Usd, UsdGeom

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
