"""Each buffer's demand against the env count, as SVG on logarithmic axes."""

from __future__ import annotations

import math
from typing import Iterator, NamedTuple

from simadvisor.report import phrases
from simadvisor.report.data import Data
from simadvisor.report.markup import Markup, joined, tag

_WIDTH, _HEIGHT = 320, 180
_LEFT, _RIGHT, _TOP, _BOTTOM = 46, 306, 10, 146
_MOST_TICKS = 6
_RING = "A ring marks the env count at which a buffer is full as configured. The most envs, above, may be fewer."
_LINES = {
    "expected": "expected peak",
    "recommended": "recommended",
    "current": "current capacity",
    "planned": "new value",
    "requested": "envs asked for",
}


class _Axis(NamedTuple):
    low: float
    high: float
    start: float  # In the picture.
    end: float

    def at(self, value: float) -> float:
        share = math.log(max(value, self.low) / self.low) / math.log(self.high / self.low)
        return round(self.start + min(share, 1) * (self.end - self.start), 1)

    def ticks(self, base: int) -> list[int]:
        first, last = math.ceil(math.log(self.low, base) - 1e-9), math.floor(math.log(self.high, base) + 1e-9)
        return [base**power for power in range(first, last + 1, (last - first) // _MOST_TICKS + 1)]


def demand(data: Data) -> Markup:
    """Returns a legend, and a chart for each buffer that the scene uses."""
    curves = data["curves"]
    marks = [data["num_envs"]["planned"], *(one["max_envs"] for one in data["buffers"].values() if one["max_envs"])]
    first = max(index for index, count in enumerate(curves["num_envs"]) if count <= max(min(marks) / 8, 1))
    used = [name for name in data["buffers"] if curves["expected"][name][-1]]
    unused = [phrases.LABELS[name] for name in data["buffers"] if name not in used]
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
    x, y = _Axis(counts[0], counts[-1], _LEFT, _RIGHT), _Axis(max(min(values) / 2, 1), 2 * max(values), _BOTTOM, _TOP)
    parts = list(_grid(x, y, buffer["unit"] == "bytes"))
    parts += [tag("path", d=f"M{_LEFT} {y.at(value)}H{_RIGHT}", class_=kind) for kind, value in levels.items()]
    parts += [
        tag("polyline", points=" ".join(f"{x.at(n)},{y.at(value)}" for n, value in zip(counts, row)), class_=kind)
        for kind, row in series.items()
    ]
    parts.append(tag("path", d=f"M{x.at(data['num_envs']['requested'])} {_TOP}V{_BOTTOM}", class_="requested"))
    most = buffer["max_envs"]
    if most and most <= x.high:
        parts.append(tag("circle", cx=x.at(most), cy=y.at(levels["current"]), r=4, class_="crossing"))
    fact = "never full" if most is None else f"full at {most:,} envs" if most else "too small for one env"
    label = phrases.LABELS[name]
    chart = tag("svg", *parts, viewBox=f"0 0 {_WIDTH} {_HEIGHT}", role="img", aria_label=f"{label}: {fact}")
    return tag("figure", tag("figcaption", tag("b", label), f": {fact}"), chart, id=f"chart-{name}")


def _grid(x: _Axis, y: _Axis, in_bytes: bool) -> Iterator[Markup]:
    for value in x.ticks(10):
        yield tag("path", d=f"M{x.at(value)} {_TOP}V{_BOTTOM}", class_="grid")
        yield tag("text", _short(value, 1000), x=x.at(value), y=_BOTTOM + 14, text_anchor="middle")
    for value in y.ticks(4 if in_bytes else 10):
        yield tag("path", d=f"M{_LEFT} {y.at(value)}H{_RIGHT}", class_="grid")
        label = _short(value, 1024 if in_bytes else 1000)
        yield tag("text", label, x=_LEFT - 4, y=y.at(value) + 3, text_anchor="end")
    yield tag("text", "envs", x=(_LEFT + _RIGHT) // 2, y=_HEIGHT - 5, text_anchor="middle")


def _short(value: int, base: int) -> str:
    """Returns "10k" or "16MiB"."""
    units = ("", "k", "M", "G", "T", "P") if base == 1000 else ("B", "KiB", "MiB", "GiB", "TiB", "PiB")
    power = max(power for power in range(len(units)) if base**power <= value)
    return f"{value // base**power}{units[power]}"
