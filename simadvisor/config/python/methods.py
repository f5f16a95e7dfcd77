"""The operators and methods of numbers, text, lists, dicts and paths, kept from making anything huge."""

from __future__ import annotations

import ast
import functools
import operator
import re
import string
from pathlib import PurePath
from typing import Any, Callable, Mapping, Sequence

from simadvisor.config.python.limits import MAX_BITS, check_size
from simadvisor.config.python.state import State
from simadvisor.config.python.values import ABSENT, SCALARS, Array, Native, Unknown, one_of

_WIDE = re.compile(r"[0-9]{4}|\*")
_PERCENT_FIELD = re.compile(r"%(?:\([^)]{0,100}\))?([^a-zA-Z%]*)")

_READING: dict[type, tuple[str, ...]] = {
    str: (
        *("lower", "upper", "title", "capitalize", "strip", "lstrip", "rstrip", "split", "rsplit", "partition"),
        *("rpartition", "startswith", "endswith", "find", "rfind", "index", "count", "isdigit"),
    ),
    list: ("index", "count"),
    tuple: ("index", "count"),
    PurePath: ("joinpath", "as_posix", "with_name", "with_suffix", "relative_to", "is_absolute"),
}
_PATH_FIELDS = ("parent", "name", "stem", "suffix", "parts")


def _times(left: Any, right: Any) -> Any:
    for sequence, count in ((left, right), (right, left)):
        if isinstance(sequence, (str, list, tuple)) and isinstance(count, int):
            check_size(len(sequence) * count)
    return left * right


def _power(base: Any, exponent: Any) -> Any:
    if isinstance(base, int) and isinstance(exponent, int) and exponent > MAX_BITS:
        raise OverflowError
    return base**exponent


def _modulo(left: Any, right: Any) -> Any:
    if isinstance(left, str):
        specs = _PERCENT_FIELD.findall(left)
        if any(map(_WIDE.search, specs)):
            raise OverflowError
        check_size(len(specs) * len(str(right)))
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
OPERATOR_METHODS: dict[type, str] = {ast.Add: "__add__", ast.Sub: "__sub__", ast.Mult: "__mul__"}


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
        check_size(self.size)
        return text


def fill(template: str, /, *args: Any, **kwargs: Any) -> str:
    return _Formatter().vformat(template, args, kwargs)


def attribute(state: State, value: Any, name: str) -> Any:
    """Returns an attribute of plain data, or ABSENT."""
    if isinstance(value, PurePath) and name in (*_PATH_FIELDS, "parents"):
        return tuple(value.parents) if name == "parents" else getattr(value, name)
    if any(isinstance(value, kind) and name in names for kind, names in _READING.items()):
        return Native(functools.partial(state.compute, lambda value, *args: getattr(value, name)(*args), value))
    for kind, table in _OWN.items():
        if isinstance(value, kind) and name in table:
            return Native(functools.partial(table[name], state, value))
    return ABSENT


def item(state: State, whole: Any, key: Any) -> Any:
    """Returns `whole[key]`. With a key that could be anything, that is any of its entries."""
    if isinstance(whole, Unknown):
        return state.spread(lambda whole: item(state, whole, key), whole)
    if not isinstance(whole, (dict, list, tuple, str)):
        return state.unknown("an entry of an object")
    entries = list(whole.values()) if isinstance(whole, dict) else state.entries(whole)
    if isinstance(entries, Unknown):
        return entries.opaque() if isinstance(key, slice) else one_of([entries], entries)
    if isinstance(key, Unknown):
        return state.spread(lambda key: item(state, whole, key), key) if key.options else one_of(entries, key)
    if state.budget.foreign(key):
        return state.unknown("an index that is not known")
    if isinstance(whole, dict) and isinstance(key, SCALARS) and key not in whole:
        return state.fail(f"the key `{str(key)[:60]}`, which is not in its mapping")
    found = whole[key]
    return Array(found) if isinstance(whole, Array) and isinstance(key, slice) else found


