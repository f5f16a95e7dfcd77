"""Numerical tolerances: guards against division by zero, stand-ins for infinity, and when a search may stop.

They are no claims about PhysX or about a scene. Posing is chaotic, so changing one can still move a result a little.
"""

# Floors under a divisor.
SMALL = 1e-9  # For a count, a spacing or a mobility.
TINY = 1e-12  # For a length, a volume, a force or a gain.
VANISHING = 1e-30  # For a square, or a sum of tiny things.

# Stand-ins for infinity.
FAR = 1e6  # Metres, in a box.
COPY_PITCH = 4 * FAR  # Metres between copies on the axis along which boxes are sorted, so that none meet.
HUGE = 1e30  # For a mass or a gain that is to be rounded.
UNLIMITED = 1e9  # For a joint's limit, gain or force.
HIGH = 1e3  # Metres: the lowest point of a robot with no shapes.

# What a scene is rounded to before it is posed.
LENGTH_STEP = 1e-4  # Metres,
LENGTH_STEP_SHARE = 1e-2  # or less where a typical moving shape is so small that this share of it is less.
DIRECTION_STEP = 1e-4  # Of a unit vector or quaternion.
ANGLE_STEP = 1e-3  # Radians.
SIZE_DIGITS = 4  # Of a primitive's sides.
AMOUNT_DIGITS = 3  # Of a mass, a gain, a contact offset or a time step.
SCENERY_STEP = 1e-3  # Metres, in the rough boxes by which static shapes are chosen.

# Binary digits that are kept of what BLAS multiplies, so that it has nothing to round. Two factors may have 51.
LOCAL_BITS = 25  # A point in its body's frame,
TURN_BITS = 26  # and the body's rotation.
POINT_BITS = 30  # A posed point,
DIRECTION_BITS = 21  # and the direction that it is measured along.
MASS_BITS = 25  # A column of a mass matrix's root, beside its length.

# Metres. Configs often set gaps of exactly two contact offsets, which the engine's rounding mostly counts as touching.
# It is over LENGTH_STEP, so that our own rounding does too.
TOUCH = 1.2e-4
REACH_MARGIN = 2 * TOUCH  # Pairs are looked for this much further, so that none that touch are missed.
UPRIGHT = 0.99999  # The cosine above which a plane's normal lies along an axis.
NEAR_X = 0.7  # The cosine above which a normal is too near the X axis to take its tangents from it.
ON_SURFACE = 1e-7  # Metres. A point that is nearer to a triangle takes the triangle's normal.

# The search for the gap between convex shapes.
SKIN = 0.01  # How far overlapping shapes are moved apart, as a share of the smaller one's size,
LEAST_SKIN = 1e-6  # plus this many metres.
GAP_PRECISION = 0.2  # The search stops within this share of the skin.
FLAT_TRIANGLE = 1e-10  # The squared sine of a corner under which a triangle counts as a line.
CORNER_TWIST = 0.1  # Radians by which the search for corners is turned, so that it meets no tie on a box.
CORNER_ROOM = 1e-4  # The share of its distance by which a corner may always overhang the other shape.

# The dynamics.
LEAST_MASS = 1e-5  # kg
LEAST_GYRATION = 1e-8  # m^2
LEAST_RANGE = 1e-3  # Of a joint, in radians or metres, where a drive's stiffness is guessed from it.
ADDED_INERTIA = 1e-4  # The share that is added to a mass matrix's diagonal, which keeps it invertible.
NO_INERTIA = 1e-20  # A coordinate with less is only padding.
SINKING_SPEED = 0.05  # m/s. The solver may stop once the contacts that close faster than this
SINKING_SHARE = 0.03  # are no more than this share of all,
STALLED = 0.8  # or once a round has left over this share of them.

# Decimal places that are kept.
PEAK_DIGITS = 6  # Before a peak is rounded up, so that rounding error does not add one.
SOURCE_DIGITS = 3  # Of a link's part of the demand.
SKETCH_DIGITS = 4  # Of a length in a drawing,
SHARE_DIGITS = 5  # and of a shape's share.
HEAP_DIGITS = 2  # Of the place where things spawn on one another.
LEAST_SOURCE = 0.001  # A link with a smaller part is not listed.
