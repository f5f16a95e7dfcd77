"""How the guard learns what the engine needs: from its statistics where they can be read, and from its messages."""

from __future__ import annotations

import collections
import re
from typing import Mapping, Sequence

_MOST_MESSAGES = 256  # Between two readings. A starved run prints one or two every step.
_MOST_WORDINGS = 4096

NEARLY_FULL = 0.8  # The share of its capacity from which a buffer grows, or its peak is told.
ABSURD_SPEED = 1e4  # Metres or radians a second that show a blow-up. Ten times Isaac Lab's usual limits.


class NoStatistics(Exception):
    """The engine's statistics cannot be read. The message says why."""


class Gauge:
    """The base hears only messages. A subclass feeds `hear`, and adds `statistics`."""

    listening = False
    # What the last `statistics` has found beside the peaks, on an engine that tells.
    has_blown_up = False
    spoilt_steps: int | None = None  # Steps of single envs that lost something to an overflow.
    warnings: Sequence[str] = ()  # On what no capacity cures.
    failure: str | None = None  # In sentences: a buffer that cannot grow has overflowed.

    def __init__(self) -> None:
        self._messages: collections.deque[str] = collections.deque(maxlen=_MOST_MESSAGES)
        self._wordings: set[str] = set()
        self._firsts: collections.deque[str] = collections.deque()  # Of each wording, so that no flood can hide one.

    @property
    def has_news(self) -> bool:
        """Whether an unread message differs from all earlier ones in more than its numbers."""
        return bool(self._firsts)

    def statistics(self) -> Mapping[str, int] | None:
        """Returns each buffer's peak since the engine's scene was made, or None while there is no such scene.

        Call it between steps, in the thread that takes them.
        """
        raise NoStatistics("this engine has no statistics")

    def hear(self, message: str) -> None:
        """May be called from any of the engine's threads."""
        wording = re.sub(r"\d+", "", message)
        is_first = wording not in self._wordings and len(self._wordings) < _MOST_WORDINGS
        if is_first:
            self._wordings.add(wording)
        (self._firsts if is_first else self._messages).append(message)

    def complaints(self) -> list[str]:
        """Returns the engine's error messages since the last call."""
        return [queue.popleft() for queue in (self._firsts, self._messages) for _ in range(len(queue))]

    def close(self) -> None:
        """Lets go of the engine."""
