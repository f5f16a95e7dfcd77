"""Writes a value into the classes of a legged_gym task."""

from __future__ import annotations

import ast
import re
from pathlib import Path
from typing import Any, Callable, cast

from simadvisor.changes.patch.revision import LINE_END, Revision, line_start, with_lines_after
from simadvisor.config.python import Project, SourceSpan
from simadvisor.config.python.classes import Origin
from simadvisor.config.python.limits import MAX_SOURCE
from simadvisor.config.python.project import syntax_tree
from simadvisor.frameworks.gym.legged_gym.job import ClassSettings
from simadvisor.job.model import Job
from simadvisor.support.files import read_text

_CLASS = re.compile(r"^[ \t]*class\s+(\w+)\s*\(([^()]*)\)", re.MULTILINE)


class PythonConfig:
    def __init__(self, load: Callable[[], Job], revision: Revision) -> None:
        self._load, self._revision = load, revision
        self.shared: list[Path] = []  # Edited files that other tasks may use too.
        self._job = load()

    def write(self, key: str, value: float, is_count: bool, lowers: bool) -> bool:
        """Returns whether the task now has the value. Code outside the repository is left alone."""
        settings = cast(ClassSettings, self._job.settings)
        origin = settings.origins.get(key)
        if origin and origin.inherited and settings.root and _is_mixed_in(origin.holder, settings.root):
            place = origin.assignment
            origin = Origin(key, place, False, place.file) if place and not is_count else None

        def has_value(job: Job) -> bool:
            return (job.num_envs if is_count else cast(ClassSettings, job.settings).values()[key]) == value

        if has_value(self._job):
            return True
        if lowers or origin is None or settings.root not in origin.file.parents:
            return False
        text = with_value(self._revision.text(origin.file), origin, value, "min" if is_count else "max")
        if not self._revision.attempt(origin.file, text, lambda: has_value(self._load())):
            return False
        with self._revision.in_effect():
            self._job = self._load()
        if not origin.holder and origin.file not in self.shared:
            self.shared.append(origin.file)
        return True


def _is_mixed_in(holder: str, root: Path) -> bool:
    """Whether a class or an heir of it is one of several bases, so that a line added to it could hide another's."""
    texts = (read_text(file, MAX_SOURCE) for file in Project(root).holding(b"class "))
    classes = [(name, re.findall(r"[\w.]+", bases)) for text in texts for name, bases in _CLASS.findall(text)]
    family = [holder.partition(".")[0]]
    for member in family:  # It grows.
        heirs = [(name, bases) for name, bases in classes if any(member in base.split(".") for base in bases)]
        if any(len(bases) > 1 for _, bases in heirs):
            return True
        family += {name for name, _ in heirs}.difference(family)
    return False


def with_value(text: str, origin: Origin, value: float, bound: str) -> str:
    """Returns the source of `origin.file` with the value in it.

    A formula may come to more for an heir, so it stays, and `bound` ("min" or "max") chooses between the two.
    """
    starts = [0, *(match.end() for match in LINE_END.finditer(text))]
    if origin.inherited or origin.assignment is None:
        lines = origin.lines(value)
        return with_lines_after(text, starts[origin.after - 1], ["", *lines] if origin.headers else lines)

    parsed = text.encode(errors="replace").decode()  # A comment may hold bytes that are no text.

    def position(line: int, column: int) -> int:
        start = starts[line - 1]
        return start + len(parsed[start : start + column].encode()[:column].decode())

    def bounds(node: Any) -> tuple[int, int]:
        return position(node.lineno, node.col_offset), position(node.end_lineno, node.end_col_offset)

    name = origin.key.rpartition(".")[2]
    statement = _statement_around(parsed, origin.assignment)
    if statement is None:
        return text
    is_formula = isinstance(statement, ast.AugAssign) or any(
        isinstance(node, ast.Name) for node in ast.walk(statement.value)
    )

    def spelt(old: str) -> str:
        return f"{bound}({old}, {value!r})" if is_formula else repr(value)

    if isinstance(statement, ast.AnnAssign) or (isinstance(statement, ast.Assign) and _has_one_target(statement)):
        start, end = bounds(statement.value)
        return f"{text[:start]}{spelt(text[start:end])}{text[end:]}"
    # The statement also sets other names, or builds on an earlier value, so a new one follows it.
    target = next((node for node in ast.walk(statement) if _stores(node, name)), None)
    if target is None:
        return text
    stored, (start, end) = text[slice(*bounds(target))], bounds(statement)
    assignment = f"{stored} = {spelt(stored)}"
    indent = text[line_start(text, start) : start]
    if indent.strip():
        return f"{text[:end]}; {assignment}{text[end:]}"
    return with_lines_after(text, end, [indent + assignment])


def _statement_around(text: str, span: SourceSpan) -> Any:
    nodes: list[Any] = list(ast.walk(syntax_tree(text)))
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
