"""The messages in a log of PhysX, and the buffers that they name. `engines.log` explains the tables."""

from __future__ import annotations

import math

from simadvisor.engines.base import Buffer
from simadvisor.engines.log import LoggedBuffer, LogTable
from simadvisor.engines.physx import faults
from simadvisor.engines.physx.buffers import BUFFERS, TEMP_BUFFER, UINT32
from simadvisor.engines.physx.costs import unit_cost

# A figure is one step's demand, so the run's peak is higher.
_HEADROOM = 2.0
# The stack is allocated several times over, so it gets only enough for its second block, whose need is not logged.
_STACK_HEADROOM = 1.5
_IMPLAUSIBLE_COUNT = 100_000_000  # Sizes in bytes do get this large.

# A block is searched once for each pivot, and not once for each phrase. So rare phrases share a part of a word.
_OVERFLOW_PIVOTS = ("overflow", "increase")
_PIVOTS = (
    *("cuda", "gpu", "memory", "fail", "error", "driver", "assert", "loss", "reward", "nan", "valid", "contact"),
    "ll",  # illegal, call, alloc
    "ate",  # create, material, aggregate
    "cor",  # core, corrupt
    "de",  # descriptor, device, detected
    "fault",
)

_NOT_QUOTED = "(?!['`])"  # Configs quote these messages in their comments.
_NAN = r"""["']? [:=|]? ['"]? (?:tensor\()? -?nan"""


def _overflow(buffer: str) -> str:
    return f"{buffer} buffer overflow detected{_NOT_QUOTED}"


def _increase(field: str) -> str:
    """Matches the engine's request, and the advice that Kit puts before it."""
    return f"""increase (?:the)? (?:px[a-z]{{1,30}}::|"gpu)? {field} {_NOT_QUOTED}"?"""


# The figure, where there is one, follows these.
_OVERFLOWS = {
    "soft_body_contacts": (_overflow("volume contact"), _overflow("body contact")),
    "deformable_surface_contacts": (_overflow("surface contact"), _overflow("cloth contact")),
    "particle_contacts": (_overflow("system contact"), _overflow("particle contact")),
    "contact_buffer": (
        _overflow("(?<!volume)(?<!body)(?<!surface)(?<!cloth)(?<!system)(?<!particle) contact"),
        _overflow("force"),
    ),
    "patch_buffer": (_overflow("patch"),),
    "collision_stack": (_overflow("collision stack size"), _overflow("collision stack")),
    "found_lost_pairs": (_increase("found lost pairs capacity"),),
    "found_lost_aggregate_pairs": (_increase("found lost aggregate pairs capacity"),),
    "total_aggregate_pairs": (_increase("total aggregate pairs capacity"),),
    "temp_buffer": ("overflowing initial allocation size(?!, increase capacity to at least %)",),
}
# Each overflow message has three or more of these, so that line breaks leave one whole.
_OVERFLOW_WORDS = (b"overflow", b"increase", b"capacity", b"atleast", b"memoryconfig", b"scenedesc", b",otherwise")

# Kit says this before the engine's own message, so one overflow is then printed twice.
_KIT_ADVICE = {
    "found_lost_pairs": b'increase"gpufoundlostpairs',
    "found_lost_aggregate_pairs": b'increase"gpufoundlostaggregate',
    "total_aggregate_pairs": b'increase"gputotalaggregate',
}

# The words between an overflow's phrase and its figure. A figure that wraps onto the next line counts only if the rest
# of the message follows it. A negative one must not be cut short by a block's end, since its first digits make a larger
# number: the rest of the message, or any 32 characters, must follow.
_FIGURE = r"""
    ,? (?:(?:please)? increase (?:its size|capacity|px[a-z]{1,30}::[a-z]{1,40}) | parameter | buffers | value)?
    to (?:at least)? ~? (
        (?:-(?=[\d,]{1,26} (?:in the|, otherwise) | .{32})~?)?
        \d{1,20} (?:,\d{3}){0,3} (?:~\d{1,10}(?=in the|, otherwise))?
    ) (?!\d)
"""

