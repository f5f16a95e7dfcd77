"""A script with several ideas of its env count."""

import pytest
import yaml

MANY = 500_000


@pytest.fixture
def two_parsers(launch, reports, one_block, tmp_path):
    """Returns the counts that the script ends with, the report, and what was said. The config has 4,096 envs."""
    one_block["env"]["scene"]["num_envs"] = 4096
    (tmp_path / "tree.yaml").write_text(yaml.safe_dump(one_block))

    def run(other, *words):
        done = launch(
            "two_parsers.py", "+advisor=on", "advisor.gpu=4GiB", *words, TREE=tmp_path / "tree.yaml", OTHER=other
        )
        return done.seen[0], reports()[-1]["num_envs"], " ".join(done.stderr.split())

    return run


@pytest.mark.slow
def test_the_command_line_is_not_hidden_by_other_flags_and_the_cap_reaches_it(two_parsers):
    seen, counts, said = two_parsers(16, f"--num_envs={MANY}")
    assert counts["requested"] == MANY > counts["planned"] == seen["typed"] and seen["other"] == 16
    assert "disagree: 500,000 in the command line, 16 in the script's parsed flags, 500,000 in" in said


@pytest.mark.slow
def test_a_cap_on_a_flags_default_raises_no_smaller_count(two_parsers):
    seen, counts, _ = two_parsers(MANY)
    assert counts["requested"] == MANY and seen == {"typed": None, "other": counts["planned"], "config": 4096}
    assert 4096 < counts["planned"] < MANY


@pytest.mark.slow
@pytest.mark.parametrize("words", [(), ("--num_envs=16",)])
def test_a_larger_count_in_the_config_is_sized_for_and_capped(two_parsers, words):
    seen, counts, said = two_parsers(16, *words, f"env.scene.num_envs={MANY}")
    assert counts["requested"] == MANY > counts["planned"] == seen["config"] and seen["other"] == 16
    assert "500,000 in the config" in said


@pytest.mark.slow
def test_a_typed_flag_that_nothing_contradicts_wins_over_the_configs_default(two_parsers):
    _, counts, said = two_parsers(-1, "--num_envs", "64")
    assert counts["requested"] == 64 and "disagree" not in said


@pytest.mark.slow
def test_the_option_sets_them_all(two_parsers):
    assert set(two_parsers(16, "--num_envs=128", "advisor.num_envs=64")[0].values()) == {64}


def test_the_flag_counts_in_any_framework():
    from simadvisor.config.view import Context
    from simadvisor.plugin.flags import read_job

    app = {"num_envs": 16, "physx": {"gpu_max_rigid_contact_count": 1024}}
    job, _, counts = read_job(app, Context(argv=("train.py", "--num-envs", "65536"), live=True))
    assert (job.framework, job.num_envs, counts.configured) == ("generic", 65536, 16)
    assert not counts.can_be_set(1024, exactly=False)
