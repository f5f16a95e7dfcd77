"""The expected roots, axes and spawn positions are those that ovphysx 0.4.13 reports for such stages."""

import math

import numpy as np
import pytest

from simadvisor.scene.assets import poses


def chain(usd, count, first=""):
    links = [usd.link(f"l{i}", usd.at((i, 0, 0)), schemas="" if i else first) for i in range(count)]
    offset = "point3f physics:localPos0 = (1, 0, 0)"
    return "".join(links + [usd.joint("Revolute", f"j{i}", f"l{i - 1}", f"l{i}", offset) for i in range(1, count)])


def robot(usd, *inside):
    return usd.prim("Xform", "a", "ArticulationRoot", *inside)


def trees(asset):
    return [(asset.bodies[tree.root].name, tree.fixed, len(tree.joints)) for tree in asset.articulations]


def kept_apart(asset):
    return {tuple(sorted((a, b))) for first, second in asset.filters for a in first for b in second if a != b}


@pytest.mark.parametrize(("count", "root"), [(5, "/a/l2"), (4, "/a/l1")])
def test_a_floating_root_is_the_middle_link_and_joints_point_away_from_it(count, root, usd):
    asset = usd.read(robot(usd, chain(usd, count)))
    assert trees(asset) == [(root, False, count - 1)]
    placed = {asset.articulations[0].root}
    for joint in (asset.joints[number] for number in asset.articulations[0].joints):
        assert joint.parent in placed
        assert np.allclose(asset.bodies[joint.parent].pose @ poses.across(joint), asset.bodies[joint.child].pose)
        assert joint.axes[0].direction[0] == (1 if joint.parent < joint.child else -1)
        placed.add(joint.child)


@pytest.mark.parametrize("kind", ["Fixed", "Revolute", ""])
def test_any_joint_to_the_world_fixes_the_root_where_it_stands(kind, usd):
    asset = usd.read(robot(usd, chain(usd, 3), usd.joint(kind, "w", "l2", "", "point3f physics:localPos1 = (7, 0, 0)")))
    assert trees(asset) == [("/a/l2", True, 2)]
    assert (asset.joints[-1].parent, asset.joints[-1].axes) == (None, ())
    assert np.allclose(poses.across(asset.joints[-1]), asset.bodies[2].pose)


def test_the_schema_on_a_body_floats_and_on_a_world_joint_is_fixed(usd):
    on_body = usd.read(usd.prim("Xform", "a", "", chain(usd, 3, "ArticulationRoot"), usd.joint("Fixed", "w", "", "l0")))
    on_joint = usd.read(
        usd.prim("Xform", "a", "", chain(usd, 3), usd.joint("Fixed", "w", "", "l0", schemas="ArticulationRoot"))
    )
    assert (trees(on_body), trees(on_joint)) == ([("/a/l0", False, 2)], [("/a/l0", True, 2)])


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("", [True]),
        ("bool physxArticulation:enabledSelfCollisions = 0", [False]),
        ("bool physxArticulation:articulationEnabled = 0", []),
    ],
)
def test_self_collision_is_on_unless_authored_off(line, expected, usd):
    asset = usd.read(usd.prim("Xform", "a", "ArticulationRoot PhysxArticulation", line, chain(usd, 2)))
    assert [tree.self_collision for tree in asset.articulations] == expected


@pytest.mark.parametrize(("line", "notes"), [("", ["assumed"]), ("bool physics:excludeFromArticulation = 1", [])])
def test_a_joint_that_closes_a_cycle_stays_outside_the_tree(line, notes, usd):
    asset = usd.read(robot(usd, chain(usd, 3), usd.joint("Revolute", "back", "l2", "l0", line)))
    assert (len(asset.joints), trees(asset)[0][2], [note.code for note in asset.notes]) == (3, 2, notes)


