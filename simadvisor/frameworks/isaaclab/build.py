"""Has Isaac Lab 3 build a named task's scene on the CPU, with ovphysx in place of Isaac Sim, and never start it."""

from __future__ import annotations

import json
from dataclasses import replace
from typing import Callable

from simadvisor.config.view import ConfigView
from simadvisor.engines import physx
from simadvisor.errors import AdvisorError
from simadvisor.frameworks.common import releases, task_process
from simadvisor.frameworks.isaaclab.settings import LAB_3_PHYSICS, LAB_ENV
from simadvisor.job.model import BuildRequest, Job
from simadvisor.job.options import Options
from simadvisor.scene.assets import urls
from simadvisor.support.notes import Note

_TRY_AGAIN = "`--download` lets it fetch files, and `--no-remember` tries again."


def with_built_scene(
    job: Job, request: BuildRequest, options: Options, store: task_process.StoreCapture, progress: Callable[[str], None]
) -> Job:
    """Where the scene cannot be built, the job keeps that of its config."""
    asked, python = json.loads(request.arguments), task_process.interpreter(options.python)
    with releases.installed_in(asked["path"]):
        can_build = ConfigView(asked["config"]).has(f"{LAB_ENV}.{LAB_3_PHYSICS}") and releases.installed("ovphysx")
    if not (can_build and isinstance(job.engine, physx.PhysX)):
        return job

    def work_out() -> task_process.Answer:
        if job.cameras:
            raise AdvisorError("its cameras need a renderer")
        if not options.download and any(urls.is_url(actor.path or "") for actor in job.scene.actors):
            raise AdvisorError("its assets are named by URLs, which only `--download` lets it fetch")
        progress(f"building the scene of {request.task} on the CPU")
        answer = task_process.ask(f"{__name__}_child:build", asked, python, online=options.download)
        members = {name: text.encode("latin-1") for name, text in answer["members"].items()}
        files = [*answer["files"], *request.assets]
        return {"capture": members and str(store(members)), "cause": answer["cause"], "files": files}

    try:
        outcome, _ = task_process.recalled_or_new(options.remember and (request, python, options.download), work_out)
    except AdvisorError as error:
        outcome = {"cause": error}
    if outcome.get("capture"):
        return replace(job, built=outcome["capture"])
    message = f"Its scene was not built, so its config stands in: {task_process.sentence(outcome['cause'])}"
    return replace(job, scene_notes=(Note("assumed", message, _TRY_AGAIN), *job.scene_notes))
