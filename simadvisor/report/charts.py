"""The page's pictures of the estimate, all of which read without colour.

They are bars of the memory and of the shares of the demand, a drawing of one env, and a chart of each buffer's demand.
"""

from __future__ import annotations

import math
from collections import defaultdict
from itertools import permutations
from typing import Iterator, Mapping, NamedTuple, Sequence, Tuple

from simadvisor.engines import BUFFERS
from simadvisor.report import phrases
from simadvisor.report.data import Data
from simadvisor.report.markup import Markup, joined, table, tag
from simadvisor.report.plot import Plot, logarithmic
from simadvisor.support.notes import leaf
from simadvisor.support.units import format_size

Point = Tuple[int, int]

# The bars.
_MEMORY_PARTS = {
    "buffers": "The engine's buffers",
    "scene": "The envs in the engine",
    "context": "CUDA itself",
    "host": "The simulator's application (assumed)",
    "learner": "Learner (assumed)",
    "cameras": "Cameras (assumed)",
}
_MOST_BARS = 6

# The drawing.
_SHADES = 5  # They differ in lightness, so the picture reads without colour.
_NUMBERED = 5
_MARGIN = 30
_ROW = 70  # The room for one number.
_STAND_INS = "A dashed box marks a robot or object whose file was not read."

# The charts.
_RING = "A ring marks the env count at which a buffer is full as configured. The most envs, above, may be fewer."
_LINES = {
    "expected": "expected peak",
    "recommended": "recommended",
    "current": "current capacity",
    "planned": "new value",
    "requested": "envs asked for",
}


def memory(data: Data) -> Markup:
    """Returns a stacked bar before and after the plan, and their figures."""
    both, gpu = (data["memory"]["current"], data["memory"]["planned"]), data["gpu"]
    scale = max(*(one["total_device"] for one in both), gpu["total"] if gpu else 0)
    parts = [name for name in _MEMORY_PARTS if any(one[name] for one in both)]
    limit = tag("span", class_="budget", style=f"left:{gpu['budget'] / scale:.2%}") if gpu else ""
    bars = []
    for one, when, count in zip(both, ("As configured", "As planned"), ("requested", "planned")):
        pieces = (tag("span", class_=f"part {name}", style=f"width:{one[name] / scale:.2%}") for name in parts)
        caption = f"{when}, {data['num_envs'][count]:,} envs: {format_size(one['total_device'])}"
        bars += [tag("p", caption, class_="caption"), tag("div", *pieces, limit, class_="stack", aria_hidden="true")]
    if gpu:
        note = f"The upright line is what a run may use: {format_size(gpu['budget'])} of {phrases.card(gpu)}."
        bars.append(tag("p", note, class_="quiet"))
    labels = {name: joined([tag("span", class_=f"swatch part {name}"), _MEMORY_PARTS[name]]) for name in parts}
    rows = [
        (label, *(format_size(one[name]) for one in both))
        for name, label in {**labels, "total_device": tag("b", "All VRAM"), "pinned": "Pinned RAM"}.items()
        if both[0][name] or both[1][name]
    ]
    return joined([*bars, table(("Part", "Configured", "Planned"), rows, "<>>")])


def shares(data: Data) -> Markup:
    """Returns bars for each buffer's sources. Those of the buffer at fault are open, and have the picture."""
    pressed, blocks = phrases.pressed_buffer(data), []
    for name in sorted(data["sources"], key=lambda name: name != pressed):
        columns = [
            tag("div", tag("h3", f"By {by}"), *(_bar(*row) for row in rows[:_MOST_BARS]))
            for by, rows in phrases.shares(data["sources"][name]).items()
        ]
        parts: list[str] = [tag("summary", phrases.LABELS[name]), tag("p", BUFFERS[name].holds, class_="quiet")]
        parts += [tag("div", *columns, class_="columns"), _drawing(data, name) if name == pressed else ""]
        blocks.append(tag("details", *parts, **({"open": ""} if name == pressed else {})))
    return joined(blocks) if blocks else _drawing(data, None)


def _bar(name: str, share: float) -> Markup:
    return tag("p", tag("span", name), tag("b", f"{share:.0%}"), class_="share", style=f"--share:{share:.1%}")


class _Part(NamedTuple):
    """A link, or a whole actor where the demand is not known link by link."""

    actor: str
    link: str | None
    name: str
    share: float


