"""Builds HTML in which text is escaped unless it is already `Markup`."""

from __future__ import annotations

import html
import re
from typing import Iterable, Mapping, Sequence

from simadvisor.support.terminal import plain


class Markup(str):
    """HTML that this package wrote."""


def tag(name: str, /, *children: object, **attributes: object) -> Markup:
    """Returns an element. In an attribute's name, `_` stands for `-`, and a last one is dropped, as in `class_`."""
    listed = "".join(f' {key.rstrip("_").replace("_", "-")}="{_escaped(value)}"' for key, value in attributes.items())
    return Markup(f"<{name}{listed}>" + ("" if name in ("input", "meta") else f"{joined(children)}</{name}>"))


def joined(children: Iterable[object]) -> Markup:
    return Markup("".join(one if isinstance(one, Markup) else _escaped(one) for one in children))


def prose(text: str) -> Markup:
    """Sets what is between backticks as code."""
    return joined(tag("code", part) if index % 2 else part for index, part in enumerate(re.split("`([^`]*)`", text)))


def table(heads: Sequence[str], rows: Iterable[Sequence[object]], align: str, **attributes: object) -> Markup:
    """`align` has `<` or `>` for each column. On a phone, a wide table's rows become blocks that repeat the heads."""
    kinds = ["number" if side == ">" else "text" for side in align]
    head = tag("tr", *(tag("th", text, class_=kind, scope="col") for text, kind in zip(heads, kinds)))
    body = (
        tag("tr", *(tag("td", cell, class_=kind, data_head=text) for cell, kind, text in zip(row, kinds, heads)))
        for row in rows
    )
    width = "wide" if len(heads) > 3 else "narrow"
    return tag("table", tag("thead", head), tag("tbody", *body), class_=width, **attributes)


def definitions(terms: Mapping[str, str], **attributes: object) -> Markup:
    """Leaves out a term that has no text."""
    rows = (joined([tag("dt", term), tag("dd", prose(text))]) for term, text in terms.items() if text)
    return tag("dl", *rows, **attributes)


def section(title: str, *children: object) -> Markup:
    """Returns nothing if there is nothing to put under the title."""
    return tag("section", tag("h2", title), *children) if any(children) else Markup()


def _escaped(value: object) -> str:
    return html.escape(plain(str(value)))
