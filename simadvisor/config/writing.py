"""Writes values into a DictConfig, a dict or a config object: all of them, or none."""

from __future__ import annotations

import copy
from typing import Any, Mapping, MutableMapping, cast

from omegaconf import DictConfig, OmegaConf, read_write

from simadvisor.config.view import ConfigView
from simadvisor.errors import AdvisorError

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
