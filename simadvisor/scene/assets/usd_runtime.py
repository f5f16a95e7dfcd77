"""Which USD there is to read with. Nothing here imports `pxr`, since a second one breaks Isaac Sim."""

from __future__ import annotations

import importlib.util
import sys
import sysconfig
from pathlib import Path

from simadvisor.errors import AdvisorError
from simadvisor.support.paths import cache_dir

_REMEDY = "Run `simadvisor install-usd`, which installs a private copy that Isaac Sim cannot see."


class UsdUnavailable(AdvisorError):
    """A USD file has to be read, and no working OpenUSD is installed."""


def unavailable(path: Path, cause: str = "none is installed") -> UsdUnavailable:
    return UsdUnavailable(f"{path}: reading USD needs OpenUSD, and {cause}. {_REMEDY}")


def describe() -> str:
    """Returns one line that names each USD in reach. It changes whenever one of them does."""
    ambient, private = ambient_copy(), private_copy()
    found = [f"{_release(ambient)} in {ambient}"] if ambient else []
    found += [f"{_release(private)} in {private} (private, read in a child process)"] if private else []
    return "; ".join(found) or f"none. {_REMEDY}"


def is_loaded() -> bool:
    """Whether this process has its USD already, as it does once Kit is up."""
    return any(sys.modules.get(name) is not None for name in ("pxr", "omni.usd"))


def kit_may_start() -> bool:
    """Whether Isaac Sim is installed here, so that a `pxr` imported now could shadow Kit's later."""
    return any(_folder_of(name) for name in ("isaacsim", "omni"))


def ambient_copy() -> Path | None:
    """Returns the folder from which `import pxr` would load."""
    return _folder_of("pxr")


def private_folder() -> Path:
    """Returns where `install-usd` puts its copy. A wheel fits one Python on one platform."""
    return cache_dir().absolute() / "usd" / f"{sys.implementation.cache_tag}-{sysconfig.get_platform()}"


def private_copy() -> Path | None:
    try:
        return private_folder() if (private_folder() / "pxr").is_dir() else None
    except OSError:
        return None


def _folder_of(package: str) -> Path | None:
    try:
        spec = importlib.util.find_spec(package)
    except (ImportError, ValueError):
        return None
    return next((Path(place).parent for place in (spec and spec.submodule_search_locations) or ()), None)


def _release(folder: Path) -> str:
    records = sorted(folder.glob("usd_*.dist-info"))
    if not records:
        return "the application's `pxr`"
    name, _, version = records[-1].stem.partition("-")
    return f"{name.replace('_', '-')} {version}"
