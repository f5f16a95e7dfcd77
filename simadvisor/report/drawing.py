"""One env's collision shapes as SVG, each shaded by its link's share of the demand."""

from __future__ import annotations

from collections import defaultdict
from typing import Iterator, Mapping, Sequence, Tuple

from simadvisor.findings.model import leaf
from simadvisor.report.data import Data
from simadvisor.report.markup import Markup, tag

Link = Tuple[str, str]  # An actor, and a link of it.

_SHADES = 5  # They differ in lightness, so the picture reads without colour.
_NUMBERED = 5
_MARGIN = 30
_LINE = 60  # The room for one number.
_STAND_INS = "A dashed box marks an actor whose file was not read. Its demand is left out of these shares."


def shapes(data: Data) -> Markup:
    if not data["picture"]:
        return Markup()
    totals: dict[Link, float] = defaultdict(float)
    corners: dict[Link, list[tuple[int, int]]] = defaultdict(list)
    for shape in data["picture"]:
        totals[_link(shape)] += shape["share"]
        pairs = (pair.split(",") for pair in shape["outline"].split())
        corners[_link(shape)] += [(int(x), int(y)) for x, y in pairs]
    most = max(totals.values())
    shades = {link: round((_SHADES - 1) * share / (most or 1)) for link, share in totals.items()}
    profiled = {row["name"] for row in data["assets"] if row["source"] in ("profile", "guess")}
    # Busy links are drawn over the others, or fingers would be hidden by their hand.
    drawn = [
        _shape(shape, totals[link], "stand-in" if shape["actor"] in profiled else f"shade{shades[link]}")
        for shape in sorted(data["picture"], key=lambda shape: shades[_link(shape)])
        for link in [_link(shape)]
    ]
    busiest = [link for link in sorted(totals, key=lambda link: -totals[link]) if totals[link]][:_NUMBERED]
    grown = max(shape["radius"] for shape in data["picture"]) + _MARGIN
    right, bottom = (max(axis) + grown for axis in zip(*(point for row in corners.values() for point in row)))
    box = f"{-_MARGIN} {-_MARGIN} {right + _MARGIN + _LINE} {max(bottom, _NUMBERED * _LINE) + _MARGIN}"
    drawn += _numbers(busiest, corners, right, bottom)
    caption = [
        tag("p", "One env at spawn. Each link's share of the contacts and shape pairs:"),
        tag("p", "0% ", *(tag("span", class_=f"swatch shade{shade}") for shade in range(_SHADES)), f"{most:.0%}"),
        tag("ol", *(tag("li", f"{_name(link)}: {totals[link]:.0%}") for link in busiest)),
        tag("p", _STAND_INS, class_="quiet") if profiled else "",
    ]
    image = tag("svg", *drawn, viewBox=box, role="img", aria_label="The collision shapes of one env")
    return tag("figure", image, tag("figcaption", *caption), id="picture")


def _shape(shape: Data, share: float, style: str) -> Markup:
    """A stroke with round joins grows an outline by its radius, which makes spheres and capsules."""
    edge, face = (
        tag("path", d=f"M{shape['outline']}Z", class_=name, stroke_width=2 * shape["radius"] + width)
        for name, width in (("edge", 4), ("face", 0))
    )
    return tag("g", tag("title", f"{_name(_link(shape))}: {share:.1%}"), edge, face, class_=style)


def _numbers(
    links: Sequence[Link], corners: Mapping[Link, Sequence[tuple[int, int]]], right: int, bottom: int
) -> Iterator[Markup]:
    """Numbers the links in a column at the right, each with a line to its middle."""
    middles = [[sum(axis) // len(axis) for axis in zip(*corners[link])] for link in links]
    last = 0
    for place, (number, (x, y)) in enumerate(sorted(enumerate(middles, 1), key=lambda row: row[1][1])):
        level = max(min(y, bottom - (len(links) - place) * _LINE), last + _LINE * bool(place))
        yield tag("path", d=f"M{x},{y} {right},{level}", class_="leader")
        yield tag("text", number, x=right + 8, y=level, class_="mark")
        last = level


def _link(shape: Data) -> Link:
    return shape["actor"], shape["link"]


def _name(link: Link) -> str:
    return " / ".join(dict.fromkeys(filter(None, (link[0], leaf(link[1])))))
