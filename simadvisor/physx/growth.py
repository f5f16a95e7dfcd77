"""The memory that PhysX grows by itself, in bytes per item.

These are sums over the allocations in PhysX 5.6.1 with the TGS solver. Small arrays are rounded or left out.
"""

from __future__ import annotations

from typing import NamedTuple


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
