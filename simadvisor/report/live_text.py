"""What is said from inside a run: of the built scene, by the guard, and at the end. All is made from the JSON."""

from __future__ import annotations

from typing import Sequence

from simadvisor.engines import BUFFERS
from simadvisor.engines.gauge import NEARLY_FULL
from simadvisor.report import phrases, verdict
from simadvisor.report.data import Data
from simadvisor.report.screen import Screen
from simadvisor.report.text import IN_THE_TABLE, headline, to_text
from simadvisor.support import shell
from simadvisor.support.terminal import plain
from simadvisor.support.units import format_size

BLOWN_UP = "The simulation seems to have blown up, which a larger buffer does not cure."
PEAK_HEADS = ("buffer", "peak", "expected", "capacity", "used")
_MORE = "`advisor.verbose=true` says more."


def brief(data: Data, applied: bool, looks_again: bool, colour: bool) -> str:
    """Returns one line for a healthy run, and its warnings. If the built scene will be read, a guess is none."""
    screen, changed = Screen(colour), _changed(len(data["changes"]) if applied else 0)
    name, left_out = data["task"] or "This task", (*IN_THE_TABLE, *(["guessed-scene"] if looks_again else []))
    screen.line(f"simadvisor: {name} {verdict.sentence(data, applied)}{changed} {_MORE}", verdict.mood(data))
    screen.findings(one for one in data["findings"] if one["code"] not in left_out)
    return str(screen)


def second_look(
    before: Data, data: Data, changes: Sequence[tuple[str, int, int]] | None, colour: bool, is_brief: bool
) -> str:
    """Says what the built scene changes. `changes` has each key with its old and new value, or is None if unapplied."""
    screen = Screen(colour)
    same = all(before[field] == data[field] for field in ("overrides", "faults"))
    is_new_trouble = verdict.is_troubled(data) and not verdict.is_troubled(before)
    if is_brief and not verdict.is_troubled(before):
        changed = _changed(len(changes or ()))
        screen.line(f"simadvisor: the built scene {verdict.sentence(data, changes is not None)}{changed}")
    elif is_new_trouble or (changes is None and not same):
        return f"simadvisor: the built scene changes the advice.\n{to_text(data, colour, applied=changes is not None)}"
    else:
        _changes(screen, before, data, changes, same)
    told = {(one["code"], one["message"]) for one in before["findings"] if one["code"] != "guessed-scene"}
    screen.findings(
        one for one in data["findings"] if one["code"] not in IN_THE_TABLE and (one["code"], one["message"]) not in told
    )
    return str(screen)


def _changed(count: int) -> str:
    return f" {count} value{' was' if count == 1 else 's were'} changed." if count else ""


def _changes(
    screen: Screen, before: Data, data: Data, changes: Sequence[tuple[str, int, int]] | None, same: bool
) -> None:
    if changes:
        screen.line("simadvisor: the built scene needs other values than its config suggested:", "bold")
        for key, old, new in changes:
            screen.say(f"{key}: {old} -> {new}", "  ", 4)
    elif same or not data["faults"]["planned"]:
        screen.line("simadvisor: the built scene changes no value.")
    if changes is not None:
        _env_count(screen, data, is_known=before["faults"]["planned"] == data["faults"]["planned"])
    gaps = {gap["kind"] for gap in (*before["gaps"], *data["gaps"])} - {"unmeasured"}  # No scene fills that one.
    if gaps or before["risks"] != data["risks"]:
        headline(screen, data, applied=changes is not None)  # The config's verdict no longer stands.


def _env_count(screen: Screen, data: Data, is_known: bool) -> None:
    """Faults that are known are not told again."""
    counts, faults = data["num_envs"], data["faults"]["planned"]
    most = counts["max_planned"]
    if faults:
        limits = ", ".join(phrases.LABELS[name] for name in faults)
        fail = "not fit" if "memory" in faults else "fail"
        cure = f" It is too late to change the env count: run again with {most:,}." if most else ""
        cure = cure if most and most < counts["planned"] else ""
        fact = f"the built scene will {fail} at {counts['planned']:,} envs ({limits})."
        if verdict.will_grow(data) and not is_known:
            screen.say(f"simadvisor: the guard will grow what is too small for the built scene ({limits}).")
        elif not verdict.will_grow(data) and (cure or not is_known):
            screen.say(f"simadvisor: {fact}{cure}", style="error")
    elif most and counts["planned"] < min(most, counts["requested"]):
        screen.say(f"The cap was lower than it had to be: {min(most, counts['requested']):,} envs would fit.", hang=0)


