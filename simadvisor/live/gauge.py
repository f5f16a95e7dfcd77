"""How the guard learns what the engine needs: from its statistics where they can be read, and from its messages."""

from __future__ import annotations

import collections
import io
from typing import Mapping

_MOST_MESSAGES = 256  # Between two readings. A starved run prints one or two every step.


class NoStatistics(Exception):
    """The engine's statistics cannot be read. The message says why."""


class Gauge:
    """The base hears only messages. A subclass feeds `hear`, and adds `statistics`."""

    listening = False

    def __init__(self) -> None:
        self._messages: collections.deque[str] = collections.deque(maxlen=_MOST_MESSAGES)

    def statistics(self) -> Mapping[str, int]:
        """Returns each buffer's peak since the start. Call it between steps, in the thread that takes them."""
        raise NoStatistics("this engine has no statistics")

    def hear(self, message: str) -> None:
        """May be called from any of the engine's threads."""
        self._messages.append(message)

    def complaints(self) -> dict[str, int]:
        """Returns the buffers that the engine has said to overflow since the last call, with its figure or 0."""
        lines = [self._messages.popleft() for _ in range(len(self._messages))]
        if not lines:
            return {}
        from simadvisor.diagnose import diagnose
        from simadvisor.diagnose.model import BUFFERS

        faults = diagnose(io.BytesIO("".join(f"{line}\n" for line in lines).encode(errors="replace"))).faults
        return {BUFFERS[one.cause].name: one.at_least or 0 for one in faults if one.cause in BUFFERS}

    def close(self) -> None:
        """Lets go of the engine."""
