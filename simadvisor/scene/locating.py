"""Finds the files that a scene names. It reads none of them, so cached runs stay quick."""

from __future__ import annotations

from pathlib import Path
from typing import Iterator

from simadvisor.assets.locate import locate
from simadvisor.spec import ActorSpec, SceneSpec


def locate_files(spec: SceneSpec) -> dict[str, Path | None]:
    """Returns the local file for each path or URL in the scene, or None where it is out of reach."""
    return {
        reference: locate(reference, search_dirs=spec.search_dirs, asset_root=spec.asset_root, download=spec.download)
        for reference in dict.fromkeys(_references(spec.actors))
    }


def _references(actors: tuple[ActorSpec, ...]) -> Iterator[str]:
    for actor in actors:
        if actor.path and not actor.deformable:
            yield actor.path
        yield from _references(actor.choices)
