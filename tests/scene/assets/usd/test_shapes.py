import numpy as np
import pytest

from simadvisor.errors import AdvisorError

DECOMPOSED = 'token physics:approximation = "convexDecomposition"'
SDF = 'token physics:approximation = "sdf"'


def test_centimetres_and_y_up_become_metres_and_z_up(usd):
    offset = "float physxCollision:contactOffset = 2"
    capsule = usd.prim(
        "Capsule",
        "a",
        "RigidBody Collision PhysxCollision",
        usd.at((0, 300, 100)),
        'token axis = "Y"',
        "double height = 40",
        "double radius = 10",
        offset,
    )
    asset = usd.read(capsule, meta='metersPerUnit = 0.01\nupAxis = "Y"')
    (shape,) = asset.shapes
    pose = asset.bodies[0].pose @ shape.pose
    assert pose[:3, 3] == pytest.approx([0, -1, 3])
    assert pose[:3, 2] == pytest.approx([0, 0, 1])
    assert (*shape.half_extents, shape.contact_offset) == pytest.approx((0.1, 0.1, 0.2, 0.02))


def test_a_file_without_units_is_in_metres_and_says_so(usd):
    asset = usd.read(usd.link("a"), meta="")
    assert (asset.shapes[0].half_extents, [note.code for note in asset.notes]) == ((1, 1, 1), ["assumed"])


def test_scale_and_mirroring_are_baked_in(usd):
    parts = usd.mesh("m"), usd.prim("Cube", "c", "Collision", usd.at((1, 0, 0))), usd.prim("Sphere", "s", "Collision")
    asset = usd.read(usd.prim("Xform", "a", "RigidBody", usd.at((0, 0, 0), (-2, 3, 1)), *parts))
    mesh, cube, sphere = asset.shapes
    pose = asset.bodies[0].pose @ mesh.pose
    assert np.linalg.det(pose) == pytest.approx(1)
    assert (mesh.mesh.vertices @ pose[:3, :3].T)[-1] == pytest.approx([-2, 6, 3])
    assert np.linalg.det(mesh.mesh.vertices[mesh.mesh.faces]).sum() / 6 == pytest.approx(36)
    assert (asset.bodies[0].pose @ cube.pose)[:3, 3] == pytest.approx([-2, 0, 0])
    assert (cube.half_extents, sphere.half_extents) == ((2, 3, 1), (3, 3, 3))


@pytest.mark.parametrize(
    ("schemas", "lines", "expected"),
    [
        ("", [], {"approximation": "none"}),
        ("", [DECOMPOSED], {"approximation": "none"}),
        ("MeshCollision", [DECOMPOSED], {"max_pieces": 16, "voxel_resolution": 100_000}),
        ("MeshCollision PhysxConvexDecompositionCollision", [DECOMPOSED], {"max_pieces": 32}),
        ("MeshCollision", [DECOMPOSED, "int physxConvexDecompositionCollision:maxConvexHulls = 7"], {"max_pieces": 7}),
        ("MeshCollision", [SDF], {"approximation": "none"}),
        ("MeshCollision PhysxSDFMeshCollision", [SDF], {"approximation": "sdf", "sdf_resolution": 256}),
        (
            "MeshCollision PhysxSDFMeshCollision",
            [SDF, "int physxSDFMeshCollision:sdfResolution = 0"],
            {"approximation": "none"},
        ),
        ("PhysxCollision", ["float physxCollision:contactOffset = -inf"], {"contact_offset": None}),
    ],
)
def test_cooking_settings_follow_the_applied_schemas(schemas, lines, expected, usd):
    (shape,) = usd.read(usd.mesh("a", f"RigidBody Collision {schemas}", *lines)).shapes
    assert {name: getattr(shape, name) for name in expected} == expected


def test_collision_on_an_xform_reaches_its_geometry_but_not_another_body(usd):
    off = usd.prim("Cube", "off", "Collision", "bool physics:collisionEnabled = 0")
    other = usd.prim("Xform", "other", "RigidBody", usd.mesh("seen", ""))
    schemas = "RigidBody Collision MeshCollision PhysxMeshMergeCollision"
    asset = usd.read(usd.prim("Xform", "a", schemas, DECOMPOSED, usd.mesh("m", ""), off, other))
    assert [(s.name, s.approximation, s.merge_group) for s in asset.shapes] == [("/a/m", "convex_decomposition", "/a")]


