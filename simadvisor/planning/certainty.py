"""How far the estimate can be trusted: its measured error, and what it does not know of a scene."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal, Mapping

from simadvisor.engines.physx.demand.law import Demand

MEAN_ERROR = 1.2  # The geometric mean against real PhysX, as `benchmarks/score.py` gives it.
LAYOUT_ERROR = 1.05  # Allowed for the pairs of whole actors in different envs, which mostly follow from the layout.
WHOLE_ACTOR_PAIRS = ("found_lost_pairs", "total_aggregate_pairs")


@dataclass(frozen=True)
class Gap:
    """Something that is not known of a scene."""

    kind: Literal["guess", "missing-collider", "unlisted-actors", "unchecked-profile", "blow-up", "short-episode"]
    actors: tuple[str, ...] = ()


def error(demand: Demand, measured: float = MEAN_ERROR) -> float:
    """Returns the factor by which a peak may be off. The margin widens as headroom does, for what is not known."""
    return 1 + (measured - 1) * demand.figures.doubt


def plausible(demand: Demand, num_envs: int) -> Mapping[str, float]:
    """Returns each buffer's expected peak with its error added."""
    between, recommended, peaks = demand.from_other_envs(num_envs), demand.recommended(num_envs), {}
    for name, expected in demand.expected(num_envs).items():
        laid_out = between[name] if name in WHOLE_ACTOR_PAIRS else 0.0
        peak = (expected - laid_out) * error(demand) + laid_out * error(demand, LAYOUT_ERROR)
        peaks[name] = min(peak, recommended[name])
    return peaks
