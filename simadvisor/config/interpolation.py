"""Evaluates `${...}` with OmegaConf's parser and visitor, but with the caller's look-ups and resolvers.

OmegaConf's own resolution would call whatever the app has registered, which may run a config's code.
"""

from __future__ import annotations

import functools
import warnings
from typing import Any, Callable, NamedTuple, Sequence

import omegaconf
from omegaconf._utils import split_key
from omegaconf.errors import GrammarParseError
from omegaconf.grammar_parser import parse
from omegaconf.grammar_visitor import GrammarVisitor

_MAX_TEXT = 65_536  # Characters in a value with interpolations, as written and as expanded.
_MAX_OPENINGS = 500  # Of `${` in one value. The parser takes seconds over thousands.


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
    if text.count("${") > 1:
        return None
    found = evaluate(text, look_up=lambda reference: reference, call=lambda **_: None)
    return found if isinstance(found, Reference) else None


def parse_reference(key: Any) -> Reference:
    """Takes a key as text, or already in parts, as OmegaConf's visitor gives it from version 2.4."""
    if not isinstance(key, str):
        return Reference(key.relative_dots, key.parts)
    rest = key.lstrip(".")
    return Reference(len(key) - len(rest), split_key(rest) if rest else ())


def takes_any_index() -> bool:
    """Whether a reference may hold a negative index or a mapping's integer key, as it may from OmegaConf 2.4."""
    return tuple(map(int, omegaconf.__version__.split(".")[:2])) >= (2, 4)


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
    visitor = GrammarVisitor(lambda key, memo: look_up(parse_reference(key)), call, memo=None)
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # Of empty arguments. The app is warned when it reads the value itself.
            value = visitor.visit(_parsed(text, argument))
    except GrammarParseError:
        raise InterpolationError("OmegaConf cannot parse it; check its braces, and quote unusual arguments") from None
    except (InterpolationError, RecursionError):
        raise
    except Exception:
        raise InterpolationError("it uses a value of the wrong kind as a key, a name or an argument") from None
    _check_length(value)
    return value


@functools.lru_cache(maxsize=256)  # The parser is slow, and one look-up may pass the same value many times.
def _parsed(text: str, argument: bool) -> Any:
    return parse(text, "singleElement", "VALUE_MODE") if argument else parse(text)


def _check_length(value: object) -> None:
    if isinstance(value, str) and len(value) > _MAX_TEXT:
        raise InterpolationError(f"it expands to over {_MAX_TEXT:,} characters")
