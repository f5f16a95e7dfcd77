"""What the training script knows and Hydra does not. A script may hide arguments, and have its own flags."""

from __future__ import annotations

import argparse
import contextlib
import os
import sys
import time
from types import FrameType
from typing import Any, Iterator, Sequence

from simadvisor.support.projects import file_of

_NOT_THE_SCRIPT = ("hydra", "simadvisor")
STARTED = time.time()  # When this process was first advised. A file that is written later may be loaded as it was.


def arguments() -> tuple[str, ...]:
    """Returns the process's command line as it was before the script cut down `sys.argv`."""
    if hasattr(sys, "orig_argv"):
        return tuple(sys.orig_argv[1:])
    try:
        with open("/proc/self/cmdline", "rb") as file:
            return tuple(map(os.fsdecode, file.read().split(b"\0")[1:-1]))
    except OSError:
        return tuple(sys.argv)


def files(argv: Sequence[str], task: str | None) -> list[str | None]:
    """Returns the file of the task's config class and then the script's, among Nones for those that are not known.

    A sweep's job may run in a process whose main module is the launcher's.
    """
    from simadvisor.frameworks import registry  # The callback imports this module before it can report a failure.

    named = next((word for word in argv if word.endswith(".py") and os.path.isfile(word)), None)
    return [*(one.class_file(task) for one in registry.FRAMEWORKS), named or file_of("__main__")]


def flags() -> list[argparse.Namespace]:
    """Returns each set of parsed flags with a `num_envs` that the running script holds, as a global or a local."""
    scopes = [getattr(sys.modules.get("__main__"), "__dict__", {})]
    for frame in frames(sys._getframe()):
        if str(frame.f_globals.get("__name__")).partition(".")[0] not in _NOT_THE_SCRIPT:
            scopes += [frame.f_locals, frame.f_globals]
    # `isinstance` would wake a lazy proxy.
    values = (value for scope in scopes for value in list(scope.values()))
    found = {id(value): value for value in values if issubclass(type(value), argparse.Namespace)}
    return [one for one in found.values() if hasattr(one, "num_envs")]


def local_of_hydras_job(name: str) -> Any:
    """Returns a variable of the function in which Hydra runs a job, or None. No hook is given all that it holds."""
    for frame in frames(sys._getframe()):
        if frame.f_globals.get("__name__") == "hydra.core.utils" and name in frame.f_code.co_varnames:
            return frame.f_locals.get(name)
    return None


@contextlib.contextmanager
def launch_folder(folder: str) -> Iterator[None]:
    """Relative paths are from where the user ran the command, which Hydra has left by the time a sweep's job starts."""
    here = os.getcwd()
    with contextlib.suppress(OSError):  # On another machine it may not exist.
        os.chdir(folder)
    try:
        yield
    finally:
        os.chdir(here)


def frames(frame: FrameType | None) -> Iterator[FrameType]:
    """Yields `frame` and its callers."""
    while frame is not None:
        yield frame
        frame = frame.f_back
