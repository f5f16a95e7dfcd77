"""Finds the file that a config or another asset names. Cached runs call this, so it imports little."""

from __future__ import annotations

import os
import re
from dataclasses import dataclass, field
from pathlib import Path
from typing import Iterable, Iterator, Sequence
from urllib.parse import unquote

from simadvisor.scene.assets import urls
from simadvisor.scene.spec import ActorSpec, SceneSpec
from simadvisor.support.files import stamp
from simadvisor.support.notes import Note

_PACKAGE = re.compile(r"(?:package|model)://|\$\(find(?:-pkg-share)? ([^)]*)\)")
_ABSOLUTE = re.compile(r"/|[A-Za-z]:/")
_LEVELS = 6  # How many folders, from a robot file's own upwards, may be its package's root.
_TAIL = 12  # The most names at the end of a path that are looked for under another folder.
_COPY_IT = "Pass `--asset-root DIR` with a copy."


@dataclass
class Finder:
    """Finds the files of one asset, and remembers where it looked."""

    search_dirs: Sequence[str | Path] = ()
    asset_root: str | Path | None = None
    download: bool = False
    tried: dict[str, str] = field(default_factory=dict)  # Each path, with its `stamp` from before it was read.
    failures: dict[str, str] = field(default_factory=dict)  # Why each URL was not downloaded, as a sentence.
    _downloader: urls.Downloader | None = None

    def find(self, reference: str, referrer: Path | None = None) -> Path | None:
        """Returns the file for a path or URL, or None if it is out of reach. `referrer` is the file that names it.

        Only with `download` is a connection opened. A download that passes a limit raises AdvisorError.
        """
        folders = [Path(folder) for folder in self.search_dirs]
        if urls.is_url(reference):
            return self._on_disk(reference, folders if referrer else []) or self._fetch(reference)
        places = list(_candidates(reference, referrer, folders, self._roots()))
        found = self._first(places) or next(filter(None, map(_in_other_case, places)), None)
        if found:
            self.note(found)
            return _normal(found)
        # What a mirrored file names by a relative path is on the same server.
        remote = [urls.url_of(_normal(place)) for place in places] if referrer and urls.url_of(referrer) else []
        return next(filter(None, (self.find(url) for url in dict.fromkeys(remote) if url)), None)

    def note(self, path: Path) -> bool:
        """Records that the asset depends on a path, and returns whether a file is there."""
        now = stamp(path)
        self.tried.setdefault(os.path.abspath(path), now)
        return bool(now)

    def _roots(self) -> list[Path]:
        roots = (str(root) for root in (self.asset_root, os.environ.get("ISAACSIM_ASSET_ROOT")) if root)
        return [Path(os.path.expanduser(root)) for root in roots if not urls.is_url(root)]

    def _on_disk(self, url: str, folders: list[Path]) -> Path | None:
        names = urls.mirrored(url)
        mirrored = [mirror.joinpath(*names) for mirror in urls.mirrors()]
        return self._first([*_tails(names, self._roots()), *mirrored, *_tails(names, folders)])

    def _first(self, places: Iterable[Path]) -> Path | None:
        for place in places:
            # USD drops `..` from a path by its text, and other readers by following links.
            for path in (_normal(place), *([_real(place)] if ".." in place.parts else [])):
                if self.note(path):
                    return path
        return None

    def _fetch(self, url: str) -> Path | None:
        if not self.download or urls.redacted(url) in self.failures:
            return None
        self._downloader = self._downloader or urls.Downloader()
        try:
            path = self._downloader.fetch(url)
        except urls.Unreachable as error:
            self.failures[urls.redacted(url)] = str(error)
            if not error.lasting:  # No file has this stamp, so the result is not cached and the next run tries again.
                self.tried[str(urls.downloads().joinpath(*urls.mirrored(url)))] = "interrupted"
            return None
        self.tried[os.path.abspath(path)] = stamp(path)  # It was looked for before, and has appeared by our own doing.
        return path


def locate_files(spec: SceneSpec) -> tuple[dict[str, Path | None], tuple[Note, ...]]:
    """Returns the local file for each path or URL, or None where it is out of reach; and why downloads failed."""
    finder = Finder(spec.search_dirs, spec.asset_root, spec.download)
    located = {reference: finder.find(reference) for reference in dict.fromkeys(_references(spec.actors))}
    return located, tuple(Note("unread-asset", cause, _COPY_IT) for cause in finder.failures.values())


def _references(actors: tuple[ActorSpec, ...]) -> Iterator[str]:
    for actor in actors:
        if actor.path and not actor.deformable:
            yield actor.path
        yield from _references(actor.choices)


def _candidates(
    reference: str, referrer: Path | None, folders: Sequence[Path], roots: Sequence[Path]
) -> Iterator[Path]:
    """Yields where `reference` may be.

    Args:
        reference: A path from any system, or a `file://`, `package://` or `model://` address.
        referrer: The file that names it; None for a config or the command line.
        folders: Other folders that a relative path may start from.
        roots: Folders that may hold any tail of it.
    """
    text = reference.strip().replace("\\", "/")
    if text.startswith("file://"):
        text = re.sub(r"^/(?=[A-Za-z]:)", "", unquote(text[len("file://") :]))
    above = list(referrer.absolute().parents)[:_LEVELS] if referrer else []
    package = _PACKAGE.match(text)
    text = ((package[1] or "") + text[package.end() :]).lstrip("/") if package else os.path.expanduser(text)
    names = [name for name in text.split("/") if name not in ("", ".")]
    if package:
        yield from (folder.joinpath(*names) for folder in (*above, *folders, *roots, *_ros_folders(names[:1])))
        # The package's folder has often been renamed.
        yield from (folder.joinpath(*names[1:]) for folder in (*above, *folders))
    elif _ABSOLUTE.match(text):
        yield Path(text)
        yield from _tails(names, above[:3])
    else:
        starts = above[:1] if text.startswith(("./", "../")) else above
        yield from (folder / text for folder in (*starts, *folders, *([] if referrer else [Path()]), *roots))
    yield from _tails(names, roots)


def _tails(names: Sequence[str], roots: Sequence[Path]) -> Iterator[Path]:
    """Yields each end of a path, longest first, under each root."""
    kept = [name for name in names if name != ".." and ":" not in name][-_TAIL:]
    return (root.joinpath(*kept[start:]) for start in range(len(kept)) for root in roots)


def _in_other_case(path: Path) -> Path | None:
    """Finds `link.STL` for `Link.stl`: files made on Windows and macOS often disagree with their robot."""
    try:
        names = sorted(name for name in os.listdir(path.parent) if name.lower() == path.name.lower())
    except (OSError, ValueError):
        return None
    return next((path.parent / name for name in names if os.path.isfile(path.parent / name)), None)


def _ros_folders(package: Sequence[str]) -> Iterator[Path]:
    """Yields the folders that may hold a package, if a ROS workspace is active."""
    for entry in filter(None, os.environ.get("ROS_PACKAGE_PATH", "").split(os.pathsep)):
        yield Path(entry).parent if Path(entry).name in package else Path(entry)
    for entry in filter(None, os.environ.get("AMENT_PREFIX_PATH", "").split(os.pathsep)):
        yield Path(entry) / "share"


def _normal(path: Path) -> Path:
    return Path(os.path.abspath(str(path).replace("\0", "")))


def _real(path: Path) -> Path:
    """A link to the file itself is kept, since its name tells its format."""
    return _normal(Path(os.path.realpath(str(path.parent).replace("\0", "")), path.name))
