"""Runs any command, passes its output on, and watches that for the engine's messages.

This module has the order of events: start, follow, stop if asked, drain, and sum up.
"""

from __future__ import annotations

import os
import threading
import time
from typing import Callable, Sequence

from simadvisor.errors import STOPPED
from simadvisor.runtime.relay import streams
from simadvisor.runtime.relay.child import Child, NotStarted
from simadvisor.runtime.relay.watch import OutputWatch
from simadvisor.support.terminal import plain

_TICK = 0.05  # Seconds.


def supervise(command: Sequence[str], stop: bool, guards_itself: Callable[[], bool]) -> int:
    """Runs `command` to its end, and returns its exit status, which is negative for a signal.

    It takes over this process's signals and children. With `stop`, an overflow or an aborted scene ends the command.
    That, and telling of it, is left to the command for all that it prints while it `guards_itself`.
    """
    return Supervisor(_child(streams.outlets()), command, stop, guards_itself).run()


def _child(outlets: Sequence[streams.Outlet]) -> Child:
    if os.name == "nt":
        return Child(outlets)
    from simadvisor.runtime.relay.posix import PosixChild

    return PosixChild(outlets)


class Supervisor:
    def __init__(
        self, child: Child, command: Sequence[str], stop: bool, guards_itself: Callable[[], bool] = lambda: False
    ) -> None:
        self._child, self._command, self._stop, self._guards_itself = child, command, stop, guards_itself
        self._stopping = self._faulty = False
        self._stderr = child.outlets[-1]
        self._watch = OutputWatch(" ".join(command), self._say)  # Of the output that no other guard answers for.
        self._whole: OutputWatch | None = None  # Once there is such a guard: of all, to diagnose a crash by.
        self._lock = threading.Lock()
        self._pumps = list(map(self._pump, child.sources, child.outlets))

    def _pump(self, source: int, outlet: streams.Outlet) -> streams.Pump:
        def see(data: bytes) -> None:
            self._child.see(outlet, data)
            is_guarded = self._guards_itself()
            with self._lock:
                if is_guarded and self._whole is None:
                    self._whole, self._watch = self._watch, OutputWatch(" ".join(self._command), self._say)
            for watch in filter(None, (self._whole, None if is_guarded else self._watch)):
                watch.add(source, data)

        return streams.Pump(source, outlet, self._child.read, see, self._say)

    def run(self) -> int:
        for pump in self._pumps:
            pump.start()
        try:
            self._child.start(self._command, urgent=self._stop)
        except NotStarted as error:
            self._child.release()
            self._say(f"error: {error}")
            self._stderr.flush()
            return error.status
        while self._child.status is None and not self._must_stop():
            self._tick()
        self._stop_if_asked()
        self._drain()
        self._watch.finish(self._child.ending())
        self._stop_if_asked()
        self._child.release()
        self._child.tidy([(pump.source, pump.outlet) for pump in self._pumps if pump.open])
        if self._whole and not self._stopping and self._child.status not in (0, STOPPED):
            self._watch = self._whole
            self._watch.finish(self._child.ending(), quietly=True)
        self._watch.sum_up(self._child.ending())
        self._stderr.flush()
        return STOPPED if self._stopping else self._child.ending().status

    def _say(self, text: str) -> None:
        """Marks a message as ours, and as one rank's where a launcher runs us once for each."""
        ranks = (os.environ.get(name, "") for name in ("RANK", "SLURM_PROCID", "OMPI_COMM_WORLD_RANK"))
        rank = next((f" (rank {rank})" for rank in ranks if rank.isdigit()), "")
        self._stderr.say(plain(f"simadvisor{rank}: {text}", keep_lines=True))

    def _tick(self) -> None:
        time.sleep(_TICK)
        try:
            self._child.attend()
        except Exception as error:  # The command depends on us for its output, so we must stay.
            if not self._faulty:
                self._say(f"Signals may not reach the command, after a fault in simadvisor: {error!r}. It goes on.")
            self._faulty = True
        self._watch.look()

    def _must_stop(self) -> bool:
        return self._stop and self._watch.reason_to_stop is not None and not self._stopping

    def _stop_if_asked(self) -> None:
        if self._must_stop():
            self._stopping = True
            reason, option = self._watch.reason_to_stop, self._child.how_to_go_on
            if self._child.status is None:
                self._say(f"Stopping the command with status 3, since {reason}. `{option}` would let it go on.")
            else:
                self._say(f"The exit status will be 3, since {reason}.")
            self._child.stop(self._tick)

    def _drain(self) -> None:
        """Passes on all that the command wrote, however slow our reader is, but not all that others may yet write."""
        start, linger = time.monotonic(), self._child.linger
        marks = [(pump, pump.waited, pump.passed) for pump in self._pumps]
        while marks:
            marks[0][0].join(_TICK)
            self._watch.look()
            self._stop_if_asked()
            late = time.monotonic() - start > linger
            if late:
                self._child.release()
            marks = [
                (pump, waited, passed)
                for pump, waited, passed in marks
                if pump.is_alive()
                and pump.waited - waited < linger
                and not (late and pump.passed - passed > 2 * streams.PIPE_SIZE)
            ]
        for pump in self._pumps:
            pump.leave()
