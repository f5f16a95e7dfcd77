"""What the child process of `assets.process` runs."""

from __future__ import annotations

import importlib
import os
import pickle
import sys
from pathlib import Path
from typing import Callable

from simadvisor.errors import AdvisorError
from simadvisor.scene.assets.finder import Finder
from simadvisor.scene.assets.read import read_here, usd_reader


def fetch(path: Path, finder: Finder) -> bool:
    read_here(path, finder)
    return not finder.interrupted


def check(path: Path, _: Finder) -> bool:
    """Returns whether the USD in the folder `path` is the one that loads."""
    usd_reader(path)
    return path in Path(sys.modules["pxr"].__path__[0]).parents


def main() -> None:
    """Reads one pickled request from stdin, and writes a zero byte and the pickled answer to stdout."""
    with os.fdopen(os.dup(1), "wb") as answers:
        os.dup2(2, 1)  # USD prints to stdout when its debugging is on.
        task, path, more, *where = pickle.load(sys.stdin.buffer)
        tasks: dict[str, Callable[..., object]] = {"read": read_here, "fetch": fetch, "check": check}
        module, _, name = task.rpartition(":")
        try:
            function = getattr(importlib.import_module(module), name) if module else tasks[task]
            answer = function(path, Finder(*where), *more)
        except AdvisorError as error:
            answer = error
        answers.write(b"\0")
        pickle.dump(answer, answers, pickle.HIGHEST_PROTOCOL)
    os._exit(0)  # Taking USD down is slow, and nothing is left to save.
