"""Makes processes take turns at a folder."""

from __future__ import annotations

import contextlib
import hashlib
import os
import sys
import time
from pathlib import Path
from typing import Iterator

from simadvisor.support.paths import cache_folder

_TRIES, _PAUSE = 1500, 0.02  # Half a minute in all.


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
        descriptor = os.open(cache_folder("locks") / name, os.O_RDWR | os.O_CREAT)
        stack.callback(os.close, descriptor)
        for _ in range(_TRIES):  # Its own way to wait tries only once a second.
            with contextlib.suppress(OSError):
                msvcrt.locking(descriptor, msvcrt.LK_NBLCK, 1)
                stack.callback(msvcrt.locking, descriptor, msvcrt.LK_UNLCK, 1)
                break
            time.sleep(_PAUSE)
    else:
        import fcntl

        descriptor = os.open(folder, os.O_RDONLY)
        stack.callback(os.close, descriptor)
        fcntl.flock(descriptor, fcntl.LOCK_EX)
