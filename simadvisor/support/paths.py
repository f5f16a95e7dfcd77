"""Where the package, its bundled data and the user's cache are."""

from __future__ import annotations

import contextlib
import os
import stat
import sys
from pathlib import Path
from typing import Literal, get_args

PACKAGE = Path(__file__).resolve().parents[1]
# A wheel holds the data under `_data`; a checkout holds it beside the package.
_DATA = PACKAGE / "_data" if (PACKAGE / "_data").is_dir() else PACKAGE.parent

CONFIGS = _DATA / "configs"
SAMPLES = _DATA / "assets" / "samples"

CacheFolder = Literal["analyses", "remembered", "downloads", "usd", "locks"]


def cache_dir() -> Path:
    """Returns the folder for all that simadvisor keeps between runs. It may be absent or read-only."""
    chosen = os.environ.get("SIMADVISOR_CACHE")
    if chosen:
        return Path(chosen)
    base = os.environ.get("LOCALAPPDATA" if sys.platform == "win32" else "XDG_CACHE_HOME")
    return Path(base or os.path.expanduser("~/.cache")) / "simadvisor"


def cache_folder(name: CacheFolder) -> Path:
    """Returns a folder of the cache, which it makes if it can, and closes the whole cache to other users.

    The top folder keeps its mode if it serves others too, as `/tmp` or a project's folder does.
    """
    top, ours = cache_dir().absolute(), get_args(CacheFolder)
    with contextlib.suppress(OSError):
        top.mkdir(0o700, parents=True, exist_ok=True)
        (top / name).mkdir(0o700, exist_ok=True)
    for folder in (*(top / one for one in ours), top):
        with contextlib.suppress(OSError):
            mode = folder.stat().st_mode
            shared = mode & stat.S_ISVTX or (folder == top and not set(os.listdir(top)) <= set(ours))
            if stat.S_ISDIR(mode) and mode & 0o077 and not shared:
                folder.chmod(mode & 0o700)
    return top / name


def is_cached(path: Path) -> bool:
    """Whether a path is in one of the cache's folders."""
    return any(cache_dir().resolve() / name in path.resolve().parents for name in get_args(CacheFolder))


def typed_cwd() -> Path:
    """Returns the working folder as the shell spells it, which may lead through a link."""
    typed = os.environ.get("PWD", "")
    with contextlib.suppress(OSError):
        if os.path.isabs(typed) and os.path.samefile(typed, "."):
            return Path(typed)
    return Path.cwd()
