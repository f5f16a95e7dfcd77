"""What keeps the reading of any source short and small."""

from __future__ import annotations

from typing import Any

from simadvisor.config.python.values import SCALARS

MAX_STEPS = 1_500_000  # Nodes visited and entries made, in all.
MAX_LOOP_STEPS = 100_000  # The rest of a loop that has taken this many is unknown.
MAX_CALLS = 24  # Inside one another.
MAX_SIZE = 100_000  # Entries or characters in one value.
MAX_BITS = 256
MAX_SOURCE = 2 * 2**20  # Bytes in one file.
MAX_FILES = 50_000  # Listed in one project.


class TooLongError(Exception):
    """The source takes more steps, or nests deeper, than the reader allows."""


def check_size(size: int) -> None:
    """Must come before the making of a value that could be huge."""
    if size > MAX_SIZE:
        raise OverflowError


class Budget:
    def __init__(self) -> None:
        self.spent = 0

    def spend(self, steps: int = 1) -> None:
        self.spent += steps
        if self.spent > MAX_STEPS:
            raise TooLongError(f"it takes over {MAX_STEPS:,} steps")

    def foreign(self, value: Any) -> list[Any]:
        """Returns the first thing in a value that is not plain data, in a list; or an empty one."""
        found: list[Any] = []
        stack, size = [value], 0
        while stack and not found and size <= MAX_SIZE:  # It may hold itself, or the same list many times over.
            node = stack.pop()
            size += 1 + (len(node) // 8 if isinstance(node, str) else 0)
            if isinstance(node, dict):
                stack += (*node, *node.values())
            elif isinstance(node, (list, tuple)):
                stack += node
            elif not isinstance(node, (*SCALARS, slice)):
                found.append(node)
        self.spend(size // 8)
        check_size(size)
        return found

    def made(self, value: Any) -> Any:
        """Charges for a new value, and returns it."""
        size = len(value) if isinstance(value, (str, list, tuple, dict)) else 0
        if size > MAX_SIZE or isinstance(value, complex) or (isinstance(value, int) and value.bit_length() > MAX_BITS):
            raise OverflowError("too large")
        self.spend(size // 8)
        return value
