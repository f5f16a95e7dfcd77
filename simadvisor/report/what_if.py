"""The changes to the scene: as JSON, and in the words that the terminal and the page share."""

from __future__ import annotations

from typing import Any, Dict, Iterator, Mapping

from simadvisor.planning.result import Gain, Planned, WhatIf
from simadvisor.report import commands
from simadvisor.report.command_words import CommandWords
from simadvisor.scene.spec import Change
from simadvisor.support import shell
from simadvisor.support.units import MIB, format_size

Data = Dict[str, Any]

_LIMITS = {"planned": "as planned", "as_configured": "as configured"}


def to_json(run: Planned, what_if: WhatIf, shown: CommandWords) -> Data:
    """Returns the report's fields `what_if` and `together`."""
    together = None
    if what_if.together and what_if.goal:
        reached = what_if.together.most(what_if.goal) >= run.plan.requested
        together = {"codes": list(what_if.together.codes), "goal": what_if.goal, "reached": reached}
        together.update(_gain(run, what_if.together, shown))
    each = [{**described(one.edits.changes[0]), **_gain(run, one, shown)} for one in what_if.each]
    return {"what_if": each, "together": together}


def described(change: Change) -> Data:
    return {
        "code": change.code,
        "action": change.action,
        "cost": change.cost,
        "actors": list(change.actors),
        "links": list(change.links),
        "parameters": {name: _listed(value) for name, value in change.parameters.items()},
        "spared": dict(change.spared),
    }


def _gain(run: Planned, gain: Gain, shown: CommandWords) -> Data:
    edits, words = gain.edits, run.job.editor.words
    can_be_seen = not edits.in_files and not edits.unseen
    return {
        **{name: value for name, value in vars(gain).items() if name != "edits"},
        "overrides": [] if edits.in_files else edits.overrides,
        "edits": list(edits.in_code),
        "fix": shown.command(commands.to_fix(run.job, run.options, edits.changes)) if edits.in_files else None,
        "check": shown.command(commands.to_check(words, run.options, edits)) if words and can_be_seen else None,
    }


def _listed(value: Any) -> Any:
    return [_listed(one) for one in value] if isinstance(value, tuple) else value


def gain(data: Data, change: Mapping[str, Any]) -> str:
    """Returns "+20,480 envs as planned, +512 envs as configured, 1.2 GiB less VRAM"."""
    parts = []
    for name, how in _LIMITS.items():
        before, after = data["num_envs"][f"max_{name}"], change[f"max_{name}"]
        if after is not None and after > before:
            parts.append(f"{after - before:+,} envs {how}")
    if change["device_saved"] >= MIB:
        parts.append(f"{format_size(change['device_saved'])} less VRAM")
    return ("" if change["exact"] else "roughly ") + ", ".join(parts)


def together(data: Data) -> str:
    """Returns the sentence on the changes that reach the env count, or "" if there is nothing to add to the list."""
    found = data["together"]
    if not found:
        return ""
    *others, last = (f"`{code}`" for code in found["codes"])
    names = f"Together, {', '.join(others)} and {last} allow" if others else f"By itself, {last} allows"
    most, asked = found[f"max_{found['goal']}"], data["num_envs"]["requested"]
    enough = f"enough for the {asked:,}" if found["reached"] else f"still short of the {asked:,}"
    return f"{names} {most:,} envs {_LIMITS[found['goal']]}, {enough} asked for."


def to_paste(change: Mapping[str, Any]) -> Iterator[str]:
    """Yields the `fix` command or the overrides, in pieces that must not be broken, quoted for the user's shell."""
    words = ["simadvisor", "fix", *change["fix"]] if change.get("fix") else []
    for override in change["overrides"]:
        words += override.split(" ", 1) if override.startswith("--") else [override]
    return pieces(words)


def pieces(words: list[str]) -> Iterator[str]:
    """Keeps each flag with its value."""
    flag = ""
    for word in map(shell.quote, words):
        if flag and word.startswith("-"):
            yield flag
        if word.startswith("-"):
            flag = word
        else:
            yield f"{flag} {word}".lstrip()
            flag = ""
    if flag:
        yield flag
