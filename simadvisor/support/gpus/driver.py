"""Asks the machine about its GPUs and RAM. NVIDIA's management library, unlike CUDA's runtime, creates no context."""

from __future__ import annotations

import contextlib
import os
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Iterator, Mapping, NamedTuple

import psutil
import pynvml

_CONTAINER_LIMITS = ("/sys/fs/cgroup/memory.max", "/sys/fs/cgroup/memory/memory.limit_in_bytes")


@dataclass(frozen=True)
class Gpu:
    name: str
    total: int  # Bytes.
    used: int | None = None  # By other processes now, if it was found through the driver. It never affects a plan.
    unified: bool = False  # It has no memory of its own, so `total` is the machine's RAM.


class Card(NamedTuple):
    uuid: str
    devices: Mapping[str, Gpu]  # What CUDA can run on, by UUID: its MIG slices, else itself. None may be readable.


def host_ram() -> int:
    """Returns the bytes of RAM that this process may use."""
    sizes = [psutil.virtual_memory().total]
    for path in _CONTAINER_LIMITS:
        with contextlib.suppress(OSError, ValueError):  # With no limit, the file says "max".
            sizes.append(int(Path(path).read_text()))
    return min(size for size in sizes if size > 0)


def cards() -> list[Card]:
    """Returns the machine's cards in the order of the bus, whatever `CUDA_VISIBLE_DEVICES` says."""
    with _card_handles() as handles:
        return [_card(handle) for handle in handles]


def held_by_this_process() -> int | None:
    """Returns this process's VRAM, or None if the driver does not tell.

    In a container the driver lists other process IDs than ours, so the only process on any GPU is taken to be this.
    """
    with _card_handles() as handles:
        devices = [device for card in handles for device in _devices(card)]
        listed = [row for device in devices for row in _ask("ComputeRunningProcesses", device) or ()]
    ours = listed[0].pid if len({row.pid for row in listed}) == 1 else os.getpid()
    return max((row.usedGpuMemory for row in listed if row.pid == ours and row.usedGpuMemory is not None), default=None)


@contextlib.contextmanager
def _card_handles() -> Iterator[list[Any]]:
    """Yields none if there is no driver. It leaves out a card that this process may not use, as CUDA does."""
    with contextlib.ExitStack() as stack:
        with contextlib.suppress(pynvml.NVMLError):
            pynvml.nvmlInit()
            stack.callback(pynvml.nvmlShutdown)
        handles = [_ask("HandleByIndex", index) for index in range(_ask("Count") or 0)]
        yield [handle for handle in handles if handle is not None]


def _ask(query: str, *args: Any) -> Any:
    """Returns the answer of `nvmlDeviceGet<query>`, or None if there is none.

    The `pynvml` that loads may be that of an old distribution of the same name, which lacks the queries on MIG.
    """
    try:
        return getattr(pynvml, f"nvmlDeviceGet{query}")(*args)
    except (pynvml.NVMLError, AttributeError, UnicodeDecodeError):
        return None


def _devices(card: Any) -> list[Any]:
    """Returns a card's slices if it is in MIG mode, else the card."""
    in_mig_mode, _ = _ask("MigMode", card) or (False, False)
    if not in_mig_mode:
        return [card]
    slots = [_ask("MigDeviceHandleByIndex", card, index) for index in range(_ask("MaxMigDeviceCount", card) or 0)]
    return [handle for handle in slots if handle is not None]


def _card(handle: Any) -> Card:
    found = {_text("UUID", device): _gpu(device) for device in _devices(handle)}
    return Card(_text("UUID", handle), {uuid: gpu for uuid, gpu in found.items() if gpu})


def _gpu(handle: Any) -> Gpu | None:
    name = _text("Name", handle)
    try:
        memory = pynvml.nvmlDeviceGetMemoryInfo(handle)
    except pynvml.NVMLError_NotSupported:  # As on DGX Spark, whose GPU uses the machine's RAM.
        return Gpu(name, host_ram(), unified=True)
    except pynvml.NVMLError:
        return None
    return Gpu(name, memory.total, memory.used) if memory.total else None


def _text(query: str, handle: Any) -> str:
    """Old releases of `pynvml` give bytes."""
    return os.fsdecode(_ask(query, handle) or "")
