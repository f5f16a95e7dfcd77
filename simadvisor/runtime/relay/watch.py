"""Reads the command's output as `diagnose` would, and decides when there is something to say."""

from __future__ import annotations

import contextlib
import re
import threading
import time
from typing import Callable, Iterator

from simadvisor.runtime.diagnose.follow import Follower
from simadvisor.runtime.diagnose.model import KEYS, Diagnosis
from simadvisor.runtime.relay import notices
from simadvisor.runtime.relay.child import Ending
from simadvisor.support.units import KIB

_LONGEST_LINE = 16 * KIB
# An overflow message that has come this far has its figure, so the end of its line need not be waited for.
_WHOLE_MESSAGE = re.compile(rb" in the scene desc|, otherwise")
_DEATH_WAIT = 2.0  # Seconds. A fault that ends the command within this time is left to the diagnosis.


class OutputWatch:
    """Pumps hand it output from their threads. None of its methods raises: on a fault it says so and switches off."""

    def __init__(self, command: str, say: Callable[[str], None]) -> None:
        self._say, self._lock, self._working = say, threading.Lock(), True
        self._open_lines: dict[int, bytes] = {}  # By stream, so that one cannot cut into a line of the other.
        self._start = time.time()
        self._overflows: dict[str, notices.Sighting] = {}
        self.aborted = False
        self._phrases_seen = 0
        self._unsaid_since: float | None = None
        self._said: set[str] = set()
        with self._contained():
            self._follower = Follower(command)

    @property
    def overflowed(self) -> bool:
        return bool(self._overflows)

    def add(self, stream: int, data: bytes) -> None:
        """Takes the next piece of a stream."""
        with self._lock, self._contained():
            if self._working:
                text = self._open_lines.get(stream, b"") + data
                end = max(text.rfind(b"\n"), text.rfind(b"\r")) + 1
                if len(text) - end > _LONGEST_LINE:  # Its last digits stay back, so that no figure is read in part.
                    end = max(len(text.rstrip(b"-0123456789,")), len(text) - 64)
                self._follower.add(text[:end])
                self._open_lines[stream] = text[end:]

    def look(self) -> None:
        """Says what is new."""
        with self._lock, self._contained():
            if self._working:
                self._close_lines(lambda line: bool(_WHOLE_MESSAGE.search(line)))
                self._follower.catch_up()
                self._say_overflows()
                self._say_other_faults()
                self.aborted = self._follower.aborted

    def finish(self, ending: Ending) -> None:
        """Reads the rest, and says what is new in it."""
        with self._lock, self._contained():
            if self._working:
                self._close_lines(bool, b"\n")
                self._follower.finish(ending.crash)
                self.aborted = self._follower.aborted
                self._say_overflows()

    def sum_up(self, ending: Ending) -> None:
        """Gives the diagnosis after a crash. Otherwise it recalls the overflows, which may have scrolled far away."""
        with self._lock, self._contained():
            if self._working:
                diagnosis = self._follower.diagnosis()
                text = notices.summary(diagnosis, self._overflows, ending)
                if text:
                    self._say(text)

    @contextlib.contextmanager
    def _contained(self) -> Iterator[None]:
        try:
            yield
        except Exception as error:
            self._working = False
            self._say(f"The output is no longer watched, after a fault in simadvisor: {error!r}. The command goes on.")

    def _close_lines(self, wanted: Callable[[bytes], bool], end: bytes = b"") -> None:
        for stream, line in self._open_lines.items():
            if wanted(line):
                self._follower.add(line + end)
                self._open_lines[stream] = b""

    def _say_overflows(self) -> None:
        now = time.time()
        for cause, count in self._follower.overflows.items():
            if cause not in self._overflows:
                self._overflows[cause] = notices.Sighting(count, now, now)
                self._say(notices.overflow(self._follower.diagnosis(), cause, now, now - self._start))
            elif count > self._overflows[cause].count:
                self._overflows[cause] = notices.Sighting(count, self._overflows[cause].first, now)

    def _say_other_faults(self) -> None:
        """A run can hang after a CUDA error, or go on with NaNs or on the CPU."""
        if self._follower.phrases_seen > self._phrases_seen:
            self._phrases_seen = self._follower.phrases_seen
            self._unsaid_since = self._unsaid_since or time.time()
        if self._unsaid_since and time.time() - self._unsaid_since >= _DEATH_WAIT:
            self._say_grave(self._follower.diagnosis(), self._unsaid_since)
            self._unsaid_since = None

    def _say_grave(self, diagnosis: Diagnosis, when: float) -> None:
        for fault in diagnosis.faults:
            if not fault.survivable and fault.cause not in KEYS and fault.cause not in self._said:
                self._said.add(fault.cause)
                self._say(notices.other_fault(fault, when, when - self._start))
