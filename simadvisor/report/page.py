"""The report as one HTML file, which loads nothing. Only the Copy buttons and the form need its script."""

from __future__ import annotations

import base64
import hashlib
import re
from pathlib import Path
from typing import Iterable, Iterator

from simadvisor.report import charts, observed, phrases, verdict
from simadvisor.report.data import Data
from simadvisor.report.markup import Markup, definitions, joined, prose, section, table, tag
from simadvisor.support import gpus, shell
from simadvisor.support.notes import leaf, listed
from simadvisor.support.units import MAX_ENVS

_FOLDER = Path(__file__).parent
_ORIGINS = {
    "file": "file",
    "config": "the config",
    "profile": "stock profile",
    "guess": "a guess",
    "capture": "the built scene",
}
_USED = "The run used these values. To get them without the advisor, add to your command:"
_NEXT = "The advisor sets values itself at each start. To run without it, add to your command:"

# The form for another env count or GPU.
_MOST_GIB = 4096
_CHECK = "Run this in the folder where the report was made:"
_PLUGIN = "Add this to the training command that has `+advisor=on`. It prints the plan, and does not train:"
_WHY = "The overrides on this page hold only for its own env count and GPU. Others need a new plan."
_IN_PYTHON = "In Python, give `simadvisor.check` the same values as `num_envs` and `gpu`."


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
    during = f"during the run, at {data['run']['num_envs']:,} envs." if data["run"] else ""
    if verdict.overflowed(data) or (data["run"] and data["run"]["failure"]):
        return tag("h1", f"{name} {'overflowed' if verdict.overflowed(data) else 'failed'} {during}", class_="error")
    if count := verdict.growths(data):
        return tag("h1", f"The buffers of {name} grew {phrases.times(count)} {during}", class_="warning")
    return tag("h1", f"{name} ", prose(verdict.sentence(data, verdict.was_applied(data))), class_=verdict.mood(data))


def _sections(data: Data) -> list[Markup]:
    assumed = [tag("li", prose(f"{one['message']} {one['help']}")) for one in data["assumptions"]]
    at = f"at {data['num_envs']['planned']:,} envs"
    if data["observed"]:
        figures = (
            observed.during_the_run(data),
            section(f"The plan for the next run, {at}", _summary(data), _buffers(data)),
        )
    else:
        figures = _summary(data), section(f"Buffers {at}", _buffers(data))
    return [
        _new_values(data),
        *(tag("p", prose(paragraph), class_="error") for paragraph in verdict.failed_on(data)),
        *figures,
        section("Where the demand comes from", charts.shares(data)),
        section("Changes to the scene", _what_if(data)),
        section("Findings", *map(_finding, data["findings"])),
        section("Memory", charts.memory(data)),
        section("Demand against the env count", charts.demand(data)),
        _form(data),
        section("Assets", _assets(data)),
        section("Assumed", tag("ul", *assumed) if assumed else ""),
        section("Terms", definitions(phrases.terms(data))),
    ]


def _new_values(data: Data) -> Markup:
    """Returns the plan's values, as mended by what a run has shown. Those that cannot fit are folded away."""
    overflowed = verdict.overflowed(data)
    label = _USED if verdict.was_applied(data) else _NEXT if data.get("applied") else phrases.ADD
    label = phrases.ADD if overflowed else label
    parts = [
        _block(heading, lines, **({"id": "overrides"} if heading in (label, phrases.NOT_ENOUGH) else {}))
        for heading, lines in phrases.to_write(data, label).items()
        if any(lines)
    ]
    cures = {name: data["observed"][name]["overflowed"] for name in overflowed}
    parts += [tag("p", prose(phrases.in_code(name, cure))) for name, cure in cures.items() if not cure["override"]]
    if parts and verdict.nothing_fits(data) and not overflowed:
        return joined([tag("p", phrases.NO_VALUES), tag("details", tag("summary", "The nearest values"), *parts)])
    return joined(parts)


def _block(label: str, lines: Iterable[str], **attributes: str) -> Markup:
    """Returns lines under their label, with a Copy button that the script shows and works."""
    button = tag("button", "Copy", type="button", hidden="")
    head = tag("div", tag("p", prose(label)), tag("span", role="status", class_="quiet"), button)
    text = Markup(re.sub(r"=(?=\d)", "=<wbr>", "\n".join(joined([line]) for line in lines)))  # No number is split.
    return tag("div", head, tag("pre", text, tabindex=0, **attributes), class_="paste")


def _summary(data: Data) -> Markup:
    facts = {
        "Most envs": f"{', '.join(phrases.most_envs(data))}. {phrases.rounding(data)}",
        "Larger GPU": phrases.larger_gpu(data),
        "Basis": verdict.grounds(data),
    }
    return definitions(facts, id="summary")


