import json

import numpy as np
import pytest

from simadvisor.cli import main
from simadvisor.scene.assets import poses
from simadvisor.scene.assets.read import read


def inspect(capsys, *args):
    status = main(["inspect", *map(str, args)])
    return status, *capsys.readouterr()


@pytest.mark.slow
def test_every_reference_asset_has_the_counted_shapes_and_triangles(shared, usd, capsys):
    counts = json.loads((shared / "assets" / "counts.json").read_text())
    expected, found = {}, {}
    for name, entry in counts.items():
        report = json.loads(inspect(capsys, shared / "assets" / name, "--format", "json")[1])
        missing = [finding for finding in report["findings"] if finding["code"] == "missing-collider"]
        found[name] = report["collision_shapes"], report["collision_triangles"], bool(missing)
        expected[name] = (
            entry["collision_shapes"],
            entry["collision_triangles"],
            bool(entry.get("missing_collision_meshes")),
        )
    assert found == expected
    assert found


@pytest.mark.slow
def test_every_measured_stage_has_the_bodies_and_articulations_that_the_engine_counted(shared, usd):
    runs = {run["stage"]: run for run in json.loads((shared / "truth" / "runs.json").read_text())}
    assert runs
    for stage, run in runs.items():
        asset = read(shared / "truth" / stage)
        envs, counted = run["num_envs"], run["bodies"]
        assert sum(body.motion == "dynamic" for body in asset.bodies) * envs == counted["dynamic"], stage
        assert sum(1 if body.shared else envs for body in asset.bodies if body.motion == "static") == counted["static"]
        assert len(asset.articulations) * envs == counted["articulations"], stage
        for joint in (asset.joints[number] for tree in asset.articulations for number in tree.joints):
            posed = asset.bodies[joint.parent].pose @ poses.across(joint)
            assert np.allclose(posed, asset.bodies[joint.child].pose, atol=2e-3), joint.name


@pytest.fixture
def robot(write, brick):
    write("brick.obj", brick["brick.obj"])
    meshes = "".join(
        f'<collision><geometry><mesh filename="{name}"/></geometry></collision>' for name in ("brick.obj", "gone.stl")
    )
    return write("arm.urdf", f'<robot><link name="a&#155;2J">{meshes}</link></robot>')


def test_json_is_one_asset_row_with_its_findings(robot, capsys):
    status, out, _ = inspect(capsys, robot, "--format", "json")
    report = json.loads(out)
    row = {"name": "arm", "source": "file", "path": str(robot), "bodies": 1}
    row.update(collision_shapes=2, convex_hulls=1, collision_triangles=12)
    assert (status, {key: report[key] for key in row}) == (0, row)
    assert "missing-collider" in [finding["code"] for finding in report["findings"]]


def test_text_gives_the_counts_and_spells_out_control_characters(robot, capsys):
    out = inspect(capsys, robot)[1]
    assert "2 (1 convex hull, 1 missing)" in out
    assert "a\\x9b2J" in out and "\x9b" not in out


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("gone.urdf", "no such file"),
        (".", "not a regular file"),
        ("a.txt", "not a kind of asset"),
        ("a.xml", "neither URDF"),
    ],
)
def test_bad_input_exits_2_with_one_message(name, cause, write, tmp_path, capsys):
    write("a.txt", "")
    write("a.xml", "<html/>")
    status, out, err = inspect(capsys, tmp_path / name)
    assert (status, out, len(err.splitlines()), cause in err) == (2, "", 1, True)


def test_a_url_needs_download(server, brick, write, capsys):
    write("served/a.obj", brick["brick.obj"])
    assert "--download" in inspect(capsys, f"{server.url}/a.obj")[2]
    assert "answered 404" in inspect(capsys, f"{server.url}/b.obj", "--download")[2]
    assert inspect(capsys, f"{server.url}/a.obj", "--download")[0] == 0
