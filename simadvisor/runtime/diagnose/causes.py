"""From what a scan found to a diagnosis: tells the first fault from the cascade that follows it."""

from __future__ import annotations

import re

from simadvisor.engines.log import LogTable
from simadvisor.job.model import Job
from simadvisor.runtime.diagnose import advice, dialects
from simadvisor.runtime.diagnose.model import Diagnosis, Evidence, Fault, Span
from simadvisor.runtime.diagnose.scan import Hit, Scan

_MAX_EVIDENCE = 3
_CRASHES = ("context_lost", "engine_failed", "cuda_failed")
# These say how a run ended and not why, so any earlier fault that is no warning explains them.
_ENDINGS = ("segfault", "heap_corruption", "scene_not_created")
# The order of what comes last, before the other warnings. A bare crash may be due to the driver, but hardly to those.
_LAST = {"driver_warning": 1, "segfault": 2, "scene_not_created": 2}
_OUT_OF_MEMORY = ("engine_out_of_memory", "torch_out_of_memory", "renderer_resources", "other_out_of_memory")
# A failed call that follows one of these is its after-effect; one that gives no reason is explained by them.
_FATAL = (*_OUT_OF_MEMORY, "device_side_assert", "driver_mismatch", "no_ray_tracing")
# A run that goes on for this long after its last overflow has survived it.
_SURVIVED_SECONDS = 300
_SURVIVED_ITERATIONS = 10


def conclude(found: Scan, job: Job | None = None) -> Diagnosis:
    """Diagnoses a log from what has been found in it so far. `job` is the task that ran, if it will be planned."""
    table, logged = found.table, found.dialect.framework
    framework = (dialects.framework_of(job) if job else None) or logged
    groups = _rank(found)
    faults = {kind: _fault(kind, hits, found, framework) for kind, hits in groups.items()}
    message = next(iter(faults.values())).message if faults else "No fault was found in the log."
    if all(kind in table.survivable for kind in groups) and (ending := _other_ending(found)):
        message = f"{message} {ending}" if faults else f"No fault of {table.engine} or the GPU was found. {ending}"
    notes = _after_effects(groups, found)
    if logged in dialects.SPELLINGS and dialects.spelling_of(logged) != dialects.spelling_of(framework):
        notes.insert(0, f"The log looks like one of {logged}, but the task is one of {framework}.")
    return Diagnosis(
        table,
        tuple(faults.values()),
        message,
        help=advice.steps(faults, table, framework, with_plan=job is not None),
        framework=framework,
        num_envs=found.dialect.num_envs,
        notes=tuple(notes),
        has_progress=found.progress is not None,
        aborted=found.aborted,
    )


def _rank(found: Scan) -> dict[str, list[Hit]]:
    """Returns the hits by kind: the cause, then further faults, with after-effects left out."""
    has_engine = found.dialect.has_engine or any(hit.kind == "engine_failed" for hit in found.hits)
    crash = "undetermined" if has_engine else "other_cuda_error"
    groups = _group(found, crash, has_engine)
    first = next((kind for kind in groups if kind not in found.table.survivable), None)
    if first in (*found.table.buffers, *found.table.lead_to_crash) and crash in groups:
        hits = groups.pop(crash)
        if _survived_overflows(hits[0], groups, found):
            groups["late_crash"] = hits
    if "nan_blowup" in groups:
        groups.pop("nan_warning", None)
    if "driver_mismatch" in groups or "no_ray_tracing" in groups:
        groups.pop("driver_warning", None)
    order = {**dict.fromkeys(found.table.survivable, 3), **_LAST}
    return dict(sorted(groups.items(), key=lambda group: order.get(group[0], 0)))


def _group(found: Scan, crash: str, has_engine: bool) -> dict[str, list[Hit]]:
    """Returns the hits by kind, in the log's order. A failed call that nothing explains is of the kind `crash`."""
    warning_lines = {hit.evidence.line for hit in found.hits if hit.kind == "driver_warning"}
    pinned_lines = {hit.evidence.line for hit in found.hits if hit.kind == "pinned_memory"}
    groups: dict[str, list[Hit]] = {}
    context_lost = False
    for hit in found.hits:
        kind = _reporter(hit, found.table) if hit.kind == "out_of_memory" else hit.kind
        dying = any(earlier in groups for earlier in _FATAL)
        if kind in ("traceback", "aborted") or (kind == "engine_out_of_memory" and hit.evidence.line in pinned_lines):
            continue
        if kind in _CRASHES:
            if not dying and hit.evidence.line not in warning_lines:
                groups.setdefault(crash, []).append(hit)
                context_lost = context_lost or kind == "context_lost"
        elif kind in ("pinned_memory", "no_ray_tracing"):  # Both fail once the GPU has.
            if kind in groups or (not dying and crash not in groups):
                groups.setdefault(kind, []).append(hit)
        elif kind in _ENDINGS:
            if has_engine or kind != "segfault":
                _add_ending(hit, groups, found)
        else:
            if kind in _FATAL and not context_lost and crash in groups:  # It explains the crash, and takes its place.
                groups = {kind if earlier == crash else earlier: hits for earlier, hits in groups.items()}
                groups[kind] = []
            groups.setdefault("nan_blowup" if kind == "nan_warning" and found.blown_up else kind, []).append(hit)
    return groups


