"""`simadvisor measure`: stages a task, runs it on real PhysX, and judges its capacities by those runs."""

from __future__ import annotations

import functools
import math
from dataclasses import dataclass, replace
from typing import Callable, Iterator, Literal, Mapping

from simadvisor.engines import physx
from simadvisor.engines.physx.runner import layout as layouts
from simadvisor.engines.physx.runner import scaling
from simadvisor.engines.physx.runner.run import EngineFailed, Measurement, Runner, RunOrder
from simadvisor.engines.physx.runner.stage import Stage, write_stage
from simadvisor.engines.physx.versions import as_simulated
from simadvisor.errors import AdvisorError
from simadvisor.frameworks.common import releases
from simadvisor.job.model import Job
from simadvisor.job.options import Options
from simadvisor.pipeline.advise import advise
from simadvisor.pipeline.apply_options import with_options
from simadvisor.pipeline.estimate import Reader
from simadvisor.planning.planner import Planner
from simadvisor.planning.process import Memory
from simadvisor.planning.result import Planned
from simadvisor.runtime.diagnose import diagnose_text
from simadvisor.runtime.diagnose.model import Diagnosis
from simadvisor.scene import terrain
from simadvisor.scene.build import build
from simadvisor.scene.model import Actor, Scene
from simadvisor.scene.spec import Layout

Mode = Literal["probe", "verify", "as_configured"]

_MAX_TERRAIN_CELLS = 768  # A side. This is 1.2 million triangles, which take a few seconds to write and cook.
_MAX_ENVS = 2**18  # In one run. Loading takes the engine some milliseconds an env.
_CPU_ENVS = 4
_ROOM = 2  # A probe's capacities, as a multiple of what is recommended, or of what overflowed.
_TRIES = 5  # One overflow hides the demand on the next buffer, so it can take several runs to clear them all.
_STRAYS = 0.01  # A run is unsound if more than this part of the envs lose a body.
_REPORTS = 10  # Of progress, in a run.


@dataclass(frozen=True, eq=False)
class StagedTask:
    """A task that is ready to measure: its estimate, and its scene as a USD stage."""

    job: Job  # Before the options were applied.
    planned: Planned
    scene: Scene
    stage: Stage

    def layout_for(self, layout: Layout, num_envs: int) -> Layout:
        """Generated terrain stands for ground under every env, so no env may be set beside it."""
        made = any(actor.terrain for actor in self.planned.job.scene.actors)
        return layouts.on_ground(layout, num_envs, self.stage) if made else layout

    def planner_for(self, layout: Layout, release: str | None = None) -> Planner:
        """Returns the estimate for a layout and a release of ovphysx, either of which may differ from the task's."""
        options, own = self.planned.options, self.planned.job.engine
        engine = releases.engine_in("ovphysx", release) if release else own
        if layout == self.scene.layout and engine.version == own.version:
            return self.planned.planner
        if engine.version != own.version:
            options = replace(options, physx_version=".".join(map(str, engine.version)))
        options = replace(options, spacing=layout.spacing, spawn_points=layout.spawn_points)
        return estimate(self.job, replace(options, isolation=layout.isolation, env_id_bits=layout.env_id_bits)).planner

    def caveats(self, release: str) -> Iterator[str]:
        """Yields each way in which what this release of ovphysx ran differs from the task."""
        scene, own, ran = self.scene, self.planned.job.engine, releases.engine_in("ovphysx", release)
        if own.version != ran.version:
            yield f"The estimate is for {ran.name}, which ran. The capacities are for the task's engine, {own.name}."
        for actor in scene.stand_ins:
            yield f"`{actor.name}` is the plain shape that its stock profile describes."
        if not scene.complete:
            yield "The task may hold actors that its config does not list. They were not run."
        actors = self.planned.job.scene.actors
        if any(actor.terrain and actor.terrain.tiles for actor in actors):
            yield "The terrain's tiles ran as even ground of their average roughness."
        if any(actor.control.joints for actor in actors):
            yield "Joints followed random targets over their whole range, which the task's actions may never reach."
        if scene.model.deformables:
            yield "Deformables and particles were left out."
        if self.job.framework == "maniskill":
            yield "SAPIEN has no aggregates and this engine always has, so the pair counts are not the task's."
        if scene.one_aggregate:
            yield "The task puts each env in one aggregate, which this engine cannot, so the pair counts differ."
        if any(shape.kind == "height_field" for shape in scene.model.shapes):
            yield "The height field ran as a triangle mesh."
        if any(actor.triangles_left_out for actor in scene.actors):
            yield f"The terrain was cut down to {_MAX_TERRAIN_CELLS} cells a side, so it took less memory."
        yield from (note.message for note in scene.model.notes if note.code == "missing-collider")


