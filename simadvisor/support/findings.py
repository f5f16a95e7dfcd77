"""The rule that a finding is an instance of, and how its message names links and actors."""

from __future__ import annotations

from typing import NamedTuple, Sequence

from simadvisor.support.notes import Finding, Level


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
