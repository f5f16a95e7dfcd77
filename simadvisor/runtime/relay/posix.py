"""The command's process on Linux and macOS.

It stays in our process group and session, and keeps our stdin. So the terminal, the shell's job control and a launcher
that signals a whole group reach it just as they would without us.
"""

from __future__ import annotations

import contextlib
import fcntl
import os
import select
import signal
import stat
import subprocess
import time
from typing import Callable, Sequence

from simadvisor.runtime.relay.child import Child, Ending
from simadvisor.runtime.relay.signals import ENDING, Family, Inbox, group_of, send
from simadvisor.runtime.relay.streams import CHUNK, PIPE_SIZE, Outlet
from simadvisor.runtime.relay.terminal import Mirror, SavedModes

_F_SETPIPE_SZ = 1031  # Linux only. Python names it from 3.10.
_PIECE, _PIECES = 4096, 32
_FAULTS = (signal.SIGSEGV, signal.SIGABRT, signal.SIGBUS, signal.SIGILL, signal.SIGFPE)
_OBEYS_WITHIN = 60.0  # Seconds. An end that comes later than this after a signal is not due to it.
_SHELL_SIGNAL = 128  # A shell script whose command died of a signal exits with this plus its number.


class PosixChild(Child):
    def __init__(self, outlets: Sequence[Outlet]) -> None:
        self._mirrors: dict[Outlet, Mirror] = {}
        self._modes = SavedModes()
        self._asked_at: float | None = None  # When the last signal to end came.
        self._passed_on: set[int] = set()
        self._suspending = self._suspended = self._obeyed = False
        super().__init__(outlets)

    def _channel(self, outlet: Outlet) -> tuple[int, int]:
        if outlet.is_terminal:
            with contextlib.suppress(OSError):  # A container may have no pseudo-terminals.
                source, sink = os.openpty()
                self._mirrors[outlet] = Mirror(outlet.fd, source, sink)
                return source, sink
        source, sink = os.pipe()
        with contextlib.suppress(OSError):
            fcntl.fcntl(source, _F_SETPIPE_SZ, PIPE_SIZE)
        return source, sink

    def see(self, outlet: Outlet, data: bytes) -> None:
        if outlet in self._mirrors:
            self._mirrors[outlet].see(data)

    def read(self, source: int, pause: float) -> bytes | None:
        if not select.select([source], [], [], 0.1)[0]:
            return None
        if pause:
            time.sleep(pause)
        pieces = [os.read(source, CHUNK)]
        # A pseudo-terminal gives 4 KiB at a time, and each piece that is handled alone costs as much as a large one.
        with contextlib.suppress(OSError):
            while 0 < len(pieces[-1]) <= _PIECE and len(pieces) < _PIECES and select.select([source], [], [], 0)[0]:
                pieces.append(os.read(source, _PIECE))
        return b"".join(pieces)

    def start(self, command: Sequence[str], urgent: bool) -> None:
        signal.signal(signal.SIGCHLD, signal.SIG_DFL)  # If it were ignored, there would be no status to wait for.
        env = _line_buffered() if urgent and not os.isatty(self._sinks[0]) else dict(os.environ)
        self._inbox = Inbox(on_resize=self._resize)
        self._family = Family()
        with self._inbox.as_inherited():
            # Other descriptors stay open too: MPI and the shell's `<(...)` pass some.
            self._process = self._spawn(command, env, close_fds=False)
        self._inbox.entrust(self._process.pid)

    def attend(self) -> None:
        self._reap()
        if self.status is not None:
            return
        pid = self._process.pid
        for number, to_group in self._inbox.take():
            self._asked_at = time.monotonic() if number in ENDING else self._asked_at
            self._suspending = number == signal.SIGTSTP or (self._suspending and number != signal.SIGCONT)
            if not (to_group and _in_our_group(pid)):
                self._passed_on.add(number)
                send(pid, number)
        if self._follow_terminal() | self._inbox.take_resize():
            # The terminal's own signal may have come before the size had been copied.
            for member in {pid, *filter(_in_our_group, self._family.members())}:
                send(member, signal.SIGWINCH)
        if self._suspending and self._suspended:
            self._suspending = False
            self._inbox.suspend()

    def _follow_terminal(self) -> bool:
        """Returns whether its size has changed."""
        for mirror in self._mirrors.values():
            mirror.copy_modes()
        return self._resize()

    def _resize(self) -> bool:
        return any([mirror.copy_size() for mirror in self._mirrors.values()])  # noqa: C419 (Each must be copied.)

    def _reap(self) -> None:
        """Takes the command's status, and that of any orphan that `Family` has adopted."""
        with contextlib.suppress(ChildProcessError):
            while (change := os.waitpid(-1, os.WNOHANG | os.WUNTRACED | os.WCONTINUED))[0]:
                pid, how = change
                if pid != self._process.pid:
                    continue
                self._suspended = os.WIFSTOPPED(how)
                if os.WIFEXITED(how) or os.WIFSIGNALED(how):
                    self._ended(os.WEXITSTATUS(how) if os.WIFEXITED(how) else -os.WTERMSIG(how))

    def _ended(self, status: int) -> None:
        self.status = self._process.returncode = status
        self._inbox.dismiss()
        if -status in self._passed_on.intersection(ENDING):
            # A shell script dies of the signal, and would leave the training that it started to run on unseen.
            for member in self._family.members():
                send(member, -status)
        lately = self._asked_at is not None and time.monotonic() - self._asked_at < _OBEYS_WITHIN
        self._obeyed = lately or not self._inbox.unsettled().isdisjoint(ENDING)

    def stop(self, tick: Callable[[], None]) -> None:
        self.stopped = self.status is None
        self._family.end(tick)
        self._reap()

    def ending(self) -> Ending:
        status = self.status or 0
        number = -status if status < 0 else status - _SHELL_SIGNAL
        asked = self.stopped or self._obeyed or number in (*ENDING, signal.SIGPIPE)
        return Ending(
            status,
            f"died of signal {number} ({signal.strsignal(number)})" if status < 0 else f"exited with status {status}",
            failed=bool(status) and not asked,
            crash=signal.strsignal(number) if -status in _FAULTS and not asked else None,
            killed=-status == signal.SIGKILL and not asked,
            stopped=self.stopped,
        )

    def release(self) -> None:
        self._inbox.close()
        # A pager that reads our output has modes of its own, which only a failure is a reason to undo.
        if self.status or self.outlets[0].is_terminal:
            self._modes.restore()

    def tidy(self, still_open: Sequence[tuple[int, Outlet]]) -> None:
        for outlet, mirror in self._mirrors.items():
            if self.status or self.stopped:
                with contextlib.suppress(OSError):
                    os.write(outlet.fd, mirror.undoing())
        for source, outlet in still_open:
            _hand_over(source, outlet)


