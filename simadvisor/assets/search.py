"""The places on this disk where a path may be, most likely first."""

from __future__ import annotations

import os
import re
from pathlib import Path
from typing import Iterator, Sequence
from urllib.parse import unquote

_PACKAGE = re.compile(r"(?:package|model)://|\$\(find(?:-pkg-share)? ([^)]*)\)")
_ABSOLUTE = re.compile(r"/|[A-Za-z]:/")
_LEVELS = 6  # How many folders, from a robot file's own upwards, may be its package's root.
_TAIL = 12  # The most names at the end of a path that are looked for under another folder.


def candidates(reference: str, referrer: Path | None, folders: Sequence[Path], roots: Sequence[Path]) -> Iterator[Path]:
    """Yields where `reference` may be.

    Args:
        reference: A path from any system, or a `file://`, `package://` or `model://` address.
        referrer: The file that names it; None for a config or the command line.
        folders: Other folders that a relative path may start from.
        roots: Folders that may hold any tail of it.
    """
    text = reference.strip().replace("\\", "/")
    if text.startswith("file://"):
        text = re.sub(r"^/(?=[A-Za-z]:)", "", unquote(text[len("file://") :]))
    above = list(referrer.absolute().parents)[:_LEVELS] if referrer else []
    package = _PACKAGE.match(text)
    text = ((package[1] or "") + text[package.end() :]).lstrip("/") if package else os.path.expanduser(text)
    names = [name for name in text.split("/") if name not in ("", ".")]
    if package:
        yield from (folder.joinpath(*names) for folder in (*above, *folders, *roots, *_ros_folders(names[:1])))
        # The package's folder has often been renamed.
        yield from (folder.joinpath(*names[1:]) for folder in (*above, *folders))
    elif _ABSOLUTE.match(text):
        yield Path(text)
        yield from tails(names, above[:3])
    else:
        starts = above[:1] if text.startswith(("./", "../")) else above
        yield from (folder / text for folder in (*starts, *folders, *([] if referrer else [Path()]), *roots))
    yield from tails(names, roots)


def tails(names: Sequence[str], roots: Sequence[Path]) -> Iterator[Path]:
    """Yields each end of a path, longest first, under each root."""
    kept = [name for name in names if name != ".." and ":" not in name][-_TAIL:]
    return (root.joinpath(*kept[start:]) for start in range(len(kept)) for root in roots)


def in_other_case(path: Path) -> Path | None:
    """Finds `link.STL` for `Link.stl`: files made on Windows and macOS often disagree with their robot."""
    try:
        names = sorted(name for name in os.listdir(path.parent) if name.lower() == path.name.lower())
    except (OSError, ValueError):
        return None
    return next((path.parent / name for name in names if os.path.isfile(path.parent / name)), None)


def _ros_folders(package: Sequence[str]) -> Iterator[Path]:
    """Yields the folders that may hold a package, if a ROS workspace is active."""
    for entry in filter(None, os.environ.get("ROS_PACKAGE_PATH", "").split(os.pathsep)):
        yield Path(entry).parent if Path(entry).name in package else Path(entry)
    for entry in filter(None, os.environ.get("AMENT_PREFIX_PATH", "").split(os.pathsep)):
        yield Path(entry) / "share"
