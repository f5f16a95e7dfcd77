"""Work budgets. They bound the time and memory of an estimate, and say nothing about PhysX.

A larger one gives a slower and less noisy answer. All were chosen, not fitted.
"""

# How many copies are posed.
STEP_BUDGET = 1200  # Pairs that all copies together are expected to test in a step.
MAX_COPIES = 9  # Typical ones. The busy ones come on top.
MAX_BUSY_COPIES = 3
# What counts towards STEP_BUDGET beside each shape and each pair, in convex pairs.
MESH_PAIR_COST = 4  # More, for a pair with a mesh,
SDF_SAMPLE_COST = 3  # and for each sample point of a pair of two meshes.
COORDINATES_PER_PAIR = 16  # Bodies times coordinates that cost as much as one pair.
NEIGHBOURHOOD = 0.5  # Shapes are expected to meet if their boxes, grown by this share of their size, overlap at spawn.

# What one step may hold.
MAX_DOFS = 96  # Of one robot. Any more are held still.
PAIR_BUDGET = 4000  # Pairs tested exactly. Any more are sampled.
MAX_OVERLAPS = 2_000_000  # Pairs of boxes. A scene with more is refused,
MAX_BOX_TESTS = 60 * MAX_OVERLAPS  # and so is one that takes more tests to find them.
BOX_TESTS_AT_ONCE = 100_000  # Bounds the memory used, and changes no result.
MASS_ENTRIES = 4_000_000  # Bodies times the square of a robot's coordinates. Past this, more joints are held still.

# Static shapes: an env's own, and again the shared ones.
NEAR_STATICS = 200  # The nearest are posed, and any more that are under a moving shape or in a robot's reach.
FAR_STATICS = 64  # About so many stand for the rest.
MOST_COLUMNS = 120  # Boxes around the moving shapes, from which the distance is measured.

# Work, in units of about 0.1 microsecond. It is counted and not timed, so that reruns agree.
WORK_BUDGET = 50_000_000  # The episode ends early past this.
WORK_PER_SHAPE = 20  # In each copy and step.
COORDINATES_PER_WORK = 10  # Of the shapes' points, when they are posed and again when they are tested.
BOX_TESTS_PER_WORK = 3
WORK_PER_CANDIDATE = 2  # A pair of boxes that may meet within the step,
WORK_PER_OVERLAP = 10  # and more for one that is then counted or tested.
WORK_PER_CONVEX_PAIR = 60
WORK_PER_PLANE_PAIR = 30
WORK_PER_NODE = 2  # Of a mesh's tree, that a search visits,
WORK_PER_TRIANGLE = 10  # and for each triangle that it finds.
WORK_PER_TREE = 5000  # When it is built.
TRIANGLES_PER_WORK = 2  # Of the trees that there are already, each time that one is added.
WORK_PER_CONTACT = 15
WORK_PER_CONTACT_DOF = 1
WORK_PER_CONTACT_ROUND = 2  # In each iteration of the solver.
WORK_PER_BODY_DOF = 3
ENTRIES_PER_WORK = 40  # Of a matrix that is multiplied.
WORK_PER_CALL = 200  # For each level of a kinematic tree, and each pivot of a mass matrix.
WORK_PER_COLLIDER = 100  # These two count only against the changes to the scene that are tried.
WORK_PER_MESH_TRIANGLE = 6
WORK_PER_BODY = 600  # That is not static, to make a scene ready, as are the next two.
WORK_PER_JOINT = 1500
WORK_PER_GEOMETRY = 1500

# What is looked at once in a scene, at most.
FITTED_BOXES = 2000  # Distinct hulls that get a close box. Any more get an upright one.
MOST_FALLS = 2000  # Things whose fall is shortened. In a scene with more, none is.
MOST_GRASPS = 64  # Robots that are given an object to hold.
FOLDED_ROBOTS = 8  # About so many robots stand for all, in the bound on pairs between links.
FOLDED_PARTS = 64  # The links of each that are compared in pairs,
FOLDED_SHAPES = 32  # each by so many of its shapes.
MOST_HEAPS = 3  # Spots that are named, in which things spawn on one another.

# The contact solver.
SOLVER_ROUND = 14  # Iterations between checks for contacts that still sink, as those in a tall stack do.
SOLVER_ITERATIONS = 56  # At most.

# Convex shapes.
GJK_ITERATIONS = 6
GJK_PASSES = 3  # Times that an overlapping pair is moved apart and tested again.
GJK_COMPACTION = 0.7  # Finished pairs leave a batch once less than this share of it is still going.
ROUND_POINTS = 16  # Around each end of a cylinder.
SIMPLE_POINTS = 8  # Shapes of no more points than a box get a batch of their own,
SIMPLE_BATCH = 300  # if there are more pairs of them than this.

# Meshes.
SDF_SAMPLES = 96  # Points that stand for the surface of an SDF mesh,
SDF_CONTACT_POINTS = 16  # and the nearest of them that keep it out of another mesh.
SDF_SAMPLES_A_STEP = 6000  # For all pairs together,
FEWEST_SDF_SAMPLES = 12  # but no fewer than this for each.
SDF_HULL_POINTS = 32  # Corners of the hull that bounds an SDF mesh.
TREE_BRANCHES = 4  # Of each node in the tree over a mesh's triangles.
MORTON_BITS = 10  # Per axis, of the grid on which the triangles are sorted.
SHAPE_BEAM = 32  # Branches of the tree that are followed for each shape,
POINT_BEAM = 4  # and for each sample point.
EXACT_TRIANGLES = 8  # Tested exactly for each shape.
BIASED_WEIGHT = 2  # Where the nearest triangles each stand for more than this, a fair sample is counted instead.
TERRAIN_SITES = 1024  # Grid cells that copies may stand on, where envs do not share spawn points.

# Envs that overlap one another.
KEPT_EVERY = 12  # Frames between those that are kept for overlaying envs.
WIDEST_GRID = 4096  # Cells per side, for as many envs as PhysX can number.
RING_GROWTH = 2  # Each ring of neighbours reaches this many times as far as the last.
RING_OFFSETS = 4096  # Drawn for each ring, to find how often two envs meet.
RING_MEETINGS = 24  # Of those that do, at least this many are looked at shape by shape,
RING_SHAPE_PAIRS = 100_000  # and more while they hold no more pairs of shapes than this.
CROWD_SHAPES = 256  # A larger env is sampled.

# The report's drawing of an env.
MOST_SKETCHES = 400
SKETCH_POINTS = 16
