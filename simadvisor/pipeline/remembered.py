"""What earlier runs on this machine showed of a task: its built scene, and the peaks that the engine reported.

It is a cache, so a file that is missing, damaged or from another version is simply not remembered.
"""

from __future__ import annotations

import contextlib
import itertools
import json
import os
import time
from dataclasses import asdict, replace
from pathlib import Path
from typing import Iterable, Iterator, Mapping, Sequence

from simadvisor import physx
from simadvisor._version import __version__
from simadvisor.assets import urls
from simadvisor.demand.law import Observation
from simadvisor.errors import AdvisorError
from simadvisor.job import capture_file
from simadvisor.job.model import Identity, Job
from simadvisor.job.options import Options
from simadvisor.pipeline.cache import digest
from simadvisor.support.files import file_digest, read_bytes, stamp, write_atomically
from simadvisor.support.paths import cache_dir
from simadvisor.support.records import Record
from simadvisor.support.units import MIB

_VERSION = 1
_MOST_TASKS = 256
_MOST_CAPTURES = 64
_MOST_BYTES = 16 * MIB  # In one task's entry, which has about 200 for each of its files.
# A few envs can all be at their worst at once, so their peak says too much about a run of thousands.
ENOUGH_ENVS = 256


class SourceFile(Record):
    """A file that the scene was built from."""

    path: str
    stamp: str  # While this is unchanged, so is the digest.
    digest: str
    passing: bool  # It may be an importer's temporary output, whose going away changes nothing.

    def is_unchanged(self) -> bool:
        now = stamp(self.path)
        return now == self.stamp or (self.passing and not now) or file_digest(self.path) == self.digest


class Recollection(Record):
    """One task."""

    framework: str
    task: str | None
    fingerprint: str | None  # Of the scene as its config gives it, by which a calibration file knows it.
    sources: tuple[SourceFile, ...]
    capture_name: str | None = None
    outline: str | None = None  # The same for two captures that differ only by chance, as in a terrain's seed.
    peaks: tuple[Observation, ...] = ()
    date: str = ""

    @property
    def capture(self) -> Path | None:
        path = _folder() / f"{self.capture_name}.capture"
        return path if self.capture_name and os.path.isfile(path) else None

    def is_current(self) -> bool:
        return all(source.is_unchanged() for source in self.sources)

    def floors(self, num_envs: int = ENOUGH_ENVS) -> tuple[Observation, ...]:
        """Returns the peaks that say something of a run of this size."""
        return tuple(seen for seen in self.peaks if seen.num_envs >= min(num_envs, ENOUGH_ENVS))


class Slot:
    """Where one task is remembered. Other names for the same task, such as that of its dumped config, lead to it."""

    def __init__(self, identity: Identity, options: Options, located: Mapping[str, Path | None]) -> None:
        files = sorted(os.path.abspath(path) for name, path in located.items() if path and not urls.is_url(name))
        self._rest = sorted(options.assets.items()), options.asset_root, options.scene, files
        self._identity = identity
        self._path = self._place(identity)

    def load(self) -> Recollection | None:
        """Returns what was stored, whether or not its files have changed since."""
        return _load(self._path)

    def store(self, recollection: Recollection, also_as: Iterable[Identity] = ()) -> None:
        entry = {"version": _VERSION, **asdict(replace(recollection, date=time.strftime("%Y-%m-%d")))}
        with contextlib.suppress(OSError):
            write_atomically(self._path, json.dumps(entry))
            for other in {self._place(Identity(one.config)) for one in (self._identity, *also_as)} - {self._path}:
                write_atomically(other, json.dumps({"version": _VERSION, "same_as": self._path.stem}))
            _prune("*.json", _MOST_TASKS)

    def _place(self, identity: Identity) -> Path:
        return _folder() / f"{digest(repr((identity, self._rest)).encode())}.json"


def begin(
    job: Job, fingerprint: str | None, named: Iterable[str], used: Iterable[str], old: Recollection | None
) -> Recollection:
    """Returns a recollection of the files that the config names, and of those that the framework really used."""
    known = {one.path: one for one in old.sources} if old else {}

    def source(path: str, passing: bool) -> SourceFile:
        now = stamp(path)
        unchanged = path in known and known[path].stamp == now
        return SourceFile(path, now, known[path].digest if unchanged else file_digest(path), passing)

    files = {**dict.fromkeys(used, True), **dict.fromkeys(named, False)}
    return Recollection(job.framework, job.task, fingerprint, tuple(itertools.starmap(source, files.items())))


def carried_over(old: Recollection | None, new: Recollection) -> Recollection:
    """Gives `new` the old peaks, if the scene is the same."""
    if old is None:
        return new
    if new.capture_name is None:
        return replace(old, fingerprint=new.fingerprint) if old.is_current() else new
    same = old.capture_name == new.capture_name or (old.outline in (None, new.outline) and old.is_current())
    return replace(new, peaks=old.peaks) if same else new


def with_peaks(recollection: Recollection, peaks: Mapping[str, int], num_envs: int) -> Recollection:
    """Keeps the largest figure for each buffer and env count."""
    new = (Observation(name, int(num_envs), int(peak)) for name, peak in peaks.items() if peak)
    ordered = sorted((*recollection.peaks, *new), key=lambda seen: seen.value)
    return replace(recollection, peaks=tuple({(seen.buffer, seen.num_envs): seen for seen in ordered}.values()))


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


def everything() -> Iterator[tuple[Path, Recollection]]:
    """Yields each task that is remembered, the latest last."""
    for path in _by_age("*.json"):
        found = _load(path, follow=False)
        if found:
            yield path, found


def forget(path: Path) -> None:
    """Takes a path from `everything`."""
    known = _load(path)
    try:
        for file in filter(None, (known.capture if known else None, path)):
            file.unlink()
    except OSError as error:
        raise AdvisorError(f"{path}: cannot be deleted: {error.strerror}.") from error


def _folder() -> Path:
    return cache_dir().absolute() / "remembered"


def _load(path: Path, follow: bool = True) -> Recollection | None:
    try:
        entry = json.loads(read_bytes(path, _MOST_BYTES))
        if entry.pop("version") != _VERSION:
            return None
        if "same_as" in entry:
            return _load(path.with_name(f"{entry['same_as']}.json"), follow=False) if follow else None
        entry["sources"] = tuple(SourceFile(**{**one, "path": str(one["path"])}) for one in entry["sources"])
        entry["peaks"] = tuple(Observation(**one) for one in entry["peaks"])
        found = Recollection(**entry)
        return found if _is_sound(found) else None
    except (AdvisorError, ValueError, TypeError, KeyError, AttributeError, RecursionError):
        return None


def _is_sound(found: Recollection) -> bool:
    texts = found.framework, found.task, found.fingerprint, found.capture_name, found.outline, found.date
    if not all(isinstance(text, (str, type(None))) for text in texts):
        return False
    in_the_cache = found.capture_name is None or found.capture_name.isalnum()
    return in_the_cache and all(map(_is_a_peak, found.peaks))


def _is_a_peak(seen: Observation) -> bool:
    known = seen.buffer in (*physx.BUFFERS, physx.TEMP_BUFFER.name)
    whole = type(seen.num_envs) is type(seen.value) is int
    return known and whole and 0 < seen.num_envs < 2**32 and 0 < seen.value < 2**64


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
