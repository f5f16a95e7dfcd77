"""Each RL library's rules for the env count, and the sizes that set its memory.

Every function takes a view of the library's own config: `train` in the Gym repositories, `agent` in Isaac Lab.
"""

from __future__ import annotations

import math
import re

from simadvisor.config.view import ConfigView
from simadvisor.job.learner import Learner

_ENV_COUNT = re.compile(r"\$\{[\w.]*\b(num_actors|numEnvs|num_envs)\}")
_LARGEST = 2**31  # Of a width, a horizon or a batch.


def read_learner(view: ConfigView) -> Learner:
    """Returns the learner of whichever library the config is for; with no rules if it is none of them."""
    if view.is_mapping("params.config"):
        return rl_games(view)
    if view.has("num_steps_per_env"):
        return rsl_rl(view)
    if view.is_mapping("agent") and (view.is_mapping("models") or view.has("agent.rollouts")):
        return skrl(view)
    return Learner()


def rl_games(view: ConfigView, agents: int = 1) -> Learner:
    """rl_games asserts that `minibatch_size` divides a rollout, but only once the simulator is up.

    Args:
        view: The node that holds `params`.
        agents: Samples that one env gives in a step.
    """
    config = view.sub("params.config")
    networks = [view.sub("params.network"), config.sub("central_value_config.network")]
    copies = [2 if network.flag("separate") else 1 for network in networks]
    layers = tuple(width for net, n in zip(networks, copies) for width in _widths(net, "mlp.units") * n)
    state = sum(n * _state(net.sub("rnn"), "name", "units", "layers") for net, n in zip(networks, copies))
    steps, minibatch = _size(config, "horizon_length") or _size(config, "steps_num"), _size(config, "minibatch_size")
    if not steps:  # SAC draws from a replay buffer, so any count will do.
        return Learner("rl_games", layers=layers, replay_size=config.count("replay_buffer_size", 0))
    horizon = steps * agents
    multiple = (_size(config, "seq_length") or _size(config, "seq_len") or 4) if state else 1
    if _ENV_COUNT.fullmatch(str(config.raw("minibatch_size"))):  # It follows a cap, and always divides the rollout.
        return Learner("rl_games", multiple, horizon=horizon, minibatches=horizon, layers=layers, recurrent_units=state)
    return Learner(
        "rl_games",
        step=minibatch // math.gcd(minibatch, horizon) if minibatch else 1,
        # The central value network's minibatch need not divide the rollout, but must fit in it.
        minimum=math.ceil((_size(config, "central_value_config.minibatch_size") or 1) / horizon),
        horizon=horizon,
        minibatch_size=minibatch,
        minibatch_key=config.path("minibatch_size") if minibatch else None,
        minibatch_multiple=multiple,
        minibatch_minimum=_size(config, "amp_minibatch_size") or 1,
        layers=layers,
        recurrent_units=state,
    )


def rsl_rl(view: ConfigView) -> Learner:
    """rsl_rl rounds its minibatches down, so it only needs each to hold a sample, or an env if it is recurrent."""
    horizon, minibatches = _size(view, "num_steps_per_env"), _size(view, "algorithm.num_mini_batches")
    roles = ("actor", "critic", "student", "teacher")
    # From version 4 each network has a block of its own; before, one `policy` block described them all.
    layers = tuple(width for role in roles for width in _widths(view, f"{role}.hidden_dims")) or tuple(
        width for role in roles for width in _widths(view, f"policy.{role}_hidden_dims")
    )
    blocks = [view.sub(role) for role in roles] + [view.sub("policy")] * 2
    state = sum(
        _state(block, "rnn_type", "rnn_hidden_dim", "rnn_num_layers")
        or _state(block, "rnn_type", "rnn_hidden_size", "rnn_num_layers")
        for block in blocks
    )
    recurrent = state or "Recurrent" in view.label("policy.class_name", "")
    return Learner(
        "rsl_rl",
        minimum=math.ceil((minibatches or 1) / (1 if recurrent else horizon or 1)),
        horizon=horizon,
        minibatches=minibatches,
        layers=layers,
        recurrent_units=state,
    )


def skrl(view: ConfigView) -> Learner:
    """skrl rounds its minibatches down too."""
    horizon, minibatches = _size(view, "agent.rollouts"), _size(view, "agent.mini_batches")
    models = [model for model in view.children("models") if model.is_mapping()]
    if view.flag("models.separate") is False:
        models = models[:1]
    layers = [_widths(part, "layers") for model in models for part in model.children("network")]
    layers += [_widths(model, "hiddens") for model in models]  # The layout before skrl 1.3.
    return Learner(
        "skrl",
        minimum=math.ceil((minibatches or 1) / (horizon or 1)),
        horizon=horizon,
        minibatches=minibatches,
        layers=tuple(width for widths in layers for width in widths),
    )


def _size(view: ConfigView, key: str) -> int | None:
    size: int | None = view.count(key)
    if size is not None and not 1 <= size <= _LARGEST:
        raise view.error(key, f"must be from 1 to {_LARGEST:,}")
    return size


def _widths(view: ConfigView, key: str) -> tuple[int, ...]:
    """Returns the plain widths in a list of layers, which may also hold convolutions and names."""
    entries = (entry.get() for entry in view.children(key))
    return tuple(entry for entry in entries if isinstance(entry, int) and 0 < entry <= _LARGEST)


def _state(view: ConfigView, kind: str, units: str, layers: str) -> int:
    """Returns the floats of hidden state that one recurrent network keeps for an env. An LSTM keeps two vectors."""
    vectors = 1 if view.label(kind, "").lower() == "gru" else 2
    return (_size(view, units) or 0) * (_size(view, layers) or 1) * vectors
