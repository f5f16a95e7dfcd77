"""Asks the machine about its GPUs and RAM. NVIDIA's management library, unlike CUDA's runtime, creates no context."""

from __future__ import annotations

import contextlib
import ctypes
import os
import sys
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Iterator, Mapping, NamedTuple


@dataclass(frozen=True)
class Gpu:
    name: str
    total: int  # Bytes.
    used: int | None = None  # By other processes now, if it was found through the driver. It never affects a plan.
    unified: bool = False  # It has no memory of its own, so `total` is the machine's RAM.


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


_LIBRARY = "nvml.dll" if sys.platform == "win32" else "libnvidia-ml.so.1"
_MOST_PROCESSES = 256
_NOT_SUPPORTED = 3  # A status.
_NOT_AVAILABLE = 2**64 - 1  # A size.


class Card(NamedTuple):
    uuid: str
    devices: Mapping[str, Gpu]  # What CUDA can run on, by UUID: its MIG slices, else itself. None may be readable.


class _Memory(ctypes.Structure):
    _fields_ = (("total", ctypes.c_ulonglong), ("free", ctypes.c_ulonglong), ("used", ctypes.c_ulonglong))


class _Process(ctypes.Structure):
    _fields_ = (("pid", ctypes.c_uint), ("used", ctypes.c_ulonglong), ("_instances", ctypes.c_uint * 2))


def cards() -> list[Card]:
    """Returns the machine's cards in the order of the bus, whatever `CUDA_VISIBLE_DEVICES` says."""
    with _driver() as nvml:
        return [] if nvml is None else [_card(nvml, handle) for handle in _handles(nvml)]


def held_by_this_process() -> int | None:
    """Returns this process's VRAM, or None if the driver does not tell.

    In a container the driver lists other process IDs than ours, so the only process on any GPU is taken to be this.
    """
    with _driver() as nvml:
        if nvml is None or not hasattr(nvml, "nvmlDeviceGetComputeRunningProcesses_v2"):
            return None
        listed = [row for card in _handles(nvml) for one in _devices(nvml, card) for row in _processes(nvml, one)]
    ours = os.getpid() if len({pid for pid, _ in listed}) != 1 else listed[0][0]
    return max((used for pid, used in listed if pid == ours and used != _NOT_AVAILABLE), default=None)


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


def _handles(nvml: Any) -> Iterator[ctypes.c_void_p]:
    """Leaves out a card that this process may not use, as CUDA does."""
    count = ctypes.c_uint()
    nvml.nvmlDeviceGetCount_v2(ctypes.byref(count))
    for index in range(count.value):
        handle = ctypes.c_void_p()
        if not nvml.nvmlDeviceGetHandleByIndex_v2(index, ctypes.byref(handle)):
            yield handle


def _devices(nvml: Any, card: ctypes.c_void_p) -> list[ctypes.c_void_p]:
    """Returns a card's slices if it is in MIG mode, else the card. Old drivers lack these functions."""
    mode, pending, slots = ctypes.c_uint(), ctypes.c_uint(), ctypes.c_uint()
    if hasattr(nvml, "nvmlDeviceGetMigMode"):
        nvml.nvmlDeviceGetMigMode(card, ctypes.byref(mode), ctypes.byref(pending))
    if not mode.value:
        return [card]
    nvml.nvmlDeviceGetMaxMigDeviceCount(card, ctypes.byref(slots))
    slices = []
    for index in range(slots.value):
        handle = ctypes.c_void_p()
        if not nvml.nvmlDeviceGetMigDeviceHandleByIndex(card, index, ctypes.byref(handle)):  # A slot may be empty.
            slices.append(handle)
    return slices


def _card(nvml: Any, handle: ctypes.c_void_p) -> Card:
    found = {_text(nvml.nvmlDeviceGetUUID, one): _gpu(nvml, one) for one in _devices(nvml, handle)}
    return Card(_text(nvml.nvmlDeviceGetUUID, handle), {uuid: gpu for uuid, gpu in found.items() if gpu})


def _gpu(nvml: Any, handle: ctypes.c_void_p) -> Gpu | None:
    name, memory = _text(nvml.nvmlDeviceGetName, handle), _Memory()
    status = nvml.nvmlDeviceGetMemoryInfo(handle, ctypes.byref(memory))
    if status == _NOT_SUPPORTED:  # As on DGX Spark, whose GPU uses the machine's RAM.
        ram = host_ram()
        return Gpu(name, ram, unified=True) if ram else None
    return None if status or not memory.total else Gpu(name, memory.total, memory.used)


def _processes(nvml: Any, handle: ctypes.c_void_p) -> list[tuple[int, int]]:
    rows, size = (_Process * _MOST_PROCESSES)(), ctypes.c_uint(_MOST_PROCESSES)
    if nvml.nvmlDeviceGetComputeRunningProcesses_v2(handle, ctypes.byref(size), rows):
        return []
    return [(row.pid, row.used) for row in rows[: size.value]]


def _text(query: Any, handle: ctypes.c_void_p) -> str:
    text = ctypes.create_string_buffer(128)
    query(handle, text, len(text))
    return text.value.decode(errors="replace")
