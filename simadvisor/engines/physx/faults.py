"""What each fault in a log of PhysX means, what to do about it, and how it ranks. `engines.log` explains the tables."""

from __future__ import annotations

from simadvisor.engines.log import WITH_TASK

_LOWER_VALUES = f"{WITH_TASK} shows which those are, and how many envs fit."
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

# The message, then the steps in order.
FAULTS = {
    "engine_out_of_memory": (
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
        f"PhysX's buffers take pinned RAM too. {WITH_TASK} shows whether they are oversized.",
    ),
    "torch_out_of_memory": (
        "PyTorch ran out of GPU memory. This is not a PhysX overflow.",
        _OTHER_USERS,
        "Lower the env count, the minibatch size, the image size or the replay buffer.",
        "If much is reserved but unallocated, set `PYTORCH_CUDA_ALLOC_CONF=expandable_segments:True`.",
        f"If a simulator holds much of the memory, {WITH_TASK} shows whether PhysX's buffers are oversized.",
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
    "other_cuda_error": (
        "A CUDA call failed, and there is no sign of PhysX in the log. No PhysX setting will help.",
        _FIND_KERNEL,
        _BLOCKING,
    ),
    "undetermined": (
        "The run died on the GPU, and the log does not say why. An overflow, a lack of memory, a bug in a kernel and "
        "faulty hardware all end this way.",
        "If this is only part of the log, diagnose all of it, stdout and stderr together: the first error counts.",
        f"Run {WITH_TASK} to see whether a buffer or the GPU's memory is likely to be short.",
        "Rerun with half the envs, watching `nvidia-smi`. If that runs, it was a buffer or memory. If memory is nearly "
        "full, lower the capacities (`max_gpu_contact_pairs` in Isaac Gym): too large a one can end this way too.",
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
        f"Run {WITH_TASK} to see whether a buffer or the GPU's memory is likely to be short.",
        "Rerun with a few envs. If that crashes too, try a stock task, to tell the assets from the installation.",
    ),
}

CAUSES = {
    "engine_out_of_memory": "physx_out_of_memory",
    "other_cuda_error": "non_physx_cuda_error",
    "pinned_memory": "physx_out_of_memory",
    "other_out_of_memory": "non_physx_cuda_error",
    "driver_warning": "driver_mismatch",
    "nan_warning": "nan_blowup",
    "hull_missing": "convex_mesh_cooking",
    "heap_corruption_at_start": "heap_corruption",
    "late_crash": "undetermined",
    "segfault": "undetermined",
}

SURVIVABLE = (
    "convex_mesh_cooking",
    "hull_missing",
    "collider_missing",
    "joint_missing",
    "call_ignored",
    "contacts_dropped",
    "aggregate_size",
    "driver_warning",
    "nan_warning",
)
LEAD_TO_CRASH = ("nan_blowup", "pinned_memory", "material_limit", "host_out_of_memory")
REPORTERS = {
    "engine_out_of_memory": ("physx", "gym cuda error", "sapien"),
    "renderer_resources": ("cudainterop", "gpu.foundation", "[rtx", "vulkan", "syntheticdata"),
    "torch_out_of_memory": ("torch", "runtimeerror: cuda error", "runtimeerror: cuda runtime", "c10"),
}
CULPRITS = dict.fromkeys(("hull_missing", "collider_missing", "joint_missing"), r"(?:for|prim): ?(/[^\s!]+)")
