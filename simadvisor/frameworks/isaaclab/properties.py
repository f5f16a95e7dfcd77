"""The blocks of properties in a spawner's config, such as `rigid_props`."""

from __future__ import annotations

from typing import Any, Sequence

from simadvisor.config.view import ConfigView
from simadvisor.frameworks.common import fields


def blocks_of(spawns: Sequence[ConfigView], key: str, partial: bool = False) -> list[ConfigView]:
    """Returns a kind of properties. From Lab 3 on it may be a list of blocks, or such lists by prim pattern.

    What is set on only some prims is left as the file has it, unless `partial` asks for it too.
    """
    node = next((spawn.sub(key) for spawn in spawns if fields.given(spawn, key)), None)
    if node is None or not node.is_mapping():
        return node.children() if node else []
    by_pattern = [child for child in node.children() if not child.name.isidentifier()]
    if not by_pattern:
        return [node]
    return [block for child in by_pattern if partial or child.name.strip("/(.*)?") == "" for block in child.children()]


def flag_in(blocks: Sequence[ConfigView], key: str, default: Any = None) -> Any:
    return next((block.flag(key) for block in blocks if fields.given(block, key)), default)
