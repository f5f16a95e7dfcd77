"""Reads an asset in a child process, which keeps `pxr`, and any crash or hang of it, out of this one."""

from __future__ import annotations

import os
import pickle
import subprocess
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Any

from simadvisor.errors import AdvisorError
from simadvisor.scene.assets import limits, usd_runtime
from simadvisor.scene.spec import AS_AUTHORED, Loading
from simadvisor.support.paths import PACKAGE

if TYPE_CHECKING:
    from simadvisor.scene.assets.finder import Finder
    from simadvisor.scene.assets.model import Asset

_START = "import sys; sys.path[:] = sys.argv[1:]; from simadvisor.scene.assets.child import main; main()"
# Isaac Sim's launchers set these for Kit's own USD, and another build must not load what they name.
_KIT_VARIABLES = ("PXR_PLUGINPATH_NAME", "PXR_USD_WINDOWS_DLL_PATH", "LD_PRELOAD")


def read_apart(path: Path, finder: Finder, loading: Loading = AS_AUTHORED) -> Asset:
    """Returns a USD asset, read with the private copy of USD if there is one."""
    if not (usd_runtime.private_copy() or usd_runtime.ambient_copy()):
        raise usd_runtime.unavailable(path)
    asset: Asset = ask("read", path, finder, usd_runtime.private_copy(), loading)
    return asset


def ask(task: str, path: Path, finder: Finder, usd: Path | None, *more: Any) -> Any:
    """Returns what the function `task` of `assets.child` does, with the folder `usd` first on the child's path.

    A function elsewhere is named as "module:function".
    """
    seconds = limits.USD_SECONDS + finder.download * limits.DOWNLOAD_SECONDS
    folders = [*([usd] if usd else []), *sys.path, PACKAGE.parent]
    environment = {name: value for name, value in os.environ.items() if not (usd and name in _KIT_VARIABLES)}
    try:
        child = subprocess.run(
            [sys.executable, "-c", _START, *map(str, folders)],
            input=pickle.dumps((task, path, more, finder.search_dirs, finder.asset_root, finder.download)),
            capture_output=True,
            timeout=seconds,
            env={**environment, "OPENBLAS_NUM_THREADS": "1"},  # Starting a thread for each core slows the import.
        )
    except subprocess.TimeoutExpired as error:
        raise AdvisorError(f"{path}: reading it took over the limit of {seconds:g} s.") from error
    except OSError as error:
        raise AdvisorError(f"{path}: the process that would read it did not start: {error.strerror}.") from error
    if child.returncode or not child.stdout:
        said = child.stderr.decode(errors="replace").strip().rpartition("\n")[2][:200]
        raise AdvisorError(f"{path}: the reader died with status {child.returncode}; the file may be damaged. {said}")
    # Anything before the first zero byte was printed while Python started.
    answer = pickle.loads(child.stdout.partition(b"\0")[2])
    if isinstance(answer, AdvisorError):
        raise answer
    return answer
