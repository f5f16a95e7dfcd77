"""The reader, with MuJoCo itself as the oracle."""

import shutil
import sys
from pathlib import Path
from xml.etree import ElementTree

import pytest

from simadvisor.scene.assets.read import read

if sys.version_info < (3, 10):
    pytest.skip("MuJoCo needs Python 3.10", allow_module_level=True)

import mujoco
from mujoco_oracle import assert_same

MODELS = sorted(Path(__file__).with_name("models").glob("*.xml"))
BALL = '<geom size=".1"/>'
BOX = 'type="box" size=".1 .2 .3"'
TETRAHEDRON = "0 0 0  1 0 0  0 1 0  0 0 1"
TURNS = {
    "quat": 'quat="1 2 -3 4"',
    "euler": 'euler="10 -50 120"',
    "axisangle": 'axisangle="1 -2 3 75"',
    "xyaxes": 'xyaxes="1 2 0 -1 1 3"',
    "zaxis": 'zaxis="1 -2 3"',
    "zaxis down": 'zaxis="0 0 -2"',
}


def body(name, inside=BALL, more=""):
    return f'<body name="{name}" {more}>{inside}</body>'


def check(path):
    assert_same(read(path), mujoco.MjModel.from_xml_path(str(path)))


@pytest.fixture
def compare(write):
    return lambda world, rest="": check(write("model.xml", f"<mujoco>{rest}<worldbody>{world}</worldbody></mujoco>"))


@pytest.mark.parametrize("file", MODELS, ids=lambda file: file.stem)
def test_a_model_is_read_as_mujoco_compiles_it(write, brick, file):
    write("brick.obj", brick["brick.obj"])
    check(write(file.name, file.read_text()))


@pytest.mark.parametrize("turn", TURNS.values(), ids=TURNS)
def test_each_way_to_write_a_turn(compare, turn):
    inside = body("a", f'<joint name="a"/><geom {BOX} pos="1 2 3" {turn}/>', f'pos="0 1 0" {turn}')
    compare(f'<frame pos="1 0 0" {turn}>{inside}</frame>')


@pytest.mark.parametrize("sequence", ["xyz", "XYZ", "zyx", "ZXZ", "xYz", "Yzx"])
def test_each_sequence_of_euler_angles(compare, sequence):
    compare(f"<geom {BOX} {TURNS['euler']}/>", f'<compiler eulerseq="{sequence}"/>')


@pytest.mark.parametrize("inherited", TURNS.values(), ids=TURNS)
def test_a_turn_over_that_of_a_class(compare, inherited):
    compare(
        "".join(f"<geom {turn}/>" for turn in ("", *TURNS.values())), f"<default><geom {BOX} {inherited}/></default>"
    )


def test_actuators_reach_the_joints_of_replicas(write):
    links = "".join(body(name, f'<joint name="{name}"/>{BALL}') for name in "abc")
    actuators = '<actuator><position joint="a" kp="5"/><position joint="b1" kp="7"/></actuator>'
    path = write(
        "model.xml", f'<mujoco><worldbody><replicate count="2">{links}</replicate></worldbody>{actuators}</mujoco>'
    )
    model = mujoco.MjModel.from_xml_path(str(path))
    gains = {
        model.joint(joint).name: gain for joint, gain in zip(model.actuator_trnid[:, 0], model.actuator_gainprm[:, 0])
    }
    assert {axis.name: axis.stiffness for joint in read(path).joints for axis in joint.axes if axis.driven} == gains


def test_a_mass_in_a_frame_is_the_bodys(mjcf, tmp_path):
    asset = mjcf(body("a", f'<frame><inertial mass="7" pos="0 0 0" diaginertia="1 1 1"/></frame>{BALL}'))
    assert asset.bodies[0].mass == mujoco.MjModel.from_xml_path(str(tmp_path / "model.xml")).body_mass[1]


