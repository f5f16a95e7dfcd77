"""`advisor.mode=check` for a sweep. Stopping in the first job's hook would leave the others unchecked."""

from __future__ import annotations

import sys
from pathlib import Path
from typing import Sequence

from hydra._internal.core_plugins.basic_sweeper import BasicSweeper
from hydra.core.global_hydra import GlobalHydra
from hydra.core.override_parser.overrides_parser import OverridesParser
from omegaconf import DictConfig

from simadvisor.plugin import console, run
from simadvisor.support.terminal import plain


def check_each_job(config: DictConfig, argv: Sequence[str]) -> None:
    """Checks every job of the basic sweeper and exits with the worst status. For another sweeper it only warns."""
    sweeper = config.hydra.sweeper
    if not sweeper._target_.endswith(".BasicSweeper"):
        console.say("simadvisor: this sweeper picks its jobs as it goes, so only the first one is checked.")
        return
    loader = GlobalHydra.instance().config_loader()
    words = [f"{key}={value}" for key, value in (sweeper.get("params") or {}).items()]
    overrides = OverridesParser.create(config_loader=loader).parse_overrides([*words, *config.hydra.overrides.task])
    worst = 0
    for batch in BasicSweeper.split_arguments(overrides, None):
        for job in batch:
            console.say(plain(f"simadvisor: checking {' '.join(job)}"))
            status = console.FAILED
            with console.failures_reported():
                outcome = run.advise_job(loader.load_sweep_config(config, list(job)), None, argv)
                outcome.save(Path(config.hydra.sweep.dir).absolute())
                status = outcome.stop or 0
            worst = max(worst, status)
    sys.exit(worst)
