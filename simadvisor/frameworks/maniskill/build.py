"""Gives a job the scene and the capacities of its ManiSkill task, as built by this check or by an earlier one."""

from __future__ import annotations

import json
import os
import sys
from dataclasses import replace
from typing import Callable, Iterator, cast

from simadvisor.errors import AdvisorError
from simadvisor.frameworks.common import task_process
from simadvisor.frameworks.common.releases import engine_in
from simadvisor.frameworks.common.task_process import Answer, StoreCapture
from simadvisor.frameworks.maniskill.settings import TaskSettings
from simadvisor.job.model import BuildRequest, Camera, Job
from simadvisor.job.options import Options
from simadvisor.support.notes import Note

MANI_SKILL = "mani_skill"
PYTHON_VARIABLE = "SIMADVISOR_MANISKILL_PYTHON"
_BUILD = "simadvisor.frameworks.maniskill.child.main:build"
_VARIABLES = ("PYTHONPATH", "MS_ASSET_DIR")  # They choose the code and the assets.
_KEPT = ("capacities", "cameras", "mani_skill", "sapien", "files")  # Of the child's answer. The rest is the scene.


def with_built_scene(
    job: Job, request: BuildRequest, options: Options, store: StoreCapture, progress: Callable[[str], None]
) -> Job:
    """If the task cannot be built, the job keeps its guessed scene and gets a note, unless `request` is strict."""
    named = options.python or os.environ.get(PYTHON_VARIABLE)
    python, num_envs = task_process.interpreter(named), options.num_envs or job.num_envs
    if not (named or task_process.importable(sys.executable, [MANI_SKILL])):
        lack = "`mani_skill` is not installed here. Name a Python that has it with `--python`"
        if request.strict:
            raise AdvisorError(f"{request.task}: no such file or folder. It may be a ManiSkill task, but {lack}.")
        return _unbuilt(job, Note("assumed", f"{request.task} was not built, since {lack}."))

    def work_out() -> Answer:
        from simadvisor.frameworks.maniskill import scene  # Only now is numpy needed.
        from simadvisor.scene import capture

        progress(f"building {request.task}, which runs its code")
        asked = {**vars(request), "arguments": json.loads(request.arguments), "num_envs": num_envs}
        answer = task_process.ask(_BUILD, asked, python, lean="maniskill")
        layout, side_by_side = replace(job.scene.layout, spacing=answer["spacing"]), bool(answer["loaded"])
        file = store(capture.encode(scene.assemble(answer, layout, complete=side_by_side and not request.lost)))
        return {**{name: answer[name] for name in _KEPT}, "capture": str(file), "side_by_side": side_by_side}

    def serves(built: Answer) -> bool:
        return any(count in (0, num_envs) for count, _ in built["capacities"])

    variables, path = list(map(os.environ.get, _VARIABLES)), task_process.search_path(python, request.modules)
    key = replace(request, count_assumed=False), python, path, variables, os.getcwd()  # Any argument may be a path.
    try:
        built, is_new = task_process.recalled_or_new(options.remember and key, work_out, serves)
    except AdvisorError as error:
        message = f"{request.task} could not be built: {task_process.sentence(error)}"
        if request.strict:
            raise AdvisorError(message) from error
        return _unbuilt(job, Note("guessed-scene", message))
    return replace(
        job.captured(built["capture"]),
        settings=cast(TaskSettings, job.settings).as_built(dict(built["capacities"]), num_envs),
        engine=engine_in("SAPIEN", built["sapien"], f"SAPIEN {built['sapien']} is installed"),
        cameras=tuple(Camera(**camera) for camera in built["cameras"]),
        notes=(*_notes(request, built, is_new), *job.notes),
    )


def _unbuilt(job: Job, note: Note) -> Job:
    return replace(job, scene_notes=(note, *job.scene_notes))


def _notes(request: BuildRequest, built: Answer, is_new: bool) -> Iterator[Note]:
    how = f"on the CPU by ManiSkill {built['mani_skill']}, which ran its code in a child process"
    if is_new:
        yield Note("assumed", f"{request.task} was built {how}.")
    else:
        yield Note("assumed", f"{request.task} is as last built {how}.", "Pass `--no-remember` to build it again.")
    if not built["side_by_side"]:
        yield Note("assumed", "Only one env at a time could be built. All are taken to be like a few, on one plane.")
    if request.lost:
        names = ", ".join(f"`{name}`" for name in request.lost)
        yield Note("unsupported-feature", f"Only plain data can be given to the build, so it lacks {names}.")
