"""Numbers that were set to match the peaks of real PhysX runs: the tuning scenes of docs/accuracy.md.

They were adjusted by comparing whole scenes. No script repeats the fit.
"""

# Contacts in one patch, where they are not counted from the geometry. Each has the reference runs' ratio beside it.
CONTACTS_POLYTOPES = 3.3  # Arms and hands made of hulls have 2.9 to 3.9 contacts per patch.
CONTACTS_BOXES = 3.6  # A pile of boxes has 3.7, with its contacts on the ground.
CONTACTS_SDF = 4.0  # A nut on a bolt has 4.0 to 4.1.

# Fitted to the contacts and patches of convex shapes on meshes.
CONTACTS_TRIANGLE = 2.5  # From each triangle that a box or hull touches.
EDGE_CONTACTS_ROUND = 0.4  # The share of contacts on triangles' edges that are kept, for spheres and capsules,
EDGE_CONTACTS_FLAT = 0.7  # and for boxes and hulls.

# Fitted, loosely, to the patches of SDF parts: those of two meshes, over the square root of the triangles within reach.
SDF_PATCH_RATE = 0.7

# Fitted to legged robots on rough terrain, for robots that are known only by a profile.
ROUGH_GROUND = 1.5  # What such ground multiplies a profile's contacts and patches on a plane by.
PROFILE_STACK_SHARE = 0.5  # Of its pairs, those on the stack at once: round and flat-sided shapes take turns.

# Fitted to Isaac Lab's Ant and Humanoid. They touch the ground most once they have learned not to throw themselves.
EFFORT_USED = 0.5  # The share of an untrained policy's torques that is then left.

# Fitted to arms at a cabinet in Isaac Lab, which had 0.2 to 4 patches more than random actions give.
SOUGHT_PATCHES = 1.25  # Those of a fixed robot with anything but the ground, once its policy goes for a thing.
SOUGHT_GROWTH = 0.125  # They grow as this power of its shapes per link. One arm and its decomposed twin show it.

MEAN_ERROR = 1.2  # Of a peak: the geometric mean against real PhysX, as `benchmarks/score.py` gives it.
