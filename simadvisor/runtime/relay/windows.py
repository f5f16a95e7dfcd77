"""The command's process on Windows, where there are pipes, and a console that sends Ctrl-C to each process itself."""

from __future__ import annotations

import contextlib
import os
import shutil
import signal
import subprocess
from typing import Any, Callable, Sequence

from simadvisor.runtime.relay.child import Child, Ending
from simadvisor.runtime.relay.streams import CHUNK, Outlet

_CONSOLE_SIGNALS = [getattr(signal, name) for name in ("SIGINT", "SIGBREAK") if hasattr(signal, name)]
_FIRST_FAULT = 0xC0000000  # From here on, a status is a fault for which the system ended the process.
_CTRL_C = 0xC000013A


class WindowsChild(Child):
    def __init__(self, outlets: Sequence[Outlet]) -> None:
        super().__init__(outlets)
        self._interrupted = False
        self._handlers: dict[int, Any] = {}

    def read(self, source: int, pause: float) -> bytes | None:
        return os.read(source, CHUNK)

    def start(self, command: Sequence[str], urgent: bool) -> None:
        self._handlers = {number: signal.signal(number, self._note_interrupt) for number in _CONSOLE_SIGNALS}
        # On a pipe Python would use the legacy code page, and fail on text that the console can show.
        encoding = {"PYTHONIOENCODING": "utf-8"} if any(outlet.is_terminal for outlet in self.outlets) else {}
        # Windows finds only `.exe` files by itself, and Isaac Lab starts from a `.bat`.
        program = shutil.which(command[0]) or command[0]
        self._process = self._spawn([program, *command[1:]], {**encoding, **os.environ}, close_fds=True)

    def _note_interrupt(self, *_: object) -> None:
        self._interrupted = True

    def attend(self) -> None:
        self.status = self._process.poll()

    def stop(self, tick: Callable[[], None]) -> None:
        """Windows has no gentle way to end just one console process, so the tree is ended at once."""
        self.stopped = self._process.poll() is None
        if self.stopped:
            with contextlib.suppress(OSError, subprocess.TimeoutExpired):
                subprocess.run(
                    ["taskkill", "/T", "/F", "/PID", str(self._process.pid)], capture_output=True, timeout=30
                )
            self._process.kill()
        self.status = self._process.wait()

    def ending(self) -> Ending:
        return ending_of(self.status or 0, self._interrupted, self.stopped)

    def release(self) -> None:
        for number, handler in self._handlers.items():
            signal.signal(number, handler)

    def tidy(self, still_open: Sequence[tuple[int, Outlet]]) -> None:
        """There is no terminal to restore, and no program to hand a pipe to."""


def ending_of(status: int, interrupted: bool, stopped: bool) -> Ending:
    asked = interrupted or stopped or status == _CTRL_C
    if status < _FIRST_FAULT:
        return Ending(status, f"exited with status {status}", failed=bool(status) and not asked, stopped=stopped)
    crash = None if asked else f"Exception 0x{status:08X}"
    # Python exits only with a status that fits a signed 32-bit number.
    return Ending(status - 2**32, f"ended with 0x{status:08X}", failed=not asked, crash=crash, stopped=stopped)
