"""Stable-Baselines3, which keeps its experience in RAM, and only warns of a last minibatch that is short."""

from __future__ import annotations

import math
import re

from simadvisor.config.view import ConfigView
from simadvisor.frameworks.common.learners.values import size, widths
from simadvisor.job.learner import Learner, step_for

_STEPS, _BATCH, _LAYERS = 2048, 64, (64, 64)  # PPO's defaults.
_FEWEST_SAMPLES = 2  # Advantages are normalised over a minibatch.


def recognises(view: ConfigView) -> bool:
    policy = view.raw("policy")
    return isinstance(policy, str) and bool(re.fullmatch(r"(Mlp|Cnn|MultiInput)(Lstm)?Policy", policy))


def read(view: ConfigView) -> Learner:
    arch = view.sub("policy_kwargs.net_arch")
    layers = (
        tuple(width for net in ("pi", "vf", "qf") for width in widths(arch, net)) or (widths(arch, "") or _LAYERS) * 2
    )
    batch = size(view, "batch_size") or _BATCH
    if view.has("buffer_size"):
        replay = view.count("buffer_size", 0)
        return Learner("sb3", minibatch_size=batch, layers=layers, replay_size=replay, stores_on_gpu=False)
    # `n_minibatches` is Isaac Lab's key, from which it works out `batch_size`.
    horizon, minibatches = size(view, "n_steps") or _STEPS, size(view, "n_minibatches")
    return Learner(
        "sb3",
        minimum=math.ceil(_FEWEST_SAMPLES * (minibatches or 1) / horizon),
        preferred_step=1 if minibatches else step_for(batch, horizon),
        horizon=horizon,
        minibatch_size=None if minibatches else batch,
        minibatches=minibatches,
        layers=layers,
        stores_on_gpu=False,
    )
