"""Changes to the scene as they are offered: with the way to make them, and what they gain."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal, NamedTuple

from simadvisor.job.editor import Edits
from simadvisor.planning.analysis import Change

Goal = Literal["planned", "as_configured"]


class Gain(NamedTuple):
    """The limits are as in `Plan`, after the change. Bytes are saved at the planned env count."""

    max_as_configured: int | None
    max_planned: int | None
    device_saved: int
    pinned_saved: int

    def most(self, goal: Goal) -> int | None:
        return self.max_planned if goal == "planned" else self.max_as_configured


@dataclass(frozen=True)
class Offer:
    """One change, or several together."""

    changes: tuple[Change, ...]
    way: Edits
    gain: Gain
    exact: bool  # The changed task was estimated in full, as `check` will once it has been made.

    @property
    def codes(self) -> tuple[str, ...]:
        return tuple(one.code for one in self.changes)


@dataclass(frozen=True)
class Offers:
    each: tuple[Offer, ...] = ()  # The best first.
    together: Offer | None = None  # The fewest that reach the env count that was asked for, or else come nearest.
    goal: Goal | None = None  # Which of its limits falls short of that count now.
