"""PhysX's own findings, on a scene and on its geometry. They use only the methods of arrays, and import no numpy."""

from __future__ import annotations

from typing import TYPE_CHECKING, Iterable, Iterator, Mapping, NamedTuple, Sequence

from simadvisor.engines.physx.buffers import MAX_MATERIALS, MAX_SAFE_LINKS
from simadvisor.engines.physx.demand.figures import Figures, Load
from simadvisor.engines.physx.versions import Version
from simadvisor.scene.assets.summary import count_triangles
from simadvisor.scene.spec import Layout
from simadvisor.support.notes import Finding, Problem, Rule, finds, leaf, listed

if TYPE_CHECKING:
    from simadvisor.engines.physx.cooking.colliders import Collider
    from simadvisor.scene.assets.model import Asset, Shape

RULES: list[Rule] = []

_GROWTH = 3.0  # Of the demand from other envs, as their count doubles. It is between linear (2) and quadratic (4).
_PAIRS_PER_ENV = 8  # Fewer cost less than the env itself.
_LARGEST, _SMALLEST = 15.0, 0.002  # Metres.
_DETAILED = 2000  # Triangles.
_COSTLY = ("convex_decomposition", "sphere_fill", "none")


class _Geometry(NamedTuple):
    asset: Asset
    colliders: Sequence[Collider]
    files: Mapping[str, str | None]  # By the actor's name.

    def by_file(self, shapes: Iterable[Shape]) -> Mapping[str | None, list[Shape]]:
        """Groups shapes, since one export mistake repeats on every link and should give one finding."""
        groups: dict[str | None, list[Shape]] = {}
        for shape in shapes:
            groups.setdefault(self.files.get(self.asset.bodies[shape.body].actor), []).append(shape)
        return groups

    def links_of(self, shapes: Iterable[Shape]) -> str:
        """Returns "`link1`, `link2`, `link3` and 4 more"."""
        bodies = dict.fromkeys(self.asset.bodies[shape.body].name for shape in shapes)
        return listed([leaf(name) for name in bodies])


@finds(RULES, "materials-limit", "error", "the envs need more than PhysX's 65,535 materials")
def too_many_materials(figures: Figures, count: int) -> Iterator[Problem]:
    """A physics material that is defined inside an env is copied with each one, and a process can hold 65,535. Past
    that PhysX logs `limit of 64K materials reached`. No capacity raises the limit, so the plan caps the env count.

    Define each material once, outside the USD prim that is cloned for each env, and bind the shapes to it there.
    Materials that the task's code makes, as for friction randomisation, count too but cannot be seen from the
    files."""
    each = figures.inventory.materials
    if each * count > MAX_MATERIALS:
        yield Problem(
            f"Each env has its own {each:,} physics material{'s' if each > 1 else ''}, so {count:,} envs make "
            f"{each * count:,}; PhysX allows {MAX_MATERIALS:,}.",
            f"Define the materials once, outside the env, or run at most {MAX_MATERIALS // each:,} envs.",
        )


@finds(RULES, "quadratic-overlap", "warning", "envs overlap, so demand grows with the square of their number")
def overlapping_envs(
    total: Load, now: Load, doubled: Load, count: int, layout: Layout, names: Mapping[str, str], engine: Version
) -> Iterator[Problem]:
    """PhysX first pairs all shapes whose bounding boxes overlap, in a step called the broadphase. Collision groups are
    applied only afterwards, so robots of different envs that stand in one place are still paired, and the pairs take
    room until they are thrown away. With a fixed number of spawn points, as on generated terrain, twice the envs make
    four times the pairs. With env IDs (PhysX 5.5 and later) each body carries its env's number, and such pairs are
    never made.

    Turn env IDs on, or spread the envs: more spawn points, a larger terrain or wider spacing. The warning comes when
    other envs cause most of a buffer's demand, and doubling the count would at least triple that part."""
    # `now` is the part of the `total` that other envs cause, and `doubled` is that part with twice the envs.
    name = max(names, key=lambda name: now.get(name, 0.0))
    if now[name] < max(total[name] / 2, _PAIRS_PER_ENV * count) or doubled[name] < _GROWTH * now[name]:
        return
    shared = layout.spawn_points is not None and layout.spawn_points < count
    cause = f"share {layout.spawn_points:,} spawn points" if shared else f"are only {layout.spacing:g} m apart"
    spread = "more spawn points" if shared else "wider spacing"
    yield Problem(
        f"The envs {cause} and so overlap one another. That is {now[name] / total[name]:.0%} of the demand on "
        f"{names[name]}, and twice the envs make {doubled[name] / now[name]:.1f}x as much.",
        f"Turn PhysX's env IDs on, or use {spread}." if engine.has_env_ids else f"Use {spread}.",
    )


