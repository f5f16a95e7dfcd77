"""Guards a job by what its engine prints, where no hook can. Its output goes through the relay of `simadvisor run`."""

from __future__ import annotations

import contextlib
import functools
import os
import signal
import socket
import subprocess
import sys
import threading
from typing import Any, Iterator

from simadvisor.errors import STOPPED
from simadvisor.plugin import console, ending, script, supervisor
from simadvisor.support.paths import PACKAGE

# The relay must outlast the job. So it is no child of it, nor followed by its debugger, nor ended by a scheduler.
_DETACHED = ("/bin/sh", "-c", 'trap "" HUP INT QUIT TERM USR1 USR2 ALRM XCPU; "$@" &', "sh")
_START_SECONDS = 60.0

_tap: _Tap | None = None


def start(guard: str) -> bool:
    """Returns whether the output is watched from here on, as `advisor.guard` says. It never raises."""
    global _tap
    if guard == "off" or _tap or console.put_off(lambda: start(guard)):
        return guard != "off"
    try:
        _tap = _Tap(guard)
    except Exception as error:
        if not supervisor.guard():
            console.say(f"simadvisor: the run is NOT GUARDED, after {error!r}. Put `simadvisor run --` before it.")
        return bool(supervisor.guard())
    ending.before(_at_exit)
    return True


def interrupt_no_more() -> None:
    """For a job that is ending already, and must be left to clean up."""
    if _tap:
        _tap.may_interrupt = False


@contextlib.contextmanager
def held() -> Iterator[None]:
    """Puts a stop off until the block has ended, for clean-up that must not be left half done."""
    tap = _tap
    if tap is None or not tap.may_interrupt:
        yield
        return
    try:
        tap.may_interrupt = False
        yield
    finally:
        tap.may_interrupt = True
        if tap.owes_stop:
            tap.raise_in_main()


@contextlib.contextmanager
def for_one_job() -> Iterator[None]:
    """For a sweep, whose process goes on to other jobs. The job's own error goes before our status."""
    try:
        yield
    except Exception:
        _close()
        raise
    finally:
        end()


def end() -> None:
    """Stops watching, and stops the job if its output has shown an overflow."""
    if _close():
        ending.stop(STOPPED)


def _at_exit() -> None:
    if _close():
        ending.insist(STOPPED)


def _close() -> bool:
    """Returns whether the job must end as stopped."""
    global _tap
    tap, _tap = _tap, None
    return tap is not None and tap.close()


class _Stop(SystemExit):
    """Only a class can be raised in another thread."""

    def __init__(self) -> None:
        super().__init__(STOPPED)


class _Tap:
    may_interrupt = True
    owes_stop = False

    def __init__(self, guard: str) -> None:
        import psutil

        self._process, self._stopped, self._closed = psutil.Process(), False, threading.Event()
        self._older = set(self._process.children(recursive=True))
        console.flush()
        self._link, sinks = _start_relay(guard)
        self._outlets = {fd: os.dup(fd) for fd in (1, 2)}
        self._hand_back = supervisor.take_over(guard)
        self._channels = {1: os.fstat(sinks[0]), 2: os.fstat(sinks[-1])}
        self._thread = threading.Thread(target=self._obey, name="simadvisor", daemon=True)
        self._thread.start()
        _ready_the_streams()
        os.dup2(sinks[0], 1)
        os.dup2(sinks[-1], 2)
        for sink in sinks:
            os.close(sink)

    def close(self) -> bool:
        """Waits until all of the output has been passed on and read. A fork of the job does nothing."""
        if os.getpid() != self._process.pid:
            return False
        self._closed.set()
        console.flush()
        self._restore()
        with self._link:
            with contextlib.suppress(OSError):
                self._link.shutdown(socket.SHUT_WR)
            self._thread.join()
        if self._stopped:
            self._end_children()
        else:
            self._hand_back()
        return self._stopped

    def _obey(self) -> None:
        if sys.platform != "win32":
            signal.pthread_sigmask(signal.SIG_BLOCK, signal.valid_signals())  # They are for the job's own threads.
        with contextlib.suppress(OSError):
            while self._link.recv(1):
                self._stopped = True
                self._stop()
        if not self._closed.is_set():
            self._restore()
            self._hand_back()
            console.say("simadvisor: the run is NOT GUARDED from here on, since the watch on its output has ended.")

    def _stop(self) -> None:
        ending.interrupt(_Stop, self.raise_in_main)
        if not self._closed.wait(ending.GRACE):
            self._end_children()
            console.exit_at_once(STOPPED)

    def raise_in_main(self) -> None:
        """The script's `finally` blocks run. No signal is used, since the script may have handlers of its own."""
        import ctypes

        main = threading.main_thread()
        if self._closed.is_set() or not main.is_alive():
            return
        ending.keep_from_kit(STOPPED)
        self.owes_stop = True  # Before the test, so that a hold which ends meanwhile sees it.
        if self.may_interrupt:
            self.owes_stop = False
            ctypes.pythonapi.PyThreadState_SetAsyncExc(ctypes.c_ulong(main.ident or 0), ctypes.py_object(_Stop))

    def _restore(self) -> None:
        """A descriptor that the job has since led elsewhere stays as it is."""
        while self._outlets:
            fd, outlet = self._outlets.popitem()
            with contextlib.suppress(OSError):
                if os.path.samestat(os.fstat(fd), self._channels[fd]):
                    os.dup2(outlet, fd)
            os.close(outlet)

    def _end_children(self) -> None:
        """One of them may be what trains."""
        for child in set(self._process.children(recursive=True)) - self._older:
            with contextlib.suppress(Exception):
                child.terminate()


def _start_relay(guard: str) -> tuple[socket.socket, list[int]]:
    """Returns the link to it and its channels for stdout and stderr, which may be one."""
    if sys.platform == "win32":
        raise OSError("Windows cannot lead a running process's output through another")
    from multiprocessing import reduction

    link, far = socket.socketpair()
    path = os.pathsep.join(map(os.path.abspath, (*sys.path, str(PACKAGE.parent))))
    # The job's name is not among the relay's arguments, where a `pkill -f` for the job would find it.
    env = {**os.environ, "PYTHONPATH": path, "SIMADVISOR_JOB": " ".join(script.arguments())}
    with far:
        words = [sys.executable, "-m", "simadvisor.runtime.relay.beside", str(far.fileno()), str(os.getpid()), guard]
        subprocess.run([*_DETACHED, *words], env=env, cwd="/", pass_fds=[far.fileno()], start_new_session=True)
    link.settimeout(_START_SECONDS)
    sinks = reduction.recvfds(link, 2)
    link.settimeout(None)
    return link, sinks


def _ready_the_streams() -> None:
    """Has C's and Python's streams pass each line on, as they would not to a pipe."""
    with contextlib.suppress(ImportError, OSError, ValueError):
        import ctypes

        libc = ctypes.CDLL(None)
        libc.setbuf(ctypes.c_void_p.in_dll(libc, "stdout"), None)
    streams: tuple[Any, ...] = sys.__stdout__, sys.__stderr__
    for text in streams:
        with contextlib.suppress(AttributeError, OSError, ValueError):
            text.reconfigure(line_buffering=True)
            # Python remembers that a log file can seek, and asks for its place whenever the encoding is changed.
            file = getattr(text.buffer, "raw", text.buffer)
            file.tell = functools.partial(int, file.tell())
