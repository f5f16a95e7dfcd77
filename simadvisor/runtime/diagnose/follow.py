"""Reads a log while it is being written."""

from __future__ import annotations

import collections
import time

from simadvisor.runtime.diagnose.block import Block
from simadvisor.runtime.diagnose.causes import conclude
from simadvisor.runtime.diagnose.model import Diagnosis
from simadvisor.runtime.diagnose.scan import Hit, Scanner
from simadvisor.runtime.diagnose.stream import BLOCK, Cutter

# The writer waits for us. So full searches may take this many CPU seconds, and this share of the time that has passed.
_ALLOWANCE = 1.0
_SHARE = 0.1
_SKIMMED_KEPT = 4  # The last blocks that there was no time for are searched once there is.


class Follower:
    """Takes a log in pieces of any size, in constant memory, and diagnoses what it has read so far."""

    def __init__(self, command: str = "") -> None:
        """`command` is the command line that writes the log, which may name the framework."""
        self._scanner, self._cutter = Scanner(), Cutter()
        self._skimmed: collections.deque[Block] = collections.deque(maxlen=_SKIMMED_KEPT)
        self._start, self._spent = time.monotonic(), 0.0
        self._scanner.found.dialect.read(Block(command.encode(errors="replace")), closely=True)

    @property
    def phrases_seen(self) -> int:
        """It grows whenever the diagnosis may have a new fault."""
        return len(self._scanner.found.hits)

    @property
    def overflows(self) -> dict[str, int]:
        """The number of messages so far, by cause."""
        return {cause: repeats.count for cause, repeats in self._scanner.found.repeats.items()}

    @property
    def aborted(self) -> bool:
        return self._scanner.found.aborted

    def add(self, data: bytes) -> None:
        """Takes more of the log. Less than a block is not read until `catch_up`."""
        self._cutter.add(data)
        if self._cutter.size >= BLOCK:
            self._read(self._cutter.cut())

    def catch_up(self) -> None:
        """Reads all that was added, which should end with a line."""
        if self._cutter.has_new:
            self._read(self._cutter.cut(whole=True))
        elif self._skimmed:
            self._scanner.search(self._skimmed.popleft())

    def finish(self, crash: str | None = None) -> None:
        """Reads the log's end. `crash` says how its writer died, as a shell would have in a last line."""
        self._cutter.add(f"{crash}\n".encode() if crash else b"")
        while self._skimmed:
            self._scanner.search(self._skimmed.popleft())
        block = self._cutter.cut(whole=True, last=True)
        self._scanner.read(block)
        if crash:
            self._scanner.found.hits.append(Hit("segfault", (block.index, len(block.text) - 1), block))

    def diagnosis(self) -> Diagnosis:
        return conclude(self._scanner.found)

    def _read(self, block: Block) -> None:
        if self._spent > _ALLOWANCE + _SHARE * (time.monotonic() - self._start):
            self._scanner.skim(block)
            self._skimmed.append(block)
            return
        before = time.thread_time()
        self._scanner.read(block)
        self._spent += time.thread_time() - before
