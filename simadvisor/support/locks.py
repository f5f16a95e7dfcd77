"""Makes processes take turns at a folder."""

from __future__ import annotations

import contextlib
import hashlib
import os
import sys
from pathlib import Path
from typing import Iterator

from simadvisor.support.paths import cache_dir


@contextlib.contextmanager
def locked(folder: Path) -> Iterator[None]:
    """Holds a lock on `folder`, which must exist, and leaves nothing in it. Where no lock is to be had, it goes on."""
    with contextlib.ExitStack() as stack:
        with contextlib.suppress(OSError):  # Some network file systems have no locks.
            _lock(folder, stack)
        yield


def _lock(folder: Path, stack: contextlib.ExitStack) -> None:
    if sys.platform == "win32":
        import msvcrt

        # Windows cannot lock a folder, so a file in the cache stands for it.
        name = hashlib.sha256(os.fsencode(os.path.normcase(folder.resolve()))).hexdigest()[:32]
        (cache_dir() / "locks").mkdir(parents=True, exist_ok=True)
        descriptor = os.open(cache_dir() / "locks" / name, os.O_RDWR | os.O_CREAT)
        stack.callback(os.close, descriptor)
        msvcrt.locking(descriptor, msvcrt.LK_LOCK, 1)  # It gives up after ten seconds.
        stack.callback(msvcrt.locking, descriptor, msvcrt.LK_UNLCK, 1)
    else:
        import fcntl

        descriptor = os.open(folder, os.O_RDONLY)
        stack.callback(os.close, descriptor)
        fcntl.flock(descriptor, fcntl.LOCK_EX)
