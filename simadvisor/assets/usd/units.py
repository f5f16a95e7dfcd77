"""A stage's units and up axis."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np
from pxr import Usd

from simadvisor.assets import poses
from simadvisor.assets.draft import Draft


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
