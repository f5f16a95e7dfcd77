"""Tells the user of slow work, on stderr."""

from __future__ import annotations

import contextlib
import sys
import threading
from typing import Callable, Iterator

from simadvisor.support.terminal import is_terminal, plain

_PATIENCE = 10.0  # Seconds that a step may take before a log is told of it.


@contextlib.contextmanager
def progress() -> Iterator[Callable[[str], None]]:
    """Yields a function to call as each step starts. A terminal gets one line, erased at the end."""
    terminal = is_terminal(sys.stderr)
    timers: list[threading.Timer] = []

    def write(text: str) -> None:
        with contextlib.suppress(OSError, ValueError, AttributeError):
            sys.stderr.write(text)
            sys.stderr.flush()

    def step(what: str) -> None:
        erase()
        line = f"simadvisor: {plain(what)}..."
        timers.append(threading.Timer(_PATIENCE, write, [line + "\n"]))
        if terminal:
            write(line)
        else:
            timers[-1].start()

    def erase() -> None:
        if timers:
            timers.pop().cancel()
            if terminal:
                write("\r\x1b[K")

    try:
        yield step
    finally:
        erase()
