"""Tells the first fault from the cascade that follows it."""

from __future__ import annotations

import contextlib
import os
from typing import IO, Any

from simadvisor.diagnose import advice, sizing
from simadvisor.diagnose.dialect import KIT
from simadvisor.diagnose.model import KEYS, Diagnosis, Fault, implausible
from simadvisor.diagnose.scan import Hit, Scan, scan
from simadvisor.diagnose.stream import Reader
from simadvisor.errors import AdvisorError
from simadvisor.job.model import Job
from simadvisor.job.spellings import capacity_name, has_capacity_keys

_MAX_EVIDENCE = 3
_CRASHES = ("context_lost", "physx_failed", "cuda_failed")
# A run usually survives these, so each is the cause only where nothing worse happened.
_WARNINGS = ("convex_mesh_cooking", "driver_warning", "nan_warning")
# The order of what comes last. A bare crash may be due to the driver, but hardly to the other warnings.
_LAST = {"driver_warning": 1, "segfault": 2, "nan_warning": 3, "convex_mesh_cooking": 3}
_OUT_OF_MEMORY = ("physx_out_of_memory", "torch_out_of_memory", "renderer_resources", "other_out_of_memory")
# A failed call that follows one of these is its after-effect; one that gives no reason is explained by them.
_FATAL = (*_OUT_OF_MEMORY, "device_side_assert", "driver_mismatch")
# Who reports that CUDA is out of memory, by the words on that line.
_REPORTERS = {
    "physx_out_of_memory": ("physx", "gym cuda error", "sapien"),
    "renderer_resources": ("cudainterop", "gpu.foundation", "[rtx", "vulkan", "syntheticdata"),
    "torch_out_of_memory": ("torch", "runtimeerror: cuda error", "runtimeerror: cuda runtime", "c10"),
}
_CAUSES = {
    "pinned_memory": "physx_out_of_memory",
    "other_out_of_memory": "non_physx_cuda_error",
    "driver_warning": "driver_mismatch",
    "nan_warning": "nan_blowup",
    "segfault": "undetermined",
}


def diagnose(log: str | os.PathLike[str] | IO[Any], job: Job | None = None) -> Diagnosis:
    """Finds why a run failed.

    Args:
        log: A path, or an open binary or text stream, which is read to its end and left open. It may be gzipped.
        job: The task that ran, if it is known and will be planned. Its framework's keys are then the ones named.
    """
    name = log if isinstance(log, (str, os.PathLike)) else getattr(log, "name", "The log")
    try:
        with contextlib.ExitStack() as stack:
            reader = Reader(stack.enter_context(open(log, "rb")) if isinstance(log, (str, os.PathLike)) else log)
            found = scan(reader)
    except OSError as error:
        raise AdvisorError(f"{name}: cannot be read: {error.strerror or error}.") from error

    framework = job.framework if job and job.framework != "generic" else found.dialect.framework
    groups = _rank(found)
    if not groups and reader.binary:
        raise AdvisorError(f"{name}: is not a text log. Of the archive formats only gzip is read; unpack others first.")
    if not groups and reader.damaged:
        raise AdvisorError(f"{name}: the gzip data is cut short or corrupt, and no fault comes before that point.")
    faults = {kind: _fault(kind, hits, found, framework) for kind, hits in groups.items()}
    message = next(iter(faults.values())).message if faults else "No fault was found in the log."
    if all(kind in _WARNINGS for kind in groups) and (ending := _other_ending(found)):
        message = f"{message if faults else 'No fault of PhysX or the GPU was found.'} {ending}"
    notes: tuple[str, ...] = ()
    if reader.damaged:
        notes = ("The gzip data is cut short or corrupt; the log was read up to that point.",)
    if found.dialect.framework not in (framework, KIT, None):
        notes += (f"The log looks like one of {found.dialect.framework}, but the task is one of {framework}.",)
    notes += _after_effects(groups, found)
    steps = advice.steps(faults, framework, with_plan=job is not None)
    return Diagnosis(tuple(faults.values()), message, steps, framework, found.dialect.num_envs, notes, reader.empty)


