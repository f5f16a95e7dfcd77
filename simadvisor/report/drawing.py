"""One env's collision shapes as SVG, each shaded by its part's share of one buffer's demand."""

from __future__ import annotations

import math
from collections import defaultdict
from itertools import permutations
from typing import Iterator, Mapping, NamedTuple, Sequence, Tuple

from simadvisor.report import phrases
from simadvisor.report.data import Data
from simadvisor.report.markup import Markup, tag
from simadvisor.support.findings import leaf

Point = Tuple[int, int]

_SHADES = 5  # They differ in lightness, so the picture reads without colour.
_NUMBERED = 5
_MARGIN = 30
_LINE = 70  # The room for one number.
_STAND_INS = "A dashed box marks a robot or object whose file was not read."


class _Part(NamedTuple):
    """A link, or a whole actor where the demand is not known link by link."""

    actor: str
    link: str | None
    name: str
    share: float


def shapes(data: Data, buffer: str | None) -> Markup:
    """The shares and names are those of the buffer's bars."""
    profiled = {row["name"] for row in data["assets"] if row["source"] in ("profile", "guess")}
    if all(shape["actor"] in profiled for shape in data["picture"]):
        return Markup()
    sources = data["sources"][buffer] if buffer else {"by_actor": [], "by_link": []}
    parts = _parts(data["picture"], sources, profiled)
    most = max(part.share for part in parts)
    # Busy parts are drawn over the others, or fingers would be hidden by their hand.
    layers = sorted(zip(data["picture"], parts), key=lambda pair: _shade(pair[1].share, most))
    drawn = [_shape(shape, part, _shade(part.share, most), part.actor in profiled) for shape, part in layers]
    outlines: dict[_Part, list[list[Point]]] = defaultdict(list)
    for shape, part in layers:
        outlines[part].append([(int(x), int(y)) for x, y in (pair.split(",") for pair in shape["outline"].split())])
    busiest = _busiest(outlines, sources)
    grown = max(shape["radius"] for shape in data["picture"]) + _MARGIN
    corners = (point for row in outlines.values() for outline in row for point in outline)
    right, bottom = (max(axis) + grown for axis in zip(*corners))
    bottom = max(bottom, len(busiest) * _LINE)
    spots = [_spot(outlines[part]) for part in busiest]
    at_left = bool(spots) and _mean(spots)[0] < right / 2
    drawn += _numbers(spots, -_MARGIN if at_left else right, bottom)
    box = f"{-_MARGIN - _LINE * at_left} {-_MARGIN} {right + _MARGIN + _LINE} {bottom + _MARGIN}"
    image = tag("svg", *drawn, viewBox=box, role="img", aria_label="The collision shapes of one env")
    note = tag("p", _STAND_INS, class_="quiet") if profiled else ""
    return tag("figure", image, tag("figcaption", *_key(buffer, busiest), note), id="picture")


def _parts(picture: Sequence[Data], sources: Data, profiled: set[str]) -> list[_Part]:
    """Returns the part that each shape belongs to."""
    actors = {row["actor"]: row["share"] for row in sources["by_actor"]}
    named = zip(sources["by_link"], phrases.link_names(sources["by_link"]))
    links = {(row["actor"], row["link"]): (name, row["share"]) for row, name in named}
    return [
        _Part(actor, link, *links.get((actor, link), (leaf(link), 0.0)))
        if links and actor not in profiled
        else _Part(actor, None, actor, actors.get(actor, 0.0))
        for actor, link in ((shape["actor"], shape["link"]) for shape in picture)
    ]


def _busiest(parts: Mapping[_Part, object], sources: Data) -> list[_Part]:
    """Equal shares keep the order of the bars."""
    order = [(row["actor"], row.get("link")) for row in (*sources["by_link"], *sources["by_actor"])]
    shared = [part for part in parts if part.share]
    return sorted(shared, key=lambda part: (-part.share, order.index((part.actor, part.link))))[:_NUMBERED]


def _shade(share: float, most: float) -> int:
    return round((_SHADES - 1) * share / (most or 1))


def _key(buffer: str | None, busiest: Sequence[_Part]) -> list[Markup]:
    if not buffer or not busiest:
        return [tag("p", "One env as it starts. None of its own parts has a large share of the demand.")]
    swatches = (tag("span", class_=f"swatch shade{shade}") for shade in range(_SHADES))
    return [
        tag("p", "One env as it starts, coloured by each part's share of the ", tag("b", phrases.LABELS[buffer]), "."),
        tag("p", "0% ", *swatches, f"{busiest[0].share:.0%}"),
        tag("ol", *(tag("li", f"{part.name}: {part.share:.0%}") for part in busiest)),
    ]


def _shape(shape: Data, part: _Part, shade: int, stand_in: bool) -> Markup:
    """A stroke with round joins grows an outline by its radius, which makes spheres and capsules."""
    edge, face = (
        tag("path", d=f"M{shape['outline']}Z", class_=name, stroke_width=2 * shape["radius"] + width)
        for name, width in (("edge", 4), ("face", 0))
    )
    title = tag("title", f"{part.name}: {f'{part.share:.0%}' if part.share else 'under 1%'}")
    return tag("g", title, edge, face, class_=f"shade{shade}" + (" stand-in" if stand_in else ""))


def _spot(outlines: Sequence[Sequence[Point]]) -> Point:
    """Returns a point on one of a part's shapes, near its middle, which may itself be in a hollow."""
    middles = [_mean(outline) for outline in outlines]
    middle = _mean(middles)
    return min(middles, key=lambda point: math.dist(point, middle))


def _mean(points: Sequence[Point]) -> Point:
    return sum(x for x, _ in points) // len(points), sum(y for _, y in points) // len(points)


def _numbers(spots: Sequence[Point], side: int, bottom: int) -> Iterator[Markup]:
    """Numbers the spots in a column at `side`. Each line has a rim of the paper's colour, to show on any shade."""
    levels: list[int] = []
    for place, y in enumerate(sorted(y for _, y in spots)):
        levels.append(max(min(y, bottom - (len(spots) - place) * _LINE), levels[-1] + _LINE if levels else 0))

    def length(order: Sequence[int]) -> float:
        return sum(math.dist(spot, (side, level)) for spot, level in zip(spots, order))

    # No two lines cross when they are as short as can be.
    for number, ((x, y), level) in enumerate(zip(spots, min(permutations(levels), key=length)), 1):
        lines = (tag("path", d=f"M{x},{y} {side},{level}", class_=name) for name in ("rim", "leader"))
        mark = tag("text", number, x=side + (_MARGIN if side > 0 else -_MARGIN), y=level, class_="mark")
        yield tag("g", *lines, tag("circle", cx=x, cy=y, r=10, class_="end"), mark, class_="pointer")
