"""Every constant of the demand model. docs/method.md explains how they are used."""

from __future__ import annotations

GRAVITY = 9.81
PLANE_CONTACT_OFFSET = 0.02  # PhysX's automatic offset for a plane.
AUTOMATIC_OFFSET_SHARE = 0.02  # And for other shapes, as a share of the smallest side.

# The episode through which the copies are posed.
STEP = 1 / 30  # Seconds.
STEPS = 54
STEPS_A_TARGET = 8  # Driven joints get a new random target about four times a second.
PEAK_WINDOW = 5  # Steps averaged before the peak is taken, since a few copies are noisier than thousands.
FRICTION = 0.5
DENSITY = 1000.0  # kg/m^3, PhysX's default.
DRIVE_FREQUENCY = 20.0  # rad/s, of a drive whose gains and force limit are unknown.
DRIVE_SATURATION = 0.25  # A drive with only a force limit reaches it at this share of the joint's range.
MAX_TURN = 0.3  # Radians a step.
MAX_TRAVEL = 0.2  # Metres a step.
MAX_SEPARATION_SPEED = 1.0  # m/s, for shapes that start inside one another.
BUSY_WANDER = 10.0  # Metres that a trained floating robot may travel in an episode.

# What bounds the cost of posing.
STEP_BUDGET = 1200  # Pairs that all copies together are expected to test in a step.
MAX_DOFS = 96  # Of one robot. Any more are held still.
MAX_COPIES = 9
PAIR_BUDGET = 4000  # Pairs tested exactly in a step. Any more are sampled.
WORK_BUDGET = 60_000_000  # In units of about 0.1 microsecond. The episode ends early past this.
MAX_OVERLAPS = 2_000_000  # Pairs of boxes in one step. A scene with more is refused.
SDF_SAMPLES = 96  # Points that stand for the surface of an SDF mesh.

# Contacts in one patch, where they are not counted from the geometry. PhysX allows 4, or 6 against a mesh.
CONTACTS_POLYTOPES = 3.3
CONTACTS_BOXES = 3.6
CONTACTS_CAPSULE_POLYTOPE = 1.6
CONTACTS_TRIANGLE = 2.5  # From each triangle that a box, hull or cylinder touches.
CONTACTS_SDF = 4.0
EDGE_CONTACTS_ROUND = 0.4  # The share of contacts on triangles' edges that are kept, for spheres and capsules,
EDGE_CONTACTS_FLAT = 0.7  # and for other shapes.
PATCH_NORMAL_STEP = 0.1  # Contacts against a mesh share a patch if their normals agree to about this, in radians.
SDF_PATCH_RATE = 0.7  # Patches between two meshes, over the square root of the triangles within reach.

# Where envs overlap with no filter, the share of overlapping shape boxes whose shapes touch.
TOUCHING_SHARE = 0.4
# What rough mesh ground multiplies a profile's contacts and patches on a plane by.
ROUGH_GROUND = 1.5

# Headroom: `recommended` over the figures from the posed copies.
MIN_HEADROOM = 1.5
HEADROOM = 2.2  # Over the expected peak.
BUSY_HEADROOM = 1.3  # Over the demand if every env were fallen or holding an object.
# And for each env, since a policy can learn to touch what random actions never do: a hand on an object, say.
SPARE_AN_ENV = {
    "contacts": 4.0,
    "patches": 1.5,
    "found_lost_pairs": 2.0,
    "found_lost_aggregate_pairs": 3.0,
    "total_aggregate_pairs": 2.0,
}
# It widens by these factors for what is not known.
DOUBT_UNMEASURED_ENGINE = 1.25
DOUBT_GUESSED_HULLS = 1.25
DOUBT_CHECKED_PROFILE = 1.25
DOUBT_UNCHECKED_PROFILE = 2.0
DOUBT_MISSING_PART = 2.0
DOUBT_UNLISTED_ACTORS = 1.5
DOUBT_SHORT_EPISODE = 2.0
DOUBT_GUESS = 4.0
