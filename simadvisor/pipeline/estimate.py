"""Reads a job's scene and has its engine analyse it, unless the cache has that already. Adds the real peaks."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, Callable, Mapping, Optional, Sequence, TypeVar

from simadvisor.engines.base import Analysis, Gap
from simadvisor.job.model import Job
from simadvisor.job.options import Options
from simadvisor.pipeline.apply_options import with_options
from simadvisor.planning import peak_store
from simadvisor.planning.peak_store import Peaks
from simadvisor.scene.assets import usd_runtime
from simadvisor.scene.assets.finder import locate_files
from simadvisor.scene.assets.summary import AssetSummary
from simadvisor.scene.spec import Change
from simadvisor.support import cache
from simadvisor.support.files import stamp
from simadvisor.support.notes import Finding, Note

if TYPE_CHECKING:
    from simadvisor.scene.build import Files
    from simadvisor.scene.capture import EnvKind

Located = Mapping[str, Optional[Path]]  # The file for each path or URL in a config.
_Value = TypeVar("_Value")
_CACHED_TYPES = (Analysis, AssetSummary, Change, Finding, Gap, Note)


@dataclass(frozen=True, eq=False)
class Reader:
    """How one command reads scenes. It keeps what was read and cooked, so a changed scene redoes only what differs."""

    isolate_usd: bool = False  # Read USD in a child process, so that `pxr` is never imported into this one.
    progress: Callable[[str], None] = lambda _: None  # Is told of each slow step as it starts.
    assets: dict[Any, Any] = field(default_factory=dict)
    cooked: dict[str, Any] = field(default_factory=dict)


@dataclass(frozen=True)
class Estimate:
    """All that is known of a job's scene before any planning."""

    job: Job  # With the options applied.
    analysis: Analysis
    located: Located
    peaks: Peaks
    notes: tuple[Note, ...]


def analyse(job: Job, files: Files, reader: Reader, kinds: Sequence[EnvKind] = ()) -> Analysis:
    """Does the slow part. `kinds` takes the place of the scenes that the job's files give."""
    from simadvisor.scene.build import build_kinds  # These import numpy.
    from simadvisor.scene.fingerprint import fingerprint, task_fingerprint

    spec = job.scene
    reader.progress("reading assets")
    captured = {spec.capture: stamp(spec.capture)} if spec.capture else {}
    kinds = kinds or build_kinds(spec, files)
    scene = kinds[0].scene
    return replace(
        job.engine.analyse(kinds, reader.cooked, reader.progress),
        fingerprint=fingerprint(scene) if spec.capture else task_fingerprint(spec, files, scene),
        files=captured or scene.model.files,
    )


def estimate(
    job: Job,
    options: Options,
    reader: Reader,
    analyser: Callable[[Job, Files, Reader], Analysis] = analyse,
    variant: object = None,
) -> Estimate:
    """Raises AdvisorError. Another `analyser` may change the scene first. `variant` then tells the cache how."""
    job = with_options(job, options)
    located, download_notes = locate_files(job.scene)

    def work_out(files: Files) -> tuple[Analysis, Mapping[str, str]]:
        analysis = analyser(job, files, reader)
        return analysis, analysis.files

    compiled = job.engine.compiled
    analysis = (
        Analysis(compiled, ()) if compiled else cached(("analysis", variant), job, options, located, reader, work_out)
    )
    analysis = replace(analysis, fingerprint=job.fingerprint or analysis.fingerprint)
    peaks = peak_store.read(options.calibration, job, analysis.fingerprint)
    notes = (*job.notes, *job.scene_notes, *download_notes, *analysis.notes, *peaks.notes)
    return Estimate(job, analysis, located, peaks, notes)


def estimate_built(job: Job, options: Options, capture: Path | None, by_config: Estimate | None) -> Estimate:
    """Returns the estimate for the job's built scene, which is `capture` unless its engine has the compiled model.

    Calibration rows know a task by the scene of its config.
    """
    fingerprint = by_config.analysis.fingerprint if by_config else None
    built = replace(job.captured(str(capture) if capture else None), fingerprint=fingerprint)
    return estimate(built, for_a_capture(options), Reader(isolate_usd=True))


def for_a_capture(options: Options) -> Options:
    """Leaves out the options that say where the geometry is."""
    return replace(options, scene=None, assets={}, asset_root=None)


def cached(
    what: object,
    job: Job,
    options: Options,
    located: Located,
    reader: Reader,
    work_out: Callable[[Files], tuple[_Value, Mapping[str, str]]],
) -> _Value:
    """Returns something that follows from the job's scene. `work_out` returns it with the stamps of its files."""
    key = what, job.scene, job.engine.name, located, usd_runtime.describe()
    entry = cache.Entry(key, (*_CACHED_TYPES, *job.engine.figure_types))
    value: _Value | None = entry.load()
    if value is None:
        import numpy as np

        from simadvisor.scene.build import Files

        with np.errstate(all="ignore"):  # The host job may have told numpy to raise on harmless underflows.
            value, stamps = work_out(Files(job.scene, located, reader.isolate_usd, reader.assets))
        if options.remember or not job.scene.capture:  # An analysis holds an outline of the scene.
            entry.store(value, stamps)
    return value
