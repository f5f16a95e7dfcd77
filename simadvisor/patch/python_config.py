"""Writes a value into the classes of a legged_gym task."""

from __future__ import annotations

import ast
import warnings
from pathlib import Path
from typing import Any, Callable, cast

from simadvisor.config.python import SourceSpan
from simadvisor.config.python.classes import Origin
from simadvisor.frameworks.legged_gym.settings import ClassSettings
from simadvisor.job.model import Job
from simadvisor.job.spellings import GYM_MULTIPLIER, GYM_PAIRS
from simadvisor.patch.revision import LINE_END, Revision, line_start, with_lines_after


class PythonConfig:
    def __init__(self, load: Callable[[], Job], revision: Revision) -> None:
        self._load, self._revision = load, revision
        self.shared: list[Path] = []  # Edited files that other tasks may use too.
        self._job = load()

    def write(self, key: str, value: float, is_count: bool) -> bool:
        """Returns whether the task now has the value. Code outside the repository is left alone."""
        settings = cast(ClassSettings, self._job.settings)
        origin = settings.origins.get(key)
        if origin is None or settings.root not in origin.file.parents:
            return False

        def works() -> bool:
            self._job = self._load()
            now = cast(ClassSettings, self._job.settings)
            values = {now.path(GYM_PAIRS): now.pairs, now.path(GYM_MULTIPLIER): now.multiplier}
            return (self._job.num_envs if is_count else values[key]) == value

        if not self._revision.attempt(origin.file, with_value(self._revision.text(origin.file), origin, value), works):
            return False
        if not origin.holder and origin.file not in self.shared:
            self.shared.append(origin.file)
        return True


def with_value(text: str, origin: Origin, value: float) -> str:
    """Returns the source of `origin.file` with the value in it."""
    starts = [0, *(match.end() for match in LINE_END.finditer(text))]
    if origin.inherited or origin.assignment is None:
        lines = origin.lines(value)
        return with_lines_after(text, starts[origin.after - 1], ["", *lines] if origin.headers else lines)

    # A byte that is not UTF-8 becomes one letter, so that the tree's columns can be found in the text.
    parsed = "".join("x" if "\udc80" <= char <= "\udcff" else char for char in text)

    def position(line: int, column: int) -> int:
        start = starts[line - 1]
        return start + len(parsed[start : start + column].encode()[:column].decode())

    def bounds(node: Any) -> tuple[int, int]:
        return position(node.lineno, node.col_offset), position(node.end_lineno, node.end_col_offset)

    name = origin.key.rpartition(".")[2]
    statement = _statement_around(parsed, origin.assignment)
    if statement is None:
        return text
    if isinstance(statement, ast.AnnAssign) or (isinstance(statement, ast.Assign) and _has_one_target(statement)):
        start, end = bounds(statement.value)
        return f"{text[:start]}{value!r}{text[end:]}"
    # The statement also sets other names, or builds on an earlier value, so a new one follows it.
    target = next((node for node in ast.walk(statement) if _stores(node, name)), None)
    if target is None:
        return text
    assignment, (start, end) = f"{text[slice(*bounds(target))]} = {value!r}", bounds(statement)
    indent = text[line_start(text, start) : start]
    if indent.strip():
        return f"{text[:end]}; {assignment}{text[end:]}"
    return with_lines_after(text, end, [indent + assignment])


def _statement_around(text: str, span: SourceSpan) -> Any:
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        nodes: list[Any] = list(ast.walk(ast.parse(text)))
    at = span.line, span.column
    assignments = (node for node in nodes if isinstance(node, (ast.Assign, ast.AnnAssign, ast.AugAssign)))
    return next(
        (one for one in assignments if (one.lineno, one.col_offset) <= at < (one.end_lineno, one.end_col_offset)), None
    )


def _has_one_target(statement: ast.Assign) -> bool:
    return len(statement.targets) == 1 and isinstance(statement.targets[0], (ast.Name, ast.Attribute))


def _stores(node: ast.AST, name: str) -> bool:
    stored = isinstance(getattr(node, "ctx", None), ast.Store)
    return stored and name in (getattr(node, "id", None), getattr(node, "attr", None))
