"""Has a child process build a task, which keeps its code, torch and SAPIEN out of this one."""

from __future__ import annotations

import importlib.util
import json
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

from simadvisor.errors import AdvisorError
from simadvisor.job.model import TaskRecipe
from simadvisor.support.units import parse_real

PYTHON_VARIABLE = "SIMADVISOR_MANISKILL_PYTHON"
_SECONDS_VARIABLE = "SIMADVISOR_BUILD_SECONDS"
_INSIDE_VARIABLE = "SIMADVISOR_BUILDING"
_SECONDS = 300
# Gives the child empty packages above its own, so that nothing else of this installation need be on its path.
_START = """
import sys
sys.path[:] = filter(None, sys.path)
for name in ("simadvisor", "simadvisor.frameworks", "simadvisor.frameworks.maniskill"):
    package = sys.modules[name] = type(sys)(name)
    package.__path__ = []
package.__path__.append(sys.argv.pop())
from simadvisor.frameworks.maniskill.child.main import main
main()
"""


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


def search_path(recipe: TaskRecipe, python: str) -> list[str]:
    """Returns where the child looks first: in the working folder for a task's module, and where this Python does."""
    folders = [*([""] if recipe.modules else ()), *(sys.path if python == sys.executable else ())]
    return [os.path.abspath(folder) for folder in folders]


def build(recipe: TaskRecipe, python: str, num_envs: int) -> dict[str, Any]:
    """Returns the child's answer. Raises AdvisorError, with a reason that follows "It could not be built:"."""
    if os.environ.get(_INSIDE_VARIABLE):
        raise AdvisorError('its module calls simadvisor on import. Put that under `if __name__ == "__main__"`')
    if "__main__" in recipe.modules:
        raise AdvisorError("it is defined in the running script. Move it to a module that can be imported")
    seconds = parse_real(os.environ.get(_SECONDS_VARIABLE) or _SECONDS, f"`{_SECONDS_VARIABLE}`")
    with tempfile.TemporaryDirectory(prefix="simadvisor-") as folder:
        answer, log = Path(folder, "answer.json"), Path(folder, "log")
        request = {
            **vars(recipe),
            "arguments": json.loads(recipe.arguments),
            "num_envs": num_envs,
            "path": search_path(recipe, python),
            "answer": str(answer),
        }
        ending = _run(python, request, log, seconds)
        if not answer.exists():
            said = log.read_text(errors="replace").strip().rpartition("\n")[2][:200]
            raise AdvisorError(ending + (f". Its last output was: {said}" if said else ""))
        found: dict[str, Any] = json.loads(answer.read_bytes())
    if "error" in found:
        raise AdvisorError(found["error"])
    return found


def _run(python: str, request: dict[str, Any], log: Path, seconds: float) -> str:
    """Returns how the child ended, in case it left no answer."""
    quiet = {"CUDA_VISIBLE_DEVICES": "", "OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1", "HF_HUB_OFFLINE": "1"}
    with open(log, "wb") as output:
        try:
            child = subprocess.run(
                [python, "-c", _START, str(Path(__file__).parent)],
                input=json.dumps(request).encode(),
                stdout=output,
                stderr=output,
                timeout=seconds,
                env={**os.environ, **quiet, _INSIDE_VARIABLE: "1"},
            )
        except subprocess.TimeoutExpired:
            return f"that took over the limit of {seconds:g} s, which `{_SECONDS_VARIABLE}` sets"
        except OSError as error:
            return f"{python} did not start: {error.strerror}"
    return f"{python} ended with status {child.returncode}"
