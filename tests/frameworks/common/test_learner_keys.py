import pytest

from simadvisor.config.view import ConfigView
from simadvisor.frameworks.common.learners import read_learner


def read(config):
    return read_learner(ConfigView(config))


@pytest.mark.parametrize(
    ("config", "step"),
    [
        ({"train": {"ppo": {"horizon_length": 8, "minibatch_size": 32768}}}, 4096),
        ({"agent": {"num_steps": "32", "batch_size": "8192"}}, 256),
        ({"algo": {"rolloutLength": 16, "update": {"miniBatchSize": 512}}}, 32),
        ({"collect": {"deep": {"unroll_length": 10}}, "learn": {"minibatch_size": 1000}}, 100),
        ({"ppo": {"n_steps": 8, "minibatch_size": 16, "critic": {"minibatch_size": 24}}}, 6),
        ({"env": {"horizon": 64}, "ppo": {"horizon": 8, "minibatch_size": 64}}, 8),
    ],
)
def test_a_minibatch_is_taken_to_divide_the_rollout(config, step):
    learner = read(config)
    assert (learner.step, learner.rule_is_inferred) == (step, True)


@pytest.mark.parametrize(
    "config",
    [
        {"num_steps": 1_000_000, "batch_size": 256},  # The length of the whole run.
        {"num_steps": 16, "num_minibatches": 4, "batch_size": 65536},  # The whole rollout.
        {"num_steps": 1, "batch_size": 32768, "buffer_size": 1_000_000},  # Drawn from a replay buffer.
        {"horizon_length": 8, "data": {"loader": {"batch_size": 100}}},
        {"num_envs": 64, "horizon_length": 8, "minibatch_size": "${num_envs}"},
        {"horizon_length": "auto", "minibatch_size": "${nowhere}"},
        {"evaluation": {"horizon_length": 8, "minibatch_size": 64}},
    ],
)
def test_settings_that_only_look_alike_give_no_rule(config):
    learner = read(config)
    assert (learner.step, learner.rule_is_unknown) == (1, True)


def test_a_cap_suits_a_number_of_minibatches():
    model = {"actor": {"hidden_dims": [8, 4]}}
    learner = read({"algo": {"config": {"num_steps_per_env": 24, "num_mini_batches": 5, "modules": model}}})
    assert (learner.name, learner.horizon, learner.layers, learner.cap(10_400)) == ("", 24, (8, 4), 10_240)
    assert learner.cap(1000) % 5 == 0


@pytest.mark.parametrize(
    ("config", "total", "per_env"),
    [
        ({"num_steps_per_env": 1, "algorithm": {"replay_buffer_capacity": 10**7}}, 10**7, 0),
        ({"sac": {"batch_size": 64, "buffer_size": 5000}}, 5000, 0),
        ({"sac": {"batch_size": 64, "buffer_size": 5000, "buffer_device": "cpu"}}, 0, 0),
        ({"replay_buffer": {"capacity": 5000}, "copy": {"replay_size": "${replay_buffer.capacity}"}}, 5000, 0),
        ({"td3": {"replay_size_per_env": 1024}}, 0, 1024),
        ({"logger": {"buffer_size": 5000}}, 0, 0),
    ],
)
def test_a_replay_buffer_counts_where_it_is_on_the_gpu(config, total, per_env):
    learner = read(config)
    assert (learner.replay_size, learner.replay_per_env) == (total, per_env)


def test_a_discriminators_replay_buffer_leaves_the_rule_standing():
    learner = read({"num_steps": 32, "batch_size": 4096, "amp_parameters": {"discriminator_replay_size": 2000}})
    assert (learner.step, learner.replay_size) == (128, 2000)
