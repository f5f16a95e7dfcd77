"""rl_games, which insists that its minibatches divide a rollout, but only once the simulator is up."""

from __future__ import annotations

import math
from dataclasses import replace
from typing import NamedTuple

from simadvisor.config.view import ConfigView
from simadvisor.frameworks.common import releases
from simadvisor.frameworks.common.learners.values import (
    follows_env_count,
    is_env_count,
    on_cpu,
    size,
    state,
    widths,
)
from simadvisor.job.learner import Learner, lcm, step_for

_SEQUENCE = 4  # Its default `seq_length`.
# Later releases also check the central value net's minibatch, and `seq_length` even without an RNN.
_LAST_LENIENT = (1, 6, 1)
_UNHEARD_OF_STEP = 2**16  # A config that would need a larger multiple of envs was written for a lenient release.


class _Minibatch(NamedTuple):
    """A network's minibatch, of which one field at most is set."""

    samples: int | None = None
    per_env: int | None = None


def recognises(view: ConfigView) -> bool:
    return view.is_mapping("params.config")


def read(view: ConfigView, agents: int = 1) -> Learner:
    """`agents` is the number of samples that one env gives in a step."""
    config = view.sub("params.config")
    networks = [view.sub("params.network"), config.sub("central_value_config.network")]
    copies = [2 if network.flag("separate") else 1 for network in networks]
    replayed = ("replay_buffer_size", "amp_replay_buffer_size", "amp_obs_demo_buffer_size")
    learner = Learner(
        "rl_games",
        layers=tuple(width for net, n in zip(networks, copies) for width in widths(net, "mlp.units") * n),
        recurrent_units=sum(n * state(net.sub("rnn"), "name", "units", "layers") for net, n in zip(networks, copies)),
        replay_size=sum(config.count(key, 0) for key in replayed),
        stores_on_gpu=not on_cpu(config, "device"),
    )
    steps = size(config, "horizon_length") or size(config, "steps_num")
    if not steps:  # SAC draws from its replay buffer, so any count will do.
        return replace(learner, minibatch_size=size(config, "batch_size"))
    return _with_rules(replace(learner, horizon=steps * agents), config, steps)


def _with_rules(learner: Learner, config: ConfigView, steps: int) -> Learner:
    horizon = learner.horizon or steps
    own, central = _minibatch(config, config), _minibatch(config.sub("central_value_config"), config)
    sequence = size(config, "seq_length") or _SEQUENCE
    # Before 1.6.1 the key was `seq_len`.
    whole = lcm(sequence, size(config, "seq_len") or 1) if learner.recurrent_units else 1
    # A minibatch that grows with the env count divides any rollout or none, but it must hold whole sequences.
    fixed = lcm(*(step_for(whole, one.per_env) for one in (own, central) if one.per_env))
    amp = size(config, "amp_minibatch_size") or 1
    lenient = lcm(fixed, step_for(own.samples or 1, horizon))
    # The central value net sees one sample per env and step, whatever the number of agents.
    central_step = step_for(central.samples or 1, steps)
    sequence_step = step_for(sequence, steps if any(central) else horizon)
    strict = lcm(lenient, central_step, sequence_step)
    is_strict = _is_strict(unheard_of=strict > max(_UNHEARD_OF_STEP, lenient, central_step))
    keys = [config.path("minibatch_size")] if own.samples else []
    if keys and central.samples:
        keys.append(config.path("central_value_config.minibatch_size"))
    # The size that is suggested for both networks must divide the central one's smaller rollout too.
    unmoved = central_step if is_strict and horizon != steps else 1
    return replace(
        learner,
        step=strict if is_strict else lenient,
        minimum=max(math.ceil((central.samples or 1) / steps), math.ceil(amp / own.per_env) if own.per_env else 1),
        fixed_step=lcm(fixed, unmoved, sequence_step if is_strict else 1),
        minibatch_size=own.samples,
        minibatches=max(horizon // own.per_env, 1) if own.per_env else None,
        minibatch_keys=tuple(keys),
        minibatch_multiple=whole,
        minibatch_minimum=amp,
    )


def _minibatch(network: ConfigView, config: ConfigView) -> _Minibatch:
    """`minibatch_size_per_env` counts only where `minibatch_size` is absent."""
    if is_env_count(network, "minibatch_size"):
        return _Minibatch(per_env=1)
    samples = size(network, "minibatch_size")
    if samples is None:
        return _Minibatch(per_env=size(network, "minibatch_size_per_env"))
    envs = config.get("num_actors") if follows_env_count(network, "minibatch_size") else None
    if isinstance(envs, int) and envs > 0 and samples % envs == 0:
        return _Minibatch(per_env=samples // envs)
    return _Minibatch(samples)


def _is_strict(unheard_of: bool) -> bool:
    """Goes by the installed release. With none in sight the stricter rules hold, unless the config cannot meet them."""
    release = releases.package_release("rl_games")
    return tuple(map(int, release.split("."))) > _LAST_LENIENT if release else not unheard_of
