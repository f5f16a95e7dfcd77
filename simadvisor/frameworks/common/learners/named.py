"""Finds settings by their usual names, in a config whose layout is unknown."""

from __future__ import annotations

import re
from typing import Iterable, Iterator, NamedTuple

from simadvisor.config.view import ConfigView
from simadvisor.errors import AdvisorError


class Named(NamedTuple):
    block: ConfigView
    key: str
    value: int

    @property
    def path(self) -> str:
        return self.block.path(self.key)


def keys_named(block: ConfigView, pattern: str) -> list[str]:
    """`pattern` is in lower case and has no underscores, so it fits `batch_size` and `batchSize` alike."""
    node = block.raw()
    names = map(str, node) if hasattr(node, "keys") else ()
    return [name for name in names if re.fullmatch(pattern, re.sub("[_-]", "", name.lower()))]


def counts_named(blocks: Iterable[ConfigView], pattern: str) -> Iterator[Named]:
    """Passes over what is not a positive count, since the key may mean something else."""
    for block in blocks:
        for key in keys_named(block, pattern):
            try:
                value = block.count(key)
            except AdvisorError:
                continue
            if value:
                yield Named(block, key, value)
