"""The `advisor.*` keys of a config."""

from __future__ import annotations

from dataclasses import dataclass, fields
from typing import Any

from simadvisor.config.view import ConfigView
from simadvisor.errors import AdvisorError, did_you_mean
from simadvisor.frameworks.common import fields as checked
from simadvisor.job.options import Options, parse_options

MODES = ("apply", "report", "strict", "check")


@dataclass(frozen=True)
class PluginOptions:
    mode: str
    options: Options
    report_dir: str | None


def read_request(config: dict[str, Any]) -> PluginOptions:
    """Takes the whole config, unresolved, with its `hydra` node."""
    view = ConfigView(config)
    names = [option.name for option in fields(Options)]
    for name in view.names("advisor"):  # Hydra lets `+advisor.anything=1` through.
        if name not in (*names, "mode", "report_dir"):
            hint = did_you_mean(name, (*names, "mode", "report_dir"))
            raise AdvisorError(f"There is no option `advisor.{name}`.{hint}")
    values = {name: view.get(f"advisor.{name}") for name in names}
    if isinstance(values["physx_version"], float):  # Hydra reads 5.10 as the number 5.1.
        typed = dict(word.lstrip("+").partition("=")[::2] for word in view.raw("hydra.overrides.task") or ())
        values["physx_version"] = typed.get("advisor.physx_version", values["physx_version"])
    mode = checked.choice(view, "advisor.mode", MODES, "apply")
    return PluginOptions(mode, parse_options(values), view.text("advisor.report_dir"))