def test_a_collider_is_also_visual_if_it_or_its_copy_is_drawn(usd):
    hidden = usd.mesh("c", "Collision", 'token purpose = "guide"')
    insides = {"a": usd.mesh("c"), "b": hidden, "c": hidden + usd.mesh("copy", "")}
    asset = usd.read(*(usd.prim("Xform", name, "RigidBody", inside) for name, inside in insides.items()))
    assert [shape.also_visual for shape in asset.shapes] == [True, False, True]


def test_bodies_keep_their_motion_mass_and_gravity(usd):
    asset = usd.read(
        usd.link(
            "a", "float physics:mass = 3", "bool physxRigidBody:disableGravity = 1", schemas="Mass PhysxRigidBody"
        ),
        usd.link("b", "bool physics:kinematicEnabled = 1"),
        usd.link("c", "bool physics:rigidBodyEnabled = 0"),
        usd.prim("Plane", "d", "Collision"),
    )
    assert [body.motion for body in asset.bodies] == ["dynamic", "kinematic", "static", "static"]
    assert [(body.mass, body.gravity) for body in asset.bodies[:2]] == [(3, False), (None, True)]
    assert {(body.actor, body.shared) for body in asset.bodies} == {("", False)}


def test_a_stage_gives_its_first_env_and_what_is_shared(usd):
    box = usd.prim("Xform", "box", "", usd.link("lid", usd.at((0, 0, 1)))) + usd.prim("Material", "m", "Material")
    envs = [usd.prim("Xform", f"env_{number}", "", usd.at((5 + number, 0, 0)), box) for number in (0, 1, 10)]
    scene = usd.prim("PhysicsScene", "scene", "PhysxScene", "uint physxScene:timeStepsPerSecond = 200")
    world = usd.prim(
        "Xform", "World", "", usd.prim("Xform", "envs", "", *envs), usd.prim("Plane", "ground", "Collision")
    )
    asset = usd.read(scene, world, usd.prim("Material", "m", "Material"))
    assert [(body.actor, body.shared) for body in asset.bodies] == [("box", False), ("ground", True)]
    assert asset.bodies[0].pose[:3, 3] == pytest.approx([0, 0, 1])
    assert (asset.dt, asset.materials) == (0.005, 1)


def test_a_point_instancer_makes_a_body_for_each_instance(usd):
    lines = [
        "rel prototypes = [</a/rock>, </a/grass>]",
        "int[] protoIndices = [0, 1, 0]",
        "point3f[] positions = [(1, 0, 0), (2, 0, 0), (3, 0, 0)]",
        "float3[] scales = [(1, 1, 1), (1, 1, 1), (2, 2, 2)]",
    ]
    asset = usd.read(
        usd.prim("PointInstancer", "a", "", *lines, usd.link("rock", usd.at((0, 0, 1))), usd.prim("Cube", "grass"))
    )
    assert [body.pose[:3, 3].tolist() for body in asset.bodies] == [[1, 0, 1], [3, 0, 2]]
    assert [shape.half_extents[0] for shape in asset.shapes] == [1, 2]


def test_a_soft_body_is_counted_and_is_no_rigid_shape(usd):
    parts = usd.mesh("sim", "OmniPhysicsSurfaceDeformableSim"), usd.mesh("skin")
    asset = usd.read(
        usd.mesh("a", "PhysxDeformableBody Collision"), usd.prim("Xform", "b", "OmniPhysicsDeformableBody", *parts)
    )
    assert (asset.deformables, asset.shapes) == (("volume", "surface"), ())


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("(1.0, 2.0, 3.0)", "(1.0, nan, 3.0)", "`/a`: a vertex is NaN"),
        ("3.0)", "0.0)", "`/a` is flat"),
        ("[4, 4, 4", "[4, 4, 5", "corners"),
        ("[0, 1, 3", "[0, 1, 30", "does not exist"),
    ],
)
def test_a_bad_mesh_is_refused_by_name(old, new, cause, usd):
    with pytest.raises(AdvisorError, match=rf"stage\.usda.*{cause}"):
        usd.read(usd.mesh("a", "RigidBody Collision").replace(old, new))
