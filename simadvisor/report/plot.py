"""A small chart in SVG, whose lines are given in the units of its axes."""

from __future__ import annotations

import math
from typing import Callable, Iterable, Mapping, NamedTuple

from simadvisor.report.markup import Markup, tag

_WIDTH, _HEIGHT = 320, 180
_LEFT, _RIGHT, _TOP, _BOTTOM = 46, 306, 10, 146
_MOST_TICKS = 6


class Axis(NamedTuple):
    along: Callable[[float], float]  # Where a value lies, from 0 to 1.
    ticks: Mapping[float, str]


def linear(most: float, label: Callable[[float], str]) -> Axis:
    """Returns an axis from 0, with round ticks."""
    least = most / (_MOST_TICKS - 1)
    power = 10 ** math.floor(math.log10(least))
    step = next(power * factor for factor in (1, 2, 5, 10) if power * factor >= least * (1 - 1e-9))
    ticks = [step * number for number in range(int(most / step + 1e-9) + 1)]
    return Axis(lambda value: value / most, {tick: label(tick) for tick in ticks})


def logarithmic(low: float, high: float, in_bytes: bool = False) -> Axis:
    base = 4 if in_bytes else 10
    first, last = math.ceil(math.log(low, base) - 1e-9), math.floor(math.log(high, base) + 1e-9)
    ticks = [base**power for power in range(first, last + 1, (last - first) // _MOST_TICKS + 1)]
    return Axis(lambda value: math.log(max(value, low) / low, high / low), {one: short(one, in_bytes) for one in ticks})


def short(value: float, in_bytes: bool = False) -> str:
    """Returns "10k" or "16MiB"."""
    base, units = (1024, ("B", "KiB", "MiB", "GiB", "TiB", "PiB")) if in_bytes else (1000, ("", *"kMGTP"))
    power = max(power for power in range(len(units)) if base**power <= max(value, 1))
    return f"{value / base**power:g}{units[power]}"


class Plot:
    """`unit` is that of the x axis. The `kind` of a line is its class in the style sheet."""

    def __init__(self, x: Axis, y: Axis, unit: str) -> None:
        self._x = lambda value: round(_LEFT + min(x.along(value), 1) * (_RIGHT - _LEFT), 1)
        self._y = lambda value: round(_BOTTOM + min(y.along(value), 1) * (_TOP - _BOTTOM), 1)
        self._parts: list[Markup] = []
        for value, label in y.ticks.items():
            self.steps("grid", value)
            self._parts.append(tag("text", label, x=_LEFT - 4, y=self._y(value) + 3, text_anchor="end"))
        for value, label in x.ticks.items():
            self.upright("grid", value)
            self._parts.append(tag("text", label, x=self._x(value), y=_BOTTOM + 14, text_anchor="middle"))
        self._parts.append(tag("text", unit, x=(_LEFT + _RIGHT) // 2, y=_HEIGHT - 5, text_anchor="middle"))

    def steps(self, kind: str, start: float, points: Iterable[tuple[float, float]] = ()) -> None:
        """Draws a level line from side to side, which jumps to each of the points."""
        jumps = "".join(f"H{self._x(x)}V{self._y(y)}" for x, y in points)
        self._parts.append(tag("path", d=f"M{_LEFT} {self._y(start)}{jumps}H{_RIGHT}", class_=kind))

    def curve(self, kind: str, points: Iterable[tuple[float, float]]) -> None:
        pairs = " ".join(f"{self._x(x)},{self._y(y)}" for x, y in points)
        self._parts.append(tag("polyline", points=pairs, class_=kind))

    def upright(self, kind: str, x: float) -> None:
        self._parts.append(tag("path", d=f"M{self._x(x)} {_TOP}V{_BOTTOM}", class_=kind))

    def ring(self, x: float, y: float) -> None:
        self._parts.append(tag("circle", cx=self._x(x), cy=self._y(y), r=4, class_="crossing"))

    def figure(self, label: str, fact: str, id: str) -> Markup:
        chart = tag("svg", *self._parts, viewBox=f"0 0 {_WIDTH} {_HEIGHT}", role="img", aria_label=f"{label}: {fact}")
        return tag("figure", tag("figcaption", tag("b", label), f": {fact}"), chart, id=id)
