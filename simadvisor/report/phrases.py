"""The sentences that the terminal and the page share. They are plain text, with identifiers in backticks."""

from __future__ import annotations

from pathlib import PureWindowsPath
from typing import Any, Mapping, Sequence

from simadvisor.engines import BUFFERS, ENGINES
from simadvisor.engines.base import Engine
from simadvisor.frameworks.maniskill import gym_make
from simadvisor.report.data import Data
from simadvisor.support import shell
from simadvisor.support.notes import leaf, listed
from simadvisor.support.units import MIB, format_size

LABELS = {**{name: buffer.label for name, buffer in BUFFERS.items()}, "memory": "VRAM", "materials": "materials"}
KINDS = {"self": "self-collision", "ground": "ground", "object": "objects", "other_envs": "other envs"}
ADD = "Add to your command:"
NOT_ENOUGH = "These come nearest, but are not enough:"
NO_VALUES = "No buffer sizes can make this fit."
AGGREGATE = '"agg." is short for aggregate: a group of shapes, usually those of one robot.'

_LIMITS = {"planned": "as planned", "as_configured": "as configured"}


def engine(data: Data) -> type[Engine]:
    """The first is PhysX, whose name may also be Isaac Gym's."""
    return next((one for one in ENGINES if data["engine"].startswith(one.title)), ENGINES[0])


def amount(buffer: Mapping[str, Any], field: str) -> str:
    """Returns one of a buffer's figures in at most 11 characters."""
    value = buffer[field]
    if buffer.get("status") == "unmeasured" and field in ("expected", "recommended"):
        return "-"
    if buffer["unit"] == "bytes" and value < 2**43:
        return format_size(value) if value else "0"
    return f"{value:,}" if value < 10**9 else f"{value:.2e}".replace("e+0", "e").replace("e+", "e")


def new_value(buffer: Mapping[str, Any]) -> str:
    if buffer["planned"] != buffer["current"]:
        return amount(buffer, "planned")
    if buffer["key"] is None and buffer["status"] not in ("ok", "unmeasured"):
        return "no key"
    return "kept" if buffer["typed"] else "-"


def stage_or_size(buffer: Mapping[str, Any]) -> tuple[str, str]:
    """Returns the heading and the cell of a table's second column."""
    return ("stage", buffer["stage"]) if buffer.get("bytes") is None else ("VRAM", format_size(buffer["bytes"]))


def card(gpu: Mapping[str, Any]) -> str:
    size = format_size(gpu["total"])
    return size if gpu["name"] == size else f"{size} ({gpu['name']})"


def _limits(data: Data) -> dict[str, str]:
    return {**_LIMITS, "as_configured": "by default"} if data.get("unconfigured") else _LIMITS


def most_envs(data: Data) -> list[str]:
    counts, parts = data["num_envs"], []
    for name in ("as_configured", "planned"):
        count, limit = counts[f"max_{name}"], counts[f"limit_{name}"]
        if count is not None:
            parts.append(f"{f'{count:,}' if count else 'none'} {_limits(data)[name]} (limited by {LABELS[limit]})")
    return parts or ["no limit is known"]


def rounding(data: Data) -> str:
    """Says why the most envs are fewer than the point at which a buffer or the GPU is full, if they are."""
    counts = data["num_envs"]
    step, least, learner = counts["multiple_of"], counts["minimum"], counts["learner"] or "the learner"
    fitting, most = counts["largest_fitting"], counts["max_planned"]
    if fitting and most and counts["limit_planned"] == "memory" and most < fitting < counts["requested"]:
        rule = f"a multiple of {step:,} for {learner}" if step > 1 else "a round count"
        return f"{fitting:,} would just fit, but a cap leaves a margin, and is {rule}."
    if step > 1 and (most or fitting or counts["max_as_configured"]):
        start = f", from {least:,} up" if least > step else ""
        return f"Counts are rounded down: {learner} takes only multiples of {step:,}{start}."
    if fitting and most == 0:
        return f"{fitting:,} would fit, but {learner} takes no fewer than {least:,}."
    return f"{fitting:,} would fit, but a cap is a round count." if fitting and most < fitting else ""


