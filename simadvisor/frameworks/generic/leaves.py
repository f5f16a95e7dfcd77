"""Finds values by their names, in a config whose layout is unknown."""

from __future__ import annotations

import re
from typing import Any, Dict

from simadvisor.config.interpolation import is_interpolated
from simadvisor.config.view import ConfigView

Leaves = Dict[str, Any]  # Values as written, by dotted key.

NOT_TRAINING = re.compile(r"(^|[._])(eval|test|play|val)(uation|idation)?([._]|$)", re.IGNORECASE)


def read_leaves(view: ConfigView) -> Leaves:
    """Returns the app's own values. Hydra's node and ours name capacities and files too."""
    own = ((key, node) for key, node in view.walk() if key.split(".")[0] not in ("hydra", "advisor"))
    return {key: node for key, node in own if not isinstance(node, (dict, list, tuple))}


def section_of(key: str) -> str:
    return key.rpartition(".")[0]


def name_of(key: str) -> str:
    return key.rpartition(".")[2]


def named(leaves: Leaves, pattern: str) -> list[str]:
    return [key for key in leaves if re.fullmatch(pattern, name_of(key), re.IGNORECASE)]


def find(view: ConfigView, leaves: Leaves, pattern: str, near: str) -> str | None:
    """Returns the best key with such a name: for training, followed by others and not a follower, near the block."""

    def rank(key: str) -> tuple[bool, bool, int, int]:
        shared = next((i for i, (a, b) in enumerate(zip(key.split("."), near.split("."))) if a != b), key.count("."))
        return bool(NOT_TRAINING.search(key)), is_interpolated(leaves[key]), -shared, key.count(".")

    for key in sorted(named(leaves, pattern), key=rank):
        view.refuse_redefined(key)
        if view.label(key, "") and not is_interpolated(view.label(key)):
            return key
    return None
