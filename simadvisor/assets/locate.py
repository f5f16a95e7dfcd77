"""Finds a whole asset: if it has to be downloaded, so are the files that it refers to."""

from __future__ import annotations

import contextlib
from pathlib import Path

from simadvisor.assets import urls, usd_runtime
from simadvisor.assets.finder import Finder


def locate(reference: str, finder: Finder) -> Path | None:
    """Returns the local file for a path or URL, or None if it is out of reach.

    Only with `finder.download` is a connection opened. A download that passes a limit raises AdvisorError, and
    `finder.failures` says why any other failed.
    """
    path = finder.find(reference)
    if path and finder.download and urls.downloads() in path.parents:
        done = path.with_name(f".{path.name}.complete")
        if not done.exists() and _fetch_dependencies(path, finder):
            with contextlib.suppress(OSError):
                done.touch()
    return path


def _fetch_dependencies(path: Path, finder: Finder) -> bool:
    """Reading an asset fetches what it needs. Returns whether nothing is left to try again."""
    from simadvisor.assets import process

    try:
        if usd_runtime.is_loaded():
            from simadvisor.assets import child  # It imports numpy.

            return child.fetch(path, finder)
        return bool(process.ask("fetch", path, finder, usd_runtime.private_copy()))
    except usd_runtime.UsdUnavailable:
        return False