def stage_task(job: Job, options: Options, progress: Callable[[str], None]) -> StagedTask:
    """Reads the task's files. Raises AdvisorError if it has no geometry to run."""
    if job.not_applicable:
        raise AdvisorError(f"There is nothing to measure. {job.not_applicable}")
    if not job.engine.is_estimated:
        raise AdvisorError(
            f"`measure` runs only PhysX. On {job.engine.name}, one run with `+advisor=on` measures a task."
        )
    if job.to_build and not (options.scene or options.assets):
        raise AdvisorError(f"{job.task}: `measure` cannot run a task of SAPIEN's. Describe it with `--scene FILE`.")
    job = replace(job, scene=replace(job.scene, aggregates=True))  # This engine always makes them.
    progress("reading assets")
    make_terrain = functools.partial(terrain.rough_ground, max_cells=_MAX_TERRAIN_CELLS)
    scene = build(with_options(job, options).scene, make_terrain=make_terrain)
    if job.scene.capture and any(actor.triangles_left_out for actor in scene.actors):
        raise AdvisorError(
            f"{job.scene.capture}: this capture keeps only a few patches of its terrain, so most envs would have no "
            "ground to stand on. Measure the task's config, whose terrain is generated whole."
        )
    missing = [actor.name for actor in scene.stand_ins if not _is_plain(actor)]
    if missing:
        unread = "".join(f" {note.message}" for note in scene.model.notes if note.code == "unread-asset")
        raise AdvisorError(
            f"Only real geometry can be measured, but no file was read for {', '.join(f'`{one}`' for one in missing)}."
            f"{unread} Pass `{' '.join(f'--asset {name}=PATH' for name in missing)}`, `--asset-root DIR`, "
            "`--download`, or a `--scene FILE`."
        )
    planned = estimate(job, options, progress)
    progress("writing the stage")
    assert isinstance(planned.job.engine, physx.PhysX)
    return StagedTask(job, planned, scene, write_stage(as_simulated(scene, planned.job.engine).model, scene.dt))


def estimate(job: Job, options: Options, progress: Callable[[str], None] = lambda _: None) -> Planned:
    planned = advise(job, replace(options, remember=False), Reader(progress=progress)).planned
    assert planned, "only a job that is not applicable has no plan"
    return planned


def _is_plain(actor: Actor) -> bool:
    """Whether the profile is one box, which is then its whole geometry."""
    shapes = actor.profile.asset.shapes if actor.profile and actor.source == "profile" else ()
    return [one.kind for one in shapes] == ["box"]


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
        return _over(self.peaks, self.capacities) if self.mode == "probe" else self.runs[-1].overflowed


