"""rsl_rl, which rounds its minibatches down. Each only needs to hold a sample, or an env if it is recurrent."""

from __future__ import annotations

import math

from simadvisor.config.view import ConfigView
from simadvisor.frameworks.common.learners.replay import read_replay
from simadvisor.frameworks.common.learners.values import mappings, size, state, widths
from simadvisor.job.learner import Learner

_ROLES = ("actor", "critic", "student", "teacher")
_HORIZONS = ("num_steps_per_env", "runner.num_steps_per_env")  # The second is the layout before version 2.


def recognises(view: ConfigView) -> bool:
    """Learners that began as copies of it keep the horizon's name, but have no `algorithm` block."""
    return any(map(view.has, _HORIZONS)) and view.is_mapping("algorithm")


def read(view: ConfigView) -> Learner:
    horizon = size(view, _HORIZONS[0]) or size(view, _HORIZONS[1])
    minibatches = size(view, "algorithm.num_mini_batches")
    # From version 4 each network has a block of its own; before, one `policy` block described them all.
    layers = tuple(width for role in _ROLES for width in widths(view, f"{role}.hidden_dims")) or tuple(
        width for role in _ROLES for width in widths(view, f"policy.{role}_hidden_dims")
    )
    blocks = [view.sub(role) for role in _ROLES] + [view.sub("policy")] * 2
    units = sum(
        state(block, "rnn_type", "rnn_hidden_dim", "rnn_num_layers")
        or state(block, "rnn_type", "rnn_hidden_size", "rnn_num_layers")
        for block in blocks
    )
    recurrent = units or any(
        "Recurrent" in view.label(key, "") for key in ("policy.class_name", "runner.policy_class_name")
    )
    learner = Learner(
        "rsl_rl",
        minimum=math.ceil((minibatches or 1) / (1 if recurrent else horizon or 1)),
        horizon=horizon,
        minibatches=minibatches,
        layers=layers,
        recurrent_units=units,
    )
    return read_replay(mappings(view)).added_to(learner)  # Its forks add SAC and AMP.
