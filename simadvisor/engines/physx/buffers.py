"""PhysX's fixed-size GPU buffers."""

from __future__ import annotations

from typing import Mapping

from simadvisor.engines.base import Buffer, Capacities
from simadvisor.support.units import KIB, MIB

UINT32 = 2**32 - 1  # No capacity can be larger.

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


# A limit is the largest capacity that does not wrap a 32-bit size inside the engine.
_OF_EVERY_VERSION = (
    Buffer(
        name="contacts",
        key="gpu_max_rigid_contact_count",
        default=DEFAULTS["gpu_max_rigid_contact_count"],
        label="contacts",
        holds="Points at which two shapes touch, or nearly do.",
        stage="narrowphase",
        limit=2**28 - 1,
    ),
    Buffer(
        name="patches",
        key="gpu_max_rigid_patch_count",
        default=DEFAULTS["gpu_max_rigid_patch_count"],
        label="patches",
        holds="Groups of contacts: those between two shapes that push in one direction.",
        stage="narrowphase",
        limit=2**26 - 1,
    ),
    Buffer(
        name="found_lost_pairs",
        key="gpu_found_lost_pairs_capacity",
        default=DEFAULTS["gpu_found_lost_pairs_capacity"],
        label="found/lost pairs",
        holds="Pairs of whole robots or objects that come near each other, or move apart, in one step.",
        stage="broadphase",
    ),
    Buffer(
        name="found_lost_aggregate_pairs",
        key="gpu_found_lost_aggregate_pairs_capacity",
        default=DEFAULTS["gpu_found_lost_aggregate_pairs_capacity"],
        label="found/lost agg. pairs",
        holds="Pairs of shapes that come near each other, or move apart, in one step, counted here if one of the two "
        "is in an aggregate. An aggregate is a group of shapes, usually those of one robot.",
        stage="broadphase",
    ),
    Buffer(
        name="total_aggregate_pairs",
        key="gpu_total_aggregate_pairs_capacity",
        default=DEFAULTS["gpu_total_aggregate_pairs_capacity"],
        label="total agg. pairs",
        holds="Pairs of an aggregate (usually one robot) and anything that is near it.",
        stage="broadphase",
    ),
    Buffer(
        name="collision_stack",
        key="gpu_collision_stack_size",
        default=DEFAULTS["gpu_collision_stack_size"],
        label="collision stack",
        holds="Working memory for colliding shapes with triangle meshes, such as terrain.",
        stage="narrowphase",
        in_bytes=True,
    ),
)
BUFFERS: Mapping[str, Buffer] = {buffer.name: buffer for buffer in _OF_EVERY_VERSION}

# The solver's staging area is a hard limit only in old engines; see `Version.temp_buffer_grows`.
TEMP_BUFFER = Buffer(
    name="temp_buffer",
    key="gpu_temp_buffer_capacity",
    default=DEFAULTS["gpu_temp_buffer_capacity"],
    label="temp buffer",
    holds="Working memory for the solver. Only an old PhysX cannot enlarge it.",
    stage="solver",
    is_gauged=False,
    in_bytes=True,
)
HEAP = "gpu_heap_capacity"

MAX_MATERIALS = 65_535
MAX_SAFE_LINKS = 64  # Longer articulations have had bugs in every version up to 5.12.


def usd_attribute(key: str) -> str:
    """Returns the attribute of the physics scene's prim that a `gpu_*` key sets."""
    first, *others = key.split("_")
    return f"physxScene:{first}{''.join(map(str.capitalize, others))}"
