"""What one pair of shapes can yield in the narrowphase of PhysX 5.6.1, and what it costs there."""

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
