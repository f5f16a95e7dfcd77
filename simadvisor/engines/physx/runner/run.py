"""Runs a stage in a child process, where a crash or a hang of the engine harms nothing."""

from __future__ import annotations

import contextlib
import os
import re
import signal
import sys
import tempfile
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any, Callable, Iterator, Mapping, Sequence

from simadvisor.engines import physx
from simadvisor.engines.physx.runner import layout
from simadvisor.engines.physx.runner.stage import Stage
from simadvisor.engines.physx.statistics import VERSIONS
from simadvisor.errors import AdvisorError
from simadvisor.scene.spec import Layout
from simadvisor.support import child

_CHILD = "simadvisor.engines.physx.runner.child:"
STAGE, LAYER, RELEASE, PROGRESS = "stage.usda", "run.usda", "release.txt", "progress.txt"  # In a run's folder.


@dataclass(frozen=True)
class RunOrder:
    """One run of a stage."""

    num_envs: int
    layout: Layout
    capacities: physx.Capacities
    steps: int
    reset_every: int  # In steps.
    gpu: bool = True
    seed: int = 0


@dataclass(frozen=True)
class Measurement:
    """What the engine reported. Buffer figures are by the names in `physx.BUFFERS`, and empty on the CPU."""

    release: str  # Of ovphysx.
    peak: Mapping[str, int]
    first_step: Mapping[str, int]
    bodies: Mapping[str, int]
    shapes: Mapping[str, int]
    joint_travel: float | None  # The median part of its range that a driven joint covered; None if there is none.
    fell_through: int  # The most robots and objects that were under the ground at once.
    blew_up: int  # The most that were at no finite place, or absurdly fast, at once.
    gpu: str | None = None
    driver: str | None = None
    device_bytes: int | None = None
    pinned_bytes: int | None = None
    steps_per_second: float | None = None  # Of all envs together, in the engine alone, after the first steps.
    failure: str | None = None  # How a run ended that did not finish. Its figures then come from its log.
    log: str = field(default="", repr=False)


class EngineFailed(AdvisorError):
    """The engine gave no answer. `log` is what it printed, and `release` its version if it got as far as starting."""

    def __init__(self, message: str, log: str, release: str) -> None:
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
        points = layout.origins(trial.layout, trial.num_envs, trial.seed)
        text = layout.run_layer(f"./{STAGE}", trial.layout, points, trial.capacities, trial.gpu)
        order = {**asdict(trial), **{name: getattr(stage, name) for name in ("dt", "robots", "has_props", "ground")}}
        order["counts"] = stage.counts(trial.num_envs)
        order["clones"] = points[1:].tolist() if trial.layout.isolation == "env_ids" else []
        with _folder_with(stage.text) as folder:
            (folder / LAYER).write_text(text, encoding="utf-8")
            done = self._call("measure", folder, order, lambda: progress(int(_read(folder / PROGRESS) or 0)))
        return Measurement(**done.answer, log=done.log)

    def mass_properties(self, stage: str, paths: Sequence[str]) -> list[list[Any]]:
        """Returns the mass, centre and inertia about it of these bodies of a stage's text, each in its own frame."""
        with _folder_with(stage) as folder:
            return list(self._call("mass_properties", folder, list(paths), lambda: None).answer)

    def _call(self, name: str, folder: Path, order: object, waiting: Callable[[], None]) -> child.Outcome:
        """Calls a function of `runner.child`. Raises EngineFailed unless that answers."""
        # The child is shown one GPU, so that the engine and our own CUDA calls agree on which.
        visible = os.environ.get("CUDA_VISIBLE_DEVICES")
        chosen = [str(self.device)] if visible is None else visible.split(",")[self.device : self.device + 1]
        env = {**os.environ, "CUDA_VISIBLE_DEVICES": "".join(chosen)}
        done = child.call(
            _CHILD + name, str(folder), order, seconds=self.time_limit, env=env, python=self.python, waiting=waiting
        )
        if done.answer is None or isinstance(done.answer, AdvisorError):
            raise EngineFailed(str(done.answer or self._cause(done)), done.log, _read(folder / RELEASE))
        return done

    def _cause(self, done: child.Outcome) -> str:
        status, log = done.status, done.log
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
        return f"The engine {ending}." + (f" Its last line was: {done.last_line}" if done.last_line else "")


@contextlib.contextmanager
def _folder_with(stage: str) -> Iterator[Path]:
    """Yields a folder for the files of one run, with the text of its stage in it."""
    if sys.platform != "linux":
        raise AdvisorError("`measure` runs only on Linux.")
    try:
        with tempfile.TemporaryDirectory(prefix="simadvisor-") as name:
            Path(name, STAGE).write_text(stage, encoding="utf-8")
            yield Path(name)
    except OSError as error:
        raise AdvisorError(f"The engine cannot be started: {error}.") from error


def _read(path: Path) -> str:
    return path.read_text() if path.exists() else ""