def guarding(guard: str, obstacle: str | None) -> str:
    """Says what a full buffer will lead to. `obstacle` is why none can grow."""
    if guard == "grow" and not obstacle:
        return "simadvisor: a buffer that gets nearly full will grow."
    since = f" No buffer can grow, since {obstacle}." if obstacle else ""
    return plain(f"simadvisor: an overflow will {'only be reported' if guard == 'warn' else 'stop the run'}.{since}")


def no_statistics(cause: str) -> str:
    fact = f"the engine's statistics are not read, as {cause}"
    return plain(f"simadvisor: {fact}. The guard goes by its messages, and sees only overflows.")


def grown(data: Data, affected: bool, colour: bool) -> str:
    """Tells of the latest growth. `affected` says that an overflow came first."""
    step = data["run"]["steps"]
    changes = {name: use["grown"][-1] for name, use in data["observed"].items() if use["grown"]}
    changes = {name: one for name, one in changes.items() if one["step"] == step}
    sizes = "; ".join(f"{phrases.LABELS[name]} {resized(name, one)}" for name, one in changes.items())
    seconds = max(one["seconds"] for one in changes.values())
    when = "after an overflow in one env step" if affected else "with no contact dropped"
    return _said(data, f"the buffers grew at step {step:,} in {seconds:.1f} s, {when}: {sizes}.", "warning", colour)


def resized(name: str, growth: Data) -> str:
    return f"from {_amount(name, growth['from'])} to {_amount(name, growth['to'])}"


def not_grown(reason: str, fitting: int, data: Data, colour: bool) -> str:
    """`fitting` is the env count that the next run would be given, or 0 if none would do."""
    fewer = f" {fitting:,} envs would fit." if 0 < fitting < data["run"]["num_envs"] else ""
    return _said(data, f"no buffer can grow, since {reason}.{fewer}", "warning", colour)


def nearly_full(data: Data, name: str, colour: bool) -> str:
    use, step = data["observed"][name], data["run"]["steps"]
    figures = f"{_amount(name, use['peak'])} of {_amount(name, use['capacity'])}"
    fact = f"the buffer for {phrases.LABELS[name]} is {used(use)} full at step {step:,} ({figures})."
    return _said(data, f"warning: {fact}", "warning", colour)


def overflow(data: Data, name: str, colour: bool, with_cure: bool) -> str:
    use, run, screen = data["observed"][name], data["run"], Screen(colour)
    needs = f"needs at least {_amount(name, use['peak'])} and holds {_amount(name, use['capacity'])}"
    screen.say(f"{_speaker(data)} OVERFLOW: the buffer for {phrases.LABELS[name]} {needs}.", style="error")
    effect = f"{phrases.engine(data).title} drops what does not fit, so the physics is wrong since."
    screen.say(f"{_when(use['overflowed'], run)} {effect}", "  ")
    if run["blow_up"]:
        screen.say(BLOWN_UP, "  ")
    _cure(screen, [name] if with_cure else [], data)
    return str(screen)


def failure(data: Data, colour: bool) -> str:
    return _said(data, f"error at step {data['run']['steps']:,}: {data['run']['failure']}", "error", colour)


def summary(data: Data, colour: bool, verbose: bool, with_cure: bool) -> str:
    """Returns one line for a healthy run, and else a table too."""
    observed, run, screen = data["observed"], data["run"], Screen(colour)
    overflowed = verdict.overflowed(data)
    eventful = any(use["grown"] or use["peak"] > NEARLY_FULL * use["capacity"] for use in observed.values())
    if not (verbose or eventful or run["failure"] or run["blow_up"]):
        name = max(observed, key=lambda name: share(observed[name]))
        fullest = f" The fullest was {phrases.LABELS[name]}, at {used(observed[name])}." if has_peaks(data) else ""
        screen.line(f"{_speaker(data)} {outcome(data)}{fullest}", "good" if run["source"] else "warning")
        return str(screen)
    screen.say(f"{_speaker(data)} {outcome(data)}", style="error" if overflowed or run["failure"] else "good")
    if has_peaks(data):
        styles = ["error" if name in overflowed else "" for name in observed]
        screen.table([(PEAK_HEADS, "bold"), *zip(map(peak_row, observed, observed.values()), styles)], "<>>>>")
    screen.say(memory_used(data), hang=0)
    if run["blow_up"]:
        screen.say("The simulation seems to have blown up, so its later peaks are not remembered.", hang=0)
    _cure(screen, overflowed if with_cure else [], data)
    return str(screen)