def larger_gpu(data: Data) -> str:
    found, count = data["larger_gpu"], data["num_envs"]["requested"]
    if not found:
        return ""
    if found["needs"] is None:
        return f"No GPU would hold {count:,} envs, since {engine(data).title} itself sets the limit."
    fact = f"{count:,} env{'s need' if count > 1 else ' needs'} at least {format_size(found['needs'])} of VRAM"
    if found["name"] is None:
        return f"{fact}, more than any GPU that simadvisor knows."
    return f"{fact}: the {found['name']} ({found['total'] / 2**30:.0f} GiB) has enough."


def fullness(buffer: Mapping[str, Any]) -> float:
    """Returns a buffer's expected peak as a share of its current capacity."""
    return float(buffer["expected"] / max(buffer["current"], 1))


def to_write(data: Data, label: str = ADD) -> dict[str, list[str]]:
    """Returns the plan's values as lines to paste, by where they go. The overrides are first, under `label`."""
    blocks = {NOT_ENOUGH if data["faults"]["planned"] else label: shell.override_lines(overrides(data))}
    for edit in (change["edit"] for change in data["changes"] if "edit" in change):
        lines = blocks.setdefault(f"{edit['place']}, write:", [])
        lines += [line for line in edit["lines"] if line not in lines]  # Changes in one class share its first lines.
    blocks[gym_make.HEADING] = gym_make.lines(data)
    return {heading: lines for heading, lines in blocks.items() if any(lines) or heading == NOT_ENOUGH}


def overrides(data: Data) -> list[str]:
    """Returns those that the training command takes, with a cure for each overflow that the plan leaves out."""
    planned = zip(data["changes"], data["overrides"])
    by_key = {change["key"]: override for change, override in planned if "edit" not in change}
    for name, use in (data["observed"] or {}).items():
        cure, buffer = use["overflowed"], data["buffers"].get(name)
        if cure and cure["override"] and use["peak"] > use["capacity"] and (buffer is None or data["run"]["blow_up"]):
            by_key[cure["override"].lstrip("+").partition("=")[0]] = cure["override"]
    return list(by_key.values())


def in_code(name: str, cure: Data) -> str:
    """Says how to cure the overflow of a buffer that no override reaches."""
    return f"Set `{BUFFERS[name].key}` to {cure['value']} in the task's code."


def times(count: int) -> str:
    return {1: "once", 2: "twice"}.get(count, f"{count:,} times")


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


def gain(data: Data, change: Mapping[str, Any]) -> str:
    """Returns "+20,480 envs as planned, +512 envs as configured, 1.2 GiB less VRAM"."""
    parts = []
    for name, how in _limits(data).items():
        before, after = data["num_envs"][f"max_{name}"], change[f"max_{name}"]
        if None not in (before, after) and after > before:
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
    how = _limits(data)[found["goal"]]
    return f"{names} {'' if found['exact'] else 'roughly '}{most:,} envs {how}, {enough} asked for."


def to_paste(overrides: Sequence[str], fix: Sequence[str] | None = None) -> list[str]:
    """Returns the `fix` command with these arguments, or the overrides, as `pieces`."""
    return pieces(["simadvisor", "fix", *fix]) if fix else list(map(shell.override, overrides))


def pieces(words: list[str]) -> list[str]:
    """Returns the words, quoted for the user's shell. A flag and its value are one piece, which stays on one line."""
    found: list[str] = []
    for before, word in zip(["", *words], words):
        is_value = before.startswith("-") and not word.startswith("-")
        found.append(f"{found.pop()} {shell.quote(word)}" if is_value else shell.quote(word))
    return found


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


def terms(data: Data) -> dict[str, str]:
    """Returns each term with its meaning, for a reader who is new to the engine's buffers."""
    return {
        "buffer, capacity": f"{engine(data).title} keeps its working data in buffers on the GPU. Each has a fixed "
        "size, its capacity. What does not fit is dropped, and the physics goes wrong.",
        **engine(data).terms,
        "as configured, as planned": "With the capacities that the task has now, and with those that simadvisor "
        "chooses.",
        "learner": "The RL library. It takes VRAM too, and may accept only some env counts.",
        **{BUFFERS[name].label: BUFFERS[name].holds for name in data["buffers"]},
    }
