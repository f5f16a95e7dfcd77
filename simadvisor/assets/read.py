"""Reads any asset file into the one model."""

from __future__ import annotations

from pathlib import Path
from typing import Sequence

from simadvisor.assets import xml
from simadvisor.assets.locate import Finder
from simadvisor.assets.meshes import reader as meshes
from simadvisor.assets.model import Asset
from simadvisor.assets.urdf import read_urdf


def read(
    path: Path,
    *,
    search_dirs: Sequence[Path] = (),
    isolate_usd: bool = False,
    asset_root: str | Path | None = None,
    download: bool = False,
) -> Asset:
    """Returns the asset as authored, in metres, Z up."""
    path = Path(path)
    finder = Finder(tuple(map(Path, search_dirs)), asset_root, download)
    if path.suffix.lower() in meshes.SUFFIXES:
        return meshes.read_lone_mesh(path)
    if path.suffix.lower() == ".urdf":
        return read_urdf(path, xml.parse(path), finder)
    from simadvisor.assets.usd.reader import read_usd

    return read_usd(path, finder)
