"""The values that all learners' configs have: sizes, layers and recurrent state."""

from __future__ import annotations

import re
from collections.abc import Mapping

from simadvisor.config.view import ConfigView

_LARGEST = 2**31  # Of a width, a horizon or a batch.
_ENV_COUNT = re.compile(r"\$\{[\w.]*\b(num_actors|numEnvs|num_envs)\}")
_NOT_TRAINING = re.compile(
    r"^(hydra|advisor)(\.|$)|(^|[._])(eval|test|play|val)(uat(ion|or)|idation)?([._]|$)", re.IGNORECASE
)


def mappings(view: ConfigView) -> list[ConfigView]:
    """Returns `view` and each mapping under it that may be for training, the shallowest first."""
    keys = [key for key, node in view.walk() if isinstance(node, Mapping) and not _NOT_TRAINING.search(key)]
    return [view, *map(view.sub, sorted(keys, key=lambda key: key.count(".")))]


def size(view: ConfigView, key: str) -> int | None:
    value: int | None = view.count(key)
    if value is not None and not 1 <= value <= _LARGEST:
        raise view.error(key, f"must be from 1 to {_LARGEST:,}")
    return value


def follows_env_count(view: ConfigView, key: str) -> bool:
    """Whether a value is worked out from the env count, so that a cap changes it too."""
    return bool(_ENV_COUNT.search(str(view.raw(key))))


def is_env_count(view: ConfigView, key: str) -> bool:
    return bool(_ENV_COUNT.fullmatch(str(view.raw(key))))


def on_cpu(view: ConfigView, key: str) -> bool:
    return bool(view.label(key, "") == "cpu")


def widths(view: ConfigView, key: str) -> tuple[int, ...]:
    """Returns the plain widths in a list of layers, which may also hold convolutions and names."""
    entries = (entry.get() for entry in view.children(key))
    return tuple(entry for entry in entries if isinstance(entry, int) and 0 < entry <= _LARGEST)


def state(view: ConfigView, kind: str, units: str, layers: str) -> int:
    """Returns the floats of hidden state that one recurrent network keeps per env. An LSTM keeps two vectors."""
    vectors = 1 if view.label(kind, "").lower() == "gru" else 2
    return (size(view, units) or 0) * (size(view, layers) or 1) * vectors
