import copy
import itertools
from pathlib import Path

import pytest
from hydra_apps import APPS
from hypothesis import given, settings
from hypothesis import strategies as st

from simadvisor import frameworks
from simadvisor.config.view import ConfigView
from simadvisor.errors import AdvisorError
from simadvisor.frameworks import targets

JUNK = [None, "", "x", "???", -1, 0, 0.5, 1e300, float("nan"), 2**70, True, [], [1, None], {}, {"a": 1}, "${nowhere}"]
EXTRA_KEYS = [
    *("task.env.terrain.numTerrains", "task.env.asset.assetRoot", "task.env.asset.assetFileNameFranka"),
    *("task.sim.enable_cameras", "task.sim.prop.contact_offset", "train.params.network.rnn.units"),
]


@pytest.fixture(scope="module", params=["oige", "gym"])
def config(request):
    return targets.read(APPS / request.param / "cfg" / "config.yaml", ())[0]


def first_count_that_rl_games_takes(config, least):
    """Searches by rl_games' own assertion, on the values as they stand in the config. Without them any count does."""
    block = config
    for key in ("train", "params", "config"):
        block = block[key] if isinstance(block.get(key), dict) else {}
    horizon, minibatch = block.get("horizon_length"), block.get("minibatch_size")
    if not (isinstance(horizon, int) and isinstance(minibatch, int)):
        return least
    return next(count for count in itertools.count(least) if horizon * count % minibatch == 0)


@pytest.mark.slow
@settings(max_examples=250)
@given(st.data())
def test_any_damage_gives_a_job_or_one_message(config, data):
    keys = [key for key, _ in ConfigView(config).walk() if "units." not in key] + EXTRA_KEYS
    config = copy.deepcopy(config)
    for key, value in data.draw(st.dictionaries(st.sampled_from(keys), st.sampled_from(JUNK), max_size=3)).items():
        *route, last = key.split(".")
        node = config
        for part in route:
            node = node.setdefault(part, {}) if isinstance(node.get(part, {}), dict) else {}
        node[last] = copy.deepcopy(value)
    try:
        job = frameworks.from_config(config, frameworks.Context(file=Path("config.yaml")))
    except AdvisorError as error:
        assert str(error).startswith("config.yaml: ")
    else:
        wanted = data.draw(st.integers(1, 20_000))
        assert job.num_envs >= 1
        assert job.learner.round_up(wanted) == first_count_that_rl_games_takes(config, wanted)
