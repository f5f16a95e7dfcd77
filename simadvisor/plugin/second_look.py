"""Reads the scene that the framework has built, and plans again before the engine starts."""

from __future__ import annotations

import contextlib
import json
import tempfile
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Any, Iterator, Mapping, Sequence

from simadvisor import frameworks
from simadvisor.changes.compare import with_what_if
from simadvisor.engines.base import Capacities, Peak
from simadvisor.errors import AdvisorError
from simadvisor.frameworks.capture import task_member
from simadvisor.frameworks.hook import Simulator
from simadvisor.job.model import Job
from simadvisor.job.settings import Settings
from simadvisor.pipeline import advise, remembered
from simadvisor.pipeline.estimate import Estimate, Reader, estimate, estimate_built
from simadvisor.pipeline.remembered import Recollection, Slot
from simadvisor.planning import peak_store
from simadvisor.planning.result import Result
from simadvisor.plugin import script
from simadvisor.plugin.request import FirstLook
from simadvisor.scene import capture_file
from simadvisor.scene.assets.finder import locate_files
from simadvisor.support import cache, outputs, projects


@dataclass(frozen=True)
class Replan:
    result: Result
    judged: Result  # What the exit status rests on.
    is_miscapped: bool  # The job lost envs for a remembered scene, which is not the one that it has built.


class SecondLook:
    """The job as it is once its scene is built. Each of the later steps can be left out."""

    def __init__(self, first: FirstLook, simulator: Simulator) -> None:
        self._first, self._simulator, self._options = first, simulator, first.request.options
        self._composed = self._job(first.app)
        self._config = simulator.config(first.app)
        self._live = self._job(self._config)
        self._live = replace(self._live, engine=simulator.engine() or self._live.engine)
        self._by_config: Estimate | None = None
        with contextlib.suppress(AdvisorError):  # The framework may have built what could not be read from its files.
            self._by_config = estimate(self._composed, self._options, Reader(isolate_usd=True))
        self._members: Mapping[str, bytes] = {}
        self._outline: str | None = None
        self._code = projects.all_code(set(simulator.code()))
        self._used_files: list[str] = []
        self._known: Recollection | None = None
        self._has_changed = False  # Since the task's scene was last remembered.

    def read_scene(self) -> None:
        if compiled := self._live.engine.compiled:
            self._outline = json.dumps(asdict(compiled))
            return
        from simadvisor.frameworks.common.built_stage import read_built  # It imports numpy, and the host's `pxr`.
        from simadvisor.scene import capture, parts

        fuller = self._simulator.with_assets_made_in_code(self._config)
        spec = (self._live if fuller is None else self._job(fuller)).scene
        kinds, files = read_built(self._simulator.stage(spec), spec)
        self._members, self._used_files = capture.encode(kinds), files
        self._outline = cache.digest(repr([parts.outline(kind.scene.model) for kind in kinds]).encode())

    def save_capture(self, path: Path) -> None:
        """On the CPU the env count is a token one, so the config's own stands."""
        count = self._simulator.num_envs if self._simulator.on_gpu else None
        task = task_member(self._first.app, self._live, count, self._fingerprint, frameworks.from_config)
        outputs.protect([self._first.request.capture_file], self._used_files)
        outputs.write(path, capture_file.pack({**task, **self._members}))

    def remember(self) -> None:
        """Stores the scene, if it was read, for the next run of this task."""
        identity, live = self._composed.identity, self._live.identity
        if not (self._options.remember and identity and live):
            return
        located = self._by_config.located if self._by_config else locate_files(self._composed.scene)[0]
        named = self._by_config.analysis.files if self._by_config else ()
        slot = self._slot = Slot(self._composed, self._options, located)
        old = slot.load()
        sources = remembered.sources(named, [*self._used_files, *projects.data_files(self._code, slot.project)], old)
        sources += remembered.sources(self._code, (), old, since=script.STARTED)
        new = replace(slot.begin(self._fingerprint, sources, live), outline=self._outline)
        if self._members:
            with contextlib.suppress(OSError):
                new = replace(new, capture_name=remembered.keep_capture(self._members).stem)
        self._known = slot.store(new)
        self._has_changed = bool(old and old.outline and self._outline and old.outline != self._outline)

    def remember_peaks(self, peaks: Sequence[Peak], unexplained: int) -> None:
        if self._known:
            peak_store.remember(self._known.identity, peaks)
            if unexplained > self._known.unexplained and advise.counts_real_vram(self._options):
                self._known = self._slot.store(replace(self._known, unexplained=unexplained))

    def plan(self) -> Replan:
        first, count = self._first, self._simulator.num_envs
        applying = first.request.mode == "apply"
        # A cap that was applied stays in the report. Any other difference is the script's own choice.
        requested = first.result.job.num_envs if applying and count == first.result.num_envs else count
        job = replace(self._live, num_envs=requested, settings=self._settings(), task=self._composed.task)
        if job.engine.compiled and self._simulator.obstacle_to_growth():  # PhysX tells only once it has started.
            job = replace(job, can_grow=False)
        options = replace(self._options, num_envs=None, capacities={})
        gpu, fixed = first.result.gpu or advise.find_gpu(job, options), count if applying else None
        with self._capture() as path:
            built = estimate_built(job, options, path, self._by_config)
            informed = advise.with_peaks(built, remembered.peaks_of(job, self._known)) if self._known else built
            result = advise.plan(informed, options, gpu, fixed)
            result = with_what_if(result, job, Reader()) if result.is_troubled else result
        judged = advise.plan(built, options, gpu, fixed) if advise.must_agree(job, options) else result
        most = result.plan.max_planned if result.plan else None
        has_lost_envs = count < requested and (most is None or most.num_envs > count)
        return Replan(result, judged, has_lost_envs and self._has_changed and bool(first.result.job.scene.capture))

    @property
    def _fingerprint(self) -> str | None:
        return self._by_config.analysis.fingerprint if self._by_config else None

    def _job(self, config: dict[str, Any]) -> Job:
        job, first = frameworks.from_config(config, replace(self._first.context, on_gpu=True)), self._first.result.job
        return replace(job, provenance=first.provenance, jobs_on_gpu=first.jobs_on_gpu, can_grow=first.can_grow)

    def _settings(self) -> Settings:
        """Returns the user's own values to plan from, or the script's where it has set others since."""
        first, held = self._first, self._simulator.capacities()
        # Where Hydra could reach no key, the live config may have them.
        settings = self._composed.settings if self._composed.settings.keys else self._live.settings
        settings = settings.at(self._simulator.num_envs)
        asked = {
            **settings.with_values(self._options.capacities).current,
            **(held if self._simulator.has_started else {}),
        }
        left: Capacities = first.result.plan.capacities if first.applied and first.result.plan else settings.current
        current = {**asked, **{key: value for key, value in held.items() if value != left.get(key)}}
        if self._live.engine.compiled:  # The engine has made all of its buffers, and any of them can be made again.
            settings = replace(settings, assumed=frozenset(), reachable=frozenset(held))
        too_late = first.request.mode == "apply" and not self._simulator.may_lower
        return replace(settings, current=current, at_least=held if too_late else {})

    @contextlib.contextmanager
    def _capture(self) -> Iterator[Path | None]:
        """Yields the scene as a file, which lasts only as long as the block unless it is remembered."""
        kept = self._known.capture if self._known else None
        if kept or self._live.engine.compiled:
            yield kept
            return
        with tempfile.TemporaryDirectory(prefix="simadvisor-") as folder:
            Path(folder, "scene.capture").write_bytes(capture_file.pack(self._members))
            yield Path(folder, "scene.capture")
