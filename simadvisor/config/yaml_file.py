"""Reading YAML as plain data: no tag runs code, and size, nesting and aliases are bounded."""

from __future__ import annotations

import re
import struct
from pathlib import Path
from typing import Any

import yaml

from simadvisor.errors import AdvisorError
from simadvisor.support.files import read_bytes
from simadvisor.support.units import MIB

MAX_BYTES = 16 * MIB
MAX_DEPTH = 64
MAX_VALUES = 500_000  # With every alias expanded. A large Isaac Lab dump has about 5,000.
_MAX_KEY = 10_000

LOADER = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
_STANDARD = "tag:yaml.org,2002:"
# OmegaConf reads 1e-3 as a number, as YAML 1.2 does; PyYAML alone would leave it as text.
_EXPONENT = re.compile(r"[-+]?\d[\d_]*(\.\d*)?[eE][-+]?\d+", re.ASCII)
_NO_BREAK_SPACE = re.compile(rb"( *-?|[^#]*:) *\xc2\xa0")  # In UTF-8, as indentation or after a key.
_NUMPY_FORMATS = {"f8": "<d", "f4": "<f", "i8": "<q", "i4": "<i", "b1": "?"}


class _UntypedLoader(yaml.BaseLoader):
    DEFAULT_SCALAR_TAG = "text"  # type: ignore[misc]


class _Refusal(Exception):
    """Well-formed YAML that is not taken."""

    def __init__(self, cause: str, at: Any) -> None:
        super().__init__(f"line {at.start_mark.line + 1}: {cause}")


def read_yaml(path: str | Path) -> Any:
    """Returns a file's one document as a tree of dicts, lists and scalars in which nothing is shared."""
    return parse_yaml(read_bytes(Path(path), MAX_BYTES), path)


def parse_yaml(content: str | bytes, path: str | Path) -> Any:
    """The same for a file's content. `path` only names it in errors."""
    data = _parse(content, path, LOADER)
    if data is None:
        raise AdvisorError(f"{path}: the file is empty.")
    return data


def parse_untyped(content: str | bytes, path: str | Path) -> Any:
    """Leaves every scalar as text, so that a hash such as 1e42 survives. Returns None if there is no document."""
    return _parse(content, path, _UntypedLoader)


def _parse(content: str | bytes, path: str | Path, loader: Any) -> Any:
    source = content.encode(errors="surrogatepass") if isinstance(content, str) else content
    try:
        _check_limits(source)
        node = yaml.compose(source, Loader=loader)
        return None if node is None else _plain(node)
    except _Refusal as error:
        raise AdvisorError(f"{path}: {error}.") from error
    except (yaml.YAMLError, UnicodeError) as error:
        raise AdvisorError(f"{path}: not valid YAML: {_cause(error, source)}.") from error


def _check_limits(source: bytes) -> None:
    """Measures the document from its events, which takes no recursion and expands nothing."""
    anchors: dict[str, tuple[int, int]] = {}  # The values under each finished anchor, and their depth.
    opened: list[list[Any]] = []  # Each open collection's anchor, the count before it, and the depth within it.
    count = 0
    for event in yaml.parse(source, Loader=LOADER):
        anchor, size, depth = None, 1, 0
        if isinstance(event, yaml.CollectionStartEvent):
            opened.append([event.anchor, count, 0])
            count += 1
        elif isinstance(event, yaml.CollectionEndEvent):
            anchor, before, inner = opened.pop()
            size, depth = count - before, inner + 1
        elif isinstance(event, yaml.AliasEvent):
            if event.anchor not in anchors:
                raise _Refusal(f"the alias `*{event.anchor}` is undefined or refers to itself", event)
            size, depth = anchors[event.anchor]
            count += size
        elif isinstance(event, yaml.ScalarEvent):
            anchor, size = event.anchor, 1 + len(event.value) // 100  # Long text is costly to repeat, too.
            count += size
        if anchor:
            anchors[anchor] = (size, depth)
        if opened:
            opened[-1][2] = max(opened[-1][2], depth)
        if len(opened) + depth > MAX_DEPTH:
            raise _Refusal(f"nesting is over the limit of {MAX_DEPTH} levels", event)
        if count > MAX_VALUES:
            raise _Refusal(f"with its aliases expanded, the file is over the limit of {MAX_VALUES:,} values", event)


