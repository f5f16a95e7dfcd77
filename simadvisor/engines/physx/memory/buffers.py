"""The memory that the capacities take, used or not."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Iterable

from simadvisor.engines.base import Capacities
from simadvisor.engines.physx.buffers import HEAP
from simadvisor.engines.physx.costs import LARGEST_HEAP_BLOCK, SMALLEST_HEAP_BLOCK, unit_costs
from simadvisor.engines.physx.demand.figures import Inventory
from simadvisor.engines.physx.memory.constants import fitted
from simadvisor.engines.physx.versions import Version


@dataclass(frozen=True)
class BuddyHeap:
    """One of PhysX's two buddy heaps, after the fixed buffers are allocated."""

    total: int
    spare: int  # What is left in its pages.
    page: int

    def added_by(self, grown: float) -> int:
        """Returns what `grown` more bytes add. They fill the pages that are there, and leave the last part empty."""
        return max(int(grown) + int(fitted.EMPTY_LAST_PAGE * self.page) - int(fitted.USABLE_SPARE * self.spare), 0)


def allocate(
    capacities: Capacities, inventory: Inventory, engine: Version, tensor_api: bool = True
) -> tuple[BuddyHeap, BuddyHeap]:
    """Returns the device heap and the pinned heap, each with what is allocated beside it."""
    device_arrays, pinned_arrays = [], []
    device_exact = pinned_exact = 0
    for key, cost in unit_costs(engine, inventory.stack_blocks, frozenset(inventory.deformables), tensor_api).items():
        units = capacities[key]
        device_arrays += [size * units for size in cost.device_heap]
        pinned_arrays += [size * units for size in cost.pinned_heap]
        device_exact += cost.device_exact * units
        pinned_exact += cost.pinned_exact * units
    page = _power_of_two(capacities[HEAP])
    return _heap(device_arrays, page, device_exact), _heap(pinned_arrays, page, pinned_exact)


def _heap(requests: Iterable[int], page: int, beside: int) -> BuddyHeap:
    """A large request is allocated exactly. A small one takes a power of two within a page."""
    largest, small, large = int(LARGEST_HEAP_BLOCK * page), 0, 0
    for size in requests:
        if size > largest:
            large += size
        elif size:
            small += _power_of_two(size)
    paged = max(-(-small // page), 1) * page
    return BuddyHeap(beside + paged + large, paged - small, page)


def _power_of_two(size: int) -> int:
    return max(1 << (size - 1).bit_length(), SMALLEST_HEAP_BLOCK)
