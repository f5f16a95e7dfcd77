"""Carries the command's output to where ours goes. Each stream has a thread, so a slow reader holds up no other."""

from __future__ import annotations

import contextlib
import errno
import os
import select
import threading
import time
from typing import Callable

from simadvisor.support.units import KIB, MIB

PIPE_SIZE = MIB  # The most that a pipe to us holds.
CHUNK = 256 * KIB
# After a read of less, the writer is given time to get ahead, which spares both a wake-up for each line.
_TRICKLE, _TERMINAL_TRICKLE = 12 * KIB, 3 * KIB
_LINE_END_WAIT = 0.5  # Seconds for which our own message waits for the command to end its line.
_READER_GONE = (errno.EPIPE, errno.EIO, errno.ECONNRESET, errno.EINVAL)  # The last is how Windows says it.


class Outlet:
    """Our stdout or stderr. Our own messages go between the command's lines."""

    def __init__(self, fd: int) -> None:
        self.fd, self.is_terminal = fd, os.isatty(fd)
        self._file = open(fd, "wb", buffering=0, closefd=False)  # noqa: SIM115 (It lasts as long as the process.)
        self._lock = threading.Lock()
        self._messages: list[bytes] = []
        self._at_line_start = True

    def write(self, data: bytes) -> None:
        with self._lock:
            if self._messages and b"\n" in data:
                line, _, rest = data.partition(b"\n")
                data = line + b"\n" + self._take_messages() + rest
            self._write(data)

    def say(self, text: str) -> None:
        """Writes a message soon, and returns at once however slow the reader is."""
        self._messages.append(f"{text}\n".encode(errors="backslashreplace"))
        timer = threading.Timer(0 if self._at_line_start else _LINE_END_WAIT, self.flush)
        timer.daemon = True
        with contextlib.suppress(RuntimeError):  # With no thread to be had, it goes out with the next line.
            timer.start()

    def flush(self) -> None:
        with self._lock, contextlib.suppress(OSError):
            if self._messages:
                self._write((b"" if self._at_line_start else b"\n") + self._take_messages())

    def _take_messages(self) -> bytes:
        return b"".join(self._messages.pop(0) for _ in range(len(self._messages)))

    def _write(self, data: bytes) -> None:
        rest = memoryview(data)
        while rest:
            written = self._file.write(rest)
            if written is None:  # Another process has made the descriptor non-blocking.
                select.select([], [self.fd], [])
            rest = rest[written or 0 :]
        self._at_line_start = data.endswith(b"\n")


class Pump(threading.Thread):
    """Moves one stream from the descriptor `source`, which it closes, to an outlet."""

    def __init__(
        self,
        source: int,
        outlet: Outlet,
        read: Callable[[int, float], bytes | None],
        see: Callable[[bytes], None],
        say: Callable[[str], None],
    ) -> None:
        """`read` is `Child.read`. `see` is shown each piece before it is written."""
        super().__init__(daemon=True)
        self.source, self.outlet = source, outlet
        self._read_source, self._see, self._say = read, see, say
        # A learner's progress line on stdout should be seen before an overflow on stderr that follows it at once.
        self._pause = 0.001 if outlet.fd == 1 else 0.005
        self.passed = 0  # Bytes.
        self.open = True
        self._waited = 0.0
        self._waiting_since: float | None = None
        self._leaving = self._failed = False

    @property
    def waited(self) -> float:
        """Seconds spent waiting for the command, and not for our reader."""
        since = self._waiting_since
        return self._waited + (0 if since is None else time.monotonic() - since)

    def leave(self) -> None:
        """Ends the thread where it can be ended, and leaves the source open."""
        self._leaving = True
        self.join(0.5)

    def run(self) -> None:
        size, trickle = 0, _TERMINAL_TRICKLE if self.outlet.is_terminal else _TRICKLE
        while not self._leaving:
            data = self._read(pause=size < trickle)
            if data is None:
                continue
            self._see(data)
            if not data or not self._write(data):
                # With our reader gone, this gives the command the broken pipe that it would have had without us.
                self.open = False
                os.close(self.source)
                return
            size = len(data)
            self.passed += size

    def _read(self, pause: bool) -> bytes | None:
        """Returns b"" at the end, and None if nothing came for a moment."""
        self._waiting_since = time.monotonic()
        try:
            return self._read_source(self.source, self._pause if pause else 0)
        except OSError:  # This is how a pseudo-terminal ends.
            return b""
        finally:
            self._waited, self._waiting_since = self.waited, None

    def _write(self, data: bytes) -> bool:
        """Returns whether there is still a reader. A full disk costs the output, and not the run."""
        try:
            self.outlet.write(data)
        except OSError as error:
            if error.errno in _READER_GONE:
                return False
            if not self._failed:
                self._say(f"Some of the command's output cannot be written: {error.strerror}. The command goes on.")
            self._failed = True
        return True


def outlets() -> list[Outlet]:
    """Returns stdout and stderr, or one outlet for both where they go to one place, so that their order is kept."""
    for fd in (0, 1, 2):
        try:
            os.fstat(fd)
        except OSError:  # It is closed, and the next file that we open would take its place.
            os.set_inheritable(os.open(os.devnull, os.O_RDWR), True)
    out, err = os.fstat(1), os.fstat(2)
    # Windows gives pipes and consoles no number.
    together = os.path.samestat(out, err) if out.st_ino else os.isatty(1) and os.isatty(2)
    return [Outlet(1)] if together else [Outlet(1), Outlet(2)]
