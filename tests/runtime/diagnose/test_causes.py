"""Each kind of message, and which fault counts as the cause."""

import json

import pytest
from checked_reports import causes

from simadvisor.engines.general_log import GENERAL
from simadvisor.engines.log import LoggedBuffer, LogTable
from simadvisor.engines.physx.log import TABLE
from simadvisor.runtime import diagnose
from simadvisor.runtime.diagnose import dialects

KIT = "2025-03-01 10:00:00 [900ms] [Error] [omni.physx.plugin] PhysX error: "
GYM = "/build/source/PxgAABBManager.cpp (1048) : invalid parameter : "
SAPIEN = "[2025-03-01 10:00:00.001] [SAPIEN] [critical] "
SIZE = "buffer overflow detected, please increase its size"
PATCH = f"Patch {SIZE} to at least {{}} in the scene desc!"
NEEDS = "The application needs to increase PxGpuDynamicsMemoryConfig::"
MISS = "otherwise, the simulation will miss interactions"
AGGREGATE = f"{NEEDS}foundLostAggregatePairsCapacity to {{}}, {MISS}"
NON_RIGID = "contact buffer overflow detected, please increase PxGpuDynamicsMemoryConfig::"
ERROR_700 = KIT + "SynchronizeStreams cuEventRecord failed with error 700"
NO_LAUNCH = KIT + "GPU solveBlock fail to launch kernel!!"
NO_MEMORY = "PxgCudaDeviceMemoryAllocator failed to allocate memory 4096 bytes! Result = {}"
PINNED = "PhysX warning: Failed to allocate pinned memory."
NO_RAYS = "vkCreateRayTracingPipelinesKHR failed."
MALLOC = "malloc(): invalid size (unsorted)"
NAN = "Mean surrogate loss: nan"
OBLONG = "Cooking::cookConvexMesh: GPU-compatible convex hull could not be built because of oblong shape."


def test_public_logs_match_their_labels(shared):
    labels = json.loads((shared / "logs" / "expected.json").read_text())
    found = {label["file"]: diagnose.diagnose(shared / "logs" / label["file"]) for label in labels}
    assert {name: (one.cause, one.setting, one.at_least) for name, one in found.items()} == {
        label["file"]: (label["cause"], label["setting"], label["at_least"]) for label in labels
    }


