"""The effect of each kind of statement."""

from __future__ import annotations

import ast
import contextlib
from dataclasses import replace
from typing import Any, Callable, Sequence

from simadvisor.config.python import methods
from simadvisor.config.python.expressions import Expressions
from simadvisor.config.python.limits import MAX_LOOP_STEPS
from simadvisor.config.python.objects import ancestors, setter_of
from simadvisor.config.python.project import Project, syntax_tree
from simadvisor.config.python.values import (
    Array,
    CallFrame,
    Class,
    Function,
    Namespace,
    RaisedError,
    SourceSpan,
    Unknown,
    one_of,
)

_METHOD_KINDS = ("staticmethod", "classmethod", "property", "setter")


class _Jump(Exception):
    """A `return`, `break` or `continue`."""

    def __init__(self, kind: type, value: Any = None) -> None:
        self.kind, self.value = kind, value


class Statements(Expressions):
    def __init__(self, project: Project) -> None:
        super().__init__(project)
        self.loop_steps = MAX_LOOP_STEPS
        self.passed_errors: list[Unknown] | None = None  # If it is a list, reading goes on past a `raise`.
        self.rounds: list[Unknown] = []  # An entry of each open loop whose length is unknown.

    def block(self, body: Sequence[ast.stmt], frame: CallFrame) -> None:
        outer = self.at
        try:
            for node in body:
                self.budget.spend()
                self.at = frame.module.path, node
                getattr(self, f"_do_{type(node).__name__}", self._skip)(node, frame)
        finally:
            self.at = outer

    def whole_body(self, body: Sequence[ast.stmt], frame: CallFrame) -> Any:
        """Reads the body of a function or a module, and returns its result."""
        result = None
        try:
            self.block(body, frame)
        except _Jump as jump:
            result = jump.value
        for doubt, early in frame.early_results:
            result = one_of((result, early), doubt)
        return result

    def _follow(self, function: Function, args: list[Any], kwargs: dict[str, Any]) -> Any:
        node, home = function.node, function.frame
        positional = [arg.arg for arg in (*node.args.posonlyargs, *node.args.args)]
        names = [*positional, *(arg.arg for arg in node.args.kwonlyargs)]
        given = {**function.defaults, **kwargs, **dict(zip(positional, args))}
        values = {name: given[name] if name in given else self.unknown(f"the argument `{name}`") for name in names}
        if node.args.vararg:
            values[node.args.vararg.arg] = tuple(args[len(positional) :])
        if node.args.kwarg:
            values[node.args.kwarg.arg] = {name: value for name, value in kwargs.items() if name not in names}
        method_of = (home.space, args[0]) if isinstance(home.space, Class) and args else home.method_of
        frame = CallFrame(home.module, Namespace(self.journal.new(values)), _outside_classes(home), method_of)
        return self.value(node.body, frame) if isinstance(node, ast.Lambda) else self.whole_body(node.body, frame)

    def _do_Expr(self, node: ast.Expr, frame: CallFrame) -> None:
        if isinstance(node.value, (ast.Yield, ast.YieldFrom)):
            raise _Jump(ast.Return, self.unknown("a generator"))
        if isinstance(node.value, ast.Call) and getattr(node.value.func, "id", "") == "exec" and node.value.args:
            return self._exec(self.value(node.value.args[0], frame), frame)
        self.value(node.value, frame)

    def _exec(self, source: Any, frame: CallFrame) -> None:
        try:
            tree = syntax_tree(source if isinstance(source, str) else "")
        except (SyntaxError, ValueError, MemoryError):
            return
        self._forget_targets(tree, frame, self.unknown("a call of `exec`"))

    def _do_Assign(self, node: Any, frame: CallFrame) -> None:
        if node.value:
            value = self.value(node.value, frame)
            for target in getattr(node, "targets", None) or [node.target]:
                self.assign(target, value, frame, SourceSpan.of(frame.module.path, node.value))

    _do_AnnAssign = _do_Assign

    def _do_AugAssign(self, node: ast.AugAssign, frame: CallFrame) -> None:
        old, change = self.value(node.target, frame), self.value(node.value, frame)
        if isinstance(node.op, ast.Add) and isinstance(old, list) and not isinstance(old, Array):
            self.attempt(methods.extend, self, old, change)
            return
        new = self.combine(node.op, old, change)
        if isinstance(old, (list, dict)) and type(new) is type(old):  # Its other names see the change too.
            self.journal.refill(old, new)
            new = old
        self.assign(node.target, new, frame, self.place)

    def _do_Delete(self, node: ast.Delete, frame: CallFrame) -> None:
        for target in node.targets:
            if isinstance(target, ast.Subscript):
                self.call(self.attribute(self.value(target.value, frame), "pop"), [self.value(target.slice, frame)])
            elif isinstance(target, ast.Attribute) and isinstance(holder := self.value(target.value, frame), Namespace):
                self._unbind(holder, target.attr)

    def _unbind(self, space: Namespace, name: str) -> None:
        """What the name hid shows again. A branch cannot record a removal, so there it leaves the name unknown."""
        if self.journal.open:
            self.bind(space, name, self.unknown("a `del`"))
        else:
            space.names.pop(name, None)
            space.places.pop(name, None)

    def _do_Global(self, node: ast.Global, frame: CallFrame) -> None:
        frame.declared.update(dict.fromkeys(node.names, frame.module))

    def _do_Nonlocal(self, node: ast.Nonlocal, frame: CallFrame) -> None:
        outer = frame.outer
        while outer:
            frame.declared = {
                **{name: outer.space for name in node.names if name in outer.space.names},
                **frame.declared,
            }
            outer = outer.outer

    def _do_FunctionDef(self, node: ast.FunctionDef, frame: CallFrame) -> None:
        marks = [getattr(one, "id", None) or getattr(one, "attr", "") for one in node.decorator_list]
        kind = next((mark for mark in marks if mark in _METHOD_KINDS), "")
        self.bind(
            frame.space, setter_of(node.name) if kind == "setter" else node.name, self.function(node, frame, kind)
        )

    def _do_ClassDef(self, node: ast.ClassDef, frame: CallFrame) -> None:
        bases = tuple(self.value(base, frame) for base in node.bases)
        name = f"{frame.space.name}.{node.name}" if isinstance(frame.space, Class) else node.name
        self.budget.spend(sum(len(base.ancestors) for base in bases if isinstance(base, Class)) * len(bases) ** 3)
        made = Class(self.journal.new({}), {}, name, node, frame.module.path, bases, ancestors(bases))
        self.whole_body(node.body, CallFrame(frame.module, made, _outside_classes(frame)))
        for decorator in reversed(node.decorator_list):
            made = self._decorated(made, decorator, frame)
        self.bind(frame.space, node.name, made)

    def _decorated(self, made: Class, decorator: ast.expr, frame: CallFrame) -> Class:
        """A decorator from outside the project, such as `dataclass`, is taken to leave the class's values alone."""
        with contextlib.suppress(RaisedError):
            function = self.value(decorator, frame)
            if isinstance(function, Function) and isinstance(result := self.call(function, [made]), Class):
                return result
        return made

    def _do_Return(self, node: ast.Return, frame: CallFrame) -> None:
        raise _Jump(ast.Return, self.value(node.value, frame) if node.value else None)

    def _do_Break(self, node: ast.stmt, frame: CallFrame) -> None:
        raise _Jump(type(node))

    _do_Continue = _do_Break

    def _do_Raise(self, node: ast.Raise, frame: CallFrame) -> None:
        certain = not self.guarded and len(self.journal.open) == len(self.rounds)
        if self.passed_errors is None or not certain:
            raise RaisedError(self.unknown("a `raise`"))
        self.passed_errors.append(self.unknown("a `raise`"))

    def _do_If(self, node: ast.If, frame: CallFrame) -> None:
        truth = self.truth(self.value(node.test, frame))
        if isinstance(truth, Unknown):
            self._either(truth, frame, lambda: self.block(node.body, frame), lambda: self.block(node.orelse, frame))
        else:
            self.block(node.body if truth else node.orelse, frame)

    def _do_For(self, node: ast.For, frame: CallFrame) -> None:
        entries, start = self.entries(self.value(node.iter, frame)), self.budget.spent
        if isinstance(entries, Unknown):
            return self._any_round(node, frame, entries)
        for entry in entries:
            if self.budget.spent - start > self.loop_steps:
                return self._any_round(node, frame, self.unknown("a loop that is too long to follow"))
            self.assign(node.target, entry, frame)
            if not self._round(node, frame):
                return None
        return self.block(node.orelse, frame)

    def _do_While(self, node: ast.While, frame: CallFrame) -> None:
        start = self.budget.spent
        while truth := self.truth(self.value(node.test, frame)):
            if self.budget.spent - start > self.loop_steps:
                truth = self.unknown("a loop that is too long to follow")
            if isinstance(truth, Unknown):
                return self._any_round(node, frame, truth)
            if not self._round(node, frame):
                return None
        return self.block(node.orelse, frame)

    def _do_With(self, node: ast.With, frame: CallFrame) -> None:
        for item in node.items:
            value = self.value(item.context_expr, frame)
            if item.optional_vars:
                self.assign(item.optional_vars, value, frame)
        self.block(node.body, frame)

    def _do_Try(self, node: ast.Try, frame: CallFrame) -> None:
        try:
            self._try_and_handle(node, frame)
        except (_Jump, RaisedError):
            self.block(node.finalbody, frame)
            raise
        self.block(node.finalbody, frame)

    def _try_and_handle(self, node: ast.Try, frame: CallFrame) -> None:
        """The first handler is taken to be the one that catches."""
        try:
            self.guarded += bool(node.handlers)
            try:
                self.block(node.body, frame)
            finally:
                self.guarded -= bool(node.handlers)
        except RaisedError:
            if not node.handlers:
                raise
            self.block(node.handlers[0].body, frame)
        else:
            self.block(node.orelse, frame)

    def _skip(self, node: ast.stmt, frame: CallFrame) -> None:
        self._forget_targets(node, frame, self.unknown(f"a `{type(node).__name__.lower()}` statement"))

    def _forget_targets(self, node: ast.AST, frame: CallFrame, doubt: Unknown) -> None:
        """Whatever code that is not followed assigns is unknown."""
        for part in ast.walk(node):
            self.budget.spend()
            if isinstance(part, (ast.Name, ast.Attribute, ast.Subscript)) and isinstance(part.ctx, ast.Store):
                self.assign(part, doubt, frame)

    def _round(self, node: ast.For | ast.While, frame: CallFrame) -> bool:
        """Reads a loop's body once, and returns whether the loop goes on."""
        try:
            self.block(node.body, frame)
        except _Jump as jump:
            if jump.kind is ast.Return:
                raise
            return jump.kind is ast.Continue
        return True

    def _any_round(self, node: ast.For | ast.While, frame: CallFrame, entry: Unknown) -> None:
        """Reads one round that stands for any number of them."""

        def once() -> None:
            if isinstance(node, ast.For):
                self.assign(node.target, entry, frame)
            self._round(node, frame)

        self.rounds.append(entry)
        try:
            self._either(replace(entry, options=()), frame, once, lambda: None)
        finally:
            self.rounds.pop()

    def _either(self, doubt: Unknown, frame: CallFrame, *ways: Callable[[], None]) -> None:
        """Follows each way from the same start, and joins those that do not end in an error."""
        branches, jumps, error = [], [], None
        for way in ways:
            with self.journal.branch(doubt) as branch:
                try:
                    way()
                except _Jump as jump:
                    jumps.append(jump)
                except RaisedError as raised:
                    error = raised
                    continue
                branches.append(branch)
        if error and not branches:
            raise error
        self.journal.join(branches)
        last = jumps.pop() if len(jumps) == len(branches) else None
        frame.early_results += [(doubt, jump.value) for jump in jumps if jump.kind is ast.Return]
        if last:
            raise last


def _outside_classes(frame: CallFrame) -> CallFrame | None:
    """The names in a class body are not seen from the classes and functions within it."""
    return frame.outer if isinstance(frame.space, Class) else frame
