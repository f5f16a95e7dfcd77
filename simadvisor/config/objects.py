"""Reads and writes configs that are Python objects: DictConfigs, dicts, dataclasses and Isaac Lab's config classes."""

from __future__ import annotations

import argparse
import copy
import dataclasses
import os
import types
from typing import Any, Mapping, MutableMapping, cast

from omegaconf import DictConfig, OmegaConf, read_write

from simadvisor.config.tree import MAX_DEPTH
from simadvisor.config.view import ConfigView
from simadvisor.errors import AdvisorError

_MAX_VALUES = 1_000_000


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


_ABSENT = object()


def write(config: Any, values: Mapping[str, object]) -> None:
    """Sets each dotted key. If one cannot be set, it raises AdvisorError and `config` is as it was."""
    if not values:
        return
    if isinstance(config, DictConfig):
        _write_dict_config(config, values)
    else:
        _write_object(config, values)


def _write_dict_config(target: DictConfig, values: Mapping[str, object]) -> None:
    """Each value is first tried on a copy of its surroundings."""
    if any(_passes_a_link(target, key) for key in values):
        # OmegaConf would put a mapping of the one new key in the link's place, or from 2.4 call the app's resolvers.
        view = ConfigView(target)
        target, values = cast(DictConfig, target._get_root()), {view.home(key): values[key] for key in values}
    for is_trial in (True, False):
        for key, value in values.items():
            try:
                with read_write(target):
                    node, rest = _copy_around(target, key) if is_trial else (target, key)
                    OmegaConf.update(node, rest, value, force_add=True)
            except Exception as error:
                raise AdvisorError(f"`{key}` cannot be set to {value}: {str(error).splitlines()[0]}") from error


def _copy_around(config: DictConfig, key: str) -> tuple[DictConfig, str]:
    """Returns a copy of the innermost mapping on the way to a key, and the rest of the key. It keeps its flags."""
    first, _, rest = key.partition(".")
    inner = config._get_node(first) if rest and first in config.keys() else None  # noqa: SIM118 - As below.
    if isinstance(inner, DictConfig) and not (inner._is_none() or inner._is_missing()):
        return _copy_around(inner, rest)
    return copy.deepcopy(config), key


def _passes_a_link(config: DictConfig, key: str) -> bool:
    node: Any = config
    for part in key.split(".")[:-1]:
        if OmegaConf.is_list(node) and part.isdecimal() and int(part) < len(node):
            node = node._get_node(int(part))
        elif OmegaConf.is_dict(node) and part in node.keys():  # noqa: SIM118 - `in node` would resolve the value.
            node = node._get_node(part)
        else:
            return False
        if OmegaConf.is_interpolation(node):
            return True
    return False


def _write_object(config: Any, values: Mapping[str, object]) -> None:
    """A dict gains the keys that it lacks; an object must have the attributes."""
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
