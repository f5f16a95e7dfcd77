"""The one model that every reader gives: bodies, joints and collision shapes.

Lengths are metres, angles radians, Z is up. A pose is a rigid 4x4 matrix that acts on column vectors; scale is
baked into sizes and vertices.
"""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Literal, Mapping

import numpy as np

from simadvisor.support.notes import Note

ShapeKind = Literal["sphere", "capsule", "box", "cylinder", "cone", "plane", "mesh", "height_field"]
Motion = Literal["dynamic", "kinematic", "static"]
Approximation = Literal[
    "none", "simplified", "convex_hull", "convex_decomposition", "sdf", "sphere_fill", "bounding_box", "bounding_sphere"
]
# Each one's value for `physics:approximation`.
USD_APPROXIMATIONS: dict[Approximation, str] = {
    "none": "none",
    "simplified": "meshSimplification",
    "convex_hull": "convexHull",
    "convex_decomposition": "convexDecomposition",
    "sdf": "sdf",
    "sphere_fill": "sphereFill",
    "bounding_box": "boundingCube",
    "bounding_sphere": "boundingSphere",
}


def _identity() -> np.ndarray:
    return np.eye(4)


@dataclass(frozen=True, eq=False)
class Mesh:
    """Triangles in the shape's frame, as authored: nothing is welded."""

    vertices: np.ndarray  # (n, 3) floats
    faces: np.ndarray  # (m, 3) indices
    objects: tuple[int, ...] = ()  # The face at which each object of an OBJ or COLLADA file begins, after the first.


@dataclass(frozen=True, eq=False)
class Shape:
    """One collider as the file authors it, before the engine cooks it."""

    name: str  # The prim path, or the link's name with the collider's.
    body: int
    kind: ShapeKind
    pose: np.ndarray = field(default_factory=_identity)  # In the body's frame.
    # Capsules, cylinders and cones lie along Z and have (radius, radius, half height), caps left out.
    # A plane faces +Z. Planes, meshes and height fields do not use this.
    half_extents: tuple[float, float, float] = (0.0, 0.0, 0.0)
    mesh: Mesh | None = None  # A height field is given as its triangles.
    approximation: Approximation = "convex_hull"  # Meshes only. What the engine will use, schema rules applied.
    max_pieces: int = 32  # The limit on hulls in a decomposition, or on spheres in a fill.
    voxel_resolution: int = 500_000
    error_percentage: float = 10.0
    shrink_wrap: bool = False  # The pieces of a decomposition are drawn onto the mesh.
    hull_vertex_limit: int = 64
    sdf_resolution: int = 256
    merge_group: str | None = None  # Shapes with the same group are cooked as one mesh.
    contact_offset: float | None = None  # None is PhysX's automatic offset.
    rest_offset: float = 0.0
    also_visual: bool = False  # The same mesh is the one that is drawn.
    file: str | None = None  # The mesh's own file, if it has one.
    generated: bool = False  # The mesh stands for a shape that the file gives by its size, such as an ellipsoid.
    trigger: bool = False  # It pairs in the broadphase, but makes no contacts.
    material: str = ""  # All that its file says of its contacts, such as friction. Like shapes have equal ones.


@dataclass(frozen=True, eq=False)
class Body:
    """A rigid body, a link, or one static collider."""

    name: str
    pose: np.ndarray = field(default_factory=_identity)  # In the asset's frame, as authored.
    motion: Motion = "dynamic"
    mass: float | None = None  # In kg; None if the file leaves it to the shapes' volume.
    gravity: bool = True
    density: float | None = None  # In kg/m^3, for a body with no mass. Of several, the last shape's counts.
    actor: str = ""  # The actor that it belongs to, in a stage or a scene.
    shared: bool = False  # In a stage or a scene: there is one for all envs, not one in each.
    # The rest is what a task sets.
    authored_shift: tuple[float, float, float] = (0.0, 0.0, 0.0)  # From `pose` to where it is before the first reset.
    scatter: tuple[float, float, float] = (0.0, 0.0, 0.0)  # A reset moves it by up to this along each axis.
    lowest: float | None = None  # Its env is reset when it is lower than this,
    steepest: float | None = None  # or when its Z axis leans further than this from upright,
    fatal: bool = False  # or, if this is set, when it touches anything but its own robot.


@dataclass(frozen=True)
class Axis:
    """One degree of freedom of a joint, in the joint's frame."""

    kind: Literal["angular", "linear"]
    direction: tuple[float, float, float]
    lower: float = -np.inf
    upper: float = np.inf
    position: float = 0.0  # At spawn.
    driven: bool = True  # False where nothing but gravity and contact moves it.
    stiffness: float | None = None  # Of its position drive, in SI units a radian or metre; None if not authored.
    damping: float | None = None
    max_force: float | None = None
    anchor: tuple[float, float, float] = (0.0, 0.0, 0.0)  # A point that an angular axis passes through.
    name: str = ""  # Set where the axis has a name apart from its joint's, as in MJCF.
    # The rest is what a task sets.
    max_speed: float | None = None
    armature: float = 0.0  # Inertia or mass that is added along the axis.
    swing: float | None = None  # How far a typical action takes its target from `position`; None is anywhere in range.
    effort: float = 0.0  # The force or torque of a typical action.
    scatter: float = 0.0  # A reset moves `position` by up to this.
    authored: float | None = None  # Its position in the file, where that is not `position`.


@dataclass(frozen=True, eq=False)
class Joint:
    """child pose = parent pose @ parent_frame @ (motion along each axis, in order) @ inverse(child_frame)."""

    name: str
    parent: int | None  # None is the world: `parent_frame` is then in the asset's frame.
    child: int
    parent_frame: np.ndarray = field(default_factory=_identity)
    child_frame: np.ndarray = field(default_factory=_identity)
    axes: tuple[Axis, ...] = ()  # Empty for a fixed joint.
    collide: bool = False  # Whether the two bodies may touch. Parent and child in an articulation never do.


@dataclass(frozen=True)
class Articulation:
    """A tree of links. Each of `joints` has its parent either at the root or the child of an earlier one."""

    root: int
    joints: tuple[int, ...]  # Without any joint that fixes the root to the world.
    fixed: bool
    self_collision: bool
    newton_self_collision: bool | None = None  # What newer engines go by instead. None if PhysX's own schema decides.


@dataclass(frozen=True, eq=False)
class Asset:
    """What one file holds. A joint that is in no articulation closes a loop or joins free bodies."""

    bodies: tuple[Body, ...]
    shapes: tuple[Shape, ...]
    joints: tuple[Joint, ...] = ()
    articulations: tuple[Articulation, ...] = ()
    # Pairs of sets of shapes: no shape of the first set makes contact with one of the second.
    filters: tuple[tuple[frozenset[int], frozenset[int]], ...] = ()
    materials: int = 0  # Physics materials that are copied with each env.
    deformables: tuple[Literal["volume", "surface", "particles"], ...] = ()
    dt: float | None = None  # The time step of the file's own physics scene, if it authors one.
    # Every file that the result depends on, those that were looked for and not found included, each with
    # its `support.files.stamp` from before it was read.
    files: Mapping[str, str] = field(default_factory=dict)
    notes: tuple[Note, ...] = ()
    missing_shapes: int = 0  # Colliders that the file authors but `shapes` lacks, as their meshes were not read.
