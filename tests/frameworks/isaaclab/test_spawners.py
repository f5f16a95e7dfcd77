import math

import pytest

from simadvisor.job.model import Camera
from simadvisor.scene.spec import Importer, Primitive

SOLID = {"rigid_props": {}, "collision_props": {}}


def test_a_usd_file_keeps_what_null_properties_leave_alone(lab):
    props = {"rigid_props": {"kinematic_enabled": None}, "articulation_props": None, "scale": None}
    actor = lab.actor(lab.robot("https://host/a.usd", **props))
    assert (actor.path, actor.articulated, actor.shared) == ("https://host/a.usd", True, False)
    assert (actor.motion, actor.self_collision, actor.gravity, actor.contact_offset) == (None, None, None, None)


def test_properties_override_the_file(lab):
    robot = lab.robot(
        articulation_props={"enabled_self_collisions": True, "fix_root_link": True},
        rigid_props={"disable_gravity": True, "kinematic_enabled": False},
        collision_props={"contact_offset": 0.005},
        scale=[2, 2, 1],
    )
    actor = lab.actor({**robot, "init_state": {"pos": [1, 2, 3], "joint_pos": {".*_knee": 0.5}}})
    assert (actor.motion, actor.self_collision, actor.gravity, actor.contact_offset) == ("fixed", True, False, 0.005)
    assert (actor.scale, actor.position, actor.joint_positions) == ((2, 2, 1), (1, 2, 3), ((".*_knee", 0.5),))


def test_a_robot_that_is_not_kinematic_is_not_thereby_set_free(lab):
    assert lab.actor(lab.robot(rigid_props={"kinematic_enabled": False})).motion is None


def test_lab_3_has_lists_of_blocks_and_the_root_flag_on_the_spawner(lab):
    blocks = [{"self_collision_enabled": False}, {"enabled_self_collisions": True}]
    actor = lab.actor(lab.robot(articulation_props=blocks, fix_root_link=True), generation=3)
    assert (actor.self_collision, actor.motion) == (True, "fixed")


@pytest.mark.parametrize(("pattern", "collides"), [("/.*camera/.*", True), ("/.*", False)])
def test_properties_for_some_prims_do_not_apply_to_all(lab, pattern, collides):
    assert lab.actor(lab.robot(collision_props={pattern: [{"collision_enabled": False}]}), 3).collides is collides


@pytest.mark.parametrize(("generation", "rot"), [(2, [0.8, 0, 0.6, 0]), (3, [0, 0.6, 0, 0.8])])
def test_lab_3_puts_the_scalar_of_a_quaternion_last(lab, generation, rot):
    actor = lab.actor({**lab.robot(), "init_state": {"rot": rot}}, generation)
    assert actor.orientation == pytest.approx((0.8, 0, 0.6, 0))


@pytest.mark.parametrize(
    "collider", [{"collider_type": "convex_decomposition"}, {"collision_type": "Convex Decomposition"}]
)
def test_the_urdf_importers_options_are_read(lab, collider):
    options = {"merge_fixed_joints": True, "replace_cylinders_with_capsules": True, **collider}
    spawn = lab.spawn("from_urdf", asset_path="arm.urdf", fix_base=True, self_collision=False, **options)
    actor = lab.actor(lab.entity(spawn, "Articulation"))
    assert (actor.path, actor.motion, actor.self_collision) == ("arm.urdf", "fixed", False)
    assert actor.importer == Importer(True, True, "convex_decomposition")


def test_mjcf_and_mesh_files_are_found(lab):
    mjcf = lab.actor(lab.entity(lab.spawn("from_mjcf", asset_path="a.xml", fix_base=False), "Articulation"))
    mesh = lab.spawn("from_mesh", mesh="nut.obj", mesh_collision_props=[{"mesh_approximation_name": "sdf"}])
    assert (mjcf.path, mjcf.motion) == ("a.xml", "free")
    assert (lab.actor(lab.entity(mesh)).path, lab.actor(lab.entity(mesh)).importer.approximation) == ("nut.obj", "sdf")


@pytest.mark.parametrize("prefix", ["", "mesh_"])
@pytest.mark.parametrize(
    ("func", "expected"),
    [
        ("cuboid", Primitive("box", (1, 2, 3))),
        ("sphere", Primitive("sphere", (1, 1, 1))),
        ("capsule", Primitive("capsule", (1, 1, 5))),
        ("cylinder", Primitive("cylinder", (1, 1, 4))),
        ("cone", Primitive("cone", (1, 1, 4))),
    ],
)
def test_every_shape_is_a_primitive(lab, prefix, func, expected):
    actor = lab.actor(lab.entity(lab.spawn(prefix + func, size=[1, 2, 3], radius=0.5, height=4, **SOLID)))
    assert (actor.primitive, actor.motion, actor.collides) == (expected, "free", True)


def test_a_shape_along_x_is_turned(lab):
    actor = lab.actor(lab.entity(lab.spawn("capsule", radius=1, height=1, axis="X", **SOLID)))
    assert actor.orientation == pytest.approx((math.sqrt(0.5), 0, math.sqrt(0.5), 0))


def test_a_shape_has_a_body_or_a_collider_only_if_given_one(lab):
    def ball(**props):
        return lab.actor(lab.entity(lab.spawn("sphere", radius=1, **props)))

    assert ball(rigid_props=None, collision_props=None) is None
    assert ball(collision_props={}).motion == "static"
    assert not ball(rigid_props={}).collides
    assert ball(rigid_props={"kinematic_enabled": True}, collision_props={}).motion == "kinematic"


