"""Asks NVIDIA's management library for a GPU. Unlike the CUDA runtime, it creates no context."""

from __future__ import annotations

import contextlib
import ctypes
import os
import sys
from typing import Any, Iterator

from simadvisor.gpus.model import Gpu

_LIBRARY = "nvml.dll" if sys.platform == "win32" else "libnvidia-ml.so.1"
_MOST_PROCESSES = 256
_NOT_AVAILABLE = 2**64 - 1


class _Memory(ctypes.Structure):
    _fields_ = (("total", ctypes.c_ulonglong), ("free", ctypes.c_ulonglong), ("used", ctypes.c_ulonglong))


class _Process(ctypes.Structure):
    _fields_ = (("pid", ctypes.c_uint), ("used", ctypes.c_ulonglong), ("_instances", ctypes.c_uint * 2))


def held_by_this_process() -> int | None:
    """Returns this process's VRAM, or None if the driver does not tell.

    In a container the driver lists other process IDs than ours, so the only process on any GPU is taken to be this.
    """
    with _driver() as nvml:
        if nvml is None or not hasattr(nvml, "nvmlDeviceGetComputeRunningProcesses_v2"):
            return None
        count, listed = ctypes.c_uint(), []
        nvml.nvmlDeviceGetCount_v2(ctypes.byref(count))
        for index in range(count.value):
            handle, rows, size = ctypes.c_void_p(), (_Process * _MOST_PROCESSES)(), ctypes.c_uint(_MOST_PROCESSES)
            failed = nvml.nvmlDeviceGetHandleByIndex_v2(index, ctypes.byref(handle))
            if not (failed or nvml.nvmlDeviceGetComputeRunningProcesses_v2(handle, ctypes.byref(size), rows)):
                listed += [(row.pid, row.used) for row in rows[: size.value] if row.used < _NOT_AVAILABLE]
    own = [used for pid, used in listed if pid == os.getpid() or len(listed) == 1]
    return max(own, default=None)


@contextlib.contextmanager
def _driver() -> Iterator[Any]:
    """Yields the library, or None if there is none or no driver."""
    try:
        nvml = ctypes.CDLL(_LIBRARY)
        started = not nvml.nvmlInit_v2()
    except (OSError, AttributeError):
        started = False
    try:
        yield nvml if started else None
    finally:
        if started:
            nvml.nvmlShutdown()


def detect(device: int = 0, *, smallest: bool = False) -> Gpu | None:
    """Returns the GPU that CUDA calls `device`, or None if there is none or no driver.

    Args:
        device: The index among the devices that `CUDA_VISIBLE_DEVICES` leaves.
        smallest: Return the smallest visible GPU instead, so that all ranks of a job make the same plan.
    """
    with _driver() as nvml:
        visible = [] if nvml is None else _visible(nvml)
    if not 0 <= device < len(visible):
        return None
    if not smallest:
        return visible[device]
    ranks = os.environ.get("LOCAL_WORLD_SIZE", "")
    least = min(visible[: int(ranks)] or visible if ranks.isdecimal() else visible, key=lambda gpu: gpu.total)
    return Gpu(least.name, least.total, visible[device].used)


def world_size() -> int:
    """Returns how many processes the launcher has started for this job."""
    sizes = (os.environ.get(name, "") for name in ("WORLD_SIZE", "LOCAL_WORLD_SIZE"))
    return max((int(size) for size in sizes if size.isdecimal()), default=1)


def _visible(nvml: Any) -> list[Gpu]:
    """Applies `CUDA_VISIBLE_DEVICES`, which NVML ignores. As in CUDA, the list ends at its first bad entry."""
    count = ctypes.c_uint()
    nvml.nvmlDeviceGetCount_v2(ctypes.byref(count))
    cards = [_card(nvml, nvml.nvmlDeviceGetHandleByIndex_v2, index) for index in range(count.value)]
    cards = [card for card in cards if card]
    if os.environ.get("CUDA_DEVICE_ORDER") != "PCI_BUS_ID":
        # CUDA puts the fastest card first and NVML goes by the bus. Memory is the best sign of speed that is at hand.
        cards.sort(key=lambda card: -round(card[1].total / 2**30) if card else 0)
    by_uuid = dict(card for card in cards if card)
    chosen = os.environ.get("CUDA_VISIBLE_DEVICES")
    if chosen is None:
        return list(by_uuid.values())
    visible = []
    for entry in (entry.strip() for entry in chosen.split(",")):
        if entry.isdecimal():
            found = list(by_uuid.values())[int(entry) :][:1]
        elif entry.startswith("MIG-"):
            found = [card[1] for card in [_card(nvml, nvml.nvmlDeviceGetHandleByUUID, entry.encode())] if card]
        else:
            found = [gpu for uuid, gpu in by_uuid.items() if entry.startswith("GPU-") and uuid.startswith(entry)]
        if len(found) != 1:
            break
        visible += found
    return visible


def _card(nvml: Any, get_handle: Any, which: int | bytes) -> tuple[str, Gpu] | None:
    handle, memory = ctypes.c_void_p(), _Memory()
    name, uuid = ctypes.create_string_buffer(128), ctypes.create_string_buffer(128)
    if get_handle(which, ctypes.byref(handle)) or nvml.nvmlDeviceGetMemoryInfo(handle, ctypes.byref(memory)):
        return None
    nvml.nvmlDeviceGetName(handle, name, len(name))
    nvml.nvmlDeviceGetUUID(handle, uuid, len(uuid))
    return uuid.value.decode(errors="replace"), Gpu(name.value.decode(errors="replace"), memory.total, memory.used)