def outcome(data: Data) -> str:
    run, growths, engine = data["run"], verdict.growths(data), phrases.engine(data)
    steps = f"{run['steps']:,} step{'s' * (run['steps'] != 1)} of {run['num_envs']:,} env{'s' * (run['num_envs'] != 1)}"
    first = [data["observed"][name]["overflowed"] for name in verdict.overflowed(data)]
    if first:
        when = _when(min(first, key=lambda one: one["step"]), run)
        return f"{engine.title} OVERFLOWED in {steps}. {when} {run['failure'] or ''}".rstrip()
    if run["failure"]:
        return f"{engine.title} FAILED in {steps}. {run['failure']}"
    if growths:
        count = run["affected_steps"]
        affected = f"{count:,} env step{' was' if count == 1 else 's were'}" if count else "No env step was"
        single = f", in {run['affected_world_steps']:,} steps of single envs" if run.get("affected_world_steps") else ""
        return f"the buffers grew {phrases.times(growths)} in {steps}. {affected} affected by an overflow{single}."
    if not run["on_gpu"] and engine.is_estimated:
        return f"watched {steps} on the CPU, where PhysX has no fixed buffers."
    if run["source"] is None:
        return f"ran {steps} with no figures, so only the output can show whether a buffer overflowed."
    by_messages = "" if run["source"] == "statistics" else ", by the engine's messages"
    return f"no buffer overflowed in {steps}{by_messages}."


def has_peaks(data: Data) -> bool:
    return data["run"]["source"] == "statistics" and any(use["peak"] for use in data["observed"].values())


def peak_row(name: str, use: Data) -> list[str]:
    return [phrases.LABELS[name], *(_amount(name, use[field]) for field in PEAK_HEADS[1:-1]), used(use)]


def share(use: Data) -> float:
    return float(use["peak"] / max(use["capacity"], 1))


def used(use: Data) -> str:
    return "<1%" if 0 < share(use) < 0.01 else f"{share(use):,.0%}"


def memory_used(data: Data) -> str:
    run, parts = data["run"], []
    if run["device_memory"]:
        parts.append(f"VRAM {format_size(run['device_memory'])}")
        if run["device_memory_expected"]:
            parts[0] += f" (expected {format_size(run['device_memory_expected'])})"
    if run["host_memory"]:
        parts.append(f"host RAM {format_size(run['host_memory'])}")
    return f"The process held {' and '.join(parts)}." if parts else ""


def _when(overflowed: Data, run: Data) -> str:
    def step(number: int) -> str:
        each = run["steps_per_iteration"]
        return f"step {number:,}" + (f" (iteration {max(number - 1, 0) // each:,} of this run)" if each else "")

    clean = overflowed["last_clean_step"]
    before = "No step is known clean" if clean is None else f"The last known clean is {step(clean)}"
    return f"{before}, and it was first seen at {step(overflowed['step'])}."


def _cure(screen: Screen, names: Sequence[str], data: Data) -> None:
    for name in names:
        found = data["observed"][name]["overflowed"]
        if found["override"]:
            screen.line(f"  {phrases.ADD} {shell.override(found['override'])}")
        else:
            screen.say(phrases.in_code(name, found), "  ")


def _said(data: Data, text: str, style: str, colour: bool) -> str:
    screen = Screen(colour)
    screen.say(f"{_speaker(data)} {text}", style=style)
    return str(screen)


def _speaker(data: Data) -> str:
    return f"simadvisor (rank {data['run']['rank']}):" if data["run"]["rank"] else "simadvisor:"


def _amount(name: str, value: int | None) -> str:
    unit = "bytes" if BUFFERS[name].in_bytes else "count"
    return "-" if value is None else phrases.amount({"unit": unit, "value": value}, "value")
