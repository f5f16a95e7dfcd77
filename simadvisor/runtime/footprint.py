"""The most memory that this process has been seen to hold."""

from __future__ import annotations

import sys

from simadvisor.support import gpus


class Footprint:
    """Sizes are bytes, or None where the system does not tell."""

    def __init__(self, on_gpu: bool) -> None:
        self._on_gpu = on_gpu
        self.device: int | None = None
        self.host: int | None = None

    def sample(self) -> None:
        if self._on_gpu:
            self.device = max(self.device or 0, gpus.held_by_this_process() or 0) or None
        if sys.platform == "linux":
            import resource  # psutil gives the present size on Linux, and not the peak.

            self.host = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * 1024
