"""What the reader's values are, beside numbers, text, paths, lists, tuples and dicts."""

from __future__ import annotations

import ast
from dataclasses import dataclass, field
from pathlib import Path, PurePath
from typing import Any, Callable, Iterable

ABSENT: Any = object()
SCALARS = (type(None), bool, int, float, str, PurePath)
_MAX_OPTIONS = 4096


@dataclass(frozen=True)
class SourceSpan:
    """Where a piece of source starts. Lines count from 1, and columns in UTF-8 bytes from 0, as in `ast`."""

    file: Path
    line: int
    column: int

    @classmethod
    def of(cls, file: Path, node: Any) -> SourceSpan:
        return cls(file, node.lineno, node.col_offset)


@dataclass(frozen=True, eq=False)
class Unknown:
    """A value that only running the code would give."""

    cause: str  # What it depends on, as a noun phrase.
    place: SourceSpan | None = None
    options: tuple[Any, ...] = ()  # All that it can be, if that much is known.
    name: str = ""  # Its dotted name, if it is imported from outside the project.
    shifted: Unknown | None = None  # The value from which it differs by a sum or a sign.
    more: bool = False  # It ends a list, and stands for any number of further entries.

    def opaque(self) -> Unknown:
        """Returns a value with the same cause, of which nothing else is known."""
        return Unknown(self.cause, self.place)


class RaisedError(Exception):
    """The code that is being read would raise or exit here."""

    def __init__(self, why: Unknown) -> None:
        super().__init__(why.cause)
        self.why = why


@dataclass(eq=False, repr=False)
class Namespace:
    names: dict[str, Any] = field(default_factory=dict)
    places: dict[str, SourceSpan] = field(default_factory=dict)  # Of the expression last assigned to each name.

    def chain(self) -> list[Namespace]:
        """Returns where its attributes are looked up, in order."""
        return [self]

    def owner(self, name: str) -> Namespace | None:
        return next((space for space in self.chain() if name in space.names), None)

    def attributes(self) -> list[str]:
        names = (name for space in reversed(self.chain()) for name in space.names)
        return list(dict.fromkeys(name for name in names if isinstance(name, str)))  # `vars()` takes any key.


@dataclass(eq=False, repr=False)
class Module(Namespace):
    path: Path = Path()  # Its file, or the folder of a package that has no `__init__.py`.
    stars: list[Any] = field(default_factory=list)  # What it imports `*` from.
    started: bool = False


@dataclass(eq=False, repr=False)
class Class(Namespace):
    name: str = ""  # With those of the classes around it.
    node: ast.ClassDef | None = None
    file: Path = Path()
    bases: tuple[Any, ...] = ()  # One for each of `node.bases`.
    ancestors: tuple[Class, ...] = ()  # In Python's order.

    def chain(self) -> list[Namespace]:
        return [self, *self.ancestors]

    def fields(self) -> list[str]:
        """Returns the annotated names, in the order in which a dataclass takes their values."""
        lines = (line for one in reversed((self, *self.ancestors)) if one.node for line in one.node.body)
        return list(dict.fromkeys(getattr(line.target, "id", "") for line in lines if isinstance(line, ast.AnnAssign)))

    def unread_base(self) -> Unknown | None:
        bases = (base for one in (self, *self.ancestors) for base in one.bases)
        return next((base for base in bases if isinstance(base, Unknown)), None)


@dataclass(eq=False, repr=False)
class Instance(Namespace):
    of: Class = field(default_factory=Class)
    by_value: bool = False  # A native struct, which is copied when it is assigned to a field of another.

    def chain(self) -> list[Namespace]:
        return [self, *self.of.chain()]


@dataclass(eq=False, repr=False)
class CallFrame:
    """The names that a module, a class body or one call sees."""

    module: Module
    space: Namespace
    outer: CallFrame | None = None
    method_of: tuple[Class, Any] | None = None  # For `super()`: the method's class, and its first argument.
    declared: dict[str, Namespace] = field(default_factory=dict)  # Where `global` and `nonlocal` names live.
    early_results: list[Any] = field(default_factory=list)  # What it returns under conditions that are unknown.


@dataclass(frozen=True, eq=False, repr=False)
class Function:
    node: Any  # A definition or a lambda.
    frame: CallFrame
    defaults: dict[str, Any]
    kind: str = ""  # "staticmethod", "classmethod" or "property".
    bound: tuple[Any, ...] = ()


@dataclass(frozen=True, eq=False, repr=False)
class Native:
    """A function of ours that stands for one of a library's."""

    run: Callable[..., Any]
    type: Any = None  # For `isinstance`.
    members: dict[str, Any] = field(default_factory=dict)


@dataclass(frozen=True, eq=False, repr=False)
class Imported:
    """A name in another module, which is read when the name is first used."""

    source: Module | Unknown
    name: str


class Array(list):  # type: ignore[type-arg]
    """A flat numpy array, on which arithmetic acts entry by entry."""


def options_of(value: Any) -> tuple[Any, ...]:
    """Returns all that a value can be, or nothing if it can be anything."""
    return value.options if isinstance(value, Unknown) else (value,)


def one_of(values: Iterable[Any], doubt: Unknown) -> Any:
    """Returns the value that is any of these, depending on `doubt`."""
    distinct: dict[object, Any] = {}
    for value in values:
        for option in options_of(value) or (value,):
            distinct[(type(option), option) if isinstance(option, SCALARS) else id(option)] = option
    found = tuple(distinct.values())
    if len(found) == 1:
        return found[0]
    opaque = len(found) > _MAX_OPTIONS or any(isinstance(option, Unknown) for option in found)
    return Unknown(doubt.cause, doubt.place, () if opaque else found)


def open_end(value: Any) -> Unknown | None:
    """Returns why a list's length is unknown, if it is."""
    ends = (one for one in value if isinstance(one, Unknown) and one.more) if isinstance(value, (list, tuple)) else ()
    return next(iter(ends), None)