@finds(RULES, "spawned-together", "warning", "robots or objects start on top of one another")
def spawned_together(figures: Figures) -> Iterator[Problem]:
    """Every two things whose bounding boxes overlap make a pair in the first step, even if they are kinematic,
    filtered or parked out of sight. Fifty spare obstacles in one spot make 1,225 pairs in every env, all found at once.
    Dynamic bodies also make deep contacts, and are thrown apart.

    Give each its own place, even if a reset moves it later. The warning comes for three or more things whose boxes
    mostly coincide, or for two dynamic ones."""
    for heap in figures.heaps:
        pairs, place = len(heap.names) * (len(heap.names) - 1) // 2, ", ".join(f"{value:g}" for value in heap.place)
        yield Problem(
            f"{listed([leaf(name) for name in heap.names])} spawn on top of one another, near ({place}). "
            f"That makes up to {pairs:,} pair{'s' if pairs > 1 else ''} per env in the first step.",
            "Give each its own position.",
            where=heap.names[0],
        )


@finds(RULES, "unit-mistake", "warning", "a moving part is so large or small that its unit is probably wrong")
def _wrong_units(geometry: _Geometry) -> Iterator[Problem]:
    """STL and OBJ files have no unit, and CAD tools write millimetres. Read as metres, a 10 cm link is 100 m long and
    overlaps every env around it; scaled down twice, it is a speck. The estimate takes the sizes as they are.

    Check the mesh's `scale` in a URDF or MJCF file, and `metersPerUnit` in a USD file. The warning comes for a moving
    shape over 15 m long, and for a file whose largest one is under 2 mm. Silence it for a crane or a grain."""
    asset = geometry.asset
    # The fixed root of an articulation may be a long rail.
    anchored = {tree.root for tree in asset.articulations if tree.fixed}
    moving = [one for one in asset.shapes if asset.bodies[one.body].motion == "dynamic" and one.body not in anchored]
    by_mesh = {mesh: _length(shape) for mesh, shape in {one.mesh: one for one in moving if one.mesh}.items()}
    lengths = {shape: by_mesh[shape.mesh] if shape.mesh else _length(shape) for shape in moving}
    for file, shapes in geometry.by_file(sorted(moving, key=lengths.__getitem__, reverse=True)).items():
        first, length = shapes[0], lengths[shapes[0]]
        if length > _LARGEST:
            huge = geometry.links_of([shape for shape in shapes if lengths[shape] > _LARGEST])
            message = f"Shapes on {huge} are up to {length:,.0f} m long, as if millimetres or centimetres were metres."
            yield Problem(message, "Scale them by 0.001 or 0.01.", file, first.name)
        elif 0 < length < _SMALLEST:
            message = f"No shape on {geometry.links_of(shapes)} is over {1000 * length:.2g} mm long."
            yield Problem(message, "See whether a scale of 0.001 was applied to metres.", file, first.name)


def _length(shape: Shape) -> float:
    if shape.mesh is None:
        return 2 * (max(shape.half_extents) + shape.half_extents[0] * (shape.kind == "capsule"))
    points = shape.mesh.vertices
    return float((points.max(axis=0) - points.min(axis=0)).max()) if len(points) else 0.0


@finds(RULES, "dynamic-triangle-mesh", "warning", "a moving body has a triangle mesh as its collision shape")
def _moving_meshes(geometry: _Geometry) -> Iterator[Problem]:
    """PhysX cannot simulate a plain triangle mesh on a dynamic body. It logs an error and uses one convex hull instead,
    so holes and hollows are filled in: a cup holds nothing. The estimate counts that hull.

    Set `physics:approximation` to `convexHull` if that is good enough, to `convexDecomposition` for a concave part, or
    to `sdf` for a close fit. `sdf` also needs `PhysxSDFMeshCollisionAPI` and a resolution over 0."""
    asset = geometry.asset
    found = [
        shape
        for shape in asset.shapes
        if shape.kind == "mesh" and shape.approximation in ("none", "simplified")
        if asset.bodies[shape.body].motion == "dynamic"
    ]
    for file, shapes in geometry.by_file(found).items():
        yield Problem(
            f"PhysX cannot move a triangle mesh, so it makes one convex hull of each on {geometry.links_of(shapes)}.",
            "Choose an approximation: `convexHull`, `convexDecomposition` or `sdf`.",
            file,
            shapes[0].name,
        )


