"""Reading files within a limit, telling whether one has changed, and replacing one in a single step.

On Linux the new file has no name until it is whole. A `.partial` name that a killed writer still leaves is removed by
the next write into that folder, which knows a live writer by its lock.
"""

from __future__ import annotations

import contextlib
import contextvars
import hashlib
import io
import json
import os
import re
import stat
import sys
import time
import zlib
from pathlib import Path
from typing import BinaryIO, Iterator, Mapping

from simadvisor.errors import AdvisorError
from simadvisor.support.paths import is_cached

_NAME = re.compile(r"\.[0-9a-f]{16}\.partial")
_ABANDONED = 3600  # Seconds without a write. It decides where a lock cannot, as for another machine's file.
_PAUSES = (0.01, 0.02, 0.05, 0.1, 0.2, 0.5, 1)  # Seconds.
_ACL = "system.posix_acl_access"


@contextlib.contextmanager
def replacing(path: Path, folder: Path) -> Iterator[BinaryIO]:
    """Yields a file in `folder`, which becomes `path` if the block ends without an error. Raises OSError."""
    folder.mkdir(parents=True, exist_ok=True)
    _remove_abandoned(folder)
    private = is_cached(path)
    keeps_access = path.exists() and not private
    file, partial = _created(folder, 0o600 if private or keeps_access else 0o666)
    try:
        with file:
            yield file
            file.flush()
            if keeps_access:
                _copy_access(path, file.fileno())
            path.parent.mkdir(parents=True, exist_ok=True)
            if sys.platform == "win32":
                file.close()
            elif not partial.exists():
                os.link(f"/proc/self/fd/{file.fileno()}", partial, src_dir_fd=file.fileno())  # So `linkat` is called.
            else:
                os.fsync(file.fileno())  # A network file system tells of a full disk only here or on closing.
            _move_over(partial, path)
    finally:
        with contextlib.suppress(OSError):
            partial.unlink()


def _machine() -> str:
    """Returns how the names of this machine's files start. Some shared file systems keep each machine's locks apart."""
    if sys.platform == "win32":
        return ".00000000"
    return f".{zlib.crc32(os.fsencode(os.uname().nodename)):08x}"


def _created(folder: Path, mode: int) -> tuple[BinaryIO, Path]:
    """Returns a locked file, and the name that it has or is to get."""
    partial = folder / f"{_machine()}{os.urandom(4).hex()}.partial"
    if sys.platform == "linux" and os.path.isdir("/proc/self/fd"):
        with contextlib.suppress(OSError, AttributeError):  # Not every file system or build of Python has it.
            file = os.fdopen(os.open(folder, os.O_TMPFILE | os.O_WRONLY, mode), "wb")
            _lock(file, to_write=True)
            return file, partial
    file = open(partial, "xb", opener=lambda name, flags: os.open(name, flags, mode))  # noqa: SIM115
    _lock(file, to_write=True)
    if partial.exists():
        return file, partial
    file.close()  # It was taken for abandoned just before it was locked. Others may yet remove that name too.
    return _created(folder, mode)


def _lock(file: BinaryIO, to_write: bool) -> bool:
    """Returns whether there are locks here. Unless it is to write, it raises BlockingIOError for a writer's file."""
    if sys.platform == "win32":
        return False
    import fcntl

    try:
        fcntl.flock(file, fcntl.LOCK_EX if to_write else fcntl.LOCK_SH | fcntl.LOCK_NB)
    except BlockingIOError:
        raise
    except OSError:
        return False
    return True


def _remove_abandoned(folder: Path) -> None:
    for path in folder.glob(".*.partial"):
        with contextlib.suppress(OSError):
            if _NAME.fullmatch(path.name) and path.is_file():
                with path.open("rb") as file:
                    if _lock(file, to_write=False) and path.name.startswith(_machine()):
                        path.unlink()
                        continue
                if time.time() - path.stat().st_mtime > _ABANDONED:
                    path.unlink()


def _copy_access(old: Path, new: int) -> None:
    """A group that cannot be kept must not pass its rights on to ours."""
    if sys.platform != "win32":
        state = old.stat()
        for owner in (state.st_uid, -1):
            with contextlib.suppress(OSError):
                os.fchown(new, owner, state.st_gid)
        mode, same_group = stat.S_IMODE(state.st_mode), os.fstat(new).st_gid == state.st_gid
        if sys.platform == "linux" and same_group:
            with contextlib.suppress(OSError):
                os.setxattr(new, _ACL, os.getxattr(old, _ACL))
        with contextlib.suppress(OSError):  # Some file systems have one mode for all files.
            os.fchmod(new, mode if same_group else mode & (~0o070 | mode << 3))


def _move_over(source: Path, target: Path) -> None:
    """Windows refuses while any process has `target` open, as readers and virus scanners briefly do."""
    for pause in _PAUSES if sys.platform == "win32" else ():
        with contextlib.suppress(PermissionError):
            return os.replace(source, target)
        time.sleep(pause)
    return os.replace(source, target)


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


def read_text(path: Path, limit: int) -> str:
    """Returns a file's text with Unix line ends. A byte that does not fit is spelt out, such as `\\xe9`.

    Where a format has a parser that takes bytes, give it `read_bytes` instead.
    """
    data = read_bytes(path, limit)
    return io.TextIOWrapper(io.BytesIO(data), json.detect_encoding(data), errors="backslashreplace").read()


def write_atomically(path: Path, content: str | bytes) -> None:
    """Writes `path` so that a reader sees the old file or the new one, never a part. Raises OSError."""
    data = content.encode("utf-8", errors="replace") if isinstance(content, str) else content
    if path.exists() and not path.is_file():  # A device or a pipe, such as /dev/stdout, must not be replaced.
        path.write_bytes(data)
        return
    path = path.resolve()
    with replacing(path, path.parent) as file:
        file.write(data)
