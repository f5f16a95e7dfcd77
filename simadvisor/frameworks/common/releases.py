"""Which PhysX a framework will run on, found without importing its simulator."""

from __future__ import annotations

import contextlib
import contextvars
import json
import os
import re
import sys
from importlib import metadata
from pathlib import Path
from typing import Iterable, Iterator

from simadvisor.engines import physx
from simadvisor.errors import AdvisorError
from simadvisor.support.files import read_text
from simadvisor.support.paths import CONFIGS
from simadvisor.support.units import MIB

_DISTRIBUTIONS = {"Isaac Sim": ("isaacsim", "isaacsim_kernel"), "ovphysx": ("ovphysx",), "SAPIEN": ("sapien",)}
_RELEASE = re.compile(r"\d{1,4}\.\d{1,4}(?:\.\d{1,4})?")
_PATH: contextvars.ContextVar[list[str] | None] = contextvars.ContextVar("path", default=None)


@contextlib.contextmanager
def installed_in(path: list[str]) -> Iterator[None]:
    """Within the block, what counts as installed is what the Python with this `sys.path` has."""
    token = _PATH.set(path)
    try:
        yield
    finally:
        _PATH.reset(token)


def engine_for(simulator: str, oldest: str, seen: Iterable[str] = ()) -> physx.PhysX:
    """Returns the installed simulator's PhysX, else that of the oldest release that a framework runs on.

    Args:
        simulator: A key of `simulators` in `configs/releases.json`.
        oldest: That release.
        seen: Releases that the config shows signs of, as in asset URLs. It is taken to need the newest of them.
    """
    release = installed(simulator)
    if release and _order(release) >= _order(oldest):
        origin = f"{simulator} {release} is installed"
    else:
        release = max([oldest, *seen], key=_order)
        reason = "the oldest that the framework runs on" if release == oldest else "the release that the config is for"
        origin = f"assuming {simulator} {release}, {reason}"
    return engine_in(simulator, release, origin)


def engine_in(simulator: str, release: str, origin: str = "") -> physx.PhysX:
    """Returns the PhysX in a release of a simulator, which must be no older than the first that is listed."""
    table = json.loads((CONFIGS / "releases.json").read_bytes())
    row = [row for row in table["simulators"][simulator] if _order(row["release"]) <= _order(release)][-1]
    return physx.PhysX(physx.parse_version(row["physx"]).version, origin)


def installed(simulator: str) -> str | None:
    """Returns the release of "Isaac Sim", "ovphysx" or "SAPIEN" that this Python would use, or None."""
    from_folder = _isaac_sim_folder_release() if simulator == "Isaac Sim" else None
    return from_folder or next(filter(None, map(package_release, _DISTRIBUTIONS[simulator])), None)


def package_version(distribution: str) -> str | None:
    """Reads a package's metadata. Importing a simulator is slow, and can start it."""
    return next((one.version for one in metadata.distributions(name=distribution, path=_PATH.get() or sys.path)), None)


def package_release(distribution: str) -> str | None:
    """Returns the first two or three numbers of an installed package's version."""
    match = _RELEASE.match(package_version(distribution) or "")
    return match[0] if match else None


def _isaac_sim_folder_release() -> str | None:
    """Isaac Sim's own launchers export ISAAC_PATH. Its manual has users export ISAACSIM_PATH."""
    for folder in filter(None, map(os.environ.get, ("ISAAC_PATH", "ISAACSIM_PATH"))):
        with contextlib.suppress(AdvisorError):
            if match := _RELEASE.match(read_text(Path(folder, "VERSION"), MIB).lstrip()):
                return match[0]
    return None


def _order(release: str) -> tuple[int, ...]:
    """Isaac Sim was numbered by year until 2023.1, and then went on from 4.0."""
    major, minor, patch = [*map(int, release.split(".")), 0][:3]
    return (major < 2000, major, minor, patch)
