"""The command's process, as far as it is alike on every system."""

from __future__ import annotations

import abc
import os
import subprocess
from dataclasses import dataclass
from typing import Callable, Sequence

from simadvisor.runtime.relay.streams import Outlet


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


class Child(abc.ABC):
    """Starts, follows and ends the command. It keeps our stdin, and writes to the channels that this opens."""

    def __init__(self, outlets: Sequence[Outlet]) -> None:
        self.outlets = outlets
        self.status: int | None = None
        self.stopped = False  # It was still running when `stop` was called.
        self.sources, self._sinks = zip(*map(self._channel, outlets))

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

    def readers(self, outlet: Outlet) -> list[Callable[[bytes], None]]:
        """Returns what must see the output that goes to `outlet`."""
        return []

    @abc.abstractmethod
    def read(self, source: int, pause: float) -> bytes | None:
        """Returns output, `pause` seconds after the first of it. Where it can, it gives up after a moment with None."""

    @abc.abstractmethod
    def start(self, command: Sequence[str], urgent: bool) -> None:
        """`urgent` asks for every means of getting messages without delay. Raises NotStarted."""

    @abc.abstractmethod
    def attend(self) -> None:
        """Passes on what has come for the command, and sets `status` once it has ended."""

    @abc.abstractmethod
    def stop(self, tick: Callable[[], None]) -> None:
        """Ends the command and all that it started. `tick` lets a moment pass."""

    @abc.abstractmethod
    def ending(self) -> Ending:
        """Says how the command ended."""

    @abc.abstractmethod
    def release(self) -> None:
        """Undoes what was set up for the command, so that a signal now ends us. It may be called twice."""

    @abc.abstractmethod
    def tidy(self, still_open: Sequence[tuple[int, Outlet]]) -> None:
        """Comes after the last output. `still_open` has the channels that a process which was left behind holds."""
