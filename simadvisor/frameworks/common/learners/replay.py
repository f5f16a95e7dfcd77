"""Replay buffers, in the config of a learner whose code is unknown."""

from __future__ import annotations

from dataclasses import replace
from typing import NamedTuple, Sequence

from simadvisor.config.view import ConfigView
from simadvisor.frameworks.common.learners.named import Named, counts_named, keys_named
from simadvisor.frameworks.common.learners.values import on_cpu
from simadvisor.job.learner import Learner

_SIZE = r"(max)?(size|capacity|length)(perenv)?"
_REPLAY = rf"\w*replay(buffer|memory)?{_SIZE}"
_BUFFER = rf"(buffer|memory){_SIZE}"
_DEVICE = r"(replay|replaybuffer|buffer|storage)device"
_OFF_POLICY = r"batchsize|learningstarts"


class Replay(NamedTuple):
    buffers: tuple[Named, ...]

    @property
    def is_off_policy(self) -> bool:
        """AMP's buffer only feeds its discriminator, beside an ordinary rollout."""
        return any(not _is_amp(one) for one in self.buffers)

    def added_to(self, learner: Learner) -> Learner:
        held = [one for one in self.buffers if not _in_ram(one)]
        per_env = [one for one in held if one.key.lower().endswith("env")]
        return replace(
            learner,
            replay_size=sum(one.value for one in held if one not in per_env),
            replay_per_env=sum(one.value for one in per_env),
            replay_keys=tuple(one.path for one in held if one not in per_env),
        )


def read_replay(blocks: Sequence[ConfigView]) -> Replay:
    """A bare `buffer_size` counts only beside a learner's other settings, or in a block that is named for replay."""
    own = [block for block in blocks if "replay" in block.name.lower()]
    beside = [block for block in blocks if keys_named(block, _OFF_POLICY)]
    found = (*counts_named(blocks, _REPLAY), *counts_named(own, _SIZE), *counts_named((*own, *beside), _BUFFER))
    # A key that only repeats another is the same buffer.
    first = [one for one in found if not isinstance(one.block.raw(one.key), str) or "${" not in one.block.raw(one.key)]
    return Replay(tuple({one.path: one for one in first or found[:1]}.values()))


def _is_amp(buffer: Named) -> bool:
    words = buffer.path.lower().replace(".", "_").split("_")
    return any(word == "amp" or word.startswith("disc") for word in words)


def _in_ram(buffer: Named) -> bool:
    return any(on_cpu(buffer.block, key) for key in keys_named(buffer.block, _DEVICE) or ["device"])
