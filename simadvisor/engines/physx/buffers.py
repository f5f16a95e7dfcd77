"""PhysX's fixed-size GPU buffers."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Mapping

from simadvisor.support.units import KIB, MIB

Capacities = Mapping[str, int]
"""Values by `gpu_*` key. A complete set has every key of DEFAULTS."""


@dataclass(frozen=True)
class Buffer:
    """A buffer that is sized once, at start-up, and overflows."""

    name: str
    key: str
    usd_attribute: str
    stage: str
    limit: int  # The largest capacity that does not wrap a 32-bit size inside the engine.
    in_bytes: bool = False


UINT32 = 2**32 - 1  # No capacity can be larger.

BUFFERS: Mapping[str, Buffer] = {
    buffer.name: buffer
    for buffer in (
        Buffer("contacts", "gpu_max_rigid_contact_count", "gpuMaxRigidContactCount", "narrowphase", 2**28 - 1),
        Buffer("patches", "gpu_max_rigid_patch_count", "gpuMaxRigidPatchCount", "narrowphase", 2**26 - 1),
        Buffer("found_lost_pairs", "gpu_found_lost_pairs_capacity", "gpuFoundLostPairsCapacity", "broadphase", UINT32),
        Buffer(
            "found_lost_aggregate_pairs",
            "gpu_found_lost_aggregate_pairs_capacity",
            "gpuFoundLostAggregatePairsCapacity",
            "broadphase",
            UINT32,
        ),
        Buffer(
            "total_aggregate_pairs",
            "gpu_total_aggregate_pairs_capacity",
            "gpuTotalAggregatePairsCapacity",
            "broadphase",
            UINT32,
        ),
        Buffer("collision_stack", "gpu_collision_stack_size", "gpuCollisionStackSize", "narrowphase", UINT32, True),
    )
}

# The solver's staging area is a hard limit only in old engines; see `Engine.temp_buffer_grows`.
TEMP_BUFFER = Buffer("temp_buffer", "gpu_temp_buffer_capacity", "gpuTempBufferCapacity", "solver", UINT32, True)
HEAP = "gpu_heap_capacity"

DEFAULTS: Capacities = {
    "gpu_max_rigid_contact_count": 512 * KIB,
    "gpu_max_rigid_patch_count": 80 * KIB,
    "gpu_found_lost_pairs_capacity": 256 * KIB,
    "gpu_found_lost_aggregate_pairs_capacity": KIB,
    "gpu_total_aggregate_pairs_capacity": KIB,
    "gpu_collision_stack_size": 64 * MIB,
    "gpu_heap_capacity": 64 * MIB,
    "gpu_temp_buffer_capacity": 16 * MIB,
    "gpu_max_num_partitions": 8,
    "gpu_max_soft_body_contacts": MIB,
    "gpu_max_deformable_surface_contacts": MIB,
    "gpu_max_particle_contacts": MIB,
}

MAX_MATERIALS = 65_535
MAX_SAFE_LINKS = 64  # Longer articulations have had bugs in every version up to 5.12.
