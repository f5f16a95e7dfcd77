"""`simadvisor fix` as a whole: what it writes, what it says, and what it refuses."""

import json
import shlex
from pathlib import Path
from xml.etree import ElementTree

import pytest
from fixed_tasks import CHANGED, HOLLOW_MM, command, contents, data_of

from simadvisor.scene.assets.read import read
from simadvisor.support.notes import leaf

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("no_engine")]

HULLS = ("--change", "fewer-hulls")


def links_of(data):
    return {leaf(one["link"]): one for asset in data["assets"] for one in asset["links"]}


def test_the_best_change_is_the_default_and_check_then_sees_it(cli, tmp_path):
    done = cli("fix", "decomposed_arm", "--gpu", "8GiB", "-o", "out", "--format", "json", cwd=tmp_path)
    assert done.returncode == 0, done.stderr
    data = json.loads(done.stdout)
    best = data_of("check", "decomposed_arm", "--gpu", "8GiB")["what_if"][0]
    assert [one["code"] for one in data["changes"]] == [best["code"]]
    assert {tmp_path / name for name in data["files"]} == set(contents(tmp_path))
    seen = json.loads(cli("check", *data["check"], "--format", "json", cwd=tmp_path).stdout)["num_envs"]
    assert seen["max_planned"] == data["after"]["max_planned"] > 1.2 * data["before"]["max_planned"]


@pytest.mark.parametrize("form", ["urdf", "mjcf", "usd"])
def test_each_link_gets_one_hull_and_the_original_is_left(arm_task, fix, tmp_path, form):
    file, task = arm_task(form)
    before = contents(file.parent)
    data = fix(task, "fewer-hulls")
    assert contents(file.parent) == before
    assert {tmp_path / name for name in data["files"]} == set(contents(tmp_path / "out"))
    assert sorted(links_of(data)) == sorted(CHANGED)
    for link in links_of(data).values():
        assert (link["before"], link["after"]) == ({"convex_hull": 2}, {"convex_hull": 1})
        assert (link["grown_mm"], link["shrunk_mm"]) == (pytest.approx(HOLLOW_MM, abs=2), pytest.approx(0, abs=0.1))
    assert list(data["changes"][0]["spared"].values()) == ["a fingertip"]
    old, new = read(file), read(Path(data["assets"][0]["file"]))
    assert (len(old.shapes), len(new.shapes)) == (12, 7)
    for kind in ("bodies", "joints"):
        assert [one.name for one in getattr(new, kind)] == [one.name for one in getattr(old, kind)]
    titles = [text.text for text in ElementTree.parse(data["assets"][0]["picture"]).iterfind(".//{*}text")]
    assert {"Before: 12 shapes", "After: 7 shapes"} <= set(titles)


def test_the_printed_command_shows_the_changed_task(arm_task):
    status, text, _ = command("fix", arm_task("urdf")[1], *HULLS, "--gpu", "8GiB", "-o", "new $folder, it's")
    assert status == 0
    row = next(line for line in text.splitlines() if line.startswith("upper*"))
    assert row.split()[1:5] == ["2", "hulls", "1", "hull"] and row.endswith("0.0 mm")
    printed = next(line for line in text.replace("\\\n", "").splitlines() if "simadvisor check" in line)
    assert sum(one["collision_shapes"] for one in data_of(*shlex.split(printed)[1:])["assets"]) == 7


def test_a_fixed_task_that_only_just_fits_is_not_said_to_run(arm_task):
    words = ("fix", arm_task("urdf")[1], *HULLS, "--gpu", "80GiB", "-o", "out")
    most = data_of(*words)["after"]["max_as_configured"]
    assert "should run" in command(*words, "--num-envs", most // 2)[1]
    row = next(line for line in command(*words, "--num-envs", most - 1)[1].splitlines() if "envs as configured" in line)
    assert row.endswith("may not run")


def test_links_can_be_included_and_spared(arm_task, fix):
    data = fix(arm_task("urdf")[1], "fewer-hulls", "--include", "finger*", "--spare", "upper")
    assert set(links_of(data)) == {*CHANGED, "fingertip"} - {"upper"}
    assert data["changes"][0]["spared"] == {"upper": "as asked"}


def test_hulls_are_joined_only_as_far_as_the_error_allows(fix, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    data = fix("decomposed_arm", "fewer-hulls", "--max-error", 12, "--spare", "link[2-6]")
    ((name, link),) = links_of(data).items()
    assert name == "link7" and 1 < link["after"]["convex_hull"] < link["before"]["convex_hull"]
    assert 0 < link["grown_mm"] <= 12 and link["shrunk_mm"] < 1
    assert data["changes"][0]["spared"]["link0"] == "nothing simpler is within the error"


@pytest.mark.parametrize("form", ["urdf", "mjcf", "usd"])
def test_bars_become_the_boxes_that_they_are(arm_task, fix, form):
    data = fix(arm_task(form)[1], "primitives-for-hulls", "--max-error", "1mm")
    assert [link["after"] for link in links_of(data).values()] == [{"box": 2}] * len(CHANGED)
    boxes = [shape for shape in read(Path(data["assets"][0]["file"])).shapes if shape.kind == "box"]
    reaches = {tuple((abs(one.pose[:3, :3]) @ one.half_extents + one.pose[:3, 3]).round(3)) for one in boxes}
    assert reaches == {(0.02, 0.02, 0.2), (0.12, 0.02, 0.2)}


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["--change", "fewer-hull"], "Did you mean `fewer-hulls`?"),
        (["--change", "coarser-terrain"], "`coarser-terrain` does not apply"),
        (["--change", "filter-pairs"], "URDF has no filters"),
        ([*HULLS, "--max-error", "1"], "no link can be made simpler within 1 mm"),
        ([*HULLS, "--max-error", "0"], "positive number of millimetres"),
        ([*HULLS, "--max-error", "0.01m"], "positive number of millimetres"),
        ([*HULLS, "--spare", "uper"], "No link with colliders matches `uper`"),
        ([*HULLS, "--spare", "*"], "no link that may be changed"),
        ([*HULLS, "--actor", "leg"], "no actor `leg`"),
        ([*HULLS, "-o", "robot"], "the task reads this file"),
        ([*HULLS, "-o", "robot/task.yaml/out"], "is not a folder"),
    ],
)
def test_a_refusal_says_why_and_writes_nothing(arm_task, tmp_path, words, message):
    task = arm_task("urdf")[1]
    before = contents(tmp_path)
    status, _, error = command("fix", task, "-o", "out", *words)
    assert (status, contents(tmp_path)) == (2, before)
    assert message in error


def test_only_its_own_unchanged_files_are_written_over(arm_task, fix, tmp_path):
    task = arm_task("urdf")[1]
    fix(task, "fewer-hulls")
    data = fix(task, "primitives-for-hulls")
    assert "<box" in (tmp_path / "out/arm.urdf").read_text()
    assert "the task reads this file" in command("fix", *data["check"], *HULLS, "--include", "*", "-o", "out")[2]
    (tmp_path / "out/arm.urdf").write_text("mine")
    assert "has been changed since `fix` wrote it" in command("fix", task, *HULLS, "-o", "out")[2]
    (tmp_path / "out/.simadvisor-fix.json").unlink()
    assert "was not written by `fix`" in command("fix", task, *HULLS, "-o", "out")[2]
    assert (tmp_path / "out/arm.urdf").read_text() == "mine"
