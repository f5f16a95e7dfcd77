"""Reads the command's output as `diagnose` would, and says what it shows: as it happens, and at the end."""

from __future__ import annotations

import contextlib
import re
import threading
import time
from dataclasses import dataclass
from typing import Callable, Iterator, Mapping

from simadvisor.runtime.diagnose import advice, render
from simadvisor.runtime.diagnose.causes import conclude
from simadvisor.runtime.diagnose.lines import duration
from simadvisor.runtime.diagnose.model import Diagnosis, Fault
from simadvisor.runtime.diagnose.scan import LiveScanner
from simadvisor.runtime.relay.child import Ending
from simadvisor.support.units import KIB

_LONGEST_LINE = 16 * KIB
_DEATH_WAIT = 2.0  # Seconds. A fault that ends the command within this time is left to the diagnosis.
_KILLED = (
    "The command was killed by SIGKILL. Unless someone sent that, the host or the job's limit ran out of RAM; `dmesg` "
    "or the scheduler's log says so."
)


@dataclass(frozen=True)
class _Sighting:
    """How often a buffer's message was seen, and the times of the first and the last, in seconds since the epoch."""

    count: int
    first: float
    last: float


class OutputWatch:
    """Pumps hand it output from their threads. None of its methods raises: on a fault it says so and switches off."""

    def __init__(self, command: str, say: Callable[[str], None]) -> None:
        self._say, self._lock, self._working = say, threading.Lock(), True
        self._open_lines: dict[int, bytes] = {}  # By stream, so that one cannot cut into a line of the other.
        self._start = time.time()
        self._overflows: dict[str, _Sighting] = {}
        self.reason_to_stop: str | None = None  # After an overflow or an abort.
        self._phrases_seen = 0
        self._unsaid_since: float | None = None
        self._said: set[str] = set()
        with self._contained():
            self._scanner = LiveScanner(command)

    def add(self, stream: int, data: bytes) -> None:
        """Takes the next piece of a stream."""
        with self._lock, self._contained():
            if self._working:
                text = self._open_lines.get(stream, b"") + data
                end = max(text.rfind(b"\n"), text.rfind(b"\r")) + 1
                if len(text) - end > _LONGEST_LINE:  # Its last digits stay back, so that no figure is read in part.
                    end = max(len(text.rstrip(b"-0123456789,")), len(text) - 64)
                self._scanner.add(text[:end])
                self._open_lines[stream] = text[end:]

    def look(self) -> None:
        """Says what is new."""
        with self._lock, self._contained():
            if self._working:
                # The end of a line need not be waited for once an overflow has its figure.
                self._close_lines(self._scanner.found.table.figure_end)
                self._scanner.catch_up()
                self._note_overflows()
                self._say_other_faults()

    def finish(self, ending: Ending, quietly: bool = False) -> None:
        """Reads the rest, and unless `quietly` says what is new in it."""
        with self._lock, self._contained():
            if self._working:
                self._close_lines(rb"(?s).", end=b"\n")
                self._scanner.finish(ending.crash)
                if not quietly:
                    self._note_overflows()

    def sum_up(self, ending: Ending) -> None:
        """Gives the diagnosis after a crash. Otherwise it recalls the overflows, which may have scrolled far away."""
        with self._lock, self._contained():
            if self._working and (text := _summary(conclude(self._scanner.found), self._overflows, ending)):
                self._say(text)

    @contextlib.contextmanager
    def _contained(self) -> Iterator[None]:
        try:
            yield
        except Exception as error:
            self._working = False
            self._say(f"The output is no longer watched, after a fault in simadvisor: {error!r}. The command goes on.")

    def _close_lines(self, pattern: bytes, end: bytes = b"") -> None:
        """Hands the scanner each open line in which `pattern` is found."""
        for stream, line in self._open_lines.items():
            if re.search(pattern, line):
                self._scanner.add(line + end)
                self._open_lines[stream] = b""

    def _note_overflows(self) -> None:
        """Says each buffer's first overflow and each first warning, and sets `reason_to_stop`."""
        found, now = self._scanner.found, time.time()
        for hit in found.hits:
            if hit.kind in hit.table.warned and hit.kind not in self._said:
                self._said.add(hit.kind)
                self._say(f"{self._dated(now)}: warning: " + "\n  ".join(hit.table.faults[hit.kind]))
        if found.aborted:
            self.reason_to_stop = f"{found.table.engine} has aborted, and simulates nothing more"
        elif found.overflows:
            self.reason_to_stop = "the physics is wrong from there on"
        for cause, seen in found.overflows.items():
            if cause not in self._overflows:
                self._overflows[cause] = _Sighting(seen.count, now, now)
                diagnosis = conclude(found)
                fault = next(fault for fault in diagnosis.faults if fault.cause == cause)
                self._say(_with_advice(f"{self._dated(now)}: {fault.message}", fault, diagnosis))
            elif seen.count > self._overflows[cause].count:
                self._overflows[cause] = _Sighting(seen.count, self._overflows[cause].first, now)

    def _say_other_faults(self) -> None:
        """A run can hang after a CUDA error, or go on with NaNs or on the CPU."""
        found = self._scanner.found
        if len(found.hits) > self._phrases_seen:
            self._phrases_seen = len(found.hits)
            self._unsaid_since = self._unsaid_since or time.time()
        if self._unsaid_since and time.time() - self._unsaid_since >= _DEATH_WAIT:
            when, self._unsaid_since = self._dated(self._unsaid_since), None
            for fault in conclude(found).faults:
                if fault.is_grave and fault.cause not in self._said:
                    self._said.add(fault.cause)
                    self._say(f"{when}: {fault.message}\n  The line was: {fault.evidence[0].text}")

    def _dated(self, when: float) -> str:
        return f"{_clock(when)}, {duration(when - self._start)} into the run"


