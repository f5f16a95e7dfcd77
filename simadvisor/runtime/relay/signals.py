"""Signals for the command: those that come to us and are passed on, and those that end it with all that it started.

A terminal, `kill %1`, `timeout` and Slurm signal the whole group or job. Passing such a signal on would give it to the
command twice, and a second one often cuts short the clean-up that the first began. A signal does not say to whom it was
sent, so an idle shell stands by in our group as a witness: one that it got too went to everyone.
"""

from __future__ import annotations

import contextlib
import os
import select
import signal
import subprocess
import sys
import time
from typing import Any, Callable, Iterator

import psutil

ENDING = (signal.SIGHUP, signal.SIGINT, signal.SIGQUIT, signal.SIGTERM)
_OTHERS = (
    signal.SIGUSR1,
    signal.SIGUSR2,
    signal.SIGALRM,
    signal.SIGURG,
    signal.SIGXCPU,
    signal.SIGTSTP,
    signal.SIGCONT,
)
_PASSED_ON = (*ENDING, *_OTHERS)
_SETTLE = 0.05  # Seconds in which a sender that goes through a job's processes one by one has reached the witness.
_ANSWER_WAIT = 2.0
GRACE = 5.0  # Seconds that each signal is given.
_PR_SET_CHILD_SUBREAPER = 36

# It answers each line with the signals since the last. If we are killed, it ends the command that the line named.
_WITNESS = """
for number; do trap "seen=\\"\\$seen $number\\"; woken=1" "$number"; done
seen= command=
while :; do
    woken=
    if read -r line; then command=$line; told=$seen seen=; echo $told; elif [ -z "$woken" ]; then break; fi
done
[ -z "$command" ] || kill -TERM "$command"
"""


class Inbox:
    """Holds the signals that come for us, until they are taken."""

    def __init__(self, on_resize: Callable[[], object]) -> None:
        self._came: list[tuple[int, float]] = []
        self._on_resize, self._resized = on_resize, False
        self._command = b""
        self._before: dict[int, Any] = {number: signal.signal(number, self._catch) for number in _PASSED_ON}
        signal.signal(signal.SIGWINCH, self._catch_resize)
        self._witness: subprocess.Popen[bytes] | None = None
        with contextlib.suppress(OSError):
            arguments = ["/bin/sh", "-c", _WITNESS, "witness", *(str(int(number)) for number in _PASSED_ON)]
            pipes: dict[str, Any] = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
            self._witness = subprocess.Popen(arguments, bufsize=0, env={}, **pipes)
        self._ask()  # It has set its traps once it answers.

    def _catch(self, number: int, _: object) -> None:
        self._came.append((number, time.monotonic()))

    def _catch_resize(self, *_: object) -> None:
        self._on_resize()
        self._resized = True

    @contextlib.contextmanager
    def as_inherited(self) -> Iterator[None]:
        """A process that is started inside ignores the signals that we were started to ignore, as under `nohup`."""
        ignored = [number for number, handler in self._before.items() if handler == signal.SIG_IGN]
        for number in ignored:
            signal.signal(number, signal.SIG_IGN)
        try:
            yield
        finally:
            for number in ignored:
                signal.signal(number, self._catch)

    def entrust(self, pid: int) -> None:
        """Names the command to the witness. What it has seen so far may have come before the command was there."""
        self._command = b"%d" % pid
        self._ask()

    def take(self) -> list[tuple[int, bool]]:
        """Returns the signals that have come, each with whether it went to our whole group."""
        due = time.monotonic() - _SETTLE
        if not self._came or self._came[0][1] > due:
            return []
        witnessed = self._ask()
        # As in the kernel, the later of a stop and a continue cancels the other, which the witness may so have missed.
        job_control = [one for one in self._came if one[0] in (signal.SIGTSTP, signal.SIGCONT)]
        for one in job_control[:-1]:
            self._came.remove(one)
        taken = [one for one in self._came if one[1] <= due or one[0] in witnessed]
        for one in taken:
            self._came.remove(one)
        return [(number, number in witnessed) for number, _ in taken]

    def unsettled(self) -> set[int]:
        """Returns the signals that have come and were not taken."""
        return {number for number, _ in self._came}

    def take_resize(self) -> bool:
        resized, self._resized = self._resized, False
        return resized

    def suspend(self) -> None:
        """Stops this process as Ctrl-Z would have, unless it has been told to go on since. Returns once it is."""
        if signal.SIGCONT not in self.unsettled():
            signal.signal(signal.SIGTSTP, signal.SIG_DFL)
            signal.raise_signal(signal.SIGTSTP)
            signal.signal(signal.SIGTSTP, self._catch)

    def dismiss(self) -> None:
        """Ends the witness."""
        witness, self._witness = self._witness, None
        if witness:
            witness.kill()
            witness.communicate()

    def close(self) -> None:
        """From here on, the signals that end or suspend a process do that to us."""
        self.dismiss()
        for number in (*ENDING, signal.SIGTSTP):
            signal.signal(number, signal.SIG_IGN if self._before[number] == signal.SIG_IGN else signal.SIG_DFL)

    def _ask(self) -> set[int]:
        """Returns the signals that the witness has had since it was last asked. With no witness, all are passed on."""
        witness = self._witness
        if witness and witness.stdin and witness.stdout:
            with contextlib.suppress(OSError):
                witness.stdin.write(self._command + b"\n")
                if select.select([witness.stdout], [], [], _ANSWER_WAIT)[0]:
                    return set(map(int, witness.stdout.readline().split()))
            self.dismiss()
        return set()


def send(pid: int, number: int) -> None:
    with contextlib.suppress(ProcessLookupError, PermissionError):
        os.kill(pid, number)


def group_of(pid: int) -> int | None:
    with contextlib.suppress(OSError):
        return os.getpgid(pid)
    return None


class Family:
    """The processes that the command has started, in whatever group or session."""

    def __init__(self) -> None:
        self._known: set[int] = set()
        # A shell that became this process leaves us its children, such as the `tee` of `> >(tee log)`.
        self._strangers = {child.pid for child in psutil.Process().children()}
        _adopt_orphans()

    def members(self) -> dict[int, int]:
        """Returns the parent of each live member."""
        live = [one for one in psutil.process_iter(["ppid", "status"]) if one.info["status"] != psutil.STATUS_ZOMBIE]
        parents = {one.pid: one.info["ppid"] for one in live if one.pid not in self._strangers}
        found = self._known & parents.keys()
        generation = {os.getpid(), *found}
        while generation := {pid for pid, parent in parents.items() if parent in generation} - found:
            found |= generation
        self._known = found  # Where orphans cannot be adopted, this keeps hold of them.
        return {pid: parents[pid] for pid in found}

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


def _within_reach(parents: dict[int, int], first: bool) -> set[int]:
    """Returns the members that have no parent left to tell them, and at `first` all in their groups."""
    heads = {pid for pid, parent in parents.items() if parent not in parents}
    groups = set(map(group_of, heads)) if first else set()
    return heads | {pid for pid in parents if group_of(pid) in groups}


def _adopt_orphans() -> None:
    """Has Linux make us, and not init, the parent of a descendant whose own parent has gone."""
    if sys.platform == "linux":
        with contextlib.suppress(ImportError, OSError, AttributeError):
            import ctypes

            ctypes.CDLL(None).prctl(_PR_SET_CHILD_SUBREAPER, *map(ctypes.c_ulong, (1, 0, 0, 0)))
