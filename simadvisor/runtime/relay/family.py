"""The processes that the command has started, in whatever group or session, and ending them in order."""

from __future__ import annotations

import contextlib
import os
import signal
import subprocess
import sys
import time
from pathlib import Path
from typing import Callable, Iterator, NamedTuple

GRACE = 5.0  # Seconds that each signal is given.
_PR_SET_CHILD_SUBREAPER = 36


class _Process(NamedTuple):
    parent: int
    group: int


def send(pid: int, number: int) -> None:
    with contextlib.suppress(ProcessLookupError, PermissionError):
        os.kill(pid, number)


class Family:
    """All that descends from this process, less what did when this was made."""

    def __init__(self) -> None:
        self._known: set[int] = set()
        # A shell that became this process leaves us its children, such as the `tee` of `> >(tee log)`.
        self._strangers = {pid for pid, process in _processes() if process.parent == os.getpid()}
        _adopt_orphans()

    def members(self) -> dict[int, _Process]:
        table = {pid: process for pid, process in _processes() if pid not in self._strangers}
        found = self._known & table.keys()
        parents = {os.getpid(), *found}
        while parents := {pid for pid, process in table.items() if process.parent in parents} - found:
            found |= parents
        self._known = found  # Where orphans cannot be adopted, this keeps hold of them.
        return {pid: table[pid] for pid in found}

    def end(self, tick: Callable[[], None]) -> None:
        """Sends SIGINT, SIGTERM and SIGKILL in turn, until no member is left."""
        for number in (signal.SIGINT, signal.SIGTERM, signal.SIGKILL):
            told: set[int] = set()
            deadline = time.monotonic() + GRACE
            while (members := self.members()) and time.monotonic() < deadline:
                # SIGINT goes where Ctrl-C would. A launcher such as torchrun then tells the workers in its sessions.
                chosen = members.keys() if number != signal.SIGINT else _within_reach(members, first=not told)
                for pid in chosen - told:
                    send(pid, number)
                    send(pid, signal.SIGCONT)
                told |= chosen
                tick()


def _within_reach(members: dict[int, _Process], first: bool) -> set[int]:
    """Returns those that have no parent left to tell them, and at `first` all in their groups."""
    heads = {pid for pid, process in members.items() if process.parent not in members}
    groups = {members[pid].group for pid in heads} if first else set()
    return heads | {pid for pid, process in members.items() if process.group in groups}


def _adopt_orphans() -> None:
    """Has Linux make us, and not init, the parent of a descendant whose own parent has gone."""
    if sys.platform == "linux":
        with contextlib.suppress(ImportError, OSError, AttributeError):
            import ctypes

            ctypes.CDLL(None).prctl(_PR_SET_CHILD_SUBREAPER, *map(ctypes.c_ulong, (1, 0, 0, 0)))


def _processes() -> Iterator[tuple[int, _Process]]:
    """Yields each live process on the machine."""
    for pid, state, parent, group in _from_proc() if os.path.exists("/proc/self/stat") else _from_ps():
        if not state.startswith(b"Z"):
            yield int(pid), _Process(int(parent), int(group))


def _from_proc() -> Iterator[list[bytes]]:
    for name in filter(str.isdigit, os.listdir("/proc")):
        with contextlib.suppress(OSError):
            fields = Path("/proc", name, "stat").read_bytes().rpartition(b")")[2].split()
            if fields:
                yield [name.encode(), *fields[:3]]


def _from_ps() -> Iterator[list[bytes]]:
    arguments = ["ps", "-A", "-o", "pid=", "-o", "stat=", "-o", "ppid=", "-o", "pgid="]
    with contextlib.suppress(OSError), subprocess.Popen(arguments, stdout=subprocess.PIPE) as ps:
        rows = map(bytes.split, ps.communicate()[0].splitlines())
        yield from (row for row in rows if len(row) == 4 and int(row[0]) != ps.pid)