@pytest.mark.parametrize(
    ("message", "cause", "figure"),
    [
        (f"Contact {SIZE} to at least 777 in the scene desc!", "contact_buffer", 777),
        (f"Contact {SIZE} in the scene desc!", "contact_buffer", None),
        (f"Force {SIZE} in the scene desc!", "contact_buffer", None),
        (PATCH.format(777), "patch_buffer", 777),
        (PATCH.format("1,777"), "patch_buffer", 1777),
        (f"Friction patch {SIZE} in the scene desc!", "patch_buffer", None),
        (f"PxGpuDynamicsMemoryConfig::collisionStackSize {SIZE} to at least 777 in the", "collision_stack", 777),
        (f"PxgDynamicsMemoryConfig::collisionStackSize {SIZE} to at least -1 in the", "collision_stack", 2**32 - 1),
        (f"{NEEDS}foundLostPairsCapacity to 777, {MISS}", "found_lost_pairs", 777),
        ("need to increase the PxgDynamicsMemoryConfig::foundLostPairsCapacity parameter to 7,", "found_lost_pairs", 7),
        (AGGREGATE.format(777), "found_lost_aggregate_pairs", 777),
        (f"{NEEDS}foundLostAggregatePairsCapacity buffers to 777, {MISS}", "found_lost_aggregate_pairs", 777),
        (f"{NEEDS}totalAggregatePairsCapacity to 777 , {MISS}", "total_aggregate_pairs", 777),
        ('and increase "Gpu Total Aggregate Pairs Capacity" value to at least 777.', "total_aggregate_pairs", 777),
        ("Allocator: overflowing initial allocation size, increase capacity to at least 777", "temp_buffer", 777),
        (f"Deformable volume {NON_RIGID}maxDeformableVolumeContacts to at least 777", "soft_body_contacts", 777),
        (f"Deformable surface {NON_RIGID}maxDeformableSurfaceContacts to at least 7", "deformable_surface_contacts", 7),
        (f"Particle system {NON_RIGID}maxParticleContacts to at least 777", "particle_contacts", 777),
    ],
)
def test_each_overflow_message_gives_its_buffer_and_figure(read, message, cause, figure):
    diagnosis = read(KIT + message, "4096 envs stepped")
    assert (causes(diagnosis), diagnosis.setting, diagnosis.at_least) == ([cause], TABLE.buffers[cause].key, figure)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        (NO_MEMORY.format(2), "physx_out_of_memory"),
        (NO_MEMORY.format(700), "undetermined"),
        (NO_MEMORY.format(201), "undetermined"),
        ("PxDeviceAllocatorCallback failed to allocate memory 4096 bytes!", "physx_out_of_memory"),
        ("PhysX ABORT error: PhysX failed to allocate GPU memory - aborting simulation.", "physx_out_of_memory"),
        ("Not enough GPU memory available to create a PhysicsScene, falling back to CPU.", "physx_out_of_memory"),
        (KIT + "PhysX Internal CUDA error. Simulation cannot continue! Error code 2!", "physx_out_of_memory"),
        (KIT + "PhysX Internal CUDA error. Simulation cannot continue! Error code 710!", "device_side_assert"),
        (KIT + "GPU kernel 'copyReports' failed to launch with error 400!!", "undetermined"),
        (PINNED, "physx_out_of_memory"),
        ("[Error] [omni.physx.tensors.plugin] CUDA error: out of memory: View.cpp: 7", "physx_out_of_memory"),
        ("[Error] [carb.cudainterop.plugin] CUDA error 2: cudaErrorMemoryAllocation", "renderer_resources"),
        ("RuntimeError: CUDA error: out of memory", "torch_out_of_memory"),
        ("torch.cuda.OutOfMemoryError: CUDA out of memory. Tried to allocate 2.00 GiB", "torch_out_of_memory"),
        ("RuntimeError: CUDA error: CUBLAS_STATUS_ALLOC_FAILED when calling `cublasCreate`", "torch_out_of_memory"),
        ("XlaRuntimeError: RESOURCE_EXHAUSTED: Out of memory while trying to allocate", "non_physx_cuda_error"),
        ("[Error] [gpu.foundation.plugin] Unable to allocate descriptor sets.", "renderer_resources"),
        ("RuntimeError: vk::Device::allocateMemory: ErrorOutOfDeviceMemory", "renderer_resources"),
        ("[Error] [carb.graphics-vulkan.plugin] VkResult: ERROR_DEVICE_LOST", "undetermined"),
        ("Loss.cu:9: forward: block: [0,0,0], thread: [1,0,0] Assertion `t < n` failed.", "device_side_assert"),
        ("RuntimeError: normal expects all elements of std >= 0.0", "nan_blowup"),
        ("ValueError: Expected parameter loc to satisfy Real(), but found invalid values:", "nan_blowup"),
        ("[Warning] [omni.physx.plugin] Invalid PhysX transform detected for /World/arm.", "nan_blowup"),
        ("{'loss': nan, 'epoch': 3}", "nan_blowup"),
        ("Value function loss: inf", "nan_blowup"),
        (KIT + "PxPhysics::createPBDMaterial: limit of 64K materials reached.", "material_limit"),
        ("ConvexMeshCookingTask: failed to cook GPU-compatible mesh", "convex_mesh_cooking"),
        ("Failed to create a PhysX CUDA Context Manager. Falling back to CPU.", "gpu_pipeline_fallback"),
        ("RuntimeError: CUDA error: no kernel image is available for execution on the device", "driver_mismatch"),
        ("RuntimeError: nvrtc: error: invalid value for --gpu-architecture (-arch)", "driver_mismatch"),
        ("CUDA driver version is insufficient for CUDA runtime version", "driver_mismatch"),
        ("RuntimeError: CUDA error: no CUDA-capable device is detected", "driver_mismatch"),
        ("RuntimeError: vk::PhysicalDevice::createDeviceUnique: ErrorInitializationFailed", "driver_mismatch"),
        ("isaaclab.sh: line 9: 77 Aborted (core dumped) python", "undetermined"),
        ("RuntimeError: CUDA error: an illegal memory access was encountered", "non_physx_cuda_error"),
        ("DriverError(CUDA_ERROR_ILLEGAL_ADDRESS)", "non_physx_cuda_error"),
        (KIT + "Mem allocation failed with error code 2!", "physx_out_of_memory"),
        (KIT + "copyDtoHAsync set failed with error code 700!", "undetermined"),
        (KIT + "GPU Create Stream 0 fail!!", "undetermined"),
        ("CUDA error at /sapien/src/physx_system.cpp 120: out of memory", "physx_out_of_memory"),
        ("terminate called after throwing an instance of 'std::bad_alloc'", "host_out_of_memory"),
        ("slurmstepd: error: Detected 1 oom_kill event in StepId=7.batch.", "host_out_of_memory"),
        ("vkCreateRayTracingPipelinesKHR failed.", "no_ray_tracing"),
        (SAPIEN + "The selected GPU does not support ray tracing", "no_ray_tracing"),
        ("RuntimeError: failed to find a rendering device", "driver_mismatch"),
        ("RuntimeError: failed to find a CUDA device for PhysX GPU", "gpu_pipeline_fallback"),
        (KIT + "PxRigidDynamic::addForce: force is not valid.", "nan_blowup"),
        (GYM + "PxAggregate: cannot add articulation links, max number of actors reached.", "aggregate_size"),
        (KIT + "Dropping contacts in solver because we exceeded limit of 32 friction patches.", "contacts_dropped"),
        (KIT + "Reached maximum number of allocated blocks so 16k block allocation will fail!", "contacts_dropped"),
        ("Unable to create convex mesh for:/World/wall", "convex_mesh_cooking"),
        ("RuntimeError: failed to add convex mesh from vertices", "convex_mesh_cooking"),
        ("Unable to create triangle mesh for:/World/ground", "collider_missing"),
        ("PhysX Shape failed to be created on a prim: /World/box!", "collider_missing"),
        ("CreateJoint - cannot create a joint between static bodies, joint prim: /World/j", "joint_missing"),
        ("it is illegal to call this method if PxSceneFlag::eENABLE_DIRECT_GPU_API is enabled!", "call_ignored"),
        ("Failed to create PhysX Scene (prim: /physicsScene), no simulation will happen.", "scene_not_created"),
        ("malloc(): invalid size (unsorted)", "heap_corruption"),
        ("malloc_consolidate(): invalid chunk size", "heap_corruption"),
        ("free(): double free detected in tcache 2", "heap_corruption"),
        ("corrupted double-linked list", "heap_corruption"),
    ],
)
def test_each_other_message_gives_its_cause(read, line, cause):
    diagnosis = read("starting", line)
    assert (causes(diagnosis), diagnosis.setting, diagnosis.at_least) == ([cause], None, None)
    assert [evidence.line for evidence in diagnosis.faults[0].evidence] == [2]
    assert diagnosis.help


