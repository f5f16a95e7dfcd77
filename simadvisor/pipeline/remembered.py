"""The scenes that tasks have built on this machine, with the files that each was built from.

It is a cache, so a file that is missing, damaged or from another version is simply not remembered.
"""

from __future__ import annotations

import atexit
import contextlib
import itertools
import json
import os
import shutil
import tempfile
import time
import uuid
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Iterable, Iterator, Mapping, Sequence

from simadvisor._version import __version__
from simadvisor.errors import AdvisorError
from simadvisor.job.model import Identity, Job
from simadvisor.job.options import Options
from simadvisor.planning import peak_store
from simadvisor.scene import capture_file
from simadvisor.scene.assets import urls
from simadvisor.support import cache, projects
from simadvisor.support.cache import digest
from simadvisor.support.files import changed_since, file_digest, read_bytes, stamp, write_atomically
from simadvisor.support.locks import locked
from simadvisor.support.paths import cache_folder
from simadvisor.support.units import MIB

_VERSION = 2
_MOST_TASKS = 256
_MOST_CAPTURES = 64
_MOST_BYTES = 16 * MIB  # In one task's entry, which has about 200 for each of its files.
_UNKNOWN = "?"  # A stamp and a digest that no file has.


@dataclass(frozen=True)
class SourceFile:
    """A file that the scene was built from."""

    path: str
    stamp: str  # While this is unchanged, so is the digest.
    digest: str
    passing: bool  # It may be an importer's temporary output, whose going away changes nothing.

    def is_unchanged(self) -> bool:
        now = stamp(self.path)
        return now == self.stamp or (self.passing and not now) or file_digest(self.path) == self.digest


@dataclass(frozen=True)
class Recollection:
    """The scene that one task built last."""

    framework: str
    task: str | None
    fingerprint: str | None  # Of the scene as its config gives it, by which a calibration file knows it.
    sources: tuple[SourceFile, ...]
    capture_name: str | None = None
    outline: str | None = None  # The same for two captures that differ only by chance, as in a terrain's seed.
    scene: str = ""  # Its name in the store of peaks, which it keeps until the task builds another.
    date: str = ""
    aliases: tuple[str, ...] = ()  # As in `Job`.
    keys: tuple[str, ...] = ()  # Hashes of the configs that describe it.
    project: str = ""  # The folder of its code.
    launched_in: str = ""
    search_path: tuple[str, ...] = ()  # As in `Provenance`.
    unexplained: int = 0  # The most VRAM that a run of it has taken beyond the estimate.

    @property
    def capture(self) -> Path | None:
        path = _folder() / f"{self.capture_name}.capture"
        return path if self.capture_name and os.path.isfile(path) else None

    def is_current(self) -> bool:
        return all(source.is_unchanged() for source in self.sources)

    @property
    def identity(self) -> peak_store.Identity:
        return peak_store.Identity(self.framework, self.task or "", self.scene)


class Slot:
    """Where one task of one project is remembered. Other names for it, such as its dumped config's, lead there too."""

    def __init__(self, job: Job, options: Options, located: Mapping[str, Path | None]) -> None:
        assert job.identity is not None
        files = sorted(os.path.abspath(path) for name, path in located.items() if path and not urls.is_url(name))
        self._rest = sorted(options.assets.items()), options.asset_root, options.scene, files
        self._job, self._identity, self._key = job, job.identity, self._key_of(job.identity)
        self.project = next(iter(job.provenance.folders), os.getcwd())
        self._path = _folder() / f"{digest(repr((self._key, self.project)).encode())}.json"

    def recall(self) -> Recollection | None:
        """Returns the task as this very code last built it, if that is known."""
        own = [one for _, one in everything() if self._key in one.keys and self._may_come_from(one)]
        if not own or not all(projects.same_project(one.project, own[-1].project) for one in own):
            return None
        return own[-1] if own[-1].is_current() else None

    def load(self) -> Recollection | None:
        """Returns what was stored, whether or not its files have changed since."""
        return _load(self._path)

    def begin(self, fingerprint: str | None, sources: tuple[SourceFile, ...], live: Identity) -> Recollection:
        """Returns an entry with no capture yet. `live` is of the config as the script has left it."""
        job, names = self._job, (self._identity, Identity(self._identity.config), Identity(live.config))
        keys = tuple(map(self._key_of, names))
        known = Recollection(job.framework, job.task, fingerprint, sources, aliases=job.aliases, keys=keys)
        return replace(known, project=self.project, launched_in=os.getcwd(), search_path=job.provenance.search_path)

    def store(self, new: Recollection) -> Recollection:
        """Joins `new` with what is there, which other runs and ranks may be writing, and returns the result."""
        with locked(_folder()):
            old = self.load()
            joined = replace(self._joined(old, new), date=time.strftime("%Y-%m-%d"))
            with contextlib.suppress(OSError):
                write_atomically(self._path, json.dumps({"checksum": _checksum(asdict(joined)), **asdict(joined)}))
                _prune("*.json", _MOST_TASKS)
        return joined

    def _joined(self, old: Recollection | None, new: Recollection) -> Recollection:
        if old and new.outline is None and old.is_current():  # This run has not read its scene.
            new = replace(new, capture_name=old.capture_name, outline=old.outline, sources=old.sources)
        if old and (old.outline == new.outline if old.outline and new.outline else old.is_current()):
            return replace(new, scene=old.scene, unexplained=max(old.unexplained, new.unexplained))
        return replace(new, scene=digest(f"{self._path.stem}{new.outline or uuid.uuid4()}".encode()))

    def _key_of(self, identity: Identity) -> str:
        return digest(repr((identity, self._rest)).encode())

    def _may_come_from(self, known: Recollection) -> bool:
        """A running script shows its code. Of a saved config, only the place tells which project it is of."""
        provenance = self._job.provenance
        if provenance.code is not None:
            is_known = {one.path for one in known.sources}.issuperset(provenance.code)
            return is_known and (known.project, known.search_path) == (self.project, provenance.search_path)
        return any(projects.same_project(self.project, one) for one in (known.project, known.launched_in))


