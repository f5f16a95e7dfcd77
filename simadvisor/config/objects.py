"""Reading configs that are Python objects: dicts, dataclasses and Isaac Lab's config classes."""

from __future__ import annotations

import argparse
import dataclasses
import os
import types
from typing import Any, Mapping

from omegaconf import OmegaConf

from simadvisor.config.tree import MAX_DEPTH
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