def _in_our_group(pid: int) -> bool:
    return group_of(pid) == os.getpgrp()


def _line_buffered() -> dict[str, str]:
    """Returns our environment, with the variables by which `stdbuf` has C programs flush each line."""
    env = dict(os.environ)
    with contextlib.suppress(OSError, subprocess.SubprocessError):
        done = subprocess.run(["stdbuf", "-oL", "env"], stdin=subprocess.DEVNULL, capture_output=True, timeout=5)
        pairs = (line.partition("=")[::2] for line in os.fsdecode(done.stdout).splitlines())
        added = {name: value for name, value in pairs if name in ("LD_PRELOAD", "_STDBUF_O")}
        if not done.stderr and "_STDBUF_O" not in env:
            env.update(added)
    return env


def _hand_over(source: int, outlet: Outlet) -> None:
    """Leaves a reader behind, so that a process which outlives the command does not die at its next line.

    That reader must not hold a pipe of ours, since whoever reads it would wait for the process too.
    """
    with contextlib.suppress(OSError):
        lasts = outlet.is_terminal or stat.S_ISREG(os.fstat(outlet.fd).st_mode)
        sink = outlet.fd if lasts else subprocess.DEVNULL
        reader = subprocess.Popen(["cat"], stdin=source, stdout=sink, stderr=subprocess.DEVNULL, start_new_session=True)
        reader.returncode = 0  # It is not waited for.
