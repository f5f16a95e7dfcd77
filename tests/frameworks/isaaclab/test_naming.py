"""What a task is called when only its dumped config is at hand."""

from dataclasses import replace

import pytest
import yaml

from simadvisor import frameworks
from simadvisor.engines.base import Peak
from simadvisor.frameworks.isaaclab.naming import task_of
from simadvisor.planning import peak_store


@pytest.mark.parametrize(
    "place, name",
    [
        ("logs/rsl_rl/ant/2025-03-01_10-00-00/params/env.yaml", "ant"),
        ("logs/rl_games/ant/first_try/params/env.yaml", "ant"),
        ("logs/first_try/params/env.yaml", "first_try"),
        ("logs/skrl/first_try/params/env.yaml", "first_try"),
        ("ant/params/env.yaml", "ant"),
        ("logs/ant/env.yaml", "ant"),
        ("logs/2025-03-01_10-00-00/params/env.yaml", None),
        ("logs/params/env.yaml", None),
        ("logs/env.yaml", None),
        ("logs/go2.yaml", "go2"),
    ],
)
def test_a_dump_is_named_for_its_experiment(tmp_path, place, name):
    assert task_of(tmp_path / "outputs" / place) == name


def test_a_row_that_was_saved_under_the_wrong_name_still_applies(lab, tmp_path):
    dump = tmp_path / "logs" / "first_try" / "params" / "env.yaml"
    dump.parent.mkdir(parents=True)
    dump.write_text(yaml.safe_dump(lab.tree(2)["env"]))
    job = frameworks.load(str(dump), [])
    job, seen = replace(job, scene=replace(job.scene, complete=False)), Peak("patches", 8, 9)
    file = peak_store.save(str(tmp_path / "floors.yaml"), replace(job, task="logs"), "abc", [seen], "a test")
    assert job.task == "first_try" and peak_store.read(str(file), job, "abc").floors == (seen,)
