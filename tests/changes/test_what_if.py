import pytest
import trimesh

from simadvisor import frameworks, report
from simadvisor.changes import compare
from simadvisor.engines.base import Peak
from simadvisor.job.options import parse_options
from simadvisor.pipeline.advise import advise
from simadvisor.pipeline.estimate import Reader
from simadvisor.scene.spec import Change


def by_code(data):
    return {one["code"]: one for one in data["what_if"]}


@pytest.mark.slow
def test_a_decomposed_arm_is_told_of_hulls_and_self_collision_not_triangles(arm):
    assert {one["code"] for one in arm["what_if"][:2]} == {"fewer-hulls", "self-collision-off"}
    assert sorted(by_code(arm)["fewer-hulls"]["links"]) == [f"link{number}" for number in range(8)]
    assert arm["triangles"]["matter"] is False
    limits = [one["max_planned"] for one in arm["what_if"]]
    assert limits == sorted(limits, reverse=True) and limits[0] > arm["num_envs"]["max_planned"]


@pytest.mark.slow
def test_the_measured_decomposed_arm_is_too(check, shared):
    data = check(shared / "truth/stages/decomposed_arm_cabinet.usdc", num_envs=3072, gpu="RTX A5000")
    best = data["what_if"][0]
    assert best["code"] in ("fewer-hulls", "self-collision-off")
    assert best["max_planned"] > 1.5 * data["num_envs"]["max_planned"] and best["device_saved"] > 2**29
    assert "Triangles are not the cause" in report.to_text(data)


@pytest.mark.slow
def test_making_the_change_gives_about_the_promised_gain(check, arm):
    promised = by_code(arm)["self-collision-off"]
    real = check("decomposed_arm", "actors.arm.self_collision=false", gpu="RTX 3070", num_envs=4096)
    assert promised["max_planned"] == pytest.approx(real["num_envs"]["max_planned"], rel=0.2)
    assert "self-collision-off" not in by_code(real)


@pytest.mark.slow
def test_crowded_envs_are_told_of_env_ids_and_more_room(check, scene):
    options = {"isolation": "groups", "spawn_points": 4, "num_envs": 4096, "gpu": "8GiB"}
    data = check(scene(), **options)
    assert list(by_code(data)) == ["env-ids", "more-spawn-points"]
    for code, change in (("env-ids", {"isolation": "env_ids"}), ("more-spawn-points", {"spawn_points": 16})):
        real = check(scene(), **{**options, **change})["num_envs"]
        for name in ("max_planned", "max_as_configured"):
            assert by_code(data)[code][name] == pytest.approx(real[name], rel=0.05)
    assert list(by_code(check(scene(), physx_version="5.3", **options))) == ["more-spawn-points"]
    assert "wider-spacing" in by_code(check(scene(), isolation="none", spacing=0.05, gpu="8GiB"))


@pytest.mark.slow
def test_on_terrain_only_the_grounds_triangles_count(check):
    data = check("quadruped", gpu="8GiB")
    assert {"coarser-terrain", "smaller-contact-offset"} <= set(by_code(data))
    assert (data["triangles"]["matter"], data["triangles"]["actors"]) == (True, ["ground"])
    assert "Triangles are not the cause" not in report.to_text(data, verbose=True)


def test_round_hulls_become_capsules_with_fewer_contacts(check, scene, tmp_path):
    trimesh.creation.cylinder(0.03, 0.3, sections=12).export(tmp_path / "rod.stl")
    (tmp_path / "rod.xml").write_text(
        '<mujoco><asset><mesh file="rod.stl"/></asset>'
        '<worldbody><body name="rod"><freejoint/><geom type="mesh" mesh="rod"/></body></worldbody></mujoco>'
    )
    rod = {"file": str(tmp_path / "rod.xml"), "motion": "free", "orientation": [0.7071, 0.7071, 0, 0]}
    data = check(scene(actors={"ground": {"shape": "plane"}, "rod": rod}), gpu="8GiB")
    assert by_code(data)["primitives-for-hulls"]["max_planned"] > data["num_envs"]["max_planned"]


def test_nothing_is_listed_where_nothing_applies(check, scene):
    data = check(scene(), gpu="8GiB")
    assert (data["what_if"], data["triangles"]) == ([], None)


@pytest.mark.slow
@pytest.mark.parametrize("options", [{}, {"lower": False}, {"physx_version": "5.1"}])
def test_a_change_that_changes_nothing_gains_nothing(monkeypatch, options):
    same = Change("wider-spacing", "Do nothing", "none", parameters={"spacing": 50.0}, promise=1.0)
    monkeypatch.setattr(compare, "_proposed", lambda *_: (same,))
    result = what_if(gpu="12GiB", **options)
    assert result.what_if.each == ()
    most, planner = result.plan.largest_fitting, result.planner
    assert planner.runs_as_planned(int(0.97 * most)) and not planner.runs_as_planned(int(1.03 * most))


@pytest.mark.slow
def test_a_measured_peak_shrinks_with_a_change_to_a_built_scene_but_is_not_forgotten(repo):
    capture, name = repo / "benchmarks/captures/Sample-Decomposed-Arm.capture", "found_lost_aggregate_pairs"
    plain = what_if(capture, gpu="12GiB")
    measured = what_if(capture, [Peak(name, 1024, 40 * plain.demand.expected(1024)[name])], gpu="12GiB")
    before, after = (next(one for one in it.what_if.each if one.codes == ("fewer-hulls",)) for it in (plain, measured))
    assert measured.plan.max_planned.num_envs < after.max_planned < before.max_planned and not after.exact


def what_if(target="decomposed_arm", peaks=(), **options):
    job, reader = frameworks.load(str(target)), Reader()
    return compare.with_what_if(advise(job, parse_options(options), reader, observations=peaks), job, reader)
