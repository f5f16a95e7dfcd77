"""The bytes that PhysX 5.6.1 takes: for each unit of a capacity, for what it grows by itself, and for a pair of shapes.

These are sums over the allocations in PhysX 5.6.1 with the TGS solver. Small arrays are rounded or left out.
"""

from __future__ import annotations

from dataclasses import dataclass
from typing import NamedTuple

from simadvisor.engines.physx.buffers import BUFFERS, TEMP_BUFFER
from simadvisor.engines.physx.versions import MEASURED_VERSION, Version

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


def unit_costs(engine: Version, stack_blocks: int, deformables: set[str], tensor_api: bool) -> dict[str, UnitCost]:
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
    kinds = {kind for kind, (capacity, _, _) in _DEFORMABLES.items() if capacity == key}
    return unit_costs(Version(MEASURED_VERSION), MESH_STACK_BLOCKS, kinds, tensor_api=True)[key]


class ItemCost(NamedTuple):
    device: int
    pinned: int = 0


AGGREGATE = ItemCost(102_912)  # The USD layer makes one for each articulation,
AGGREGATE_SHAPES = 1024  # with room for at least this many shapes.
ARTICULATION = ItemCost(2100, 964)  # Its record and its staging for upload.
LINK = ItemCost(2144, 744)
DOF = ItemCost(48)
# Every articulation also has blocks that are padded to the links and degrees of freedom of the scene's largest.
PADDED_LINK = ItemCost(1060, 100)
PADDED_DOF = ItemCost(400, 12)
FREE_BODY = ItemCost(880, 320)
JOINT = ItemCost(7000)  # Outside an articulation: between the 6,200 of one on plain bodies and the 7,160 on a link.
SHAPE = ItemCost(510, 240)
TOP_LEVEL_BOX = ItemCost(3428)
TERRAIN_TRIANGLE = ItemCost(63)  # Cooked: 48 of its own, half of a 20-byte vertex, and its share of the tree.

# A pair in the narrowphase, touching or not, has a contact manager and perhaps a manifold.
PAIR = ItemCost(170, 210)
CONTACT_MANAGER = ItemCost(132)
MANAGER_COPIES = 2  # Of both. The second is for new pairs, which all are at the first step.
FRICTION_INDEX = ItemCost(16)  # Per pair, and per patch that the scene's richest kind of pair can have.

# The solver's rows for a patch in use.
PATCH = ItemCost(1352, 50)
LINK_PATCH = PATCH._replace(device=1868)  # If either body is a link.
# An articulation's first patches against statics, and against itself, are kept in lists of these lengths at most.
STATIC_LIST = 16
SELF_LIST = 32

# What the solver stages in the temp buffer.
TEMP_PER_CONSTRAINT = 4 + 16 / 32  # An index, and a share of the header of a batch of 32.
TEMP_PER_ARTICULATION = 16
TEMP_PER_BODY = 8

# Bytes of a pair's manifold.
CONVEX_MANIFOLD = 256  # A pair with a hull, a box on a plane, or a capsule on a box.
MESH_MANIFOLD = 1216  # A convex shape on a mesh, or a mesh on a plane.

# Bytes that the collision stack holds, for the largest class of shape-against-mesh pairs.
STACK_PER_TRIANGLE = 56
STACK_PER_PAIR = 24
# A second block of the same size holds raw contacts, and overflows without a message.
RAW_CONTACTS_PER_TRIANGLE = 80

# The most patches that a pair can have.
MESH_PATCHES = 4
ROUND_MESH_PATCHES = 16  # A cylinder or cone on a mesh.
SDF_PATCHES = 128

# The most contacts that a patch can have.
CONVEX_PATCH_CONTACTS = 4
MESH_PATCH_CONTACTS = 6
ROUND_PATCH_CONTACTS = 4  # A cylinder or cone, on a mesh or on its end.
ROUND_SIDE_CONTACTS = 2  # One that lies on its side.

# Cosines at which PhysX changes how it makes contacts.
PARALLEL_CAPSULES = 0.9998  # Two capsules whose axes agree more closely get two contacts.
ROUND_ON_END = 0.99  # A cylinder's axis is within 8 degrees of the normal,
ROUND_ON_SIDE = 0.14  # or within 8 degrees of a right angle to it.
ON_FACE = 0.996  # A contact within 5 degrees of its triangle's normal is never dropped as one on an edge.
