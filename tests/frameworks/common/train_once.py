"""Runs one iteration of a real learner for each job in a JSON file, on an env of noise.

usage: train_once.py JOBS RESULTS. A job has `library`, `config`, `num_envs` and `agents`. A result has `error`, which
is null if the iteration ran with finite losses, and `replay_bytes`, the size of the tensors that hold its replay.
"""

import json
import sys
import types

import gymnasium
import numpy as np
import torch

OBSERVATIONS, ACTIONS = 6, 2


def box(size, spaces=gymnasium.spaces):
    return spaces.Box(-1.0, 1.0, (size,), np.float32)


def tensor_bytes(values):
    return sum(one.numel() * one.element_size() for one in values if isinstance(one, torch.Tensor))


def train_rl_games(config, num_envs, agents):
    from rl_games.common import a2c_common
    from rl_games.torch_runner import Runner

    settings, rows, spaces = config["params"]["config"], num_envs * agents, a2c_common.gym.spaces

    def observe():
        seen = torch.rand(rows, OBSERVATIONS)
        return (
            {"obs": seen, "states": torch.rand(num_envs, OBSERVATIONS)} if "central_value_config" in settings else seen
        )

    env = types.SimpleNamespace(
        reset=observe,
        step=lambda _: (observe(), torch.rand(rows), torch.zeros(rows, dtype=torch.uint8), {}),
        set_train_info=lambda *_: None,
    )
    info = {name: box(OBSERVATIONS, spaces) for name in ("observation_space", "state_space")}
    info.update(action_space=box(ACTIONS, spaces), agents=agents)
    settings.update(num_actors=num_envs, device="cpu", env_info=info)
    runner = Runner()
    runner.load(config)
    agent = runner.algo_factory.create(runner.algo_name, base_name="run", params=runner.params)
    if runner.algo_name == "sac":
        return tensor_bytes(vars(agent.replay_buffer).values())
    agent.vec_env = env
    agent.init_tensors()
    agent.obs = agent.env_reset()
    agent.train_epoch()
    return 0


def train_rsl_rl(config, num_envs, agents):
    from rsl_rl.runners import OnPolicyRunner
    from tensordict import TensorDict

    def observe():
        return TensorDict({"policy": torch.rand(num_envs, OBSERVATIONS)}, [num_envs])

    env = types.SimpleNamespace(num_envs=num_envs, num_actions=ACTIONS, cfg={}, device="cpu", get_observations=observe)
    env.step = lambda _: (observe(), torch.rand(num_envs), torch.zeros(num_envs, dtype=torch.long), {})
    runner = OnPolicyRunner(env, config)
    runner.learn(1)
    return 0


def train_skrl(config, num_envs, agents):
    from skrl.envs.wrappers.torch import Wrapper
    from skrl.utils.runner.torch import Runner

    class Noise(Wrapper):
        def reset(self):
            return torch.rand(num_envs, OBSERVATIONS), {}

        def step(self, actions):
            ended = torch.zeros(num_envs, 1, dtype=torch.bool)
            return self.reset()[0], torch.rand(num_envs, 1), ended, ended, {}

        state = render = close = lambda self: None

    spaces = {"observation_space": box(OBSERVATIONS), "action_space": box(ACTIONS)}
    runner = Runner(Noise(types.SimpleNamespace(num_envs=num_envs, device="cpu", **spaces)), config)
    runner.run("train")
    replayed = "rollouts" not in config["agent"]
    return tensor_bytes(runner.agent.memory.tensors.values()) if replayed else 0


def train_sb3(config, num_envs, agents):
    import stable_baselines3
    from stable_baselines3.common.vec_env import DummyVecEnv

    class Noise(gymnasium.Env):
        observation_space, action_space = box(OBSERVATIONS), box(ACTIONS)

        def reset(self, **_):
            return self.observation_space.sample(), {}

        def step(self, action):
            return self.reset()[0], np.random.rand(), False, False, {}

    if "n_minibatches" in config:  # As Isaac Lab's training script does.
        config["batch_size"] = config["n_steps"] * num_envs // config.pop("n_minibatches")
    algorithm = stable_baselines3.SAC if "buffer_size" in config else stable_baselines3.PPO
    model = algorithm(env=DummyVecEnv([Noise] * num_envs), **config).learn(1)
    return tensor_bytes(vars(getattr(model, "replay_buffer", None) or model.rollout_buffer).values())


def checked_backward(loss, backward=torch.Tensor.backward):
    """An empty minibatch raises nothing in most learners, but its loss is NaN."""
    if not loss.isfinite().all():
        raise ValueError("the loss is not finite")
    backward(loss)


def attempt(job):
    train = globals()[f"train_{job['library']}"]
    try:
        return {"error": None, "replay_bytes": train(job["config"], job["num_envs"], job["agents"])}
    except Exception as error:
        return {"error": repr(error), "replay_bytes": None}


if __name__ == "__main__":
    torch.set_num_threads(1)
    torch.Tensor.backward = checked_backward
    with open(sys.argv[1]) as jobs, open(sys.argv[2], "w") as results:
        json.dump([attempt(job) for job in json.load(jobs)], results)
