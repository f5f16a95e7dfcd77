"""Finds the files that a scene names. It reads none of them, so cached runs stay quick."""

from __future__ import annotations

from pathlib import Path
from typing import Iterator

from simadvisor.assets.finder import Finder
from simadvisor.assets.locate import locate
from simadvisor.job.spec import ActorSpec, SceneSpec
from simadvisor.support.notes import Note


def locate_files(spec: SceneSpec) -> tuple[dict[str, Path | None], tuple[Note, ...]]:
    """Returns the local file for each path or URL, or None where it is out of reach; and why downloads failed."""
    finder = Finder(spec.search_dirs, spec.asset_root, spec.download)
    located = {reference: locate(reference, finder) for reference in dict.fromkeys(_references(spec.actors))}
    failures = [cause for url, cause in finder.failures.items() if spec.download and located.get(url, url) is None]
    return located, tuple(Note("unread-asset", cause, "Pass `--asset-root DIR` with a copy.") for cause in failures)


def _references(actors: tuple[ActorSpec, ...]) -> Iterator[str]:
    for actor in actors:
        if actor.path and not actor.deformable:
            yield actor.path
        yield from _references(actor.choices)
