"""Real MuJoCo loads the copies of URDF and MJCF files, and finds in them the robot that it finds in the originals."""

import re
import shutil
from xml.etree import ElementTree

import numpy as np
import pytest

mujoco = pytest.importorskip("mujoco", reason="needs MuJoCo")
pytestmark = pytest.mark.slow


def load(path):
    return mujoco.MjModel.from_xml_path(str(path))


def dynamics(model):
    """Returns each body's mass, centre and inertia in the world's axes, with every joint bent."""
    state = mujoco.MjData(model)
    state.qpos[:] += 0.3
    mujoco.mj_forward(model, state)
    turns = state.ximat.reshape(-1, 3, 3)
    return model.body_mass, state.xipos, turns * model.body_inertia[:, None] @ turns.swapaxes(1, 2)


def assert_same_robot(old, new):
    for kind, count in (("body", old.nbody), ("joint", old.njnt)):
        assert [getattr(new, kind)(n).name for n in range(count)] == [getattr(old, kind)(n).name for n in range(count)]
    assert np.array_equal(new.jnt_range, old.jnt_range)
    for before, after in zip(dynamics(old), dynamics(new)):
        assert after[1:] == pytest.approx(before[1:], rel=1e-3, abs=1e-7)


def colliding(model):
    return (model.geom_contype | model.geom_conaffinity) > 0


def touching(model):
    state = mujoco.MjData(model)
    mujoco.mj_forward(model, state)
    return {frozenset(model.body(model.geom_bodyid[geom]).name for geom in one.geom) for one in state.contact}


@pytest.mark.parametrize(("code", "shapes"), [("fewer-hulls", 7), ("primitives-for-hulls", 12)])
@pytest.mark.parametrize("form", ["urdf", "mjcf"])
def test_a_copy_has_the_same_bodies_joints_and_masses(arm_task, fix, form, code, shapes):
    file, target = arm_task(form)
    copy = fix(target, code)["assets"][0]["file"]
    old, new = load(file), load(copy)
    assert_same_robot(old, new)
    assert colliding(new).sum() == shapes
    assert np.unique(new.geom_friction[:, 0]) == np.unique(old.geom_friction[:, 0])
    if form == "mjcf":  # Its old geoms were its visuals too.
        assert (new.geom_group < 3).sum() == old.ngeom
    else:
        assert len(ElementTree.parse(copy).findall("link/visual")) == 12
    state = mujoco.MjData(new)
    mujoco.mj_step(new, state, 100)
    assert state.time == pytest.approx(0.2)


def test_a_copy_keeps_its_licence_and_moves_with_its_original(arm_task, fix, tmp_path):
    fix(arm_task("mjcf")[1], "fewer-hulls")
    (tmp_path / "moved").mkdir()
    for name in ("robot", "out"):
        shutil.move(name, tmp_path / "moved" / name)
    assert colliding(load(tmp_path / "moved/out/arm.xml")).sum() == 7
    assert "The arm's licence." in (tmp_path / "moved/out/arm.xml").read_text()


def test_links_that_always_touch_no_longer_do_and_others_still_can(arm_task, fix):
    file, target = arm_task("mjcf")
    data = fix(target, "filter-pairs")
    new = load(data["assets"][0]["file"])
    assert data["changes"][0]["parameters"]["always"] == [["fore", "hand"]]
    assert touching(load(file)) - touching(new) == {frozenset(("fore", "hand"))}
    assert colliding(new).all() and new.nexclude < 10


@pytest.mark.parametrize("copied", ["arm", "post"])
def test_replicas_are_written_out_only_if_they_change_and_keep_their_actuators_in_order(arm_task, fix, copied):
    file, target = arm_task("mjcf")
    arm = re.search(r"<worldbody>(.*)</worldbody>", file.read_text(), re.DOTALL)[1]
    parts = {"arm": arm, "post": '<body pos="0 5 0"><geom size=".1"/></body>'}
    parts[copied] = f'<replicate count="2" offset="2 0 0">{parts[copied]}</replicate>'
    motors = "".join(f'<motor name="{link}" joint="to_{link}"/>' for link in ("fore", "upper"))
    model = f"{''.join(parts.values())}</worldbody><actuator>{motors}</actuator>"
    file.write_text(file.read_text().replace(f"{arm}</worldbody>", model))
    copy = fix(target, "fewer-hulls")["assets"][0]["file"]
    old, new = load(file), load(copy)
    assert_same_robot(old, new)
    assert np.array_equal(new.actuator_trnid, old.actuator_trnid) and colliding(new).sum() < colliding(old).sum()
    assert (ElementTree.parse(copy).find(".//replicate") is None) == (copied == "arm")