_BYTES = r"[\d~]{1,20} bytes!{1,2}"
# PhysX gives CUDA's error code after these.
_CODE_FOLLOWS = (
    "continue! error code",
    "previous cuda errors! error code",
    "failed to launch with error",
    "record failed with error",
    "narrowphase failed!",
    "cuda module data, returned",
    "cuda module data. cuda error code",
    "mem allocation failed with error code",
    "set failed with error code",
    "pointer failed with error code",
    "gpu error! code",
    f"memory {_BYTES} result =",
)
_STICKY = r"(?:70[02]|71[4-9])"  # The codes after which every CUDA call fails.


def _coded(code: str) -> tuple[str, ...]:
    return tuple(rf"{words} ~?{code}(?!\d)" for words in _CODE_FOLLOWS)


_OTHERS = {
    "engine_out_of_memory": (
        *(rf"{failed} to allocate memory {_BYTES} (?!!|result = (?!~?2(?!\d)))" for failed in ("fail", "failed")),
        "physx failed to allocate gpu memory",
        "is still in out-of-memory state",
        "not enough gpu memory available",
        *_coded("2"),
    ),
    "pinned_memory": (
        "failed to allocate pinned (?:memory|host|event|threshold)",
        "hostallocatorcallback failed to allocate",
        "pinnedmemoryallocate fail",
    ),
    "host_out_of_memory": (
        "std::bad_alloc",
        "allocator: (?:can't allocate memory|not enough memory)",
        "replicator: out of memory",
        "out of memory: killed process",
        r"detected \d{1,4} oom[-_]kill event",
        "arraymemoryerror",
    ),
    "torch_out_of_memory": (
        "cuda out of memory",
        r"torch\.outofmemoryerror",
        r"cuda\.outofmemoryerror",
        "_status_alloc_failed",
    ),
    # Whose memory it was shows in the rest of the line.
    "out_of_memory": (
        r"cuda (?:runtime)? error (?:\(?2\)?)? :? out of memory",
        "cudaerrormemoryallocation",
        "cuda_error_out_of_memory",
        "cuda (?:malloc)? fail(?:ed|ure) 2? [:'] out of memory",
        r"cuda error at [\w./-]{1,200}: out of memory",
        "resource_exhausted: out of memory",
        r"failed to allocate [\d~]{1,20} bytes on device",
    ),
    "renderer_resources": (
        "out of gpu memory allocating",
        "error_?out_?of_?(?:device|host|pool)_?memory",
        "vkallocatememory failed",
        "unable to allocate descriptor sets",
        "no carb::graphics::descriptorset",
        "failed to allocate parameterblock",
        "unable to create gpu parallelized camera group",
        "runtimeerror: cannot create buffer",
    ),
    "no_ray_tracing": (
        "vkcreateraytracingpipelineskhr failed",
        "failed to create ray tracing pipeline",
        "selected gpu does not support ray tracing",
        "physical device does not support ray tracing",
    ),
    "device_side_assert": (
        "device-side assert triggered",
        r"\d\] assertion `",
        "cuda_?error_?assert",
        *_coded("710"),
    ),
    "nan_blowup": (
        f"loss{_NAN}",
        "loss: -?inf(?!o|er)",
        "noise std: nan",
        r"tensor\(\[nan",
        r"\[\[nan,",
        r"nan, nan, nan",
        "(?<!no) nans? (?:values?)? (?:was|were)? (?:detected|found in|encountered)",
        "contains nan",
        "but found invalid values",
        "error: normal expects all elements of std",
        "invalid physx transform detected",
        "illegal broadphaseupdatedata",
        *(f": {value} is not valid" for value in ("pose", "force", "torque", "jointpos", "jointvel")),
    ),
    # The mean of no finished episodes gives these too.
    "nan_warning": (rf"rewards?(?::\[)?{_NAN}", "nan or inf found"),
    "material_limit": ("k materials reached",),
    "aggregate_size": (
        "aggregate: cannot add (?:actor to aggregate|articulation(?: links)?), max number",
        "aggregate and max number of shapes reached",
    ),
    "contacts_dropped": (
        "dropping contacts in (?:contact reduction|solver because|sphere vs)",
        "either accept dropped contacts",
        "reached limit of contact pairs",
        "block allocation will fail",
        "some collisions might be lost",
    ),
    "hull_missing": (
        "unable to create convex mesh for",
        "failed to (?:create convex (?:mesh, prim|decomposition mesh)|cook(?:ed)? convex mesh data)",
        "failed to add convex mesh from vertices",
    ),
    "collider_missing": (
        "unable to create triangle mesh for",
        "shape failed to be created on a prim",
        "supplied pxgeometry is not valid",
        "failed to (?:create (?:triangle mesh|sphere fill) from cooked data|cook non-convex mesh)",
        "gpu sdf cooking failed",
    ),
    "joint_missing": ("createjoint - (?:cannot create a joint|you cannot create a joint|no bodies defined)",),
    "call_ignored": ("illegal to call this method if pxsceneflag::eenable_direct_gpu_api is enabled",),
    "convex_mesh_cooking": (
        "gpu-compatible (?:convex hull could not be built|user-provided hull must)",
        "failed to cook gpu-compatible mesh",
        "convexmesh not gpu compatible",
        "non-gpu-compatible convex mesh",
    ),
    "gpu_pipeline_fallback": (
        "pipeline failed, switching to software",
        r"cuda context manager\. falling back to cpu",
        "failed to create (?:a)? (?:valid)? (?:physx)? cuda context manager",
        "failed to create primary cuda context",
        "unable to create pxcudacontextmanager",
        "cuda context validation failed",
        "no suitable cuda gpu",
        "no physx capable gpu",
        "gpu requested but (?:no suitable cuda driver|unable to query cuda)",
        "failed to find a cuda device for physx",
        "cuctxcreate failed with error",
    ),
    "scene_not_created": (
        r"failed to create physx scene \(",
        r"unable to create (?:scene\.|a physicsscene|physx (?:sdk|foundation))",
        "failed to create simulation view(?: backend|: no active physics scene)",
    ),
    "driver_mismatch": (
        "error(?: 209)?: no kernel image is available",
        "cuda_?error_?(?:no_?kernel_?image|no_?binary|insufficient_?driver|unsupported_?ptx|system_?driver)",
        r"cuda capability sm_\d{2,3} is not compatible",
        "invalid value for --gpu-architecture",
        "unsupported gpu architecture",
        "minimum gpu compute capability",
        "driver version is insufficient",
        "driver on your system is too old",
        "expected driver version is at least",
        "driver/library version mismatch",
        "unsupported display driver",
        "error(?: 804)?: forward compatibility was attempted",
        "error(?: 222)?: the provided ptx was compiled with an unsupported toolchain",
        "error_?incompatible_?driver",
        "found no nvidia driver",
        *_coded("(?:35|20[09]|222|80[34])"),
    ),
    "driver_warning": (
        "failed to get driver entry point",
        "suitable driver entry point was not found",
        "not supported in the installed cuda driver",
        "graphics driver is unsupported",
        "rtx driver verification failed",
        "the driver is not installed properly",
        "error_?initialization_?failed",
        "failed to find a supported physical device",
        "failed to find a rendering device",
        "gpu driver does not support vulkan",
        "vulkan device is not visible to cuda",
        "no cuda-capable device",
        "no cuda gpus are available",
    ),
    # The CUDA context is lost, and nothing says why.
    "context_lost": (
        "illegal (?:memory access|instruction was encountered)",
        "cuda_?error_?(?:illegal|launch_?fail|launch_?time|misaligned)",
        rf"cuda (?:runtime)? error [:,(]? (?:code)? [:=]? {_STICKY}(?!\d)",
        "unspecified launch failure",
        "error: (?:misaligned address|the launch timed out|uncorrectable ecc)",
        "error_?device_?lost",
        "gpu crash (?:occurred|is detected)",
        *_coded(_STICKY),
    ),
    # A PhysX call failed. A later line may still give the reason.
    "engine_failed": (
        "fail to launch",
        "' failed to launch (?:with error|!!)",
        "kernel fail!",
        "memcpy failed fail",
        "synchronizestreams failed",
        "cueventrecord failed",
        "custreamwaitevent failed",
        "gpu (?:narrowphase failed|dma (?:up|back) fail)",
        "physx internal cuda error",
        "because of previous cuda errors",
        "gpu simulation cannot continue",
        "cuda context manager error",
        "gym cuda error",
        "error: scene state is corrupted",
        "memoryallocator fail",
        r"gpu create (?:event|stream) \d? fail!",
        "kernel launch failed - register",
    ),
    # The scene takes no further step, although the program may go on. Other phrases give the cause.
    "aborted": (
        rf"gpu memory - aborting simulation\.{_NOT_QUOTED}",
        rf"cuda error\. simulation cannot continue!{_NOT_QUOTED}",
        rf"corrupted\. simulation cannot continue!{_NOT_QUOTED}",
        "gpu simulation (?:cannot continue: cuda error|because of previous cuda errors!|because the pxcudacontext)",
    ),
    "cuda_failed": (
        "runtimeerror: cuda (?:error|failed)",
        "acceleratorerror: cuda error",
        r"cuda error: (?:invalid|unknown|initialization|operation not)",
        r"cuda (?:err_no|error|failure) [:=]? (?!36:)[1-9]\d{0,2}[:,(]",  # 36 is Warp's driver warning.
        "_status_execution_failed",
    ),
    # The C library's words as it aborts.
    "heap_corruption": (
        r"alloc(?:_consolidate)?\(\): (?:invalid|unaligned|mismatching|corrupted|memory corr|[a-z]{8} double linked)",
        r"free\(\): invalid (?:pointer|size|next size)",
        r"munmap_chunk\(\): invalid pointer",
        "double free or corruption",
        "double free detected in tcache",
        r"corrupted (?:size vs\. prev_size|double-linked list|unsorted chunks)",
    ),
    "segfault": ("segmentation fault", r"\(core dumped\)", r"exitcode: -(?:6|11) \(pid"),
    "traceback": ("most recent call last",),
}


