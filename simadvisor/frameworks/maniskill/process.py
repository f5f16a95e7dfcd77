"""Has a child process build a task, which keeps its code, torch and SAPIEN out of this one."""

from __future__ import annotations

import importlib.util
import json
import os
import shutil
import sys
from typing import Any

from simadvisor.errors import AdvisorError
from simadvisor.job.model import BuildRequest
from simadvisor.support import child
from simadvisor.support.units import parse_real

PYTHON_VARIABLE = "SIMADVISOR_MANISKILL_PYTHON"
_SECONDS_VARIABLE = "SIMADVISOR_BUILD_SECONDS"
_INSIDE_VARIABLE = "SIMADVISOR_BUILDING"
_SECONDS = 300
_BUILD = "simadvisor.frameworks.maniskill.child.main:build"
_PACKAGES_ABOVE = ("simadvisor.frameworks", "simadvisor.frameworks.maniskill")
_QUIET = {"CUDA_VISIBLE_DEVICES": "", "OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1", "HF_HUB_OFFLINE": "1"}


class NotInstalled(AdvisorError):
    """No Python was named, and this one has no ManiSkill."""


def interpreter(named: str | None) -> str:
    """Returns the Python to build with: the one named, else the variable's, else this one."""
    named = named or os.environ.get(PYTHON_VARIABLE)
    if not named:
        if "mani_skill" not in sys.modules and importlib.util.find_spec("mani_skill") is None:
            raise NotInstalled("`mani_skill` is not installed here. Name a Python that has it with `--python`")
        return sys.executable
    found = shutil.which(os.path.expanduser(named))
    if found is None:
        raise AdvisorError(f"{named}: is not a program. `--python` names an interpreter that has ManiSkill.")
    return os.path.abspath(found)


def search_path(request: BuildRequest, python: str) -> list[str]:
    """Returns where the child looks first: in the working folder for a task's module, and where this Python does."""
    folders = [*([""] if request.modules else ()), *(sys.path if python == sys.executable else ())]
    return [os.path.abspath(folder) for folder in folders]


def build(request: BuildRequest, python: str, num_envs: int) -> dict[str, Any]:
    """Returns the child's answer. Raises AdvisorError, with a reason that follows "It could not be built:"."""
    if os.environ.get(_INSIDE_VARIABLE):
        raise AdvisorError('its module calls simadvisor on import. Put that under `if __name__ == "__main__"`')
    if "__main__" in request.modules:
        raise AdvisorError("it is defined in the running script. Move it to a module that can be imported")
    seconds = parse_real(os.environ.get(_SECONDS_VARIABLE) or _SECONDS, f"`{_SECONDS_VARIABLE}`")
    try:
        done = child.call(
            _BUILD,
            {**vars(request), "arguments": json.loads(request.arguments), "num_envs": num_envs},
            seconds=seconds,
            env={**os.environ, **_QUIET, _INSIDE_VARIABLE: "1"},
            python=python,
            path=search_path(request, python),
            empty_packages=_PACKAGES_ABOVE,
        )
    except OSError as error:
        raise AdvisorError(f"{python} did not start: {error.strerror}") from error
    if done.answer is None:
        too_slow = f"that took over the limit of {seconds:g} s, which `{_SECONDS_VARIABLE}` sets"
        ending = too_slow if done.status is None else f"{python} ended with status {done.status}"
        raise AdvisorError(ending + (f". Its last output was: {done.last_line}" if done.last_line else ""))
    if "error" in done.answer:
        raise AdvisorError(done.answer["error"])
    return dict(done.answer)