def _drawing(data: Data, buffer: str | None) -> Markup:
    """Draws one env's collision shapes, each shaded by its part's share in the bars of this buffer."""
    profiled = {row["name"] for row in data["assets"] if row["source"] in ("profile", "guess")}
    if all(shape["actor"] in profiled for shape in data["picture"]):
        return Markup()
    sources = data["sources"][buffer] if buffer else {"by_actor": [], "by_link": []}
    parts = _parts(data["picture"], sources, profiled)
    most = max(part.share for part in parts)
    outlines: dict[_Part, list[list[Point]]] = defaultdict(list)
    for shape, part in zip(data["picture"], parts):
        outlines[part].append([(int(x), int(y)) for x, y in (pair.split(",") for pair in shape["outline"].split())])
    # Busy parts are drawn over the others, and the smallest last, or a drawer would hide what is in it.
    depths = {part: _extent(row) if _shade(part.share, most) else math.inf for part, row in outlines.items()}
    layers = sorted(zip(data["picture"], parts), key=lambda pair: -depths[pair[1]])
    drawn = [_shape(shape, part, _shade(part.share, most), part.actor in profiled) for shape, part in layers]
    busiest = _busiest(outlines, sources)
    grown = max(shape["radius"] for shape in data["picture"]) + _MARGIN
    corners = (point for row in outlines.values() for outline in row for point in outline)
    right, bottom = (max(axis) + grown for axis in zip(*corners))
    bottom = max(bottom, len(busiest) * _ROW)
    spots = [_spot(outlines[part]) for part in busiest]
    at_left = bool(spots) and _mean(spots)[0] < right / 2
    drawn += _numbers(spots, -_MARGIN if at_left else right, bottom)
    box = f"{-_MARGIN - _ROW * at_left} {-_MARGIN} {right + _MARGIN + _ROW} {bottom + _MARGIN}"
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
    bars = [(row["actor"], row.get("link")) for row in (*sources["by_link"], *sources["by_actor"])]
    shared = [part for part in parts if part.share]
    return sorted(shared, key=lambda part: (-part.share, bars.index((part.actor, part.link))))[:_NUMBERED]


def _extent(outlines: Sequence[Sequence[Point]]) -> int:
    return sum(max(axis) - min(axis) for axis in zip(*(point for outline in outlines for point in outline)))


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
        levels.append(max(min(y, bottom - (len(spots) - place) * _ROW), levels[-1] + _ROW if levels else 0))

    def length(heights: Sequence[int]) -> float:
        return sum(math.dist(spot, (side, level)) for spot, level in zip(spots, heights))

    # No two lines cross when they are as short as can be.
    for number, ((x, y), level) in enumerate(zip(spots, min(permutations(levels), key=length)), 1):
        lines = (tag("path", d=f"M{x},{y} {side},{level}", class_=name) for name in ("rim", "leader"))
        mark = tag("text", number, x=side + (_MARGIN if side > 0 else -_MARGIN), y=level, class_="mark")
        yield tag("g", *lines, tag("circle", cx=x, cy=y, r=10, class_="end"), mark, class_="pointer")


def demand(data: Data) -> Markup:
    """Returns a legend, and a chart for each buffer that the scene uses."""
    curves = data["curves"]
    marks = [data["num_envs"]["planned"], *(one["max_envs"] for one in data["buffers"].values() if one["max_envs"])]
    first = max(index for index, count in enumerate(curves["num_envs"]) if count <= max(min(marks) / 8, 1))
    used = [name for name in data["buffers"] if curves["expected"][name][-1]]
    measured = [name for name, one in data["buffers"].items() if one["status"] != "unmeasured"]
    unused = [phrases.LABELS[name] for name in measured if name not in used]
    keys = [
        tag("li", tag("svg", tag("path", d="M0 5H28", class_=name), viewBox="0 0 28 10", aria_hidden="true"), text)
        for name, text in _LINES.items()
    ]
    return joined(
        [
            tag("p", f"{_RING} {phrases.rounding(data)}", id="rounding") if used else "",
            tag("ul", *keys, class_="legend") if used else "",
            tag("div", *(_chart(data, name, first) for name in used), class_="charts"),
            tag("p", f"No demand is expected on: {', '.join(unused)}.", class_="quiet") if unused else "",
        ]
    )


def _chart(data: Data, name: str, first: int) -> Markup:
    buffer, counts = data["buffers"][name], data["curves"]["num_envs"][first:]
    series = {kind: data["curves"][kind][name][first:] for kind in ("recommended", "expected")}
    levels = {kind: buffer[kind] % (buffer["limit"] + 1) for kind in ("planned", "current")}
    if levels["planned"] == levels["current"]:
        del levels["planned"]
    values = [value for value in (*series["expected"], *series["recommended"], *levels.values()) if value]
    low, in_bytes = max(min(values) / 2, 1), buffer["unit"] == "bytes"
    plot = Plot(logarithmic(counts[0], counts[-1]), logarithmic(low, 2 * max(values), in_bytes), "envs")
    for kind, value in levels.items():
        plot.steps(kind, value)
    for kind, row in series.items():
        plot.curve(kind, zip(counts, row))
    plot.upright("requested", data["num_envs"]["requested"])
    most = buffer["max_envs"]
    if most and most <= counts[-1]:
        plot.ring(most, levels["current"])
    fact = "never full" if most is None else f"full at {most:,} envs" if most else "too small for one env"
    return plot.figure(phrases.LABELS[name], fact, id=f"chart-{name}")
