"""Advises one job: reads its config, plans, and writes the plan back as the mode allows."""

from __future__ import annotations

import contextlib
import os
import sys
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, Callable, Dict, Sequence, Union

from omegaconf import DictConfig, OmegaConf

from simadvisor import report
from simadvisor.changes.compare import with_what_if
from simadvisor.config import hydra_node, objects
from simadvisor.errors import AdvisorError
from simadvisor.frameworks import registry
from simadvisor.job.model import Job, Provenance
from simadvisor.job.options import Options
from simadvisor.job.settings import TOP_NUM_ENVS
from simadvisor.pipeline import write_plan
from simadvisor.pipeline.advise import advise
from simadvisor.pipeline.estimate import Reader
from simadvisor.planning.result import Result
from simadvisor.plugin import console, ending, flags, listening, saving, script, session, stopping
from simadvisor.plugin.request import FirstLook, read_request
from simadvisor.report import live_text
from simadvisor.support import outputs, projects
from simadvisor.support.terminal import plain, wants_colour

if TYPE_CHECKING:
    from simadvisor.plugin.sweep import Sweep

Values = Dict[str, Union[int, float]]  # By their paths in the config.

_FLAG_OUT_OF_REACH = (
    "simadvisor: the script's `--num_envs` flag may win over the config and cannot be changed from here, so the env "
    "count is NOT CHANGED. Pass `--num_envs={}` yourself."
)


@dataclass
class AdvisedJob:
    """What is left to do once the job has been advised."""

    first: FirstLook
    data: dict[str, Any]  # The report.
    stop: int | None = None  # The status to exit with.
    counts: flags.EnvCounts | None = None  # The script's flags, if their env count was changed.
    new_count: int | None = None  # The env count that the job was given in place of its own.
    refused: bool = False  # It is stopped since a sweep asked for its env count, which does not fit.

    def save(self, output_dir: Path) -> saving.SavedReport:
        """A run that only makes a capture, or that was not advised, has no report yet."""
        request, result = self.first.request, self.first.result
        chosen = request.report_dir and Path(self.first.folder, Path(request.report_dir).expanduser())
        saved = saving.SavedReport(chosen or output_dir / "simadvisor", self.data)
        if not request.capture and (result.plan or result.job.not_applicable):
            with script.launch_folder(self.first.folder):  # It names the files from there.
                saved.update(self.data)
        return saved

    def begin(self, output_dir: Path, write_config: Callable[[Values], None]) -> None:
        """Saves the report, and then stops the job or follows it into its simulator."""
        saved = self.save(output_dir)
        if self.stop is not None:
            ending.stop(self.stop)
        request, result = self.first.request, self.first.result
        if request.mode == "apply" and not request.capture and (request.options.cap or request.options.num_envs):
            stopping.keep_ranks_together(result, self.new_count)
        if self.first.can_be_followed:
            session.follow(self.first, saved, write_config)
        elif listening.start(self.first.output_guard) and result.plan and console.is_first_rank():
            console.say(live_text.guarding(request.guard, "only the output of this framework is watched"))

    def leave(self) -> None:
        """Makes way for the next job of a sweep, which starts from the count that the user asked for."""
        session.leave()
        if self.counts:
            self.counts.restore()


def advise_job(
    config: DictConfig, target: DictConfig | None, argv: Sequence[str], sweep: Sweep | None = None
) -> AdvisedJob:
    """Prints the job's report and edits `target`. If it raises, it has edited nothing.

    Args:
        config: The job's config with its `hydra` node.
        target: The config that the task will get, which is `config` or a copy of it. None if it is out of reach.
        argv: The script's real command line.
        sweep: The sweep that the job is part of.
    """
    data: Any = OmegaConf.to_container(config, resolve=False)
    with script.launch_folder(data["hydra"]["runtime"]["cwd"]):
        outcome = advise_data(data, target, argv, sweep)
    if target is not None and target is not config:
        saving.update_job_config(config, target)
    return outcome


def advise_data(data: dict[str, Any], target: object, argv: Sequence[str], sweep: Sweep | None = None) -> AdvisedJob:
    """As `advise_job`, for a config as plain data. `target` may be any config object."""
    first, counts = _read(data, argv, sweep)
    request, job = first.request, first.result.job
    if request.capture and not (first.can_be_followed and job.engine.is_estimated):
        cause = job.not_applicable or "Only a PhysX scene of Isaac Lab or OmniIsaacGymEnvs can be captured."
        raise AdvisorError(f"`advisor.capture` cannot be used. {cause}")
    outputs.protect([request.capture_file])
    if not request.capture:
        # The built scene may be read where the config's could not, so a failure need not end the job.
        may_fail = first.can_be_followed and request.mode != "check"
        may_fail = may_fail and not stopping.forbids_unadvised(request.options.fail_on)
        with console.failures_reported() if may_fail else contextlib.nullcontext():
            return _act(first, _plan(first, counts, sweep), target, counts)
    return _without_a_plan(first)


def unplanned(data: dict[str, Any], argv: Sequence[str], place: str) -> AdvisedJob:
    """Returns a job whose scene is built already, so that only the second look plans for it."""
    first, _ = _read(data, argv, None, place)
    outputs.protect([first.request.capture_file])
    return _without_a_plan(first)


