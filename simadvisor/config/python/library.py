"""The built-in and library functions whose results the reader knows. None writes anything or reads a file's content."""

from __future__ import annotations

import functools
import math
import os
from pathlib import PurePath
from typing import Any, Callable

from simadvisor.config.python import methods
from simadvisor.config.python.limits import check_size
from simadvisor.config.python.objects import Objects
from simadvisor.config.python.values import (
    ABSENT,
    Array,
    Class,
    Function,
    Instance,
    Native,
    RaisedError,
    Unknown,
    one_of,
    open_end,
)

# No file of a project stands in for these, whatever its name.
PACKAGES = frozenset(
    ("os", "sys", "math", "numpy", "torch", "copy", "pathlib", "glob", "random", "inspect", "typing", "isaacgym", "gym")
)


def _range(*args: int) -> list[int]:
    check_size(len(range(*args)))
    return list(range(*args))


def _sum(values: Any, start: float = 0) -> float:
    return sum(values, start + 0)


def _round(number: float, digits: int | None = None) -> float:
    return round(number, digits and max(digits, -100))


def _entrywise(function: Callable[[float], float]) -> Callable[[Any], Any]:
    return lambda value: Array(map(function, value)) if isinstance(value, (list, tuple)) else function(value)


def _array(values: Any) -> Array:
    if not all(isinstance(value, (int, float)) for value in values):
        raise TypeError
    return Array(values)


_MATHS = {
    name: getattr(math, name)
    for name in ("sqrt", "sin", "cos", "tan", "exp", "log", "ceil", "floor", "radians", "degrees")
}
_CONSTANTS = {
    **{f"{module}.{name}": getattr(math, name) for module in ("math", "numpy") for name in ("pi", "e", "inf")},
    "torch.pi": math.pi,
    "os.sep": os.sep,
    "os.path.sep": os.sep,
    "os.pardir": os.pardir,
    "typing.TYPE_CHECKING": False,
}
_TYPES = {"int": int, "float": float, "bool": bool, "str": str, "list": list, "tuple": tuple, "dict": dict}
_PURE: dict[str, Callable[..., Any]] = {
    **{function.__name__: function for function in (int, float, str, abs, min, max, sorted)},  # type: ignore[attr-defined]
    **{f"math.{name}": function for name, function in _MATHS.items()},
    **{f"numpy.{name}": _entrywise(function) for name, function in _MATHS.items()},
    **{
        f"os.path.{name}": getattr(os.path, name)
        for name in ("join", "dirname", "basename", "normpath", "split", "splitext", "isabs")
    },
    "numpy.deg2rad": _entrywise(math.radians),
    "numpy.rad2deg": _entrywise(math.degrees),
    "numpy.sum": _sum,
    "range": _range,
    "sum": _sum,
    "round": _round,
    "set": lambda values=(): list(dict.fromkeys(values)),
    "pathlib.Path": PurePath,
    "os.fspath": os.fspath,
}


