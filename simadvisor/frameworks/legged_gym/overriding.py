"""`key=value` overrides of a config that is Python classes."""

from __future__ import annotations

import re
from typing import Any, Sequence

from simadvisor.config import overrides
from simadvisor.frameworks.legged_gym import keys
from simadvisor.frameworks.legged_gym.task import NUM_ENVS
from simadvisor.job.spellings import TOP_NUM_ENVS

_PLAIN_PATH = re.compile(r"([^=]*file)=([^'\"]*)")  # Hydra would take its braces for a mapping.


def apply(data: dict[str, Any], words: Sequence[str], source: object) -> tuple[str, ...]:
    """Edits `data`, and returns the words with their full keys. Any key that the estimate reads may be new."""
    spelt = [re.sub(rf"^\+*{TOP_NUM_ENVS}=", f"{NUM_ENVS}=", word) for word in words]
    for word in spelt:
        key = word.lstrip("+").partition("=")[0]
        if key in keys.READ:
            put(data, key, None)
        path = _PLAIN_PATH.fullmatch(word)
        overrides.apply(data, [f"{path[1]}='{path[2]}'" if path else re.sub("=None$", "=null", word)], source)
    return tuple(spelt)


def put(data: dict[str, Any], key: str, value: Any) -> None:
    """A section that is unknown as a whole stays so for its other keys."""
    *route, name = key.split(".")
    for depth, part in enumerate(route, 1):
        if not isinstance(old := data.get(part), dict):
            prefix = ".".join(route[:depth]) + "."
            data[part] = {
                one[len(prefix) :].partition(".")[0]: old for one in keys.READ if old and one.startswith(prefix)
            }
        data = data[part]
    data[name] = value
