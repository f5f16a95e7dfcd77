"""`advisor.mode=check` for a sweep. Stopping in the first job's hook would leave the others unchecked."""

from __future__ import annotations

import sys
from pathlib import Path
from typing import Sequence

from hydra._internal.core_plugins.basic_sweeper import BasicSweeper
from hydra.core.global_hydra import GlobalHydra
from omegaconf import DictConfig

from simadvisor.plugin import console, run
from simadvisor.plugin.sweep import Sweep, overrides_of
from simadvisor.support.terminal import plain


def check_each_job(config: DictConfig, argv: Sequence[str], sweep: Sweep) -> None:
    """Checks every job of the basic sweeper and exits with the worst status. For another sweeper it only warns."""
    if not config.hydra.sweeper._target_.endswith(".BasicSweeper"):
        console.say("simadvisor: this sweeper picks its jobs as it goes, so only the first one is checked.")
        return
    loader = GlobalHydra.instance().config_loader()
    worst = 0
    for batch in BasicSweeper.split_arguments(overrides_of(config), None):
        sweep.batch = batch
        for job in batch:
            console.say(plain(f"simadvisor: checking {' '.join(job)}"))
            status = console.FAILED
            with console.failures_reported():
                outcome = run.advise_job(loader.load_sweep_config(config, list(job)), None, argv, sweep)
                outcome.save(Path(config.hydra.sweep.dir).absolute())
                status = outcome.stop or 0
            worst = max(worst, status)
    sys.exit(worst)