def _rigid(label: str, buffer: Buffer, headroom: float = _HEADROOM) -> LoggedBuffer:
    cost, implausible = unit_cost(buffer.key), math.inf if buffer.in_bytes else _IMPLAUSIBLE_COUNT
    return LoggedBuffer(label, buffer.key, buffer.name, buffer.limit, headroom, implausible, cost.device, cost.pinned)


def _non_rigid(label: str, key: str) -> LoggedBuffer:
    """simadvisor does not estimate these, though a log can ask for more of them."""
    cost = unit_cost(key)
    return LoggedBuffer(label, key, None, UINT32, _HEADROOM, _IMPLAUSIBLE_COUNT, cost.device, cost.pinned)


_BUFFERS = {
    "contact_buffer": _rigid("contact buffer", BUFFERS["contacts"]),
    "patch_buffer": _rigid("patch buffer", BUFFERS["patches"]),
    "found_lost_pairs": _rigid("found/lost pair buffer", BUFFERS["found_lost_pairs"]),
    "found_lost_aggregate_pairs": _rigid("found/lost aggregate pair buffer", BUFFERS["found_lost_aggregate_pairs"]),
    "total_aggregate_pairs": _rigid("total aggregate pair buffer", BUFFERS["total_aggregate_pairs"]),
    "collision_stack": _rigid("collision stack", BUFFERS["collision_stack"], _STACK_HEADROOM),
    "temp_buffer": _rigid("temp buffer", TEMP_BUFFER),
    "soft_body_contacts": _non_rigid("soft-body contact buffer", "gpu_max_soft_body_contacts"),
    "deformable_surface_contacts": _non_rigid(
        "deformable-surface contact buffer", "gpu_max_deformable_surface_contacts"
    ),
    "particle_contacts": _non_rigid("particle contact buffer", "gpu_max_particle_contacts"),
}

TABLE = LogTable(
    engine="PhysX",
    marks=(b"physx", b"pxg", b"sapien"),
    buffers=_BUFFERS,
    overflows=_OVERFLOWS,
    overflow_pivots=_OVERFLOW_PIVOTS,
    overflow_words=_OVERFLOW_WORDS,
    figure=_FIGURE,
    figure_end=rb" in the scene desc|, otherwise",
    echoes=_KIT_ADVICE,
    others=_OTHERS,
    other_pivots=_PIVOTS,
    faults=faults.FAULTS,
    causes=faults.CAUSES,
    survivable=faults.SURVIVABLE,
    lead_to_crash=faults.LEAD_TO_CRASH,
    reporters=faults.REPORTERS,
    culprits=faults.CULPRITS,
)
