"""A config as plain data, with its interpolations followed on demand."""

from __future__ import annotations

import os
import re
from typing import Any, Mapping, Tuple

from simadvisor.config.interpolation import Evaluator, InterpolationError

Route = Tuple[Any, ...]
"""The keys and list indices from the root to a value."""

MAX_DEPTH = 48  # Of nested values and of interpolations that lead to others.
_MAX_STEPS = 200_000  # For one look-up: aliases and interpolations can both expand exponentially.


class Tree:
    """Resolves values, and counts how often it has read the environment so that callers can tell which did."""

    def __init__(self, data: Any) -> None:
        self.environment_reads = 0
        self._data = data
        self._open: list[Route] = []
        self._steps = 0

    def find(self, route: Route) -> tuple[Route, Any]:
        """Returns a value as written, and where it is once links on the way are followed. Raises KeyError."""
        node, at = self._data, ()  # type: Any, Route
        for part in route:
            if is_interpolated(node):
                node = self.resolve(at, node)
            key = _child_key(node, part)
            node, at = node[key], (*at, key)
        return at, node

    def resolve(self, at: Route, node: Any) -> Any:
        """Returns a copy of `node`, which is at `at`, with no interpolation left in it."""
        self._steps = self._steps + 1 if self._open else 0
        if at in self._open:
            raise InterpolationError("its interpolations form a loop")
        if len(self._open) > MAX_DEPTH or self._steps > _MAX_STEPS:
            raise InterpolationError("it nests too deeply or expands too far")
        self._open.append(at)
        try:
            if isinstance(node, Mapping):
                return {key: self.resolve((*at, key), child) for key, child in node.items()}
            if isinstance(node, (list, tuple)):
                return [self.resolve((*at, index), child) for index, child in enumerate(node)]
            if is_interpolated(node):
                return Evaluator(node, lambda key: self._referred(at, key), self._environment).value()
            return node
        except RecursionError:
            raise InterpolationError("it nests too deeply or expands too far") from None
        finally:
            self._open.pop()

    def _referred(self, at: Route, key: str) -> Any:
        dots = len(key) - len(key.lstrip("."))
        if dots > len(at):
            raise KeyError(key)
        return self.resolve(*self.find((at[:-dots] if dots else ()) + split(key)))

    def _environment(self, name: str) -> str | None:
        self.environment_reads += 1
        return os.environ.get(name)


def split(key: str) -> Route:
    """Returns the parts of "a.b[0].c"."""
    return tuple(re.findall(r"[^.\[\]]+", key))


def is_interpolated(node: Any) -> bool:
    return isinstance(node, str) and "${" in node


def _child_key(node: Any, part: Any) -> Any:
    index = int(part) if re.fullmatch(r"[0-9]{1,9}", str(part)) else None
    if isinstance(node, Mapping):
        if part in node:
            return part
        if index is not None and index in node:
            return index
    elif isinstance(node, (list, tuple)) and index is not None and index < len(node):
        return index
    raise KeyError(part)
