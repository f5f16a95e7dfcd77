"""An exported stage, read back by OpenUSD, is the scene that was written."""

import json
import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from simadvisor.engines.physx.runner import usda
from simadvisor.engines.physx.runner.stage import write_stage
from simadvisor.scene.assets import poses

Gf = pytest.importorskip("pxr.Gf")
Sdf = pytest.importorskip("pxr.Sdf")

SAMPLES = ("arm_cabinet", "decomposed_arm", "quadruped", "hand")


@pytest.fixture
def round_trip(tmp_path, scene_of):
    def both(target):
        scene = scene_of(target)
        path = tmp_path / "stage.usda"
        path.write_text(write_stage(scene.model, scene.dt).text)
        return scene, scene_of(path)

    return both


def shape_rows(model):
    def row(shape):
        size = np.ptp(shape.mesh.vertices, axis=0) if shape.mesh else shape.half_extents
        return [*size, *shape.pose[:3].ravel(), shape.contact_offset or 0, model.bodies[shape.body].shared]

    return np.sort([row(shape) for shape in model.shapes], axis=0)


def axis_rows(model):
    axes = [axis for joint in model.joints for axis in joint.axes]
    return np.sort([(axis.lower, axis.upper, axis.position) for axis in axes], axis=0)


@pytest.mark.slow
@pytest.mark.parametrize("sample", SAMPLES)
def test_a_sample_survives_the_round_trip(round_trip, sample):
    before, after = (scene.model for scene in round_trip(sample))
    assert sorted(shape.kind for shape in after.shapes) == sorted(shape.kind for shape in before.shapes)
    assert sorted(body.motion for body in after.bodies) == sorted(body.motion for body in before.bodies)
    np.testing.assert_allclose(shape_rows(after), shape_rows(before), atol=1e-5)
    np.testing.assert_allclose(axis_rows(after), axis_rows(before), atol=1e-5)
    flags = [sorted((tree.fixed, tree.self_collision) for tree in one.articulations) for one in (before, after)]
    assert flags[0] == flags[1]


def test_links_are_written_at_their_spawn_positions(round_trip, scene_file, repo):
    arm = {"file": str(repo / "assets/samples/arm/arm.urdf"), "motion": "fixed", "position": [1, 0, 0]}
    _, after = round_trip(scene_file({"arm": {**arm, "joints": {"link2_joint": math.pi / 2}}}))
    elbow = next(body for body in after.model.bodies if body.name.endswith("link4"))
    np.testing.assert_allclose(elbow.pose[:3, 3], [1 + 0.20 + 0.18, 0, 0.16 + 0.18], atol=1e-5)


def test_joints_that_physx_lacks_become_chains_and_filters_are_kept(round_trip, scene_file, odd_robot):
    before, after = round_trip(scene_file({"robot": odd_robot}))
    assert write_stage(before.model, before.dt).each_env == {"dynamic": 5, "articulations": 1, "colliders": 4}
    assert sorted(len(joint.axes) for joint in after.model.joints if joint.axes) == [1, 1, 1, 3]
    shoulder = next(joint for joint in after.model.joints if len(joint.axes) == 3)
    assert (shoulder.axes[2].lower, shoulder.axes[2].upper) == pytest.approx((-0.7, 0.1))
    kinds = [shape.kind for shape in after.model.shapes]
    apart = {frozenset((kinds[a], kinds[b])) for first, second in after.model.filters for a in first for b in second}
    assert apart == {frozenset(("sphere", "cylinder")), frozenset(("box", "capsule"))}


@pytest.mark.parametrize(
    "importer", [{"approximation": "convex_decomposition", "max_hulls": 5}, {"approximation": "sdf"}]
)
def test_a_mesh_keeps_its_approximation(round_trip, scene_file, repo, importer):
    mesh = {"file": str(repo / "assets/samples/hand/meshes/tip.obj"), "motion": "free", "importer": importer}
    before, after = round_trip(scene_file({"part": mesh}, dt=0.005))
    first, second = (next(shape for shape in scene.model.shapes if shape.mesh) for scene in (before, after))
    assert (second.approximation, second.max_pieces) == (importer["approximation"], first.max_pieces)
    assert after.dt == pytest.approx(0.005)


@pytest.mark.slow
def test_export_writes_a_stage_that_needs_no_other_file(cli, tmp_path):
    path = tmp_path / "stage.usda"
    assert cli("measure", "hand", "--export", path).returncode == 0
    assert "@" not in path.read_text()
    rows = json.loads(cli("check", path, "--format", "json").stdout)["assets"]
    assert sum(row["collision_shapes"] for row in rows) == 19


@given(st.lists(st.text(), max_size=8))
def test_any_names_give_distinct_prims_that_usd_reads(names):
    world = usda.Prim("/World")
    for name in names + names:
        world.add(name)
    layer = Sdf.Layer.CreateAnonymous(".usda")
    assert layer.ImportFromString(usda.layer(world))
    assert len(layer.GetPrimAtPath("/World").nameChildren) == 2 * len(names)


@given(st.tuples(*[st.floats(-1, 1)] * 3).filter(lambda axis: math.hypot(*axis) > 0.1), st.floats(-180, 180))
def test_rotations_agree_with_openusd(axis, degrees):
    turn = Gf.Rotation(Gf.Vec3d(*axis), degrees)
    written = poses.to_quaternion(np.array(Gf.Matrix4d().SetRotate(turn)).T)
    assert abs(np.dot(written, [turn.GetQuat().GetReal(), *turn.GetQuat().GetImaginary()])) == pytest.approx(1)


def test_a_limp_joint_gets_no_rotor_inertia_that_would_hold_it_up(scene_of, repo):
    scene = scene_of(repo / "tests/fixtures/scenes/hanging_claws.yaml")
    lines = write_stage(scene.model, scene.dt).text.splitlines()
    assert sorted(float(line.split("=")[1]) for line in lines if ":armature" in line) == [0, 0, 0, 0, 0.01]
