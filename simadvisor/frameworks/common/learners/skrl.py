"""skrl, which takes any env count that leaves a sample for each minibatch."""

from __future__ import annotations

import math

from simadvisor.config.view import ConfigView
from simadvisor.frameworks.common.learners.values import size, widths
from simadvisor.job.learner import Learner

_AMP_BUFFERS = ("motion_dataset", "reply_buffer")  # As skrl spells it.


def recognises(view: ConfigView) -> bool:
    return view.is_mapping("agent") and (view.is_mapping("models") or view.has("agent.rollouts"))


def read(view: ConfigView) -> Learner:
    horizon, minibatches = size(view, "agent.rollouts"), size(view, "agent.mini_batches")
    models = [model for model in view.children("models") if model.is_mapping()]
    if view.flag("models.separate") is False:
        models = models[:1]
    layers = [widths(part, "layers") for model in models for part in model.children("network")]
    layers += [widths(model, "hiddens") for model in models]  # The layout before skrl 1.3.
    return Learner(
        "skrl",
        minimum=math.ceil((minibatches or 1) / (horizon or 1)),
        horizon=horizon,
        minibatch_size=None if horizon else size(view, "agent.batch_size"),
        minibatches=minibatches,
        layers=tuple(width for some in layers for width in some),
        replay_size=sum(_memory_size(view, name) for name in _AMP_BUFFERS),
        # An off-policy agent's memory has this many steps of every env.
        replay_per_env=0 if horizon else _memory_size(view, "memory"),
    )


def _memory_size(view: ConfigView, name: str) -> int:
    """-1 stands for the length of a rollout."""
    return max(int(view.real(f"{name}.memory_size", 0)), 0)
