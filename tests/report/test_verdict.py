"""The first line is never surer than the estimate."""

import pytest
import yaml

from simadvisor import report
from simadvisor.engines.physx.constants.fitted import MEAN_ERROR

CONTACTS = "gpu_max_rigid_contact_count"
PEAK = 16 * 1024  # Four blocks on four corners in each env.
GROUND = {"shape": "plane"}
HOLLOW = """<robot name="r"><link name="a">
  <collision><geometry><box size="0.1 0.1 0.1"/></geometry></collision>
  <collision><geometry><mesh filename="gone.obj"/></geometry></collision>
</link></robot>"""


def said(data, **how):
    """Returns the first sentence, and all of the text on one line."""
    text = report.to_text(data, **how)
    return text[: text.index(".\n") + 1].replace("\n", " "), " ".join(text.split())


@pytest.mark.parametrize(
    ("room", "line", "fails"),
    [
        (0.5, "blocks will overflow at 1,024 envs; new values fix that.", True),
        (0.95, "blocks probably will overflow at 1,024 envs; new values fix that.", True),
        (1.0, "blocks may overflow at 1,024 envs; new values fix that.", False),
        (MEAN_ERROR - 0.01, "blocks may overflow at 1,024 envs; new values fix that.", False),
        (MEAN_ERROR + 0.01, "blocks should run at 1,024 envs; headroom is low.", False),
    ],
)
def test_a_peak_within_the_error_of_its_capacity_may_overflow(run, as_json, scene, room, line, fails):
    result = run(scene({CONTACTS: int(room * PEAK)}))
    data = as_json(result)
    assert (data["buffers"]["contacts"]["expected"], said(data)[0], result.fails) == (PEAK, line, fails)
    assert data["risks"] == {"current": ["contacts"] if " may " in line else [], "planned": []}


def test_the_buffer_and_the_error_are_named(check, scene):
    data = check(scene({CONTACTS: int(PEAK / 0.9)}))
    reason = "The buffer for contacts is expected to be 90% full, and the estimate can be 20% off."
    assert reason in said(data)[1] and reason in report.to_html(data)
    assert said(data, applied=True)[0] == "simadvisor: blocks may overflow at 1,024 envs; fixed."


def test_a_typed_value_near_the_peak_is_not_said_to_be_fixed(check, scene):
    assert said(check(scene(), f"capacities.{CONTACTS}={PEAK + 1}"))[0].endswith("1,024 envs, even as planned.")


def test_the_error_widens_with_what_is_not_known(check, scene):
    capacity = int((MEAN_ERROR + 0.05) * PEAK)
    known, partly = (check(scene({CONTACTS: capacity}, complete=complete)) for complete in (True, False))
    assert known["error"] == MEAN_ERROR < partly["error"]
    assert (known["risks"]["current"], partly["risks"]["current"]) == ([], ["contacts"])


@pytest.mark.slow
@pytest.mark.parametrize(
    ("keys", "kind", "words"),
    [
        ({"actors": {"ground": GROUND, "arm": {"file": "http://host.invalid/a.usd"}}}, "guess", "for `arm`"),
        ({"actors": {"ground": GROUND, "arm": {"file": "HOLLOW"}}}, "missing-collider", "collision mesh"),
        ({"actors": {"ground": GROUND, "arm": {"profile": "lab_table"}}}, "unchecked-profile", "for `arm`"),
        ({"complete": False}, "unlisted-actors", "are not counted"),
    ],
)
def test_an_incomplete_scene_is_never_said_to_run(check, scene, tmp_path, keys, kind, words):
    if kind == "missing-collider":
        (tmp_path / "a.urdf").write_text(HOLLOW)
        keys = {"actors": {"ground": GROUND, "arm": {"file": str(tmp_path / "a.urdf")}}}
    data = check(scene(**keys), num_envs=16)
    line, text = said(data)
    assert line.startswith("blocks may run at 16 envs, but ") and line.endswith(".") and "should run" not in text
    assert [gap["kind"] for gap in data["gaps"]] == [kind] and words in text and "`--scene FILE`" in text
    assert "may run at 16 envs" in report.to_html(data)


def test_a_direct_task_is_told_how_to_capture_its_scene(check, lab, tmp_path):
    spawn = lab.spawn("cuboid", size=[0.1] * 3, rigid_props={"a": 1}, collision_props={"a": 1})
    tree = lab.tree(2, robot=lab.entity(spawn))
    del tree["env"]["actions"]
    (tmp_path / "env.yaml").write_text(yaml.safe_dump(tree["env"]))
    line, text = said(check(tmp_path / "env.yaml", num_envs=16))
    assert line.endswith("but it may hold unknown actors.") and "`advisor.capture=FILE`" in text


def test_a_guess_that_overflows_is_neither_a_fact_nor_a_mere_may(check, scene):
    data = check(scene({CONTACTS: 10}, actors={"ground": GROUND, "arm": {"file": "http://host.invalid/a.usd"}}))
    assert data["faults"]["current"] and said(data)[0].startswith("blocks is likely to overflow")


@pytest.mark.slow
def test_the_moment_is_named(check, scene, train_built):
    data = check(scene())
    assert data["moment"] == "config" and "rest on the config and its files." in said(data)[1]
    first = train_built()
    assert first.report()["moment"] == "built" and "rest on the built scene." in said(first.report())[1]
    first.steps(20, contacts=10**6)
    first.listener.closing()
    later = train_built().config_moment
    assert later["moment"] == "running" and "the built scene, with the peaks of real runs." in said(later)[1]
