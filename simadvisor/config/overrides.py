"""Applies Hydra's `key=value` overrides to a lone file's data, which no Hydra composes."""

from __future__ import annotations

from typing import Any, Sequence

from simadvisor.errors import AdvisorError, did_you_mean


def apply(data: dict[str, Any], overrides: Sequence[str], file: object, open_keys: bool = False) -> None:
    """Edits `data`. As in Hydra, a new key needs a `+`, unless `open_keys` leaves its check to the caller."""
    for word in overrides:
        override = parse(word)
        *route, last = override.key_or_group.split(".")
        adds = open_keys or word.startswith("+")
        node: Any = data
        for part in route:
            key = _key(node, part, adds, word, file)
            if isinstance(node, dict) and node.get(key) is None:
                node[key] = {}
            node = node[key]
        key = _key(node, last, adds and not override.is_delete(), word, file)
        if override.is_delete():
            del node[key]
        else:
            node[key] = _merged(node.get(key) if isinstance(node, dict) else None, override.value())


def as_typed(overrides: Sequence[str]) -> dict[str, str]:
    """Returns the text of each value, by its key."""
    return dict(word.lstrip("+").partition("=")[::2] for word in overrides)


def parse(word: str) -> Any:
    from hydra.core.override_parser.overrides_parser import OverridesParser

    try:
        override = OverridesParser.create().parse_overrides([word])[0]
    except Exception as error:  # Besides its own errors, Hydra's parser lets those of its functions through.
        raise AdvisorError(f"`{word[:200]}` is not a `key=value` override that Hydra can read.") from error
    if override.is_sweep_override():
        raise AdvisorError(f"`{word}` is a sweep; check one value at a time.")
    return override


def _key(node: Any, part: str, adds: bool, word: str, file: object) -> Any:
    if isinstance(node, list) and part.isdecimal() and int(part) < len(node):
        return int(part)
    if isinstance(node, dict) and (adds or part in node):
        return part
    hint = did_you_mean(part, map(str, node)) or " Put `+` before it to add one." if isinstance(node, dict) else ""
    raise AdvisorError(f"{file}: there is no key `{part}` for the override `{word}`.{hint}")


def _merged(old: Any, new: Any) -> Any:
    if isinstance(old, dict) and isinstance(new, dict):
        return {**old, **{key: _merged(old.get(key), value) for key, value in new.items()}}
    return new
