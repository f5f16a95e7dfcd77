"""The report as one HTML file, which loads nothing. Only the form for trying other values needs its script."""

from __future__ import annotations

import base64
import hashlib
import json
from pathlib import Path

from simadvisor.findings.model import leaf, listed
from simadvisor.gpus import names as gpu_names
from simadvisor.report import bars, charts, drawing, observed, phrases, verdict, what_if
from simadvisor.report.data import Data
from simadvisor.report.markup import Markup, joined, prose, section, table, tag
from simadvisor.support import shell
from simadvisor.support.units import GIB, MIB

_FOLDER = Path(__file__).parent
_ORIGINS = {
    "file": "file",
    "config": "the config",
    "profile": "stock profile",
    "guess": "a guess",
    "capture": "the built scene",
}


def to_html(data: Data) -> str:
    """Returns a whole document, from what `to_json` returned."""
    style, script = ((_FOLDER / name).read_text(encoding="utf-8") for name in ("page.css", "page.js"))
    digest = base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()
    policy = f"default-src 'none'; style-src 'unsafe-inline'; script-src 'sha256-{digest}'"
    name = data["task"] or "This task"
    head = tag(
        "head",
        tag("meta", charset="utf-8"),
        tag("meta", http_equiv="Content-Security-Policy", content=policy),
        tag("meta", name="viewport", content="width=device-width, initial-scale=1"),
        tag("title", f"{name}: simadvisor"),
        tag("style", Markup(style)),
    )
    body = [
        tag("p", f"simadvisor {data['version']} · {data['framework']} · {data['engine']}", class_="quiet"),
        tag("h1", f"{name} ", prose(verdict.sentence(data)), class_=verdict.mood(data)),
    ]
    if data["buffers"]:
        needed = json.dumps({key: data[key] for key in ("buffers", "curves", "num_envs")}).replace("<", "\\u003c")
        body += [*_sections(data), tag("script", Markup(needed), type="application/json", id="data")]
        body.append(tag("script", Markup(script)))
    return "<!doctype html>\n" + tag("html", head, tag("body", tag("main", *body)), lang="en") + "\n"


def _sections(data: Data) -> list[Markup]:
    assumed = [tag("li", prose(f"{one['message']} {one['help']}")) for one in data["assumptions"]]
    return [
        tag("p", prose(verdict.grounds(data))),
        *(tag("p", prose(paragraph), class_="error") for paragraph in verdict.failed_on(data)),
        tag("p", f"Most envs: {phrases.most_envs(data)}."),
        section(f"Buffers at {data['num_envs']['planned']:,} envs", _buffers(data), _overrides(data)),
        observed.during_the_run(data),
        section("Findings", *map(_finding, data["findings"])),
        section("Changes to the scene", _what_if(data)),
        section("Where the demand comes from", bars.shares(data), drawing.shapes(data)),
        section("Memory", bars.memory(data)),
        section("Demand against the env count", charts.demand(data)),
        _trial(data),
        section("Assets", _assets(data)),
        section("Assumed", tag("ul", *assumed) if assumed else ""),
    ]


def _buffers(data: Data) -> Markup:
    rows = [
        (
            tag("span", phrases.LABELS[name], title=one["key"] or "The config has no key for it."),
            one["stage"],
            *(phrases.amount(one, field) for field in ("current", "expected", "recommended")),
            phrases.new_value(one),
            tag("span", one["status"], class_=f"status {one['status']}"),
        )
        for name, one in data["buffers"].items()
    ]
    heads = ("Buffer", "Stage", "Current", "Expected", "Recommended", "New value", "Status")
    return table(heads, rows, "<<>>>><", id="buffers")


def _overrides(data: Data) -> Markup:
    lines = "\n".join(joined([line]) for line in shell.override_lines(phrases.pasted(data)))
    parts = [tag("p", "Add to your command:"), tag("pre", Markup(lines), id="overrides")] if lines else []
    for place, source in phrases.edits(data).items():
        parts += [tag("p", prose(f"{place}, write:")), tag("pre", Markup("\n".join(joined([line]) for line in source)))]
    return joined(parts)


def _finding(finding: Data) -> Markup:
    place = phrases.location(finding)
    return tag(
        "div",
        tag("p", tag("b", f"{finding['level']}[{finding['code']}] "), prose(finding["message"])),
        tag("p", "At ", tag("code", place), class_="quiet") if place else "",
        tag("p", "Help: ", prose(finding["help"])) if finding["help"] else "",
        class_=f"finding {finding['level']}",
    )


def _what_if(data: Data) -> Markup:
    items = [
        tag("li", tag("b", prose(one["action"])), f": {what_if.gain(data, one)}. Cost: {one['cost']}.", _how(one))
        for one in data["what_if"]
    ]
    together, triangles = what_if.together(data), phrases.triangles(data)
    several = _how(data["together"]) if together and len(data["together"]["codes"]) > 1 else ""
    parts = [tag("p", prose(together)) if together else "", several, tag("p", prose(triangles)) if triangles else ""]
    return joined([tag("ol", *items) if items else "", *parts])


def _how(change: Data) -> Markup:
    links, command = ", ".join(map(leaf, change.get("links", ()))), " ".join(what_if.to_paste(change))
    edits = (tag("p", prose(edit)) for edit in change.get("edits", ()))
    named = tag("p", f"Links: {links}", class_="quiet") if links else ""
    return joined([named, tag("p", tag("code", command)) if command else "", *edits])


def _trial(data: Data) -> Markup:
    gpu = data["gpu"]
    cards = [tag("option", name, value=sizes[0] * MIB / GIB) for name, sizes in gpu_names.table().items()]
    size = gpu["total"] / GIB if gpu else ""
    first = tag("option", gpu["name"] if gpu else "None", value=size)
    rows = [(phrases.LABELS[name], phrases.amount(one, "current"), "", "", "") for name, one in data["buffers"].items()]
    return tag(
        "section",
        tag("h2", "Try another env count or GPU"),
        tag(
            "div",
            tag("label", "Envs", tag("input", id="envs", type="number", min=1, value=data["num_envs"]["requested"])),
            tag("label", "GPU", tag("select", first, *cards, id="card")),
            tag("label", "VRAM in GiB", tag("input", id="size", type="number", min=0, step="any", value=size)),
            class_="fields",
        ),
        tag("p", id="answer", role="status"),
        table(("Buffer", "Current", "Expected", "Recommended", "Status"), rows, "<>>><", id="tried"),
        tag("p", prose("These figures are read off the curves. `simadvisor check` gives exact ones."), class_="quiet"),
        id="trial",
        hidden="",
    )


def _assets(data: Data) -> Markup:
    """Actors that are alike, such as a grid of blocks, share a row."""
    counts = ("bodies", "collision_shapes", "convex_hulls", "collision_triangles")
    alike: dict[tuple[str, ...], list[str]] = {}
    for row in data["assets"]:
        cells = _ORIGINS[row["source"]], row["path"] or "", *(f"{row[name]:,}" for name in counts)
        alike.setdefault(cells, []).append(row["name"])
    rows = [
        (prose(listed(names)), tag("span", origin, title=path), *rest) for (origin, path, *rest), names in alike.items()
    ]
    return table(("Actor", "From", "Bodies", "Shapes", "Hulls", "Triangles"), rows, "<<>>>>") if rows else Markup()