def set_item(state: State, whole: Any, key: Any, value: Any) -> None:
    if not isinstance(whole, (dict, list)):
        return
    state.journal.touch(whole)
    if not state.budget.foreign(key):
        spreads = isinstance(key, slice) and not isinstance(value, (list, tuple))
        whole[key] = [value] * len(whole[key]) if spreads else value
        state.budget.made(whole)
    elif isinstance(whole, list):
        doubt = key if isinstance(key, Unknown) else state.unknown("an index that is not known")
        whole[:] = [one_of((entry, value), doubt) for entry in state.budget.made(whole)]


def extend(state: State, whole: list[Any], more: Any) -> None:
    entries = state.entries(more)
    if isinstance(entries, Unknown):
        entries = [entries, Unknown(entries.cause, entries.place, more=True)]
    state.budget.made(whole + entries)
    state.journal.touch(whole)
    whole.extend(entries)


def update(state: State, whole: dict[Any, Any], more: Any = (), /, **named: Any) -> None:
    state.journal.touch(whole)
    if isinstance(more, Unknown):  # It may replace any value.
        whole.update(dict.fromkeys(whole, more.opaque()))
    else:
        for key, value in state.budget.made(list(more.items() if isinstance(more, dict) else more)):
            set_item(state, whole, key, value)
    whole.update(named)


def _changing(name: str) -> Callable[..., Any]:
    def change(state: State, whole: Any, *args: Any) -> Any:
        if name != "append" and (
            state.budget.foreign(args[:1]) or (name in ("sort", "remove") and state.budget.foreign(whole))
        ):
            return state.unknown(f"`{name}` with a value that is not known")
        state.journal.touch(whole)
        return getattr(whole, name)(*args)

    return change


def _get(state: State, whole: dict[Any, Any], key: Any, default: Any = None) -> Any:
    return state.spread(lambda key: default if state.budget.foreign(key) else whole.get(key, default), key)


def _replace(text: str, old: str, new: str, count: int = -1) -> str:
    check_size(text.count(old) * len(new))
    return text.replace(old, new, count)


def _join(text: str, parts: list[str]) -> str:
    check_size(len(text) * len(parts))
    return text.join(parts)


def _copy(state: State, whole: Any) -> Any:
    return state.journal.new(type(whole)(whole))


def cast(state: State, whole: Array, dtype: Any) -> Any:
    """`dtype` is a built-in type, a name, or a type of numpy's. Only one of whole numbers changes the entries."""
    name = dtype.name if isinstance(dtype, Unknown) else dtype if isinstance(dtype, str) else ""
    is_whole = getattr(dtype, "type", None) is int or "int" in name
    return state.journal.new(Array(map(int, whole) if is_whole else whole))


_OWN: dict[type, dict[str, Callable[..., Any]]] = {
    str: {
        "format": lambda state, *args, **kwargs: state.compute(fill, *args, **kwargs),
        "replace": lambda state, *args: state.compute(_replace, *args),
        "join": lambda state, *args: state.compute(_join, *args),
    },
    Array: {
        "tolist": lambda _, whole: list(whole),
        "clone": _copy,
        "astype": cast,
    },
    list: {
        **{name: _changing(name) for name in ("append", "insert", "pop", "remove", "sort", "reverse", "clear")},
        "extend": extend,
        "copy": _copy,
    },
    dict: {
        **{name: _changing(name) for name in ("pop", "setdefault", "clear")},
        "get": _get,
        "update": update,
        "copy": _copy,
        "keys": lambda _, whole: list(whole),
        "values": lambda _, whole: list(whole.values()),
        "items": lambda _, whole: list(whole.items()),
    },
    PurePath: {
        **{name: lambda state, path: PurePath(state.project.resolve(path)) for name in ("resolve", "absolute")},
        "iterdir": lambda state, path: [path / name for name in state.project.listing(path)],
        "glob": lambda state, path, pattern: list(map(PurePath, state.project.glob(path / pattern))),
        "exists": lambda state, path: state.project.resolve(path).exists(),
        "is_dir": lambda state, path: state.project.resolve(path).is_dir(),
    },
}
