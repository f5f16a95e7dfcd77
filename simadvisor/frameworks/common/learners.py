"""Each RL library's rules for the env count, and the sizes that set its memory."""

from __future__ import annotations

import math
from dataclasses import replace
from typing import NamedTuple

from simadvisor.config.view import ConfigView
from simadvisor.frameworks.common import learner_keys, releases
from simadvisor.frameworks.common.learner_keys import follows_env_count, mappings, size, state, widths
from simadvisor.job.learner import Learner, lcm, step_for

_SEQUENCE = 4  # rl_games' default `seq_length`.
# Later releases of rl_games also check the central value net's minibatch, and `seq_length` even without an RNN.
_LAST_LENIENT = (1, 6, 1)
_UNHEARD_OF_STEP = 2**16  # A config that would need a larger multiple of envs was written for a lenient release.

_ROLES = ("actor", "critic", "student", "teacher")  # Of rsl_rl's networks.
_HORIZONS = ("num_steps_per_env", "runner.num_steps_per_env")  # The second is that of rsl_rl 1.

_AMP_BUFFERS = ("motion_dataset", "reply_buffer")  # As skrl spells it.

_SB3_POLICIES = [f"{net}{lstm}Policy" for net in ("Mlp", "Cnn", "MultiInput") for lstm in ("", "Lstm")]
_SB3_STEPS, _SB3_BATCH, _SB3_LAYERS = 2048, 64, (64, 64)  # The defaults of its PPO.
_FEWEST_SAMPLES = 2  # SB3 normalises advantages over a minibatch.


def read_learner(view: ConfigView, agents: int = 1) -> Learner:
    """Returns the learner whose settings are anywhere under `view`; with no rules if there are none.

    Args:
        view: A learner's config, or a larger one that holds it.
        agents: Samples that one env gives in a step.
    """
    blocks = mappings(view)
    for block in blocks:
        if block.is_mapping("params.config"):
            return _rl_games(block, agents)
        # Learners that began as copies of rsl_rl keep the horizon's name, but have no `algorithm` block.
        if any(map(block.has, _HORIZONS)) and block.is_mapping("algorithm"):
            return _rsl_rl(block)
        if block.is_mapping("agent") and (block.is_mapping("models") or block.has("agent.rollouts")):
            return _skrl(block)
        if block.label("policy") in _SB3_POLICIES:
            return _sb3(block)
    return learner_keys.read_custom(blocks)


class _Minibatch(NamedTuple):
    """A network's minibatch, of which one field at most is set."""

    samples: int | None = None
    per_env: int | None = None


def _rl_games(view: ConfigView, agents: int) -> Learner:
    """rl_games insists that its minibatches divide a rollout, but only once the simulator is up."""
    config = view.sub("params.config")
    networks = [view.sub("params.network"), config.sub("central_value_config.network")]
    copies = [2 if network.flag("separate") else 1 for network in networks]
    replayed = ("replay_buffer_size", "amp_replay_buffer_size", "amp_obs_demo_buffer_size")
    learner = Learner(
        "rl_games",
        layers=tuple(width for net, n in zip(networks, copies) for width in widths(net, "mlp.units") * n),
        recurrent_units=sum(n * state(net.sub("rnn"), "name", "units", "layers") for net, n in zip(networks, copies)),
        replay_size=sum(config.count(key, 0) for key in replayed),
        stores_on_gpu=config.label("device") != "cpu",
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
    if learner_keys.ENV_COUNT.fullmatch(str(network.raw("minibatch_size"))):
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


def _rsl_rl(view: ConfigView) -> Learner:
    """rsl_rl rounds its minibatches down. Each only needs to hold a sample, or an env if it is recurrent."""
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
    policies = (view.label(key, "") for key in ("policy.class_name", "runner.policy_class_name"))
    recurrent = units or any("Recurrent" in name for name in policies)
    learner = Learner(
        "rsl_rl",
        minimum=math.ceil((minibatches or 1) / (1 if recurrent else horizon or 1)),
        horizon=horizon,
        minibatches=minibatches,
        layers=layers,
        recurrent_units=units,
    )
    # Its forks add SAC and AMP.
    return learner_keys.with_replay(learner, learner_keys.replay_buffers(mappings(view)))


def _skrl(view: ConfigView) -> Learner:
    """skrl takes any env count that leaves a sample for each minibatch."""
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


def _sb3(view: ConfigView) -> Learner:
    """Stable-Baselines3 keeps its experience in RAM, and only warns of a last minibatch that is short."""
    arch = view.sub("policy_kwargs.net_arch")
    by_net = tuple(width for net in ("pi", "vf", "qf") for width in widths(arch, net))
    layers = by_net or (widths(arch, "") or _SB3_LAYERS) * 2
    batch = size(view, "batch_size") or _SB3_BATCH
    if view.has("buffer_size"):
        replay = view.count("buffer_size", 0)
        return Learner("sb3", minibatch_size=batch, layers=layers, replay_size=replay, stores_on_gpu=False)
    # `n_minibatches` is Isaac Lab's key, from which it works out `batch_size`.
    horizon, minibatches = size(view, "n_steps") or _SB3_STEPS, size(view, "n_minibatches")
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