def _summary(diagnosis: Diagnosis, overflows: Mapping[str, _Sighting], ending: Ending) -> str:
    """Returns the last words on a run, or "" where there is nothing to add to its own."""
    grave = any(fault.is_grave for fault in diagnosis.faults)
    if ending.stopped and diagnosis.aborted:
        return f"The command's output shows this:\n\n{render.to_text(diagnosis)}"
    if not ending.stopped and (grave or ending.crash or (ending.failed and diagnosis.faults)):
        lead = _KILLED if ending.killed else f"The command {ending.words}."
        return f"{lead} Its output shows this:\n\n{render.to_text(diagnosis)}"
    if ending.killed and not overflows:
        return _KILLED
    recalled = [
        _recall(fault, overflows[fault.cause], diagnosis) for fault in diagnosis.faults if fault.cause in overflows
    ]
    return "\n".join(recalled)


def _recall(fault: Fault, seen: _Sighting, diagnosis: Diagnosis) -> str:
    times = f"{seen.count:,} times, from {_clock(seen.first)} to {_clock(seen.last)}"
    if seen.count == 1:
        times = f"once, at {_clock(seen.first)}"
    most = "" if fault.at_least is None or fault.need_unknown else f" It asked for up to {fault.at_least:,}."
    label = diagnosis.table.buffers[fault.cause].label
    return _with_advice(f"In this run the {label} was too small {times}.{most}", fault, diagnosis)


def _with_advice(lead: str, overflow: Fault, diagnosis: Diagnosis) -> str:
    """Adds what an overflow may have spoilt, and what to set."""
    progress = overflow.span.first.progress if overflow.span else None
    spoilt = "No progress line came before it. Whatever is trained from then on may rest on wrong physics."
    if progress:
        spoilt = f"The last progress before it was `{progress.text}`. Later checkpoints may rest on wrong physics."
    return "\n  ".join([lead, spoilt, *advice.overflow_steps(overflow, diagnosis.framework)])


def _clock(when: float) -> str:
    return time.strftime("%Y-%m-%d %H:%M:%S", time.localtime(when))