@pytest.mark.parametrize(
    "line",
    [
        "gpu_found_lost_pairs_capacity: 8192",
        "Setting gpuFoundLostPairsCapacity to 8192",
        "# Increase this if you get 'Contact buffer overflow detected'",
        "fatal: not a git repository",
        "Skipping a non-fatal error",
        "Compile with `TORCH_USE_CUDA_DSA` to enable device-side assertions.",
        "No NaN detected; step took 700 nanoseconds; loss: 0.7",
        "loss:\nINFO finished",
        "process 'viewer' failed to launch",
        "make: command failed with error code 2",
        "[ext: omni.physx-106.0.20] startup",
        "CreateJoint - found a joint with disjointed body transforms",
        "ConvexMeshCookingTask: adjusted the thickness of a very thin or very small mesh",
    ],
)
def test_lines_that_only_resemble_faults_are_none(read, line):
    diagnosis = read(line, "a", "b", "c")
    assert (diagnosis.cause, diagnosis.message) == (None, "No fault was found in the log.")


@pytest.mark.parametrize(
    "line",
    [
        "LLVM ERROR: out of memory",
        "Fatal Python error: Aborted",
        "[Fatal] [carb.crashreporter-breakpad.plugin] Crash detected in pid 77 thread 78",
        "F0101 10:00:00.1 77 client.cc:12] Check failed: status.ok()",
        "terminate called without an active exception",
        "*** buffer overflow detected ***: terminated",
    ],
)
def test_a_fatal_line_of_any_program_is_the_cause_unless_training_goes_on(read, line):
    diagnosis = read("epoch 1", line, *["#3 0x7f in main ()"] * 50)
    assert (causes(diagnosis), diagnosis.faults[0].evidence[0].line) == (["undetermined"], 2)
    assert causes(read("epoch 1", line, "epoch 2")) == []
    assert causes(read(line, "std::bad_alloc")) == ["host_out_of_memory"]