def _buffers(data: Data) -> Markup:
    rows = [
        (
            tag("span", phrases.LABELS[name], title=one["key"] or "The config has no key for it."),
            phrases.stage_or_size(one)[1],
            *(phrases.amount(one, field) for field in ("current", "expected", "recommended")),
            phrases.new_value(one),
            tag("span", one["status"], class_=f"status {one['status']}"),
        )
        for name, one in data["buffers"].items()
    ]
    second = phrases.stage_or_size(next(iter(data["buffers"].values())))[0]
    heads = ("Buffer", second[0].upper() + second[1:], "Current", "Expected", "Recommended", "New value", "Status")
    note = "The terms are explained at the end of this page."
    note = f"{phrases.AGGREGATE} {note}" if any("aggregate" in name for name in data["buffers"]) else note
    return joined([table(heads, rows, "<<>>>><", id="buffers"), tag("p", note, class_="quiet")])


def _what_if(data: Data) -> Markup:
    items = [
        tag("li", tag("b", prose(one["action"])), f": {phrases.gain(data, one)}. Cost: {one['cost']}.", _how(one))
        for one in data["what_if"]
    ]
    together, triangles = phrases.together(data), phrases.triangles(data)
    several = _how(data["together"]) if together and len(data["together"]["codes"]) > 1 else ""
    parts = [tag("p", prose(together)) if together else "", several, tag("p", prose(triangles)) if triangles else ""]
    return joined([tag("ol", *items) if items else "", *parts])


def _how(change: Data) -> Markup:
    """`change` may be several together, which name no links."""
    links = ", ".join(map(leaf, change.get("links", ())))
    command = Markup(" ".join(tag("span", piece) for piece in phrases.to_paste(change["overrides"], change["fix"])))
    edits = (tag("p", prose(edit)) for edit in change["edits"])
    label = "Run:" if change["fix"] else phrases.ADD
    named = tag("p", f"Links: {links}", class_="quiet") if links else ""
    return joined([named, _block(label, [command], class_="wrapped") if command else "", *edits])


def _finding(finding: Data) -> Markup:
    place, code = phrases.location(finding), tag("code", f"[{finding['code']}]", class_="quiet")
    return tag(
        "div",
        tag("p", tag("b", f"{finding['level'].capitalize()}: "), prose(finding["message"]), " ", code),
        tag("p", "At ", tag("code", place), class_="quiet") if place else "",
        tag("p", "What to do: ", prose(finding["help"])) if finding["help"] else "",
        class_=f"finding {finding['level']}",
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


def _form(data: Data) -> Markup:
    """Returns the form that writes the command for another env count or GPU. It plans nothing itself.

    A task that `check` cannot name, such as a running one, gets the plugin's keys in place of flags.
    """
    again = data["again"]
    as_flags = again["check"] is not None
    start = shell.join(["simadvisor", "check", *again["check"]]) if as_flags else "advisor.mode=check"
    flag = "--num-envs " if as_flags else "advisor.num_envs="
    envs = _field("envs", data["num_envs"]["requested"], "a whole number of envs", MAX_ENVS, "numeric", data_flag=flag)
    fields = (
        tag("label", "Envs", envs),
        tag("label", "GPU", tag("select", *_cards(data, as_flags), id="card")),
        tag("label", "VRAM in GiB", _field("size", "", "the VRAM as a number of GiB", _MOST_GIB, "decimal")),
    )
    return tag(
        "section",
        tag("h2", "Plan for another env count or GPU"),
        tag("p", _WHY),
        tag("div", *fields, class_="fields"),
        tag("p", id="complaint", role="status", class_="error"),
        _block(_CHECK if as_flags else _PLUGIN, [""], id="command", class_="wrapped"),
        "" if as_flags else tag("p", prose(_IN_PYTHON), class_="quiet"),
        id="trial",
        data_start=start,
        hidden="",
    )


def _field(name: str, value: object, what: str, most: int, keyboard: str, **more: str) -> Markup:
    rule = {"data_least": 1, "data_most": most, "data_complaint": f"Give {what}, from 1 to {most:,}."}
    return tag("input", id=name, value=value, inputmode=keyboard, aria_describedby="complaint", **rule, **more)


def _cards(data: Data, as_flags: bool) -> Iterator[Markup]:
    """Each option's value is its part of the command."""
    flag, named = "--gpu " if as_flags else "advisor.gpu=", data["again"]["gpu"]

    def option(label: str, gpu: str) -> Markup:
        words = flag + shell.quote(gpu) if as_flags else shell.quote(flag + shell.hydra_value(gpu))
        return tag("option", label, value=words)

    yield option(data["gpu"]["name"], named) if named else tag("option", "This machine's GPU", value="")
    yield tag("option", "Another size…", value=flag, id="by-size")
    for name, sizes in gpus.table().items():
        for label in [name] if len(sizes) == 1 else [f"{name} {round(size / 1024)}GB" for size in sorted(sizes)]:
            yield option(label, label)