@dataclass(frozen=True)
class Bench:
    """A task, and how each run of it is made."""

    task: StagedTask
    runner: Runner
    gpu: bool
    steps: int
    reset_every: int
    seed: int
    keep_log: Callable[[str], None]
    progress: Callable[[str], None]

    def measure(self, mode: Mode) -> Peaks:
        plan, layout = self.task.planned.plan, self.task.scene.layout
        configured = plan.requested, self.task.planned.job.settings.current
        count, capacities = configured if mode == "as_configured" else (plan.num_envs, plan.capacities)
        if mode != "probe" or not self.gpu:
            run = self._run(count if self.gpu else min(count, _CPU_ENVS), layout, capacities)
            return Peaks(mode, count, capacities, (run,), run.found.peak)
        runs, peaks = tuple(self._probe(*probe) for probe in scaling.probes(layout, count)), {}
        for name in physx.BUFFERS:
            seen = [(run.trial.num_envs, run.trial.layout, run.found.peak[name]) for run in runs]
            peaks[name] = scaling.extrapolate(name, seen, layout, count, self.task.stage.reach)
        return Peaks(mode, count, capacities, runs, peaks)

    def _probe(self, count: int, layout: Layout) -> Run:
        """Runs with room to spare, since an overflow distorts the peaks."""
        needs = dict(self.task.planner_for(self.task.layout_for(layout, count)).demand.recommended(count))
        capacities = dict(physx.DEFAULTS)
        for _ in range(_TRIES):
            for name, buffer in physx.BUFFERS.items():
                capacities[buffer.key] = min(max(capacities[buffer.key], _ROOM * needs[name]), buffer.limit)
            run = self._run(count, layout, dict(capacities))
            if not run.overflowed:
                return run
            for name in run.overflowed:
                needs[name] = max(run.found.peak.get(name, 0), capacities[physx.BUFFERS[name].key])
        keys = ", ".join(f"`{physx.BUFFERS[name].key}`" for name in run.overflowed)
        raise AdvisorError(
            f"At {count:,} envs {keys} still overflowed after {_TRIES} runs with ever more room. "
            "The scene may be blowing up; `--log FILE` keeps the engine's log for `simadvisor diagnose`."
        )

    def _run(self, count: int, layout: Layout, capacities: physx.Capacities) -> Run:
        if count > _MAX_ENVS:
            raise AdvisorError(f"A run can have {_MAX_ENVS:,} envs, but this would have {count:,}. Lower `--num-envs`.")
        layout, shown = self.task.layout_for(layout, count), 0
        trial = RunOrder(count, layout, capacities, self.steps, self.reset_every, self.gpu, self.seed)

        def show(step: int) -> None:
            nonlocal shown
            if (part := math.ceil(_REPORTS * step / self.steps)) > shown:
                shown = part
                self.progress(f"stepping {count:,} envs, {step:,} of {self.steps:,}")

        self.progress(f"loading {count:,} envs")
        try:
            found = self.runner.run(self.task.stage, trial, show)
        except EngineFailed as error:
            self.keep_log(error.log)
            found = _from_log(error)
        self.keep_log(found.log)
        # Contacts that are made on the CPU overflow with a message, but are missing from the statistics.
        seen = {*_over(found.peak, capacities), *_overflows(diagnose_text(found.log))}
        overflowed = tuple(name for name in physx.BUFFERS if name in seen)
        planner = self.task.planner_for(layout, found.release)
        return Run(trial, found, overflowed, planner.demand.expected(count), planner.memory(count, capacities))


def _over(peaks: Mapping[str, int], capacities: physx.Capacities) -> tuple[str, ...]:
    return tuple(name for name, peak in peaks.items() if peak > capacities[physx.BUFFERS[name].key])


def _from_log(error: EngineFailed) -> Measurement:
    """Returns what the log says of a run that died after an overflow, which is a result. Any other failure raises."""
    diagnosis = diagnose_text(error.log)
    overflows = _overflows(diagnosis)
    if not (overflows and error.release):
        cause = f"\nIts log shows: {' '.join([diagnosis.message, *diagnosis.help[:1]])}" if diagnosis.faults else ""
        raise AdvisorError(f"{error}{cause}") from error
    peak = {name: figure for name, figure in overflows.items() if figure}
    return Measurement(error.release, peak, {}, {}, {}, None, 0, 0, failure=str(error), log=error.log)


def _overflows(diagnosis: Diagnosis) -> dict[str, int | None]:
    """Returns what each buffer that overflowed asked for, where the log says."""
    asked = {fault.buffer_name: fault.at_least for fault in diagnosis.faults if fault.buffer_name}
    return {name: figure for name, figure in asked.items() if name in physx.BUFFERS}
