"""A scene whose demand is known, and a change that might lower it."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Callable, Sequence, Tuple

from simadvisor.cooking.colliders import Collider
from simadvisor.demand.figures import Figures, Source
from simadvisor.physx import Engine
from simadvisor.scene.model import Scene

Variant = Tuple[Scene, Sequence[Collider]]

_MEASURES = ("contacts", "patches", "shape_pairs", "triangles")


@dataclass(frozen=True)
class Case:
    scene: Scene
    colliders: Sequence[Collider]
    engine: Engine
    figures: Figures

    def share(self, chosen: Callable[[Source], bool]) -> float:
        """Returns the largest part of any one measure that the chosen sources cause."""
        sources = self.figures.sources
        picked = [one for one in sources if chosen(one)]
        return max(
            sum(getattr(one, name) for one in picked) / (sum(getattr(one, name) for one in sources) or 1.0)
            for name in _MEASURES
        )


@dataclass(frozen=True)
class Proposal:
    """The texts are as in `TriedChange`."""

    code: str
    action: str
    cost: str
    promise: float  # The share of the demand that it could remove. It only decides which changes are tried.
    make: Callable[[], Variant]