def _rank(found: Scan) -> dict[str, list[Hit]]:
    """Returns the hits by kind: the cause, then further faults, with after-effects left out."""
    has_physx = found.dialect.has_physx or any(hit.kind == "physx_failed" for hit in found.hits)
    crash = "undetermined" if has_physx else "non_physx_cuda_error"
    blown_up = any(implausible(kind, request.largest) for kind, request in found.requests.items())
    warning_lines = {hit.evidence.line for hit in found.hits if hit.kind == "driver_warning"}
    groups: dict[str, list[Hit]] = {}
    context_lost = False
    for hit in found.hits:
        kind = _reporter(hit) if hit.kind == "out_of_memory" else hit.kind
        dying = any(earlier in groups for earlier in _FATAL)
        if kind in _CRASHES:
            if not dying and hit.evidence.line not in warning_lines:
                groups.setdefault(crash, []).append(hit)
                context_lost = context_lost or kind == "context_lost"
        elif kind == "pinned_memory":
            if not dying and crash not in groups:
                groups.setdefault(kind, []).append(hit)
        elif kind == "segfault":
            if has_physx and all(earlier in _WARNINGS for earlier in groups):
                groups.setdefault(kind, [hit])
        elif kind != "traceback":
            if kind in _FATAL and not context_lost and crash in groups:
                groups = {kind if earlier == crash else earlier: hits for earlier, hits in groups.items()}
                groups[kind] = []
            groups.setdefault("nan_blowup" if kind == "nan_warning" and blown_up else kind, []).append(hit)
    first = next((kind for kind in groups if kind not in _WARNINGS), None)
    if first in (*KEYS, "nan_blowup", "pinned_memory", "material_limit"):
        groups.pop(crash, None)  # The crash is what that fault led to.
    if "nan_blowup" in groups:
        groups.pop("nan_warning", None)
    if "driver_mismatch" in groups:
        groups.pop("driver_warning", None)
    return dict(sorted(groups.items(), key=lambda group: _LAST.get(group[0], 0)))


def _reporter(hit: Hit) -> str:
    line = hit.evidence.text.lower()
    kinds = (kind for kind, words in _REPORTERS.items() if any(word in line for word in words))
    return next(kinds, "other_out_of_memory")


def _fault(kind: str, hits: list[Hit], found: Scan, framework: str | None) -> Fault:
    lines = list({hit.evidence.line: hit.evidence for hit in hits}.values())[:_MAX_EVIDENCE]
    setting = capacity_name(KEYS[kind], framework) if kind in KEYS and has_capacity_keys(framework) else None
    if kind not in found.requests:
        return Fault(_CAUSES.get(kind, kind), advice.message(kind), tuple(lines), setting)
    largest = found.requests[kind].largest
    source, wrapped = found.requests[kind].locate()
    if all(line.line != source.line for line in lines):
        lines.append(source)
    # The figures that lead up to an implausible one belong to the same blow-up.
    trusted = None if implausible(kind, largest) else found.before_upset.get(kind)
    message = advice.message(kind, largest, wrapped)
    return Fault(kind, message, tuple(lines), setting, largest, trusted, sizing.value_for(kind, trusted))


def _after_effects(groups: dict[str, list[Hit]], found: Scan) -> tuple[str, ...]:
    """Explains the lines that were set aside, since they are what the user saw."""
    kept = {hit.evidence.line for hits in groups.values() for hit in hits}
    lines = {hit.kind: hit.evidence.line for hit in reversed(found.hits) if hit.evidence.line not in kept}
    crashes = [lines[kind] for kind in _CRASHES if kind in lines and "driver_warning" not in groups]
    notes = [f"The failed CUDA calls from line {min(crashes)} on are set aside as after-effects."] if crashes else []
    if "pinned_memory" in lines:
        notes.append(
            f"The pinned-memory warning on line {lines['pinned_memory']} is an after-effect: once the GPU has failed, "
            "every allocation does. It does not show that host memory ran out."
        )
    return tuple(notes)


def _other_ending(found: Scan) -> str:
    """Points to what else may have ended the run, or returns ""."""
    endings = {"traceback": "a Python traceback", "segfault": "a crash"}
    lines = {hit.kind: hit.evidence.line for hit in reversed(found.hits)}
    others = " and ".join(f"{name} on line {lines[kind]}" for kind, name in endings.items() if kind in lines)
    return others and f"The log has {others}."
