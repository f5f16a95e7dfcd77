"""Finds the files that a scene names. It reads none of them, so cached runs stay quick."""

from __future__ import annotations

from pathlib import Path
from typing import Iterator

from simadvisor.assets.locate import Finder
from simadvisor.notes import Note
from simadvisor.spec import ActorSpec, SceneSpec


def locate_files(spec: SceneSpec) -> tuple[dict[str, Path | None], tuple[Note, ...]]:
    """Returns the local file for each path or URL, or None where it is out of reach; and why downloads failed."""
    finder = Finder(spec.search_dirs, spec.asset_root, spec.download)
    located = {reference: finder.locate(reference) for reference in dict.fromkeys(_references(spec.actors))}
    failures = [cause for url, cause in finder.failures.items() if spec.download and located.get(url, url) is None]
    return located, tuple(Note("unread-asset", cause, "Pass `--asset-root DIR` with a copy.") for cause in failures)


def _references(actors: tuple[ActorSpec, ...]) -> Iterator[str]:
    for actor in actors:
        if actor.path and not actor.deformable:
            yield actor.path
        yield from _references(actor.choices)
