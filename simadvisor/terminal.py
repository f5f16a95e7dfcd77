"""Keeps users' text from acting on a terminal."""

from __future__ import annotations


def plain(text: str, keep_lines: bool = False) -> str:
    """Returns `text` with control and invisible characters spelt out, such as `\\x1b`."""
    return "".join(char if char.isprintable() or (keep_lines and char == "\n") else ascii(char)[1:-1] for char in text)
