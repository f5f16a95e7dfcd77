"""Tells the first fault from the cascade that follows it."""

from __future__ import annotations

from simadvisor.runtime.diagnose.model import KEYS, implausible
from simadvisor.runtime.diagnose.scan import Hit, Scan

CRASHES = ("context_lost", "physx_failed", "cuda_failed")
_FLAWS = (
    "convex_mesh_cooking",
    "hull_missing",
    "collider_missing",
    "joint_missing",
    "call_ignored",
    "contacts_dropped",
    "aggregate_size",
)
# A run usually survives these, so each is the cause only where nothing worse happened.
WARNINGS = (*_FLAWS, "driver_warning", "nan_warning")
# These say how a run ended and not why, so any earlier fault that is no warning explains them.
_ENDINGS = ("segfault", "heap_corruption", "scene_not_created")
# The order of what comes last. A bare crash may be due to the driver, but hardly to the other warnings.
_LAST = {"driver_warning": 1, "segfault": 2, "scene_not_created": 2, **dict.fromkeys((*_FLAWS, "nan_warning"), 3)}
_OUT_OF_MEMORY = ("physx_out_of_memory", "torch_out_of_memory", "renderer_resources", "other_out_of_memory")
# A failed call that follows one of these is its after-effect; one that gives no reason is explained by them.
_FATAL = (*_OUT_OF_MEMORY, "device_side_assert", "driver_mismatch", "no_ray_tracing")
# A crash that follows one of these is what it led to.
_LEAD_TO_CRASH = (*KEYS, "nan_blowup", "pinned_memory", "material_limit", "host_out_of_memory")
# A run that goes on for this long after its last overflow has survived it.
_SURVIVED_SECONDS = 300
_SURVIVED_ITERATIONS = 10
# Who reports that CUDA is out of memory, by the words on that line.
_REPORTERS = {
    "physx_out_of_memory": ("physx", "gym cuda error", "sapien"),
    "renderer_resources": ("cudainterop", "gpu.foundation", "[rtx", "vulkan", "syntheticdata"),
    "torch_out_of_memory": ("torch", "runtimeerror: cuda error", "runtimeerror: cuda runtime", "c10"),
}


def rank(found: Scan) -> dict[str, list[Hit]]:
    """Returns the hits by kind: the cause, then further faults, with after-effects left out."""
    has_physx = found.dialect.has_physx or any(hit.kind == "physx_failed" for hit in found.hits)
    crash = "undetermined" if has_physx else "non_physx_cuda_error"
    groups = _group(found, crash, has_physx)
    first = next((kind for kind in groups if kind not in WARNINGS), None)
    if first in _LEAD_TO_CRASH and crash in groups:
        hits = groups.pop(crash)
        if _survived_overflows(hits[0], groups, found):
            groups["late_crash"] = hits
    if "nan_blowup" in groups:
        groups.pop("nan_warning", None)
    if "driver_mismatch" in groups or "no_ray_tracing" in groups:
        groups.pop("driver_warning", None)
    return dict(sorted(groups.items(), key=lambda group: _LAST.get(group[0], 0)))


def _group(found: Scan, crash: str, has_physx: bool) -> dict[str, list[Hit]]:
    blown_up = any(implausible(kind, request.largest) for kind, request in found.requests.items())
    warning_lines = {hit.evidence.line for hit in found.hits if hit.kind == "driver_warning"}
    pinned_lines = {hit.evidence.line for hit in found.hits if hit.kind == "pinned_memory"}
    groups: dict[str, list[Hit]] = {}
    context_lost = False
    for hit in found.hits:
        kind = _reporter(hit) if hit.kind == "out_of_memory" else hit.kind
        dying = any(earlier in groups for earlier in _FATAL)
        if kind in ("traceback", "aborted") or (kind == "physx_out_of_memory" and hit.evidence.line in pinned_lines):
            continue
        if kind in CRASHES:
            if not dying and hit.evidence.line not in warning_lines:
                groups.setdefault(crash, []).append(hit)
                context_lost = context_lost or kind == "context_lost"
        elif kind in ("pinned_memory", "no_ray_tracing"):  # Both fail once the GPU has.
            if kind in groups or (not dying and crash not in groups):
                groups.setdefault(kind, []).append(hit)
        elif kind in _ENDINGS:
            if has_physx or kind != "segfault":
                _add_ending(hit, groups, found)
        else:
            if kind in _FATAL and not context_lost and crash in groups:
                groups = {kind if earlier == crash else earlier: hits for earlier, hits in groups.items()}
                groups[kind] = []
            groups.setdefault("nan_blowup" if kind == "nan_warning" and blown_up else kind, []).append(hit)
    return groups


def _add_ending(hit: Hit, groups: dict[str, list[Hit]], found: Scan) -> None:
    at_start = hit.kind == "heap_corruption" and hit.place.progress is None
    if all(earlier in WARNINGS for earlier in groups):
        groups["heap_corruption_at_start" if at_start else hit.kind] = [hit]
    elif hit.kind != "scene_not_created" and _survived_overflows(hit, groups, found):
        groups["late_crash" if hit.kind == "segfault" else hit.kind] = [hit]


def _survived_overflows(crash: Hit, groups: dict[str, list[Hit]], found: Scan) -> bool:
    """Whether the only faults before a crash are overflows, all of which had long stopped by then."""
    before = [kind for kind, hits in groups.items() if kind not in WARNINGS and hits[0].position < crash.position]
    return all(kind in found.repeats and _long_after(crash, found.repeats[kind].last) for kind in before)


def _long_after(later: Hit, earlier: Hit) -> bool:
    if later.position < earlier.position:
        return False
    seconds = later.place.seconds_since(earlier.place)
    if seconds is not None:
        return seconds >= _SURVIVED_SECONDS
    now, then = (hit.place.progress.iteration if hit.place.progress else 0 for hit in (later, earlier))
    return now - then >= _SURVIVED_ITERATIONS


def _reporter(hit: Hit) -> str:
    line = hit.evidence.text.lower()
    kinds = (kind for kind, words in _REPORTERS.items() if any(word in line for word in words))
    return next(kinds, "other_out_of_memory")
