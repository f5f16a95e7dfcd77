"""Sets one value in the text of a YAML file, and leaves its comments and layout as they are."""

from __future__ import annotations

import json
import re
from dataclasses import dataclass, field
from typing import Any, Iterator, Sequence

import yaml

from simadvisor.changes.patch.revision import line_start, with_lines_after
from simadvisor.config.yaml_file import LOADER, parse_yaml

_NOT_ASCII = re.compile(r"[^\x00-\x7f]")
_OTHER_LINE_END = re.compile("[\x85\u2028\u2029]")  # YAML ends a line at these too.
_LEADING_MARK = re.compile("(?<![^\r\n])\N{BYTE ORDER MARK}")  # Joined files have it, and libyaml takes it for a space.
_MERGE = "<<"
_STEP = 2  # Spaces of indentation, where the file shows none.


@dataclass
class _Node:
    """PyYAML's own nodes do not say where an alias stands."""

    event: Any
    start: int
    end: int  # Of its last value, without the comments that follow.
    children: list[_Node] = field(default_factory=list)  # In a mapping, keys and values alternate.
    refers_to: _Node | None = None  # For an alias.

    @property
    def is_mapping(self) -> bool:
        return isinstance(self.event, yaml.MappingStartEvent)

    @property
    def is_flow(self) -> bool:
        return bool(getattr(self.event, "flow_style", False))

    def child(self, name: str) -> _Node | None:
        if not self.is_mapping:
            return self.children[int(name)] if name.isdecimal() and int(name) < len(self.children) else None
        entries = zip(self.children[::2], self.children[1::2])
        return next((value for key, value in entries if getattr(key.event, "value", None) == _masked(name)), None)


def with_value(text: str, route: Sequence[str], value: int | float | str, through_alias: bool = False) -> str:
    """Returns the text with `value` at `route`, whose missing keys are added.

    Args:
        text: A valid YAML document that is a mapping.
        route: The keys and list indices that lead to the value.
        value: A number, or an interpolation.
        through_alias: If the value is an alias, change its anchor's value, so that all its aliases follow.
    """
    root = _parse(text)
    node, parent, depth = root, root, 0
    while depth < len(route) and (child := node.child(route[depth])):
        node, parent, depth = child, node, depth + 1
    editor, rest = _Editor(text, root), route[depth:]
    if not rest:
        if through_alias and node.refers_to:
            return editor.replaced(node.refers_to, _scalar(value, True))
        return editor.replaced(node, _scalar(value, parent.is_flow, getattr(node.event, "style", "")))
    # An alias or a merge may supply what the text lacks here. It has other users, so the new value goes on top of it.
    given = _data_at(text, route[:depth])
    entries = {rest[0]: _changed(_entry(given, rest[0]), rest[1:], value)}
    if node.is_mapping:
        return editor.with_entries(node, entries)
    if isinstance(given, list):
        return editor.replaced(node, editor.flow(_changed(given, rest, value)))
    merge = f"{_MERGE}: *{node.event.anchor}" if node.refers_to and isinstance(given, dict) else None
    return editor.with_mapping_for(node, parent, entries, merge)


