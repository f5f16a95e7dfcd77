"""The `advisor.*` keys of a config, and what was done on reading them."""

from __future__ import annotations

from dataclasses import dataclass, fields
from pathlib import Path
from typing import Any

from simadvisor.config.overrides import as_typed
from simadvisor.config.view import ConfigView, Context
from simadvisor.errors import AdvisorError, did_you_mean
from simadvisor.frameworks import registry
from simadvisor.frameworks.common import fields as checked
from simadvisor.frameworks.common.fields import ON_CPU
from simadvisor.job.options import Options, parse_options
from simadvisor.planning.result import Result
from simadvisor.report.findings import gate
from simadvisor.support.outputs import OutputFile

MODES = ("apply", "report", "strict", "check")
GUARDS = ("grow", "stop", "warn", "off")
_OWN = ("mode", "report_dir", "live", "capture", "guard", "verbose")


@dataclass(frozen=True)
class PluginOptions:
    mode: str
    options: Options
    report_dir: str | None
    live: bool
    capture: str | None
    guard: str
    verbose: bool

    def is_brief(self, result: Result) -> bool:
        """Whether a line will do in place of the report, as the run is healthy and the user has not asked for it."""
        return self.mode in ("apply", "strict") and not (self.verbose or result.is_troubled)

    @property
    def capture_file(self) -> OutputFile:
        return OutputFile("advisor.capture", self.capture and Path(self.capture).expanduser().absolute(), "capture")


@dataclass(frozen=True)
class FirstLook:
    """What was read and planned at the config moment."""

    request: PluginOptions
    app: dict[str, Any]  # The job's config as Hydra composed it.
    context: Context
    folder: str  # Where the user ran the command.
    result: Result  # It has no plan on the CPU, or where the config's scene could not be read.
    applied: bool = False

    @property
    def can_be_followed(self) -> bool:
        """Whether the job runs a known engine in a framework that has a hook."""
        job = self.result.job
        return registry.framework_of(job).hook is not None and job.not_applicable in (None, ON_CPU)

    @property
    def output_guard(self) -> str:
        """The guard for a job that is not followed. PhysX on the CPU has nothing to overflow."""
        return "off" if self.result.job.not_applicable == ON_CPU else self.request.guard


def read_request(config: dict[str, Any]) -> PluginOptions:
    """Takes the whole config, unresolved, with its `hydra` node."""
    view = ConfigView(config)
    names = [option.name for option in fields(Options) if option.name not in ("python", "rl_library")]  # For IDs.
    for name in view.names("advisor"):  # Hydra lets `+advisor.anything=1` through.
        if name not in (*names, *_OWN):
            hint = did_you_mean(name, (*names, *_OWN))
            raise AdvisorError(f"There is no option `advisor.{name}`.{hint}")
    values = {name: view.get(f"advisor.{name}") for name in names}
    if isinstance(values["physx_version"], float):  # Hydra reads 5.10 as the number 5.1.
        typed = as_typed(view.raw("hydra.overrides.task") or ())
        values["physx_version"] = typed.get("advisor.physx_version", values["physx_version"])
    mode = checked.choice(view, "advisor.mode", MODES, "apply")
    usual = "warn" if mode == "report" else "grow"
    guard = "off" if view.get("advisor.guard") is False else checked.choice(view, "advisor.guard", GUARDS, usual)
    report_dir, capture = view.text("advisor.report_dir"), view.text("advisor.capture")
    if capture is not None and (not capture or isinstance(view.get("advisor.capture"), bool)):
        raise AdvisorError(f"`advisor.capture` must name the file to write, but is `{capture}`.")
    options = parse_options(values)
    gate.parse(options.fail_on)
    live, verbose = view.flag("advisor.live", True), view.flag("advisor.verbose", False)
    return PluginOptions(mode, options, report_dir, live, capture, guard, verbose)