def peaks_of(job: Job, known: Recollection | None) -> peak_store.Peaks:
    """Returns the peaks of every task of this name, of which those of the `known` scene are floors."""
    # A dumped config has the name of its folder, which is one of the task's aliases.
    aliased = [one for _, one in everything() if one.framework == job.framework and job.task in one.aliases]
    tasks = [*job.names, *(one.task or "" for one in (known, *aliased) if one)]
    peaks = peak_store.recall(job.framework, tasks, known.scene if known else None, job.num_envs)
    return replace(peaks, unexplained=known.unexplained if known else 0)


def sources(
    lasting: Iterable[str], passing: Iterable[str], old: Recollection | None, since: float | None = None
) -> tuple[SourceFile, ...]:
    """Describes files as they are now. One that was written after the time `since` may have been read before that."""
    known = {one.path: one for one in old.sources} if old else {}

    def source(path: str, is_passing: bool) -> SourceFile:
        now = stamp(path)
        if now and since is not None and changed_since(path, since):
            return SourceFile(path, _UNKNOWN, _UNKNOWN, is_passing)
        unchanged = path in known and known[path].stamp == now
        return SourceFile(path, now, known[path].digest if unchanged else file_digest(path), is_passing)

    return tuple(itertools.starmap(source, {**dict.fromkeys(passing, True), **dict.fromkeys(lasting, False)}.items()))


def keep_capture(members: Mapping[str, bytes]) -> Path:
    """Stores a built scene under a name that follows from its content. Raises OSError."""
    name = digest(repr((__version__, [digest(content) for content in members.values()])).encode())
    path = _folder() / f"{name}.capture"
    with contextlib.suppress(AdvisorError):
        if capture_file.unpack(path, *members) == members:
            return path
    write_atomically(path, capture_file.pack(members))
    _prune("*.capture", _MOST_CAPTURES)
    return path


def capture_somewhere(members: Mapping[str, bytes], keep: bool) -> Path:
    """A built scene that is not to be kept, or cannot be, lasts as long as this process."""
    if keep:
        with contextlib.suppress(OSError):
            return keep_capture(members)
    path = Path(tempfile.mkdtemp(prefix="simadvisor-"), "task.capture")
    atexit.register(shutil.rmtree, path.parent, ignore_errors=True)
    path.write_bytes(capture_file.pack(members))
    return path


def everything() -> Iterator[tuple[Path, Recollection]]:
    """Yields each task that is remembered, the latest last."""
    return ((path, found) for path in _by_age("*.json") if (found := _load(path)))


def forget(task: str | None) -> int:
    """Deletes a task's scenes and peaks, or all. Returns the number of scenes, with those that no task leads to."""
    chosen = {path: one for path, one in everything() if task in (None, one.task)}
    try:
        for path in chosen:
            path.unlink()
        unused = set(_by_age("*.capture")) - {one.capture for _, one in everything()}
        for path in unused:
            path.unlink()
        cache.forget_missing(_folder())
        peak_store.forget([(one.framework, one.task or "") for one in chosen.values()] if task else None)
    except OSError as error:
        raise AdvisorError(f"{error.filename}: cannot be deleted: {error.strerror}.") from error
    return max(len(chosen), len(unused))


def _folder() -> Path:
    return cache_folder("remembered")


def _load(path: Path) -> Recollection | None:
    try:
        entry = json.loads(read_bytes(path, _MOST_BYTES))
        if entry.pop("checksum") != _checksum(entry):
            return None
        lists = {name: tuple(entry[name]) for name in ("aliases", "keys", "search_path")}
        return Recollection(**{**entry, **lists, "sources": tuple(SourceFile(**one) for one in entry["sources"])})
    except (AdvisorError, ValueError, TypeError, KeyError, AttributeError, RecursionError):
        return None


def _checksum(entry: Mapping[str, object]) -> str:
    return digest(json.dumps([_VERSION, entry]).encode())


def _written(path: Path) -> int:
    try:
        return path.stat().st_mtime_ns
    except OSError:  # Another process has just pruned it.
        return 0


def _by_age(pattern: str) -> Sequence[Path]:
    return sorted(_folder().glob(pattern), key=_written)


def _prune(pattern: str, most: int) -> None:
    for old in _by_age(pattern)[:-most]:
        with contextlib.suppress(OSError):
            old.unlink()
