"""What each fault means, and what to do about it."""

from __future__ import annotations

import re
from typing import Mapping

from simadvisor.job.spellings import GYM_FRAMEWORKS, GYM_PAIRS
from simadvisor.runtime.diagnose import places, sizing
from simadvisor.runtime.diagnose.model import BUFFERS, KEYS, Fault, Span, implausible

_CHECK = "`simadvisor diagnose LOG --task TARGET`"
_LOWER_VALUES = f"{_CHECK} shows which those are, and how many envs fit."
_BLOCKING = "Rerun with `CUDA_LAUNCH_BLOCKING=1`, so that the error is raised by the call that caused it."
_OTHER_USERS = "See in `nvidia-smi` whether another process holds memory on this GPU."
_FIND_KERNEL = (
    "Find the kernel at fault: rerun with `CUDA_ENABLE_COREDUMP_ON_EXCEPTION=1` and open the dump in `cuda-gdb` "
    "(`target cudacore FILE`), or run a small case under `compute-sanitizer`."
)
_FIND_NAN = (
    "Find the first NaN: check the actions, observations and reset states with `torch.isfinite` at each step.",
    "If the physics goes first, look for bodies that spawn inside each other, tiny masses or inertias, drives too "
    "stiff for the time step, and unclipped actions. If the learner goes first, lower its learning rate.",
)
_DRIVER = (
    "Compare the driver and GPU in `nvidia-smi` with those that the simulator's release supports.",
    "Use builds of PyTorch and the simulator that cover this GPU's architecture; `torch.cuda.get_arch_list()` shows "
    "PyTorch's. After a driver update, reboot.",
)
_SIZE_ALL = (
    f"One overflow hides the next, so run {_CHECK} to size all the buffers at once. Add `--save` to keep these "
    "figures as a floor for later runs."
)
_OVERLAP = (
    "A count this large usually means that the envs overlap or that the simulation blew up. Check that the env spacing "
    "is not zero and that robots do not share spawn points, then check the states for NaNs."
)

_GYM_AGGREGATES = (
    "If the task calls `begin_aggregate`, check its body and shape counts against all the actors that go into the "
    "aggregate: wrong counts have been reported to end in a failed allocation."
)
_PRIM = re.compile(r"(?:for|prim): ?(/[^\s!]+)")

_BUFFER_NAMES = {
    "contact_buffer": "contact buffer",
    "patch_buffer": "patch buffer",
    "found_lost_pairs": "found/lost pair buffer",
    "found_lost_aggregate_pairs": "found/lost aggregate pair buffer",
    "total_aggregate_pairs": "total aggregate pair buffer",
    "collision_stack": "collision stack",
    "temp_buffer": "temp buffer",
    "soft_body_contacts": "soft-body contact buffer",
    "deformable_surface_contacts": "deformable-surface contact buffer",
    "particle_contacts": "particle contact buffer",
}

