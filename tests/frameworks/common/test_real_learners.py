"""Holds the rules against the learners themselves, which `.ci/learners` installs."""

import json
import os
import subprocess
from dataclasses import replace
from pathlib import Path

import pytest

from simadvisor.config.view import ConfigView
from simadvisor.frameworks.common.learners import read_learner
from simadvisor.planning.process import Process

pytestmark = pytest.mark.slow

COUNTS = (1, 2, 3, 4, 6, 8, 12)
CURRENT, PINNED = "current", "rl_games_1.6.1"


def network(rnn=False, **keys):
    start = {"mu_init": {"name": "default"}, "sigma_init": {"name": "const_initializer", "val": 0}}
    return {
        "name": "actor_critic",
        "mlp": {"units": [4], "activation": "elu", "initializer": {"name": "default"}},
        "space": {"continuous": {"mu_activation": "None", "sigma_activation": "None", "fixed_sigma": True, **start}},
        **({"rnn": {"name": "gru", "units": 4, "layers": 1}} if rnn else {}),
        **keys,
    }


OPTIMISER = {"mini_epochs": 1, "learning_rate": 1e-4, "clip_value": True, "normalize_input": False, "grad_norm": 1}
RUN = {"name": "noise", "env_name": "noise", "reward_shaper": {}, "gamma": 0.99}


def rl_games(rnn=False, central=None, **config):
    loss = {"tau": 0.95, "e_clip": 0.2, "entropy_coef": 0, "critic_coef": 1, "bounds_loss_coef": 0}
    config = {**RUN, **OPTIMISER, **loss, "normalize_advantage": False, "lr_schedule": None, **config}
    if central:
        config["central_value_config"] = {**OPTIMISER, "network": network(central_value=True), **central}
    names = {"algo": {"name": "a2c_continuous"}, "model": {"name": "continuous_a2c_logstd"}}
    return {"params": {**names, "network": network(rnn), "config": config}}


def rl_games_sac(size):
    rates = dict.fromkeys(("actor_lr", "critic_lr", "alpha_lr", "critic_tau"), 1e-3)
    config = {**RUN, **rates, "batch_size": 8, "init_alpha": 1, "learnable_temperature": True, "num_warmup_steps": 1}
    net = network(name="soft_actor_critic", separate=True, log_std_bounds=[-5, 2])
    names = {"algo": {"name": "sac"}, "model": {"name": "soft_actor_critic"}}
    return {"params": {**names, "network": net, "config": {**config, "replay_buffer_size": size}}}


def rsl_rl(minibatches, **model):
    model = {"class_name": "MLPModel", "hidden_dims": [4], **model}
    return {
        "num_steps_per_env": 2,
        "save_interval": 1,
        "obs_groups": {"actor": ["policy"], "critic": ["policy"]},
        "algorithm": {"class_name": "PPO", "num_mini_batches": minibatches, "num_learning_epochs": 1},
        "actor": {**model, "distribution_cfg": {"class_name": "GaussianDistribution"}},
        "critic": model,
    }


def skrl(critics, memory_size, **agent):
    def model(kind, source, output):
        return {
            "class": kind,
            "network": [{"name": "net", "input": source, "layers": [4], "activations": "elu"}],
            "output": output,
        }

    models = {name: model("DeterministicMixin", "OBSERVATIONS", "ONE") for name in critics}
    return {
        "models": {"separate": True, "policy": model("GaussianMixin", "OBSERVATIONS", "ACTIONS"), **models},
        "memory": {"class": "RandomMemory", "memory_size": memory_size},
        "agent": {**agent, "experiment": {"write_interval": 0, "checkpoint_interval": 0}},
        "trainer": {
            "class": "SequentialTrainer",
            "timesteps": 2,
            "disable_progressbar": True,
            "close_environment_at_exit": False,
        },
    }


