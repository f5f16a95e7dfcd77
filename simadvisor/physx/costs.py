"""The bytes that one unit of each capacity takes, used or not. They are sums over the allocations in PhysX 5.6.1."""

from __future__ import annotations

import functools
from dataclasses import dataclass
from typing import Mapping

from simadvisor.physx.buffers import BUFFERS, TEMP_BUFFER
from simadvisor.physx.versions import MEASURED, Engine

SMALLEST_HEAP_BLOCK = 128  # Bytes.
LARGEST_HEAP_BLOCK = 0.5  # As a share of a page. A larger request is allocated exactly, outside the pages.

# How many times the collision stack's size is allocated:
MESH_STACK_BLOCKS = 4  # once a convex shape comes near a mesh,
SDF_STACK_BLOCKS = 1  # or if only meshes come near one another.

_PAIR = 8
_CONTACT = 16
_FORCE = 8
_TENSOR_API_PER_CONTACT = 80  # Measured. It is allocated at the first tensor view, so in every training run.
_PATCH = 64
_FRICTION_PATCH = 52
_AGGREGATE_PAIR_ARRAYS = (12, 4, 4)
# For each kind of deformable: its capacity, the device bytes per unit, and the collision stacks of its own.
_DEFORMABLES = {
    "volume": ("gpu_max_soft_body_contacts", 832, 1),
    "surface": ("gpu_max_deformable_surface_contacts", 636, 1),
    "particles": ("gpu_max_particle_contacts", 408, 0),
}


@dataclass(frozen=True)
class UnitCost:
    """Bytes per unit of capacity. A heap rounds each array by itself, so those that come from one are listed apart."""

    device_heap: tuple[int, ...] = ()
    device_exact: int = 0
    pinned_heap: tuple[int, ...] = ()
    pinned_exact: int = 0

    @property
    def device(self) -> int:
        return sum(self.device_heap) + self.device_exact

    @property
    def pinned(self) -> int:
        return sum(self.pinned_heap) + self.pinned_exact


@functools.lru_cache(None)
def unit_costs(
    engine: Engine, stack_blocks: int, deformables: frozenset[str], tensor_api: bool = True
) -> Mapping[str, UnitCost]:
    """Returns the costs by `gpu_*` key, in a scene with these kinds of deformable. Other kinds cost nothing."""
    friction = _FRICTION_PATCH if engine.has_friction_patches else 0
    view = _TENSOR_API_PER_CONTACT if tensor_api else 0
    found_lost = UnitCost(device_heap=(_PAIR,) * 4, pinned_heap=(_PAIR,) * 2)
    present = [_DEFORMABLES[kind] for kind in deformables]
    return {
        BUFFERS["contacts"].key: UnitCost(
            device_heap=(_CONTACT, _FORCE), device_exact=view, pinned_exact=2 * _CONTACT + _FORCE
        ),
        BUFFERS["patches"].key: UnitCost(device_heap=(_PATCH, friction), pinned_exact=2 * _PATCH + friction),
        BUFFERS["found_lost_pairs"].key: found_lost,
        BUFFERS["found_lost_aggregate_pairs"].key: found_lost,
        BUFFERS["total_aggregate_pairs"].key: UnitCost(device_heap=_AGGREGATE_PAIR_ARRAYS),
        BUFFERS["collision_stack"].key: UnitCost(device_exact=stack_blocks + sum(stacks for _, _, stacks in present)),
        TEMP_BUFFER.key: UnitCost(pinned_exact=1),
        **{key: UnitCost(device_exact=size) for key, size, _ in present},
    }


def unit_cost(key: str) -> UnitCost:
    """Returns one capacity's cost where only a log is known: in a recent engine, and a scene that uses the buffer."""
    kinds = frozenset(kind for kind, (capacity, _, _) in _DEFORMABLES.items() if capacity == key)
    return unit_costs(MEASURED, MESH_STACK_BLOCKS, kinds)[key]
