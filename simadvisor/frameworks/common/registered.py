"""In the child process: finds a task in its framework's registry or in a project, and loads its config.

A framework's part is the module that its `TaskRegistry` names, with the functions of `Loader`.
"""

from __future__ import annotations

import importlib
import json
import os
import re
import sys
from importlib import metadata
from pathlib import Path
from typing import Any, Collection, Iterator, Protocol, cast
from urllib.parse import urlsplit
from urllib.request import url2pathname

from simadvisor.config.python.project import Project
from simadvisor.frameworks.common import in_child, repositories
from simadvisor.support import projects


class Loader(Protocol):
    def import_tasks(self) -> None:
        """Imports the framework's own tasks, and those that its training command finds by itself."""

    def names(self) -> Collection[str]:
        """Returns the IDs that are registered so far."""

    def config(self, task: str, overrides: list[str], library: str | None) -> dict[str, Any]:
        """Returns the `{env, agent}` tree as `config`, and the overrides that it has yet to be given as `left`.

        It also returns the `module` that defines the task, and as `learner` a sentence on any choice that it made.
        """


def load(request: dict[str, Any]) -> Iterator[dict[str, Any]]:
    """Yields the loader's answer, or the `names` that there are."""
    used, loader = in_child.UsedFiles(), cast(Loader, importlib.import_module(request["loader"]))
    in_child.forget_simadvisor()
    names = find(request, loader)
    if request["task"] not in loader.names():
        yield {"names": names, "files": []}
        return
    answer = loader.config(request["task"], request["overrides"], request["library"])
    files = used.paths([request["package"], answer["module"]])
    yield {**answer, "file": projects.file_of(answer["module"]), "path": sys.path, "files": files}


def find(request: dict[str, Any], loader: Loader) -> list[str]:
    """Imports what registers the task, and returns all the IDs that were seen.

    Of a project that the user has not named, nothing runs unless it holds this very ID.
    """
    task, named = request["task"], request["repository"]
    quoted = rb"[\"']%b[\"']" % re.escape(task.encode())
    seen: list[str] = []

    def modules_in(folder: str) -> list[str]:
        project = Project(Path(folder))
        found = repositories.registrations(project, request["mark"])
        seen.extend(name for ids in found.values() for name in ids if name)
        files = [file for file, ids in found.items() if task in ids][:1]
        unclear = [file for file, ids in found.items() if "" in ids]
        holding = [file for file in unclear if re.search(quoted, file.read_bytes())]
        files = files or holding or (unclear if folder == named else [])
        modules = list(map(repositories.module_of, files))
        if modules:  # The project's other packages may not be installed either.
            sys.path[:0] = dict.fromkeys(root for root, _ in modules)
            others = (repositories.module_of(file)[0] for file in project.files if file.name == "__init__.py")
            sys.path += dict.fromkeys([*others, folder])
        return [name for _, name in modules]

    modules = [*(modules_in(named) if named else ()), *request["modules"]]
    loader.import_tasks()
    if not (named or modules or task in loader.names()):
        modules = next(filter(None, map(modules_in, _own_projects())), [])
    for module in modules:
        in_child.import_module(module)
    return list(dict.fromkeys([*seen, *loader.names()]))


def _own_projects() -> Iterator[str]:
    """Yields the project of the working folder, and those that are installed as editable."""
    yield str(projects.checkout_of(Path.cwd()) or os.getcwd())
    for distribution in metadata.distributions():
        origin = json.loads(distribution.read_text("direct_url.json") or "{}")
        if origin.get("dir_info", {}).get("editable"):
            yield url2pathname(urlsplit(origin["url"]).path)
