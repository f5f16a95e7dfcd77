"""Takes back what a branch has written, so that both ways of an unknown condition can be followed and joined."""

from __future__ import annotations

import contextlib
from dataclasses import dataclass, field
from typing import Any, Iterator, Sequence

from simadvisor.config.python.limits import Budget
from simadvisor.config.python.values import Unknown, one_of, open_end


@dataclass
class Branch:
    """The dicts and lists that a branch changed, by their ids."""

    doubt: Unknown
    before: dict[int, tuple[Any, Any]] = field(default_factory=dict)  # Each itself, and a copy.
    after: dict[int, Any] = field(default_factory=dict)
    new: dict[int, Any] = field(default_factory=dict)  # Those that it made, which no other branch can see.


class Journal:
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
            joined = (_joined_dict if isinstance(store, dict) else _joined_list)(versions, branches[0].doubt)
            self.touch(store)
            _refill(store, joined)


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
