"""Attributes, classes and calls."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import Any, Callable, Sequence

from simadvisor.config.python import methods
from simadvisor.config.python.limits import MAX_CALLS
from simadvisor.config.python.project import Project
from simadvisor.config.python.state import State
from simadvisor.config.python.values import (
    ABSENT,
    CallFrame,
    Class,
    Function,
    Imported,
    Instance,
    Module,
    Namespace,
    Native,
    SourceSpan,
    Unknown,
    one_of,
)


@dataclass(frozen=True)
class Call:
    """A call in the source, with its arguments worked out."""

    name: str  # The last part of what is called, such as "create_actor".
    callee: Any
    args: Sequence[Any]
    kwargs: dict[str, Any]
    frame: CallFrame

    def arg(self, index: int, name: str = "", default: Any = None) -> Any:
        return self.args[index] if index < len(self.args) else self.kwargs.get(name, default)


@dataclass(frozen=True)
class Parent:
    """What `super()` gives."""

    after: Class
    receiver: Any


class Objects(State):
    def __init__(self, project: Project) -> None:
        super().__init__(project)
        # Sees each call first, and may give its result in place of NotImplemented.
        self.watch: Callable[[Call], Any] = lambda call: NotImplemented
        self._calls = 0

    def attribute(self, value: Any, name: str, default: Any = ABSENT) -> Any:
        if isinstance(value, Unknown):
            if value.name:
                return self._external(f"{value.name}.{name}")
            return self.spread(lambda option: self.attribute(option, name, default), value)
        found = self._lookup(value, name)
        if found is not ABSENT or default is not ABSENT:
            return default if found is ABSENT else found
        kind = value.of if isinstance(value, Instance) else value.after if isinstance(value, Parent) else value
        base = kind.unread_base() if isinstance(kind, Class) else None
        return base.opaque() if base else self.fail(f"an attribute `{name}` that was not found")

    def set_attribute(self, target: Any, name: str, value: Any, place: SourceSpan | None = None) -> None:
        if isinstance(target, Unknown):
            for option in target.options:
                self.set_attribute(option, name, one_of((self.attribute(option, name, value), value), target))
        elif isinstance(target, dict):
            methods.set_item(self, target, name, value)
        elif isinstance(target, Instance) and target.owner(setter_of(name)):
            self.call(self.attribute(target, setter_of(name)), [value])
        elif isinstance(target, Namespace):
            by_value = all(isinstance(one, Instance) and one.by_value for one in (target, value))
            self.bind(target, name, self.copy(value, deep=True) if by_value else value, place)

    def bind(self, space: Namespace, name: str, value: Any, place: SourceSpan | None = None) -> None:
        if self.journal.open and (owner := space.owner(name)):
            space.names.setdefault(name, owner.names[name])  # It is what a branch that sets nothing leaves.
        self.journal.touch(space.names)
        space.names[name] = value
        if place:
            space.places[name] = place

    def copy(self, value: Any, deep: bool = False) -> Any:
        self.budget.spend()
        inner = (lambda entry: self.copy(entry, deep)) if deep else (lambda entry: entry)
        if isinstance(value, Instance):
            return replace(value, names=self.copy(value.names, deep), places=dict(value.places))
        if isinstance(value, dict):
            return self.journal.new({key: inner(entry) for key, entry in self.budget.made(value).items()})
        if isinstance(value, (list, tuple)):
            return self.journal.new(type(value)(map(inner, self.budget.made(value))))
        return value

    def new(self, kind: Class, by_value: bool = False, **names: Any) -> Instance:
        return Instance(self.journal.new(names), of=kind, by_value=by_value)

    def call(self, callee: Any, args: Sequence[Any] = (), kwargs: dict[str, Any] | None = None) -> Any:
        kwargs = kwargs or {}
        if isinstance(callee, Native):
            return self.attempt(callee.run, *args, **kwargs)
        if isinstance(callee, Class):
            return self._instance(callee, args, kwargs)
        if isinstance(callee, Function):
            if self._calls >= MAX_CALLS:
                return self.unknown(f"calls that nest over {MAX_CALLS} deep")
            self._calls += 1
            try:
                return self._follow(callee, [*callee.bound, *args], kwargs)
            finally:
                self._calls -= 1
        if not isinstance(callee, Unknown):
            return self.unknown("a call of an object")
        if callee.name:
            return self.unknown(f"the result of `{callee.name}`")
        if all(isinstance(option, Native) for option in callee.options):
            return self.spread(lambda option: self.call(option, args, kwargs), callee)
        return callee.opaque()

    def _instance(self, kind: Class, args: Sequence[Any], kwargs: dict[str, Any]) -> Instance:
        made = self.new(kind)
        if kind.owner("__init__"):
            self.call(self.attribute(made, "__init__"), args, kwargs)
            return made
        for name in kind.attributes():  # Each instance of a dataclass has defaults of its own.
            if isinstance(default := self._lookup(kind, name), Instance):
                made.names[name] = self.copy(default, deep=True)
        kwargs = {**dict(zip(kind.fields() if args else (), args)), **kwargs}
        made.names.update(kwargs)
        made.places.update(dict.fromkeys(kwargs, self.place) if self.place else {})
        if kind.owner("__post_init__"):
            self.call(self.attribute(made, "__post_init__"))
        return made

    def _lookup(self, value: Any, name: str) -> Any:
        if isinstance(value, Module):
            return self._in_module(value, name)
        if isinstance(value, Native):
            return value.members.get(name, ABSENT)
        if isinstance(value, dict):  # A config's keys can be its attributes too.
            found = methods.attribute(self, value, name)
            return value.get(name, ABSENT) if found is ABSENT else found
        if isinstance(value, Parent):
            chain = value.receiver.chain() if isinstance(value.receiver, Namespace) else []
            later = chain[chain.index(value.after) + 1 :] if value.after in chain else []
            owner, value = next((space for space in later if name in space.names), None), value.receiver
            if owner is None and name == "__init__":
                return Native(lambda *_, **__: None)
        elif isinstance(value, Namespace):
            if name in ("__class__", "__dict__", "__name__"):
                return _special(value, name)
            owner = value.owner(name)
        else:
            return methods.attribute(self, value, name)
        if owner is None:
            return ABSENT
        found = self.resolved(owner.names[name])
        return self._bound(found, value) if isinstance(owner, Class) else found

    def _bound(self, found: Any, receiver: Any) -> Any:
        if isinstance(found, Native) and isinstance(receiver, Instance) and receiver.by_value:
            return Native(lambda *args: found.run(receiver, *args))
        if not isinstance(found, Function) or found.kind == "staticmethod":
            return found
        if found.kind == "classmethod":
            return replace(found, bound=(receiver.of if isinstance(receiver, Instance) else receiver,))
        if not isinstance(receiver, Instance):
            return found
        method = replace(found, bound=(receiver,))
        return self.call(method) if found.kind == "property" else method

    def resolved(self, value: Any) -> Any:
        """Returns what an imported name stands for, and any other value as it is."""
        return self.attribute(value.source, value.name) if isinstance(value, Imported) else value

    def _follow(self, function: Function, args: list[Any], kwargs: dict[str, Any]) -> Any:
        raise NotImplementedError

    def _in_module(self, module: Module, name: str) -> Any:
        raise NotImplementedError

    def _external(self, dotted: str) -> Any:
        raise NotImplementedError


def setter_of(name: str) -> str:
    """Returns the name under which a class holds the setter of a property."""
    return f"__{name}.setter"


def ancestors(bases: Sequence[Any]) -> tuple[Class, ...]:
    """Returns the classes in which a class with these bases looks for attributes, in Python's order."""
    known = [base for base in bases if isinstance(base, Class)]
    if len(known) == 1:
        return (known[0], *known[0].ancestors)
    lines, order = [*([base, *base.ancestors] for base in known), known], []
    while lines := [line for line in lines if line]:
        free = (line[0] for line in lines if not any(line[0] in other[1:] for other in lines))
        order.append(next(free, lines[0][0]))
        lines = [[kind for kind in line if kind is not order[-1]] for line in lines]
    return tuple(order)


def _special(value: Namespace, name: str) -> Any:
    if name == "__dict__":
        return value.names
    if name == "__class__":
        return value.of if isinstance(value, Instance) else ABSENT
    return value.name.rpartition(".")[2] if isinstance(value, Class) else ABSENT