@finds(RULES, "visual-collider", "warning", "a detailed visual mesh is used as a collider")
def _visual_colliders(geometry: _Geometry) -> Iterator[Problem]:
    """CAD exporters often give the mesh that is drawn as the collider too. Its screws, holes and fillets make a convex
    decomposition cut it into many hulls, and every hull is a shape that pairs with others. Left as triangles, each one
    near a contact takes room on the collision stack, PhysX's scratch memory for meshes.

    Give each link a few boxes, capsules or hulls. Decimating the mesh helps little: a decomposition's hull count
    follows the shape and its hull limit, not its triangle count.

    Meshes of under 2,000 triangles, SDF meshes and terrain are not reported. Nor is a mesh that becomes one hull, which
    costs only time at start-up."""
    asset = geometry.asset
    single = {one.shape for one in geometry.colliders if one.kind == "convex_hull" and not one.guessed}
    found = [
        shape
        for index, shape in enumerate(asset.shapes)
        if shape.also_visual and count_triangles([shape]) >= _DETAILED and shape.approximation in _COSTLY
        if index not in single and asset.bodies[shape.body].motion != "static"
    ]
    for file, shapes in geometry.by_file(found).items():
        links, triangles = geometry.links_of(shapes), count_triangles(shapes)
        message = f"The colliders of {links} are visual meshes, with {triangles:,} triangles."
        yield Problem(message, "Give each link a few boxes, capsules or convex hulls instead.", file, shapes[0].name)


@finds(RULES, "oblong-hull", "warning", "a hull is so long or thin that its contacts are made on the CPU")
def _oblong_hulls(geometry: _Geometry) -> Iterator[Problem]:
    """From PhysX 5.3, a convex hull about 100 times as long as it is thick cannot run on the GPU. Its contacts are made
    on the CPU, in every env and at every step, which is slow, and it ignores particles and deformables. The log says
    `oblong shape`.

    Use a box or a capsule for a plate or a rod, or thicken the mesh. Pieces of a convex decomposition are not reported,
    since their shapes are only predicted."""
    asset = geometry.asset
    found = [asset.shapes[one.shape] for one in geometry.colliders if one.oblong and not one.guessed]
    for file, shapes in geometry.by_file(found).items():
        count = "A hull" if len(shapes) == 1 else f"Each of {len(shapes):,} hulls"
        message = f"{count} on {geometry.links_of(shapes)} is too long or thin for the GPU, so it collides on the CPU."
        yield Problem(message, "Use a box or a capsule, or thicken the mesh.", file, shapes[0].name)


@finds(RULES, "too-many-links", "warning", "a robot or other jointed asset has more than 64 links")
def _long_articulations(geometry: _Geometry) -> Iterator[Problem]:
    """An articulation is PhysX's word for links that are joined into one tree, such as a robot. PhysX accepts more than
    64 links in one, but its GPU solver has had bugs with them, and fixes came as late as 5.12.

    Each link costs memory in every env too, even one that only marks a sensor's frame.

    Merge fixed joints when you import the robot (`merge_fixed_joints`, or `collapse_fixed_joints` in Isaac Gym), or
    split it into several articulations."""
    asset = geometry.asset
    for tree in asset.articulations:
        links, root = len(tree.joints) + 1, asset.bodies[tree.root].name
        merged = 1 + sum(bool(asset.joints[index].axes) for index in tree.joints)
        if links > MAX_SAFE_LINKS:
            yield Problem(
                f"The articulation at `{leaf(root)}` has {links:,} links; PhysX has had bugs above {MAX_SAFE_LINKS}.",
                f"Merge its fixed joints, which leaves {merged}." if merged <= MAX_SAFE_LINKS else "Split it up.",
                geometry.files.get(asset.bodies[tree.root].actor),
                root,
            )


def on_geometry(asset: Asset, colliders: Sequence[Collider], files: Mapping[str, str | None]) -> tuple[Finding, ...]:
    """`files` gives the file of each actor, by its name."""
    geometry = _Geometry(asset, colliders, files)
    checks = _wrong_units, _moving_meshes, _visual_colliders, _oblong_hulls, _long_articulations
    return tuple(dict.fromkeys(finding for check in checks for finding in check(geometry)))
