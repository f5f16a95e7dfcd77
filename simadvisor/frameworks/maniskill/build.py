"""Gives a job the scene and the capacities of its ManiSkill task, as built by this check or by an earlier one."""

from __future__ import annotations

import os
import time
from dataclasses import dataclass, replace
from typing import Any, Callable, Iterator, Mapping

from simadvisor.errors import AdvisorError
from simadvisor.frameworks.base import StoreCapture
from simadvisor.frameworks.common.releases import engine_in
from simadvisor.frameworks.maniskill import process
from simadvisor.frameworks.maniskill.settings import of_built_task
from simadvisor.job.model import BuildRequest, Camera, Job
from simadvisor.job.options import Options
from simadvisor.support import cache
from simadvisor.support.files import changed_since, file_digest, stamp
from simadvisor.support.notes import Note

_VARIABLES = ("PYTHONPATH", "MS_ASSET_DIR")  # They choose the code and the assets.


@dataclass(frozen=True)
class BuiltTask:
    """What a build showed."""

    capture: str
    digest: str  # Of that file.
    capacities: tuple[tuple[int, Mapping[str, int]], ...]  # By env count, or for the count 0 if the same at any.
    cameras: tuple[Camera, ...]
    mani_skill: str
    sapien: str
    envs_seen: int  # How many were loaded side by side, or 0 if the task did not allow it.

    def serves(self, num_envs: int) -> bool:
        counted = any(count in (0, num_envs) for count, _ in self.capacities)
        return counted and self.digest == file_digest(self.capture)


def with_built_scene(
    job: Job, request: BuildRequest, options: Options, store: StoreCapture, progress: Callable[[str], None]
) -> Job:
    """If the task cannot be built, the job keeps its guessed scene and gets a note, unless `request` is strict."""
    try:
        python = process.interpreter(options.python)
    except process.NotInstalled as error:
        if request.strict:
            message = f"{request.task}: no such file or folder. It may be a ManiSkill task, but {error}."
            raise AdvisorError(message) from error
        return _unbuilt(job, Note("assumed", f"{request.task} was not built, since {error}."))
    try:
        built, is_new = _recalled_or_new(job, request, python, options, store, progress)
    except AdvisorError as error:
        message = f"{request.task} could not be built: {error}" + ("" if str(error)[-1] in ".?" else ".")
        if request.strict:
            raise AdvisorError(message) from error
        return _unbuilt(job, Note("guessed-scene", message))
    return replace(
        job.captured(built.capture),
        settings=of_built_task(job.settings, built.capacities, options.num_envs or job.num_envs),
        engine=engine_in("SAPIEN", built.sapien, f"SAPIEN {built.sapien} is installed"),
        cameras=built.cameras,
        notes=(*_notes(request, built, is_new), *job.notes),
    )


def _unbuilt(job: Job, note: Note) -> Job:
    return replace(job, scene_notes=(note, *job.scene_notes))


def _recalled_or_new(
    job: Job, request: BuildRequest, python: str, options: Options, store: StoreCapture, progress: Callable[[str], None]
) -> tuple[BuiltTask, bool]:
    num_envs, remember = options.num_envs or job.num_envs, options.remember
    variables = [os.environ.get(name) for name in _VARIABLES]
    # Any argument may be a relative path.
    key = replace(request, count_assumed=False), python, process.search_path(request, python), variables, os.getcwd()
    entry = cache.Entry(key, (BuiltTask, Camera))
    known: BuiltTask | None = entry.load() if remember else None
    if known and known.serves(num_envs):
        return known, False
    progress(f"building {request.task}, which runs its code")
    started = time.time()
    answer = process.build(request, python, num_envs)
    capture = store(_members(job, request, answer))
    built = BuiltTask(
        capture=str(capture),
        digest=file_digest(str(capture)),
        capacities=tuple(map(tuple, answer["capacities"])),
        cameras=tuple(Camera(**camera) for camera in answer["cameras"]),
        mani_skill=answer["mani_skill"],
        sapien=answer["sapien"],
        envs_seen=len(answer["loaded"]),
    )
    stamps = {path: stamp(path) for path in answer["files"]}
    if remember and not any(stamps[path] and changed_since(path, started) for path in stamps):
        entry.store(built, stamps)
    return built, True


def _members(job: Job, request: BuildRequest, answer: dict[str, Any]) -> dict[str, bytes]:
    from simadvisor.frameworks.maniskill import scene  # Only now is numpy needed.
    from simadvisor.scene import capture

    layout = replace(job.scene.layout, spacing=answer["spacing"])
    return capture.encode(scene.assemble(answer, layout, complete=bool(answer["loaded"]) and not request.lost))


def _notes(request: BuildRequest, built: BuiltTask, is_new: bool) -> Iterator[Note]:
    how = f"on the CPU by ManiSkill {built.mani_skill}, which ran its code in a child process"
    if is_new:
        yield Note("assumed", f"{request.task} was built {how}.")
    else:
        yield Note("assumed", f"{request.task} is as last built {how}.", "Pass `--no-remember` to build it again.")
    if not built.envs_seen:
        yield Note("assumed", "Only one env at a time could be built. All are taken to be like a few, on one plane.")
    if request.lost:
        names = ", ".join(f"`{name}`" for name in request.lost)
        yield Note("unsupported-feature", f"Only plain data can be given to the build, so it lacks {names}.")
