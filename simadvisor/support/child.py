"""Calls a function in a child process, which keeps its imports, and any crash or hang of it, out of this one.

The child may be another Python, with neither simadvisor nor its dependencies. So it is lent this package, and nothing
that is installed beside it, and this file needs only the standard library.
"""

from __future__ import annotations

import contextlib
import importlib
import json
import os
import pickle
import signal
import subprocess
import sys
import tempfile
import time
import traceback
import types
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Callable, Mapping, Sequence

from simadvisor.errors import AdvisorError
from simadvisor.support.paths import PACKAGE

_REQUEST, _ANSWER, _LOG = "request", "answer", "log"  # Files in a folder that only this user can open.
_PROTOCOL = 4  # Of pickle. Every Python that we support reads it.
_MAX_LOG = 16 * 2**20  # Bytes.
_POLL = 0.2  # Seconds.
_SET_PARENT_DEATH_SIGNAL = 1
# It takes the working folder off the path, and our arguments out of the sight of the code that is called.
_START = """
import sys
sys.path[:] = filter(None, sys.path)
package = sys.modules["simadvisor"] = type(sys)("simadvisor")
package.__path__ = [sys.argv.pop()]
from simadvisor.support.child import serve
serve(sys.argv.pop())
"""


@dataclass(frozen=True)
class Outcome:
    answer: Any  # What the function returned or last yielded, or the AdvisorError that it raised. Else None.
    status: int | None  # The child's exit status, or None if it ran out of time.
    log: str  # Its stdout and stderr together.

    @property
    def last_line(self) -> str:
        return self.log.strip().rpartition("\n")[2][:300]


def call(
    function: str,
    *args: Any,
    seconds: float,
    env: Mapping[str, str],
    python: str | None = None,
    path: Sequence[str | Path] = (),
    empty_packages: Sequence[str] = (),
    waiting: Callable[[], None] = lambda: None,
) -> Outcome:
    """Returns what came of a call. Raises OSError if the child cannot be started.

    Args:
        function: "module:name". A generator may yield better and better answers, of which the last outlasts a crash.
        args: Its arguments.
        seconds: The time limit.
        env: All of the child's environment variables.
        python: The interpreter, by default this one with its present `sys.path`. One that is named may have other
            libraries than ours, so its arguments and answers are made JSON data.
        path: Folders in which the child looks for modules first.
        empty_packages: Packages of ours whose `__init__.py` is not to run, since it imports what the child may lack.
        waiting: Is called again and again while the child runs.
    """
    as_json = python is not None
    folders = [str(one) for one in (*path, *(() if python else sys.path))]
    with tempfile.TemporaryDirectory(prefix="simadvisor-") as name:
        folder = Path(name)
        with open(folder / _REQUEST, "wb") as request:
            pickle.dump((function, folders, tuple(empty_packages), as_json), request, _PROTOCOL)
            request.write(_packed(args, as_json))  # Apart, since loading them may need the path.
        command = [python or sys.executable, "-u", "-c", _START, name, str(PACKAGE)]
        with open(folder / _LOG, "wb") as output:
            child = subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=output, stderr=output, env=env)
        status = _wait(child, seconds, waiting)
        answer = pickle.loads((folder / _ANSWER).read_bytes()) if (folder / _ANSWER).exists() else None
        with open(folder / _LOG, "rb") as log:
            return Outcome(answer, status, log.read(_MAX_LOG).decode(errors="replace"))


def _wait(child: subprocess.Popen[bytes], seconds: float, waiting: Callable[[], None]) -> int | None:
    """Returns the child's exit status, or None if it ran out of time. Either way, the child has ended."""
    deadline = time.monotonic() + seconds
    try:
        while time.monotonic() < deadline:
            with contextlib.suppress(subprocess.TimeoutExpired):
                return child.wait(_POLL)
            waiting()
        return None
    finally:
        child.kill()
        child.wait()


def serve(folder: str) -> None:
    """The child's side of `call`."""
    if sys.platform == "linux":
        import ctypes

        ctypes.CDLL(None).prctl(_SET_PARENT_DEATH_SIGNAL, signal.SIGKILL)  # A killed command must not keep the GPU.
    status = 0
    try:
        _answer(Path(folder))
    except AdvisorError as error:
        _store(Path(folder), _packed(error, as_json=False))
    except Exception:
        traceback.print_exc()
        status = 1
    sys.stdout.flush()
    sys.stderr.flush()
    os._exit(status)  # Taking an engine or USD down is slow, and can crash.


def _answer(folder: Path) -> None:
    with open(folder / _REQUEST, "rb") as request:
        function, folders, empty_packages, as_json = pickle.load(request)
        sys.path[:0] = folders
        for package in empty_packages:
            sys.modules[package] = types.ModuleType(package)
            sys.modules[package].__path__ = [str(PACKAGE.joinpath(*package.split(".")[1:]))]
        args = pickle.load(request)
    module, _, name = function.partition(":")
    result = getattr(importlib.import_module(module), name)(*args)
    for answer in result if isinstance(result, types.GeneratorType) else [result]:
        _store(folder, _packed(answer, as_json))


def _packed(value: Any, as_json: bool) -> bytes:
    return pickle.dumps(json.loads(json.dumps(value)) if as_json else value, _PROTOCOL)


def _store(folder: Path, answer: bytes) -> None:
    """A crash leaves the earlier answer or this one, never a part."""
    partial = folder / f"{_ANSWER}.partial"
    partial.write_bytes(answer)
    partial.replace(folder / _ANSWER)
