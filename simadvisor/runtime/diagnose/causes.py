"""From what a scan found to a diagnosis."""

from __future__ import annotations

import contextlib
import os
from dataclasses import replace
from typing import IO, Any

from simadvisor.engines.physx import is_gym
from simadvisor.errors import AdvisorError
from simadvisor.job.model import Job
from simadvisor.job.spellings import GYM_FRAMEWORKS, capacity_name, has_capacity_keys
from simadvisor.runtime.diagnose import advice, sizing
from simadvisor.runtime.diagnose.dialect import KIT
from simadvisor.runtime.diagnose.model import KEYS, Diagnosis, Fault, Span, implausible
from simadvisor.runtime.diagnose.ranking import CRASHES, WARNINGS, rank
from simadvisor.runtime.diagnose.scan import Hit, Scan, Scanner
from simadvisor.runtime.diagnose.stream import Reader

_MAX_EVIDENCE = 3
_CAUSES = {
    "pinned_memory": "physx_out_of_memory",
    "other_out_of_memory": "non_physx_cuda_error",
    "driver_warning": "driver_mismatch",
    "nan_warning": "nan_blowup",
    "hull_missing": "convex_mesh_cooking",
    "heap_corruption_at_start": "heap_corruption",
    "late_crash": "undetermined",
    "segfault": "undetermined",
}


def diagnose(log: str | os.PathLike[str] | IO[Any], job: Job | None = None) -> Diagnosis:
    """Finds why a run failed.

    Args:
        log: A path, or an open binary or text stream, which is read to its end and left open. It may be gzipped.
        job: The task that ran, if it is known and will be planned. Its framework's keys are then the ones named.
    """
    name = log if isinstance(log, (str, os.PathLike)) else getattr(log, "name", "The log")
    scanner = Scanner()
    try:
        with contextlib.ExitStack() as stack:
            reader = Reader(stack.enter_context(open(log, "rb")) if isinstance(log, (str, os.PathLike)) else log)
            for block in reader:
                scanner.read(block)
    except OSError as error:
        raise AdvisorError(f"{name}: cannot be read: {error.strerror or error}.") from error

    diagnosis = conclude(scanner.found, job)
    if not diagnosis.faults and reader.binary:
        raise AdvisorError(f"{name}: is not a text log. Of the archive formats only gzip is read; unpack others first.")
    if not diagnosis.faults and reader.damaged:
        raise AdvisorError(f"{name}: the gzip data is cut short or corrupt, and no fault comes before that point.")
    damage = ["The gzip data is cut short or corrupt; the log was read up to that point."] if reader.damaged else []
    return replace(diagnosis, notes=(*damage, *diagnosis.notes), empty=reader.empty)


def conclude(found: Scan, job: Job | None = None) -> Diagnosis:
    """Diagnoses a log from what has been found in it so far."""
    framework = _framework(job) or found.dialect.framework
    groups = rank(found)
    faults = {kind: _fault(kind, hits, found, framework) for kind, hits in groups.items()}
    message = next(iter(faults.values())).message if faults else "No fault was found in the log."
    if all(kind in WARNINGS for kind in groups) and (ending := _other_ending(found)):
        message = f"{message if faults else 'No fault of PhysX or the GPU was found.'} {ending}"
    notes: tuple[str, ...] = ()
    both_on_gym = framework in GYM_FRAMEWORKS and found.dialect.framework in GYM_FRAMEWORKS
    if found.dialect.framework not in (framework, KIT, None) and not both_on_gym:
        notes += (f"The log looks like one of {found.dialect.framework}, but the task is one of {framework}.",)
    notes += _after_effects(groups, found)
    steps = advice.steps(faults, framework, with_plan=job is not None)
    diagnosis = Diagnosis(tuple(faults.values()), message, steps, framework, found.dialect.num_envs, notes)
    return replace(diagnosis, has_progress=found.progress is not None, aborted=found.aborted)


def _framework(job: Job | None) -> str | None:
    """Returns the framework whose keys to name, if the task says. Any app on Isaac Gym has those of IsaacGymEnvs."""
    if job and job.framework != "generic":
        return job.framework
    return "isaacgymenvs" if job and is_gym(job.engine) else None


def _fault(kind: str, hits: list[Hit], found: Scan, framework: str | None) -> Fault:
    lines = list({hit.evidence.line: hit.evidence for hit in hits}.values())[:_MAX_EVIDENCE]
    if kind not in KEYS:
        prim = advice.first_prim(lines[0].text) if kind.endswith("_missing") else ""
        return Fault(_CAUSES.get(kind, kind), advice.message(kind) + prim, tuple(lines), survivable=kind in WARNINGS)
    setting = capacity_name(KEYS[kind], framework) if has_capacity_keys(framework) else None
    repeats = found.repeats.get(kind)
    span = Span(repeats.count, hits[0].place, repeats.last.place) if repeats else None
    if kind not in found.requests:
        return Fault(kind, advice.message(kind), tuple(lines), setting, span=span)
    largest = found.requests[kind].largest
    source, wrapped = found.requests[kind].locate()
    if all(line.line != source.line for line in lines):
        lines.append(source)
    # The figures that lead up to an implausible one belong to the same blow-up.
    trusted = None if implausible(kind, largest) else found.before_upset.get(kind)
    message = advice.message(kind, largest, wrapped)
    return Fault(kind, message, tuple(lines), setting, largest, trusted, sizing.value_for(kind, trusted), span)


def _after_effects(groups: dict[str, list[Hit]], found: Scan) -> tuple[str, ...]:
    """Explains the lines that were set aside, since they are what the user saw."""
    kept = {hit.evidence.line for hits in groups.values() for hit in hits}
    lines = {hit.kind: hit.evidence.line for hit in reversed(found.hits) if hit.evidence.line not in kept}
    set_aside = "driver_warning" not in groups and "late_crash" not in groups
    crashes = [lines[kind] for kind in CRASHES if kind in lines and set_aside]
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
