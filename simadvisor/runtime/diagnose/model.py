"""What a log shows."""

from __future__ import annotations

import math
from dataclasses import dataclass

from simadvisor.engines.log import LoggedBuffer, LogTable
from simadvisor.runtime.diagnose.lines import Evidence


@dataclass(frozen=True)
class Span:
    """How often a buffer's overflow message came, and the first and the last of them."""

    count: int
    first: Evidence
    last: Evidence


@dataclass(frozen=True)
class Fault:
    """One thing that went wrong. Figures are in the buffer's units."""

    cause: str
    message: str
    evidence: tuple[Evidence, ...]
    survivable: bool = False  # A run usually goes on after it, and its results may be sound.
    # The rest are for an overflow.
    buffer: LoggedBuffer | None = None
    setting: str | None = None  # The key, in the framework's spelling.
    at_least: int | None = None  # The largest figure that the log asks for.
    need_unknown: bool = False  # The log gives only the capacity, so that figure is the capacity plus one.
    trusted: int | None = None  # The largest that does not come from a blow-up, a crash or overlapping envs.
    value: int | None = None  # What to set: `trusted` with headroom.
    envs: float | None = None  # Set where the buffer is a total but `setting` is per env. It is 0 if not known.
    span: Span | None = None

    def as_set(self, figure: int | None) -> int | None:
        """Returns a figure in the units of `setting`, if that can be done."""
        if self.envs is None or figure is None:
            return figure
        return math.ceil(figure / self.envs) if self.envs else None

    @property
    def buffer_name(self) -> str | None:
        """The name of the buffer that overflowed, if it is one that is estimated."""
        return self.buffer.name if self.buffer else None

    @property
    def is_grave(self) -> bool:
        """Whether it is worse than a warning, and is no overflow."""
        return not self.survivable and self.buffer is None


@dataclass(frozen=True)
class Diagnosis:
    """A log's faults, the cause first, and what to do about them."""

    table: LogTable  # Of the engine that wrote the log.
    faults: tuple[Fault, ...]
    message: str  # The cause in a sentence or two, or that there is none.
    help: tuple[str, ...]  # What to try, in order.
    framework: str | None = None
    num_envs: int | None = None  # Where the log or the user states it.
    notes: tuple[str, ...] = ()
    has_progress: bool = False  # The log has a learner's progress lines.
    aborted: bool = False  # The engine has said that it simulates no further.
    # These two come from the task's estimate.
    likely_cause: str | None = None
    overrides: tuple[str, ...] = ()

    @property
    def cause(self) -> str | None:
        return self.faults[0].cause if self.faults else None

    @property
    def setting(self) -> str | None:
        return self.faults[0].setting if self.faults else None

    @property
    def at_least(self) -> int | None:
        return self.faults[0].at_least if self.faults else None
