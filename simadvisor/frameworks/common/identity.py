"""A name for the part of a config that can shape its scene, by which a later run knows the same task."""

from __future__ import annotations

import hashlib
import re
from typing import Any, Iterator, Mapping

from simadvisor.config.interpolation import is_interpolated
from simadvisor.config.tree import MAX_DEPTH
from simadvisor.config.view import ConfigView


def digest(view: ConfigView, ignored: re.Pattern[str], same: Mapping[re.Pattern[str], str] | None = None) -> str:
    """Hashes every value, since a task's code may build its scene from any of them.

    Args:
        view: The task's part of the config.
        ignored: Matches the whole dotted key of what cannot shape the scene.
        same: Rewrites text that the framework spells in several ways.
    """

    def lines(key: str, node: Any, depth: int) -> Iterator[str]:
        if ignored.fullmatch(key) or depth > MAX_DEPTH:
            return
        if isinstance(node, (Mapping, list, tuple)):
            for name, child in node.items() if isinstance(node, Mapping) else enumerate(node):
                yield from lines(f"{key}.{name}" if key else str(name), child, depth + 1)
        elif isinstance(node, str):
            text = view.label(key, node) if is_interpolated(node) else node
            for pattern, spelling in (same or {}).items():
                text = pattern.sub(spelling, text)
            yield f"{key}={text}"
        elif isinstance(node, (int, float)):  # Hydra turns 1 into 1.0 where the field is typed.
            yield f"{key}={float(node) if abs(node) < 1e300 else node}"

    for _ in view.walk():  # It refuses a config that expands too far.
        pass
    return hashlib.sha256("\n".join(sorted(lines("", view.raw(), 0))).encode(errors="replace")).hexdigest()[:32]
