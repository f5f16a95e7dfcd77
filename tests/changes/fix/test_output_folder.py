"""The output folder: robots of one name, linked folders, and runs that are cut short."""

import errno
import itertools
import json
import os
import shutil
import sys
from pathlib import Path

import pytest
from fixed_tasks import command, contents, mjcf_arm, urdf_arm, usd_arm

from simadvisor.changes.fix import folder
from simadvisor.errors import AdvisorError
from simadvisor.scene.assets.read import read
from simadvisor.support.cache import digest

posix = pytest.mark.skipif(sys.platform == "win32", reason="needs links and `fork`")


def arm(form, place):
    if form == "usd":
        pytest.importorskip("pxr", reason="needs usd-core")
    place.mkdir(parents=True)
    return {"urdf": urdf_arm, "mjcf": mjcf_arm, "usd": usd_arm}[form](place)


def robot_files(place):
    return {path.relative_to(place).as_posix(): data for path, data in contents(place).items() if path.name[0] != "."}


@pytest.mark.slow
@pytest.mark.parametrize("form", ["urdf", "usd"])
def test_each_robot_of_one_name_keeps_its_own_output(fix, tmp_path, monkeypatch, form):
    monkeypatch.chdir(tmp_path)
    first, second = arm(form, tmp_path / "a--臂"), arm(form, tmp_path / "b")
    fix(first, "fewer-hulls")
    before = robot_files(tmp_path / "out")
    other = fix(second, "fewer-hulls")
    assert Path(other["assets"][0]["file"]).stem == "arm_2"
    assert before.items() <= robot_files(tmp_path / "out").items()
    again = fix(first, "primitives-for-hulls")
    assert Path(again["assets"][0]["file"]).stem == "arm"
    assert set(contents(Path("out"))) == set(map(Path, again["files"] + other["files"]))
    Path(again["assets"][0]["file"]).unlink()
    assert fix(second, "fewer-hulls")["files"] == other["files"]


