"""The report as one HTML file, which loads nothing. Only the Copy buttons and the form need its script."""

from __future__ import annotations

import base64
import hashlib
from pathlib import Path

from simadvisor.report import bars, charts, larger_gpu, observed, pasting, phrases, terms, trial, verdict, what_if
from simadvisor.report.data import Data
from simadvisor.report.markup import Markup, joined, prose, section, table, tag
from simadvisor.support.findings import leaf, listed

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
        _headline(data, name),
    ]
    if data["buffers"]:
        body += [*_sections(data), tag("script", Markup(script))]
    return "<!doctype html>\n" + tag("html", head, tag("body", tag("main", *body)), lang="en") + "\n"


def _headline(data: Data, name: str) -> Markup:
    """What a run has shown counts for more than what was expected of it."""
    if verdict.overflowed(data):
        return tag("h1", f"{name} overflowed during the run, at {data['run']['num_envs']:,} envs.", class_="error")
    if data["run"] and data["run"]["failure"]:
        return tag("h1", f"{name} failed during the run, at {data['run']['num_envs']:,} envs.", class_="error")
    return tag("h1", f"{name} ", prose(verdict.sentence(data, verdict.was_applied(data))), class_=verdict.mood(data))


def _sections(data: Data) -> list[Markup]:
    assumed = [tag("li", prose(f"{one['message']} {one['help']}")) for one in data["assumptions"]]
    meanings = [part for term, meaning in terms.of(data).items() for part in (tag("dt", term), tag("dd", meaning))]
    at = f"at {data['num_envs']['planned']:,} envs"
    if data["observed"]:
        figures = [observed.during_the_run(data), section(f"The estimate {at}", _summary(data), _buffers(data))]
    else:
        figures = [_summary(data), section(f"Buffers {at}", _buffers(data))]
    return [
        pasting.new_values(data),
        *(tag("p", prose(paragraph), class_="error") for paragraph in verdict.failed_on(data)),
        *figures,
        section("Where the demand comes from", bars.shares(data)),
        section("Changes to the scene", _what_if(data)),
        section("Findings", *map(_finding, data["findings"])),
        section("Memory", bars.memory(data)),
        section("Demand against the env count", charts.demand(data)),
        trial.form(data),
        section("Assets", _assets(data)),
        section("Assumed", tag("ul", *assumed) if assumed else ""),
        section("Terms", tag("dl", *meanings)),
    ]


def _summary(data: Data) -> Markup:
    facts = {
        "Most envs": f"{', '.join(phrases.most_envs(data))}. {phrases.rounding(data)}",
        "Larger GPU": larger_gpu.sentence(data),
        "Basis": verdict.grounds(data),
    }
    rows = (part for title, text in facts.items() if text for part in (tag("dt", title), tag("dd", prose(text))))
    return tag("dl", *rows, id="summary")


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
    note = f"{terms.AGGREGATE} The other terms are explained at the end of this page."
    return joined([table(heads, rows, "<<>>>><", id="buffers"), tag("p", note, class_="quiet")])


def _finding(finding: Data) -> Markup:
    place, code = phrases.location(finding), tag("code", f"[{finding['code']}]", class_="quiet")
    return tag(
        "div",
        tag("p", tag("b", f"{finding['level'].capitalize()}: "), prose(finding["message"]), " ", code),
        tag("p", "At ", tag("code", place), class_="quiet") if place else "",
        tag("p", "What to do: ", prose(finding["help"])) if finding["help"] else "",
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
    links = ", ".join(map(leaf, change["links"]))
    command = Markup(" ".join(tag("span", piece) for piece in what_if.to_paste(change)))
    edits = (tag("p", prose(edit)) for edit in change["edits"])
    label = "Run:" if change["fix"] else "Add to your command:"
    named = tag("p", f"Links: {links}", class_="quiet") if links else ""
    return joined([named, pasting.block(label, [command], class_="wrapped") if command else "", *edits])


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
