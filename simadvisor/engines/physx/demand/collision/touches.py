"""What the narrowphase finds for a batch of shape pairs."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np


@dataclass(frozen=True)
class Touches:
    """For each pair, what PhysX would output; and the points that keep the posed shapes apart."""

    contacts: np.ndarray
    patches: np.ndarray
    triangles: np.ndarray  # Mesh triangles that the midphase would list.
    pair: np.ndarray  # From here on, one row for each point.
    slot: np.ndarray  # Tells the points of one pair apart.
    point: np.ndarray
    normal: np.ndarray  # From the pair's first shape to its second.
    gap: np.ndarray
    work: int = 0  # What the test cost, in the units of `budgets.WORK_BUDGET`.


@dataclass(frozen=True)
class Contacts:
    """Points at which two bodies may meet during a step. Bodies are numbered copy * bodies + body."""

    first: np.ndarray
    second: np.ndarray
    point: np.ndarray
    normal: np.ndarray  # From the first body to the second.
    gap: np.ndarray
    key: np.ndarray  # The same for the same contact in the next step.
