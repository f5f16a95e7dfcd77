"""A task by the name that its training command takes, in a framework that keeps a registry of tasks.

Its config is made by running Python, so a child process loads it. That happens only for a task that the user names.
"""

from __future__ import annotations

import json
import os
import re
from dataclasses import replace
from pathlib import Path
from typing import Any, Callable, Sequence

from simadvisor.config.python import Project
from simadvisor.config.view import Context
from simadvisor.errors import AdvisorError, did_you_mean
from simadvisor.frameworks import maniskill, registry, targets
from simadvisor.frameworks.base import Framework, TaskRegistry
from simadvisor.frameworks.common import releases, repositories, task_process
from simadvisor.frameworks.common.task_process import Answer
from simadvisor.frameworks.gym.legged_gym.repository import project_around
from simadvisor.frameworks.maniskill.build import MANI_SKILL, PYTHON_VARIABLE
from simadvisor.frameworks.maniskill.settings import is_stock
from simadvisor.job.model import BuildRequest, Job
from simadvisor.job.options import Options
from simadvisor.job.settings import NUM_ENVS_FLAG
from simadvisor.support import shell
from simadvisor.support.notes import Note

_NAME = re.compile(r"(?:(\w[\w.]+|.+\.py):)?(\w[\w./-]*)")
_LOAD = "simadvisor.frameworks.common.registered:load"
_MOST_LISTED = 100
_PASSING = ("_", "OLDPWD", "SHLVL")  # Variables that change from one command to the next.
_NAME_PYTHON = "Name the Python that you train with: `--python PATH`."


class NamedTask:
    """One command's target, overrides and `--task`, as far as they may name such a task."""

    def __init__(self, target: str, overrides: Sequence[str], task: str | None, options: Options) -> None:
        chosen = [word.partition("=")[2] for word in overrides if word.startswith("task=")]
        self._target, self._task, self._options = target, task or next(reversed(chosen), None), options
        self._overrides = [word for word in overrides if not re.match("task=|hydra.*=", word)]
        self._repository: str | None = None
        self._registries = {one: one.tasks for one in registry.FRAMEWORKS if one.tasks}

    def load(self, progress: Callable[[str], None], from_config: Callable[[Any, Context], Job]) -> Job | None:
        """Returns None if the target is of another kind."""
        match = self._may_name_one() and _NAME.fullmatch(self._task or self._target)
        if not match:
            return None
        (module, name), overrides = match.groups(), targets.without_advisor(self._overrides)
        request = {"task": name, "modules": [module] if module else [], "overrides": overrides}
        found = self._ask({**request, "repository": self._repository, "library": self._options.rl_library}, progress)
        if found is None:
            return None
        framework, answer = found
        targets.apply_overrides(answer["config"], answer["left"], name)
        ran = f"{name} was loaded by {framework.title}, which ran its code in a child process. {answer['learner']}"
        notes = (Note("assumed", ran.strip(), "Choose the learner with `--rl-library`." if answer["learner"] else ""),)
        context = Context(answer["file"] and Path(answer["file"]), task=name, overrides=tuple(overrides), notes=notes)
        with releases.installed_in(answer["path"]):
            job = from_config(answer["config"], context)
        if self._options.num_envs and framework.count_flag_wins:  # The training command's flag would undo an override.
            job = replace(job, settings=replace(job.settings, count_flag=NUM_ENVS_FLAG))
        job = replace(job, to_build=BuildRequest(name, tuple(answer["modules"]), json.dumps(answer)), by_name=True)
        words = (self._target, f"task={self._task}") if self._repository else (self._task or self._target,)
        return job.named_by((*words, *overrides))

    def _may_name_one(self) -> bool:
        """Finds any repository whose tasks are in a registry. Raises AdvisorError if none of them is named."""
        path = Path(os.path.expanduser(self._target))
        if not os.path.exists(path):
            is_path = re.search(r"/|\.[A-Za-z]\w*$", self._target.rpartition(":")[2])
            return not (self._task or is_path or self._target in targets.samples())
        if not (os.path.isdir(path) or path.suffix == ".py"):
            return False
        project = Project(path) if os.path.isdir(path) else project_around(Path(os.path.abspath(path)))
        has_others = targets.is_composed(path) or bool(targets.taken_by(self._target, self._task))
        if has_others and not self._task:
            return False
        imported = repositories.simulators(project)
        for framework, tasks in self._registries.items():
            found = repositories.registrations(project, tasks.mark) if tasks.package in imported else {}
            ids = sorted({name for names in found.values() for name in names if name})
            if not found or (has_others and self._task not in ids):
                continue
            if not self._task:
                listed = "".join(f"\n  {name}" for name in ids[:_MOST_LISTED]) + "\n  ..." * (len(ids) > _MOST_LISTED)
                which = f" It registers these:{listed}" if ids else ""
                raise AdvisorError(f"{self._target}: name one of its {framework.title} tasks with `--task ID`.{which}")
            self._repository, self._registries = str(project.root), {framework: tasks}
            return True
        # `--task ID` alone may be typed in any folder, as for a training command.
        is_stock_name = any(tasks.stock_word in (self._task or "") for tasks in self._registries.values())
        return self._target == "." and bool(self._task) and not has_others and (is_stock_name or not imported)

    def _ask(self, request: Answer, progress: Callable[[str], None]) -> tuple[Framework, Answer] | None:
        """Returns the framework that has the task, and what its child was asked and answered. None is for another."""
        options, name, names = self._options, request["task"], []
        python = task_process.interpreter(options.python)
        meant = [one for one, tasks in self._registries.items() if self._repository or tasks.stock_word in name]
        has = task_process.importable(python, [MANI_SKILL, *(one.package for one in self._registries.values())])
        installed = [one for one, tasks in self._registries.items() if tasks.package in has]
        has_maniskill = MANI_SKILL in has or (PYTHON_VARIABLE in os.environ and not options.python)
        is_unneeded = not installed and (options.scene or options.assets)  # They stand in for its build.
        may_be_its = has_maniskill or is_unneeded or is_stock(name)
        taker = targets.taken_by(self._target, self._task)
        if taker and not meant and (may_be_its or taker is not maniskill.FRAMEWORK):
            return None
        for framework in [one for one in installed if one in meant] or installed:
            asked = {**request, **vars(self._registries[framework])}
            answer = _loaded(asked, framework, python, options.remember and not options.fail_on, progress)
            if "config" in answer:
                return framework, {**asked, **answer}
            names += answer["names"]
        raise AdvisorError(self._why_not_found(name, names, installed, [one for one in meant if one not in installed]))

    def _why_not_found(self, name: str, names: list[str], installed: list[Framework], lacking: list[Framework]) -> str:
        python, samples = self._options.python or "this Python", targets.samples()
        if lacking:
            return f"{name} needs {lacking[0].title}, which {python} lacks. {_NAME_PYTHON}"
        if installed:
            where = "" if self._repository else " For a task of your own, give its repository: `REPO --task ID`."
            subject = " or ".join(one.title for one in installed)
            return f"{name}: no such file, or task of {subject}.{did_you_mean(name, names) or where}"
        titles = ", ".join(one.title for one in self._registries)
        lack = f" If it is a task of {titles} or ManiSkill, {python} lacks that. {_NAME_PYTHON}"
        hint = did_you_mean(name, samples) or f"{lack} The samples are {', '.join(samples)}."
        return f"{name}: no such file or folder.{hint}"


