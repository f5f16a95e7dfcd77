"""Reads the engine's figures between steps, and keeps the record of a run."""

from __future__ import annotations

import time
from dataclasses import dataclass, field
from typing import Callable, Mapping

from simadvisor.engines.gauge import Gauge, NoStatistics
from simadvisor.errors import describe_fault
from simadvisor.runtime.diagnose import advice, diagnose_text

_NEARLY_FULL = 0.8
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
        self.failure: str | None = None  # What else makes the physics wrong, in sentences: an abort, or another buffer.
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
        self._due, now = self._clock() + _SECONDS, self.now
        peaks, no_statistics = ({}, "") if messages_only else self._read_statistics()
        # The statistics leave out some demand, such as pairs that fall back to the CPU, which the messages report.
        asked, failed = self._read_messages()
        overflowed, nearly_full, risen = [], [], False
        for name, use in self.uses.items():
            before = use.peak
            use.peak = max(before, peaks.get(name, 0), asked.get(name, 0))
            if use.peak > before:
                risen = True
                kept = use.history[::2] if len(use.history) >= _MOST_POINTS else use.history
                use.history = [*kept, (now, use.peak)]
            if use.overflowed is None and use.peak > use.capacity:
                use.overflowed = now
                overflowed.append(name)
            elif use.overflowed is None and not messages_only:
                use.last_clean = now
                if before <= _NEARLY_FULL * use.capacity < use.peak:
                    nearly_full.append(name)
        return News(tuple(overflowed), tuple(nearly_full), risen, failed, no_statistics)

    def _read_statistics(self) -> tuple[Mapping[str, int], str]:
        """Returns the peaks and, the first time that they cannot be read, the reason."""
        if not self.has_statistics:
            return {}, ""
        try:
            return self.gauge.statistics(), ""
        except Exception as error:  # The messages still show an overflow.
            self.has_statistics = False
            return {}, str(error) if isinstance(error, NoStatistics) else describe_fault(error)

    def _read_messages(self) -> tuple[Mapping[str, int], bool]:
        """Returns the least that each buffer which overflowed needs, and whether there is a new `failure`."""
        messages = self.gauge.complaints()
        if not messages:
            return {}, False
        found = diagnose_text("".join(f"{message}\n" for message in messages))
        asked, sentences = {}, []
        if found.aborted:
            sentences += [f"{found.table.engine} has ABORTED, and simulates nothing more.", found.message]
        for fault in found.faults:
            if fault.buffer_name in self.uses:
                asked[fault.buffer_name] = max(fault.at_least or 0, self.uses[fault.buffer_name].capacity + 1)
            elif fault.buffer:
                sentences += [fault.message, *advice.overflow_steps(fault, None)]
        failed = bool(sentences) and (self.failure is None or found.aborted > self.aborted)
        if failed:
            self.failure, self.aborted = " ".join(dict.fromkeys(sentences)), found.aborted
        return asked, failed