def _without_a_plan(first: FirstLook) -> AdvisedJob:
    return AdvisedJob(first, report.to_json(Result(first.result.job, replace(first.request.options, silence=()))))


def _read(
    data: dict[str, Any], argv: Sequence[str], sweep: Sweep | None, place: str = ""
) -> tuple[FirstLook, flags.EnvCounts]:
    request = read_request(data)
    app, context = hydra_node.split(data)
    context = replace(context, argv=tuple(argv), live=True, backend=request.options.backend, place=place)
    job, context, counts = flags.read_job(app, context)
    folders = (*projects.folders_of(script.files(argv, context.task)), *job.provenance.folders)
    job = replace(job, provenance=Provenance(folders, projects.own_code(), projects.search_path()))
    job = replace(job, jobs_on_gpu=sweep.jobs_on_gpu(context.overrides)) if sweep else job
    is_on_bare_physx = job.framework == "isaaclab" and job.bare_engine and not (job.viewer or job.cameras)
    if is_on_bare_physx or (not job.engine.is_estimated and registry.framework_of(job).hook):
        job = replace(job, can_grow=(request.mode, request.guard) == ("apply", "grow"))
    if not job.engine.is_estimated and request.guard == "grow":  # Growth needs the built model, which is quick to read.
        request = replace(request, live=True)
    elif not job.engine.is_estimated and request.mode == "apply":  # Past peaks alone are no safe ground for lowering.
        request = replace(request, options=replace(request.options, lower=False))
    return FirstLook(request, app, context, os.getcwd(), Result(job, request.options)), counts


@dataclass(frozen=True)
class _Decision:
    result: Result
    sets_count: bool = False  # The job is to be given the result's env count.
    refused: bool = False  # As in `AdvisedJob`.
    warning: str = ""


def _plan(first: FirstLook, counts: flags.EnvCounts, sweep: Sweep | None) -> _Decision:
    """Plans for the job, and again without a cap where its env count may not or cannot be changed."""
    request, job, reader = first.request, first.result.job, Reader(isolate_usd=True)
    options, applying = request.options, request.mode == "apply"

    def advised(options: Options) -> Result:
        result = advise(job, options, reader, looks_again=applying and request.live and first.can_be_followed)
        # Trying changes to the scene is not worth the start-up time of a healthy run.
        return with_what_if(result, job, reader) if result.is_troubled else result

    result, is_given = advised(options), options.num_envs is not None
    if not applying or not (is_given or result.num_envs != job.num_envs):
        return _Decision(result)
    is_capped = result.plan is not None and result.num_envs != result.plan.requested
    if is_capped and sweep is not None and sweep.varies_count(first.context):
        return _Decision(advised(replace(options, cap=False)), refused=True)
    if not counts.can_be_set(result.num_envs, is_given):
        # Capacities for a count that will not be the real one would be too small.
        uncapped = advised(replace(options, cap=False, num_envs=None))
        return _Decision(uncapped, warning=_FLAG_OUT_OF_REACH.format(result.num_envs))
    return _Decision(result, sets_count=True)


def _act(first: FirstLook, decision: _Decision, target: object, counts: flags.EnvCounts) -> AdvisedJob:
    """Writes the plan, if the mode allows and the job is not to be stopped, and prints the report."""
    result, mode = decision.result, first.request.mode
    ruling = stopping.rule(mode, result, refused=decision.refused)
    applied = mode == "apply" and ruling.status is None
    data = {**report.to_json(result), "failed_on": ruling.failed_on, "applied": applied}
    colour = wants_colour(sys.stderr)
    if result.plan and ruling.status is None and first.request.is_brief(result):
        text = live_text.brief(data, applied, first.request.live and first.can_be_followed, colour)
    else:
        text = report.to_text(data, colour, applied, first.request.verbose)
    outcome = AdvisedJob(replace(first, result=result, applied=applied), data, ruling.status, refused=decision.refused)
    if applied:  # Last, so that no failure can follow it.
        _write(first, decision, target, counts)
        if decision.sets_count:
            outcome.counts, outcome.new_count = counts, result.num_envs
    for message in (text if console.is_first_rank() else "", decision.warning, plain(ruling.reason)):
        if message:
            console.say(message)
    return outcome


def _write(first: FirstLook, decision: _Decision, target: object, counts: flags.EnvCounts) -> None:
    job, count, is_given = first.result.job, decision.result.num_envs, first.request.options.num_envs is not None
    values = write_plan.values_to_write(first.app, job, decision.result)
    if decision.sets_count and counts.configured:
        values = _with_the_count(values, job, count, is_given or counts.configured > count)
    if target is not None:
        objects.write(target, values)
    elif values:
        raise AdvisorError("This launcher keeps the job's config out of reach. Paste what `simadvisor check` prints.")
    if decision.sets_count:
        counts.set(count, is_given)


def _with_the_count(values: Values, job: Job, count: int, is_written: bool) -> Values:
    """The job may have been sized for a flag's count. A cap on that must not raise the config's own."""
    key = job.settings.num_envs_key
    if is_written:
        return {**values, key: count}
    return {name: value for name, value in values.items() if name not in (key, TOP_NUM_ENVS)}
