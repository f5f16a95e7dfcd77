#!/usr/bin/env python3
"""As train.py, but it learns nothing. Each checkpoint's policy drives an equal share of the walkers for one episode.

usage: proof_score.py CHECKPOINT... -- train --rl_library rsl_rl --task Sample-Walker    It writes scores.json.
"""

import copy
import json
import sys
from pathlib import Path

import torch
import train

from simadvisor.support import patching

CHECKPOINTS = sys.argv[1 : sys.argv.index("--")]
del sys.argv[1 : len(CHECKPOINTS) + 2]


def policy_in(runner, checkpoint):
    runner.load(checkpoint, map_location=runner.device)
    return copy.deepcopy(runner.get_inference_policy())


@torch.inference_mode()
def first_episodes(env, policies):
    """Returns for each env its reward, whether it fell, and its mean distance from the commanded velocity."""
    task, (observations, _) = env.unwrapped, env.reset()
    reward, fell, error, steps = torch.zeros(4, env.num_envs, device=env.device)
    running = torch.ones(env.num_envs, dtype=torch.bool, device=env.device)
    while running.any():
        wanted = task.command_manager.get_command("base_velocity")[:, :2]
        error += running * (wanted - task.scene["robot"].data.root_lin_vel_b.torch[:, :2]).norm(dim=1)
        actions = [policy(share) for policy, share in zip(policies, observations.chunk(len(policies)))]
        observations, gained, done, extras = env.step(torch.cat(actions))
        reward += running * gained
        steps += running
        fell += running & done.bool() & ~extras["time_outs"]
        running &= ~done.bool()
    return reward, fell, error / steps


def score(_learn, runner, *_args, **_kwargs):
    policies = [policy_in(runner, checkpoint) for checkpoint in CHECKPOINTS]
    shares = zip(*(figure.chunk(len(policies)) for figure in first_episodes(runner.env, policies)))
    scores = [
        {
            "reward": reward.mean(),
            "reward_error": reward.std() / len(reward) ** 0.5,
            "fell": fell.mean(),
            "velocity_error": error.mean(),
        }
        for reward, fell, error in shares
    ]
    Path("scores.json").write_text(json.dumps(scores, default=lambda figure: round(float(figure), 3)))


patching.when_imported("rsl_rl.runners", lambda module: patching.wrap(module.OnPolicyRunner, "learn", score))
train.main()
