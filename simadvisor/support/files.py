"""Reading files within a limit, telling whether a file has changed, and writing files atomically."""

from __future__ import annotations

import contextlib
import contextvars
import hashlib
import io
import json
import os
import stat
import sys
import time
from pathlib import Path
from typing import Iterator, Mapping

from simadvisor.errors import AdvisorError
from simadvisor.support.partial import replacing

_SECOND = 10**9  # File times are in nanoseconds.
_TICK, _COARSE_TICK = _SECOND // 50, 2 * _SECOND  # The longest that a file system's clock stands still; and FAT's.

_UNWRITTEN: contextvars.ContextVar[Mapping[str, bytes] | None] = contextvars.ContextVar("unwritten", default=None)
_READ: contextvars.ContextVar[set[str]] = contextvars.ContextVar("read")


@contextlib.contextmanager
def as_if_written(contents: Mapping[str, bytes]) -> Iterator[None]:
    """Inside this, `read_bytes` and `read_text` give these contents for the files with these real paths."""
    token = _UNWRITTEN.set(contents)
    try:
        yield
    finally:
        _UNWRITTEN.reset(token)


@contextlib.contextmanager
def noting_reads() -> Iterator[set[str]]:
    """Yields a set that gains each path that `read_bytes` or `read_text` is given inside this."""
    token = _READ.set(set())
    try:
        yield _READ.get()
    finally:
        _READ.reset(token)


def read_bytes(path: Path, limit: int) -> bytes:
    """Returns the content of a regular file of at most `limit` bytes."""
    _READ.get(set()).add(str(path))
    unwritten = _UNWRITTEN.get()
    if unwritten and os.path.realpath(path) in unwritten:
        return unwritten[os.path.realpath(path)]
    try:
        if not path.is_file():
            raise AdvisorError(f"{path}: {'not a regular file' if path.exists() else 'no such file'}.")
        size = path.stat().st_size
        if size > limit:
            raise AdvisorError(f"{path}: {size:,} bytes is over the limit of {limit:,} for this kind of file.")
        return path.read_bytes()
    except OSError as error:
        raise AdvisorError(f"{path}: cannot be read: {error.strerror}.") from error


def stamp(path: str | Path) -> str:
    """Returns a text that changes whenever a file is written or replaced, or "" if there is no such file.

    A second write within one tick of the file system's clock leaves no trace. So this waits out a short tick, and
    within a long one it returns a text that never recurs. Windows gives no time of the last change, only a date
    that a copy carries over from its source, so there the text rests on the content too.
    """
    try:
        state = os.stat(path)
    except (OSError, ValueError):
        return ""
    if not stat.S_ISREG(state.st_mode):
        return ""
    if sys.platform == "win32":
        return f"{state.st_ino}:{state.st_mtime_ns}:{file_digest(path)}"
    changed = max(state.st_mtime_ns, state.st_ctime_ns)
    age = time.time_ns() - changed
    if changed % _SECOND == 0 and 0 <= age < _COARSE_TICK:
        return os.urandom(8).hex()
    if 0 <= age < _TICK:
        time.sleep((_TICK - age) / _SECOND)
    return f"{state.st_ino}:{state.st_size}:{state.st_mtime_ns}:{state.st_ctime_ns}"


def changed_since(path: str, started: float) -> bool:
    """Whether a file was written after a time, in seconds since the epoch. A copy can have an old date."""
    try:
        return max(os.path.getmtime(path), os.path.getctime(path)) > started
    except OSError:
        return True


def file_digest(path: str | Path) -> str:
    """Returns a hash of a file's content, or "" if there is no such file."""
    state = hashlib.sha256()
    try:
        if not os.path.isfile(path):
            return ""
        with open(path, "rb") as file:
            for block in iter(lambda: file.read(1 << 20), b""):
                state.update(block)
    except OSError:
        return ""
    return state.hexdigest()[:32]


def encoding_of(head: bytes) -> str:
    """Returns the Unicode codec for text that starts with `head`."""
    return json.detect_encoding(head)


def read_text(path: Path, limit: int) -> str:
    """Returns a file's text with Unix line ends. A byte that does not fit is spelt out, such as `\\xe9`.

    Where a format has a parser that takes bytes, give it `read_bytes` instead.
    """
    data = read_bytes(path, limit)
    return io.TextIOWrapper(io.BytesIO(data), encoding_of(data), errors="backslashreplace").read()


def write_atomically(path: Path, content: str | bytes) -> None:
    """Writes `path` so that a reader sees the old file or the new one, never a part. Raises OSError."""
    data = content.encode("utf-8", errors="replace") if isinstance(content, str) else content
    if path.exists() and not path.is_file():  # A device or a pipe, such as /dev/stdout, must not be replaced.
        path.write_bytes(data)
        return
    path = path.resolve()
    with replacing(path, path.parent) as file:
        file.write(data)
