"""The value of each kind of expression."""

from __future__ import annotations

import ast
from dataclasses import replace
from typing import Any, Callable, Sequence

from simadvisor.config.python import methods
from simadvisor.config.python.objects import Call, Objects, Parent
from simadvisor.config.python.values import (
    ABSENT,
    SCALARS,
    Array,
    CallFrame,
    Class,
    Function,
    Instance,
    Namespace,
    SourceSpan,
    Unknown,
    one_of,
    open_end,
)

_OPPOSITES = {ast.NotEq: ast.Eq, ast.NotIn: ast.In, ast.IsNot: ast.Is}
_CONVERSIONS: dict[int, Callable[[Any], Any]] = {ord("r"): repr, ord("s"): str, ord("a"): ascii}


class Expressions(Objects):
    def value(self, node: ast.AST, frame: CallFrame) -> Any:
        self.budget.spend()
        read = getattr(self, f"_{type(node).__name__}", None)
        return read(node, frame) if read else self.unknown(f"a `{type(node).__name__.lower()}` expression")

    def assign(self, target: ast.AST, value: Any, frame: CallFrame, place: SourceSpan | None = None) -> None:
        if isinstance(target, ast.Name):
            self.bind(frame.declared.get(target.id, frame.space), target.id, value, place)
        elif isinstance(target, ast.Attribute):
            self.set_attribute(self.value(target.value, frame), target.attr, value, place)
        elif isinstance(target, ast.Subscript):
            whole, key = self.value(target.value, frame), self.value(target.slice, frame)
            self.attempt(methods.set_item, self, whole, key, value)
        elif isinstance(target, ast.Starred):
            self.assign(target.value, self.unknown("a starred assignment"), frame)
        elif isinstance(target, (ast.Tuple, ast.List)):
            starred = any(isinstance(part, ast.Starred) for part in target.elts)
            doubt = self.unknown("a starred assignment") if starred else None
            for index, part in enumerate(target.elts):
                self.assign(part, doubt or self.attempt(methods.item, self, value, index), frame, self.place)

    def function(self, node: Any, frame: CallFrame, kind: str = "") -> Function:
        args = node.args
        positional = [*args.posonlyargs, *args.args]
        defaults = [*zip(reversed(positional), reversed(args.defaults)), *zip(args.kwonlyargs, args.kw_defaults)]
        return Function(node, frame, {arg.arg: self.value(one, frame) for arg, one in defaults if one}, kind)

    def combine(self, operator: ast.operator, left: Any, right: Any) -> Any:
        kind = type(operator)
        if isinstance(left, Instance) and left.owner(methods.OPERATOR_METHODS.get(kind, "")):
            return self.call(self.attribute(left, methods.OPERATOR_METHODS[kind]), [right])
        sequences = [side for side in (left, right) if isinstance(side, (list, tuple))]
        if sequences and not any(isinstance(side, (Array, Unknown, str)) for side in (left, right)):
            return self.journal.new(self.attempt(methods.BINARY[kind], left, right))  # Its entries may be anything.
        result = self.compute(methods.BINARY[kind], left, right)
        if kind in (ast.Add, ast.Sub) and isinstance(left, Unknown) and isinstance(result, Unknown):
            return replace(result, shifted=left.shifted or left)
        return result

    def _Constant(self, node: ast.Constant, frame: CallFrame) -> Any:
        return self.attempt(lambda: node.value) if isinstance(node.value, SCALARS) else self.unknown("an odd constant")

    def _Name(self, node: ast.Name, frame: CallFrame) -> Any:
        scope: CallFrame | None = frame
        while scope and scope.space is not frame.module:
            if node.id in scope.space.names:
                return self.resolved(scope.space.names[node.id])
            scope = scope.outer
        found = self._global(frame, node.id)
        return self.unknown(f"`{node.id}`") if found is ABSENT else found

    def _Attribute(self, node: ast.Attribute, frame: CallFrame) -> Any:
        return self.attribute(self.value(node.value, frame), node.attr)

    def _Subscript(self, node: ast.Subscript, frame: CallFrame) -> Any:
        whole, key = self.value(node.value, frame), self.value(node.slice, frame)
        if isinstance(whole, Instance) and whole.owner("__getitem__"):
            return self.call(self.attribute(whole, "__getitem__"), [key])
        return self.attempt(methods.item, self, whole, key)

    def _Index(self, node: Any, frame: CallFrame) -> Any:  # Only Python 3.8 has it.
        return self.value(node.value, frame)

    def _Slice(self, node: ast.Slice, frame: CallFrame) -> Any:
        ends = [self.value(end, frame) if end else None for end in (node.lower, node.upper, node.step)]
        return slice(*ends) if all(end is None or isinstance(end, int) for end in ends) else (self.unknown("a slice"),)

    def _List(self, node: Any, frame: CallFrame) -> Any:
        return self._unpacked(node.elts, frame)

    def _Set(self, node: ast.Set, frame: CallFrame) -> Any:
        return _distinct(self._unpacked(node.elts, frame))

    def _Tuple(self, node: ast.Tuple, frame: CallFrame) -> Any:
        return tuple(self._unpacked(node.elts, frame))

    def _Dict(self, node: ast.Dict, frame: CallFrame) -> Any:
        made: dict[Any, Any] = self.journal.new({})
        for key, value in zip(node.keys, node.values):
            if key is None:
                self.attempt(methods.update, self, made, self.value(value, frame))
            else:
                self.attempt(methods.set_item, self, made, self.value(key, frame), self.value(value, frame))
        return made

    def _JoinedStr(self, node: ast.JoinedStr, frame: CallFrame) -> Any:
        return self.compute(lambda *parts: "".join(parts), *(self.value(part, frame) for part in node.values))

    def _FormattedValue(self, node: ast.FormattedValue, frame: CallFrame) -> Any:
        spec = self.value(node.format_spec, frame) if node.format_spec else ""
        convert = _CONVERSIONS.get(node.conversion, lambda value: value)
        return self.compute(
            lambda value, spec: methods.formatted(convert(value), spec), self.value(node.value, frame), spec
        )

    def _BinOp(self, node: ast.BinOp, frame: CallFrame) -> Any:
        return self.combine(node.op, self.value(node.left, frame), self.value(node.right, frame))

    def _UnaryOp(self, node: ast.UnaryOp, frame: CallFrame) -> Any:
        operand = self.value(node.operand, frame)
        if isinstance(node.op, ast.Not):
            return self._negated(operand)
        result = self.compute(methods.UNARY[type(node.op)], operand)
        unknown = isinstance(operand, Unknown) and isinstance(result, Unknown)
        return replace(result, shifted=operand.shifted or operand) if unknown else result

    def _BoolOp(self, node: ast.BoolOp, frame: CallFrame) -> Any:
        decisive, doubts = isinstance(node.op, ast.Or), []
        for part in node.values:
            value = self.value(part, frame)
            truth = self.truth(value)
            if isinstance(truth, Unknown):
                doubts.append(truth)
            elif truth is decisive:
                # Whatever came before it, its truth is the result's; but only a flag is also its value.
                return one_of([*doubts, value], doubts[0]) if doubts and not isinstance(value, bool) else value
        return one_of([*doubts, value], doubts[0]) if doubts else value

    def _Compare(self, node: ast.Compare, frame: CallFrame) -> Any:
        left, result = self.value(node.left, frame), True
        for operator, part in zip(node.ops, node.comparators):
            right, kind = self.value(part, frame), type(operator)
            plain = _OPPOSITES.get(kind, kind)
            holds = self.spread(lambda left, right, plain=plain: self._holds(plain, left, right), left, right)
            holds = self._negated(holds) if kind in _OPPOSITES else holds
            if holds is False:
                return False
            left, result = right, holds if result is True else result
        return result

    def _IfExp(self, node: ast.IfExp, frame: CallFrame) -> Any:
        truth = self.truth(self.value(node.test, frame))
        if isinstance(truth, Unknown):
            return one_of([self.value(node.body, frame), self.value(node.orelse, frame)], truth)
        return self.value(node.body if truth else node.orelse, frame)

    def _NamedExpr(self, node: ast.NamedExpr, frame: CallFrame) -> Any:
        value = self.value(node.value, frame)
        self.assign(node.target, value, frame)
        return value

    def _Lambda(self, node: ast.Lambda, frame: CallFrame) -> Any:
        return self.function(node, frame)

    def _ListComp(self, node: Any, frame: CallFrame) -> Any:
        return self._comprehension(node.generators, frame, lambda inner: self.value(node.elt, inner))

    _GeneratorExp = _ListComp

    def _SetComp(self, node: ast.SetComp, frame: CallFrame) -> Any:
        return _distinct(self._ListComp(node, frame))

    def _DictComp(self, node: ast.DictComp, frame: CallFrame) -> Any:
        pairs = self._comprehension(
            node.generators, frame, lambda inner: (self.value(node.key, inner), self.value(node.value, inner))
        )
        return pairs if isinstance(pairs, Unknown) else self.call(self._external("dict"), [pairs])

    def _Call(self, node: ast.Call, frame: CallFrame) -> Any:
        name = getattr(node.func, "attr", None) or getattr(node.func, "id", "")
        args = self._unpacked(node.args, frame)
        if name == "super" and isinstance(node.func, ast.Name):
            pair = args if len(args) == 2 and isinstance(args[0], Class) else frame.method_of
            return Parent(*pair) if pair else self.unknown("`super` outside a method")
        if name in ("globals", "locals", "vars") and isinstance(node.func, ast.Name) and not args:
            return (frame.module if name == "globals" else frame.space).names
        callee, kwargs = self.value(node.func, frame), {}
        for keyword in node.keywords:
            value = self.value(keyword.value, frame)
            named = {keyword.arg: value} if keyword.arg else value if isinstance(value, dict) else {}
            kwargs.update({key: entry for key, entry in named.items() if isinstance(key, str)})
        result = self.watch(Call(name, callee, args, kwargs, frame))
        if result is not NotImplemented:
            return result
        end = open_end(args)
        return end.opaque() if end else self.call(callee, args, kwargs)

    def _holds(self, kind: type, left: Any, right: Any) -> Any:
        if kind is ast.Is:
            return left is right
        if kind is ast.In and isinstance(right, dict):
            right = list(right)
        if kind is ast.Eq and not all(isinstance(side, (*SCALARS, list, tuple, dict)) for side in (left, right)):
            return left is right
        return self.compute(methods.ORDER[kind], left, right)

    def _negated(self, value: Any) -> Any:
        truth = self.truth(value)
        return Unknown(truth.cause, truth.place, (False, True)) if isinstance(truth, Unknown) else not truth

    def _unpacked(self, nodes: Sequence[ast.expr], frame: CallFrame) -> list[Any]:
        made: list[Any] = self.journal.new([])
        for node in nodes:
            if isinstance(node, ast.Starred):
                self.attempt(methods.extend, self, made, self.value(node.value, frame))
            else:
                made.append(self.value(node, frame))
        return made

    def _comprehension(
        self, loops: Sequence[ast.comprehension], frame: CallFrame, make: Callable[[CallFrame], Any]
    ) -> Any:
        inner = replace(frame, space=Namespace(self.journal.new({})), outer=frame, declared={})
        made: list[Any] = self.journal.new([])

        def fill(depth: int) -> Unknown | None:
            if depth == len(loops):
                made.append(make(inner))
                return None
            entries = self.entries(self.value(loops[depth].iter, inner))
            if isinstance(entries, Unknown):
                return entries
            for entry in entries:
                self.assign(loops[depth].target, entry, inner)
                tests = (self.truth(self.value(test, inner)) for test in loops[depth].ifs)
                passes = next((truth for truth in tests if truth is not True), True)
                if doubt := (passes if isinstance(passes, Unknown) else passes and fill(depth + 1)):
                    return doubt
            return None

        doubt = fill(0)
        return doubt.opaque() if doubt else made

    def _global(self, frame: CallFrame, name: str) -> Any:
        raise NotImplementedError


def _distinct(entries: Any) -> Any:
    """A set is kept as a list."""
    if isinstance(entries, Unknown):
        return entries
    return list({one if isinstance(one, SCALARS) else (id(one),): one for one in entries}.values())
