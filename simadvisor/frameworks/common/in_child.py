"""What runs in the Python that has a task's framework. It needs only the standard library; see `task_process.py`."""

from __future__ import annotations

import contextlib
import importlib
import importlib.util
import os
import socket
import sys
import sysconfig
import traceback
from importlib.machinery import ModuleSpec, PathFinder
from typing import Any, Collection, Iterator

from simadvisor.support import projects
from simadvisor.support.paths import PACKAGE

_LENT = ("omegaconf", "hydra", "antlr4", "yaml", "packaging")  # What reading a config needs. They run on any Python.
_NOT_FILES = ("/proc/", "/sys/", "/dev/")


class Refusal(BaseException):
    """A reason to give up, in words for the user. A task's `except Exception` must not swallow it."""


class Inert:
    """Stands in for anything of a renderer's or a simulator's: it takes any call or attribute, and holds nothing."""

    __name__ = "Inert"  # It may be taken for a class.

    def __init__(self, *_: Any, **__: Any) -> None:
        pass

    def __getattr__(self, name: str) -> Inert:
        if name.startswith("__"):
            raise AttributeError(name)
        return Inert()

    def __call__(self, *_: Any, **__: Any) -> Inert:
        return Inert()

    __getitem__ = __or__ = __ror__ = __call__  # The last two are for annotations.

    def __iter__(self) -> Iterator[Any]:
        return iter(())

    def __mro_entries__(self, _: object) -> tuple[()]:
        return ()


class _Lender:
    """Finds some libraries where the parent has them, if this Python lacks them."""

    def __init__(self, path: list[str]) -> None:
        self._path = path

    def find_spec(self, name: str, *_: Any) -> ModuleSpec | None:
        return PathFinder.find_spec(name, self._path) if name in _LENT else None


def importable(packages: Collection[str]) -> list[str]:
    return [name for name in packages if name in sys.modules or importlib.util.find_spec(name)]


def answers(function: str, request: dict[str, Any], online: bool, parents_path: list[str]) -> Iterator[dict[str, Any]]:
    """Yields the better and better answers of a generator, "module:name", or one that holds only an `error`."""
    module, _, name = function.partition(":")
    sys.meta_path.append(_Lender(parents_path))
    try:
        if not online:
            sys.addaudithook(_refuse_network)
            _refuse_omniverse()
        yield from getattr(importlib.import_module(module), name)(request)
    except (Exception, Refusal, SystemExit) as error:
        yield {"error": reason(error)}


def reason(error: BaseException) -> str:
    if isinstance(error, Refusal):
        return str(error)
    frames = traceback.extract_tb(error.__traceback__)
    theirs = [one for one in frames if not one.filename.startswith((str(PACKAGE), "<"))]
    where = f" ({theirs[-1].filename}, line {theirs[-1].lineno})" if theirs else ""
    said = str(error).partition(" was raised from the environment creator")[0]
    return f"{type(error).__name__}: {said[:600].strip()}{where}"


def _refuse_network(event: str, arguments: tuple[Any, ...]) -> None:
    connects = event == "socket.connect" and arguments[0].family in (socket.AF_INET, socket.AF_INET6)
    if connects or event == "socket.getaddrinfo":
        raise OSError("simadvisor runs a task's code without the network, so download its files first")


def _refuse_omniverse() -> None:
    """Its client's connections are not Python's. Isaac Lab asks it for any missing file, such as a texture."""
    client: Any = Inert()
    client.stat = lambda *_: ("unreachable", None)
    sys.modules["omni.client"] = client
    with contextlib.suppress(ImportError):
        vars(importlib.import_module("omni"))["client"] = client


def forget_simadvisor() -> None:
    """Some of our packages are empty here, and a task's module may import the real ones."""
    for name in [name for name in sys.modules if name.partition(".")[0] == "simadvisor"]:
        del sys.modules[name]


def import_module(module: str) -> None:
    """Takes a name or a path."""
    if module.endswith(".py"):
        folder, name = os.path.split(os.path.abspath(module))
        sys.path.insert(0, folder)
        module = name[: -len(".py")]
    importlib.import_module(module)


class UsedFiles:
    """The code and data that a task uses. Make it before the task is imported."""

    def __init__(self) -> None:
        self._read: set[str] = set()
        self._written: set[str] = set()
        sys.addaudithook(self._audit)

    def paths(self, modules: Collection[str]) -> list[str]:
        """Includes files that were looked for in vain, and all the loaded code of the packages of `modules`."""
        standard, packages = (sysconfig.get_path(name) + os.sep for name in ("stdlib", "purelib"))
        own = {one for one in self._read if one.startswith(packages) or not one.startswith((standard, *_NOT_FILES))}
        return sorted(own.union(projects.all_code(set(filter(None, map(projects.file_of, modules))))) - self._written)

    def _audit(self, event: str, arguments: tuple[Any, ...]) -> None:
        if event == "open" and isinstance(arguments[0], (str, os.PathLike)):
            path = os.path.abspath(os.fsdecode(arguments[0]))
            if arguments[2] & (os.O_WRONLY | os.O_RDWR):
                self._written.add(path)
            elif not path.endswith((".py", ".pyc")):
                self._read.add(path)
