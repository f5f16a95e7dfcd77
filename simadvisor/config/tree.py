"""A config as plain data, with its interpolations followed on demand."""

from __future__ import annotations

import contextlib
import os
import re
from collections.abc import Mapping
from functools import partial
from typing import Any, Iterator, Sequence, Tuple

from simadvisor.config import interpolation, resolvers
from simadvisor.config.interpolation import InterpolationError, Reference, is_interpolated
from simadvisor.support.sharing import INTERPOLATED

Route = Tuple[Any, ...]
"""The keys and list indices from the root to a value."""

_MISSING = "???"  # OmegaConf's mark for a value that the user has yet to give.
MAX_DEPTH = 48  # Of nested values and of interpolations that lead to others.

# For one look-up: aliases and interpolations can both expand exponentially. A step is a value visited, a character
# parsed, or `_COPIED_PER_STEP` characters taken from another value.
_MAX_STEPS = 200_000
_COPIED_PER_STEP = 16
_TOO_FAR = "it nests too deeply or expands too far"
_TEMPLATE = object()  # Starts the route of data that is ours and not the app's.


class Written:
    """A value as written, and its place. A mapping or list passes through resolvers so, unresolved, as in OmegaConf.

    All that is not wrapped in this is a result, and is not read for interpolations again.
    """

    def __init__(self, tree: Tree, at: Route, node: Any) -> None:
        self._tree, self.at, self.node = tree, at, node

    def child(self, key: Any) -> Written:
        return Written(self._tree, (*self.at, key), self.node[key])

    def __bool__(self) -> bool:
        return bool(self.node)

    def __eq__(self, other: object) -> bool:
        if isinstance(other, Written) or _is_container(other):
            raise InterpolationError("it compares whole mappings or lists")
        return False

    def __repr__(self) -> str:
        return self._tree.copied(repr(self.node))


