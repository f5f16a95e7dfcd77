"""Evaluates `${...}` with OmegaConf's parser and visitor, but with the caller's look-ups and resolvers.

OmegaConf's own resolution would call whatever the app has registered, which may run a config's code. The parser is
slow, and so is importing OmegaConf, so the two shapes that nearly all values have are matched without either: a plain
link, and one call with plain arguments. They hold no blank, escape or other nesting, so there is nothing to interpret.
"""

from __future__ import annotations

import functools
import re
import warnings
from typing import Any, Callable, NamedTuple, Sequence

_MAX_TEXT = 65_536  # Characters in a value with interpolations, as written and as expanded.
_MAX_OPENINGS = 500  # Of `${` in one value. The parser takes seconds over thousands.

_KEY = re.compile(r"\.*\w+(?:\.\w+)*", re.ASCII)
_LINK = re.compile(rf"\$\{{({_KEY.pattern})\}}", re.ASCII)
_CALL = re.compile(r"\$\{([a-z_]+(?:\.[a-z_]+)?):(.+)\}")
# A plain link, a quoted word, a whole number, or a name or path that is not one of the grammar's keywords.
_ARGUMENT = re.compile(
    rf'{_LINK.pattern}|"\w*"|0|[1-9]\d{{0,18}}|(?!(?i:true|false|null|inf|nan))[A-Za-z][\w./]*', re.ASCII
)


class InterpolationError(Exception):
    """The cause alone; the caller knows the file and the key. It quotes no value, which may be the environment's."""


class RedefinedResolverError(InterpolationError):
    """The app means something unknown by the name of a resolver that simadvisor knows."""


class Reference(NamedTuple):
    """The key in `${..a.b}`."""

    dots: int  # 0 starts from the root, 1 from beside the value, and each further one from a level higher.
    parts: Sequence[str]


def is_interpolated(node: Any) -> bool:
    return isinstance(node, str) and "${" in node


def plain_link(text: str) -> Reference | None:
    """Returns the key of a value that is just `${a.b}`."""
    match = _LINK.fullmatch(text)
    return parse_reference(match[1]) if match else None


def parse_reference(key: Any) -> Reference:
    """Takes a key as text, or already in parts, as OmegaConf's visitor gives it from version 2.4."""
    if not isinstance(key, str):
        return Reference(key.relative_dots, key.parts)
    rest = key.lstrip(".")
    dots = len(key) - len(rest)
    if _KEY.fullmatch(key):
        return Reference(dots, rest.split("."))
    from omegaconf._utils import split_key

    return Reference(dots, split_key(rest) if rest else ())


def takes_any_index() -> bool:
    """Whether a reference may hold a negative index or a mapping's integer key, as it may from OmegaConf 2.4."""
    from omegaconf import __version__

    return tuple(map(int, __version__.split(".")[:2])) >= (2, 4)


def evaluate(text: str, look_up: Callable[[Reference], Any], call: Callable[..., Any], argument: bool = False) -> Any:
    """Returns the value of `text`.

    Args:
        text: A value as written.
        look_up: Gives the value of a reference.
        call: Gives a resolver's result, from `name`, `args`, and `args_str`, which has the arguments as written.
        argument: Reads `text` as a resolver's argument, in which `[1, 2]` is a list and `true` a boolean.
    """
    _check_length(text)
    if text.count("${") > _MAX_OPENINGS:
        raise InterpolationError(f"it holds over {_MAX_OPENINGS} interpolations")
    plain = _CALL.fullmatch(text)
    written = plain[2].split(",") if plain else []
    try:
        if plain and all(map(_ARGUMENT.fullmatch, written)):
            value = call(name=plain[1], args=[_plain_argument(one, look_up) for one in written], args_str=written)
        else:
            value = _visited(text, look_up, call, argument)
    except (InterpolationError, RecursionError):
        raise
    except Exception:
        raise InterpolationError("it uses a value of the wrong kind as a key, a name or an argument") from None
    _check_length(value)
    return value


def _plain_argument(text: str, look_up: Callable[[Reference], Any]) -> Any:
    link = plain_link(text)
    if link:
        return look_up(link)
    return int(text) if text.isdecimal() else text.strip('"')


def _visited(text: str, look_up: Callable[[Reference], Any], call: Callable[..., Any], argument: bool) -> Any:
    from omegaconf.errors import GrammarParseError
    from omegaconf.grammar_visitor import GrammarVisitor

    visitor = GrammarVisitor(lambda key, memo: look_up(parse_reference(key)), call, memo=None)
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # Of empty arguments. The app is warned when it reads the value itself.
            return visitor.visit(_parsed(text, argument))
    except GrammarParseError:
        raise InterpolationError("OmegaConf cannot parse it; check its braces, and quote unusual arguments") from None


@functools.lru_cache(maxsize=256)
def _parsed(text: str, argument: bool) -> Any:
    from omegaconf.grammar_parser import parse

    return parse(text, "singleElement", "VALUE_MODE") if argument else parse(text)


def _check_length(value: object) -> None:
    if isinstance(value, str) and len(value) > _MAX_TEXT:
        raise InterpolationError(f"it expands to over {_MAX_TEXT:,} characters")
