"""Where the package, its bundled data and the user's cache are."""

from __future__ import annotations

import os
import sys
from pathlib import Path

PACKAGE = Path(__file__).resolve().parents[1]
# A wheel holds the data under `_data`; a checkout holds it beside the package.
_DATA = PACKAGE / "_data" if (PACKAGE / "_data").is_dir() else PACKAGE.parent

CONFIGS = _DATA / "configs"
SAMPLES = _DATA / "assets" / "samples"


def cache_dir() -> Path:
    """Returns the folder for all that simadvisor keeps between runs. It may be absent or read-only."""
    chosen = os.environ.get("SIMADVISOR_CACHE")
    if chosen:
        return Path(chosen)
    base = os.environ.get("LOCALAPPDATA" if sys.platform == "win32" else "XDG_CACHE_HOME")
    return Path(base or os.path.expanduser("~/.cache")) / "simadvisor"
