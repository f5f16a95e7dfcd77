"""The relay for a job that is running already. The plugin starts this beside it, and writes to it from then on.

It is a process of its own, so that what the job wrote just before a crash still comes out. A socket links the two. The
job is sent the channels over it, and later a byte if it must stop. It shuts its end when it is done.
"""

from __future__ import annotations

import contextlib
import os
import select
import signal
import socket
import subprocess
import sys
import time
from multiprocessing.reduction import sendfds
from typing import Callable, Sequence

from simadvisor.runtime.relay import Supervisor, streams
from simadvisor.runtime.relay.child import Ending
from simadvisor.runtime.relay.posix import PosixChild
from simadvisor.runtime.relay.signals import GRACE, send


class _Job(PosixChild):
    """It stands where the command would. Signals reach it without us, and it sets its own status."""

    linger = 0.2  # The job waits for us, and loses nothing that comes later.
    how_to_go_on = "advisor.guard=warn"

    def __init__(self, link: socket.socket, pid: int) -> None:
        super().__init__(streams.outlets())
        self._link, self._pid = link, pid

    def start(self, command: Sequence[str], urgent: bool) -> None:
        sendfds(self._link, list(self._sinks))
        for sink in self._sinks:
            os.close(sink)

    def attend(self) -> None:
        if select.select([self._link], [], [], 0)[0]:
            self.status = 0
        elif self._follow_terminal():
            send(self._pid, signal.SIGWINCH)

    def stop(self, tick: Callable[[], None]) -> None:
        self.stopped, deadline = self.status is None, time.monotonic() + 3 * GRACE
        with contextlib.suppress(OSError):
            self._link.send(b"!")
        while self.status is None:
            if time.monotonic() > deadline:  # It hangs in a call that lets no Python run.
                return send(self._pid, signal.SIGKILL)
            tick()

    def ending(self) -> Ending:
        return Ending(0, "has ended", stopped=self.stopped)

    def release(self) -> None:
        """Nothing was set up."""

    def tidy(self, still_open: Sequence[tuple[int, streams.Outlet]]) -> None:
        """Whoever still holds a channel would have held the outlet itself."""
        for source, outlet in still_open:
            subprocess.Popen(["cat"], stdin=source, stdout=outlet.fd, stderr=subprocess.DEVNULL).returncode = 0


if __name__ == "__main__":
    link, pid, guard = sys.argv[1:]
    Supervisor(_Job(socket.socket(fileno=int(link)), int(pid)), [os.environ["SIMADVISOR_JOB"]], guard != "warn").run()
