"""A stage inside the engine, in either release of ovphysx. Only the child process makes one.

On a GPU its state is moved to and from numpy by the CUDA driver, so it needs no torch or CuPy.
"""

from __future__ import annotations

import ctypes
import math
import time
from typing import Any, Mapping

import numpy as np

from simadvisor.engines.physx.runner.layout import EDGE
from simadvisor.engines.physx.runner.stage import ENV, ENVS, PHYSICS_SCENE
from simadvisor.engines.physx.statistics import Statistics, read_statistics, scene_address
from simadvisor.errors import AdvisorError

_ABSURD_SPEED = 200.0  # In m/s.
_FALL = 0.5  # A body this far under the ground's lowest point has fallen through, in metres.
_WARM_UP = 10  # Steps that are not timed, since the first load kernels and grow the heap.

# Writing each step's poses back to USD and Fabric takes ten times as long as the step.
_WRITE_BACKS = (
    *("updateToUsd", "updateVelocitiesToUsd", "fabricUpdateTransformations"),
    *("fabricUpdateVelocities", "fabricUpdateJointStates", "fabricUpdatePoints"),
)
_DIRECT_GPU_API = {"/physics/suppressReadback": True, "/physics/suppressFabricUpdate": True}  # As training runs use.


class Simulation:
    """The engine, with all envs loaded."""

    def __init__(self, layer: str, clones: list[list[float]], gpu: bool) -> None:
        """`clones` has the origins of the envs that the engine is to copy from the first."""
        import ovphysx

        self._cuda = Cuda() if gpu else None
        self._reads_usd = ovphysx.__version__.startswith("0.4.")
        self._physx = (_start_on_usd if self._reads_usd else _start_on_ovstage)(layer, clones, gpu)
        self._time = 0.0
        self._seconds: list[float] = []  # How long each step took.

    def step(self, dt: float) -> None:
        start = time.perf_counter()
        if self._reads_usd:
            self._physx.step_sync(dt, self._time)  # It waits for the GPU.
        else:
            self._physx.step_sync(dt)
        self._seconds.append(time.perf_counter() - start)
        self._time += dt

    def steps_per_second(self) -> float:
        timed = self._seconds[min(_WARM_UP, len(self._seconds) // 2) :]
        return round(len(timed) / sum(timed), 2)

    def statistics(self) -> Statistics:
        return read_statistics(scene_address(self._physx, PHYSICS_SCENE))

    def tensor(self, pattern: str, quantity: str, on_host: bool = False) -> Tensor:
        """Returns a `TensorType` of the prims whose paths match. Properties are `on_host`, unlike state."""
        from ovphysx.types import TensorType

        binding = self._physx.create_tensor_binding(pattern, tensor_type=TensorType[quantity], raise_if_empty=True)
        return Tensor(binding, None if on_host else self._cuda)


class Group:
    """Like things in all envs, which can be put back as they were when this was made."""

    def __init__(self, simulation: Simulation, name: str, prefix: str) -> None:
        self._pattern = f"{ENVS}/*/{name}"
        self._pose = simulation.tensor(self._pattern, f"{prefix}_POSE")
        self._velocity = simulation.tensor(self._pattern, f"{prefix}_VELOCITY")
        self._spawn = {tensor: tensor.read() for tensor in (self._pose, self._velocity)}

    def reset(self) -> None:
        for tensor, values in self._spawn.items():
            tensor.write(values)

    def faults(self, ground: np.ndarray) -> tuple[int, int]:
        """Returns how many are under the box `ground`, and how many have blown up."""
        pose, speed = self._pose.read(), np.abs(self._velocity.read()[:, :3]).max(axis=1)
        sound = np.isfinite(pose).all(axis=1) & (speed < _ABSURD_SPEED)
        return int((pose[sound, 2] < ground[0, 2] - _FALL).sum()), int((~sound).sum())


class Robots(Group):
    """One articulation in every env."""

    def __init__(self, simulation: Simulation, name: str, rng: np.random.Generator) -> None:
        super().__init__(simulation, name, "ARTICULATION_ROOT")
        self._rng = rng
        self._driven = np.zeros(0, bool)
        if not self._pose.binding.dof_count:
            return
        self._positions = simulation.tensor(self._pattern, "ARTICULATION_DOF_POSITION")
        self._targets = simulation.tensor(self._pattern, "ARTICULATION_DOF_POSITION_TARGET")
        for tensor in (self._positions, simulation.tensor(self._pattern, "ARTICULATION_DOF_VELOCITY")):
            # The first env's for all, since the cloner turns the spherical joints of its copies.
            self._spawn[tensor] = np.broadcast_to(tensor.read()[0], tensor.binding.shape)
            tensor.write(self._spawn[tensor])
        self._driven = simulation.tensor(self._pattern, "ARTICULATION_DOF_STIFFNESS", on_host=True).read()[0] > 0
        limits = simulation.tensor(self._pattern, "ARTICULATION_DOF_LIMIT", on_host=True)
        lower, upper = limits.read()[0].astype(float).T
        # A joint with a range of many turns, or none, gets one turn around its spawn position.
        centre, wide = self._spawn[self._positions][0], upper - lower > math.tau
        self._lower = np.where(wide, np.maximum(lower, centre - math.pi), lower)
        self._upper = np.where(wide, np.minimum(upper, centre + math.pi), upper)
        self._least = self._most = self._spawn[self._positions]

    def act(self) -> None:
        """Gives each joint a target from anywhere in its range."""
        if self._driven.any():
            self._targets.write(self._lower + self._rng.random(self._most.shape) * (self._upper - self._lower))

    def watch(self) -> None:
        """Notes where the joints are, for `travel`."""
        if self._driven.any():
            positions = self._positions.read()
            self._least, self._most = np.fmin(self._least, positions), np.fmax(self._most, positions)

    def stray(self, distance: float, ground: np.ndarray) -> None:
        """Sets each floating robot down within `distance` of its spawn point, since random actions go nowhere."""
        if distance and not self._pose.binding.is_fixed_base:
            pose = self._spawn[self._pose].copy()
            radius, angle = distance * np.sqrt(self._rng.random(len(pose))), math.tau * self._rng.random(len(pose))
            pose[:, :2] += np.column_stack([radius * np.cos(angle), radius * np.sin(angle)])
            pose[:, :2] = np.clip(pose[:, :2], ground[0, :2] + EDGE, ground[1, :2] - EDGE)
            self._pose.write(pose)

    def travel(self) -> list[float]:
        """Returns the part of its range that each driven joint has covered in the median env."""
        if not self._driven.any():
            return []
        parts = np.median(self._most - self._least, axis=0) / np.maximum(self._upper - self._lower, 1e-6)
        return list(np.minimum(parts, 1.0)[self._driven].tolist())


def check_counts(found: Statistics, expected: Mapping[str, int]) -> None:
    """Refuses statistics that disagree with what the stage is known to hold."""
    for name in ("dynamic", "kinematic", "articulations"):
        if getattr(found, name) != expected[name]:
            what = name if name == "articulations" else f"{name} bodies"
            raise AdvisorError(
                f"The engine reports {getattr(found, name):,} {what}, but the stage has {expected[name]:,}. "
                "Either it did not load all of the stage or its statistics were misread, so none are trusted."
            )


def _start_on_usd(layer: str, clones: list[list[float]], gpu: bool) -> Any:
    """Starts ovphysx 0.4, which reads USD itself."""
    import ovphysx

    config = ovphysx.PhysXConfig(carbonite_overrides=_settings(gpu))
    physx = ovphysx.PhysX(config, device="gpu" if gpu else "cpu")
    physx.add_usd(layer)
    physx.wait_all()
    _clone(physx, clones)
    return physx


def _start_on_ovstage(layer: str, clones: list[list[float]], gpu: bool) -> Any:
    """Starts ovphysx 0.6, which is handed the stage by ovstage. It is set up as Isaac Lab 3 does it."""
    import ovphysx
    import ovstage

    ovstage.population.register_usd_schemas(str(ovphysx.codeless_schema_root()))
    ovphysx.bootstrap()
    ovphysx.PhysX.set_cpu_mode(not gpu)
    settings = {
        **_settings(gpu),
        "/physics/physxDispatcher": True,
        "/ovphysx/clone/useEnvIds": gpu and len(clones) > 0,
        "/ovphysx/schemas/warnMissingNewtonSchema": False,
    }
    config = ovphysx.PhysXConfig(carbonite_overrides=settings)
    physx = ovphysx.PhysX(config=config, active_cuda_gpus="0" if gpu else None)
    stage = ovstage.Stage("simadvisor")
    ovstage.population.open_usd(stage, layer, ordinal=1, domains=ovstage.PopulationDomain.ALL)
    stage.advance_write_floor(ordinal=1).wait()  # The engine reads only what has been sealed.
    physx.attach_ovstage(stage, read_ordinal=1)
    _clone(physx, clones)
    physx.warmup()
    return physx


def _settings(gpu: bool) -> dict[str, bool]:
    return {**{f"/physics/{name}": False for name in _WRITE_BACKS}, **(_DIRECT_GPU_API if gpu else {})}


def _clone(physx: Any, origins: list[list[float]]) -> None:
    if origins:
        paths = [f"{ENVS}/env_{index + 1}" for index in range(len(origins))]
        physx.clone(ENV, paths, [(*point, 0.0, 0.0, 0.0, 1.0) for point in origins])
        physx.wait_all()


class Cuda:
    """The primary context of the first visible GPU, which PhysX uses too."""

    def __init__(self) -> None:
        try:
            self._driver = ctypes.CDLL("libcuda.so.1")
        except OSError as error:
            raise _no_gpu("the NVIDIA driver's libcuda.so.1 cannot be loaded") from error
        device, self._context = ctypes.c_int(), ctypes.c_void_p()
        status = self._driver.cuInit(0) or self._driver.cuDeviceGet(ctypes.byref(device), 0)
        if status:
            raise _no_gpu(f"the NVIDIA driver offers no device (CUDA error {status})")
        self._check("cuDevicePrimaryCtxRetain", ctypes.byref(self._context), device)

    def call(self, function: str, *args: Any) -> None:
        """Calls the driver and waits for the GPU, whose other streams may hold the data."""
        self._check("cuCtxPushCurrent_v2", self._context)
        self._check("cuCtxSynchronize")
        self._check(function, *args)
        self._check("cuCtxSynchronize")
        self._check("cuCtxPopCurrent_v2", ctypes.byref(ctypes.c_void_p()))

    def _check(self, function: str, *args: Any) -> None:
        status = getattr(self._driver, function)(*args)
        if status:
            raise RuntimeError(f"CUDA error {status} in {function}")


class Tensor:
    """One quantity of many bodies. `cuda` is None where the engine keeps it in main memory."""

    def __init__(self, binding: Any, cuda: Cuda | None) -> None:
        from ovphysx.dlpack import DLDataType, DLDevice, DLDeviceType, DLTensor

        self.binding, self._cuda = binding, cuda
        self._host = np.zeros(binding.shape, np.float32)
        self._view: Any = self._host
        if cuda:
            self._address, self._size = ctypes.c_void_p(), ctypes.c_size_t(self._host.nbytes)
            cuda.call("cuMemAlloc_v2", ctypes.byref(self._address), self._size)
            self._shape = (ctypes.c_int64 * self._host.ndim)(*self._host.shape)
            self._strides = (ctypes.c_int64 * self._host.ndim)(*(s // self._host.itemsize for s in self._host.strides))
            device, float32 = DLDevice(DLDeviceType.kDLCUDA, 0), DLDataType(*DLDataType.TYPE_MAP["float32"])
            self._view = DLTensor(self._address, device, self._host.ndim, float32, self._shape, self._strides)

    def read(self) -> np.ndarray:
        self.binding.read(self._view)
        if self._cuda:
            self._cuda.call("cuMemcpyDtoH_v2", ctypes.c_void_p(self._host.ctypes.data), self._address, self._size)
        return self._host.copy()

    def write(self, values: np.ndarray) -> None:
        self._host[...] = values
        if self._cuda:
            self._cuda.call("cuMemcpyHtoD_v2", self._address, ctypes.c_void_p(self._host.ctypes.data), self._size)
        self.binding.write(self._view)


def _no_gpu(cause: str) -> AdvisorError:
    return AdvisorError(
        f"No GPU can be used: {cause}. Buffer use exists only on a GPU; `--device cpu` runs the scene without figures."
    )
