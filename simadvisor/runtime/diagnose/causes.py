"""From what a scan found to a diagnosis: tells the first fault from the cascade that follows it."""

from __future__ import annotations

import re

from simadvisor.engines.log import LogTable
from simadvisor.job.model import Job
from simadvisor.runtime.diagnose import advice, dialects
from simadvisor.runtime.diagnose.lines import Evidence
from simadvisor.runtime.diagnose.model import Diagnosis, Fault, Span
from simadvisor.runtime.diagnose.scan import Hit, Scan

_MAX_EVIDENCE = 3
_CRASHES = ("context_lost", "engine_failed", "cuda_failed")
_HINTS = ("traceback", "aborted", "starting", "building", "fatal")  # No fault by themselves.
# These say how a run ended and not why, so any earlier fault that is no warning explains them.
_ENDINGS = ("segfault", "heap_corruption", "scene_not_created")
# The order of what comes last, before the other warnings. A bare crash may be due to the driver, but hardly to those.
_LAST = {"driver_warning": 1, "segfault": 2, "fatal": 2, "scene_not_created": 2}
_OUT_OF_MEMORY = ("engine_out_of_memory", "torch_out_of_memory", "renderer_resources", "other_out_of_memory")
# Whose memory an `out_of_memory` was, by the words on its line, if not the engine's.
_REPORTERS = {
    "renderer_resources": ("cudainterop", "gpu.foundation", "[rtx", "vulkan", "syntheticdata"),
    "torch_out_of_memory": ("torch", "runtimeerror: cuda error", "runtimeerror: cuda runtime", "c10"),
}
# As after an overflow, a later crash is what one of these led to.
_LEAD_TO_CRASH = ("nan_blowup", "pinned_memory", "material_limit", "host_out_of_memory")
# A failed call that follows one of these is its after-effect; one that gives no reason is explained by them.
_FATAL = (*_OUT_OF_MEMORY, "device_side_assert", "driver_mismatch", "no_ray_tracing")
# A run that goes on for this long after its last overflow has survived it.
_SURVIVED_SECONDS = 300
_SURVIVED_ITERATIONS = 10