# Each name gives a config, and the samples that an env gives in a step.
RL_GAMES = {
    "plain": (rl_games(horizon_length=4, minibatch_size=12), 1),
    "two agents": (rl_games(horizon_length=4, minibatch_size=16), 2),
    "central value": (rl_games(horizon_length=4, minibatch_size=8, central={"minibatch_size": 12}), 1),
    "central value, two agents": (rl_games(horizon_length=4, minibatch_size=8, central={"minibatch_size": 16}), 2),
    "sequences without an RNN": (rl_games(horizon_length=3, minibatch_size=3), 1),
    "recurrent": (rl_games(rnn=True, horizon_length=4, minibatch_size=12, seq_length=2), 1),
}
PER_ENV = {  # 1.6.1 fails on these at any count, for lack of `minibatch_size`.
    "per env": (rl_games(horizon_length=4, minibatch_size_per_env=2), 1),
    "per env, recurrent": (rl_games(rnn=True, horizon_length=8, minibatch_size_per_env=2), 1),
}
OTHERS = {
    "rsl_rl": (rsl_rl(5), 1),
    "rsl_rl, recurrent": (rsl_rl(4, class_name="RNNModel", rnn_type="gru", rnn_hidden_dim=4), 1),
    "skrl": (skrl(["value"], -1, **{"class": "PPO"}, rollouts=2, mini_batches=5, learning_epochs=1), 1),
    "sb3": ({"policy": "MlpPolicy", "n_steps": 3, "batch_size": 8, "n_epochs": 1}, 1),
    "sb3 as in Isaac Lab": ({"policy": "MlpPolicy", "n_steps": 2, "n_minibatches": 4, "n_epochs": 1}, 1),
}
SAC_CRITICS = ("critic_1", "critic_2", "target_critic_1", "target_critic_2")
REPLAYED = {
    "rl_games SAC": (rl_games_sac(50_000), 1),
    "skrl SAC": (skrl(SAC_CRITICS, 5000, **{"class": "SAC"}, batch_size=8, learning_starts=10), 1),
    "sb3 SAC": ({"policy": "MlpPolicy", "buffer_size": 50_000, "policy_kwargs": {"net_arch": [4]}}, 1),
}
CASES = {CURRENT: {**RL_GAMES, **PER_ENV, **OTHERS, **REPLAYED}, PINNED: RL_GAMES}


@pytest.fixture(scope="module")
def installed(lab_python):
    folder = Path(os.environ.get("SIMADVISOR_TEST_LEARNERS") or Path(os.environ["SIMADVISOR_TEST_LAB"], "learners"))
    if not (folder / CURRENT).is_dir():
        pytest.skip("needs the learners that .ci/learners installs")
    return folder


def train(python, folders, cases, work):
    """Returns each case's result by env count."""
    keys = [(name, count) for name in cases for count in (COUNTS[-1:] if name in REPLAYED else COUNTS)]
    jobs = [
        {"library": read_learner(ConfigView(config)).name, "config": config, "num_envs": count, "agents": agents}
        for name, count in keys
        for config, agents in [cases[name]]
    ]
    (work / "jobs.json").write_text(json.dumps(jobs))
    command = [python, "-B", Path(__file__).with_name("train_once.py"), "jobs.json", "results.json"]
    env = {**os.environ, "PYTHONPATH": os.pathsep.join(map(str, folders)), "TORCHDYNAMO_DISABLE": "1"}
    done = subprocess.run(command, cwd=work, env=env, capture_output=True, text=True, timeout=900)
    assert done.returncode == 0, done.stderr[-3000:]
    return dict(zip(keys, json.loads((work / "results.json").read_text())))


def replay_bytes(learner, num_envs):
    whole = replace(learner, observations=6, actions=2)
    empty = replace(whole, replay_size=0, replay_per_env=0, horizon=1)
    return Process(learner=whole).learner_bytes(num_envs, 0) - Process(learner=empty).learner_bytes(num_envs, 0)


@pytest.mark.parametrize("release", CASES)
def test_the_rules_and_the_replay_buffers_are_the_real_ones(release, lab_python, installed, tmp_path, monkeypatch):
    results = train(lab_python, [installed / release, installed / CURRENT], CASES[release], tmp_path)
    monkeypatch.syspath_prepend(installed / release)  # The rules go by the release that is installed.
    wrong = []
    for (name, count), result in results.items():
        config, agents = CASES[release][name]
        learner = read_learner(ConfigView(config), agents)
        if learner.accepts(count) != (result["error"] is None):
            wrong.append(f"{name} at {count} envs: {result['error'] or 'it runs'}")
        elif name in REPLAYED and replay_bytes(learner, count) != pytest.approx(result["replay_bytes"], 0.06, 2**14):
            wrong.append(f"{name}: {replay_bytes(learner, count)} bytes for {result['replay_bytes']}")
    assert not wrong, "\n".join(wrong)
