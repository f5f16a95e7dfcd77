"""What all parts of the reader share: where it is, what it may spend, and what its branches have written."""

from __future__ import annotations

import ast
import contextlib
import itertools
import math
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Callable, Iterator, Sequence

from simadvisor.config.python.limits import Budget
from simadvisor.config.python.project import Project
from simadvisor.config.python.values import RaisedError, SourceSpan, Unknown, one_of, open_end, options_of

_MAX_COMBINATIONS = 512
_FAILURES = (ArithmeticError, LookupError, TypeError, ValueError, AttributeError, OSError)


@dataclass
class Branch:
    """The dicts and lists that a branch changed, by their ids."""

    doubt: Unknown
    before: dict[int, tuple[Any, Any]] = field(default_factory=dict)  # Each itself, and a copy.
    after: dict[int, Any] = field(default_factory=dict)
    new: dict[int, Any] = field(default_factory=dict)  # Those that it made, which no other branch can see.


class Journal:
    """Takes back what a branch has written, so that both ways of an unknown condition can be followed and joined."""

    def __init__(self, budget: Budget) -> None:
        self._budget = budget
        self.open: list[Branch] = []

    def new(self, store: Any) -> Any:
        if self.open:
            self.open[-1].new[id(store)] = store
        return store

    def touch(self, store: Any) -> None:
        """Must be told of a dict or list before it is changed."""
        if self.open and id(store) not in self.open[-1].before and id(store) not in self.open[-1].new:
            self._budget.spend(len(store) // 32)
            self.open[-1].before[id(store)] = store, store.copy()

    @contextlib.contextmanager
    def branch(self, doubt: Unknown) -> Iterator[Branch]:
        branch = Branch(doubt)
        self.open.append(branch)
        try:
            yield branch
        finally:
            self.open.pop()
            for key, (store, old) in branch.before.items():
                branch.after[key] = store.copy()
                _refill(store, old)
            if self.open:
                self.open[-1].new.update(branch.new)

    @contextlib.contextmanager
    def aside(self) -> Iterator[None]:
        """For what holds whichever way is taken, such as the names in an imported module."""
        branches, self.open = self.open, []
        try:
            yield
        finally:
            self.open = branches

    def join(self, branches: Sequence[Branch]) -> None:
        """Writes what the branches wrote. Where they disagree, the value is one of theirs."""
        stores = {key: store for branch in branches for key, (store, _) in branch.before.items()}
        for key, store in stores.items():
            versions = [branch.after.get(key, store) for branch in branches]
            self._budget.spend(len(versions[0]) // 8)
            self.refill(store, (_joined_dict if isinstance(store, dict) else _joined_list)(versions, branches[0].doubt))

    def refill(self, store: Any, content: Any) -> None:
        self.touch(store)
        _refill(store, content)


def _joined_dict(versions: list[dict[Any, Any]], doubt: Unknown) -> dict[Any, Any]:
    """A name that only one branch defines has that value, since the other could not go on to use it."""
    joined = dict(versions[0])
    for version in versions[1:]:
        for key, value in version.items():
            if joined.setdefault(key, value) is not value:
                joined[key] = one_of((joined[key], value), doubt)
    return joined


def _joined_list(versions: list[list[Any]], doubt: Unknown) -> list[Any]:
    if len(set(map(len, versions))) == 1:
        return [one_of(entries, doubt) for entries in zip(*versions)]
    entries = list({id(entry): entry for version in versions for entry in version}.values())
    return entries if open_end(entries) else [*entries, Unknown(doubt.cause, doubt.place, more=True)]


def _refill(store: Any, content: Any) -> None:
    store.clear()
    (store.update if isinstance(store, dict) else store.extend)(content)


class State:
    def __init__(self, project: Project) -> None:
        self.project = project
        self.budget = Budget()
        self.journal = Journal(self.budget)
        self.at: tuple[Path, ast.AST] | None = None  # The statement that is being read.
        self.guarded = 0  # How many `try` blocks with a handler are open.

    @property
    def place(self) -> SourceSpan | None:
        return SourceSpan.of(*self.at) if self.at else None

    def unknown(self, cause: str) -> Unknown:
        return Unknown(cause, self.place)

    def fail(self, cause: str) -> Unknown:
        """For what would raise in Python. Unless the code expects that, only the one value is lost."""
        if self.guarded:
            raise RaisedError(self.unknown(cause))
        return self.unknown(cause)

    def attempt(self, function: Callable[..., Any], *args: Any, **kwargs: Any) -> Any:
        """Calls a function of ours with arguments that may not suit it."""
        try:
            return self.budget.made(function(*args, **kwargs))
        except OverflowError:
            return self.unknown("a value that is too large")
        except _FAILURES as error:
            return self.fail(f"an expression that fails with {type(error).__name__}")

    def compute(self, function: Callable[..., Any], *args: Any, **kwargs: Any) -> Any:
        """Calls a harmless function, but only ever with plain data."""

        def checked(*args: Any) -> Any:
            for other in self.budget.foreign((args, kwargs)):
                return other.opaque() if isinstance(other, Unknown) else self.unknown("an operation on an object")
            return function(*args, **kwargs)

        return self.spread(lambda *args: self.attempt(checked, *args), *args)

    def spread(self, function: Callable[..., Any], *args: Any) -> Any:
        """Calls a function with each value that its arguments can have."""
        doubt = next((arg for arg in args if isinstance(arg, Unknown)), None)
        if doubt is None:
            return function(*args)
        choices = [options_of(arg) for arg in args]
        count = math.prod(map(len, choices))
        if not 0 < count <= max(_MAX_COMBINATIONS, len(doubt.options)):
            return next((arg for arg, choice in zip(args, choices) if not choice), doubt).opaque()
        self.budget.spend(count)
        return one_of([function(*choice) for choice in itertools.product(*choices)], doubt)

    def truth(self, value: Any) -> bool | Unknown:
        if isinstance(value, Unknown):
            answers = {self.truth(option) for option in value.options}
            return answers.pop() if len(answers) == 1 else value
        return open_end(value) or bool(value)

    def entries(self, value: Any) -> list[Any] | Unknown:
        """Returns what a loop over a value goes through. If that is unknown, it returns any one entry."""
        if isinstance(value, Unknown):
            lists = [self.entries(option) for option in value.options]
            found = [entry for one in lists for entry in (one if isinstance(one, list) else [one])]
            return Unknown(value.cause, value.place, options_of(one_of(found, value)))
        if not isinstance(value, (list, tuple, dict, str)):
            return self.unknown("a loop over an object")
        self.budget.spend(len(value) // 8)
        if end := open_end(value):
            known = [entry for entry in value if not (isinstance(entry, Unknown) and entry.more)]
            return Unknown(end.cause, end.place, options_of(one_of(known, end)))
        return list(value)
