"""Makes processes take turns at a folder. The lock's file is in the cache, so they must share that."""

from __future__ import annotations

import contextlib
import os
import tempfile
import warnings
from pathlib import Path
from typing import Iterator

from simadvisor.support.cache import digest
from simadvisor.support.paths import cache_folder


@contextlib.contextmanager
def locked(folder: Path) -> Iterator[None]:
    """Holds a lock on `folder`, and leaves nothing in it. Where no lock is to be had, it goes on without one."""
    import filelock  # It adds audit and fork hooks to the process, which a job that saves nothing is spared.

    file = cache_folder("locks") / digest(os.fsencode(os.path.normcase(folder.resolve())))
    with contextlib.ExitStack() as stack:
        with contextlib.suppress(OSError, NotImplementedError, UserWarning):
            # Where a file system has no locks, filelock may wait for ever. So it first tries one that nobody holds.
            with tempfile.TemporaryDirectory(dir=file.parent) as scratch, warnings.catch_warnings():
                warnings.filterwarnings("error", ".*SoftFileLock")  # That kind can outlive a holder that is killed.
                with filelock.FileLock(os.path.join(scratch, "trial"), timeout=0):
                    pass
            stack.enter_context(filelock.FileLock(str(file)))
        yield
