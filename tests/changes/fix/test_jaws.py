"""What a finger closes against is spared, whatever it is called."""

from pathlib import Path

import pytest
from fixed_tasks import urdf_arm

pytestmark = pytest.mark.slow

PALM, JAW = ("0 0 0", ".06 .04 .03"), ("-.025 0 .055", ".01 .03 .08")  # Centres and sizes.
JAW_IN_TWO = (("-.025 0 .035", ".01 .03 .04"), ("-.025 0 .075", ".01 .03 .04"))
FINGER = ("0 0 .04", ".01 .03 .08")


def link(name, *bars):
    mesh = '<collision><origin xyz="{}"/><geometry><mesh filename="meshes/cube.obj" scale="{}"/></geometry></collision>'
    return f'<link name="{name}">{"".join(mesh.format(*bar) for bar in bars)}</link>'


def joint(kind, parent, child, place=".025 0 .015", axis="0 1 0", limits=(-1, 1)):
    limit = '<limit lower="{}" upper="{}" effort="1" velocity="1"/>'.format(*limits) if limits else ""
    return (
        f'<joint name="to_{child}" type="{kind}"><parent link="{parent}"/><child link="{child}"/>'
        f'<origin xyz="{place}"/><axis xyz="{axis}"/>{limit}</joint>'
    )


ONE_PIECE = link("b", PALM, JAW) + link("c", FINGER)
GRIPPERS = {
    "hinged": (ONE_PIECE + joint("revolute", "b", "c"), {"b"}),
    "never quite closed": (ONE_PIECE + joint("revolute", "b", "c", limits=(0, 1)), {"b"}),
    "sliding": (ONE_PIECE + joint("prismatic", "b", "c", axis="1 0 0", limits=(0, 0.01)), {"b"}),
    "sliding freely": (ONE_PIECE + joint("prismatic", "b", "c", axis="1 0 0", limits=None), {"b"}),
    "bolted on": (
        link("b", PALM)
        + link("j", *JAW_IN_TWO)
        + link("c", FINGER)
        + joint("fixed", "b", "j", "0 0 0")
        + joint("revolute", "b", "c", limits=(0, 1)),
        {"j"},
    ),
    "two joints": (
        link("b", PALM, JAW)
        + link("p", ("0 0 .02", ".01 .03 .04"))
        + link("c", ("0 0 .02", ".01 .03 .04"))
        + joint("revolute", "b", "p", limits=(-0.5, 0.5))
        + joint("revolute", "p", "c", "0 0 .04", limits=(-0.5, 0)),
        {"b"},
    ),
    "sliding past": (
        link("b", PALM, ("0 0 -.03", ".02 .02 .03")) + link("c", FINGER) + joint("prismatic", "b", "c", axis="1 0 0"),
        set(),
    ),
}


@pytest.mark.parametrize("code", ["fewer-hulls", "primitives-for-hulls"])
@pytest.mark.parametrize("kind", GRIPPERS)
def test_a_fixed_jaw_is_spared_and_the_arm_is_not(fix, tmp_path, monkeypatch, kind, code):
    monkeypatch.chdir(tmp_path)
    urdf_arm(tmp_path)
    gripper, jaws = GRIPPERS[kind]
    arm = link("a", ("0 0 .04", ".04 .04 .08"), ("0 0 .12", ".04 .04 .08")) + joint("revolute", "a", "b", "0 0 .2")
    Path("r.urdf").write_text(f'<robot name="r">{arm}{gripper}</robot>')
    (change,) = fix("r.urdf", code)["changes"]
    assert {name for name, why in change["spared"].items() if why == "a finger closes against it"} == jaws
    assert "a" in change["links"] and jaws.isdisjoint(change["links"])
    if kind == "hinged":
        assert "b" in fix("r.urdf", code, "--include", "b")["changes"][0]["links"]