@pytest.mark.parametrize(
    "line",
    [
        "Killed",
        "train.sh: line 3: 77 Bus error",
        "slurmstepd: *** JOB 7 CANCELLED AT 2025-01-01 DUE TO TIME LIMIT ***",
        "thread 'main' panicked at src/lib.rs:7",
        "\x1b[31mNewKindOfError: 42 widgets\x1b[0m",
        "Cooking failed.",
    ],
)
def test_a_log_that_ends_in_an_unknown_error_gets_no_all_clear(read, line):
    diagnosis = read("epoch 1", "", line, "Shutting down", "")
    assert diagnosis.cause is None
    assert diagnosis.message.startswith("No known fault") and "on line 3: `" in diagnosis.message


@pytest.mark.parametrize(
    "line", ["Metrics/error_vel_xy: 0.3", "position_error: 0.02", "Episode_Termination/failed: 1", "0 errors"]
)
def test_a_metric_at_the_end_is_no_error(read, line):
    assert read(line).message == "No fault was found in the log."


RENDERER = "[Error] [carb.graphics-vulkan.plugin] VkResult: ERROR_OUT_OF_DEVICE_MEMORY"
NO_CONTEXT = "[Error] [omni.physx.plugin] Unable to create PxCudaContextManager!"
BUILDING = "[INFO]: Base environment:\n\tEnvironment device    : cuda:0"


@pytest.mark.parametrize(
    ("lines", "cause"),
    [
        (("[Error] [carb.cudainterop.plugin] CUDA error 2: cudaErrorMemoryAllocation", NO_CONTEXT), "gpu_full"),
        ((RENDERER, "[9.1s] app ready"), "gpu_full"),
        ((RENDERER, BUILDING), "gpu_full"),
        (("Warp CUDA error 2: out of memory", "Failed to acquire primary context for device cuda:0"), "gpu_full"),
        (("[9.1s] app ready", RENDERER), "renderer_resources"),
        ((BUILDING, RENDERER, NO_CONTEXT), "renderer_resources"),
        ((RENDERER, NO_LAUNCH, NO_CONTEXT), "renderer_resources"),
        (("epoch 3", RENDERER, NO_CONTEXT), "renderer_resources"),
        ((NO_MEMORY.format(2), NO_CONTEXT), "physx_out_of_memory"),
    ],
)
def test_memory_that_runs_out_before_the_task_starts_is_another_jobs(read, lines, cause):
    diagnosis = read(*lines)
    assert diagnosis.cause == cause and "nvidia-smi" in diagnosis.help[0]


def test_a_contact_sensors_buffer_is_a_warning_that_explains_an_index_error(read):
    sensor = "Incomplete contact data is reported because there are more points than specified maxContactDataCount = 8."
    index = "RuntimeError: CUDA error: device-side assert triggered"
    assert causes(read(sensor, index)) == causes(read(sensor)) == ["contact_sensor_buffer"]
    assert "max_contact_data_count_per_prim" in read(sensor, index).help[0]
    assert [read(*lines).faults[0].is_grave for lines in ([sensor], [sensor, index])] == [False, True]
    assert causes(read(sensor, PATCH.format(5))) == ["patch_buffer", "contact_sensor_buffer"]


