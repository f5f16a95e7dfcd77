"""The page's bars: memory before and after, and shares of the demand. They read without colour."""

from __future__ import annotations

from simadvisor.engines import BUFFERS
from simadvisor.report import drawing, phrases
from simadvisor.report.data import Data
from simadvisor.report.markup import Markup, joined, table, tag
from simadvisor.support.units import format_size

_MEMORY_PARTS = {
    "buffers": "PhysX's buffers",
    "scene": "The envs in PhysX",
    "context": "CUDA itself",
    "host": "The simulator's application (assumed)",
    "learner": "Learner (assumed)",
    "cameras": "Cameras (assumed)",
}
_MOST_BARS = 6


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
        parts += [tag("div", *columns, class_="columns"), drawing.shapes(data, name) if name == pressed else ""]
        blocks.append(tag("details", *parts, **({"open": ""} if name == pressed else {})))
    return joined(blocks) if blocks else drawing.shapes(data, None)


def _bar(name: str, share: float) -> Markup:
    return tag("p", tag("span", name), tag("b", f"{share:.0%}"), class_="share", style=f"--share:{share:.1%}")
