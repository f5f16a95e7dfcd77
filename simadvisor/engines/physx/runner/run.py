"""Runs a stage in a child process, where a crash or a hang of the engine harms nothing."""

from __future__ import annotations

import contextlib
import json
import os
import re
import signal
import subprocess
import sys
import tempfile
import time
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Any, Callable, Sequence

import numpy as np

from simadvisor.engines.physx.runner import layout, records
from simadvisor.engines.physx.runner.records import Measurement, RunOrder
from simadvisor.engines.physx.runner.stage import Stage
from simadvisor.engines.physx.runner.weighing import Weight
from simadvisor.engines.physx.statistics import VERSIONS
from simadvisor.errors import AdvisorError
from simadvisor.support.paths import PACKAGE
from simadvisor.support.units import MIB

MAX_LOG = 16 * MIB

_POLL = 0.2  # Seconds.
# Lends this package, and nothing else that is installed beside it, to an interpreter that may not have it.
_BOOT = """
import pathlib, sys, types
sys.path[:] = filter(None, sys.path)
package = sys.modules["simadvisor"] = types.ModuleType("simadvisor")
package.__path__ = [sys.argv[1]]
from simadvisor.engines.physx.runner.child import main
main(pathlib.Path(sys.argv[2]))
"""


class EngineFailed(AdvisorError):
    """The engine gave no answer. `log` is what it printed, and `release` its version if it got as far as starting."""

    def __init__(self, message: str, log: str, release: str | None = None) -> None:
        super().__init__(message)
        self.log, self.release = log, release


@dataclass(frozen=True)
class Runner:
    """How the engine is started."""

    python: str = sys.executable  # An interpreter that has ovphysx and numpy.
    time_limit: float = 600.0  # Seconds for one run.
    device: int = 0  # The CUDA device, counted among the visible ones.

    def run(self, stage: Stage, trial: RunOrder, progress: Callable[[int], None] = lambda step: None) -> Measurement:
        """Returns what the engine reports. `progress` is given the steps taken so far, again and again."""
        answer, log = self._ask(lambda folder: prepare(folder, stage, trial), progress)
        return replace(Measurement(**answer["measurement"]), log=log)

    def weigh(self, stage: str, paths: Sequence[str]) -> list[Weight]:
        """Returns the mass properties of these bodies of a stage, which is given as its text."""

        def write(folder: Path) -> None:
            (folder / records.STAGE).write_text(stage, encoding="utf-8")
            (folder / records.ORDER).write_text(json.dumps({"weigh": list(paths)}), encoding="utf-8")

        return [Weight(*row) for row in self._ask(write, lambda _: None)[0]["weights"]]

    def _ask(self, write: Callable[[Path], None], progress: Callable[[int], None]) -> tuple[dict[str, Any], str]:
        """Returns the child's answer to what `write` puts in its folder, and its log."""
        if sys.platform != "linux":
            raise AdvisorError("`measure` runs only on Linux.")
        try:
            with tempfile.TemporaryDirectory(prefix="simadvisor-") as name:
                folder = Path(name)
                write(folder)
                status = self._wait(folder, progress)
                return self._answer(folder, status)
        except OSError as error:
            raise AdvisorError(f"The engine cannot be started: {error}.") from error

    def _wait(self, folder: Path, progress: Callable[[int], None]) -> int | None:
        """Returns the child's exit status, or None if it ran out of time."""
        command = [self.python, "-u", "-c", _BOOT, str(PACKAGE), str(folder)]
        with open(folder / records.LOG, "wb") as log:
            child = subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=log, stderr=log, env=self._environment())
        deadline = time.monotonic() + self.time_limit
        try:
            while time.monotonic() < deadline:
                with contextlib.suppress(subprocess.TimeoutExpired):
                    return child.wait(_POLL)
                step = 0
                with contextlib.suppress(OSError, ValueError):
                    step = int((folder / records.PROGRESS).read_text())
                progress(step)
            return None
        finally:
            child.kill()
            child.wait()

    def _environment(self) -> dict[str, str]:
        """Shows the child one GPU, so that the engine and our own CUDA calls agree on which."""
        visible = os.environ.get("CUDA_VISIBLE_DEVICES")
        chosen = [str(self.device)] if visible is None else visible.split(",")[self.device : self.device + 1]
        return {**os.environ, "CUDA_VISIBLE_DEVICES": "".join(chosen)}

    def _answer(self, folder: Path, status: int | None) -> tuple[dict[str, Any], str]:
        with open(folder / records.LOG, "rb") as file:
            log = file.read(MAX_LOG).decode(errors="replace")
        release = (folder / records.RELEASE).read_text() if (folder / records.RELEASE).exists() else None
        if status == 0 and (folder / records.ANSWER).exists():
            answer = json.loads((folder / records.ANSWER).read_text(encoding="utf-8"))
            if "error" in answer:
                raise EngineFailed(answer["error"], log, release)
            return answer, log
        raise EngineFailed(self._cause(status, log), log, release)

    def _cause(self, status: int | None, log: str) -> str:
        if status is None:
            return f"The engine did not finish in {self.time_limit:g} s. Raise `--time-limit`, or lower `--steps`."
        if re.search(r"No module named '(ovphysx|numpy)'", log):
            return (
                f"{self.python} does not have the engine. Run `pip install 'simadvisor[measure]'` under Python 3.10 or "
                f"later, or install `ovphysx=={VERSIONS[0]}` and numpy elsewhere and name that Python with `--python`."
            )
        library = re.search(r"([\w.+-]+\.so[.\d]*): cannot open shared object file", log)
        if library:
            return (
                f"The engine needs the system library {library[1]}, even with no display. On Debian and Ubuntu run "
                "`apt-get install libgl1 libglx0 libopengl0 libx11-6 libxt6 libgomp1`."
            )
        ending = f"was ended by signal {-status} ({signal.strsignal(-status)})" if status < 0 else "failed"
        last = log.strip().rpartition("\n")[2][:300]
        return f"The engine {ending}." + (f" Its last line was: {last}" if last else "")


def prepare(folder: Path, stage: Stage, trial: RunOrder) -> None:
    """Writes all that the child reads."""
    points = layout.origins(trial.layout, trial.num_envs, trial.seed)
    settings = layout.scene_settings(trial.capacities, trial.gpu)
    order = {
        "gpu": trial.gpu,
        "clone": trial.layout.isolation == "env_ids",
        "wander": trial.layout.wander,
        "steps": trial.steps,
        "reset_every": trial.reset_every,
        "seed": trial.seed,
        "dt": stage.dt,
        "robots": stage.robots,
        "has_props": stage.has_props,
        "ground": stage.ground,
        "counts": asdict(stage.counts(trial.num_envs)),
    }
    (folder / records.STAGE).write_text(stage.text, encoding="utf-8")
    text = layout.run_layer(f"./{records.STAGE}", trial.layout, points, settings)
    (folder / records.LAYER).write_text(text, encoding="utf-8")
    (folder / records.ORDER).write_text(json.dumps(order), encoding="utf-8")
    np.save(folder / records.ORIGINS, points)
