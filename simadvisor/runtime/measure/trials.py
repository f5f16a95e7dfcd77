"""Chooses the runs, makes them, and judges the capacities by them."""

from __future__ import annotations

import io
from dataclasses import dataclass, replace
from typing import Callable, Literal, Mapping

from simadvisor.engines import physx
from simadvisor.engines.physx.runner import scaling
from simadvisor.engines.physx.runner.records import Measurement, RunOrder
from simadvisor.engines.physx.runner.run import EngineFailed, Runner
from simadvisor.errors import AdvisorError
from simadvisor.planning.process import Memory
from simadvisor.runtime import diagnose
from simadvisor.runtime.diagnose.model import BUFFERS as OVERFLOWS
from simadvisor.runtime.measure.subject import Subject
from simadvisor.scene.spec import Layout

Mode = Literal["probe", "verify", "as_configured"]

MAX_ENVS = 2**18  # In one run. Loading takes the engine some milliseconds an env.
_CPU_ENVS = 4
_ROOM = 2  # A probe's capacities, as a multiple of what is recommended, or of what overflowed.
_TRIES = 5  # One overflow hides the demand on the next buffer, so it can take several runs to clear them all.
_STRAYS = 0.01  # A run is unsound if more than this part of the envs lose a body.
_STILL = 0.05  # Driven joints that cover less than this part of their range have not moved.
_REPORTS = 10  # Of progress, in a run.


@dataclass(frozen=True)
class Method:
    """How each run is made."""

    runner: Runner
    gpu: bool
    steps: int
    reset_every: int
    seed: int
    keep_log: Callable[[str], None]


@dataclass(frozen=True)
class Run:
    """One run, and the estimate for that very count, layout, capacities and engine."""

    trial: RunOrder
    found: Measurement
    overflowed: tuple[str, ...]
    expected: Mapping[str, int]
    memory: Memory

    @property
    def unsound(self) -> bool:
        return self.found.fell_through + self.found.blew_up > _STRAYS * self.trial.num_envs

    @property
    def still(self) -> bool:
        return self.found.joint_travel is not None and self.found.joint_travel < _STILL


@dataclass(frozen=True)
class Peaks:
    """The peaks at `num_envs` envs, and the capacities that they are to be held against."""

    mode: Mode
    num_envs: int
    capacities: physx.Capacities
    runs: tuple[Run, ...]
    peaks: Mapping[str, int]  # Empty on the CPU. After a crash, only what the log asked for.

    @property
    def too_small(self) -> tuple[str, ...]:
        if self.mode != "probe":
            return self.runs[-1].overflowed
        return tuple(name for name, peak in self.peaks.items() if peak > self.capacities[physx.BUFFERS[name].key])


def measure(subject: Subject, mode: Mode, method: Method, progress: Callable[[str], None]) -> Peaks:
    job, plan, layout = subject.planned.job, subject.planned.plan, subject.scene.layout
    method = replace(method, runner=replace(method.runner, device=job.device))
    as_configured = mode == "as_configured"
    count, capacities = (plan.requested, job.settings.current) if as_configured else (plan.num_envs, plan.capacities)
    if mode != "probe" or not method.gpu:
        if method.gpu and count > MAX_ENVS:
            raise AdvisorError(f"A run can have {MAX_ENVS:,} envs, but this would have {count:,}. Lower `--num-envs`.")
        run = _run(subject, method, count if method.gpu else min(count, _CPU_ENVS), layout, capacities, progress)
        return Peaks(mode, count, capacities, (run,), run.found.peak)
    runs = tuple(_probe(subject, method, *probe, progress) for probe in scaling.probes(layout, count))
    peaks = {}
    for name in physx.BUFFERS:
        seen = [(run.trial.num_envs, run.trial.layout, run.found.peak[name]) for run in runs]
        peaks[name] = scaling.extrapolate(name, seen, layout, count, subject.stage.reach)
    return Peaks(mode, count, capacities, runs, peaks)


def _probe(subject: Subject, method: Method, count: int, layout: Layout, progress: Callable[[str], None]) -> Run:
    """Runs with room to spare, since an overflow distorts the peaks."""
    needs = dict(subject.planner_for(subject.layout_for(layout, count)).demand.recommended(count))
    capacities = dict(physx.DEFAULTS)
    for _ in range(_TRIES):
        for name, buffer in physx.BUFFERS.items():
            capacities[buffer.key] = min(max(capacities[buffer.key], _ROOM * needs[name]), buffer.limit)
        run = _run(subject, method, count, layout, dict(capacities), progress)
        if not run.overflowed:
            return run
        for name in run.overflowed:
            needs[name] = max(run.found.peak.get(name, 0), capacities[physx.BUFFERS[name].key])
    keys = ", ".join(f"`{physx.BUFFERS[name].key}`" for name in run.overflowed)
    raise AdvisorError(
        f"At {count:,} envs {keys} still overflowed after {_TRIES} runs with ever more room. "
        "The scene may be blowing up; `--log FILE` keeps the engine's log for `simadvisor diagnose`."
    )


def _run(
    subject: Subject,
    method: Method,
    count: int,
    layout: Layout,
    capacities: physx.Capacities,
    progress: Callable[[str], None],
) -> Run:
    layout = subject.layout_for(layout, count)
    trial = RunOrder(count, layout, capacities, method.steps, method.reset_every, method.gpu, method.seed)
    shown = -1

    def show(step: int) -> None:
        nonlocal shown
        part = -(-_REPORTS * step // trial.steps)
        if part > shown:
            shown = part
            progress(f"stepping {count:,} envs, {step:,} of {trial.steps:,}" if step else f"loading {count:,} envs")

    show(0)
    try:
        found = method.runner.run(subject.stage, trial, show)
    except EngineFailed as error:
        method.keep_log(error.log)
        found = _wreck(error)
    method.keep_log(found.log)
    # Contacts that are made on the CPU overflow with a message, but are missing from the statistics.
    seen = {*found.overflowed(capacities), *_overflows(_diagnose(found.log))}
    overflowed = tuple(name for name in physx.BUFFERS if name in seen)
    planner = subject.planner_for(layout, found.release)
    return Run(trial, found, overflowed, planner.demand.expected(count), planner.memory(count, capacities))


def _wreck(error: EngineFailed) -> Measurement:
    """Returns what the log says of a run that died after an overflow, which is a result. Any other failure raises."""
    diagnosis = _diagnose(error.log)
    overflows = _overflows(diagnosis)
    if not (overflows and error.release):
        cause = f"\nIts log shows: {' '.join([diagnosis.message, *diagnosis.help[:1]])}" if diagnosis.faults else ""
        raise AdvisorError(f"{error}{cause}") from error
    peak = {name: figure for name, figure in overflows.items() if figure}
    return Measurement(error.release, peak, {}, {}, {}, None, 0, 0, failure=str(error), log=error.log)


def _overflows(diagnosis: diagnose.Diagnosis) -> dict[str, int | None]:
    """Returns what each buffer that overflowed asked for, where the log says."""
    asked = {OVERFLOWS[fault.cause].name: fault.at_least for fault in diagnosis.faults if fault.cause in OVERFLOWS}
    return {name: figure for name, figure in asked.items() if name in physx.BUFFERS}


def _diagnose(log: str) -> diagnose.Diagnosis:
    return diagnose.diagnose(io.StringIO(log.replace("\0", "")))
