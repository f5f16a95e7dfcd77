"""Finds the file that a config or another asset names."""

from __future__ import annotations

import os
from dataclasses import dataclass, field
from pathlib import Path
from typing import Sequence


def locate(
    reference: str, *, search_dirs: Sequence[Path] = (), asset_root: str | Path | None = None, download: bool = False
) -> Path | None:
    """Returns the local file for a path or URL, or None if it is out of reach."""
    return Finder(tuple(map(Path, search_dirs)), asset_root, download).find(reference)


@dataclass
class Finder:
    search_dirs: tuple[Path, ...] = ()
    asset_root: str | Path | None = None
    download: bool = False
    tried: list[Path] = field(default_factory=list)

    def find(self, reference: str, referrer: Path | None = None) -> Path | None:
        name = os.path.expanduser(reference.replace("\\", "/")).replace("package://", "")
        parts = name.split("/")
        folders = [*(referrer.absolute().parents if referrer else [Path.cwd()]), *self.search_dirs]
        folders += [Path(self.asset_root)] if self.asset_root else []
        for start in range(len(parts)):
            for folder in folders:
                path = Path(os.path.normpath(folder / "/".join(parts[start:])))
                self.tried.append(path)
                if os.path.isfile(path):
                    return path
        return None
