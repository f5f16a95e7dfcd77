"""The command's process, with only pipes and no signals. That is all there is on Windows, and `posix` adds the rest."""

from __future__ import annotations

import contextlib
import os
import shutil
import signal
import subprocess
from dataclasses import dataclass
from typing import Any, Callable, Sequence

import psutil

from simadvisor.runtime.relay.streams import CHUNK, Outlet

_CONSOLE_SIGNALS = [getattr(signal, name) for name in ("SIGINT", "SIGBREAK") if hasattr(signal, name)]
_FIRST_FAULT = 0xC0000000  # From here on, a status is a fault for which the system ended the process.
_CTRL_C = 0xC000013A


@dataclass(frozen=True)
class Ending:
    """How the command ended."""

    status: int  # Negative for a signal.
    words: str  # Such as "exited with status 1".
    failed: bool = False  # By itself, and not because it was asked to end.
    crash: str | None = None  # What a shell would print, if the system ended it for a fault.
    killed: bool = False
    stopped: bool = False  # By the guard.


class NotStarted(Exception):
    """The command could not be run. `status` is the one that shells give."""

    def __init__(self, name: str, error: OSError) -> None:
        missing = isinstance(error, FileNotFoundError) and not os.path.isfile(name)
        reason = "there is no such command" if missing else f"it cannot be run: {error.strerror}"
        if isinstance(error, FileNotFoundError) and not missing:
            reason = "it is not on the PATH, or the interpreter in its first line is missing"
        hint = f" Try `python {name}`." if name.endswith(".py") and os.path.isfile(name) else ""
        super().__init__(f"{name}: {reason}.{hint}")
        self.status = 127 if isinstance(error, FileNotFoundError) else 126


class Child:
    """Starts, follows and ends the command. It keeps our stdin, and writes to the channels that this opens."""

    linger = 2.0  # Seconds for which output is still awaited from processes that outlive it.
    how_to_go_on = "--guard warn"

    def __init__(self, outlets: Sequence[Outlet]) -> None:
        self.outlets = outlets
        self.status: int | None = None
        self.stopped = False  # It was still running when `stop` was called.
        self.sources, self._sinks = zip(*map(self._channel, outlets))
        self._interrupted = False
        self._handlers: dict[int, Any] = {}

    def _channel(self, outlet: Outlet) -> tuple[int, int]:
        """Returns the ends that we read and that the command writes."""
        return os.pipe()

    def _spawn(self, command: Sequence[str], env: dict[str, str], close_fds: bool) -> subprocess.Popen[bytes]:
        out, err = self._sinks[0], self._sinks[-1]
        if not os.isatty(out):
            # On a pipe, messages would wait in a buffer. This reaches the C libraries inside Python too.
            env = {"PYTHONUNBUFFERED": "1", **env}
        try:
            return subprocess.Popen(command, stdout=out, stderr=err, env=env, close_fds=close_fds)
        except OSError as error:
            raise NotStarted(command[0], error) from error
        finally:
            for sink in self._sinks:
                os.close(sink)

    def see(self, outlet: Outlet, data: bytes) -> None:
        """Is shown each piece of output before it goes to `outlet`. An empty one is the end."""

    def read(self, source: int, pause: float) -> bytes | None:
        """Returns output. Where it can, it waits `pause` seconds for more, and gives up after a moment with None."""
        return os.read(source, CHUNK)

    def start(self, command: Sequence[str], urgent: bool) -> None:
        """`urgent` asks for every means of getting messages without delay. Raises NotStarted."""
        # The console sends Ctrl-C to each process itself.
        self._handlers = {number: signal.signal(number, self._note_interrupt) for number in _CONSOLE_SIGNALS}
        # On a pipe Python would use the legacy code page, and fail on text that the console can show.
        encoding = {"PYTHONIOENCODING": "utf-8"} if any(outlet.is_terminal for outlet in self.outlets) else {}
        # Windows finds only `.exe` files by itself, and Isaac Lab starts from a `.bat`.
        program = shutil.which(command[0]) or command[0]
        self._process = self._spawn([program, *command[1:]], {**encoding, **os.environ}, close_fds=True)

    def _note_interrupt(self, *_: object) -> None:
        self._interrupted = True

    def attend(self) -> None:
        """Passes on what has come for the command, and sets `status` once it has ended."""
        self.status = self._process.poll()

    def stop(self, tick: Callable[[], None]) -> None:
        """Ends the command and all that it started. `tick` lets a moment pass."""
        self.stopped = self._process.poll() is None
        if self.stopped:
            # Windows has no gentle way to end just one console process, so the tree is ended at once.
            with contextlib.suppress(psutil.Error):
                for descendant in psutil.Process(self._process.pid).children(recursive=True):
                    with contextlib.suppress(psutil.Error):
                        descendant.kill()
            self._process.kill()
        self.status = self._process.wait()

    def ending(self) -> Ending:
        return ending_of(self.status or 0, self._interrupted, self.stopped)

    def release(self) -> None:
        """Undoes what was set up for the command, so that a signal now ends us. It may be called twice."""
        for number, handler in self._handlers.items():
            signal.signal(number, handler)

    def tidy(self, still_open: Sequence[tuple[int, Outlet]]) -> None:
        """Comes after the last output. `still_open` has the channels that a process which was left behind holds."""


def ending_of(status: int, interrupted: bool, stopped: bool) -> Ending:
    asked = interrupted or stopped or status == _CTRL_C
    if status < _FIRST_FAULT:
        return Ending(status, f"exited with status {status}", failed=bool(status) and not asked, stopped=stopped)
    crash = None if asked else f"Exception 0x{status:08X}"
    # Python exits only with a status that fits a signed 32-bit number.
    return Ending(status - 2**32, f"ended with 0x{status:08X}", failed=not asked, crash=crash, stopped=stopped)