# The message, then the steps in order.
_FAULTS: Mapping[str, tuple[str, ...]] = {
    "physx_out_of_memory": (
        "PhysX could not allocate GPU memory. A larger buffer would make this worse.",
        _OTHER_USERS,
        "Lower the capacities that are oversized. Each is allocated in full whatever the env count, so this comes "
        "first if the run fails with few envs too.",
        _LOWER_VALUES,
        "Lower the env count.",
    ),
    "pinned_memory": (
        "PhysX could not allocate pinned host memory. A larger buffer would make this worse.",
        "Lower the capacities that are oversized: the contact and patch buffers take more pinned RAM than VRAM.",
        _LOWER_VALUES,
        "Free host RAM, or raise the memory limit of the job or container.",
    ),
    "host_out_of_memory": (
        "The host ran out of RAM. This is not a PhysX overflow.",
        "Raise the memory limit of the job or container, or lower the env count.",
        f"PhysX's buffers take pinned RAM too. {_CHECK} shows whether they are oversized.",
    ),
    "torch_out_of_memory": (
        "PyTorch ran out of GPU memory. This is not a PhysX overflow.",
        _OTHER_USERS,
        "Lower the env count, the minibatch size, the image size or the replay buffer.",
        "If much is reserved but unallocated, set `PYTORCH_CUDA_ALLOC_CONF=expandable_segments:True`.",
        f"If a simulator holds much of the memory, {_CHECK} shows whether PhysX's buffers are oversized.",
    ),
    "other_out_of_memory": (
        "A CUDA allocation failed outside PhysX: the GPU is out of memory.",
        _OTHER_USERS,
        "Lower the batch size or the env count.",
    ),
    "renderer_resources": (
        "The renderer ran out of memory or descriptors. This is not a PhysX overflow.",
        "Use fewer or smaller cameras, fewer outputs from each, or fewer envs; run headless if no image is needed.",
        _OTHER_USERS,
    ),
    "no_ray_tracing": (
        "The renderer could not start ray tracing on this GPU. This is not a PhysX overflow, and fewer envs will not "
        "help.",
        "Run cameras on a GPU with RT cores (A100 and H100 have none), or run headless without cameras. In SAPIEN, "
        "choose a shader that does not trace rays.",
        "If the GPU has RT cores, check that the driver suits the simulator, and that a container has its graphics "
        "libraries (`NVIDIA_DRIVER_CAPABILITIES=all`).",
    ),
    "device_side_assert": (
        "An assertion failed in a CUDA kernel, most often a PyTorch index out of range. This is not PhysX: "
        "every later CUDA call in the process fails because of it.",
        _BLOCKING,
        "Check the indices in that call against the tensor's shape. A NaN cast to an integer gives a wild index.",
    ),
    "nan_blowup": ("The run blew up: NaNs or invalid states appeared. No larger buffer cures that.", *_FIND_NAN),
    "nan_warning": (
        "A reward or a logged value was NaN. That is a blow-up, unless it was only the mean of no finished episodes.",
        *_FIND_NAN,
    ),
    "material_limit": (
        "The scene has more physics materials than PhysX's fixed limit of 64K. No capacity raises it.",
        "Share materials between envs: define them outside the cloned env, and randomise them from a few buckets.",
        "Or lower the env count, to under 65,535 divided by the materials in one env.",
    ),
    "aggregate_size": (
        "An aggregate is full, so PhysX left bodies or shapes out of it. No capacity raises that limit.",
        "Give the aggregate room for all the bodies and shapes that go into it. In Isaac Gym, those are the two counts "
        "passed to `begin_aggregate`.",
    ),
    "contacts_dropped": (
        "PhysX dropped contacts at a limit that no capacity raises. The run goes on without them.",
        "Simplify the colliders that touch: use coarser triangle meshes, fewer hulls or a smaller contact offset.",
    ),
    "hull_missing": (
        "A convex hull could not be made from a collision mesh. The run goes on without that collider, so things pass "
        "through it.",
        "Look for a mesh that is empty, flat, tiny or scaled to zero. Mend it, or use a box or capsule in its place.",
    ),
    "collider_missing": (
        "A collider could not be made. The run goes on without it, so things pass through it.",
        "Look for an empty or broken mesh, and for a size or scale that is zero, negative or NaN.",
    ),
    "joint_missing": (
        "A joint could not be made. The run goes on without it.",
        "Check the joint's `body0` and `body1`: they must differ, and at least one must be an enabled rigid body.",
    ),
    "call_ignored": (
        "PhysX ignored a call that works only with the CPU pipeline. The run goes on without its effect.",
        "Once the simulation has started, read and write states through the tensor API and not through USD attributes.",
    ),
    "scene_not_created": (
        "PhysX has no scene to simulate. These lines do not say why.",
        "Read the errors before these lines, and check that the stage has a physics scene with valid settings.",
        "If it starts with a few envs, memory is short.",
    ),
    "convex_mesh_cooking": (
        "A convex hull could not be cooked for the GPU, most often because it is too long and thin. The run goes on, "
        "but that shape collides on the CPU, or wrongly.",
        "Thicken or split the collision mesh, or use a box or capsule. `simadvisor inspect ASSET` finds such hulls.",
    ),
    "gpu_pipeline_fallback": (
        "PhysX could not start on the GPU, and falls back to the CPU. These lines do not say why.",
        "Check that `nvidia-smi` sees the GPU from where the job runs, and that `CUDA_VISIBLE_DEVICES` and the "
        "config's device agree.",
        _OTHER_USERS,
        _DRIVER[0],
    ),
    "driver_mismatch": ("The driver, the CUDA build and the GPU do not match. This is not a PhysX overflow.", *_DRIVER),
    "driver_warning": (
        "A library finds no driver that suits it. This is not a PhysX overflow, and a run may survive it.",
        _DRIVER[0],
    ),
    "non_physx_cuda_error": (
        "A CUDA call failed, and there is no sign of PhysX in the log. No PhysX setting will help.",
        _FIND_KERNEL,
        _BLOCKING,
    ),
    "undetermined": (
        "The run died on the GPU, and the log does not say why. An overflow, a lack of memory, a bug in a kernel and "
        "faulty hardware all end this way.",
        "If this is only part of the log, diagnose all of it, stdout and stderr together: the first error counts.",
        f"Run {_CHECK} to see whether a buffer or the GPU's memory is likely to be short.",
        "Rerun with half the envs, watching `nvidia-smi`. If that runs, it was a buffer or memory. If memory is nearly "
        f"full, lower the capacities (`{GYM_PAIRS}` in Isaac Gym): too large a one can end this way too.",
        "Check the actions and reset states for NaNs, and the range and type of indices passed to the simulator.",
        _BLOCKING,
        "If a stock task dies too, look for Xid errors in `dmesg` and try another driver or GPU.",
    ),
    "heap_corruption": (
        "The C library found the host's heap corrupted, and ended the process. That is a bug in native code, and not "
        "a lack of memory or a buffer that is too small.",
        "Rerun with `PYTHONFAULTHANDLER=1` to see which call crashed. The damage may have been done before it.",
        "Try a stock task, to tell your assets and extensions from the installation.",
    ),
    "heap_corruption_at_start": (
        "The C library found the host's heap corrupted before any training progress, and ended the process. That is a "
        "bug in native code, and not a lack of memory or a buffer that is too small.",
        "If the scene is USD, suspect a race in OpenUSD's physics parser, which strikes at random where one rigid body "
        "has many colliders. OpenUSD 26.05 and Isaac Sim 6.1 mend it.",
        "With an older one, rerun with `PXR_WORK_THREAD_LIMIT=1` (Kit may set its own value over it), or give each "
        "body fewer collider prims.",
        "Otherwise rerun with a few envs and `PYTHONFAULTHANDLER=1` to see which call crashed.",
    ),
    "late_crash": (
        "The run died long after the last overflow, so that is a fault of its own. The log does not say why.",
        "For the crash, watch `nvidia-smi` during the next run: PhysX's memory grows with the contacts. If memory is "
        "not short, check the states for NaNs and `dmesg` for Xid errors.",
    ),
    "segfault": (
        "The process crashed, and the log does not say why.",
        "Rerun with `PYTHONFAULTHANDLER=1` to see which call crashed.",
        f"Run {_CHECK} to see whether a buffer or the GPU's memory is likely to be short.",
        "Rerun with a few envs. If that crashes too, try a stock task, to tell the assets from the installation.",
    ),
}


