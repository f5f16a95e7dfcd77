"""What the training script knows and Hydra does not. Isaac Lab hides arguments from Hydra and has its own flags."""

from __future__ import annotations

import argparse
import contextlib
import os
import sys
from types import FrameType
from typing import Iterator


def arguments() -> tuple[str, ...]:
    """Returns the process's command line as it was before the script cut down `sys.argv`."""
    if hasattr(sys, "orig_argv"):
        return tuple(sys.orig_argv[1:])
    try:
        with open("/proc/self/cmdline", "rb") as file:
            return tuple(map(os.fsdecode, file.read().split(b"\0")[1:-1]))
    except OSError:
        return tuple(sys.argv)


def flags() -> argparse.Namespace | None:
    """Returns the script's parsed flags, if they hold `num_envs`: a global in Isaac Lab 2, and a local in 3."""
    # Reading a frame's locals is not quite free of effects, so only those that have the name are read.
    found = [
        scope.get("args_cli")
        for frame in frames(sys._getframe())
        for scope in (frame.f_locals if "args_cli" in _names(frame) else {}, frame.f_globals)
    ]
    found += getattr(sys.modules.get("__main__"), "__dict__", {}).values()
    return next((one for one in found if type(one) is argparse.Namespace and hasattr(one, "num_envs")), None)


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


def _names(frame: FrameType) -> tuple[str, ...]:
    return frame.f_code.co_varnames + frame.f_code.co_cellvars + frame.f_code.co_freevars
