"""What a job of a sweep must know of the others, and how one is stopped without ending them.

A job that is stopped fails in Hydra's own way, and the process that launched it exits with its status.
"""

from __future__ import annotations

import contextlib
import math
import os
import re
import sys
import traceback
from dataclasses import dataclass, replace
from typing import Any, Callable, Iterator, Sequence

from hydra.core.global_hydra import GlobalHydra
from hydra.core.override_parser.overrides_parser import OverridesParser
from hydra.core.plugins import Plugins
from hydra.errors import HydraException
from omegaconf import DictConfig, OmegaConf

from simadvisor import frameworks
from simadvisor.config import hydra_node
from simadvisor.config.overrides import as_typed
from simadvisor.config.view import Context
from simadvisor.errors import AdvisorError
from simadvisor.plugin import console, listening, script
from simadvisor.plugin.request import read_request
from simadvisor.support.terminal import plain

IN_OTHER_PROCESSES = ("LocalLauncher", "SlurmLauncher", "RayLauncher")
TRIED = ("BasicLauncher", "JoblibLauncher", *IN_OTHER_PROCESSES)

_NUMBER = re.compile(r"\d[\d_.e+]*")
_DEVICE = re.compile(r"(.*[._])?(device|device_id|gpu_id|CUDA_VISIBLE_DEVICES)")


@dataclass
class Sweep:
    """It is made where the sweep is launched, and travels to each job with the callback."""

    config: DictConfig  # With which it started.
    fixed: frozenset[str]  # The keys that every job is given alike.
    at_once: float  # How many jobs the launcher may put on one GPU.
    batch: Sequence[Sequence[str]] = ()  # The overrides of each job that is being launched.

    def jobs_on_gpu(self, words: Sequence[str]) -> int:
        """Takes one job's overrides. Jobs that are given another device do not count."""
        own = _devices(words)
        alike = sum(all(own.get(key, one) == one for key, one in _devices(job).items()) for job in self.batch)
        return int(max(min(self.at_once, alike), 1))

    def varies_count(self, context: Context) -> bool:
        """Whether another value of a swept key would give the job's task another env count."""
        words = {word.lstrip("+").partition("=")[0]: word for word in context.overrides}
        task, count = self._asked(words, context)
        for key in words.keys() - self.fixed:
            start, _, value = words[key].partition("=")
            # One other number stands for all, which a sweeper that picks its jobs as it goes has not chosen yet.
            is_number = _NUMBER.fullmatch(value)
            others = {str(2 * count + 1)} if is_number else {as_typed(job).get(key) for job in self.batch}
            for other in others - {value, None}:
                with contextlib.suppress(HydraException, AdvisorError):
                    then = self._asked({**words, key: f"{start}={other}"}, context)
                    if then[0] == task and then[1] != count:
                        return True
        return False

    def _asked(self, words: dict[str, str], context: Context) -> tuple[str | None, int]:
        """Returns Hydra's choice of task and the env count of the job with these overrides."""
        composed = GlobalHydra.instance().config_loader().load_sweep_config(self.config, list(words.values()))
        data: Any = OmegaConf.to_container(composed, resolve=False)
        app, own = hydra_node.split(data)
        job = frameworks.from_config(app, replace(own, argv=context.argv, live=True, backend=context.backend))
        return own.task, read_request(data).options.num_envs or job.num_envs


def read_sweep(config: DictConfig, launcher: str) -> Sweep:
    """Takes the config with which a sweep starts, and the name of its launcher's class."""
    fixed = frozenset(one.key_or_group for one in overrides_of(config) if not one.is_sweep_override())
    return Sweep(config, fixed, _at_once(config.hydra.launcher, launcher))


def overrides_of(config: DictConfig) -> list[Any]:
    """Returns what the sweeper's config and the command line give the jobs, parsed."""
    hydra: Any = OmegaConf.to_container(config.hydra, resolve=False)  # A value may refer to one that is swept.
    words = [f"{key}={value}" for key, value in (hydra["sweeper"].get("params") or {}).items()]
    parser = OverridesParser.create(config_loader=GlobalHydra.instance().config_loader())
    return list(parser.parse_overrides([*words, *hydra["overrides"]["task"]]))


def _at_once(settings: DictConfig, launcher: str) -> float:
    """Slurm gives each job GPUs of its own."""
    if launcher == "JoblibLauncher":
        import joblib

        return int(joblib.effective_n_jobs(settings.n_jobs))
    if launcher == "RayLauncher":
        gpus, cpus, all_cpus = (
            OmegaConf.select(settings, f"ray.{key}") for key in ("remote.num_gpus", "remote.num_cpus", "init.num_cpus")
        )
        by_cpus = (all_cpus or os.cpu_count() or 1) / (cpus or 1)
        return min(by_cpus, 1 / gpus) if gpus else by_cpus
    return math.inf if launcher == "LocalLauncher" else 1


def _devices(words: Sequence[str]) -> dict[str, str]:
    return {key: value for key, value in as_typed(words).items() if _DEVICE.fullmatch(key)}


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
                with listening.for_one_job():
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
