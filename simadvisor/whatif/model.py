"""What is kept of a change that was tried. It is plain data, cached with the analysis."""

from __future__ import annotations

from dataclasses import dataclass

from simadvisor.demand.figures import Figures


@dataclass(frozen=True)
class Trial:
    code: str
    action: str  # What to do, as a sentence with no full stop.
    cost: str  # What it does to the physics.
    figures: Figures
