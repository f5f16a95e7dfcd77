"""The memory that the capacities take, used or not."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Iterable

from simadvisor import physx
from simadvisor.demand.figures import Inventory

_TENSOR_API_A_CONTACT = 80  # Allocated at the first tensor view, so in every training run.
_FRICTION_PATCH = 52
_DEFORMABLES = {
    "volume": ("gpu_max_soft_body_contacts", 832),
    "surface": ("gpu_max_deformable_surface_contacts", 636),
    "particles": ("gpu_max_particle_contacts", 408),
}


@dataclass(frozen=True)
class Heap:
    """One of PhysX's two buddy heaps, after the fixed buffers are allocated."""

    total: int
    spare: int  # What is left in its pages.
    page: int

    def added_by(self, grown: float) -> int:
        """Returns what `grown` more bytes add. They fill the pages that are there, and leave the last half empty."""
        return max(int(grown) + self.page // 2 - self.spare * 7 // 8, 0)


def allocate(capacities: physx.Capacities, inventory: Inventory, engine: physx.Engine) -> tuple[Heap, Heap]:
    """Returns the device heap and the pinned heap, each with what is allocated beside it."""
    contacts, patches, pairs, aggregate_pairs, total_pairs, stack = (
        capacities[one.key] for one in physx.BUFFERS.values()
    )
    friction = _FRICTION_PATCH * engine.has_friction_patches
    page = _power_of_two(capacities[physx.HEAP])
    on_device = [16 * contacts, 8 * contacts, 64 * patches, friction * patches, 12 * total_pairs]
    on_device += [4 * total_pairs] * 2 + [8 * pairs, 8 * aggregate_pairs] * 4
    beside = _TENSOR_API_A_CONTACT * contacts + stack * inventory.stack_blocks
    for kind in set(inventory.deformables):
        key, size = _DEFORMABLES[kind]
        beside += size * capacities[key] + stack * (kind != "particles")
    streams = 40 * contacts + (128 + friction) * patches + capacities[physx.TEMP_BUFFER.key]
    return _heap(on_device, page, beside), _heap([8 * pairs, 8 * aggregate_pairs] * 2, page, streams)


def _heap(requests: Iterable[int], page: int, beside: int) -> Heap:
    """A request of over half a page is allocated exactly. A smaller one takes a power of two within a page."""
    sizes = [size for size in requests if size]
    small = sum(_power_of_two(size) for size in sizes if size <= page // 2)
    paged = max(-(-small // page), 1) * page
    return Heap(beside + paged + sum(size for size in sizes if size > page // 2), paged - small, page)


def _power_of_two(size: int) -> int:
    return max(1 << (size - 1).bit_length(), 128)
