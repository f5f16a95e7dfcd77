"""Keeps a task from the renderer and the network, and notes the files that it depends on."""

from __future__ import annotations

import os
import re
import socket
import sys
import sysconfig
from typing import Any, Iterator

_FRAMEWORK = ("mani_skill", "sapien")
_NOT_FILES = ("/proc/", "/sys/", "/dev/")


class Refusal(BaseException):
    """A reason to give up, in words for the user. A task's `except Exception` must not swallow it."""


class _Inert:
    """Stands in for anything of the renderer's: it takes any call or attribute, and holds nothing."""

    def __init__(self, *_: Any, **__: Any) -> None:
        pass

    def __getattr__(self, name: str) -> _Inert:
        if name.startswith("__"):
            raise AttributeError(name)
        return _Inert()

    def __call__(self, *_: Any, **__: Any) -> _Inert:
        return _Inert()

    def __getitem__(self, _: Any) -> _Inert:
        return _Inert()

    def __iter__(self) -> Iterator[Any]:
        return iter(())


def replace_renderer() -> None:
    """Even a material needs a Vulkan device. Call this before ManiSkill is imported, which keeps its own references."""
    import sapien

    names = [name for name in dir(sapien.render) if name.startswith("Render")]
    inert = {id(getattr(sapien.render, name)): type(name, (_Inert,), {}) for name in names}
    for name, module in list(sys.modules.items()):
        if name.partition(".")[0] == "sapien":
            for attribute, value in list(vars(module).items()):
                if id(value) in inert:
                    setattr(module, attribute, inert[id(value)])

    entity = sapien.Entity
    find, add = entity.find_component_by_type, entity.add_component
    entity.find_component_by_type = lambda self, cls: cls() if issubclass(cls, _Inert) else find(self, cls)
    entity.add_component = lambda self, component: self if isinstance(component, _Inert) else add(self, component)
    sapien.Scene.render_system = property(lambda _: _Inert())


def refuse_network() -> None:
    def audit(event: str, arguments: tuple[Any, ...]) -> None:
        connects = event == "socket.connect" and arguments[0].family in (socket.AF_INET, socket.AF_INET6)
        if connects or event == "socket.getaddrinfo":
            raise OSError("simadvisor builds a task without the network, so download its files first")

    sys.addaudithook(audit)


def refuse_downloads(task: str) -> None:
    """ManiSkill offers to fetch what a task or a robot lacks, and with one variable set it does not even ask."""
    from mani_skill.utils import download_asset
    from mani_skill.utils.registration import REGISTERED_ENVS

    def refuse(question: object = "", *_: Any, **__: Any) -> None:
        robots = re.findall(r"^Robot (\S+)", str(question))
        wanted = robots or getattr(REGISTERED_ENVS.get(task), "asset_download_ids", None) or ["NAME"]
        commands = " and ".join(f"`python -m mani_skill.utils.download_asset {name}`" for name in wanted)
        raise Refusal(f"it needs assets that are not on this disk, and simadvisor never downloads them. Run {commands}")

    download_asset.prompt_yes_no = download_asset.download = refuse


class UsedFiles:
    """The code and data that a task uses. Make it once ManiSkill is imported, and before the task is."""

    def __init__(self) -> None:
        from sapien.wrapper.actor_builder import CollisionShapeRecord

        self._libraries = {name.partition(".")[0] for name in sys.modules} - set(_FRAMEWORK)
        self._read: set[str] = set()
        self._written: set[str] = set()
        self._records: list[Any] = []  # SAPIEN opens a collision mesh itself, unseen by Python.
        sys.addaudithook(self._audit)
        make = CollisionShapeRecord.__init__

        def noting(record: Any, *arguments: Any, **named: Any) -> None:
            make(record, *arguments, **named)
            self._records.append(record)

        CollisionShapeRecord.__init__ = noting

    def paths(self) -> list[str]:
        """Includes files that were looked for in vain."""
        modules = [one for name, one in list(sys.modules.items()) if name.partition(".")[0] not in self._libraries]
        code = {getattr(module, "__dict__", {}).get("__file__") for module in modules}
        meshes = {os.fspath(record.filename) for record in self._records}
        found = {os.path.abspath(path) for path in code | meshes | self._read if path and isinstance(path, str)}
        standard, packages = (sysconfig.get_path(name) + os.sep for name in ("stdlib", "purelib"))
        own = (path for path in found if path.startswith(packages) or not path.startswith((standard, *_NOT_FILES)))
        return sorted(set(own) - self._written)

    def _audit(self, event: str, arguments: tuple[Any, ...]) -> None:
        if event == "open" and isinstance(arguments[0], (str, os.PathLike)):
            path = os.path.abspath(os.fsdecode(arguments[0]))
            if arguments[2] & (os.O_WRONLY | os.O_RDWR):
                self._written.add(path)
            elif not path.endswith((".py", ".pyc")):
                self._read.add(path)
