"""Replaces a file in one step, with one that is no more open to others, and leaves no part of it behind.

On Linux the new file has no name until it is whole. A `.partial` name that a killed writer still leaves is removed by
the next write into that folder, which knows a live writer by its lock.
"""

from __future__ import annotations

import contextlib
import os
import re
import stat
import sys
import time
import zlib
from pathlib import Path
from typing import BinaryIO, Iterator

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
