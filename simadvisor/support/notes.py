"""Remarks: a note that a stage makes about its input, a finding that the user is shown, and the rule behind it."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal, NamedTuple, Sequence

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


class Rule(NamedTuple):
    """One stable code. `explanation` is what `simadvisor explain` prints."""

    code: str
    level: Level
    summary: str
    explanation: str

    def found(
        self, message: str, help: str, file: str | None = None, where: str | None = None, level: Level | None = None
    ) -> Finding:
        return Finding(self.code, level or self.level, message, help, file, where)


def listed(names: Sequence[str], most: int = 3) -> str:
    """Returns "`a`, `b`, `c` and 4 more"."""
    parts = [f"`{name}`" for name in names[:most]]
    if len(names) > most:
        parts.append(f"{len(names) - most:,} more")
    return " and ".join(filter(None, [", ".join(parts[:-1]), parts[-1]]))


def leaf(name: str) -> str:
    """Returns a link's own name, without its prim path. In URDF and MJCF a slash is part of the name."""
    return last_segment(name) if name.startswith("/") else name


def last_segment(name: str) -> str:
    return name.rstrip("/").rpartition("/")[2] or name
