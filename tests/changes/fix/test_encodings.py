"""A copy of a file in any declared encoding has the same names, as real MuJoCo reads them."""

from pathlib import Path

import pytest
from fixed_tasks import command

mujoco = pytest.importorskip("mujoco", reason="needs MuJoCo")
pytestmark = pytest.mark.slow


def saved(path, text, encoding, declared=None):
    path.write_bytes(f'<?xml version="1.0" encoding="{declared or encoding}"?>\n{text}'.encode(encoding))


def names(data):
    model = mujoco.MjModel.from_xml_path(data["assets"][0]["file"])
    return {model.body(number).name for number in range(model.nbody)}


@pytest.mark.parametrize(
    ("encoding", "declared", "name"),
    [
        ("GB2312", None, "肩部"),
        ("Shift_JIS", None, "表示"),
        ("windows-1251", None, "плечо"),
        ("UTF-16", None, "épaule"),
        ("UTF-8", "UTF-16", "épaule"),
        ("UTF-8", "ANSI", "épaule"),
    ],
)
def test_a_urdf_keeps_its_names_and_its_licence(arm_task, fix, encoding, declared, name):
    file, _ = arm_task("urdf")
    saved(file, file.read_text().replace('"fore"', f'"{name}"').replace("licence", name), encoding, declared)
    data = fix(file, "fewer-hulls")
    assert name in names(data)
    assert f"The arm's {name}." in Path(data["assets"][0]["file"]).read_text("utf-8")


def test_each_included_file_has_its_own_encoding(arm_task, fix):
    file, _ = arm_task("mjcf")
    saved(file.with_name("part.xml"), file.read_text().replace('"fore"', '"肩部"'), "GBK")
    saved(file, '<mujoco><include file="part.xml"/><worldbody><body name="плечо"/></worldbody></mujoco>', "KOI8-R")
    assert {"肩部", "плечо"} <= names(fix(file, "fewer-hulls"))


@pytest.mark.parametrize("included", [False, True])
def test_names_that_could_only_be_guessed_are_refused_and_comments_are_not(arm_task, fix, included):
    file, _ = arm_task("mjcf")
    part, text = file.with_name("part.xml") if included else file, file.read_text()
    file.write_text('<mujoco><include file="part.xml"/></mujoco>')
    part.write_bytes(text.replace('"fore"', '"肩部"').encode("gbk"))
    status, _, error = command("fix", file, "--change", "fewer-hulls", "-o", "out")
    assert status == 2 and f"{part.name}: line 4 is not in the encoding" in error and not Path("out").exists()
    part.write_bytes(text.replace('"fore"', '"肩部"').encode() + "<!-- 版权 -->".encode("gbk"))
    assert "肩部" in names(fix(file, "fewer-hulls"))
