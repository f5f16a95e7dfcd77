"""When the advisor runs. An error in importing or building this class would stop the app, so it does little."""

from __future__ import annotations

import contextlib
from typing import TYPE_CHECKING, Any

from hydra.experimental.callback import Callback
from omegaconf import DictConfig, OmegaConf

from simadvisor.plugin import console, script, stopping

if TYPE_CHECKING:
    from simadvisor.plugin.run import AdvisedJob
    from simadvisor.plugin.sweep import Sweep


class Advisor(Callback):
    """Hydra turns an Exception in a hook into a mild warning, so each hook reports its own; SystemExit stops it."""

    def __init__(self) -> None:
        self._argv = script.arguments()  # Read here, since a sweep's jobs may run in other processes.
        self._outcome: AdvisedJob | None = None
        self._sweep: Sweep | None = None
        self._single_run = False

    def on_run_start(self, config: DictConfig, **kwargs: Any) -> None:
        """In a single run the task gets a copy of this config."""
        self._single_run = True
        self._advise(config, config)

    def on_multirun_start(self, config: DictConfig, **kwargs: Any) -> None:
        with console.failures_reported():
            from simadvisor.plugin import sweep

            launcher = str(config.hydra.launcher._target_).rpartition(".")[2]
            self._sweep = sweep.read_sweep(config, launcher)
            if _option(config, "mode") == "check":
                from simadvisor.plugin.sweep_check import check_each_job

                check_each_job(config, self._argv, self._sweep)
            if launcher in sweep.TRIED:
                is_apart = launcher in sweep.IN_OTHER_PROCESSES or self._sweep.at_once > 1
                sweep.hand_stops_back(self._sweep, all_stops=is_apart)
            else:
                console.say(
                    f"simadvisor: {launcher} was never tried with simadvisor. Each job is advised where it starts, for "
                    "the GPU found there. A job that prints no simadvisor report was NOT ADVISED."
                )

    def on_job_start(self, config: DictConfig, **kwargs: Any) -> None:
        """A sweep's job is advised here, the one hook that reaches it in every launcher."""
        if self._single_run:
            self._begin(config)
            return
        from simadvisor.plugin import sweep

        with sweep.exit_left_to_the_task(lambda: bool(self._outcome and self._outcome.refused)):
            self._advise(config, _task_config())
            self._begin(config)

    def _begin(self, config: DictConfig) -> None:
        if self._outcome is not None:
            with console.failures_reported():
                from simadvisor.plugin import saving

                # Only now has Hydra settled its output folder.
                self._outcome.begin(saving.output_dir(config), saving.config_writer(config, _task_config()))
                return
        stopping.go_on_unadvised(
            lambda name: _option(config, name), bool(self._outcome and self._outcome.stop is not None)
        )

    def _advise(self, config: DictConfig, target: DictConfig | None) -> None:
        previous, self._outcome = self._outcome, None
        with console.failures_reported():
            from simadvisor.plugin import run

            # Not when a job ends: Isaac Lab 3 reads its flags only after Hydra has returned.
            if previous is not None:
                previous.leave()
            self._outcome = run.advise_job(config, target, self._argv, self._sweep)


def _option(config: DictConfig, name: str) -> object:
    """A plain value is read even if the rest of simadvisor cannot be imported. OmegaConf would call resolvers."""
    data: Any = OmegaConf.to_container(config, resolve=False)
    value = data["advisor"].get(name) if isinstance(data.get("advisor"), dict) else None
    if "${" in str(value):
        with contextlib.suppress(Exception):
            from simadvisor.config.view import ConfigView

            value = ConfigView(data).get(f"advisor.{name}")
    return value


def _task_config() -> DictConfig | None:
    """Returns the copy that Hydra has already made for the task."""
    config: DictConfig | None = script.local_of_hydras_job("task_cfg")
    return config