def buffer_name(cause: str) -> str:
    return _BUFFER_NAMES[cause]


def message(kind: str, figure: int | None = None, wrapped: bool = False) -> str:
    """States a fault. `figure` is the largest that an overflow asks for."""
    if kind not in KEYS:
        return _FAULTS[kind][0]
    asked = "the log gives no figure" if figure is None else f"it asks for at least {figure:,}"
    note = " (printed as a negative number, having wrapped past 2**31)" if wrapped else ""
    return f"PhysX's {buffer_name(kind)} overflowed; {asked}{note}."


def first_prim(line: str) -> str:
    """Returns a sentence, with a leading space, on the prim that an engine's line names; or ""."""
    match = _PRIM.search(line)
    return f" The first is `{match[1]}`." if match else ""


def history(span: Span, has_progress: bool) -> str:
    """Says when an overflow began and ended. `has_progress` is whether the log has any progress line."""

    def when(place: places.Place) -> str:
        early = ", before any training progress" if has_progress else ""
        progress = f", after `{place.progress.text}`" if place.progress else early
        return f"line {place.line}" + (f" at {place.time}" if place.time else "") + progress

    if span.count == 1:
        return f"It came once, on {when(span.first)}."
    seconds = span.last.seconds_since(span.first)
    length = "" if seconds is None else f" in {places.duration(seconds)}"
    return f"It came {span.count:,} times{length}. It began on {when(span.first)}, and ended on {when(span.last)}."


def overflow_steps(fault: Fault, framework: str | None, explained: bool = False, planned: bool = False) -> list[str]:
    """Returns the steps for one overflow. A blow-up may have `explained` a huge figure, or a plan given the value."""
    found = [_OVERLAP] if implausible(fault.cause, fault.at_least or 0) and not explained else []
    if fault.at_least is None or (fault.value and not planned):
        found.append(sizing.raise_step(fault, framework))
    if fault.at_least != fault.trusted:
        found.append(sizing.doubt_step(fault, framework))
    return found


def steps(faults: Mapping[str, Fault], framework: str | None, with_plan: bool) -> tuple[str, ...]:
    """Returns what to do about the faults, which are by kind with the cause first.

    With a plan, which gives the values itself, the steps that propose a value or ask for a plan are left out.
    """
    found: list[str] = []
    for index, (kind, fault) in enumerate(faults.items()):
        if kind in KEYS:
            explained = index > 0 and "nan_blowup" in faults
            found += overflow_steps(fault, framework, explained, planned=with_plan and kind in BUFFERS)
        elif index == 0:
            found += _FAULTS[kind][1:]
        elif fault.cause != "undetermined" or kind == "late_crash":
            found.append(_FAULTS[kind][1])
        if kind == "physx_out_of_memory" and framework in GYM_FRAMEWORKS:
            found.append(_GYM_AGGREGATES)
    if any(fault.value for fault in faults.values()):
        found.append(_SIZE_ALL)
    return tuple(step for step in dict.fromkeys(found) if not (with_plan and _CHECK in step))
