"""When the advisor runs. An error in importing or building this class would stop the app, so it does little."""

from __future__ import annotations

import contextlib
import sys
from typing import TYPE_CHECKING, Any

from hydra.experimental.callback import Callback
from omegaconf import DictConfig, OmegaConf

from simadvisor.errors import AdvisorError
from simadvisor.plugin import console, script

if TYPE_CHECKING:
    from simadvisor.plugin.run import AdvisedJob

_TRIED_LAUNCHERS = ("BasicLauncher", "JoblibLauncher")


class Advisor(Callback):
    """Hydra turns an Exception in a hook into a mild warning, so each hook reports its own; SystemExit stops it."""

    def __init__(self) -> None:
        self._argv = script.arguments()  # Read here, since a sweep's jobs may run in other processes.
        self._outcome: AdvisedJob | None = None
        self._single_run = False

    def on_run_start(self, config: DictConfig, **kwargs: Any) -> None:
        """In a single run the task gets a copy of this config."""
        self._single_run = True
        self._advise(config, config)

    def on_multirun_start(self, config: DictConfig, **kwargs: Any) -> None:
        with console.failures_reported():
            launcher = str(config.hydra.launcher._target_).rpartition(".")[2]
            if _is_check(config):
                from simadvisor.plugin import sweep

                sweep.check_each_job(config, self._argv)
            if launcher not in _TRIED_LAUNCHERS:
                console.say(
                    f"simadvisor: {launcher} was never tried with simadvisor. Each job is advised where it starts, for "
                    "the GPU found there. A job that prints no simadvisor report was NOT ADVISED."
                )

    def on_job_start(self, config: DictConfig, **kwargs: Any) -> None:
        """A sweep's job is advised here, the one hook that reaches it in every launcher."""
        if not self._single_run:
            self._advise(config, _task_config())
        if self._outcome is not None:
            with console.failures_reported():
                from simadvisor.plugin import saving

                # Only now has Hydra settled its output folder.
                self._outcome.begin(saving.output_dir(config), saving.config_writer(config, _task_config()))
        elif _is_check(config) or _option(config, "capture"):
            sys.exit(console.FAILED)

    def _advise(self, config: DictConfig, target: DictConfig | None) -> None:
        previous, self._outcome = self._outcome, None
        with console.failures_reported():
            from simadvisor.plugin import run

            # Not when a job ends: Isaac Lab 3 reads its flags only after Hydra has returned.
            if previous is not None:
                previous.leave()
            self._outcome = run.advise_job(config, target, self._argv)


def _is_check(config: DictConfig) -> bool:
    return _option(config, "mode") == "check"


def _option(config: DictConfig, name: str) -> object:
    """A plain value is read even if the rest of simadvisor cannot be imported. OmegaConf would call resolvers."""
    data: Any = OmegaConf.to_container(config, resolve=False)
    value = data["advisor"].get(name) if isinstance(data.get("advisor"), dict) else None
    if "${" in str(value):
        from simadvisor.config.view import ConfigView

        with contextlib.suppress(AdvisorError):
            value = ConfigView(data).get(f"advisor.{name}")
    return value


def _task_config() -> DictConfig | None:
    """Returns the copy that Hydra has already made for the task. No hook is given it, so it comes from the stack."""
    for frame in script.frames(sys._getframe()):
        if frame.f_globals.get("__name__") == "hydra.core.utils" and "task_cfg" in frame.f_code.co_varnames:
            config: DictConfig = frame.f_locals["task_cfg"]
            return config
    return None