@pytest.mark.parametrize(
    ("compiler", "named", "lies"),
    [
        ('meshdir="../meshes"', "brick.obj", "meshes/brick.obj"),
        ('assetdir="all"', "brick.obj", "robot/all/brick.obj"),
        ('assetdir="all" meshdir="own"', "brick.obj", "robot/own/brick.obj"),
        ('strippath="true"', "far/away/brick.obj", "robot/brick.obj"),
        ("", "brick.obj", "robot/parts/brick.obj"),
    ],
)
def test_includes_and_the_places_of_their_meshes(write, brick, compiler, named, lies):
    files = {
        "parts/settings.xml": f'<compiler angle="radian" {compiler}/><default><geom {BOX} euler="0 1 0"/></default>',
        "parts/assets.xml": f'<mesh name="m" file="{named}" scale="1 2 1"/>',
        "parts/arm.xml": body("a", '<joint name="a" range="0 1"/><include file="geoms.xml"/>', 'euler="1 0 0"'),
        "parts/geoms.xml": '<geom/><geom type="mesh" mesh="m"/><include file="parts/hand.xml"/>',
        "parts/hand.xml": body("b", '<joint name="b"/><geom/>', 'pos="0 0 1"'),
        "robot.xml": """<include file="parts/settings.xml"/><asset><include file="parts/assets.xml"/></asset>
            <worldbody><include file="parts/arm.xml"/></worldbody><worldbody><geom/></worldbody>""",
    }
    paths = {name: write(f"robot/{name}", f"<mujoco>{text}</mujoco>") for name, text in files.items()}
    write(lies, brick["brick.obj"])
    check(paths["robot.xml"])


def test_the_projects_other_models(repo):
    files = [*repo.glob("scripts/stand_ins/*.xml"), repo / "tests/released/tasks/walker.xml"]
    assert len(files) > 1
    for file in files:
        check(file)


def drop_what_mujoco_now_refuses(folder):
    """Leaves out looks, sensors and solver options, which decide nothing that is compared."""
    present = {file.name for file in folder.rglob("*")}
    for file in folder.rglob("*.xml"):
        tree = ElementTree.parse(file)
        for element in tree.iter():
            element[:] = [
                child for child in element if child.tag not in ("texture", "material", "sensor", "option", "size")
            ]
            element.attrib.pop("material", None)
            if element.tag == "mesh" and element.get("file") not in (None, *present):  # One that is only drawn.
                element.attrib = {"name": element.get("name", Path(element.get("file")).stem), "vertex": TETRAHEDRON}
        tree.write(file)


@pytest.mark.parametrize(
    "name",
    [
        "allegro_mjcf/right_hand.xml",
        "allegro_mjcf/scene_right.xml",
        "ant_mjcf/nv_ant.xml",
        "humanoid_mjcf/nv_humanoid.xml",
        "shadow_hand_mjcf/hand/shadow_hand.xml",
    ],
)
def test_published_robots(shared, tmp_path, name):
    folder = name.split("/")[0]
    shutil.copytree(shared / "assets" / folder, tmp_path / folder, copy_function=shutil.copyfile)
    drop_what_mujoco_now_refuses(tmp_path / folder)
    assert_same(read(shared / "assets" / name), mujoco.MjModel.from_xml_path(str(tmp_path / name)))


@pytest.mark.parametrize(
    ("name", "old", "new"),
    [
        ("joints", 'pos="0 1 0" euler="10 20 30"', 'pos="0 1 0" euler="10 20 31"'),
        ("joints", 'range="-30 60"', 'range="-30 61"'),
        ("joints", 'axis="1 2 3"', 'axis="1 2 4"'),
        ("primitives", 'type="cylinder" size=".1 .2 .3"', 'type="cylinder" size=".1 .21 .3"'),
        ("primitives", 'type="ellipsoid" size=".1 .2 .3"', 'type="ellipsoid" size=".1 .2 .31"'),
        ("meshes", 'refpos=".1 .2 .3"', 'refpos=".1 .2 .31"'),
        ("meshes", "4 5 9", "4 6 9"),
        ("contacts", '<pair geom1="a" geom2="b"/>', ""),
        ("contacts", '<exclude body1="c" body2="g"/>', ""),
    ],
)
def test_the_comparison_notices_a_small_difference(write, brick, name, old, new):
    write("brick.obj", brick["brick.obj"])
    text = MODELS[0].with_name(f"{name}.xml").read_text()
    ours, theirs = read(write("ours.xml", text)), write("theirs.xml", text.replace(old, new))
    with pytest.raises(AssertionError):
        assert_same(ours, mujoco.MjModel.from_xml_path(str(theirs)))
