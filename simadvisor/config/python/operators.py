"""Python's operators and string formatting on plain data, kept from making anything huge."""

from __future__ import annotations

import ast
import operator
import re
import string
from typing import Any, Callable, Mapping, Sequence

from simadvisor.config.python.limits import MAX_BITS, MAX_SIZE
from simadvisor.config.python.values import Array

_WIDE = re.compile(r"[0-9]{4}|\*")
_PERCENT_FIELD = re.compile(r"%(?:\([^)]{0,100}\))?([^a-zA-Z%]*)")


def _times(left: Any, right: Any) -> Any:
    for sequence, count in ((left, right), (right, left)):
        if isinstance(sequence, (str, list, tuple)) and isinstance(count, int) and len(sequence) * count > MAX_SIZE:
            raise OverflowError
    return left * right


def _power(base: Any, exponent: Any) -> Any:
    if isinstance(base, int) and isinstance(exponent, int) and exponent > MAX_BITS:
        raise OverflowError
    return base**exponent


def _modulo(left: Any, right: Any) -> Any:
    if isinstance(left, str):
        specs = _PERCENT_FIELD.findall(left)
        if any(map(_WIDE.search, specs)) or len(specs) * len(str(right)) > MAX_SIZE:
            raise OverflowError
    return left % right


def _entrywise(function: Callable[[Any, Any], Any]) -> Callable[[Any, Any], Any]:
    def apply(left: Any, right: Any) -> Any:
        if not isinstance(left, Array) and not isinstance(right, Array):
            return function(left, right)
        size = len(left if isinstance(left, Array) else right)
        rows = [side if isinstance(side, (list, tuple)) else [side] * size for side in (left, right)]
        if len(rows[0]) != len(rows[1]) or not all(isinstance(one, (int, float)) for row in rows for one in row):
            raise ValueError
        return Array(map(function, *rows))

    return apply


_BINARY: dict[type, Callable[[Any, Any], Any]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: _times,
    ast.Div: operator.truediv,
    ast.FloorDiv: operator.floordiv,
    ast.Mod: _modulo,
    ast.Pow: _power,
    ast.LShift: lambda number, bits: operator.index(number) * _power(2, operator.index(bits)),
    ast.RShift: operator.rshift,
    ast.BitOr: operator.or_,
    ast.BitAnd: operator.and_,
    ast.BitXor: operator.xor,
    ast.MatMult: operator.matmul,
}
BINARY = {kind: _entrywise(function) for kind, function in _BINARY.items()}
UNARY: dict[type, Callable[[Any], Any]] = {
    ast.USub: lambda value: BINARY[ast.Mult](value, -1) if isinstance(value, Array) else -value,
    ast.UAdd: operator.pos,
    ast.Invert: operator.invert,
}
ORDER: dict[type, Callable[[Any, Any], Any]] = {
    ast.Eq: operator.eq,
    ast.Lt: operator.lt,
    ast.LtE: operator.le,
    ast.Gt: operator.gt,
    ast.GtE: operator.ge,
    ast.In: lambda entry, whole: entry in whole,
}
METHODS: dict[type, str] = {ast.Add: "__add__", ast.Sub: "__sub__", ast.Mult: "__mul__"}


def formatted(value: Any, spec: str = "") -> str:
    if _WIDE.search(spec):
        raise OverflowError
    return format(value, spec)


class _Formatter(string.Formatter):
    """Takes no attribute of its arguments."""

    size = 0

    def get_field(self, name: str, args: Sequence[Any], kwargs: Mapping[str, Any]) -> Any:
        if "." in name:
            raise ValueError
        return super().get_field(name, args, kwargs)

    def format_field(self, value: Any, spec: str) -> str:
        text = formatted(value, spec)
        self.size += len(text)
        if self.size > MAX_SIZE:
            raise OverflowError
        return text


def fill(template: str, /, *args: Any, **kwargs: Any) -> str:
    return _Formatter().vformat(template, args, kwargs)
