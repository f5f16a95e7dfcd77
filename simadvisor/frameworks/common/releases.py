"""Which PhysX a framework will run on, found without importing its simulator."""

from __future__ import annotations

import functools
import json
import os
import re
import sys
from typing import Any, Iterable, Iterator

from simadvisor.engines import physx
from simadvisor.support.paths import CONFIGS

_DISTRIBUTIONS = {"Isaac Sim": "isaacsim(?:_kernel)?", "ovphysx": "ovphysx", "SAPIEN": "sapien"}
_RELEASE = r"\d{1,4}\.\d{1,4}(?:\.\d{1,4})?"


def engine_for(framework: str, seen: Iterable[str] = ()) -> physx.PhysX:
    """Returns the installed simulator's PhysX, else that of the oldest release that `framework` runs on.

    Args:
        framework: "isaacgymenvs", or a key of `frameworks` in `configs/releases.json`.
        seen: Releases that the config shows signs of, as in asset URLs. It is taken to need the newest of them.
    """
    if framework == "isaacgymenvs":
        return physx.GYM_PREVIEW
    simulator, oldest = (_table()["frameworks"][framework][key] for key in ("simulator", "oldest"))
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
    row = [row for row in _table()["simulators"][simulator] if _order(row["release"]) <= _order(release)][-1]
    return physx.PhysX(physx.parse_version(row["physx"]).version, origin)


def installed(simulator: str) -> str | None:
    """Returns the release of "Isaac Sim", "ovphysx" or "SAPIEN" that this Python would use, or None."""
    found = _from_folder() if simulator == "Isaac Sim" else iter(())
    return next(found, None) or package_release(_DISTRIBUTIONS[simulator])


def package_release(distribution: str) -> str | None:
    """Returns the installed release of a package, whose name is a pattern with underscores for dashes."""
    return next(_from_packages(distribution), None)


@functools.lru_cache(None)
def _table() -> dict[str, Any]:
    return dict(json.loads((CONFIGS / "releases.json").read_text(encoding="utf-8")))


def _from_folder() -> Iterator[str]:
    """Isaac Sim's own launchers export ISAAC_PATH. Its manual has users export ISAACSIM_PATH."""
    for folder in filter(None, map(os.environ.get, ("ISAAC_PATH", "ISAACSIM_PATH"))):
        path = os.path.join(folder, "VERSION")
        try:
            if os.path.isfile(path):
                with open(path, encoding="utf-8-sig", errors="replace") as file:
                    yield from re.findall(rf"\A\s*({_RELEASE})", file.read(100))
        except OSError:
            continue


def _from_packages(distribution: str) -> Iterator[str]:
    """Listing folders is many times quicker than importing `importlib.metadata`."""
    pattern = re.compile(rf"{distribution}-({_RELEASE}).*\.dist-info", re.IGNORECASE)
    for folder in sys.path:
        try:
            names = sorted(os.listdir(folder or "."))
        except (OSError, ValueError):
            continue
        yield from (match[1] for match in map(pattern.fullmatch, names) if match)


def _order(release: str) -> tuple[int, ...]:
    """Isaac Sim was numbered by year until 2023.1, and then went on from 4.0."""
    major, minor, patch = [*map(int, release.split(".")), 0][:3]
    return (major < 2000, major, minor, patch)
