"""A project's own learner, of which only the names of its settings can be read.

Most of them assert that the minibatch divides the rollout, so a cap keeps to that.
"""

from __future__ import annotations

from dataclasses import replace
from typing import Sequence

from simadvisor.config.view import ConfigView
from simadvisor.errors import AdvisorError
from simadvisor.frameworks.common.learners.named import Named, counts_named, keys_named
from simadvisor.frameworks.common.learners.replay import read_replay
from simadvisor.frameworks.common.learners.values import follows_env_count, widths
from simadvisor.job.learner import Learner, lcm, step_for

_HORIZON = r"horizon(length|len)|(num|n)?((steps|transitions)perenv|(unroll|rollout)(length|len|steps|horizon))"
_MAYBE_HORIZON = r"horizon|(num|n)steps|stepsnum|rollouts?"  # These are also used for episodes and for whole runs.
_LONGEST_HORIZON = 2048
_MINIBATCH = r"minibatch(size)?|mbsize"
_MINIBATCHES = r"(num|n)?minibatches|(num|n)minibatch"
_LAYERS = r"\w*(units|hidden(dims|sizes|layers)|netarch)"


def read(blocks: Sequence[ConfigView]) -> Learner:
    """Takes every mapping of a config, the shallowest first."""
    replay = read_replay(blocks)
    sizes, counts = list(counts_named(blocks, _MINIBATCH)), list(counts_named(blocks, _MINIBATCHES))
    if not sizes and not counts:  # Beside either, `batch_size` is the whole rollout.
        sizes = list(counts_named(blocks, "batchsize"))
        if replay.is_off_policy:  # It is drawn from the replay buffer, at any env count.
            return replay.added_to(Learner(minibatch_size=sizes[0].value if sizes else None))
    sizes = [one for one in sizes if not follows_env_count(one.block, one.key)]
    sized, counted = _with_horizons(sizes, blocks), _with_horizons(counts, blocks)
    if not sized and not counted:
        return replay.added_to(Learner(preferred_step=sizes[0].value if sizes else 1))
    setting, horizon = (sized or counted)[0]
    learner = Learner(horizon=horizon, layers=_layers(setting, blocks))
    if sized:
        # A second network or stage may have a minibatch of its own.
        steps = [step_for(one.value, length) for one, length in sized]
        learner = replace(learner, step=lcm(*steps), fixed_step=lcm(*steps[1:]))
        learner = replace(learner, minibatch_size=setting.value, minibatch_keys=(setting.path,))
    else:
        # Some split the rollout by env, and most by sample.
        learner = replace(learner, minibatches=setting.value, preferred_step=setting.value)
    return replay.added_to(learner)


def _with_horizons(settings: list[Named], blocks: Sequence[ConfigView]) -> list[tuple[Named, int]]:
    """Pairs each setting with the horizon that is nearest to it, and leaves out those that have none."""
    sure, unsure = list(counts_named(blocks, _HORIZON)), list(counts_named(blocks, _MAYBE_HORIZON))
    pairs = []
    for setting in settings:
        near = [one for one in (*sure, *unsure) if _steps_apart(one.block, setting.block) <= 1]
        # `batch_size` is too common a name to be paired with a horizon that is far from it.
        far = [] if setting.key.lower().startswith("batch") else sure
        fitting = [one for one in (*near, *far) if one.value <= _LONGEST_HORIZON]
        if fitting:
            best = min(fitting, key=lambda one: (one not in sure, _steps_apart(one.block, setting.block)))
            pairs.append((setting, best.value))
    return pairs


def _steps_apart(one: ConfigView, other: ConfigView) -> int:
    """Returns how many levels up the deeper of two blocks is from the block that holds both."""
    first, second = _route(one), _route(other)
    deepest = max(len(first), len(second))
    return next(up for up in range(deepest + 1) if first[: deepest - up] == second[: deepest - up])


def _route(block: ConfigView) -> list[str]:
    return [part for part in block.path().split(".") if part]


def _layers(setting: Named, blocks: Sequence[ConfigView]) -> tuple[int, ...]:
    """Returns the widths of the networks in the top-level block that holds `setting`."""
    top = _route(setting.block)[:1]
    inside = [block for block in blocks if _route(block)[: len(top)] == top]
    try:
        return tuple(width for block in inside for key in keys_named(block, _LAYERS) for width in widths(block, key))
    except AdvisorError:
        return ()
