"""XML as robot tools accept it, within limits. Needs no numpy."""

from __future__ import annotations

import contextlib
import math
import re
from pathlib import Path
from typing import Sequence
from xml.etree.ElementTree import Element, TreeBuilder
from xml.parsers import expat

from simadvisor.errors import AdvisorError
from simadvisor.scene.assets import limits
from simadvisor.support.files import encoding_of, read_bytes, read_text

# URDF's and MuJoCo's parsers allow `--` in a comment, and a comment before the declaration; expat allows neither.
_SKIPPED = re.compile(r"<!--.*?(?:-->|\Z)|<\?xml\s.*?(?:\?>|\Z)", re.DOTALL)
_DECLARED = re.compile(rb"""(?:\s|<!--(?:(?!-->).)*-->)*(<\?xml)\s[^>]*?encoding\s*=\s*["']([\w.:-]+)""", re.DOTALL)


def decode(path: Path, limit: int = limits.XML_BYTES) -> str:
    """Returns a file's text by its byte-order mark or its declaration, with U+FFFD for bytes that do not fit."""
    data = read_bytes(path, limit)
    encoding, declared = encoding_of(data), _DECLARED.match(data)
    with contextlib.suppress(LookupError, ValueError):  # Many files declare "ANSI", or UTF-16 in single bytes.
        if declared and declared[1].decode(declared[2].decode()) == "<?xml":
            encoding = declared[2].decode()
    return data.decode(encoding, errors="replace").replace("\r\n", "\n")


def check_encoding(path: Path) -> None:
    """Refuses a file whose names `parse` can only guess, which will do to count its shapes but not to copy it."""
    before, unfit, _ = _without_comments(decode(path)).partition("\ufffd")
    if unfit:
        line = before.count("\n") + 1
        raise AdvisorError(
            f"{path}: line {line} is not in the encoding that the file declares, or in UTF-8 if it declares none, so "
            'a copy would garble it. Name the right one in its first line, as in <?xml version="1.0" encoding="GBK"?>.'
        )


def _without_comments(text: str) -> str:
    return _SKIPPED.sub(lambda match: "\n" * match[0].count("\n"), text)


def parse(path: Path, limit: int = limits.XML_BYTES) -> Element:
    """Returns the root element. Namespaces are not resolved, so an undeclared prefix is no fault."""
    text = _without_comments(decode(path, limit))
    text = _without_comments(read_text(path, limit)) if "\ufffd" in text else text
    if not text.strip():
        raise AdvisorError(f"{path}: is empty.")
    builder, parser = TreeBuilder(), expat.ParserCreate()
    uses = text.count("&")
    depth = count = 0

    def start(tag: str, attributes: dict[str, str]) -> None:
        nonlocal depth, count
        depth, count = depth + 1, count + 1
        if depth > limits.NESTING:
            raise AdvisorError(f"{path}: elements are nested over the limit of {limits.NESTING} deep.")
        if count > limits.XML_ELEMENTS:
            raise AdvisorError(f"{path}: over the limit of {limits.XML_ELEMENTS:,} XML elements.")
        builder.start(tag, attributes)

    def end(tag: str) -> None:
        nonlocal depth
        depth -= 1
        builder.end(tag)

    def entity(name: str, is_parameter: bool, value: str | None, *_: object) -> None:
        if is_parameter or value is None or "&" in value or uses * len(value) > limits.XML_ENTITY_BYTES:
            raise AdvisorError(
                f"{path}: the XML entity `{name}` is over the limit: entities must be short, plain text "
                "that names no file and no other entity."
            )

    parser.buffer_text = parser.specified_attributes = True
    parser.StartElementHandler, parser.EndElementHandler = start, end
    parser.CharacterDataHandler, parser.EntityDeclHandler = builder.data, entity
    try:
        parser.Parse(text, True)
    except expat.ExpatError as error:
        raise AdvisorError(f"{path}: not well-formed XML: {error}.") from error
    return builder.close()


def numbers(
    element: Element | None, name: str, default: Sequence[float], what: str, least: int | None = None
) -> tuple[float, ...]:
    """Returns an attribute's numbers, as many as `default` has.

    Args:
        element: None gives the default, as an absent attribute does.
        name: The attribute.
        default: A NaN in it marks a number that must be given.
        what: Names the file and the link or body, in an error.
        least: The fewest numbers that will do, if fewer than all; the default supplies the rest.
    """
    text = "" if element is None else element.get(name, "")
    place = f"{what}: `{name}` of <{'' if element is None else element.tag}>"
    try:
        given = [float(word) for word in text.split()]
    except ValueError:
        given = [math.nan]
    if any(map(math.isnan, given)) or (given and not (least or len(default)) <= len(given) <= len(default)):
        expected = "a number" if len(default) == 1 else f"{len(default)} numbers with spaces between them"
        raise AdvisorError(f"{place} must be {expected}, but is `{text[:80]}`.")
    result = (*given, *default[len(given) :])
    if any(map(math.isnan, result)):
        raise AdvisorError(f"{place} is {'too short' if given else 'missing'}.")
    return result


def number(element: Element | None, name: str, default: float, what: str) -> float:
    return numbers(element, name, (default,), what)[0]
