"""Reads `PxSimulationStatistics`, for which ovphysx has no call, from this process's own memory on Linux."""

from __future__ import annotations

import ctypes
import functools
import platform
import re
import sys
from typing import Any, Callable

from simadvisor.errors import AdvisorError

_POINTER_BYTES = ctypes.sizeof(ctypes.c_void_p)
_READABLE = re.compile(rb"^([0-9a-f]+)-([0-9a-f]+) r", re.MULTILINE)
# x86-64's `lea REGISTER, [rip + OFFSET]`, by which code takes the address of a constant.
_LOAD_ADDRESS = re.compile(rb"[\x48\x4c]\x8d[\x05\x0d\x15\x1d\x25\x2d\x35\x3d](.{4})", re.DOTALL)

# The place of `PxScene::getSimulationStatistics` in the virtual table, and the layout below, belong to these builds.
# Calling another build's slot could do anything, so any other version is refused.
_SLOTS = {"0.4.13": 107, "0.6.4.72118723": 107, "0.7.0.74035321": 106}
VERSIONS = tuple(_SLOTS)[:2]  # Those that `measure` can drive: its extra's, and Isaac Lab 3's.
_TEXTS = (b"getSimulationStatistics\0", b"PxScene::getSimulationStatistics() not allowed")
_PROLOGUE = 64  # Bytes of the method's code, in which it refers to both.
_SCENE = 1  # OVPHYSX_PHYSX_TYPE_SCENE
_ROOM = 16384  # Bytes; the struct ends in tables that are not declared below.

_U32, _U64 = ctypes.c_uint32, ctypes.c_uint64
_SHAPE_KINDS = (
    *("sphere", "plane", "capsule", "box", "cylinder_or_cone", "convex_hull"),
    *("particles", "tetrahedra", "triangle_mesh", "height_field", "custom"),
)


class _OwnMemory:
    """The memory that was mapped when this was made."""

    def __init__(self) -> None:
        try:
            with open("/proc/self/maps", "rb") as maps:
                self._spans = [(int(start, 16), int(end, 16)) for start, end in _READABLE.findall(maps.read())]
        except OSError as error:
            raise AdvisorError(f"This process's memory map cannot be read: {error}.") from error

    def read(self, address: int, size: int) -> bytes:
        """Returns the bytes at `address`, or none unless all of them are readable."""
        reached = address
        for start, end in self._spans:  # They are in order, and may abut.
            if start <= reached < end:
                reached = end
        return ctypes.string_at(address, size) if reached >= address + size else b""

    def pointer(self, address: int) -> int:
        """Returns the pointer at `address`, or 0 if that is not readable."""
        return int.from_bytes(self.read(address, _POINTER_BYTES), sys.byteorder)

    def references(self, code: int, size: int) -> list[int]:
        """Returns the addresses that `size` bytes of x86-64 code take, in order."""
        loads = _LOAD_ADDRESS.finditer(self.read(code, size))
        return [code + load.end() + int.from_bytes(load[1], "little", signed=True) for load in loads]


class Statistics(ctypes.Structure):
    """The head of the struct. The buffers' fields, named as in `physx.BUFFERS`, are peaks since the start."""

    _fields_ = (
        ("_active", _U32 * 3),
        ("static", _U32),
        ("dynamic", _U32),
        ("kinematic", _U32),
        ("_shapes", _U32 * len(_SHAPE_KINDS)),
        ("_aggregates", _U32),
        ("articulations", _U32),
        ("_this_step", _U32 * 12),
        ("_heaps", _U64 * 17),
        ("_temp_buffer", _U64),
        ("contacts", _U32),
        ("patches", _U32),
        ("found_lost_pairs", _U32),
        ("found_lost_aggregate_pairs", _U32),
        ("total_aggregate_pairs", _U32),
        ("_deformables", _U32 * 4),
        ("collision_stack", _U32),
    )

    def shapes(self) -> dict[str, int]:
        return {kind: count for kind, count in zip(_SHAPE_KINDS, self._shapes) if count}


def check_version(version: str, known: tuple[str, ...] = VERSIONS) -> None:
    """Raises AdvisorError unless this release of ovphysx is `known`, and its statistics can be read on this machine."""
    if sys.platform != "linux":
        raise AdvisorError("The engine's statistics can be read only on Linux.")
    readable = known if _is_x86() else known[:1]
    if version not in readable:
        raise AdvisorError(
            f"ovphysx {version} is installed, but simadvisor can measure safely only with "
            f"{' or '.join(readable)}. Run `pip install ovphysx=={readable[0]}` in an environment of its own."
        )


def scene_address(engine: Any, path: str) -> int:
    """Returns the address of the `PxScene` at the prim `path` in an `ovphysx.PhysX`. Raises AdvisorError if none is."""
    check_version(sys.modules["ovphysx"].__version__, tuple(_SLOTS))
    try:
        address = engine.get_physx_ptr(path, _SCENE) if hasattr(engine, "get_physx_ptr") else _ask_library(engine, path)
    except RuntimeError as error:  # The engine has been released, or has no stage.
        raise AdvisorError(f"The engine has no physics scene at {path}: {error}") from error
    if not address:
        raise AdvisorError(f"The engine has no physics scene at {path}.")
    return int(address)


def read_statistics(scene: int) -> Statistics:
    """Returns the statistics of the `PxScene` at the address `scene`. Call it between steps.

    Raises AdvisorError, having called nothing, if the method is not where it should be.
    """
    room = ctypes.create_string_buffer(_ROOM)
    _method(scene, _SLOTS[sys.modules["ovphysx"].__version__])(scene, room)
    return Statistics.from_buffer(room)


def _ask_library(engine: Any, path: str) -> int | None:
    """ovphysx 0.6 has a C call that it does not wrap. A prototype of our own leaves the package's as it is."""
    if hasattr(engine, "read_sync"):  # From 0.7.
        with engine.read_sync(sys.modules["ovphysx.types"].SimObjectType.SCENE, ["physxPointer"], pattern=path) as read:
            return next((int(group.tensors[0].numpy()[0]) for group in read.groups), None)
    bindings = sys.modules["ovphysx._bindings"]
    prototype = ctypes.CFUNCTYPE(
        bindings.ovphysx_result_t, ctypes.c_uint64, bindings.ovphysx_string_t, ctypes.c_int, ctypes.c_void_p
    )
    call, scene = prototype(("ovphysx_get_physx_ptr", bindings._lib)), ctypes.c_void_p()
    call(engine.handle, bindings.ovphysx_string_t(path), _SCENE, ctypes.byref(scene))
    return scene.value


@functools.lru_cache(16)
def _method(scene: int, slot: int) -> Callable[[int, Any], None]:
    """Returns the scene's `getSimulationStatistics`, which is known by the first texts that its code refers to."""
    memory = _OwnMemory()
    code = memory.pointer(memory.pointer(scene) + slot * _POINTER_BYTES)
    # Other processors' code is not decoded. They are allowed only the one release, whose table is the same on all.
    if not code or (_is_x86() and not _starts_with_texts(memory, code)):
        raise AdvisorError("This build of ovphysx does not keep its statistics where others do, so they were not read.")
    return ctypes.CFUNCTYPE(None, ctypes.c_void_p, ctypes.c_void_p)(code)


def _starts_with_texts(memory: _OwnMemory, code: int) -> bool:
    addresses = memory.references(code, _PROLOGUE)
    return [memory.read(address, len(text)) for address, text in zip(addresses, _TEXTS)] == list(_TEXTS)


def _is_x86() -> bool:
    return platform.machine() == "x86_64"
