"""How a new asset names other files, and the original that it was written from."""

from __future__ import annotations

import contextlib
import os
import re
from pathlib import Path
from typing import Mapping

MARK = "Written by `simadvisor fix` from "
_HEADER = re.compile(rf"""{MARK}(.*?)((?:{{[^{{}}]*=[^{{}}]*}})*)\.(?: -->|["']+$)""", re.MULTILINE)


def followed(path: Path) -> Path:
    """Returns a path that means the same to every reader, which one with `..` after a linked folder does not."""
    is_plain = os.path.realpath(path) == os.path.realpath(os.path.abspath(path))
    return path if is_plain else Path(os.path.realpath(path.parent), path.name)


def relative(path: Path, target: Path) -> str:
    """Returns how the file `target` names another: by a relative path if one holds, so that the two can be moved.

    After a linked folder, USD and MuJoCo take `..` by the text of the path, and other readers by following the link.
    """
    path, homes = followed(path), _spellings(target.parent)
    for home in homes:
        with contextlib.suppress(ValueError):  # It is on another drive.
            way = os.path.relpath(path, home)
            if all(os.path.realpath(os.path.normpath(one / way)) == os.path.realpath(path) for one in homes):
                return Path(way).as_posix()
    return Path(os.path.abspath(path)).as_posix()


def meshes_of(target: Path) -> Path:
    return target.with_name(f"{target.stem}_meshes")


def header(original: str, variants: Mapping[str, str]) -> str:
    return f"{MARK}{original}{_chosen(variants)}."


def is_of_another(file: Path, text: str, original: Path, variants: Mapping[str, str]) -> bool:
    """Whether the header in a file's text names another robot. A copy of a copy has several, and its own is last."""
    headers = _HEADER.findall(text)
    if not headers or os.path.realpath(file) == os.path.realpath(original):
        return False
    named, chosen = headers[-1]
    ways = (named, re.sub("- (?=-)", "-", named))  # An XML comment cannot hold `--`.
    places = {os.path.realpath(os.path.normpath(home / way)) for home in _spellings(file.parent) for way in ways}
    return os.path.realpath(original) not in places or chosen != _chosen(variants)


def _chosen(variants: Mapping[str, str]) -> str:
    return "".join(f"{{{name}={choice}}}" for name, choice in sorted(variants.items()))


def _spellings(folder: Path) -> list[Path]:
    """Returns a folder as it was given, as it really is, and as the shell has it if its own folder is linked."""
    found, shell = [folder, Path(os.path.realpath(folder))], os.environ.get("PWD", "")
    with contextlib.suppress(ValueError):  # It is not below the working folder.
        found += (
            [Path(shell) / folder.relative_to(Path.cwd())] if shell and os.path.realpath(shell) == os.getcwd() else []
        )
    return found
