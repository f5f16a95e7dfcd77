"""Advises a job whose config is Python objects, where no Hydra runs. The options are words, as in `SIMADVISOR`."""

from __future__ import annotations

import os
import re
import shlex
from pathlib import Path
from typing import Any, Callable, Sequence

from simadvisor.errors import AdvisorError
from simadvisor.plugin import VARIABLE, console, script, stopping
from simadvisor.support.units import parse_flag


def overrides_in(setting: str) -> list[str] | None:
    """Returns the `advisor.*` overrides in a value such as "on advisor.guard=stop", or None if it is off."""
    try:
        switch, *words = shlex.split(setting.replace("\\", "\\\\") if os.name == "nt" else setting)
    except ValueError as error:
        raise AdvisorError(f"`{VARIABLE}` cannot be split into words: {error}.") from error
    for word in words:
        if not word.lstrip("+").startswith("advisor."):
            raise AdvisorError(f"`{VARIABLE}` takes `on` and then `advisor.*` options, but has `{word}`.")
    what = f"`+advisor`, like the first word of `{VARIABLE}`,"  # In mjlab it may have been typed as either.
    return words if parse_flag(switch, what) else None


def advise(
    setting: str,
    task: str | None,
    config: Callable[[], dict[str, Any]],
    target: object,
    typed: Sequence[str] = (),
    read: Callable[[dict[str, Any]], Any] | None = None,
) -> None:
    """Does all that the Hydra plugin does as a job starts. It raises nothing but SystemExit.

    Args:
        setting: As for `overrides_in`.
        task: Its ID.
        config: Returns the job's config as plain data.
        target: The objects to which the plan is written, under the same keys.
        typed: The overrides that the user gave for the task.
        read: Takes the place of the first look.
    """
    advised = None
    with console.failures_reported():
        from simadvisor.config import overrides
        from simadvisor.plugin import run

        if (words := overrides_in(setting)) is None:
            return
        hydra = {"runtime": {"cwd": os.getcwd()}, "job": {"config_name": task}, "overrides": {"task": [*words, *typed]}}
        data = {**config(), "advisor": {}, "hydra": hydra}
        overrides.apply(data, words, f"`{VARIABLE}`", open_keys=True)
        advised = read(data) if read else run.advise_data(data, target, script.arguments())
        advised.begin(Path("outputs").absolute(), write_config=lambda values: None)
        return
    written = dict(re.findall(r"advisor\.(\w+)=(\S*)", setting))  # From the text, which may be what could not be read.
    stopping.go_on_unadvised(written.get, bool(advised and advised.stop is not None))
