"""The machine's own memory."""

from __future__ import annotations

import contextlib
import os
import sys
from pathlib import Path

_CONTAINER_LIMITS = ("/sys/fs/cgroup/memory.max", "/sys/fs/cgroup/memory/memory.limit_in_bytes")


def host_ram() -> int | None:
    """Returns the bytes of RAM that this process may use, or None where the system does not say."""
    sizes: list[int] = []
    if sys.platform != "win32":
        with contextlib.suppress(OSError, ValueError):
            sizes.append(os.sysconf("SC_PAGE_SIZE") * os.sysconf("SC_PHYS_PAGES"))
    for path in _CONTAINER_LIMITS:
        with contextlib.suppress(OSError, ValueError):  # With no limit, the file says "max".
            sizes.append(int(Path(path).read_text()))
    return min((size for size in sizes if size > 0), default=None)
