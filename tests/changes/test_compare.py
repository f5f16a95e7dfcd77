"""Changes to a task whose built scene is remembered."""

import copy

import pytest

import simadvisor
from simadvisor.scene.spec import Layout


@pytest.mark.slow
def test_a_gain_of_the_built_scene_is_not_hidden_by_a_config_that_shows_more(train_built, one_block, monkeypatch):
    monkeypatch.setattr("built_runs.Layout", lambda **_: Layout(spacing=0.05, isolation="none"))
    scene = one_block["env"]["scene"]
    scene.update(env_spacing=0.05, replicate_physics=False, filter_collisions=False)
    for number in range(1, 6):
        scene[f"block{number}"] = copy.deepcopy(scene["block"])
        scene[f"block{number}"].update(prim_path=f"{{ENV_REGEX_NS}}/Block{number}")
        scene[f"block{number}"]["init_state"]["pos"] = [0, 0, 0.05 + 0.1 * number]
    train_built(blocks=1)
    data = simadvisor.check(one_block, gpu="8GiB").to_dict()
    assert data["basis"] == "capture"
    offer = {one["code"]: one for one in data["what_if"]}["wider-spacing"]
    assert offer["max_planned"] > data["num_envs"]["max_planned"] and not offer["exact"]
    assert offer["overrides"] == ["env.scene.env_spacing=1.0"]
