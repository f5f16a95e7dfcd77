"""From a config to a Job. `base.py` says what a framework's adapter gives, and `registry.py` lists the adapters."""

from __future__ import annotations

from dataclasses import replace
from typing import Any, Callable, Sequence

from simadvisor.config.view import ConfigView, Context
from simadvisor.errors import AdvisorError
from simadvisor.frameworks import by_name, capture, generic, registry, stage, targets
from simadvisor.frameworks.base import Framework
from simadvisor.job.model import Job
from simadvisor.job.options import Options
from simadvisor.scene import capture_file
from simadvisor.support.projects import folders_of

__all__ = ["from_config", "load"]


def load(
    target: str | None,
    overrides: Sequence[str] = (),
    task: str | None = None,
    options: Options | None = None,
    progress: Callable[[str], None] = lambda _: None,
) -> Job:
    """Returns the job of a task's ID, repository, Hydra folder, YAML file, capture, stage, robot file or sample.

    With no target, that is the default sample; or the working folder, if `task` names one of its tasks.
    """
    target, options = "." if task and target is None else target, options or Options()
    if target and (job := by_name.NamedTask(target, overrides, task, options).load(progress, from_config)):
        return job
    if options.rl_library:
        raise AdvisorError("`rl_library` picks the learner of a task that is named by its ID. This target has its own.")
    if target and (framework := targets.taken_by(target, task)):
        return framework.load(target, task, targets.without_advisor(overrides))
    try:
        return _from_file(target, overrides, task, options.backend)
    except targets.NoTask as error:
        by_name.refuse_repository(str(target), error)
        raise


def _from_file(target: str | None, overrides: Sequence[str], task: str | None, backend: str | None) -> Job:
    path = targets.find(target)
    if task:
        overrides = [targets.task_override(path, task), *overrides]
    words = (target or targets.DEFAULT_SAMPLE, *targets.without_advisor(overrides))
    if capture_file.is_capture(path):
        return replace(capture.read(path, overrides, from_config), target=words)
    if not targets.is_config(path):
        return stage.read(path, overrides, backend).found_in(folders_of([path])).named_by(words)
    config, context = targets.read(path, overrides)
    return from_config(config, replace(context, backend=backend)).named_by(words)


def from_config(config: Any, context: Context | None = None) -> Job:
    """Returns the job of a DictConfig or a plain dict, which is left as it is."""
    context = context or Context()
    view = ConfigView(config, context.file)
    framework = _recognising(view, context)
    job = framework.read(view, context)
    if context.place:
        job = replace(job, settings=replace(job.settings, place=context.place))
    elif framework.editor:
        words = _live_words(framework, context) if context.live else None
        editor = framework.editor(job.scene, words, view, context, lambda new: from_config(new, context))
        job = replace(job, editor=editor)
    return replace(job, notes=context.notes + job.notes).found_in(folders_of([context.file]))


def _recognising(view: ConfigView, context: Context) -> Framework:
    for framework in registry.FRAMEWORKS:
        if framework.recognises(view):
            return framework
    if context.backend:  # The user has said that it is an app with several simulators.
        return generic.FRAMEWORK
    generic.require_groups(view, context)
    complaint = "is not that of a known framework, holds no PhysX buffer setting and is not a scene file"
    raise targets.NoTask(f"{view.what()} {complaint}.")


def _live_words(framework: Framework, context: Context) -> tuple[str, ...] | None:
    """Returns the target and the overrides that give `check` the task of a running app, if any do."""
    if framework.tasks and not context.file:  # Hydra's config folder is then the framework's own, and holds nothing.
        class_file = framework.class_file(context.task)
        return by_name.running_words(framework.tasks, class_file, context) if class_file else None
    target = context.file or context.config_dir
    own = (word for word in context.overrides if not word.lstrip("+~").startswith(("advisor", "hydra")))
    return (str(target), *own) if target else None
