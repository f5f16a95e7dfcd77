"""Settings for a process that is wholly ours. Never use them inside a user's job."""

from __future__ import annotations

import gc
import os

_OBJECTS_PER_COLLECTION = 100_000  # Python's default has it search a large scene's records over and over.


def tune() -> None:
    """Call it before numpy is imported."""
    # Our matrices are small, so a thread on every core would only spin while it waits for the next.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    gc.set_threshold(_OBJECTS_PER_COLLECTION)