class Tree:
    """Resolves values, and counts how often it has read the environment so that callers can tell which did."""

    def __init__(self, data: Any) -> None:
        self.environment_reads = 0
        self._root = Written(self, (), data)
        self._open: list[Route] = []
        self._steps = 0

    def raw(self, route: Route) -> Any:
        """Returns a value as written, once links on the way to it are followed. Raises KeyError."""
        return _unwrapped(self._find(route))

    def shallow(self, route: Route) -> Any:
        """Returns a value with its own interpolation resolved, but not those of its entries. Raises KeyError."""
        return _unwrapped(self._follow(self._find(route)))

    def get(self, route: Route) -> Any:
        """Returns a copy of a value with no interpolation left in it. Raises KeyError."""
        return self._resolve(self._find(route))

    def fill(self, template: Any) -> Any:
        """Resolves data of our own against the config. Its resolvers have their usual meanings, whatever the app's."""
        self._steps = 0
        return self._resolve(Written(self, (_TEMPLATE,), template))

    def home(self, route: Route) -> Route:
        """Returns where a key is, or would be added, once links on the way to it are followed."""
        try:
            parent = self._follow(self._find(route[:-1]))
        except KeyError:
            parent = None
        if parent is None:
            return (*self.home(route[:-1]), route[-1])
        if not isinstance(parent, Written):
            raise InterpolationError("what would hold it is not a mapping that is written in the config")
        return (*parent.at, route[-1])

    def copied(self, value: Any) -> Any:
        """Counts a value that is about to become part of another, and returns it."""
        self._spend(len(value) // _COPIED_PER_STEP if isinstance(value, str) else 0)
        return value

    def _find(self, route: Route) -> Any:
        self._steps = 0
        return self._descend(self._root, route, as_omegaconf=False)

    def _descend(self, item: Any, parts: Sequence[Any], as_omegaconf: bool) -> Any:
        """Our own look-ups reach further than a config's references: into a resolver's result, for one."""
        for part in parts:
            item = self._follow(item)
            if isinstance(item, Written):
                item = item.child(_referred_key(item.node, part) if as_omegaconf else _child_key(item.node, part))
            elif as_omegaconf:
                raise KeyError(part)
            else:
                item = item[_child_key(item, part)]
        return item

    def _follow(self, item: Any) -> Any:
        """Returns a plain value, a resolver's result, or a mapping or list that is still `Written`."""
        if not isinstance(item, Written) or _is_container(item.node):
            return item
        if not is_interpolated(item.node):
            return item.node
        with self._inside(item.at):
            self._spend(len(item.node))
            link = interpolation.plain_link(item.node)
            # A mere link to a missing value is missing too. Nothing else can be made of one.
            return self._referred(item.at, link) if link else self._evaluate(item.at, item.node)

    def _resolve(self, item: Any) -> Any:
        self._spend(1)
        item = self._follow(item)
        if isinstance(item, Written):
            with self._inside(item.at):
                if isinstance(item.node, Mapping):
                    return {key: self._resolve(item.child(key)) for key in item.node}
                return [self._resolve(item.child(index)) for index in range(len(item.node))]
        if isinstance(item, dict):
            return {key: self._resolve(entry) for key, entry in item.items()}
        return [self._resolve(entry) for entry in item] if isinstance(item, list) else item

    @contextlib.contextmanager
    def _inside(self, at: Route) -> Iterator[None]:
        if at in self._open:
            raise InterpolationError("its interpolations form a loop")
        if len(self._open) > MAX_DEPTH:
            raise InterpolationError(_TOO_FAR)
        self._spend(1)
        self._open.append(at)
        try:
            yield
        except RecursionError:
            raise InterpolationError(_TOO_FAR) from None
        finally:
            self._open.pop()

    def _spend(self, steps: int) -> None:
        self._steps += steps
        if self._steps > _MAX_STEPS:
            raise InterpolationError(_TOO_FAR)

    def _evaluate(self, at: Route, text: str, argument: bool = False) -> Any:
        return interpolation.evaluate(
            text, lambda reference: _given(self._referred(at, reference)), partial(self._call, at), argument
        )

    def _locate(self, at: Route, reference: Reference) -> Any:
        if reference.dots > len(at):
            raise KeyError(reference)
        start = self._descend(self._root, at[: -reference.dots] if reference.dots else (), as_omegaconf=False)
        return self._descend(start, reference.parts, as_omegaconf=at[:1] != (_TEMPLATE,))

    def _referred(self, at: Route, reference: Reference) -> Any:
        try:
            value = self._follow(self._locate(at, reference))
        except KeyError:
            raise InterpolationError("it refers to a key that the config lacks") from None
        if isinstance(value, Written) and at[: len(value.at)] == value.at:
            raise InterpolationError("its interpolations form a loop")
        return self.copied(value)

    def _call(self, at: Route, name: str, args: Sequence[Any], args_str: Sequence[str]) -> Any:
        built_in: dict[str, resolvers.Resolver] = {
            "oc.env": self._environment,
            "oc.select": partial(self._select, at),
            "oc.decode": partial(self._decode, at),
            "hydra": lambda path: self._referred(at, interpolation.parse_reference(f"hydra.{path}")),
        }
        if at[:1] == (_TEMPLATE,):
            function = resolvers.usual_meaning(name, built_in)
        else:
            function = resolvers.apps_meaning(name, built_in, args_str)
        try:
            return function(*args)
        except (TypeError, AttributeError):
            raise InterpolationError(f"`{name}` is given the wrong number or kind of arguments") from None

    def _environment(self, name: str, *default: Any) -> str | None:
        self.environment_reads += 1
        if len(default) > 1:
            raise TypeError
        if name in os.environ:
            INTERPOLATED[name] = os.environ[name]
            return str(self.copied(os.environ[name]))
        if not default:
            raise InterpolationError("its environment variable is not set")
        return None if default[0] is None else str(default[0])

    def _select(self, at: Route, key: str, default: Any = None) -> Any:
        try:
            item = self._locate(at, interpolation.parse_reference(key))
        except KeyError:
            return default
        if is_missing(_unwrapped(item)):
            return default
        return self.copied(_given(self._follow(item)))

    def _decode(self, at: Route, text: str | None) -> Any:
        if text is None:
            return None
        if not isinstance(text, str):
            raise TypeError
        self._spend(len(text))
        return self._evaluate(at, text, argument=True)


def split(key: str) -> Route:
    """Returns the parts of "a.b[0].c"."""
    return tuple(re.findall(r"[^.\[\]]+", key))


def is_missing(value: Any) -> bool:
    return isinstance(value, str) and value == _MISSING


def _is_container(node: Any) -> bool:
    return isinstance(node, (Mapping, list, tuple))


def _given(value: Any) -> Any:
    if is_missing(value):
        raise InterpolationError(f"it needs a value that is still `{_MISSING}`")
    return value


def _unwrapped(item: Any) -> Any:
    return item.node if isinstance(item, Written) else item


def _child_key(node: Any, part: Any) -> Any:
    if isinstance(node, Mapping) and part in node:
        return part
    index = int(part) if re.fullmatch(r"[0-9]{1,9}", str(part)) else None
    if isinstance(node, Mapping) and index is not None and index in node:
        return index
    if isinstance(node, (list, tuple)) and index is not None and index < len(node):
        return index
    raise KeyError(part)


def _referred_key(node: Any, part: str) -> Any:
    """Returns the key that the installed OmegaConf would take `part` for."""
    if isinstance(node, Mapping) and part in node:
        return part
    try:
        index = int(part)
    except ValueError:
        raise KeyError(part) from None
    if isinstance(node, Mapping):
        if index in node and interpolation.takes_any_index():
            return index
    elif 0 <= index < len(node) or (-len(node) <= index < 0 and interpolation.takes_any_index()):
        return index % len(node)
    raise KeyError(part)