def _add_ending(hit: Hit, groups: dict[str, list[Hit]], found: Scan) -> None:
    at_start = hit.kind == "heap_corruption" and hit.place.progress is None
    if all(earlier in found.table.survivable for earlier in groups):
        groups["heap_corruption_at_start" if at_start else hit.kind] = [hit]
    elif hit.kind != "scene_not_created" and _survived_overflows(hit, groups, found):
        groups["late_crash" if hit.kind == "segfault" else hit.kind] = [hit]


def _survived_overflows(crash: Hit, groups: dict[str, list[Hit]], found: Scan) -> bool:
    """Whether the only faults before a crash are overflows, all of which had long stopped by then."""
    survivable = found.table.survivable
    before = [kind for kind, hits in groups.items() if kind not in survivable and hits[0].position < crash.position]
    return all(kind in found.overflows and _long_after(crash, found.overflows[kind].last) for kind in before)


def _long_after(later: Hit, earlier: Hit) -> bool:
    if later.position < earlier.position:
        return False
    seconds = later.place.seconds_since(earlier.place)
    if seconds is not None:
        return seconds >= _SURVIVED_SECONDS
    now, then = (hit.place.progress.iteration if hit.place.progress else 0 for hit in (later, earlier))
    return now - then >= _SURVIVED_ITERATIONS


def _reporter(hit: Hit, table: LogTable) -> str:
    """Returns whose memory ran out, as a kind of fault."""
    line = hit.evidence.text.lower()
    kinds = (kind for kind, words in table.reporters.items() if any(word in line for word in words))
    return next(kinds, "other_out_of_memory")


def _fault(kind: str, hits: list[Hit], found: Scan, framework: str | None) -> Fault:
    table = found.table
    lines = tuple({hit.evidence.line: hit.evidence for hit in hits}.values())[:_MAX_EVIDENCE]
    if kind in table.buffers:
        return _overflow(hits[0], lines, found, framework)
    message = table.faults[kind][0]
    if kind in table.culprits and (culprit := re.search(table.culprits[kind], lines[0].text)):
        message += f" The first is `{culprit[1]}`."
    return Fault(table.cause_of(kind), message, lines, survivable=kind in table.survivable)


def _overflow(first: Hit, lines: tuple[Evidence, ...], found: Scan, framework: str | None) -> Fault:
    buffer, seen = found.table.buffers[first.kind], found.overflows[first.kind]
    asked, at_least, trusted = "the log gives no figure", None, None
    if seen.largest:
        at_least, source = seen.largest.value, seen.largest.hit.evidence
        asked = f"it asks for at least {at_least:,}"
        if seen.largest.wrapped:
            asked += " (printed as a negative number, having wrapped past 2**31)"
        if all(line.line != source.line for line in lines):
            lines += (source,)
        # The figures that lead up to an implausible one belong to the same blow-up.
        trusted = seen.trusted if at_least < buffer.implausible else None
    return Fault(
        first.kind,
        f"{found.table.engine}'s {buffer.label} overflowed; {asked}.",
        lines,
        buffer=buffer,
        setting=dialects.spelling_of(framework).setting(buffer.key),
        at_least=at_least,
        trusted=trusted,
        value=None if trusted is None else buffer.value_for(trusted),
        span=Span(seen.count, first.place, seen.last.place),
    )


def _after_effects(groups: dict[str, list[Hit]], found: Scan) -> list[str]:
    """Explains the lines that were set aside, since they are what the user saw."""
    kept = {hit.evidence.line for hits in groups.values() for hit in hits}
    lines = {hit.kind: hit.evidence.line for hit in reversed(found.hits) if hit.evidence.line not in kept}
    set_aside = "driver_warning" not in groups and "late_crash" not in groups
    crashes = [lines[kind] for kind in _CRASHES if kind in lines and set_aside]
    notes = [f"The failed CUDA calls from line {min(crashes)} on are set aside as after-effects."] if crashes else []
    if "pinned_memory" in lines:
        notes.append(
            f"The pinned-memory warning on line {lines['pinned_memory']} is an after-effect: once the GPU has failed, "
            "every allocation does. It does not show that host memory ran out."
        )
    return notes


def _other_ending(found: Scan) -> str:
    """Points to what else may have ended the run, or returns ""."""
    endings = {"traceback": "a Python traceback", "segfault": "a crash"}
    lines = {hit.kind: hit.evidence.line for hit in reversed(found.hits)}
    others = " and ".join(f"{name} on line {lines[kind]}" for kind, name in endings.items() if kind in lines)
    return others and f"The log has {others}."
