"""Gets text to the user from inside someone else's job. Logging will not do: the Gym repositories turn it off."""

from __future__ import annotations

import contextlib
import os
import stat
import sys
from typing import Callable, Iterator

from simadvisor.errors import AdvisorError, describe_fault
from simadvisor.support.ranks import rank
from simadvisor.support.sharing import shareable
from simadvisor.support.terminal import plain

FAILED = 2  # The exit status of a job that is stopped for want of advice.

_RULE = "!" * 80
_TERMINAL = "CONOUT$" if sys.platform == "win32" else "/dev/tty"


def say(text: str) -> None:
    """Prints to stderr. If that is being hidden, the text is shown once it can be. It never raises."""
    with contextlib.suppress(OSError, ValueError, AttributeError):
        encoding = getattr(sys.stderr, "encoding", None) or "utf-8"
        sys.stderr.write(text.rstrip("\n").encode(encoding, "backslashreplace").decode(encoding) + "\n")
        sys.stderr.flush()
        if not put_off(lambda: say(text)) and _is_spooled():
            with open(_TERMINAL, "w", errors="backslashreplace") as terminal:
                terminal.write(f"\n{text}\n")


def flush() -> None:
    for stream in (sys.stdout, sys.stderr):
        with contextlib.suppress(OSError, ValueError, AttributeError):
            stream.flush()


def exit_at_once(status: int) -> None:
    """For where an ordinary exit would come too late, or might be held up."""
    flush()
    os._exit(status)


def is_first_rank() -> bool:
    """Whether this process speaks for the job."""
    return rank() == 0


def cause_of(error: Exception) -> str:
    """Returns what to tell the user of bad input, or of a fault of ours."""
    return shareable(str(error) if isinstance(error, AdvisorError) else describe_fault(error))


@contextlib.contextmanager
def failures_reported() -> Iterator[None]:
    """Turns an error into a banner which says that the job goes unadvised."""
    try:
        yield
    except Exception as error:
        headline = "simadvisor: error: NOT ADVISED. The config is unchanged and its buffers are unchecked."
        say(f"{_RULE}\n{headline}\n{plain(cause_of(error).rstrip(), keep_lines=True)}\n{_RULE}")


def put_off(act: Callable[[], object]) -> bool:
    """Returns whether Isaac Lab 3's loading screen holds the output, which it shows only after a failure.

    Its `close` is the successful end, so `act` is then called after that.
    """
    screen = getattr(sys.modules.get("isaaclab.app.loading_screen"), "_active_screen", None)
    if screen is None or getattr(screen, "_spool", None) is None:
        return False
    close = screen.close

    def close_and_act() -> None:
        screen.close = close
        close()
        act()

    screen.close = close_and_act
    return True


def _is_spooled() -> bool:
    """Whether stderr goes to a file with no name, which nobody can read later."""
    status = os.fstat(sys.stderr.fileno())
    return stat.S_ISREG(status.st_mode) and status.st_nlink == 0
