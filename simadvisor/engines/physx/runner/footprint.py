"""The memory that this process holds."""

from __future__ import annotations

import os
import subprocess
from pathlib import Path

from simadvisor.support.units import KIB, MIB


def gpus() -> dict[str, tuple[str, str, int]]:
    """Returns the name, the driver and the bytes in use of each GPU, by its UUID."""
    rows = _query("--query-gpu=uuid,driver_version,memory.used,name", 4)
    return {uuid: (name, driver, int(used) * MIB) for uuid, driver, used, name in rows if used.isdigit()}


def device_use(before: dict[str, tuple[str, str, int]]) -> tuple[str | None, str | None, int | None]:
    """Returns the GPU's name and driver and this process's VRAM. `before` is `gpus()` before CUDA was started."""
    now = gpus()
    for pid, uuid, used in _query("--query-compute-apps=pid,gpu_uuid,used_memory", 3):
        if pid == str(os.getpid()) and used.isdigit() and uuid in now:
            return (*now[uuid][:2], int(used) * MIB)
    # In a container the driver lists other process IDs than ours, so take the growth of the whole GPU.
    grown = [(name, driver, used - before[uuid][2]) for uuid, (name, driver, used) in now.items() if uuid in before]
    return max((row for row in grown if row[2] > 0), key=lambda row: row[2], default=(None, None, None))


def pinned_bytes() -> int | None:
    """Returns the shared resident memory, which is how Linux counts CUDA's page-locked memory."""
    for line in Path("/proc/self/status").read_text(errors="replace").splitlines():
        if line.startswith("RssShmem:"):
            return int(line.split()[1]) * KIB
    return None


def _query(query: str, columns: int) -> list[list[str]]:
    try:
        command = ["nvidia-smi", query, "--format=csv,noheader,nounits"]
        lines = subprocess.run(command, capture_output=True, text=True, timeout=60).stdout.splitlines()
    except (OSError, subprocess.TimeoutExpired):
        return []
    rows = ([cell.strip() for cell in line.split(",", columns - 1)] for line in lines)
    return [row for row in rows if len(row) == columns]
