"""Writes opinions on prims that may be inside instances."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any, Mapping

import numpy as np
from pxr import Sdf, Usd

from simadvisor.scene.assets import poses
from simadvisor.scene.assets.usd import prims
from simadvisor.scene.assets.usd.bodies import COLLIDER
from simadvisor.scene.assets.usd.prims import Units
from simadvisor.scene.assets.usd.walk import Visit

FILTERS, FILTERED = "PhysicsFilteredPairsAPI", "physics:filteredPairs"


@dataclass(frozen=True)
class Author:
    stage: Usd.Stage
    visits: Mapping[str, Visit]  # Of the original. Their prims may have expired, so they are looked up anew.
    units: Units

    def prim(self, path: str) -> Usd.Prim:
        return self.stage.GetPrimAtPath(path)

    def open(self, path: str) -> Usd.Prim:
        """Returns a prim that takes opinions. Each instance around it stops being one, which USD demands for that."""
        for above in reversed(prims.lineage(path)[1:]):
            if self.prim(above).IsInstance():
                self.prim(above).SetInstanceable(False)
        return self.prim(path)

    def set(self, path: str, name: str, kind: Sdf.ValueTypeName, value: Any) -> None:
        self.open(path).CreateAttribute(name, kind, custom=False).Set(value)

    def owner(self, shape: str) -> str:
        """Returns the prim that makes a shape a collider: its own, or an ancestor."""
        visit = self.visits[shape].nearest(COLLIDER)
        assert visit is not None
        return visit.name

    def into_prim(self, body: str) -> np.ndarray:
        """Returns the matrix from a body's frame in metres to its prim's coordinates, which may be scaled."""
        affine = self.visits[body].affine
        return np.linalg.inv(affine) @ poses.split(affine)[0]