def test_a_multi_asset_spawner_lends_its_properties_to_each_choice(lab):
    shapes = [lab.spawn("sphere", radius=1, rigid_props=None), lab.spawn("cuboid", size=[1, 1, 1], rigid_props=None)]
    actor = lab.actor(lab.entity(lab.spawn("multi_asset", assets_cfg=shapes, **SOLID)))
    assert [choice.primitive.kind for choice in actor.choices] == ["sphere", "box"]
    assert (actor.motion, actor.collides, actor.primitive) == ("free", True, None)


def test_a_multi_usd_spawner_is_a_choice_of_files(lab):
    actor = lab.actor(lab.entity(lab.spawn("multi_usd_file", usd_path=["a.usd", "b.usd"])))
    assert ([choice.path for choice in actor.choices], actor.path) == (["a.usd", "b.usd"], None)


def test_each_member_of_a_collection_is_an_actor(lab):
    def collection(name):
        members = {
            key: lab.entity(lab.spawn("sphere", radius=1, **SOLID), prim=f"/World/envs/env_.*/{name}{key}")
            for key in "ab"
        }
        return {"class_type": "isaaclab.assets:RigidObjectCollection", "rigid_objects": members}

    assert list(lab.actors(lab.tree(pile=collection("P")))) == ["robot", "a", "b"]
    assert list(lab.actors(lab.tree(p=collection("P"), q=collection("Q")))) == ["robot", "p_a", "p_b", "q_a", "q_b"]


@pytest.mark.parametrize(
    ("func", "keys", "kind"),
    [
        ("from_usd", {"usd_path": "bear.usd"}, "volume"),
        ("mesh_cuboid", {"size": [1, 1, 1], "deformable_props": {}}, "volume"),
        ("mesh_rectangle", {"size": [1, 1], "surface_deformable_props": [{}]}, "surface"),
        ("mpm_particles", {}, "particles"),
    ],
)
def test_deformables_are_marked(lab, func, keys, kind):
    assert lab.actor(lab.entity(lab.spawn(func, **keys), "DeformableObject")).deformable == kind


def test_a_custom_spawner_gives_its_file_or_a_guess(lab):
    assert lab.actor(lab.entity(lab.spawn("my_table", usd_path="table.usd"))).path == "table.usd"
    guess = lab.actor(lab.entity(lab.spawn("keyboard")))
    assert (guess.path, guess.primitive, guess.articulated) == (None, None, False)


def test_lights_markers_sensors_handles_and_nulls_are_not_actors(lab):
    tree = lab.tree(
        light=lab.entity(lab.spawn("light"), None, "/World/light"),
        marker=lab.entity(lab.spawn("from_usd", usd_path="arrow.usd"), None, "/Visuals/goal"),
        scanner=lab.entity(lab.spawn("sensor_frame"), "RayCaster", "{ENV_REGEX_NS}/Robot/base"),
        hand=lab.entity(None, "RigidObject", "/World/envs/env_.*/Robot/hand"),
        disabled=None,
    )
    assert list(lab.actors(tree)) == ["robot"]


def test_an_asset_that_only_code_spawns_is_a_guess(lab):
    assert lab.actor(lab.entity(None, "Articulation")).articulated


def test_what_is_outside_the_envs_is_shared(lab):
    room = lab.actor(lab.entity(lab.spawn("from_usd", usd_path="room.usd"), None, "/World/Room"))
    floor = lab.entity(lab.spawn("ground_plane", usd_path="grid.usd"), None, "/World/ground")
    floor = lab.actor({**floor, "init_state": {"pos": [0, 0, -1.05]}})
    assert (room.shared, room.motion) == (True, "static")
    assert (floor.shared, floor.path, floor.primitive.kind, floor.position) == (True, None, "plane", (0, 0, -1.05))


def test_cameras_count_if_each_env_renders_them(lab):
    image = {"width": 80, "height": 60, "data_types": ["rgb", "depth"]}
    tree = lab.tree(
        wrist=lab.entity(lab.spawn("camera"), "TiledCamera", **image),
        overview=lab.entity(lab.spawn("camera"), "Camera", "/World/Camera", **image),
        rays=lab.entity(lab.spawn("sensor_frame"), "RayCasterCamera", data_types=["depth"]),
    )
    assert lab.read(tree).cameras == (Camera("wrist", 80, 60, 2),)
    assert list(lab.actors(tree)) == ["robot"]


def test_a_direct_task_has_assets_anywhere_and_an_assumed_ground(lab):
    peg = lab.entity(lab.spawn("from_usd", usd_path="peg.usd"))
    env = {"hand_cfg": lab.robot(), "again": lab.robot(), "task": {"held_asset": peg}, "observation_space": 60}
    job = lab.read(lab.tree(direct=True, env=env))
    assert [actor.name for actor in job.scene.actors] == ["hand_cfg", "held_asset", "ground"]
    assert not job.scene.complete
    assert (job.learner.observations, job.learner.actions) == (60, 8)


def test_a_direct_task_keeps_its_own_ground_and_gets_a_robot_if_it_names_none(lab):
    env = {"terrain": {"prim_path": "/World/ground", "terrain_type": "plane"}}
    assert list(lab.actors(lab.tree(direct=True, env=env))) == ["terrain", "robot"]
