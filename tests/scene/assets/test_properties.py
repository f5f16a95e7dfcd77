"""Whatever is done to a file, a reader gives a sound asset or one AdvisorError."""

import re

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

from simadvisor.errors import AdvisorError
from simadvisor.scene.assets import importer, poses, triangles
from simadvisor.scene.assets.read import read
from simadvisor.scene.spec import Importer

URDF = """<robot><link name="a"><inertial><mass value="1"/></inertial><collision><origin xyz="0 0 1" rpy="0 1 0"/>
<geometry><mesh filename="brick.obj" scale="1 1 2"/></geometry><sdf resolution="64"/></collision></link>
<link name="b"><collision><geometry><cylinder radius="1" length="2"/></geometry></collision></link><link name="c"/>
<joint name="j" type="revolute"><parent link="a"/><child link="b"/><axis xyz="0 1 0"/>
<limit lower="1" upper="2" effort="3"/></joint>
<joint name="k" type="fixed"><parent link="b"/><child link="c"/><origin xyz="1 0 0"/></joint></robot>"""
MJCF = """<mujoco><compiler angle="radian" eulerseq="xyz"/><option timestep="0.01"/>
<default><geom size="1 2 3"/>
<default class="c"><joint range="0 1" ref="0" axis="1 0 0" pos="0 1 0"/></default></default>
<asset><mesh file="brick.obj" scale="1 1 1" refpos="0 0 1"/>
<mesh name="m" vertex="0 0 0 1 0 0 0 1 0 0 0 1" face="0 1 2"/>
<hfield name="h" nrow="2" ncol="2" size="1 1 1 1" elevation="0 1 2 3"/></asset>
<worldbody><geom type="hfield" hfield="h"/>
<body name="a" euler="0 1 0"><freejoint/><geom name="g" type="mesh" mesh="brick"/>
<body name="b" childclass="c" xyaxes="1 0 0 0 1 0"><joint name="j"/>
<geom type="capsule" fromto="0 0 0 1 1 1" contype="2"/>
<replicate count="2" offset="1 0 0"><body><geom name="h" type="ellipsoid"/>
<geom type="box" mesh="m"/></body></replicate>
</body></body></worldbody><contact><pair geom1="g" geom2="h"/><exclude body1="a" body2="b"/></contact>
<actuator><position joint="j" kp="1" gear="2" forcerange="0 1"/></actuator></mujoco>"""
ODD = ["", "0", "-1", "2", "7", "0.5", "1e308", "1e-320", "nan", "inf", "-inf", "9" * 30, "x", "a", "b", "1 1", "\xe9"]
EDITS = st.lists(st.tuples(st.integers(0, 9999), st.sampled_from(ODD)), min_size=1, max_size=3)


def edited(content, edits):
    """Replaces words of a text, or bytes of a binary file."""
    if isinstance(content, bytes):
        data = bytearray(content)
        for place, word in edits:
            data[place % len(data)] = 255 - 15 * ODD.index(word)
        return bytes(data)
    for place, word in edits:
        spans = [match.span() for match in re.finditer(r'(?<![\w<])-?\d[\d.]*|(?<=")\w+(?=")', content)]
        start, end = spans[place % len(spans)]
        content = content[:start] + word + content[end:]
    return content


def assert_sound(asset):
    frames = [part.pose for part in (*asset.bodies, *asset.shapes)] + [poses.across(joint) for joint in asset.joints]
    assert all(np.allclose(frame @ poses.inverse(frame), np.eye(4), atol=1e-6) for frame in frames)
    for shape in asset.shapes:
        assert 0 <= shape.body < len(asset.bodies) and min(shape.half_extents) >= 0
        assert shape.mesh is None or np.isfinite(shape.mesh.vertices[shape.mesh.faces]).all()
    for axis in (axis for joint in asset.joints for axis in joint.axes):
        assert axis.lower <= axis.upper and axis.lower < np.inf and axis.upper > -np.inf
    for tree in asset.articulations:
        placed = {tree.root}
        for joint in (asset.joints[number] for number in tree.joints):
            assert joint.parent in placed and joint.child not in placed
            placed.add(joint.child)
    assert all(max(first | second) < len(asset.shapes) for first, second in asset.filters)


def check(path):
    try:
        asset = read(path)
    except AdvisorError as error:
        assert path.name in str(error)
    else:
        assert_sound(asset)
        assert_sound(importer.apply(asset, Importer(merge_fixed_joints=True)))


@pytest.mark.slow
@pytest.mark.filterwarnings("error::RuntimeWarning")
@pytest.mark.parametrize(
    "name",
    ["a.urdf", "a.xml", "brick.obj", "brick.dae", "text.stl", "binary.stl", "text.ply", "binary.ply", "brick.glb"],
)
@given(edits=EDITS)
def test_an_edited_file_is_read_or_refused(name, edits, brick, write):
    write("brick.obj", brick["brick.obj"])
    check(write(name, edited({**brick, "a.urdf": URDF, "a.xml": MJCF}[name], edits)))


@pytest.mark.slow
@settings(max_examples=200)
@given(edits=EDITS)
def test_an_edited_stage_is_read_or_refused(edits, usd, write):
    numbers = [
        "physics:lowerLimit",
        "physics:upperLimit",
        "state:angular:physics:position",
        "drive:angular:physics:damping",
    ]
    lines = [f"float {name} = 1" for name in numbers] + ["quatf physics:localRot0 = (1, 0, 0, 0)"]
    inside = (
        usd.link("b", usd.at((0, 0, 1)), "float physics:mass = 1", "double size = 1", schemas="Mass"),
        usd.mesh("c", "RigidBody Collision MeshCollision", 'token physics:approximation = "convexHull"'),
        usd.prim("Capsule", "d", "Collision", 'token axis = "X"', "double radius = 1", usd.at((1, 2, 3))),
        usd.joint("Revolute", "j", "b", "c", *lines, schemas="JointState:angular Drive:angular"),
        usd.joint("Fixed", "w", "", "b", "point3f physics:localPos0 = (1, 0, 0)"),
    )
    check(write("a.usda", edited(usd.text(usd.prim("Xform", "a", "ArticulationRoot", *inside)), edits)))


@given(arrays(float, (3, 4), elements=st.floats(-100, 100)))
def test_any_transform_splits_into_a_rigid_pose_and_a_stretch(rows):
    pose, stretch = poses.split(np.vstack([rows, [0, 0, 0, 1]]))
    assert np.linalg.det(pose) == pytest.approx(1)
    assert np.allclose(pose[:3, :3] @ stretch, rows[:, :3], atol=1e-9)


@given(st.lists(st.integers(3, 9), min_size=1))
def test_polygons_become_fans(counts):
    corners = np.arange(sum(counts))
    polygons = np.split(corners, np.cumsum(counts)[:-1])
    fans = [[ring[0], ring[i], ring[i + 1]] for ring in polygons for i in range(1, len(ring) - 1)]
    assert triangles.from_polygons(np.zeros((len(corners), 3)), counts, corners, "").faces.tolist() == fans
