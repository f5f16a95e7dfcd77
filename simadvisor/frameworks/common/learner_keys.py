"""Reads a learner's sizes by their usual names: for any library, for replay buffers and for a project's own learner."""

from __future__ import annotations

import contextlib
import re
from collections.abc import Mapping
from dataclasses import replace
from typing import Iterable, Iterator, NamedTuple, Sequence

from simadvisor.config.view import ConfigView
from simadvisor.errors import AdvisorError
from simadvisor.job.learner import Learner, lcm, step_for

_LARGEST = 2**31  # Of a width, a horizon or a batch.
ENV_COUNT = re.compile(r"\$\{[\w.]*\b(num_actors|numEnvs|num_envs)\}")
NOT_TRAINING = re.compile(r"^(hydra|advisor)(\.|$)|(^|[._])(eval|test|play|val)(uation|uator|idation)?([._]|$)", re.I)

# The patterns below are for `_keys_named`. First, those of replay buffers.
_SIZE = r"(max)?(size|capacity|length)(perenv)?"
_REPLAY = rf"\w*replay(buffer|memory)?{_SIZE}"
_BUFFER = rf"(buffer|memory){_SIZE}"
_DEVICE = r"(replay|replaybuffer|buffer|storage)device"
_OFF_POLICY = r"batchsize|learningstarts"

# And those of a project's own learner.
_HORIZON = r"horizon(length|len)|(num|n)?((steps|transitions)perenv|(unroll|rollout)(length|len|steps|horizon))"
_MAYBE_HORIZON = r"horizon|(num|n)steps|stepsnum|rollouts?"  # These are also used for episodes and for whole runs.
_LONGEST_HORIZON = 2048
_MINIBATCH = r"minibatch(size)?|mbsize"
_MINIBATCHES = r"(num|n)?minibatches|(num|n)minibatch"
_LAYER_LISTS = r"\w*(units|hidden(dims|sizes|layers)|netarch)"


def mappings(view: ConfigView) -> list[ConfigView]:
    """Returns `view` and each mapping under it that may be for training, the shallowest first."""
    keys = [key for key, node in view.walk() if isinstance(node, Mapping) and not NOT_TRAINING.search(key)]
    return [view, *map(view.sub, sorted(keys, key=lambda key: key.count(".")))]


def size(view: ConfigView, key: str) -> int | None:
    value: int | None = view.count(key)
    if value is not None and not 1 <= value <= _LARGEST:
        raise view.error(key, f"must be from 1 to {_LARGEST:,}")
    return value


def follows_env_count(view: ConfigView, key: str) -> bool:
    """Whether a value is worked out from the env count, so that a cap changes it too."""
    return bool(ENV_COUNT.search(str(view.raw(key))))


def widths(view: ConfigView, key: str) -> tuple[int, ...]:
    """Returns the plain widths in a list of layers, which may also hold convolutions and names."""
    entries = (entry.get() for entry in view.children(key))
    return tuple(entry for entry in entries if isinstance(entry, int) and 0 < entry <= _LARGEST)


def state(view: ConfigView, kind: str, units: str, layers: str) -> int:
    """Returns the floats of hidden state that one recurrent network keeps per env. An LSTM keeps two vectors."""
    if view.has(kind) and view.raw(kind) is None:  # The sizes are then only defaults.
        return 0
    vectors = 1 if view.label(kind, "").lower() == "gru" else 2
    return (size(view, units) or 0) * (size(view, layers) or 1) * vectors


class Named(NamedTuple):
    block: ConfigView
    key: str
    value: int

    @property
    def path(self) -> str:
        return self.block.path(self.key)


def _keys_named(block: ConfigView, pattern: str) -> list[str]:
    """`pattern` is in lower case and has no underscores, so it fits `batch_size` and `batchSize` alike."""
    node = block.raw()
    names = map(str, node) if hasattr(node, "keys") else ()
    return [name for name in names if re.fullmatch(pattern, re.sub("[_-]", "", name.lower()))]


def _counts_named(blocks: Iterable[ConfigView], pattern: str) -> Iterator[Named]:
    """Passes over what is not a positive count, since the key may mean something else."""
    for block in blocks:
        for key in _keys_named(block, pattern):
            with contextlib.suppress(AdvisorError):
                if value := block.count(key):
                    yield Named(block, key, value)


def with_replay(learner: Learner, buffers: Sequence[Named]) -> Learner:
    """Adds the sizes of the replay buffers that are on the GPU."""
    held = [one for one in buffers if not _in_ram(one)]
    per_env = [one for one in held if one.key.lower().endswith("env")]
    return replace(
        learner,
        replay_size=sum(one.value for one in held if one not in per_env),
        replay_per_env=sum(one.value for one in per_env),
        replay_keys=tuple(one.path for one in held if one not in per_env),
    )


def replay_buffers(blocks: Sequence[ConfigView]) -> list[Named]:
    """A bare `buffer_size` counts only beside a learner's other settings, or in a block that is named for replay."""
    own = [block for block in blocks if "replay" in block.name.lower()]
    beside = [block for block in blocks if _keys_named(block, _OFF_POLICY)]
    found = (*_counts_named(blocks, _REPLAY), *_counts_named(own, _SIZE), *_counts_named((*own, *beside), _BUFFER))
    # A key that only repeats another is the same buffer.
    first = [one for one in found if not isinstance(one.block.raw(one.key), str) or "${" not in one.block.raw(one.key)]
    return list({one.path: one for one in first or found[:1]}.values())


def _is_amp(buffer: Named) -> bool:
    """AMP's buffer only feeds its discriminator, beside an ordinary rollout."""
    words = buffer.path.lower().replace(".", "_").split("_")
    return any(word == "amp" or word.startswith("disc") for word in words)


def _in_ram(buffer: Named) -> bool:
    return any(buffer.block.label(key) == "cpu" for key in _keys_named(buffer.block, _DEVICE) or ["device"])


def read_custom(blocks: Sequence[ConfigView]) -> Learner:
    """Reads a project's own learner from every mapping of a config, the shallowest first.

    Only the names of its settings are known. Most such learners assert that the minibatch divides the rollout, so a cap
    keeps to that.
    """
    replay = replay_buffers(blocks)
    sizes, counts = list(_counts_named(blocks, _MINIBATCH)), list(_counts_named(blocks, _MINIBATCHES))
    if not sizes and not counts:  # Beside either, `batch_size` is the whole rollout.
        sizes = list(_counts_named(blocks, "batchsize"))
        if not all(map(_is_amp, replay)):  # It is drawn from the replay buffer, at any env count.
            return with_replay(Learner(minibatch_size=sizes[0].value if sizes else None), replay)
    sizes = [one for one in sizes if not follows_env_count(one.block, one.key)]
    sized, counted = _with_horizons(sizes, blocks), _with_horizons(counts, blocks)
    if not sized and not counted:
        return with_replay(Learner(preferred_step=sizes[0].value if sizes else 1), replay)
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
    return with_replay(learner, replay)


def _with_horizons(settings: list[Named], blocks: Sequence[ConfigView]) -> list[tuple[Named, int]]:
    """Pairs each setting with the horizon that is nearest to it, and leaves out those that have none."""
    sure, unsure = list(_counts_named(blocks, _HORIZON)), list(_counts_named(blocks, _MAYBE_HORIZON))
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
        return tuple(width for one in inside for key in _keys_named(one, _LAYER_LISTS) for width in widths(one, key))
    except AdvisorError:
        return ()