class Library:
    """Gives a function by its dotted name."""

    def __init__(self, reader: Objects, variables: dict[str, str]) -> None:
        self._reader, self._variables = reader, variables
        self.asked: dict[str, None] = {}  # The environment variables that were read but not given.
        self._own = {**self._on_sequences(), **self._on_objects(), **self._on_surroundings()}

    def find(self, dotted: str) -> Any:
        if dotted == "os.environ":
            getters = {"get": Native(self._variable), "__getitem__": Native(lambda name: self._variable(name, ABSENT))}
            return Instance(getters)
        if dotted in _PURE:
            return Native(functools.partial(self._reader.compute, _PURE[dotted]), _TYPES.get(dotted))
        if dotted in self._own:
            members = {"fromkeys": self.find("dict.fromkeys")} if dotted == "dict" else {}
            return Native(self._own[dotted], _TYPES.get(dotted), members)
        return Class(name="object") if dotted == "object" else _CONSTANTS.get(dotted, ABSENT)

    def _on_sequences(self) -> dict[str, Callable[..., Any]]:
        reader = self._reader

        def over(function: Callable[..., Any], count: int = 1) -> Callable[..., Any]:
            """The first `count` arguments are sequences, whose entries may be anything."""

            def run(*args: Any, **kwargs: Any) -> Any:
                lists = [reader.entries(arg) for arg in args[:count]]
                doubt = next((one for one in lists if isinstance(one, Unknown)), None)
                if doubt is None:
                    return reader.journal.new(function(*lists, *args[count:], **kwargs))
                return doubt.opaque()

            return run

        def make_dict(*args: Any, **kwargs: Any) -> Any:
            if args and isinstance(args[0], Unknown):
                return args[0]
            made: dict[Any, Any] = reader.journal.new({})
            methods.update(reader, made, *args, **kwargs)
            return made

        def pick(values: Any, *_: Any, **__: Any) -> Any:
            entries = reader.entries(reader.compute(_range, values) if isinstance(values, int) else values)
            return entries if isinstance(entries, Unknown) else one_of(entries, reader.unknown("a random choice"))

        def between(low: Any = 0.0, high: Any = 1.0) -> Any:
            return one_of((low, high), reader.unknown("a random number"))  # Its ends stand for all of it.

        def array(values: Any, dtype: Any = None, **_: Any) -> Any:
            return reader.compute(lambda values: methods.cast(reader, _array(values), dtype), values)

        def all_true(values: list[Any], wanted: bool = True) -> Any:
            answers = [reader.truth(value) for value in values]
            return (not wanted) if (not wanted) in answers else next((one for one in answers if one != wanted), wanted)

        return {
            "len": lambda value: reader.spread(lambda one: open_end(one) or len(one), value),
            "bool": lambda value=False: reader.truth(value),
            "list": over(list),
            "tuple": over(tuple),
            "reversed": over(lambda values: values[::-1]),
            "enumerate": over(lambda values, start=0: list(enumerate(values, start))),
            "zip": over(lambda *lists: list(zip(*lists)), count=8),
            "all": over(all_true),
            "any": over(lambda values: all_true(values, False)),
            "dict": make_dict,
            "collections.OrderedDict": make_dict,
            "numpy.array": array,
            "numpy.asarray": array,
            "random.choice": pick,
            "numpy.random.choice": pick,
            "random.uniform": between,
            "random.random": between,
            "numpy.random.rand": lambda *shape: reader.unknown("random numbers") if shape else between(),
            "dict.fromkeys": over(lambda keys, value=None: make_dict([(key, value) for key in keys])),
            "numpy.random.uniform": between,
        }

    def _on_objects(self) -> dict[str, Callable[..., Any]]:
        reader, missing = self._reader, object()

        def set_attribute(target: Any, name: Any, value: Any) -> None:
            if isinstance(name, str):
                reader.set_attribute(target, name, value)

        def get_attribute(target: Any, name: Any, default: Any = ABSENT) -> Any:
            return reader.spread(lambda name: reader.attribute(target, name + "", default), name)

        def has_attribute(target: Any, name: Any) -> Any:
            return reader.spread(lambda target, name: get_attribute(target, name, missing) is not missing, target, name)

        def field(default: Any = None, default_factory: Any = None, **_: Any) -> Any:
            return reader.call(default_factory) if default_factory else default

        def of_each(function: Callable[..., Any]) -> Callable[..., Any]:
            return functools.partial(reader.spread, function)

        return {
            "getattr": get_attribute,
            "setattr": set_attribute,
            "hasattr": has_attribute,
            "isinstance": of_each(_is_instance),
            "callable": of_each(lambda value: isinstance(value, (Class, Function, Native))),
            "inspect.isclass": of_each(lambda value: isinstance(value, Class)),
            "dir": of_each(lambda value: sorted(value if isinstance(value, dict) else value.attributes())),
            "vars": of_each(lambda value: value if isinstance(value, dict) else value.names),
            "type": of_each(lambda value: value.of if isinstance(value, Instance) else reader.unknown("a type")),
            "copy.copy": reader.copy,
            "copy.deepcopy": lambda value: reader.copy(value, deep=True),
            "dataclasses.field": field,
            "types.SimpleNamespace": lambda **names: reader.new(Class(), **names),
            "print": lambda *_, **__: None,
        }

    def _on_surroundings(self) -> dict[str, Callable[..., Any]]:
        reader, project = self._reader, self._reader.project

        def leave(*_: Any) -> None:
            raise RaisedError(reader.unknown("an exit"))

        on_paths: dict[str, Callable[..., Any]] = {
            **dict.fromkeys(("os.path.abspath", "os.path.realpath"), lambda path: str(project.resolve(path))),
            "os.path.relpath": lambda path, start=".": os.path.relpath(project.resolve(path), project.resolve(start)),
            "os.path.expanduser": os.path.expanduser,
            "os.path.exists": lambda path: os.path.exists(project.resolve(path)),
            "os.path.isdir": lambda path: os.path.isdir(project.resolve(path)),
            "os.path.isfile": lambda path: os.path.isfile(project.resolve(path)),
            "os.getcwd": lambda: str(project.workdirs[0]),
            "os.listdir": project.listing,
            "glob.glob": project.glob,
        }
        return {
            **{name: functools.partial(reader.compute, function) for name, function in on_paths.items()},
            **dict.fromkeys(("sys.exit", "exit", "quit"), leave),
            "os.getenv": self._variable,
        }

    def _variable(self, name: str, default: Any = None) -> Any:
        """A variable's real value is never used, since a report that showed it might give away a secret."""
        if name + "" in self._variables:
            return self._variables[name]
        self.asked[name] = None
        if name in os.environ or default is ABSENT:
            return self._reader.unknown(f"the environment variable `{name}`")
        return default


def _is_instance(value: Any, kinds: Any) -> bool:
    if isinstance(kinds, tuple):
        return any(_is_instance(value, kind) for kind in kinds[:16] if not isinstance(kind, tuple))
    if isinstance(kinds, Class):
        return isinstance(value, Instance) and kinds in value.chain()
    return isinstance(value, kinds.type or Class)  # Of the functions that we know, only `type` is also another type.
