"""The page's account of a run: each buffer's peak, and a chart of how full it got over time."""

from __future__ import annotations

from simadvisor.report import live_text, phrases, verdict
from simadvisor.report.data import Data
from simadvisor.report.markup import Markup, section, table, tag
from simadvisor.report.plot import Plot, linear, short

_KEY = (
    "Each solid line is the most that a buffer has held so far, as a share of its last capacity. The dashed line "
    "is its capacity."
)
_OVERFLOW_KEY = " A ring marks where an overflow was first seen."
_DROPPED = "The engine drops what does not fit, so the physics is wrong from then on."


def during_the_run(data: Data) -> Markup:
    outcome, overflowed = live_text.outcome(data), verdict.overflowed(data)
    said = outcome[0].upper() + outcome[1:]
    style = "error" if overflowed or data["run"]["failure"] else ""
    parts = [tag("p", f"{said} {_DROPPED}" if overflowed else said, class_=style)]
    if data["run"]["blow_up"]:
        parts.append(tag("p", live_text.BLOWN_UP, class_="error"))
    if live_text.has_peaks(data):
        rows = []
        for name, use in data["observed"].items():
            *cells, used = live_text.peak_row(name, use)
            rows.append([*cells, tag("span", used, class_="status overflow" if name in overflowed else "")])
        uses = sorted(data["observed"].items(), key=lambda item: -live_text.share(item[1]))
        parts += [
            table([head.capitalize() for head in live_text.PEAK_HEADS], rows, "<>>>>", id="observed"),
            tag("p", _KEY + (_OVERFLOW_KEY if any(use["overflows"] for _, use in uses) else ""), class_="quiet"),
            tag("div", *(_chart(name, use, data["run"]) for name, use in uses if use["peak"]), class_="charts"),
        ]
    memory = live_text.memory_used(data)
    return section("During the run", *parts, _events(data), tag("p", memory) if memory else "")


def _events(data: Data) -> Markup:
    """Lists each overflow and growth, in their order."""
    events = []
    for name, use in data["observed"].items():
        events += [(one, name, "overflowed") for one in use["overflows"]]
        events += [
            (one, name, f"went {live_text.resized(name, one)} in {one['seconds']:.1f} s") for one in use["grown"]
        ]
    events.sort(key=lambda event: (event[0]["step"], "to" in event[0]))
    rows = [(f"{one['step']:,}", f"{one['time']:,.1f} s", phrases.LABELS[name], what) for one, name, what in events]
    return table(("Step", "Time", "Buffer", "What happened"), rows, ">><<", id="events") if rows else Markup()


def _chart(name: str, use: Data, run: Data) -> Markup:
    capacity, end = max(use["capacity"], 1), max(run["seconds"], 1)
    top = max(use["peak"], capacity, *(one["from"] for one in use["grown"])) / capacity
    unit, seconds = ("seconds", 1) if end < 300 else ("minutes", 60) if end < 5 * 3600 else ("hours", 3600)
    shares = linear(top, lambda share: f"{share:.0%}" if top < 10 else f"{short(share)}\N{MULTIPLICATION SIGN}")
    plot = Plot(linear(end / seconds, "{:g}".format), shares, unit)
    first = use["grown"][0]["from"] if use["grown"] else capacity
    plot.steps("current", first / capacity, [(one["time"] / seconds, one["to"] / capacity) for one in use["grown"]])
    plot.steps("expected", 0, [(one["time"] / seconds, one["peak"] / capacity) for one in use["history"]])
    for one in use["overflows"]:
        then = next((later["from"] for later in use["grown"] if later["step"] >= one["step"]), capacity)
        plot.ring(one["time"] / seconds, then / capacity)
    fact = f"{live_text.used(use)} at its peak"
    if use["overflowed"] and use["peak"] > capacity:
        fact = f"overflowed by step {use['overflowed']['step']:,}"
    return plot.figure(phrases.LABELS[name], fact, id=f"use-{name}")
