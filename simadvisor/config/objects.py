"""Reading and writing configs that are Python objects: dicts, dataclasses and Isaac Lab's config classes."""

from __future__ import annotations

import argparse
import dataclasses
import os
import types
from typing import Any, Mapping, MutableMapping

from omegaconf import OmegaConf

from simadvisor.config.tree import MAX_DEPTH
from simadvisor.errors import AdvisorError

_MAX_VALUES = 1_000_000
_ABSENT = object()


def to_plain(config: Any) -> Any:
    """Returns a copy that is made of dicts and lists."""
    budget = iter(range(_MAX_VALUES))

    def plain(node: Any, depth: int) -> Any:
        if depth > MAX_DEPTH or next(budget, None) is None:
            raise AdvisorError(f"The config nests over {MAX_DEPTH} deep or holds over {_MAX_VALUES:,} values.")
        if OmegaConf.is_config(node):
            node = OmegaConf.to_container(node, resolve=False)
        elif dataclasses.is_dataclass(node) and not isinstance(node, type):
            # Isaac Lab's `to_dict` names classes and functions as its dumps do.
            names = (field.name for field in dataclasses.fields(node))
            node = node.to_dict() if hasattr(node, "to_dict") else {name: getattr(node, name) for name in names}
        elif isinstance(node, (argparse.Namespace, types.SimpleNamespace)):
            node = vars(node)
        if isinstance(node, Mapping):
            return {key: plain(value, depth + 1) for key, value in node.items()}
        if isinstance(node, (list, tuple)):
            return [plain(value, depth + 1) for value in node]
        return os.fspath(node) if isinstance(node, os.PathLike) else node

    return plain(config, 0)


def write(config: Any, values: Mapping[str, object]) -> None:
    """Sets each dotted key, or none. A dict gains the keys that it lacks; an object must have the attributes."""
    undo: list[tuple[Any, Any, Any]] = []
    for key, value in values.items():
        try:
            _set(config, key.split("."), value, undo)
        except Exception as error:  # A caller's object may raise anything.
            for node, name, old in reversed(undo):
                _put(node, name, old)
            raise AdvisorError(f"`{key}` cannot be set to {value}: {error}") from error


def _set(node: Any, route: list[str], value: object, undo: list[tuple[Any, Any, Any]]) -> None:
    name: Any = int(route[0]) if isinstance(node, (list, tuple)) else route[0]
    if isinstance(node, Mapping):
        old = node.get(name, _ABSENT)
    else:
        old = node[name] if isinstance(node, (list, tuple)) else getattr(node, name)
    if route[1:] and old is not None and old is not _ABSENT:
        _set(old, route[1:], value, undo)
        return
    for part in reversed(route[1:]):
        value = {part: value}
    _put(node, name, value)
    undo.append((node, name, old))


def _put(node: Any, name: Any, value: object) -> None:
    if value is _ABSENT:
        del node[name]
    elif isinstance(node, (MutableMapping, list)):
        node[name] = value
    else:
        setattr(node, name, value)
