"""What all parts of the reader share: where it is, what it may spend, and how it computes on plain data."""

from __future__ import annotations

import ast
import itertools
import math
from pathlib import Path
from typing import Any, Callable

from simadvisor.config.python.journal import Journal
from simadvisor.config.python.limits import Budget
from simadvisor.config.python.project import Project
from simadvisor.config.python.values import RaisedError, SourceSpan, Unknown, one_of, open_end, options_of

_MAX_COMBINATIONS = 512
_FAILURES = (ArithmeticError, LookupError, TypeError, ValueError, AttributeError, OSError)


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
                return _opaque(other) if isinstance(other, Unknown) else self.unknown("an operation on an object")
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
            return _opaque(next((arg for arg, choice in zip(args, choices) if not choice), doubt))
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


def _opaque(value: Unknown) -> Unknown:
    return Unknown(value.cause, value.place)
