"""Makes processes take turns at a folder."""

from __future__ import annotations

import contextlib
import os
import sys
from pathlib import Path
from typing import Iterator

from simadvisor.support.cache import digest
from simadvisor.support.paths import cache_folder


@contextlib.contextmanager
def locked(folder: Path) -> Iterator[None]:
    """Holds a lock on `folder`, which must exist, and leaves nothing in it. Where no lock is to be had, it goes on."""
    with contextlib.ExitStack() as stack:
        with contextlib.suppress(OSError):  # Some network file systems have no locks.
            if sys.platform == "win32":
                import filelock

                # Windows cannot lock a folder, so a file in the cache stands for it.
                name = digest(os.fsencode(os.path.normcase(folder.resolve())))
                stack.enter_context(filelock.FileLock(str(cache_folder("locks") / name)))
            else:
                import fcntl

                # A lock on the folder itself also holds between users, who share no cache.
                descriptor = os.open(folder, os.O_RDONLY)
                stack.callback(os.close, descriptor)
                fcntl.flock(descriptor, fcntl.LOCK_EX)
        yield
