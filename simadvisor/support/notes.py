"""Remarks: a note that a stage makes about its input, and a finding that the user is shown."""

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
    actor: str | None = None  # Whom `NAME=PATH` in `help` is about. The name is put in when the shell is known.


Level = Literal["error", "warning"]
"""An error is a reason for exit status 1."""


@dataclass(frozen=True)
class Finding:
    """`message` states the problem and stands alone; only `help` proposes a fix."""

    code: str
    level: Level
    message: str
    help: str = ""
    file: str | None = None
    where: str | None = None  # A prim, a link or a config key.