def test_an_ordinary_exception_is_pointed_out_but_is_no_cause(read):
    diagnosis = read("+++ Using GPU PhysX", "Traceback (most recent call last):", "KeyError: 'obs'")
    assert diagnosis.cause is None
    assert "traceback on line 2" in diagnosis.message
    assert "traceback on line 2" in read(OBLONG, "Traceback (most recent call last):").message


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        ((KIT + PATCH.format(5), ERROR_700, PINNED), ["patch_buffer"]),
        ((ERROR_700, PINNED), ["undetermined"]),
        ((NO_LAUNCH, PINNED), ["undetermined"]),
        ((PINNED, ERROR_700), ["physx_out_of_memory"]),
        ((NO_MEMORY.format(2), ERROR_700, PINNED), ["physx_out_of_memory"]),
        ((NO_LAUNCH, NO_MEMORY.format(2)), ["physx_out_of_memory"]),
        ((NO_LAUNCH, "RuntimeError: CUDA error: device-side assert triggered"), ["device_side_assert"]),
        ((ERROR_700, NO_MEMORY.format(2)), ["undetermined", "physx_out_of_memory"]),
        ((NAN, PATCH.format(5), ERROR_700), ["nan_blowup", "patch_buffer"]),
        ((PATCH.format(5), NAN), ["patch_buffer", "nan_blowup"]),
        ((OBLONG, PATCH.format(5)), ["patch_buffer", "convex_mesh_cooking"]),
        (("Warp CUDA error: Failed to get driver entry point", ERROR_700), ["undetermined", "driver_mismatch"]),
        (("Mean reward: nan", PATCH.format(5)), ["patch_buffer", "nan_blowup"]),
        (("Mean reward: nan", AGGREGATE.format(10**9)), ["nan_blowup", "found_lost_aggregate_pairs"]),
        (("+++ Using GPU PhysX", "Segmentation fault (core dumped)"), ["undetermined"]),
        (("+++ Using GPU PhysX", "  exitcode  : -11 (pid: 77)"), ["undetermined"]),
        (("VkResult: ERROR_INITIALIZATION_FAILED", NO_RAYS, ERROR_700), ["no_ray_tracing"]),
        ((NO_MEMORY.format(2), NO_RAYS), ["physx_out_of_memory"]),
        ((NO_MEMORY.format(2), "Exception: Failed to create simulation view backend"), ["physx_out_of_memory"]),
        ((KIT + OBLONG, MALLOC, "Aborted (core dumped)"), ["heap_corruption", "convex_mesh_cooking"]),
        ((ERROR_700, MALLOC), ["undetermined"]),
        (("Unable to create convex mesh for:/a", ERROR_700), ["undetermined", "convex_mesh_cooking"]),
        ((SAPIEN + OBLONG, "Segmentation fault"), ["undetermined", "convex_mesh_cooking"]),
        (("+++ Using GPU PhysX", "RuntimeError: CUDA error: an illegal memory access"), ["undetermined"]),
    ],
)
def test_the_first_fault_is_the_cause_and_the_cascade_is_set_aside(read, lines, expected):
    assert causes(read(*lines)) == expected


@pytest.mark.parametrize(
    ("lines", "setting", "advised"),
    [
        ((KIT,), "gpu_max_rigid_patch_count", "`gpu_max_rigid_patch_count` to 2048"),
        (("/ws/OmniIsaacGymEnvs/train.py", KIT), "gpu_max_rigid_patch_count", "`task.sim.physx`"),
        (("[INFO][AppLauncher]: Using device", KIT), "gpu_max_rigid_patch_count", "`env.sim.physx`"),
        ((SAPIEN,), "max_rigid_patch_count", "gpu_memory_config"),
        ((GYM.replace(" ", "\xa0"),), None, "default_buffer_size_multiplier"),
        ((GYM,), None, "default_buffer_size_multiplier"),
        (("/home/a/isaaclab_port/run.py", "+++ Using GPU PhysX", ""), None, "max_gpu_contact_pairs"),
    ],
)
def test_the_key_is_in_the_frameworks_spelling(read, lines, setting, advised):
    diagnosis = read(*lines[:-1], lines[-1] + PATCH.format(1000))
    assert diagnosis.setting == setting
    assert advised in diagnosis.help[0]


def test_the_largest_figure_and_its_line_are_given(read):
    fault = read(*(PATCH.format(figure) for figure in (900, 80_000, 7000))).faults[0]
    assert (fault.at_least, fault.trusted, [evidence.line for evidence in fault.evidence]) == (80_000, 80_000, [1, 2])


def test_a_huge_pair_count_is_reported_with_its_cost_but_not_advised(read):
    diagnosis = read(KIT + AGGREGATE.format(90_000_000), KIT + AGGREGATE.format(-(2**31)))
    fault = diagnosis.faults[0]
    assert (fault.at_least, fault.trusted, fault.value) == (2**31, None, None)
    assert "wrapped" in fault.message
    assert "overlap" in diagnosis.help[0]
    assert "64.0 GiB of VRAM and 32.0 GiB of pinned RAM" in diagnosis.help[1]


