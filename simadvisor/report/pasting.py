"""The parts of the page that are there to be copied: the overrides, and lines of code."""

from __future__ import annotations

from typing import Iterable, Iterator

from simadvisor.engines import BUFFERS
from simadvisor.frameworks.maniskill import gym_make
from simadvisor.report import phrases, verdict
from simadvisor.report.data import Data
from simadvisor.report.markup import Markup, joined, prose, tag
from simadvisor.support import shell

_USED = "The run used these values. To get them without the advisor, add to your command:"


def block(label: str, lines: Iterable[str], **attributes: str) -> Markup:
    """Returns lines under their label, with a Copy button that the script shows and works."""
    button = tag("button", "Copy", type="button", hidden="")
    head = tag("div", tag("p", prose(label)), tag("span", role="status", class_="quiet"), button)
    text = Markup("\n".join(joined([line]) for line in lines))
    return tag("div", head, tag("pre", text, tabindex=0, **attributes), class_="paste")


def new_values(data: Data) -> Markup:
    """Returns the plan's values, as mended by what a run has shown. Those that cannot fit are folded away."""
    label = "Add to your command:"
    if data["faults"]["planned"]:
        label = phrases.NOT_ENOUGH
    elif verdict.was_applied(data) and not verdict.overflowed(data):
        label = _USED
    overrides = _overrides(data)
    parts = [block(label, shell.override_lines(overrides), id="overrides")] if overrides else []
    parts += [block(f"{place}, write:", lines) for place, lines in phrases.edits(data).items()]
    if keywords := gym_make.lines(data):
        parts.append(block(gym_make.HEADING, keywords))
    parts += _without_a_key(data)
    if parts and verdict.nothing_fits(data) and not verdict.overflowed(data):
        return joined([tag("p", phrases.NO_VALUES), tag("details", tag("summary", "The nearest values"), *parts)])
    return joined(parts)


def _overrides(data: Data) -> list[str]:
    """The plan was made before the run, so a value of its own that the run has outgrown gives way."""
    planned = zip(data["changes"], data["overrides"])
    by_key = {change["key"]: override for change, override in planned if "edit" not in change}
    for name, use in (data["observed"] or {}).items():
        buffer, cure = data["buffers"][name], use["overflowed"]
        if cure and cure["override"] and (buffer["key"] not in by_key or buffer["planned"] < cure["value"]):
            by_key[buffer["key"]] = cure["override"]
        elif buffer["planned"] < use["peak"]:
            by_key.pop(buffer["key"], None)
    return list(by_key.values())


def _without_a_key(data: Data) -> Iterator[Markup]:
    for name in verdict.overflowed(data):
        cure = data["observed"][name]["overflowed"]
        if not cure["override"]:
            yield tag("p", prose(f"Set `{BUFFERS[name].key}` to {cure['value']} in the task's code."))
