"""One pass from a job to its plan."""

from __future__ import annotations

from pathlib import Path
from typing import Callable, Iterable, Iterator, Mapping

from simadvisor import gpus
from simadvisor.assets import usd_runtime
from simadvisor.demand.law import Demand
from simadvisor.job.model import Job
from simadvisor.job.options import Options
from simadvisor.memory.process import Process
from simadvisor.pipeline import cache
from simadvisor.pipeline.apply_options import with_options
from simadvisor.planning import analysis, calibration
from simadvisor.planning.analysis import Analysis
from simadvisor.planning.planner import Planner
from simadvisor.planning.result import Result
from simadvisor.scene.locating import locate_files
from simadvisor.support.notes import Note
from simadvisor.support.units import format_size


def advise(
    job: Job,
    options: Options,
    *,
    isolate_usd: bool = False,
    observations: Iterable[calibration.Observation] = (),
    progress: Callable[[str], None] = lambda _: None,
) -> Result:
    """Estimates a job's needs and plans for them. Raises AdvisorError for bad input.

    Args:
        job: What the config says.
        options: What the user asked for.
        isolate_usd: Read USD in a child process, so that `pxr` is never imported into this one.
        observations: Floors from real runs, beside those in the calibration file.
        progress: Is told of each slow step as it starts.
    """
    gpu = gpus.lookup(options.gpu) if options.gpu else None
    job = with_options(job, options)
    if job.not_applicable:
        return Result(job, options, gpu)
    gpu = gpu or gpus.detect(job.device, smallest=job.multi_gpu)
    located, download_notes = locate_files(job.scene)
    found = _analysis(job, located, isolate_usd, progress)
    floors, calibration_notes = calibration.floors(options.calibration, job, found.fingerprint)
    sizes = options.host_memory, options.camera_memory, options.learner_memory
    demand = Demand(found.figures, job.engine, (*floors, *observations))
    planner = Planner(
        demand=demand,
        settings=job.settings,
        learner=job.learner,
        process=Process(job.viewer, job.cameras, job.learner, *sizes),
        gpu_bytes=gpu.total if gpu else None,
        known=found.known and not demand.contradicted,
        may_lower=options.lower,
        may_cap=options.cap and not found.guessed,
    )
    notes = (*job.notes, *download_notes, *found.notes, *calibration_notes, *_assumptions(job, planner))
    return Result(job, options, gpu, found, planner, planner.plan(job.num_envs), tuple(dict.fromkeys(notes)))


def _analysis(
    job: Job, located: Mapping[str, Path | None], isolate_usd: bool, progress: Callable[[str], None]
) -> Analysis:
    entry = cache.Entry((job.scene, job.engine.version, located, usd_runtime.describe()), analysis.TYPES)
    found: Analysis | None = entry.load()
    if found is None:
        from simadvisor.pipeline.slow_half import analyse  # Only now is numpy needed.

        found, files = analyse(job.scene, job.engine, located, isolate_usd, progress)
        entry.store(found, {path: cache.file_digest(path) for path in files})
    return found


def _assumptions(job: Job, planner: Planner) -> Iterator[Note]:
    engine = job.engine
    origin = f" ({engine.origin})" if engine.origin else ""
    unmeasured = "" if engine.measured else " It was never measured, so headroom is wider."
    yield Note("assumed", f"The engine is {engine.name}{origin}.{unmeasured}", "Set it with `physx_version`.")
    if planner.gpu_bytes is None:
        yield Note("assumed", "No GPU was found or named, so memory sets no limit.", "Name one with `gpu`.")
    if planner.process.host_memory is None:
        size, how = format_size(planner.process.host_bytes()), "with a viewer" if job.viewer else "headless"
        yield Note("assumed", f"The simulator's host application takes {size}, {how}.", "Set it with `host_memory`.")
