"""What the analyses of one command share."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Any


@dataclass(frozen=True, eq=False)
class Bench:
    """Files as they were read and meshes as they were cooked, so that a changed scene redoes only what differs."""

    assets: dict[Any, Any] = field(default_factory=dict)
    cooked: dict[str, Any] = field(default_factory=dict)
