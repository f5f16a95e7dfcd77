"""The report for a terminal: the verdict, then only what needs attention."""

from __future__ import annotations

from typing import Iterable, Literal

from simadvisor.report import phrases, verdict
from simadvisor.report.data import Data
from simadvisor.report.screen import WIDTH, Screen
from simadvisor.support.notes import leaf
from simadvisor.support.terminal import plain
from simadvisor.support.units import format_size

Detail = Literal["terse", "usual", "full"]

IN_THE_TABLE = ("buffer-overflow", "buffer-tight", "buffer-waste")
_STATUS_STYLES = {"overflow": "error", "tight": "warning", "oversized": "warning"}
_SCREEN = 40  # Lines. A longer report leaves out its healthy buffers and lesser changes.
_MOST_CHANGES = {"terse": 2, "usual": 3, "full": None}
_LARGE_GAIN = 0.25  # Of the run's VRAM. A change that saves this much is worth a healthy task's attention.


def to_text(data: Data, colour: bool = False, applied: bool = False, verbose: bool = False) -> str:
    """Returns the report, with no final line break.

    Args:
        data: What `to_json` returned.
        colour: Use ANSI colours.
        applied: The changes have been written to the config, so show old and new values and not what to paste.
        verbose: Leave nothing out for being healthy or long.
    """
    text = _render(data, colour, applied, "full" if verbose else "usual")
    return text if verbose or text.count("\n") < _SCREEN else _render(data, colour, applied, "terse")


def _render(data: Data, colour: bool, applied: bool, detail: Detail) -> str:
    screen, verbose = Screen(colour), detail == "full"
    headline(screen, data, applied)
    if data["buffers"]:
        _buffers(screen, data, detail)
        _memory(screen, data)
        if data["changes"]:
            _changes(screen, data, applied, verbose)
        large = _LARGE_GAIN * data["memory"]["planned"]["total_device"]
        if verbose or verdict.is_troubled(data) or any(one["device_saved"] >= large for one in data["what_if"]):
            _sources(screen, data)
            _what_if(screen, data, detail)
    found = [finding for finding in data["findings"] if verbose or finding["code"] not in IN_THE_TABLE]
    if found:
        screen.gap()
        screen.findings(found, every=verbose)
    if data["buffers"] and verbose:
        _listing(screen, "Assumed:", [("-", f"{one['message']} {one['help']}") for one in data["assumptions"]])
        _listing(screen, "Terms:", [(f"{term}:", meaning) for term, meaning in phrases.terms(data).items()])
    elif data["buffers"]:
        screen.say(" ".join(one["message"] for one in data["assumptions"]), "Assumed: ", style="dim")
    for paragraph in verdict.failed_on(data):
        screen.say(paragraph, "Failed: ", label_style="error")
    return str(screen)


def headline(screen: Screen, data: Data, applied: bool) -> None:
    """Adds the verdict and its grounds."""
    speaker = "simadvisor: " if applied else ""  # Among a training script's own output.
    if not data["buffers"] and not data["unchecked"]:
        screen.line(f"{speaker}No advice is needed. {data['not_applicable']}")
        return
    name = data["task"] or "This task"
    screen.say(f"{speaker}{name} {verdict.sentence(data, applied)}", hang=0, style=verdict.mood(data))
    if data["buffers"]:
        screen.say(verdict.grounds(data), hang=0)


def _buffers(screen: Screen, data: Data, detail: Detail) -> None:
    buffers = data["buffers"]
    notable = {name: one for name, one in buffers.items() if one["status"] != "ok" or phrases.new_value(one) != "-"}
    if detail != "full" and not notable:
        name = max(buffers, key=lambda name: phrases.fullness(buffers[name]))
        used = phrases.fullness(buffers[name])
        screen.say(f"all have room; the fullest is {phrases.LABELS[name]}, at {used:.0%}", "Buffers:    ", 12)
        _explain_labels(screen, [name])
        return
    second = phrases.stage_or_size(next(iter(buffers.values())))[0]
    rows = [(["buffer", second, "current", "expected", "new value", "status"], "bold")]
    shown = notable if detail == "terse" else buffers
    for name, one in shown.items():
        figures = phrases.amount(one, "current"), phrases.amount(one, "expected"), phrases.new_value(one)
        cells = [phrases.LABELS[name], phrases.stage_or_size(one)[1], *figures, one["status"]]
        rows.append((cells, _STATUS_STYLES.get(one["status"], "")))
    screen.gap()
    if data["num_envs"]["planned"] != data["num_envs"]["requested"]:
        screen.line(f"At {data['num_envs']['planned']:,} envs:")
    screen.table(rows, "<<>>><")
    _explain_labels(screen, shown)
    screen.gap()


