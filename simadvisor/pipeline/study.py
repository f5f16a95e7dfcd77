"""All that is known of a job's scene before any planning: its analysis, from the cache if it is there."""

from __future__ import annotations

from dataclasses import dataclass, replace
from pathlib import Path
from typing import Callable, Mapping

from simadvisor.changes.ways import Rewrite
from simadvisor.engines.physx.demand.law import Observation
from simadvisor.job.model import Job
from simadvisor.job.options import Options
from simadvisor.pipeline.apply_options import with_options
from simadvisor.pipeline.bench import Bench
from simadvisor.planning import analysis, calibration
from simadvisor.planning.analysis import Analysis
from simadvisor.scene.assets import usd_runtime
from simadvisor.scene.assets.locate import locate_files
from simadvisor.support import cache
from simadvisor.support.notes import Note

Progress = Callable[[str], None]


@dataclass(frozen=True)
class Study:
    job: Job  # With the options applied.
    analysis: Analysis
    located: Mapping[str, Path | None]  # The file for each path or URL in the config.
    floors: tuple[Observation, ...]  # From real runs.
    notes: tuple[Note, ...]
    earlier: tuple[Observation, ...] = ()  # From real runs of the task whose scene may have been another.


def study(
    job: Job,
    options: Options,
    isolate_usd: bool,
    progress: Progress = lambda _: None,
    bench: Bench | None = None,
    rewrites: tuple[Rewrite, ...] | None = None,
) -> Study:
    """Reads and poses the scene as the job gives it, with any `rewrites` of its files. Raises AdvisorError."""
    job = with_options(job, options)
    located, download_notes = locate_files(job.scene)
    entry = cache.Entry((job.scene, job.engine.version, located, usd_runtime.describe(), rewrites), analysis.TYPES)
    found: Analysis | None = entry.load()
    if found is None:
        from simadvisor.pipeline.analyse import analyse  # Only now is numpy needed.

        found = analyse(job.scene, job.engine, located, isolate_usd, progress, bench, rewrites)
        if options.remember or not job.scene.capture:  # An analysis holds an outline of the scene.
            entry.store(found, found.files)
    found = replace(found, fingerprint=job.fingerprint or found.fingerprint)
    floors, earlier, calibration_notes = calibration.read(options.calibration, job, found.fingerprint)
    notes = (*job.notes, *job.scene_notes, *download_notes, *found.notes, *calibration_notes)
    return Study(job, found, located, floors, notes, earlier)


def study_capture(job: Job, options: Options, capture: Path, imagined: Study | None) -> Study:
    """Returns the study of the job's built scene. Calibration rows know a task by its `imagined` scene."""
    fingerprint = imagined.analysis.fingerprint if imagined else None
    options = replace(options, scene=None, assets={}, asset_root=None)
    return study(replace(job.captured(str(capture)), fingerprint=fingerprint), options, isolate_usd=True)
