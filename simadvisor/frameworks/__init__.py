"""From a config to a Job.

Each adapter is a module with `recognises(view) -> bool` and `read(view, context) -> Job`.
"""

from __future__ import annotations

import importlib
from dataclasses import replace
from typing import Any, Sequence

from simadvisor.config.view import ConfigView, Context
from simadvisor.frameworks import editors
from simadvisor.job.model import Job
from simadvisor.scene import capture_file
from simadvisor.support.projects import folders_of

__all__ = ["from_config", "load"]

# The most particular first. They are imported one at a time, since the plugin's start-up time counts.
_ADAPTERS = ("oige", "isaacgymenvs", "legged_gym", "isaaclab", "scene_file", "maniskill", "generic")


def load(target: str | None, overrides: Sequence[str] = (), task: str | None = None, backend: str | None = None) -> Job:
    """Returns the job of a Hydra folder, repository, YAML file, capture, stage, robot file or sample.

    With no target, that is the default sample; or the working folder, if `task` names one of its tasks.
    """
    from simadvisor.frameworks import capture, stage, targets
    from simadvisor.frameworks.maniskill import recipe

    if target and not task and recipe.is_id(target):
        return recipe.load(target, targets.without_advisor(overrides))
    target = "." if task and target is None else target
    if source := targets.python_source(target):
        from simadvisor.frameworks.legged_gym import repository

        own = targets.without_advisor(overrides)
        job = repository.load(source, task, own).found_in([str(source if source.is_dir() else source.parent)])
        return _named(job, (str(target), *own, *([f"task={task}"] if task else [])))
    path = targets.find(target)
    if task:
        overrides = [targets.task_override(path, task), *overrides]
    words = (target or targets.DEFAULT_SAMPLE, *targets.without_advisor(overrides))
    if capture_file.is_capture(path):
        return replace(capture.read(path, overrides, from_config), target=words)
    if not targets.is_config(path):
        return _named(stage.read(path, overrides).found_in(folders_of([path])), words)
    config, context = targets.read(path, overrides)
    return _named(from_config(config, replace(context, backend=backend)), words)


def _named(job: Job, words: tuple[str, ...]) -> Job:
    return replace(job, target=words, editor=replace(job.editor, words=words))


def from_config(config: Any, context: Context | None = None) -> Job:
    """Returns the job of a DictConfig or a plain dict, which is left as it is."""
    context = context or Context()
    view = ConfigView(config, context.file)
    for name in _ADAPTERS:
        adapter = importlib.import_module(f"{__name__}.{name}")
        if adapter.recognises(view) or (name == "generic" and context.backend):
            job: Job = adapter.read(view, context)
            found = editors.of_config(name, view, context, job, lambda changed: from_config(changed, context))
            return replace(job, notes=context.notes + job.notes, editor=found).found_in(folders_of([context.file]))
    from simadvisor.frameworks.generic.choices import require_groups

    require_groups(view, context)
    raise view.error("", "is not that of a known framework, holds no PhysX buffer setting and is not a scene file")