def conclude(found: Scan, job: Job | None = None, num_envs: int | None = None) -> Diagnosis:
    """Diagnoses a log from what has been found in it so far. The other arguments are as for `diagnose`."""
    table, stated = found.table, found.dialect.num_envs
    num_envs = (stated or num_envs) if job else (num_envs or stated)
    logged = found.dialect.framework(table.engine)
    job = job if job and job.engine.log_table().engine == table.engine else None
    framework = (dialects.framework_of(job) if job else None) or logged
    groups = _rank(found)
    faults = {
        kind: _overflow(hits, found, framework, num_envs) if kind in table.buffers else _fault(kind, hits, table)
        for kind, hits in groups.items()
    }
    message = next(iter(faults.values())).message if faults else "No fault was found in the log."
    if all(kind in table.survivable for kind in groups) and (ending := _other_ending(found)):
        lead = message if faults else f"No known fault of {table.engine} or the GPU was found."
        message = f"{lead} {ending}"
    notes = _after_effects(groups, found)
    in_log, *fitting = (dialects.spelling_of(one, table.engine) for one in (logged, framework, None))
    if in_log not in fitting:
        notes.insert(0, f"The log looks like one of {logged}, but the task is one of {framework}.")
    return Diagnosis(
        table,
        tuple(faults.values()),
        message,
        help=advice.steps(faults, table, framework, with_plan=job is not None),
        framework=framework,
        num_envs=num_envs,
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
    if first in (*found.table.buffers, *_LEAD_TO_CRASH) and crash in groups:
        hits = groups.pop(crash)
        if _survived_overflows(hits[0], groups, found):
            groups["late_crash"] = hits
    if "nan_blowup" in groups:
        groups.pop("nan_warning", None)
    groups = _by_order(groups, first, found)
    # A line that only says "fatal" counts where nothing else explains it, and training did not go on.
    fatal = [hit for hit in found.hits if hit.kind == "fatal" and hit.evidence.progress == found.progress]
    if fatal and all(kind in (*found.table.survivable, *found.overflows, "segfault") for kind in groups):
        groups["fatal"] = fatal + groups.pop("segfault", [])
    if "driver_mismatch" in groups or "no_ray_tracing" in groups:
        groups.pop("driver_warning", None)
    order = {**dict.fromkeys(found.table.survivable, 3), **_LAST}
    return dict(sorted(groups.items(), key=lambda group: order.get(group[0], 0)))


def _by_order(groups: dict[str, list[Hit]], first: str | None, found: Scan) -> dict[str, list[Hit]]:
    """Gives a fault another kind where what came before or after it changes its meaning."""
    nans = groups.get("nan_blowup")
    if nans and first in found.overflows and not (found.blown_up or _survived_overflows(nans[0], groups, found)):
        return _renamed(groups, "nan_blowup", "nan_after_overflow")
    if first == "device_side_assert" and "contact_sensor_buffer" in groups:
        groups[first] = groups.pop("contact_sensor_buffer") + groups[first]
        return _renamed(groups, first, "contact_sensor_assert")
    if first in _OUT_OF_MEMORY and _is_before_the_task(groups[first][0], found):
        groups.pop("gpu_pipeline_fallback", None)
        return _renamed(groups, first, "gpu_full")
    return groups


def _renamed(groups: dict[str, list[Hit]], old: str, new: str) -> dict[str, list[Hit]]:
    return {new if kind == old else kind: hits for kind, hits in groups.items()}


def _is_before_the_task(lack: Hit, found: Scan) -> bool:
    """Whether memory ran out while the program was only starting, and not for a buffer or a tensor of the task's."""
    if lack.kind not in ("out_of_memory", "renderer_resources") or lack.evidence.progress:
        return False
    for hit in found.hits:
        if hit.kind in ("starting", "building", "gpu_pipeline_fallback") and hit.position > lack.position:
            return True
        if hit.kind in ("building", "engine_failed", "context_lost"):  # An engine that has failed starts again.
            return False
    return False


def _group(found: Scan, crash: str, has_engine: bool) -> dict[str, list[Hit]]:
    """Returns the hits by kind, in the log's order. A failed call that nothing explains is of the kind `crash`."""
    warning_lines = {hit.evidence.line for hit in found.hits if hit.kind == "driver_warning"}
    pinned_lines = {hit.evidence.line for hit in found.hits if hit.kind == "pinned_memory"}
    groups: dict[str, list[Hit]] = {}
    context_lost = False
    for hit in found.hits:
        kind = _reporter(hit, found.table) if hit.kind == "out_of_memory" else hit.kind
        dying = any(earlier in groups for earlier in _FATAL)
        if kind in _HINTS or (kind == "engine_out_of_memory" and hit.evidence.line in pinned_lines):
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
                groups = _renamed(groups, crash, kind)
                groups[kind] = []
            groups.setdefault("nan_blowup" if kind == "nan_warning" and found.blown_up else kind, []).append(hit)
    return groups


def _add_ending(hit: Hit, groups: dict[str, list[Hit]], found: Scan) -> None:
    at_start = hit.kind == "heap_corruption" and hit.evidence.progress is None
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
    seconds = later.evidence.seconds_since(earlier.evidence)
    if seconds is not None:
        return seconds >= _SURVIVED_SECONDS
    now, then = (hit.evidence.progress.iteration if hit.evidence.progress else 0 for hit in (later, earlier))
    return now - then >= _SURVIVED_ITERATIONS


def _reporter(hit: Hit, table: LogTable) -> str:
    """Returns whose memory ran out, as a kind of fault."""
    line = hit.evidence.text.lower()
    reporters = {"engine_out_of_memory": table.reporters, **_REPORTERS}
    kinds = (kind for kind, words in reporters.items() if any(word in line for word in words))
    return next(kinds, "other_out_of_memory")


def _lines(hits: list[Hit]) -> tuple[Evidence, ...]:
    return tuple({hit.evidence.line: hit.evidence for hit in hits}.values())[:_MAX_EVIDENCE]


def _fault(kind: str, hits: list[Hit], table: LogTable) -> Fault:
    message, lines = table.faults[kind][0], _lines(hits)
    if kind in table.culprits and (culprit := re.search(table.culprits[kind], lines[0].text)):
        message += f" The first is `{culprit[1]}`."
    return Fault(table.cause_of(kind), message, lines, survivable=kind in table.survivable)


def _overflow(hits: list[Hit], found: Scan, framework: str | None, num_envs: int | None) -> Fault:
    first, lines = hits[0], _lines(hits)
    buffer, seen = first.table.buffers[first.kind], found.overflows[first.kind]
    spelling = dialects.spelling_of(framework, buffer.owner)
    asked, at_least, trusted = "the log gives no figure", None, None
    if seen.largest:
        at_least, source = seen.largest.value, seen.largest.hit.evidence
        asked = f"it asks for at least {at_least:,}"
        if seen.largest.held:
            asked = f"it holds {at_least - 1:,}, and the log does not say how many more it needs"
        if seen.largest.wrapped:
            asked += " (printed as a negative number, having wrapped past 2**31)"
        if all(line.line != source.line for line in lines):
            lines += (source,)
        # The figures that lead up to an implausible one belong to the same blow-up.
        trusted = seen.trusted if at_least < buffer.implausible else None
    if any(hit.kind == "nan_blowup" and hit.position < first.position for hit in found.hits):
        asked += ". It came after the NaNs, so it is probably only their symptom"
    return Fault(
        first.kind,
        f"{buffer.owner}'s {buffer.label} overflowed; {asked}.",
        lines,
        buffer=buffer,
        setting=spelling.setting(buffer.key),
        at_least=at_least,
        need_unknown=bool(seen.largest and seen.largest.held),
        trusted=trusted.value if trusted else None,
        value=buffer.value_for(trusted.value - trusted.held) if trusted else None,
        envs=((trusted and trusted.envs) or num_envs or 0) if buffer.key in spelling.per_env else None,
        span=Span(seen.count, first.evidence, seen.last.evidence),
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
    others = [f"{name} on line {lines[kind]}" for kind, name in endings.items() if kind in lines]
    if last := found.last_error:
        others.append(f"what reads like an error at its end, on line {last.line}: `{last.text}`")
    return f"The log has {' and '.join(others)}." if others else ""
