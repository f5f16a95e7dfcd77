"""Finds out how much memory a GPU has, by name, by size or from the driver, and which of the machine's to plan for."""

from __future__ import annotations

import os
from dataclasses import replace
from typing import Iterable

from simadvisor.support import ranks
from simadvisor.support.gpus import driver, names
from simadvisor.support.gpus.driver import Gpu
from simadvisor.support.gpus.names import is_size, lookup
from simadvisor.support.ranks import world_size
from simadvisor.support.units import GIB, MIB

_VISIBLE = "CUDA_VISIBLE_DEVICES"
_NONE_VISIBLE = ("", "-1", "NoDevFiles")  # The last is Slurm's.
# Like cards report totals that differ with the driver, most often by a little under a round size.
_SAME_MODEL = 0.03
_ROUND_SIZE, _UNDER_ROUND = GIB // 2, 96 * MIB


def detect(device: int = 0) -> Gpu | None:
    """Returns the GPU that CUDA calls `device`, or None if there is none or no driver."""
    return _nth(_visible(driver.cards()), device)


def detect_for_ranks(device: int = 0) -> Gpu | None:
    """Returns the GPU for a job of several ranks. Its size depends neither on the rank nor on what that rank sees.

    It is the smallest one that any rank on this machine may have. Only `used` is that of this rank's `device`.
    """
    if os.environ.get(_VISIBLE) in _NONE_VISIBLE:
        return None
    installed = driver.cards()
    visible = _visible(installed)
    if _is_the_view_of_all(len(visible)):
        candidates = visible[: ranks.on_this_node()]
    else:
        candidates = [gpu for card in installed for gpu in card.devices.values()]
    least = _smallest(replace(gpu, total=_nominal_size(gpu)) for gpu in candidates if gpu)
    own = _nth(visible, device if len(visible) > 1 else 0)
    return least and replace(least, used=own.used if own else None)


def _is_the_view_of_all(visible: int) -> bool:
    """Whether this many visible GPUs are those of all the ranks here, and not one rank's share of them."""
    if ranks.world_size() == 1:
        return True
    return not ranks.may_see_other_gpus() and visible >= (ranks.on_this_node() or 2)


def _nominal_size(gpu: Gpu) -> int:
    """Returns a size on which cards of one model agree."""
    listed = [size for size in names.sizes(gpu.name) if abs(gpu.total / size - 1) <= _SAME_MODEL]
    return listed[0] if listed else (gpu.total + _UNDER_ROUND) // _ROUND_SIZE * _ROUND_SIZE or gpu.total


def _visible(cards: list[driver.Card]) -> list[Gpu | None]:
    """Applies `CUDA_VISIBLE_DEVICES`, which NVML ignores. As in CUDA, the list ends at its first bad entry.

    CUDA picks one slice of a card in MIG mode, so the smallest stands for it. A card that cannot be read is None.
    """
    ordered = [_smallest(card.devices.values()) for card in cards]
    by_uuid = {card.uuid: gpu for card, gpu in zip(cards, ordered)}
    by_uuid.update(device for card in cards for device in card.devices.items())
    if os.environ.get("CUDA_DEVICE_ORDER") != "PCI_BUS_ID":
        # CUDA puts the fastest card first and NVML goes by the bus. Memory is the best sign of speed that is at hand.
        ordered.sort(key=lambda gpu: -round(gpu.total / GIB) if gpu else 0)
    if _VISIBLE not in os.environ:
        return ordered
    visible = []
    for entry in map(str.strip, os.environ[_VISIBLE].split(",")):
        if entry.isdecimal():
            found = ordered[int(entry) :][:1]
        else:
            # Before driver 470 a slice was written MIG-GPU-uuid/instance/part, which is taken for its card.
            start = entry.replace("MIG-GPU-", "GPU-").partition("/")[0]
            found = [gpu for uuid, gpu in by_uuid.items() if start[:4] in ("GPU-", "MIG-") and uuid.startswith(start)]
        if len(found) != 1:
            break
        visible += found
    return visible


def _smallest(gpus: Iterable[Gpu]) -> Gpu | None:
    return min(gpus, key=lambda gpu: (gpu.total, gpu.name), default=None)


def _nth(gpus: list[Gpu | None], index: int) -> Gpu | None:
    return gpus[index] if 0 <= index < len(gpus) else None


__all__ = ["Gpu", "detect", "detect_for_ranks", "is_size", "lookup", "world_size"]