def _loaded(asked: Answer, framework: Framework, python: str, keep: bool, progress: Callable[[str], None]) -> Answer:
    def work_out() -> Answer:
        progress(f"loading {asked['task']} in {framework.title}, which runs its code")
        return task_process.ask(_LOAD, asked, python, lean=framework.name)

    variables = {name: value for name, value in sorted(os.environ.items()) if name not in _PASSING}  # It may read any.
    key = asked, python, task_process.search_path(python, asked["modules"]), variables, os.getcwd()
    try:
        return task_process.recalled_or_new(keep and key, work_out, lambda answer: "config" in answer)[0]
    except AdvisorError as error:
        raise AdvisorError(f"{asked['task']} could not be loaded: {task_process.sentence(error)}") from error


def running_words(tasks: TaskRegistry, class_file: str, context: Context) -> tuple[str, ...]:
    """Returns the target and the overrides that give `check` the task of a running script."""
    root, module = repositories.module_of(Path(class_file))
    package, task = module.partition(".")[0], str(context.task)
    folder = Path(root, package) if "." in module else root
    target = [task] if package in (tasks.package, f"{tasks.package}_tasks") else [str(folder), f"task={task}"]
    # Hydra is not shown those that the framework applies itself.
    typed = (word for word in (*context.argv, *context.overrides) if "=" in word)
    keys = ("env", "agent", *tasks.selectors)
    return (*target, *dict.fromkeys(word for word in typed if re.split("[.=]", word.lstrip("+~"))[0] in keys))


def refuse_repository(target: str, cause: AdvisorError) -> None:
    """Raises AdvisorError that says what to do, if a target in which no task was found is a project of Python."""
    path = Path(os.path.abspath(os.path.expanduser(target)))
    project = project_around(path)
    if not ((os.path.isdir(path) or path.suffix == ".py") and project.files):
        return
    imported = repositories.simulators(project)
    titles = [one.title for one in registry.FRAMEWORKS if one.tasks and one.tasks.package in imported]
    if titles:
        script = os.path.relpath(repositories.first_script(project) or "train.py")
        raise AdvisorError(
            f"{target} uses {titles[0]} but registers no task with it, so its scene and capacities exist only once it "
            "runs. Put `simadvisor run --` before your training command, which is then sized and guarded:\n  "
            f"{shell.join(['simadvisor', 'run', '--', 'python', script])} ARGUMENTS"
        )
    how = "Name a ManiSkill task with its module, as in `FILE.py:ID`." if MANI_SKILL in imported else cause
    raise AdvisorError(f"{target}: no task that simadvisor can read was found in this project. {how}")
