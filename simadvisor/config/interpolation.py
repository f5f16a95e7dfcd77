"""Evaluates OmegaConf's `${...}` syntax without OmegaConf.

OmegaConf would call whatever resolvers are registered, which may run a config's code, and IsaacGymEnvs dies if
anything registers its resolvers before it does. So only the harmless resolvers below exist here.
"""

from __future__ import annotations

import re
from typing import Any, Callable

from simadvisor.errors import AdvisorError
from simadvisor.support.units import parse_count

_KEYWORDS = {"true": True, "false": False, "null": None}
_INTEGER = re.compile(r"[+-]?(?:0|[1-9](?:_?\d){0,40})", re.ASCII)
_FLOAT = re.compile(r"[+-]?(?:(?:\d[\d_]*\.[\d_]*|\.\d+)(?:[eE][+-]?\d+)?|\d+[eE][+-]?\d+)", re.ASCII)
_MAX_TEXT = 65_536

_RESOLVERS: dict[str, Callable[..., Any]] = {
    # The four that OmniIsaacGymEnvs, IsaacGymEnvs and their forks register.
    "eq": lambda left, right: str(left).lower() == str(right).lower(),
    "contains": lambda part, whole: str(part).lower() in str(whole).lower(),
    "if": lambda condition, then, otherwise: then if condition else otherwise,
    "resolve_default": lambda default, given: default if given == "" else given,
    # Many apps register Python's `eval` in order to write 2**20. That much needs no code to be run.
    "eval": lambda text: _product(text),
    "oc.decode": lambda text: literal(text) if isinstance(text, str) else text,
}


class InterpolationError(Exception):
    """The cause alone; the caller knows the file and the key."""


def literal(text: str) -> Any:
    """Returns an unquoted argument as the boolean, null, number or text that OmegaConf takes it for."""
    if text.lower() in _KEYWORDS:
        return _KEYWORDS[text.lower()]
    if _INTEGER.fullmatch(text):
        return int(text)
    return float(text.replace("_", "")) if _FLOAT.fullmatch(text) else text


def _product(text: object) -> int:
    try:
        return parse_count(text, "")
    except AdvisorError:
        raise InterpolationError("simadvisor runs no code, and takes `eval` only for products and powers") from None


class Evaluator:
    """One pass over one string.

    Args:
        text: The value as written.
        look_up: Gives the value of a key, which may be relative. Raises KeyError if there is none.
        environment: Gives an environment variable, or None.
    """

    def __init__(self, text: str, look_up: Callable[[str], Any], environment: Callable[[str], str | None]) -> None:
        self._text, self._at = text, 0
        self._look_up, self._environment = look_up, environment

    def value(self) -> Any:
        return _joined(self._pieces(""))

    def _pieces(self, stops: str) -> list[Any]:
        """Reads text and interpolations up to a stop character. An interpolation's value is wrapped in a tuple."""
        pieces: list[Any] = []
        while self._at < len(self._text) and self._text[self._at] not in stops:
            char, following = self._text[self._at], self._text[self._at + 1 : self._at + 3]
            if char == "$" and following.startswith("{"):
                self._at += 2
                pieces.append((self._interpolation(),))
            elif char == "\\" and following and (following == "${" or (stops and following[0] in stops + "\\ :=()")):
                pieces.append(following[0])
                self._at += 2
            else:
                pieces.append(char)
                self._at += 1
        return pieces

    def _take(self) -> str:
        if self._at >= len(self._text):
            raise InterpolationError("its `${...}` is not closed")
        self._at += 1
        return self._text[self._at - 1]

    def _interpolation(self) -> Any:
        name = str(_joined(self._pieces(":}"))).strip()
        if self._take() == ":":
            return self._call(name, self._arguments("}"))
        return self._referred(name)

    def _referred(self, key: str) -> Any:
        try:
            return self._look_up(key)
        except KeyError:
            raise InterpolationError("it refers to a key that the config lacks") from None

    def _arguments(self, close: str) -> list[Any]:
        arguments = []
        while True:
            arguments.append(self._argument(close))
            char = self._take()
            if char == close:
                return arguments
            if char != ",":
                raise InterpolationError("its `${...}` is malformed")

    def _argument(self, close: str) -> Any:
        self._skip_blanks()
        first = self._text[self._at : self._at + 1]
        value: Any
        if first in ("'", '"'):
            self._at += 1
            value = str(_joined(self._pieces(first)))
            self._take()
        elif first == "[":
            self._at += 1
            value = [item for item in self._arguments("]") if item != ""]
        else:
            pieces = self._pieces("," + close)
            while pieces and pieces[-1] in (" ", "\t"):
                pieces.pop()
            value = _joined(pieces)
            return literal(value) if all(isinstance(piece, str) for piece in pieces) else value
        self._skip_blanks()
        return value

    def _skip_blanks(self) -> None:
        while self._text[self._at : self._at + 1] in (" ", "\t"):
            self._at += 1

    def _call(self, name: str, arguments: list[Any]) -> Any:
        if name in ("oc.env", "oc.select") and len(arguments) <= 2:
            return self._optional(name, str(arguments[0]), arguments[1:])
        if name == "hydra" and len(arguments) == 1:
            return self._referred(f"hydra.{arguments[0]}")
        if name not in _RESOLVERS:
            raise InterpolationError("it needs one of the app's own resolvers, which simadvisor does not run")
        try:
            return _RESOLVERS[name](*arguments)
        except TypeError:
            raise InterpolationError(f"`{name}` is given the wrong number of arguments") from None

    def _optional(self, resolver: str, name: str, default: list[Any]) -> Any:
        if resolver == "oc.select":
            try:
                return self._look_up(name)
            except KeyError:
                return default[0] if default else None
        value = self._environment(name)
        if value is None and not default:
            raise InterpolationError("its environment variable is not set")
        return value if value is not None or default[0] is None else str(default[0])


def _joined(pieces: list[Any]) -> Any:
    """Returns a lone interpolation with its type kept, and anything else as text."""
    if len(pieces) == 1 and isinstance(pieces[0], tuple):
        return pieces[0][0]
    text = "".join(str(piece[0]) for piece in pieces)
    if len(text) > _MAX_TEXT:
        raise InterpolationError(f"it expands to over {_MAX_TEXT:,} characters")
    return text
