"""Each change is made as `check` says, and `check` must then say what it promised."""

import pytest
import trimesh
import yaml
from fixed_tasks import data_of, mjcf_arm, task, urdf_arm, usd_arm

from simadvisor import report
from simadvisor.changes import codes, compare

pytestmark = pytest.mark.slow

LIMITS = ("max_as_configured", "max_planned")
CARD = ("--gpu", "8GiB")


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("simadvisor.changes.fix.masses.engine", lambda: None)


def kept(change, before, run):
    """Makes a change, checks its promise, and returns the new limits."""
    words = data_of("fix", *change["fix"])["check"] if change["fix"] else change["check"]
    after = run(words)
    assert change["exact"] and any(after[name] > 1.04 * before[name] for name in LIMITS)
    for name in LIMITS:
        assert change[name] - before[name] == pytest.approx(after[name] - before[name], rel=0.1)
    return after


@pytest.fixture
def limits(monkeypatch):
    """Returns `check`'s env counts, without the time that it takes to try further changes."""

    def run(words):
        with monkeypatch.context() as patch:
            patch.setattr("simadvisor.cli.check.with_what_if", lambda result, *_, **__: result)
            return data_of("check", *words)["num_envs"]

    return run


def arm_in(write, **keys):
    return lambda folder, scene: [task(folder, write(folder), self_collision=True, **keys)]


def crowded(**layout):
    return lambda folder, scene: [scene(layout=layout)]


def rods(folder, scene):
    trimesh.creation.capsule(0.3, 0.03, count=(8, 8)).export(folder / "rod.stl")
    (folder / "rod.xml").write_text(
        '<mujoco><asset><mesh file="rod.stl"/></asset>'
        '<worldbody><body name="rod"><freejoint/><geom type="mesh" mesh="rod"/></body></worldbody></mujoco>'
    )
    rod = {"file": str(folder / "rod.xml"), "motion": "free", "orientation": [0.7071, 0.7071, 0, 0]}
    grid = {"position": [0, 0, 0.03], "grid": {"count": [2, 2], "pitch": 0.5}}
    return [scene(actors={"ground": {"shape": "plane"}, "rod": {**rod, **grid}})]


TASKS = {
    codes.FEWER_HULLS: arm_in(urdf_arm),
    codes.PRIMITIVES: rods,
    codes.FILTER_PAIRS: arm_in(mjcf_arm),
    codes.SELF_COLLISION_OFF: arm_in(urdf_arm),
    codes.SMALLER_OFFSET: arm_in(urdf_arm, contact_offset=0.1),
    codes.ENV_IDS: crowded(isolation="groups", spawn_points=4),
    codes.WIDER_SPACING: crowded(isolation="none", spacing=0.05),
    codes.MORE_SPAWN_POINTS: crowded(isolation="groups", spawn_points=4),
    codes.COARSER_TERRAIN: lambda folder, scene: ["quadruped"],
}


@pytest.mark.parametrize("code", codes.ALL)
def test_a_change_gains_what_it_promised(valid, scene, limits, tmp_path, code):
    data = valid(data_of("check", *TASKS[code](tmp_path, scene), *CARD))
    change = {one["code"]: one for one in data["what_if"]}[code]
    assert bool(change["fix"]) != bool(change["overrides"])
    assert set(change["overrides"]) <= set(change["check"] or ())
    kept(change, data["num_envs"], limits)


def test_the_changes_to_a_bare_usd_file_do_too(limits, tmp_path):
    pytest.importorskip("pxr", reason="needs usd-core")
    data = data_of("check", usd_arm(tmp_path), *CARD)
    assert {codes.FEWER_HULLS, codes.SELF_COLLISION_OFF} <= {one["code"] for one in data["what_if"]}
    for change in data["what_if"]:
        kept(change, data["num_envs"], limits)


def test_a_lone_mesh_that_is_decomposed_gets_one_hull_by_its_key(scene, limits, tmp_path):
    trimesh.creation.annulus(0.05, 0.06, 0.02, sections=12).export(tmp_path / "ring.stl")
    ring = {"file": str(tmp_path / "ring.stl"), "motion": "free", "position": [0, 0, 0.01]}
    ring.update(importer={"approximation": "convex_decomposition", "max_hulls": 8}, grid={"count": [2, 1], "pitch": 1})
    data = data_of("check", scene(actors={"ground": {"shape": "plane"}, "ring": ring}), *CARD)
    change = data["what_if"][0]
    assert (change["code"], change["overrides"]) == ("fewer-hulls", ["actors.ring.importer.approximation=convex_hull"])
    kept(change, data["num_envs"], limits)


def test_changes_are_listed_together_where_none_is_enough(valid, limits, tmp_path):
    path = task(tmp_path, urdf_arm(tmp_path), self_collision=True)
    layout = {"isolation": "groups", "spawn_points": 256}
    path.write_text(yaml.safe_dump({**yaml.safe_load(path.read_text()), "layout": layout}))
    alone = max(one["max_planned"] for one in data_of("check", path, *CARD)["what_if"])
    data = valid(data_of("check", path, *CARD, "--num-envs", int(1.1 * alone)))
    together = data["together"]
    assert (together["goal"], together["reached"]) == ("planned", True) and len(together["codes"]) > 1
    assert kept(together, data["num_envs"], limits)["max_planned"] >= data["num_envs"]["requested"]
    assert "enough for the" in " ".join(report.to_text(data).split())
    assert "enough for the" in report.to_html(data)
    assert data_of("check", path, *CARD, "--num-envs", 100 * alone)["together"]["reached"] is False


def test_with_no_budget_only_the_first_change_is_tried_and_in_full(scene, monkeypatch):
    task = scene(layout={"isolation": "groups", "spawn_points": 4})
    first, *others = data_of("check", task, *CARD)["what_if"]
    monkeypatch.setattr(compare, "_BUDGET", 0)
    assert data_of("check", task, *CARD)["what_if"] == [first]
    assert first["exact"] and others
