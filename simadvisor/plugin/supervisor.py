"""What `simadvisor run` and the Python inside its command tell each other."""

from __future__ import annotations

import contextlib
import os
import tempfile
import uuid
from pathlib import Path
from typing import Callable, Iterator

from simadvisor.plugin import VARIABLE

_VARIABLE = "SIMADVISOR_RUN"  # The guard's mode, a space, and a folder in which each guard leaves its process's ID.
_STARTUP = Path(__file__).with_name("startup")


@contextlib.contextmanager
def reaching_in(mode: str) -> Iterator[Callable[[], bool]]:
    """Sets this process's variables for the command. Yields a test of whether a job in it guards itself just now."""
    import psutil

    def guards_itself() -> bool:
        return any(psutil.pid_exists(int(mark.stem)) for mark in Path(folder).glob("*.*"))

    with tempfile.TemporaryDirectory(prefix="simadvisor-") as folder:
        os.environ[_VARIABLE] = f"{mode} {folder}"
        os.environ["PYTHONPATH"] = os.pathsep.join(filter(None, (str(_STARTUP), os.environ.get("PYTHONPATH"))))
        yield guards_itself


def guard() -> str:
    """Returns the mode that `run` was given, or "" if this process is not under it."""
    return os.environ.get(_VARIABLE, "").partition(" ")[0]


def setting() -> str:
    """Returns the plugin's variable. Under `run` it is on, and unless the user has set it, only raises capacities."""
    given = os.environ.get(VARIABLE, "").strip()
    switch, _, rest = (given or "on advisor.cap=false advisor.lower=false").partition(" ")
    return f"{switch} advisor.guard={guard()} {rest}".strip() if guard() else given


def take_over(mode: str) -> Callable[[], None]:
    """Has `run` leave overflows to a guard as strict as its own, until the answer is called or this process ends."""
    mark = Path(os.environ.get(_VARIABLE, "").partition(" ")[2], f"{os.getpid()}.{uuid.uuid4().hex}")
    if guard() and mode in ("grow", "stop", guard()):
        with contextlib.suppress(OSError):  # It then goes on guarding by the output.
            mark.touch()
            return lambda: mark.unlink(missing_ok=True)
    return lambda: None