@pytest.mark.slow
def test_two_formats_of_one_name_keep_their_own_pictures_and_meshes(fix, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    first, second = arm("urdf", tmp_path / "a"), arm("mjcf", tmp_path / "b")
    fix(first, "fewer-hulls")
    before = robot_files(Path("out"))
    for code in ("fewer-hulls", "primitives-for-hulls", "filter-pairs"):
        fix(second, code)
        assert before.items() <= robot_files(Path("out")).items()
    assert set(robot_files(Path("out"))) == {*before, "arm.xml"}


@pytest.mark.slow
def test_a_folder_whose_meshes_have_plain_names_loses_nothing(fix, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    first, second = arm("urdf", tmp_path / "a"), arm("urdf", tmp_path / "b")
    header = b"<!-- Written by `simadvisor fix` from ../a/arm.urdf. -->\n"
    old = {"arm.urdf": header + b'<mesh filename="arm_meshes/base_simplified_0.obj"/>', "arm.svg": b"<svg/>"}
    old["arm_meshes/base_simplified_0.obj"] = b"v 0 0 0"
    Path("out/arm_meshes").mkdir(parents=True)
    for name, data in old.items():
        Path("out", name).write_bytes(data)
    record = {"simadvisor_fix": 1, "files": {name: digest(data) for name, data in old.items()}}
    Path("out", folder.RECORD).write_text(json.dumps(record))
    fix(second, "fewer-hulls")
    assert old.items() <= robot_files(Path("out")).items()
    shutil.copy("out/arm.urdf", "out/kept.urdf")
    assert fix(first, "fewer-hulls")["assets"][0]["file"] == str(Path("out/arm.urdf"))
    assert Path("out/arm_meshes/base_simplified_0.obj").exists()


def shapes_in(path):
    """As a real loader counts them."""
    if path.suffix == ".usda":
        from pxr import Usd, UsdPhysics

        stage = Usd.Stage.Open(str(path))
        return sum(prim.HasAPI(UsdPhysics.CollisionAPI) for prim in stage.Traverse(Usd.TraverseInstanceProxies()))
    model = pytest.importorskip("mujoco", reason="needs MuJoCo").MjModel.from_xml_path(str(path))
    return (model.geom_contype > 0).sum()


@posix
@pytest.mark.slow
@pytest.mark.parametrize("form", ["urdf", "mjcf", "usd"])
@pytest.mark.parametrize(
    ("here", "source", "out"),
    [
        (".", "robot", "link/out"),
        (".", "robot", "link/../out"),
        (".", "link/robot", "out"),
        (".", "link/robot", "link/out"),
        ("link", "../../robot", "out"),
    ],
)
def test_a_copy_loads_by_each_path_through_a_linked_folder(no_engine, tmp_path, monkeypatch, form, here, source, out):
    (tmp_path / "disk/deep").mkdir(parents=True)
    (tmp_path / "link").symlink_to("disk/deep")
    monkeypatch.chdir(tmp_path / here)
    monkeypatch.setenv("PWD", str(tmp_path / here))
    name = arm(form, Path(source).resolve()).name
    words = ("fix", f"{source}/{name}", "--change", "fewer-hulls", "--gpu", "8GiB", "-o", out, "--format", "json")
    copy, again = (Path(json.loads(command(*words)[1])["assets"][0]["file"]) for _ in range(2))
    assert again == copy
    for path in (tmp_path / here / copy, copy.resolve()):
        assert shapes_in(path) == len(read(path).shapes) == 7


@posix
@pytest.mark.slow
def test_meshes_that_are_reached_through_links_are_found_from_the_copy(fix, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    file = arm("urdf", tmp_path / "disk")
    Path("disk/urdf").mkdir()
    Path("disk/urdf/arm.urdf").write_text(file.read_text().replace("meshes/", "../meshes/"))
    Path("disk/meshes/cube.obj").rename("blob")
    Path("disk/meshes/cube.obj").symlink_to(tmp_path / "blob")
    Path("link").symlink_to("disk/urdf")
    assert shapes_in(tmp_path / fix("link/arm.urdf", "fewer-hulls")["assets"][0]["file"]) == 7


def write(place, version):
    """Writes a robot of two meshes, of which one is in every version."""
    meshes = {place / "r_meshes/same.obj": "same", place / f"r_meshes/{version}.obj": version}
    with folder.opened(place):
        folder.write_all(
            place,
            {**meshes, place / "r.urdf": f"r_meshes/same.obj r_meshes/{version}.obj", place / "r.svg": version},
            [],
        )


def version_in(place):
    """Returns that of the robot, having found all of its meshes."""
    if not (place / "r.urdf").exists():
        return None
    names = (place / "r.urdf").read_text().split()
    assert [f"r_meshes/{(place / name).read_text()}.obj" for name in names] == names
    return Path(names[1]).stem


def write_until(step, how, place):
    """Writes in a child, which fails at that one of its steps on the disk. Returns whether it came so far."""
    child = os.fork()
    if child:
        return os.waitpid(child, 0)[1] != 0
    steps, status = itertools.count(), 0

    def hook(event, arguments):
        nonlocal status
        takes_room = event == "open" and arguments[2] & (os.O_WRONLY | os.O_RDWR)
        if takes_room or event in ("os.rename", "os.remove", "os.mkdir", "os.rmdir"):
            number = next(steps)
            if number == step or (number > step and how == "full disk" and takes_room):
                status = 1
                if how == "kill":
                    os._exit(1)
                raise KeyboardInterrupt if how == "ctrl-c" else OSError(errno.ENOSPC, "No space left on device")

    try:
        sys.addaudithook(hook)
        write(place, "new")
    finally:
        os._exit(status)


@posix
@pytest.mark.slow
@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
@pytest.mark.parametrize("how", ["ctrl-c", "full disk", "kill"])
@pytest.mark.parametrize("old", ["old", None])
def test_a_run_that_stops_at_any_step_leaves_a_whole_robot_and_the_next_cleans_up(tmp_path, how, old):
    write(tmp_path / "clean", "last")
    seen = set()
    for step in itertools.count():
        place = tmp_path / str(step)
        if old:
            write(place, old)
        if not write_until(step, how, place):
            break
        version = version_in(place)
        seen.add(version)
        if how != "kill" and version:
            assert (place / "r.svg").read_text() == version
        write(place, "last")
        assert robot_files(place) == robot_files(tmp_path / "clean")
        assert not list(place.rglob(".*.*.partial"))
    assert seen == {old, "new"}


@posix
def test_a_file_keeps_its_mode_and_one_that_was_edited_is_kept(tmp_path):
    write(tmp_path, "old")
    (tmp_path / "r.urdf").chmod(0o600)
    (tmp_path / "r_meshes/old.obj").write_text("mine")
    write(tmp_path, "new")
    assert (tmp_path / "r.urdf").stat().st_mode & 0o777 == 0o600
    assert (tmp_path / "r_meshes/old.obj").read_text() == "mine"
    with pytest.raises(AdvisorError, match="was not written by `fix`"):
        write(tmp_path, "old")
