"""Changes to a task whose built scene is remembered."""

import copy

import pytest

import simadvisor
from simadvisor import report
from simadvisor.changes import compare
from simadvisor.scene.spec import Change, Layout

pytestmark = pytest.mark.slow


@pytest.fixture
def crowded(train_built, one_block, monkeypatch):
    """A config of six blocks, whose run has built only one."""
    monkeypatch.setattr("built_runs.Layout", lambda **_: Layout(spacing=0.05, isolation="none"))
    scene = one_block["env"]["scene"]
    scene.update(env_spacing=0.05, replicate_physics=False, filter_collisions=False)
    for number in range(1, 6):
        scene[f"block{number}"] = copy.deepcopy(scene["block"])
        scene[f"block{number}"].update(prim_path=f"{{ENV_REGEX_NS}}/Block{number}")
        scene[f"block{number}"]["init_state"]["pos"] = [0, 0, 0.05 + 0.1 * number]
    train_built(blocks=1)
    return one_block


def test_a_gain_of_the_built_scene_is_not_hidden_by_a_config_that_shows_more(crowded):
    data = simadvisor.check(crowded, gpu="8GiB").to_dict()
    assert data["basis"] == "capture"
    change = {one["code"]: one for one in data["what_if"]}["wider-spacing"]
    assert change["max_planned"] > data["num_envs"]["max_planned"] and not change["exact"]
    assert change["overrides"] == ["env.scene.env_spacing=1.0"]
    assert "roughly +" in " ".join(report.to_text(data, verbose=True).split())


def test_the_room_that_is_kept_for_the_configs_scene_is_no_gain_of_a_change(crowded, monkeypatch):
    same = Change("wider-spacing", "Do nothing", "none", parameters={"spacing": 0.05}, promise=1.0)
    monkeypatch.setattr(compare, "_proposed", lambda *_: (same,))
    data = simadvisor.check(crowded, gpu="8GiB").to_dict()
    assert (data["basis"], data["what_if"]) == ("capture", [])
