"""The sentences that the terminal and the page share. They are plain text, with identifiers in backticks."""

from __future__ import annotations

from pathlib import PureWindowsPath
from typing import Any, Mapping, Sequence

from simadvisor.engines import BUFFERS
from simadvisor.report.data import Data
from simadvisor.support.findings import leaf, listed
from simadvisor.support.units import format_size

LABELS = {**{name: buffer.label for name, buffer in BUFFERS.items()}, "memory": "VRAM", "materials": "materials"}
KINDS = {"self": "self-collision", "ground": "ground", "object": "objects", "other_envs": "other envs"}
NOT_ENOUGH = "These come nearest, but are not enough:"
NO_VALUES = "No buffer sizes can make this fit."


def amount(buffer: Mapping[str, Any], field: str) -> str:
    """Returns one of a buffer's figures in at most 11 characters."""
    value = buffer[field]
    if buffer["unit"] == "bytes" and value < 2**43:
        return format_size(value) if value else "0"
    return f"{value:,}" if value < 10**9 else f"{value:.2e}".replace("e+0", "e").replace("e+", "e")


def new_value(buffer: Mapping[str, Any]) -> str:
    if buffer["planned"] != buffer["current"]:
        return amount(buffer, "planned")
    return "no key" if buffer["key"] is None and buffer["status"] != "ok" else "kept" if buffer["typed"] else "-"


def card(gpu: Mapping[str, Any]) -> str:
    size = format_size(gpu["total"])
    return size if gpu["name"] == size else f"{size} ({gpu['name']})"


def most_envs(data: Data) -> list[str]:
    counts, parts = data["num_envs"], []
    for name in ("as_configured", "planned"):
        count, limit = counts[f"max_{name}"], counts[f"limit_{name}"]
        if count is not None:
            how = "as configured" if name == "as_configured" else "as planned"
            parts.append(f"{f'{count:,}' if count else 'none'} {how} (limited by {LABELS[limit]})")
    return parts or ["no limit is known"]


def rounding(data: Data) -> str:
    """Says why the most envs are fewer than the point at which a buffer or the GPU is full, if they are."""
    counts = data["num_envs"]
    step, least, learner = counts["multiple_of"], counts["minimum"], counts["learner"] or "the learner"
    fitting, most = counts["largest_fitting"], counts["max_planned"]
    if not (most or fitting or counts["max_as_configured"]):
        return ""
    if step > 1:
        start = f", from {least:,} up" if least > step else ""
        return f"Counts are rounded down: {learner} takes only multiples of {step:,}{start}."
    if fitting and most == 0:
        return f"{fitting:,} would fit, but {learner} takes no fewer than {least:,}."
    if fitting and most < fitting:
        return f"{fitting:,} would fit, but a rounder count is likelier to suit {learner}."
    return ""


def fullness(buffer: Mapping[str, Any]) -> float:
    """Returns a buffer's expected peak as a share of its current capacity."""
    return float(buffer["expected"] / max(buffer["current"], 1))


def edits(data: Data) -> dict[str, list[str]]:
    """Returns the lines of source to write, by where they go. Changes in one class share its first lines."""
    places: dict[str, list[str]] = {}
    for edit in (change["edit"] for change in data["changes"] if "edit" in change):
        lines = places.setdefault(edit["place"], [])
        lines += [line for line in edit["lines"] if line not in lines]
    return places


def pasted(data: Data) -> list[str]:
    """Returns the overrides that the training command takes."""
    return [override for override, change in zip(data["overrides"], data["changes"]) if "edit" not in change]


def pressed_buffer(data: Data) -> str | None:
    """Returns the buffer that is nearest to overflowing, among those whose demand can be broken down."""
    at_fault, names = data["faults"]["current"], data["sources"] or ()
    return max(names, key=lambda name: (name in at_fault, fullness(data["buffers"][name])), default=None)


def link_names(rows: Sequence[Mapping[str, Any]]) -> list[str]:
    """Returns each link's own name, with its actor's or its whole path where that is needed to tell two apart."""
    own = [leaf(row["link"]) for row in rows]
    in_actor = [f"{row['actor']}/{name}" for row, name in zip(rows, own)]
    return [
        short if own.count(short) == 1 else longer if in_actor.count(longer) == 1 else row["link"]
        for row, short, longer in zip(rows, own, in_actor)
    ]


def shares(sources: Mapping[str, Any]) -> dict[str, list[tuple[str, float]]]:
    """Returns names and shares, by what they are grouped by."""
    links = list(zip(link_names(sources["by_link"]), (row["share"] for row in sources["by_link"])))
    groups = {
        "kind": [(KINDS[kind], share) for kind, share in sources["by_kind"].items()],
        "actor": [(row["actor"], row["share"]) for row in sources["by_actor"]],
        "link": links,
    }
    return {by: rows for by, rows in groups.items() if rows}


def triangles(data: Data) -> str:
    found = data["triangles"]
    if found is None:
        return ""
    if not found["matter"]:
        return "Triangles are not the cause: cutting them would gain nothing."
    rest = "; cutting any others would gain nothing" if found["without_effect"] else ""
    return f"Only the triangles of {listed(found['actors'])} are collided{rest}."


def location(finding: Mapping[str, Any], short: bool = False) -> str:
    """Returns the file, then the prim, link or key, without what the finding already says. `short` drops folders."""
    said, file, where = finding["message"] + finding["help"], finding["file"] or "", finding["where"] or ""
    if short and not file:
        return ""  # A config key, which the overrides name.
    parts = ["" if file in said else PureWindowsPath(file).name if short else file, "" if where in said else where]
    return ": ".join(filter(None, parts))