def _explain_labels(screen: Screen, names: Iterable[str]) -> None:
    if any("aggregate" in name for name in names):
        screen.line(phrases.AGGREGATE, "dim")


def _memory(screen: Screen, data: Data) -> None:
    def before_and_after(name: str) -> str:
        return " -> ".join(dict.fromkeys(format_size(data["memory"][when][name]) for when in ("current", "planned")))

    card = f" of {phrases.card(data['gpu'])}" if data["gpu"] else ""
    device, pinned = f"VRAM:       {before_and_after('total_device')}{card}", before_and_after("pinned")
    together = f"{device}; pinned RAM {pinned}" if data["memory"]["current"]["pinned"] else device
    for line in [together] if len(together) <= WIDTH else [device, f"Pinned RAM: {pinned}"]:
        screen.say(line, hang=12)
    limits = phrases.most_envs(data)
    for number, limit in enumerate([", ".join(limits)] if len(", ".join(limits)) <= WIDTH - 12 else limits):
        screen.say(limit, ("" if number else "Most envs:").ljust(12), 12)
    screen.say(phrases.rounding(data), " " * 12, 12)
    screen.say(phrases.larger_gpu(data), "Larger GPU: ", 12)


def _changes(screen: Screen, data: Data, applied: bool, verbose: bool) -> None:
    if applied:
        screen.line("Changed in the config:", "bold")
        for one in data["changes"]:
            screen.say(f"{one['key']}: {'unset' if one['old'] is None else one['old']} -> {one['new']}", "  ", 4)
    elif verdict.nothing_fits(data) and not verbose:
        screen.say(f"{phrases.NO_VALUES} `--verbose` shows the nearest.", hang=0, style="bold")
    else:
        for heading, lines in phrases.to_write(data).items():
            screen.say(heading, hang=0, style="bold")
            for line in lines:
                screen.line(f"  {line.expandtabs(4)}")


def _sources(screen: Screen, data: Data) -> None:
    name = phrases.pressed_buffer(data)
    if name is None:
        return
    screen.gap()
    screen.line(f"Where the {phrases.LABELS[name]} come{'s' if name == 'collision_stack' else ''} from:", "bold")
    groups = phrases.shares(data["sources"][name])
    for by, rows in groups.items():
        if by == "link" and {what for what, _ in rows[:4]} <= {what for what, _ in groups["actor"]}:
            continue  # Loose objects are their own links.
        label, parts = f"  by {by}:".ljust(12), [f"{plain(what)} {share:.0%}" for what, share in rows[:4]]
        while len(parts) > 1 and len(label + ", ".join(parts)) > WIDTH:
            parts.pop()
        screen.say(", ".join(parts), label, len(label))


def _what_if(screen: Screen, data: Data, detail: Detail) -> None:
    changes = data["what_if"][: _MOST_CHANGES[detail]]
    if changes:
        screen.line("Changes to the scene, best first:", "bold")
    for rank, change in enumerate(changes, 1):
        screen.say(f"{change['action']}: {phrases.gain(data, change)}. Cost: {change['cost']}.", f"  {rank}. ", 5)
        if detail == "full" and change["links"]:
            screen.say(", ".join(map(leaf, change["links"])), "     Links: ", 7)
        _how(screen, change, 5)
    screen.say(phrases.together(data), hang=0)
    if data["together"] and not any([one["code"]] == data["together"]["codes"] for one in changes):
        _how(screen, data["together"], 2)
    screen.say(phrases.triangles(data), hang=0)


def _how(screen: Screen, change: Data, indent: int) -> None:
    screen.command(phrases.to_paste(change["overrides"], change["fix"]), indent)
    for edit in change["edits"]:
        screen.say(edit, " " * indent, indent)


def _listing(screen: Screen, title: str, items: list[tuple[str, str]]) -> None:
    if items:
        screen.gap()
        screen.line(title, "bold")
    for label, text in items:
        screen.say(text, f"  {label} ", 4)