@pytest.mark.parametrize("upset", [NAN, ERROR_700, AGGREGATE.format(10**8)])
def test_figures_after_an_upset_are_reported_but_not_trusted(read, upset):
    fault = read(PATCH.format(1000), upset, PATCH.format(50_000)).faults[0]
    assert (fault.at_least, fault.trusted, fault.value) == (50_000, 1000, 2048)


def test_the_next_steps_name_the_right_tool(read):
    assert "CUDA_LAUNCH_BLOCKING=1" in read("CUDA error: device-side assert triggered").help[0]
    step = read("cudaErrorIllegalAddress").help[0]
    assert all(word in step for word in ("CUDA_ENABLE_COREDUMP_ON_EXCEPTION=1", "cuda-gdb", "compute-sanitizer"))
    assert "line 2 is an after-effect" in read(ERROR_700, PINNED).notes[0]


@pytest.mark.parametrize(
    "line",
    [
        "PxPinnedHostAllocatorCallback failed to allocate memory 4096 bytes!",
        "PxgPinnedMemoryAllocate failed to allocate memory 4096 bytes! Result = 2",
        "PxgShapeManager: failed to allocate pinned host buffer for mHostShapes",
    ],
)
def test_a_failed_pinned_allocation_is_not_taken_for_vram(read, line):
    assert [fault.message[:42] for fault in read(line).faults] == ["PhysX could not allocate pinned host memor"]


def test_a_missing_collider_is_named(read):
    assert "`/World/a_1/collisions`" in read("Unable to create convex mesh for: /World/a_1/collisions").message


def test_a_corrupt_heap_points_to_usds_parser_only_at_the_start(read):
    assert "PXR_WORK_THREAD_LIMIT=1" in " ".join(read(MALLOC).help)
    assert "USD" not in " ".join(read("Learning iteration 7/100", MALLOC).help)


def test_only_isaac_gym_is_told_to_check_its_aggregates(read):
    assert "begin_aggregate" in read("+++ Using GPU PhysX", NO_MEMORY.format(2)).help[-1]
    assert "aggregate" not in " ".join(read(KIT + NO_MEMORY.format(2)).help)


def test_the_env_count_is_taken_only_when_the_log_gives_just_one(read):
    assert read("\tNumber of environments: 2048", "num_envs: 1").num_envs == 2048
    assert read("overrides: ['num_envs=64']", "overrides: ['num_envs=128']").num_envs is None


@pytest.mark.parametrize("figure", [0, 1, 4120, 2**26 - 2])
def test_the_value_to_set_is_above_the_figure_and_within_the_engines_limit(figure):
    assert figure < TABLE.buffers["patch_buffer"].value_for(figure) < 2**26


@pytest.mark.parametrize("own", dialects.tables(), ids=lambda table: table.engine)
def test_every_kind_that_can_be_a_fault_has_a_message(own):
    table = own.among([], GENERAL)
    finer = {"out_of_memory", "context_lost", "engine_failed", "cuda_failed"}
    hints = {"traceback", "aborted", "starting", "building"}
    assert all(table.faults[kind][0].endswith(".") for kind in {*own.others, *GENERAL.others} - finer - hints)
    assert own.overflows.keys() == own.buffers.keys()


def test_another_engine_needs_only_a_table(read, monkeypatch):
    table = LogTable(
        engine="Toy",
        buffers={"row_buffer": LoggedBuffer("Toy", "row buffer", "rows", "rows", 2**31, 1024)},
        overflows={"row_buffer": ["row overflow"]},
        overflow_pivots=["overflow"],
        overflow_words=[b"overflow", b"needs"],
        figure=r": needs (?P<figure>\d+)",
        others={"slow": ["solver is slow"]},
        other_pivots=["slow"],
        faults={"slow": ["The solver is slow.", "Wait."]},
        survivable=["slow"],
    )
    monkeypatch.setattr(dialects, "tables", lambda: (TABLE, table))
    diagnosis = read("Solver is slow", "Row overflow: needs 64!")
    assert causes(diagnosis) == ["row_buffer", "slow"]
    assert diagnosis.message == "Toy's row buffer overflowed; it asks for at least 64."
    assert diagnosis.help == ("Set `rows` to 128, which leaves headroom and takes about 128 KiB of VRAM.", "Wait.")
