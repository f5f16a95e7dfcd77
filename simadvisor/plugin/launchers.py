"""Stopping one job of a sweep. An exit would end the others, and submitit and Ray would take it for a crash.

So the job fails in Hydra's own way instead, and the process that launched it exits with its status.
"""

from __future__ import annotations

import contextlib
import sys
import traceback
from typing import TYPE_CHECKING, Any, Callable, Iterator, Sequence

from hydra.core.plugins import Plugins

from simadvisor.plugin import console, script
from simadvisor.support.terminal import plain

if TYPE_CHECKING:
    from simadvisor.plugin.sweep import Sweep

IN_OTHER_PROCESSES = ("LocalLauncher", "SlurmLauncher", "RayLauncher")
TRIED = ("BasicLauncher", "JoblibLauncher", *IN_OTHER_PROCESSES)


class JobStopped(Exception):
    """Its one argument is the exit status."""


def hand_stops_back(sweep: Sweep, all_stops: bool) -> None:
    """Prepares the launcher that the sweeper is about to make. No hook is given it.

    Without `all_stops`, any stop but the refusal of a swept env count ends the sweep.
    """
    plugins: Any = Plugins.instance()

    def instantiate_launcher(*args: Any, **kwargs: Any) -> _Launcher:
        del plugins.instantiate_launcher
        if "task_function" in kwargs:  # As all of Hydra's own sweepers pass it.
            kwargs["task_function"] = _Task(kwargs["task_function"], all_stops)
        return _Launcher(plugins.instantiate_launcher(*args, **kwargs), sweep)

    plugins.instantiate_launcher = instantiate_launcher


@contextlib.contextmanager
def exit_left_to_the_task(is_refusal: Callable[[], bool]) -> Iterator[None]:
    """For a job's hook, out of which only an exit can get."""
    try:
        yield
    except SystemExit as stop:
        task = script.local_of_hydras_job("task_function")
        if not isinstance(task, _Task) or not (task.all_stops or is_refusal()):
            raise
        task.stop = stop


class _Task:
    """The app's task function."""

    def __init__(self, function: Callable[[Any], Any], all_stops: bool = True) -> None:
        self._function, self.all_stops = function, all_stops
        self.stop: SystemExit | None = None

    def __call__(self, config: Any) -> Any:
        stop, self.stop = self.stop, None
        try:
            if stop is None:
                return self._function(config)
        except SystemExit as later:  # At the built scene, or by the guard.
            if not (self.all_stops and _is_ours(later)):
                raise
            stop = later
        if stop.code:
            raise JobStopped(stop.code)
        return None


class _Launcher:
    def __init__(self, launcher: Any, sweep: Sweep) -> None:
        self._launcher, self._sweep = launcher, sweep

    def __getattr__(self, name: str) -> Any:
        return getattr(self._launcher, name)

    def launch(self, job_overrides: Sequence[Sequence[str]], initial_job_idx: int) -> Any:
        self._sweep.batch = [tuple(words) for words in job_overrides]
        results = self._launcher.launch(job_overrides, initial_job_idx=initial_job_idx)
        statuses = {}
        for number, result in enumerate(results):
            if isinstance(result._return_value, JobStopped):
                statuses[number] = status = result._return_value.args[0]
                job = f"job {initial_job_idx + number} ({' '.join(job_overrides[number])})"
                console.say(plain(f"simadvisor: stopped {job} with status {status}. Its own output says why."))
        if not statuses:
            return results
        for number, result in enumerate(results):
            if number not in statuses:
                _ = result.return_value  # Raises the app's own error, which a stop must not hide.
        sys.exit(max(statuses.values()))


def _is_ours(stop: SystemExit) -> bool:
    _, *frames = (frame for frame, _ in traceback.walk_tb(stop.__traceback__))
    return any(str(frame.f_globals.get("__name__")).startswith("simadvisor.plugin.") for frame in frames)
