"""Gets text to the user from inside someone else's job. Logging will not do: the Gym repositories turn it off."""

from __future__ import annotations

import contextlib
import os
import stat
import sys
import traceback
from typing import Iterator

from simadvisor.errors import AdvisorError
from simadvisor.support.terminal import plain

FAILED = 2  # The exit status of `check` mode after a failure.

_RULE = "!" * 80


def say(text: str) -> None:
    """Prints to stderr, and to the terminal too if stderr is being thrown away. It never raises."""
    with contextlib.suppress(OSError, ValueError, AttributeError):
        encoding = getattr(sys.stderr, "encoding", None) or "utf-8"
        sys.stderr.write(text.rstrip("\n").encode(encoding, "backslashreplace").decode(encoding) + "\n")
        sys.stderr.flush()
        if _is_spooled():
            with open("/dev/tty", "w", errors="backslashreplace") as terminal:
                terminal.write(f"\n{text}\n")


def is_first_rank() -> bool:
    """Whether this process speaks for a job that torchrun spread over several GPUs."""
    return os.environ.get("RANK", os.environ.get("LOCAL_RANK", "0")) in ("0", "", "-1")


@contextlib.contextmanager
def failures_reported() -> Iterator[None]:
    """Turns an error into a banner which says that the job goes unadvised. Only a fault of ours gets a traceback."""
    try:
        yield
    except Exception as error:
        cause = (
            str(error) if isinstance(error, AdvisorError) else f"simadvisor itself failed:\n{traceback.format_exc()}"
        )
        headline = "simadvisor: error: NOT ADVISED. The config is unchanged and its buffers are unchecked."
        say(f"{_RULE}\n{headline}\n{plain(cause.rstrip(), keep_lines=True)}\n{_RULE}")


def _is_spooled() -> bool:
    """Isaac Lab 3's loading screen sends stderr to a file with no name, which it discards if start-up succeeds."""
    status = os.fstat(sys.stderr.fileno())
    return stat.S_ISREG(status.st_mode) and status.st_nlink == 0
