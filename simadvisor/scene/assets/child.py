"""What `assets.process` can have a child process do, beside reading."""

from __future__ import annotations

import sys
from pathlib import Path

from simadvisor.scene.assets.finder import Finder
from simadvisor.scene.assets.read import read_here, usd_reader


def fetch(path: Path, finder: Finder) -> bool:
    """Downloads what an asset refers to, by reading it. Returns whether nothing is left to try again."""
    read_here(path, finder)
    return not finder.interrupted


def loads_usd_from(folder: Path, _: Finder) -> bool:
    """Returns whether the USD in `folder` is the one that loads."""
    usd_reader(folder)
    return folder in Path(sys.modules["pxr"].__path__[0]).parents
