"""Keeps users' text from acting on a terminal."""

from __future__ import annotations

import contextlib
import os
from typing import TextIO


def plain(text: str, keep_lines: bool = False) -> str:
    """Returns `text` with control and invisible characters spelt out, such as `\\x1b`."""
    if text.isprintable():
        return text
    return "".join(char if char.isprintable() or (keep_lines and char == "\n") else ascii(char)[1:-1] for char in text)


def is_terminal(stream: TextIO) -> bool:
    """Whether `stream` is a terminal that understands escape codes."""
    with contextlib.suppress(OSError, ValueError, AttributeError):
        return stream.isatty() and os.environ.get("TERM") != "dumb"
    return False


def wants_colour(stream: TextIO) -> bool:
    return is_terminal(stream) and not os.environ.get("NO_COLOR")
