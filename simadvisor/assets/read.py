"""Reads any asset file into the one model."""

from __future__ import annotations

from pathlib import Path
from typing import Sequence

from simadvisor.assets.locate import Finder
from simadvisor.assets.model import Asset


def read(
    path: Path,
    *,
    search_dirs: Sequence[Path] = (),
    isolate_usd: bool = False,
    asset_root: str | Path | None = None,
    download: bool = False,
) -> Asset:
    """Returns the asset as authored, in metres, Z up."""
    from simadvisor.assets.usd.reader import read_usd

    return read_usd(Path(path), Finder(tuple(map(Path, search_dirs)), asset_root, download))
