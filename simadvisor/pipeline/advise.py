"""One pass from a job to its plan."""

from __future__ import annotations

import contextlib
from dataclasses import replace
from typing import Iterable, Iterator

from simadvisor import gpus
from simadvisor.demand.law import Demand, Observation
from simadvisor.errors import AdvisorError
from simadvisor.findings import gate
from simadvisor.job.model import Job
from simadvisor.job.options import Options
from simadvisor.memory.process import Process
from simadvisor.pipeline.apply_options import with_options
from simadvisor.pipeline.bench import Bench
from simadvisor.pipeline.hints import for_this_shell
from simadvisor.pipeline.learner_notes import about_the_learner
from simadvisor.pipeline.remembered import Recollection, Slot
from simadvisor.pipeline.study import Progress, Study, study, study_capture
from simadvisor.planning.planner import Planner
from simadvisor.planning.result import Result
from simadvisor.support.notes import Note
from simadvisor.support.units import format_size

_FORGET = "Pass `--no-remember`, or `advisor.remember=false` to the training command, to leave it out."


def advise(
    job: Job,
    options: Options,
    *,
    isolate_usd: bool = False,
    observations: Iterable[Observation] = (),
    progress: Progress = lambda _: None,
    bench: Bench | None = None,
) -> Result:
    """Estimates a job's needs and plans for them. Raises AdvisorError for bad input.

    Args:
        job: What the config says.
        options: What the user asked for.
        isolate_usd: Read USD in a child process, so that `pxr` is never imported into this one.
        observations: Floors from real runs, beside those in the calibration file and those that are remembered.
        progress: Is told of each slow step as it starts.
        bench: Keeps what is read and cooked, for changes to the scene that are weighed afterwards.
    """
    gate.parse(options.fail_on)  # Before the slow part.
    gpu = find_gpu(job, options)
    job = with_built_task(job, options, progress)
    if job.not_applicable:
        return Result(with_options(job, options), options, gpu)
    imagined = study(job, options, isolate_usd, progress, bench)
    imagined = replace(imagined, floors=(*imagined.floors, *observations))
    plain = plan(imagined, options, gpu)
    if not (job.identity and options.remember) or must_agree(job, options):
        return plain
    known = Slot(job.identity, options, imagined.located).load()
    if known is None or not known.is_current():
        return plain
    best = imagined
    if known.capture:
        with contextlib.suppress(AdvisorError):  # What is remembered is only a cache.
            built = study_capture(job, options, known.capture, imagined)
            note = Note("assumed", f"The scene is the one that this task built here on {known.date}.", _FORGET)
            best = replace(built, floors=(*built.floors, *observations), notes=(note, *built.notes))
    return _naming_a_moved_cap(plan(with_remembered_peaks(best, known), options, gpu), plain)


def with_built_task(job: Job, options: Options, progress: Progress = lambda _: None) -> Job:
    """Returns the job with the scene that its recipe builds, if it has one."""
    if job.recipe is None:
        return job
    from simadvisor.pipeline import built_task  # The plugin never needs it.

    return built_task.build(job, job.recipe, options, options.remember and not must_agree(job, options), progress)


def find_gpu(job: Job, options: Options) -> gpus.Gpu | None:
    if options.gpu:
        return gpus.lookup(options.gpu)
    if job.not_applicable:
        return None
    return gpus.detect_for_ranks(job.device) if _has_ranks(job) else gpus.detect(job.device)


def _has_ranks(job: Job) -> bool:
    return job.multi_gpu or gpus.world_size() > 1


def must_agree(job: Job, options: Options) -> bool:
    """Whether the env count and the exit status must be the same on any machine, so that nothing remembered counts."""
    return _has_ranks(job) or bool(options.fail_on)


def with_remembered_peaks(found: Study, known: Recollection) -> Study:
    floors = known.floors(found.job.num_envs)
    if not floors:
        return found
    counts = ", ".join(f"{count:,}" for count in sorted({seen.num_envs for seen in floors}))
    note = Note("assumed", f"The peaks of earlier runs here, at {counts} envs, are used as a floor.", _FORGET)
    return replace(found, floors=(*found.floors, *floors), notes=(note, *found.notes))


def plan(found: Study, options: Options, gpu: gpus.Gpu | None, fixed_count: int | None = None) -> Result:
    """Plans for a scene that has been studied. `fixed_count` is the env count, where it is too late to choose one."""
    job, analysis = found.job, found.analysis
    sizes = options.host_memory, options.camera_memory, options.learner_memory
    demand = Demand(analysis.figures, job.engine, found.floors)
    planner = Planner(
        demand=demand,
        settings=job.settings,
        learner=job.learner,
        process=Process(
            job.viewer, job.cameras, job.learner, *sizes, job.bare_engine, job.rays, job.framework == "maniskill"
        ),
        gpu_bytes=gpu.total if gpu else None,
        known=analysis.known and not demand.contradicted,
        may_lower=options.lower,
        may_cap=options.cap and not analysis.guessed,
        unified=bool(gpu and gpu.unified),
    )
    planned = planner.plan(job.num_envs, fixed_count)
    notes = (*map(for_this_shell, found.notes), *about_the_learner(job.learner, options, planned))
    notes += (*_assumptions(job, planner), *_about_the_gpu(job, options, planner))
    return Result(job, options, gpu, analysis, planner, planned, tuple(dict.fromkeys(notes)))


def _naming_a_moved_cap(result: Result, plain: Result) -> Result:
    if result.num_envs == plain.num_envs:
        return result
    message = f"What is remembered of earlier runs moved the env count from {plain.num_envs:,} to {result.num_envs:,}."
    return replace(result, notes=(Note("assumed", message, _FORGET), *result.notes))


def _assumptions(job: Job, planner: Planner) -> Iterator[Note]:
    engine = job.engine
    origin = f" ({engine.origin})" if engine.origin else ""
    unmeasured = "" if engine.measured else " It was never measured, so headroom is wider."
    yield Note("assumed", f"The engine is {engine.name}{origin}.{unmeasured}", "Set it with `physx_version`.")
    if planner.process.host_memory is None:
        size, how = format_size(planner.process.host_bytes()), "with a viewer or video" if job.viewer else "headless"
        yield Note("assumed", f"The simulator's host application takes {size}, {how}.", "Set it with `host_memory`.")


def _about_the_gpu(job: Job, options: Options, planner: Planner) -> Iterator[Note]:
    if planner.budget is None:
        yield Note("assumed", "No GPU was found or named, so memory sets no limit.", "Name one with `gpu`.")
        return
    if planner.unified:
        message = (
            f"The GPU has no memory of its own, so VRAM and pinned RAM share {format_size(planner.budget)} of RAM."
        )
        yield Note("assumed", message, "Give another size with `gpu`.")
    if _has_ranks(job) and not options.gpu:
        message = "Every rank plans for the smallest GPU on its machine, and the machines are taken to be alike."
        yield Note(
            "assumed", message, "If they are not, name the smallest GPU with `gpu`, or the env counts may differ."
        )
