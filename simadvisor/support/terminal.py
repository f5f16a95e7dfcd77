"""Keeps users' text from acting on a terminal."""

from __future__ import annotations

import contextlib
import os
import sys
from typing import TextIO

_ESCAPES_MODE = 4  # ENABLE_VIRTUAL_TERMINAL_PROCESSING


def plain(text: str, keep_lines: bool = False) -> str:
    """Returns `text` with control and invisible characters spelt out, such as `\\x1b`."""
    return "".join(char if char.isprintable() or (keep_lines and char == "\n") else ascii(char)[1:-1] for char in text)


def is_terminal(stream: TextIO) -> bool:
    """Whether `stream` is a terminal that understands escape codes."""
    with contextlib.suppress(OSError, ValueError, AttributeError):
        return stream.isatty() and os.environ.get("TERM") != "dumb" and _reads_escapes(stream)
    return False


def _reads_escapes(stream: TextIO) -> bool:
    """A console of Windows does so only in one mode, which is not ours to change."""
    if sys.platform == "win32":
        import ctypes
        import msvcrt

        mode, handle = ctypes.c_ulong(), ctypes.c_void_p(msvcrt.get_osfhandle(stream.fileno()))
        return bool(ctypes.windll.kernel32.GetConsoleMode(handle, ctypes.byref(mode)) and mode.value & _ESCAPES_MODE)
    return True


def wants_colour(stream: TextIO) -> bool:
    return is_terminal(stream) and not os.environ.get("NO_COLOR")
