"""The page's account of a run: each buffer's peak, and a chart of how full it got over time."""

from __future__ import annotations

from simadvisor.report import live_text, phrases
from simadvisor.report.data import Data
from simadvisor.report.markup import Markup, joined, section, table, tag
from simadvisor.support import shell

_WIDTH, _HEIGHT = 320, 150
_LEFT, _RIGHT, _TOP, _BOTTOM = 46, 300, 10, 116


def during_the_run(data: Data) -> Markup:
    if not data.get("observed"):
        return Markup()
    outcome = live_text.outcome(data)
    overflowed = [use["overflowed"] for use in data["observed"].values() if use["overflowed"]]
    cures = [shell.override(one["override"]) for one in overflowed if one["override"]]
    parts = [tag("p", outcome[0].upper() + outcome[1:], class_="error" if overflowed else "")]
    parts += [tag("pre", cure) for cure in cures]
    if live_text.has_peaks(data):
        heads, rows = live_text.peak_rows(data)
        charts = [_chart(name, use, data["run"]) for name, use in data["observed"].items() if use["peak"]]
        parts.append(table([head.capitalize() for head in heads], rows, "<>>>>", id="observed"))
        parts.append(tag("p", "Each chart has the peak so far, as a share of the dashed capacity.", class_="quiet"))
        parts.append(tag("div", *charts, class_="charts"))
    return section("During the run", *parts, tag("p", live_text.memory_used(data)))


def _chart(name: str, use: Data, run: Data) -> Markup:
    capacity, end = max(use["capacity"], 1), max(run["seconds"], 1)
    top = max(use["peak"] / capacity, 1.0)

    def x(seconds: float) -> float:
        return round(_LEFT + (_RIGHT - _LEFT) * min(seconds / end, 1), 1)

    def y(share: float) -> float:
        return round(_BOTTOM - (_BOTTOM - _TOP) * share / top, 1)

    steps = "".join(f"H{x(point['time'])}V{y(point['peak'] / capacity)}" for point in use["history"])
    unit, seconds = ("seconds", 1) if end < 300 else ("minutes", 60) if end < 5 * 3600 else ("hours", 3600)
    parts = []
    for share in (0, 0.5, 1):
        parts.append(tag("path", d=f"M{_LEFT} {y(share * top)}H{_RIGHT}", class_="grid"))
        parts.append(tag("text", f"{share * top:.0%}", x=_LEFT - 4, y=y(share * top) + 3, text_anchor="end"))
        parts.append(
            tag("text", f"{share * end / seconds:.3g}", x=x(share * end), y=_BOTTOM + 14, text_anchor="middle")
        )
    parts.append(tag("text", unit, x=(_LEFT + _RIGHT) // 2, y=_HEIGHT - 5, text_anchor="middle"))
    parts.append(tag("path", d=f"M{_LEFT} {y(1)}H{_RIGHT}", class_="current"))
    parts.append(tag("path", d=f"M{_LEFT} {_BOTTOM}{steps}H{_RIGHT}", class_="expected"))
    label, fact = phrases.LABELS[name], f"{use['peak'] / capacity:.0%} full at most"
    if use["overflowed"]:
        fact = f"overflowed by step {use['overflowed']['step']:,}"
        parts.append(tag("circle", cx=x(use["overflowed"]["time"]), cy=y(1), r=4, class_="crossing"))
    chart = tag("svg", joined(parts), viewBox=f"0 0 {_WIDTH} {_HEIGHT}", role="img", aria_label=f"{label}: {fact}")
    return tag("figure", tag("figcaption", tag("b", label), f": {fact}"), chart, id=f"use-{name}")
