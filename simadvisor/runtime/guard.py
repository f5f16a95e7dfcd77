"""Reads the engine's figures between steps, and keeps the record of a run."""

from __future__ import annotations

import time
from dataclasses import dataclass, field
from typing import Callable, Mapping

from simadvisor.engines.gauge import Gauge, NoStatistics
from simadvisor.errors import describe_fault

NEARLY_FULL = 0.8
_FIRST_STEPS = 10  # Each is read, since most overflows come as the envs spawn and first reset.
_SECONDS = 1.0  # Between later readings. The figures are peaks since the start, so nothing is missed in between.
_MOST_POINTS = 200  # In a buffer's history.


@dataclass(frozen=True)
class Moment:
    step: int  # Physics steps. The engine's own start-up is step 0.
    seconds: float  # Since the scene was built.


@dataclass
class Use:
    """One buffer."""

    capacity: int
    peak: int = 0
    last_clean: Moment | None = None
    overflowed: Moment | None = None  # When it was first seen to have.
    history: list[tuple[Moment, int]] = field(default_factory=list)  # Each time that the peak was seen to rise.


@dataclass(frozen=True)
class News:
    """What a reading shows for the first time."""

    overflowed: tuple[str, ...] = ()
    nearly_full: tuple[str, ...] = ()
    risen: bool = False
    failed: bool = False
    no_statistics: str = ""  # Why only the engine's messages are heard from now on.


class Guard:
    def __init__(
        self, gauge: Gauge, capacities: Mapping[str, int], clock: Callable[[], float] = time.monotonic
    ) -> None:
        """`capacities` are those in force, by the buffer's name."""
        self.gauge, self.uses = gauge, {name: Use(capacity) for name, capacity in capacities.items()}
        self.has_statistics = True
        self.failure: str | None = None  # As in `Complaints`.
        self.aborted = False
        self.steps = 0
        self._clock, self._start, self._due = clock, clock(), 0.0

    @property
    def now(self) -> Moment:
        return Moment(self.steps, round(self._clock() - self._start, 1))

    @property
    def is_clean(self) -> bool:
        """Whether the physics is right, as far as has been read."""
        return self.failure is None and not any(use.overflowed for use in self.uses.values())

    def is_due_after_step(self) -> bool:
        """Counts a step. This is all that most steps cost."""
        self.steps += 1
        return self.steps <= _FIRST_STEPS or self.gauge.has_news or self._clock() >= self._due

    def read(self, messages_only: bool = False) -> News:
        """Messages can be read from any thread, and after the scene is gone."""
        self._due, now, cause = self._clock() + _SECONDS, self.now, ""
        peaks: Mapping[str, int] = {}
        if self.has_statistics and not messages_only:
            try:
                peaks = self.gauge.statistics()
            except NoStatistics as error:
                self.has_statistics, cause = False, str(error)
            except Exception as error:  # The messages still show an overflow.
                self.has_statistics, cause = False, describe_fault(error)
        # The statistics leave out some demand, such as pairs that fall back to the CPU, which the messages report.
        complaints, failure, aborted = self.gauge.complaints()
        failed = failure is not None and (self.failure is None or aborted > self.aborted)
        if failed:
            self.failure, self.aborted = failure, aborted
        overflowed, nearly_full, risen = [], [], False
        for name, use in self.uses.items():
            before, complained = use.peak, name in complaints
            use.peak = max(before, peaks.get(name, 0), max(complaints[name], use.capacity + 1) if complained else 0)
            if use.peak > before:
                risen = True
                use.history = [*_thinned(use.history), (now, use.peak)]
            if use.overflowed is None and use.peak > use.capacity:
                use.overflowed = now
                overflowed.append(name)
            elif use.overflowed is None and not messages_only:
                use.last_clean = now
                if before <= NEARLY_FULL * use.capacity < use.peak:
                    nearly_full.append(name)
        return News(tuple(overflowed), tuple(nearly_full), risen, failed, cause)


def _thinned(history: list[tuple[Moment, int]]) -> list[tuple[Moment, int]]:
    return history[::2] if len(history) >= _MOST_POINTS else history
