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
    with contextlib.ExitStack() as last_step:

        def step(what: str) -> None:
            last_step.close()
            line = f"simadvisor: {plain(what)}..."
            if is_terminal(sys.stderr):
                last_step.callback(_write, "\r\x1b[K")
                _write(line)
            else:
                timer = threading.Timer(_PATIENCE, _write, [line + "\n"])
                last_step.callback(timer.cancel)
                timer.start()

        yield step


def _write(text: str) -> None:
    with contextlib.suppress(OSError, ValueError, AttributeError):
        sys.stderr.write(text)
        sys.stderr.flush()
