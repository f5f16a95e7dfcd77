"""Wraps a host's functions, without importing its modules any sooner than the host does."""

from __future__ import annotations

import functools
import importlib.util
import inspect
import sys
from importlib.machinery import ModuleSpec
from types import ModuleType
from typing import Any, Callable

_MARK = "_simadvisor_wrapped"


def when_imported(name: str, act: Callable[[ModuleType], None]) -> None:
    """Calls `act` with the module, now or as soon as it is imported. `act` must not raise."""
    if name in sys.modules:
        act(sys.modules[name])
    else:
        sys.meta_path.insert(0, _Watcher(name, act))


def wrap(owner: Any, name: str, around: Callable[..., Any]) -> None:
    """Replaces a function, method or class method by `around(original, *args, **kwargs)`, unless that was done."""
    found = inspect.getattr_static(owner, name)
    of_class = isinstance(found, classmethod)
    original = found.__func__ if of_class else getattr(owner, name)
    if getattr(original, _MARK, False):
        return

    @functools.wraps(original)
    def wrapper(*args: Any, **kwargs: Any) -> Any:
        return around(original, *args, **kwargs)

    setattr(wrapper, _MARK, True)
    setattr(owner, name, classmethod(wrapper) if of_class else wrapper)


class _Watcher:
    """A finder that lets the others find one module, acts once that has run, and then steps aside."""

    def __init__(self, name: str, act: Callable[[ModuleType], None]) -> None:
        self._name, self._act, self._finding = name, act, False

    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        if name != self._name or self._finding:
            return None
        self._finding = True
        try:
            spec = importlib.util.find_spec(name)
        finally:
            self._finding = False
        if spec is not None and hasattr(spec.loader, "exec_module"):
            spec.loader = _ThenAct(spec.loader, self._done)  # type: ignore[assignment]
        return spec

    def _done(self, module: ModuleType) -> None:
        if self in sys.meta_path:
            sys.meta_path.remove(self)
        self._act(module)


class _ThenAct:
    """Stands in for a loader only while its module runs."""

    def __init__(self, loader: Any, act: Callable[[ModuleType], None]) -> None:
        self._loader, self._act = loader, act

    def __getattr__(self, name: str) -> Any:
        return getattr(self._loader, name)

    def exec_module(self, module: ModuleType) -> None:
        module.__loader__ = self._loader
        if module.__spec__ is not None:
            module.__spec__.loader = self._loader
        self._loader.exec_module(module)
        self._act(module)
