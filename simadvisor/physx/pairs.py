"""What one pair of shapes costs the narrowphase, in bytes."""

CONVEX_MANIFOLD = 256  # A pair with a hull, a box on a plane, or a capsule on a box.
MESH_MANIFOLD = 1216  # A convex shape on a mesh, or a mesh on a plane.

# The collision stack holds, for the largest class of shape-against-mesh pairs:
STACK_A_TRIANGLE = 56
STACK_A_PAIR = 24
# A second block of the same size holds raw contacts, and overflows without a message.
RAW_CONTACTS_A_TRIANGLE = 80

# The most patches that a pair can have.
MESH_PATCHES = 4
ROUND_MESH_PATCHES = 16
SDF_PATCHES = 128