@pytest.mark.parametrize(("schema", "degrees"), [("JointState:angular", 30), ("", 0)])
def test_limits_state_and_gains_become_si(schema, degrees, usd):
    values = {"lowerLimit": -90, "upperLimit": 45}
    lines = [f"float physics:{name} = {value}" for name, value in values.items()]
    lines += [f"float drive:angular:physics:{name} = 10000" for name in ("stiffness", "maxForce", "targetPosition")]
    joint = usd.joint(
        "Revolute",
        "j",
        "b",
        "c",
        "float state:angular:physics:position = 30",
        *lines,
        schemas=f"Drive:angular {schema}",
    )
    asset = usd.read(robot(usd, usd.link("b"), usd.link("c"), joint), meta="metersPerUnit = 0.01")
    (axis,) = asset.joints[0].axes
    assert np.degrees([axis.lower, axis.upper, axis.position]) == pytest.approx([-90, 45, degrees])
    assert (axis.stiffness, axis.damping, axis.max_force) == pytest.approx((math.degrees(1), 0, 1))


def test_a_joint_without_a_drive_is_passive_only_beside_one_with(usd):
    driven = usd.link("x") + usd.joint("Prismatic", "k", "l1", "x", schemas="Drive:linear")
    assert [joint.axes[0].driven for joint in usd.read(robot(usd, chain(usd, 2), driven)).joints] == [False, True]
    assert usd.read(robot(usd, chain(usd, 2))).joints[0].axes[0].driven


def test_a_d6_joint_loses_its_locked_axes_and_between_links_its_slides(usd):
    lock = "float limit:rotX:physics:low = 1\nfloat limit:rotX:physics:high = -1"
    inside = usd.link("b") + usd.link("c") + usd.joint("", "j", "b", "c", lock, schemas="Limit:rotX")
    assert [axis.direction for axis in usd.read(robot(usd, inside)).joints[0].axes] == [poses.Y, poses.Z]
    assert len(usd.read(usd.prim("Xform", "a", "", inside)).joints[0].axes) == 5


def test_a_joint_frame_is_scaled_with_the_prim_that_it_names(usd):
    joint = usd.joint("Fixed", "j", "b", "c", "point3f physics:localPos0 = (1, 0, 0)")
    asset = usd.read(robot(usd, usd.link("b", usd.at((0, 0, 0), (3, 1, 1))), usd.link("c"), joint))
    assert np.allclose(asset.joints[0].parent_frame, poses.translation((3, 0, 0)))


def test_filtered_pairs_reach_a_whole_articulation(usd):
    lone = usd.link("x", "rel physics:filteredPairs = </a>", schemas="FilteredPairs")
    assert kept_apart(usd.read(robot(usd, chain(usd, 2)), lone, usd.link("y"))) == {(0, 2), (1, 2)}


@pytest.mark.parametrize(
    ("line", "scene", "expected"),
    [("", 0, {(0, 1)}), ("bool physics:invertFilteredGroups = 1", 0, {(0, 2)}), ("", 1, {(0, 2), (1, 2)})],
)
def test_collision_groups_filter_only_their_members(line, scene, expected, usd):
    def group(name, *lines):
        member = f"rel collection:colliders:includes = </{name}>"
        return usd.prim("PhysicsCollisionGroup", f"g{name}", "", member, *lines)

    groups = group("a", "rel physics:filteredGroups = </gb>", line), group("b"), group("c")
    inverted = usd.prim("PhysicsScene", "s", "PhysxScene", f"bool physxScene:invertCollisionGroupFilter = {scene}")
    assert kept_apart(usd.read(*map(usd.link, "abcd"), *groups, inverted)) == expected


@pytest.mark.parametrize(("inverted", "apart"), [(0, {(1, 2)}), (1, {(1, 3), (2, 3), (0, 3)})])
def test_a_shape_in_two_groups_is_filtered_only_where_both_agree(inverted, apart, usd):
    def group(name, members, listed):
        lines = (
            f"rel {key} = [{', '.join(f'</{one}>' for one in paths.split())}]"
            for key, paths in (("collection:colliders:includes", members), ("physics:filteredGroups", listed))
        )
        return usd.prim("PhysicsCollisionGroup", name, "", *lines)

    groups = group("own", "a", ""), group("env", "a b", "env floor"), group("floor", "c", ""), group("far", "d", "")
    scene = usd.prim("PhysicsScene", "s", "PhysxScene", f"bool physxScene:invertCollisionGroupFilter = {inverted}")
    assert kept_apart(usd.read(*map(usd.link, "abcd"), *groups, scene)) == apart
