"""Runs a task's code in a child process, which keeps it and its framework out of this one, and keeps the answers."""

from __future__ import annotations

import json
import os
import shutil
import sys
import time
from pathlib import Path
from typing import Any, Callable, Dict, Mapping, Sequence

from simadvisor.errors import AdvisorError
from simadvisor.frameworks.common import in_child
from simadvisor.support import cache, child
from simadvisor.support.files import changed_since, stamp
from simadvisor.support.units import parse_real

StoreCapture = Callable[[Mapping[str, bytes]], Path]  # Saves the members of a capture, and returns its file.
Answer = Dict[str, Any]  # JSON data.

_SECONDS_VARIABLE = "SIMADVISOR_BUILD_SECONDS"
_INSIDE_VARIABLE = "SIMADVISOR_BUILDING"
_SECONDS = 300
_QUIET = {"CUDA_VISIBLE_DEVICES": "", "OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1", "SIMADVISOR": "off"}
_OFFLINE = {"HF_HUB_OFFLINE": "1", "GIT_ALLOW_PROTOCOL": "file"}
_FRAMEWORKS = "simadvisor.frameworks"


def interpreter(named: str | None) -> str:
    """Returns the Python that is named, or else this one."""
    found = shutil.which(os.path.expanduser(named)) if named else sys.executable
    if found is None:
        raise AdvisorError(f"{named}: is not a program. `--python` names the interpreter that you train with.")
    return os.path.abspath(found)


def importable(python: str, packages: Sequence[str]) -> list[str]:
    """Returns those of the packages that a Python has, without importing any."""
    if python == sys.executable:
        return in_child.importable(packages)
    return list(_call("importable", [packages], python, (), [_FRAMEWORKS]))


def search_path(python: str, modules: Sequence[str]) -> list[str]:
    """Returns where the child looks first: in the working folder for a task's module, and where this Python does."""
    folders = [*([""] if modules else ()), *(sys.path if python == sys.executable else ())]
    return [os.path.abspath(folder) for folder in folders]


def ask(function: str, request: dict[str, Any], python: str, lean: str = "", online: bool = False) -> Answer:
    """Returns the child's last answer. Raises AdvisorError, with a reason that follows "It could not be built:".

    Args:
        function: "module:name" of a generator, which is given `request`. That has the `modules` that the user named.
        request: JSON data, as each answer is.
        python: The interpreter.
        lean: The folder of an adapter that is not to be imported as a whole, since that Python may lack its libraries.
        online: The task may use the network.
    """
    if os.environ.get(_INSIDE_VARIABLE):
        raise AdvisorError('its module calls simadvisor on import. Put that under `if __name__ == "__main__"`')
    if "__main__" in request["modules"]:
        raise AdvisorError("it is defined in the running script. Move it to a module that can be imported")
    empty = [_FRAMEWORKS, f"{_FRAMEWORKS}.{lean}"] if lean else []
    path = search_path(python, request["modules"])
    answer = _call("answers", [function, request, online, sys.path], python, path, empty, online)
    if "error" in answer:
        raise AdvisorError(answer["error"])
    return dict(answer)


def _call(name: str, args: list[Any], python: str, path: Sequence[str], empty: list[str], online: bool = False) -> Any:
    seconds = parse_real(os.environ.get(_SECONDS_VARIABLE) or _SECONDS, f"`{_SECONDS_VARIABLE}`")
    env = {**os.environ, **_QUIET, **({} if online else _OFFLINE), _INSIDE_VARIABLE: "1"}
    try:
        function = f"{in_child.__name__}:{name}"
        done = child.call(function, *args, seconds=seconds, env=env, python=python, path=path, empty_packages=empty)
    except OSError as error:
        raise AdvisorError(f"{python} did not start: {error.strerror}") from error
    if done.answer is None:
        too_slow = f"that took over the limit of {seconds:g} s, which `{_SECONDS_VARIABLE}` sets"
        ending = too_slow if done.status is None else f"{python} ended with status {done.status}"
        raise AdvisorError(ending + (f". Its last output was: {done.last_line}" if done.last_line else ""))
    return done.answer


def recalled_or_new(
    key: object, work_out: Callable[[], Answer], serves: Callable[[Answer], bool] = bool
) -> tuple[Answer, bool]:
    """Returns an answer, and whether it is new. With a `key` it is kept until its `files` or its `capture` change."""
    entry = cache.Entry(key, ()) if key else None
    if entry and (known := entry.load()) and serves(answer := json.loads(known)):
        return answer, False
    started, answer = time.time(), work_out()
    stamps = {path: stamp(path) for path in answer.pop("files")}
    if entry and serves(answer) and not any(stamps[path] and changed_since(path, started) for path in stamps):
        made = {answer["capture"]: stamp(answer["capture"])} if answer.get("capture") else {}
        entry.store(json.dumps(answer), {**stamps, **made})
    return answer, True


def sentence(error: object) -> str:
    return str(error) + ("" if str(error)[-1] in ".?" else ".")