def _plain(node: Any) -> Any:
    if isinstance(node, yaml.ScalarNode):
        return _scalar(node)
    if isinstance(node, yaml.MappingNode):
        return _mapping(node)
    items = [_plain(item) for item in node.value]
    if node.tag.endswith("multiarray.scalar"):
        return _numpy_scalar(node, items)
    if "python/object/apply:pathlib." in node.tag:
        return "/".join(map(str, items)).replace("//", "/", 1)
    return items


def _mapping(node: Any) -> dict[Any, Any]:
    merged: dict[Any, Any] = {}
    own: dict[Any, Any] = {}
    for key_node, value_node in node.value:
        key, value = _plain(key_node), _plain(value_node)
        if key_node.tag == _STANDARD + "merge":
            for source in value if isinstance(value, list) else [value]:
                if not isinstance(source, dict):
                    raise _Refusal("`<<` must be given a mapping", key_node)
                merged = {**source, **merged}
            continue
        if isinstance(key, (list, dict)):  # A dumped tuple.
            key = str(key)
            if len(key) > _MAX_KEY:  # Each key within a key doubles the escapes in its text.
                raise _Refusal(f"a key that is a list or a mapping is over {_MAX_KEY:,} characters", key_node)
        if key in own:
            raise _Refusal(f"the key `{key}` is given twice", key_node)
        own[key] = value
    return {**merged, **own}


def _scalar(node: Any) -> Any:
    kind = node.tag.replace(_STANDARD, "", 1)
    if kind.startswith("python/name:"):
        return kind.partition(":")[2]
    if kind == "str" and not node.style and _EXPONENT.fullmatch(node.value):
        kind = "float"
    if kind not in ("null", "bool", "int", "float") or len(node.value) > 200:
        return node.value
    constructor = yaml.constructor.SafeConstructor()
    try:
        return getattr(constructor, f"construct_yaml_{kind}")(node)
    except (ValueError, LookupError, OverflowError):
        return node.value


def _numpy_scalar(node: Any, items: list[Any]) -> Any:
    """Returns the number in a dumped numpy scalar, which is a dtype and its bytes."""
    try:
        data = yaml.constructor.SafeConstructor().construct_yaml_binary(node.value[1])
        return struct.unpack(_NUMPY_FORMATS[items[0]["args"][0]], data)[0]
    except (LookupError, TypeError, struct.error, yaml.YAMLError):
        return items


def _cause(error: Exception, source: bytes) -> str:
    if isinstance(error, yaml.reader.ReaderError):
        number = source.count(b"\n", 0, error.position) + 1
        return (
            f"line {number} has a control character, or the file's encoding is neither UTF-8 nor UTF-16 with a "
            "byte-order mark. Save it as plain text in UTF-8"
        )
    mark = getattr(error, "problem_mark", None)
    if mark is None:
        return str(error).partition("\n")[0]
    lines = source.splitlines()
    if re.match(rb" *\t", b"".join(lines[mark.line : mark.line + 1])):
        return f"line {mark.line + 1} is indented with a tab, which YAML forbids"
    for index in range(max(mark.line - 1, 0), mark.line + 1):  # The parser may stumble only on the next line.
        if _NO_BREAK_SPACE.match(b"".join(lines[index : index + 1])):
            return f"line {index + 1} has a no-break space, as in text from a web page. Type a plain space there"
    said = ", ".join(filter(None, (getattr(error, "context", None), getattr(error, "problem", None))))
    return f"line {mark.line + 1}: {said}"