class _Editor:
    def __init__(self, text: str, root: _Node) -> None:
        self._text, self._root = text, root
        self._is_json = root.is_flow and bool(root.children) and getattr(root.children[0].event, "style", "") == '"'

    def replaced(self, node: _Node, new: str) -> str:
        """An anchor stays, since aliases need it. A tag goes, since it may not suit the new value."""
        old = self._text[node.start : node.end]
        if node.event.anchor and not node.refers_to:
            new = f"&{node.event.anchor} {new}".rstrip()
        before = self._text[: node.start]
        if not new:
            before = before.rstrip()
        elif not old and not before[-1:].isspace():
            before += " "
        return before + new + self._text[node.start + len(old.rstrip()) :]

    def with_entries(self, mapping: _Node, entries: dict[str, Any]) -> str:
        if not mapping.is_flow:
            return with_lines_after(self._text, self._last_line(mapping), self._block(entries, self._indent(mapping)))
        if not mapping.children:
            return self._text[: mapping.end - 1] + self.flow(entries)[1:-1] + self._text[mapping.end - 1 :]
        last_key, at = mapping.children[-2].start, mapping.children[-1].end
        # The new entry is on a line of its own if the last one is.
        gap = re.search(r"(\r\n?|\n)[ \t]*\Z", self._text[max(line_start(self._text, last_key) - 2, 0) : last_key])
        return f"{self._text[:at]},{gap[0] if gap else ' '}{self.flow(entries)[1:-1]}{self._text[at:]}"

    def with_mapping_for(self, node: _Node, parent: _Node, entries: dict[str, Any], merge: str | None) -> str:
        """Puts a mapping in the place of an alias or a null."""
        if parent.is_flow or not parent.is_mapping:
            return self.replaced(node, f"{{{merge}, {self.flow(entries)[1:]}" if merge else self.flow(entries))
        indent = self._indent(parent) + self._step()
        lines = [*([" " * indent + merge] if merge else []), *self._block(entries, indent)]
        return _Editor(with_lines_after(self._text, node.end, lines), self._root).replaced(node, "")

    def flow(self, data: Any) -> str:
        if isinstance(data, dict):
            return "{" + ", ".join(f"{self._key(key)}: {self.flow(value)}" for key, value in data.items()) + "}"
        return f"[{', '.join(map(self.flow, data))}]" if isinstance(data, list) else _scalar(data, True)

    def _block(self, entries: dict[str, Any], indent: int) -> list[str]:
        lines = []
        for key, value in entries.items():
            head = f"{' ' * indent}{self._key(key)}:"
            if isinstance(value, dict) and value:
                lines += [head, *self._block(value, indent + self._step())]
            else:
                lines.append(f"{head} {self.flow(value) if isinstance(value, (dict, list)) else _scalar(value, False)}")
        return lines

    def _key(self, key: Any) -> str:
        return json.dumps(str(key)) if self._is_json else _scalar(key, True)

    def _indent(self, mapping: _Node) -> int:
        first_key = mapping.children[0].start
        return first_key - line_start(self._text, first_key)

    def _step(self) -> int:
        nested = (value for value in self._root.children if value.is_mapping and not value.is_flow)
        return next((self._indent(value) - self._indent(self._root) for value in nested), _STEP)

    def _last_line(self, node: _Node) -> int:
        """Returns a position in a node's last line. Text in `|` or `>` style ends after its line ends."""
        ended = re.search(r"(\r\n?|\n) *\Z", self._text[: node.end])
        return ended.start() if ended else node.end


def _masked(text: str) -> str:
    """In ASCII, positions are the same whether the parser counts characters or bytes."""
    return _NOT_ASCII.sub("x", _LEADING_MARK.sub(" ", _OTHER_LINE_END.sub("\n", text)))


def _parse(text: str) -> _Node:
    events = iter(yaml.parse(_masked(text), Loader=LOADER))
    return _node(next(event for event in events if isinstance(event, yaml.NodeEvent)), events, {})


def _node(event: Any, events: Iterator[Any], anchors: dict[str, _Node]) -> _Node:
    node = _Node(event, event.start_mark.index, event.end_mark.index)
    if isinstance(event, yaml.AliasEvent):
        node.refers_to = anchors[str(event.anchor)]
    elif event.anchor:
        anchors[event.anchor] = node
    if isinstance(event, yaml.CollectionStartEvent):
        while not isinstance(inner := next(events), yaml.CollectionEndEvent):
            node.children.append(_node(inner, events, anchors))
        node.end = inner.end_mark.index if node.is_flow else node.children[-1].end  # type: ignore[union-attr]
    return node


def _data_at(text: str, route: Sequence[str]) -> Any:
    data = parse_yaml(text.encode(errors="replace").decode(), "the edited file")
    for name in route:
        data = _entry(data, name)
    return data


def _entry(data: Any, name: str) -> Any:
    if isinstance(data, list):
        return data[int(name)] if name.isdecimal() and int(name) < len(data) else None
    return next((value for key, value in data.items() if str(key) == name), None) if isinstance(data, dict) else None


def _changed(data: Any, route: Sequence[str], value: Any) -> Any:
    """Returns a copy of `data` with `value` at `route`."""
    if not route:
        return value
    new = _changed(_entry(data, route[0]), route[1:], value)
    if isinstance(data, list):
        return [new if str(index) == route[0] else entry for index, entry in enumerate(data)]
    return {**(data if isinstance(data, dict) else {}), route[0]: new}


def _scalar(value: Any, in_flow: bool, quote: str | None = "") -> str:
    """Spells a value on one line. Text keeps the kind of quotes that it had."""
    if isinstance(value, str) and (quote == '"' or not value.isprintable()):
        return json.dumps(value)
    if isinstance(value, str) and quote == "'":
        return "'" + value.replace("'", "''") + "'"
    spelt = yaml.safe_dump([value], default_flow_style=in_flow, width=2**30).strip()
    return spelt[1:-1] if in_flow else spelt[len("- ") :]
