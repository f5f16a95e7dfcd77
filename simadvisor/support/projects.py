"""The user's project: which folders belong to it, and which of the loaded code is its own."""

from __future__ import annotations

import contextlib
import os
import re
import sys
import sysconfig
import tempfile
from pathlib import Path
from typing import Collection, Iterable, Iterator

_INSTALLED = {"site-packages", "dist-packages"}
_GENERATED = "_remote_module_non_scriptable"  # PyTorch writes it into a new temporary folder at every start.
_NOT_THE_USERS = ("simadvisor", "hydra_plugins", _GENERATED)
_DATA_FILE = re.compile(r"""["'}]/?([\w./-]{1,200}\.(?:json|ya?ml|toml|ini|cfg|csv|txt|np[yz]|pkl))["']""")


def checkout_of(folder: Path) -> Path | None:
    """Returns the root of the git checkout that holds an absolute folder."""
    return next((one for one in (folder, *folder.parents) if os.path.exists(one / ".git")), None)


def upwards(folder: str | Path) -> list[Path]:
    """Returns a folder and those above it, up to its checkout's root. Outside one, it stops under any common place."""
    start = Path(os.path.realpath(folder))
    folders, root = [start, *start.parents], checkout_of(start)
    if root:
        return folders[: folders.index(root) + 1]
    places = [Path(os.path.realpath(one)) for one in (os.path.expanduser("~"), tempfile.gettempdir())]
    common = {above for place in places for above in (place, *place.parents)}
    return [start, *(one for one in start.parents if one not in common)]


def same_project(one: str | Path, other: str | Path) -> bool:
    """Whether two folders are in one checkout or, outside any, whether one holds the other."""
    first, second = upwards(one), upwards(other)
    root = checkout_of(first[0])
    return root == checkout_of(second[0]) and bool(root or first[0] in second or second[0] in first)


def folders_of(files: Iterable[object]) -> tuple[str, ...]:
    """Returns the folders of those files that are the user's own. Anything but a path is left out."""
    own = (os.path.realpath(file) for file in files if isinstance(file, (str, Path)) and not _is_installed(str(file)))
    return tuple(dict.fromkeys(map(os.path.dirname, own)))


def file_of(module: str) -> str | None:
    """Returns the file of a module if it is loaded. `getattr` could wake a lazy one."""
    file = getattr(sys.modules.get(module), "__dict__", {}).get("__file__")
    return file if isinstance(file, str) else None


def own_code() -> tuple[str, ...]:
    """Returns the loaded files that no installer put in place."""
    return tuple(sorted({file for _, file in _loaded() if not _is_installed(file)}))


def search_path() -> tuple[str, ...]:
    """Returns the folders in which Python looks for modules."""
    generated = os.path.dirname(file_of(_GENERATED) or "")
    return tuple(folder for folder in map(os.path.abspath, sys.path) if folder != generated)


def all_code(in_full: Collection[str]) -> tuple[str, ...]:
    """Returns the files on which this process's behaviour rests.

    An installed package is known by its top file alone, which an upgrade replaces, unless it has a file of `in_full`.
    """
    loaded = list(_loaded())
    whole = {name.partition(".")[0] for name, file in loaded if file in in_full}
    installed = (file for name, file in loaded if "." not in name or name.partition(".")[0] in whole)
    return tuple(sorted({*own_code(), *installed, *in_full}))


def data_files(code: Iterable[str], project: str) -> set[str]:
    """Returns the files that a project's code names, and that lie beside it, above it or in the working folder."""
    found, root = set(), upwards(project)[-1]
    for file in (path for path in map(Path, code) if path.suffix == ".py" and root in path.resolve().parents):
        with contextlib.suppress(OSError):
            for name in set(_DATA_FILE.findall(file.read_text(errors="replace"))):
                above = (folder / name for folder in (*upwards(file.parent), Path.cwd()))
                found |= {str(path) for path in (*above, *file.parent.glob(f"*/{name}")) if path.is_file()}
    return found


def _loaded() -> Iterator[tuple[str, str]]:
    """Yields the name and file of each module, except Python's and ours."""
    standard = sysconfig.get_path("stdlib") + os.sep
    for name in list(sys.modules):
        file = file_of(name)
        if not file or name.partition(".")[0] in _NOT_THE_USERS or not os.path.isfile(file):
            continue
        if _is_installed(file) or not file.startswith(standard):
            yield name, os.path.abspath(file)


def _is_installed(file: str) -> bool:
    return not _INSTALLED.isdisjoint(file.replace("\\", "/").split("/"))
