"""A remark that one stage makes about its input, which `findings` later reports."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal

NoteCode = Literal[
    "assumed",  # Not a fault: listed among the report's assumptions.
    "missing-collider",
    "unread-asset",
    "guessed-scene",
    "unsupported-feature",
    "ignored-key",
    "rejected-value",
    "stale-calibration",
]


@dataclass(frozen=True)
class Note:
    """`message` states the fact and stands alone; only `help` proposes a fix."""

    code: NoteCode
    message: str
    help: str = ""
    file: str | None = None
    where: str | None = None  # A prim, a link or a config key.
