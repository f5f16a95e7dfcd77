"""Keeps a pseudo-terminal like the user's terminal, and that terminal usable afterwards."""

from __future__ import annotations

import contextlib
import fcntl
import os
import re
import termios
import threading
from typing import Any

_OUTPUT_FLAGS = 1  # Their place in a list of modes.
# The private modes that a program may die in: the alternate screen, mouse reports, bracketed paste and the cursor.
_AT_REST = {
    b"1049": b"l",
    b"47": b"l",
    b"1000": b"l",
    b"1002": b"l",
    b"1003": b"l",
    b"1006": b"l",
    b"2004": b"l",
    b"25": b"h",
}
_SWITCH = re.compile(rb"\x1b\[\?(\d{2,4})([hl])")


def _modes(fd: int) -> list[Any] | None:
    with contextlib.suppress(termios.error, OSError):
        return termios.tcgetattr(fd)
    return None


def _set_modes(fd: int, modes: list[Any]) -> None:
    with contextlib.suppress(termios.error, OSError):
        termios.tcsetattr(fd, termios.TCSANOW, modes)


def _in_background(fd: int) -> bool:
    """Whether the terminal is another job's just now, so that its modes are not ours to touch."""
    with contextlib.suppress(OSError):
        return os.tcgetpgrp(fd) not in (0, os.getpgrp())
    return False


class SavedModes:
    """The modes of the terminals that we were given, as they were at the start."""

    def __init__(self) -> None:
        self._saved = {fd: modes for fd in (0, 1, 2) if (modes := _modes(fd)) and not _in_background(fd)}

    def restore(self) -> None:
        for fd, modes in self._saved.items():
            if _modes(fd) != modes and not _in_background(fd):
                _set_modes(fd, modes)


class Mirror:
    """The pseudo-terminal that the command writes to in place of the terminal `real`. We read `source`."""

    def __init__(self, real: int, source: int, sink: int) -> None:
        self._real, self._source = real, source
        self._size = self._tail = b""
        self._switched: dict[bytes, bytes] = {}
        self._ended = False
        self._lock = threading.Lock()
        modes = _modes(real) or termios.tcgetattr(sink)
        # The real terminal adds the return to each line's end, so this one must pass the bytes as they are.
        self._processing = modes[_OUTPUT_FLAGS] & termios.OPOST
        modes[_OUTPUT_FLAGS] &= ~termios.OPOST
        _set_modes(sink, modes)
        self._modes = _modes(source)
        self.copy_size()

    def copy_size(self) -> bool:
        """Gives the command the real terminal's size, and returns whether that is new."""
        with contextlib.suppress(OSError):
            size = fcntl.ioctl(self._real, termios.TIOCGWINSZ, bytes(8))
            if size != self._size and not self._ended:
                fcntl.ioctl(self._source, termios.TIOCSWINSZ, size)
                self._size = size
                return True
        return False

    def copy_modes(self) -> None:
        """Gives the real terminal the modes that the command has set through its stdout, as curses does."""
        with self._lock:
            modes = None if self._ended else _modes(self._source)
            if modes and modes != self._modes and not _in_background(self._real):
                self._modes, wanted = modes, list(modes)
                wanted[_OUTPUT_FLAGS] |= self._processing
                _set_modes(self._real, wanted)

    def see(self, data: bytes) -> None:
        """Readies the terminal for a piece of output, and notes the private modes in it. An empty one is the end."""
        self.copy_modes()
        self._ended = not data
        text = self._tail + data
        self._switched.update(_SWITCH.findall(text) if b"\x1b[?" in text else ())
        self._tail = text[-8:]

    def undoing(self) -> bytes:
        """Returns the codes that end the modes which the command has left on, and its colours with them."""
        left = [b"\x1b[?" + mode + rest for mode, rest in _AT_REST.items() if self._switched.get(mode, rest) != rest]
        return b"".join([*left, b"\x1b[0m"]) if left else b""
