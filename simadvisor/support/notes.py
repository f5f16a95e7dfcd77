"""Remarks: a note that a stage makes about its input, a finding that the user is shown, and the rule behind it."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any, Callable, Iterable, Literal, NamedTuple, Sequence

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


class Problem(NamedTuple):
    """What a check yields. Its rule gives it a code and, unless it has its own, a level."""

    message: str
    help: str
    file: str | None = None
    where: str | None = None
    level: Level | None = None


class Rule(NamedTuple):
    """One stable code. `explanation` is what `simadvisor explain` prints."""

    code: str
    level: Level
    summary: str
    explanation: str
    check: Callable[..., Iterable[Problem]] = tuple

    def __call__(self, *subject: Any) -> list[Finding]:
        found = self.check(*subject)
        return [Finding(self.code, **{**one._asdict(), "level": one.level or self.level}) for one in found]


def finds(rules: list[Rule], code: str, level: Level, summary: str) -> Callable[[Callable[..., Any]], Rule]:
    """Makes a check into a rule, and lists it in `rules`. The check's docstring is the explanation for users."""

    def add(check: Callable[..., Iterable[Problem]]) -> Rule:
        rules.append(Rule(code, level, summary, check.__doc__ or "", check))
        return rules[-1]

    return add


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
