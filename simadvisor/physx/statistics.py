"""Reads `PxSimulationStatistics`, for which ovphysx has no call."""

from __future__ import annotations

import ctypes

from simadvisor.errors import AdvisorError

# The place of `PxScene::getSimulationStatistics` in the virtual table, and the layout below, belong to one build.
# Calling another build's slot could do anything, so any other version is refused.
VERSION = "0.4.13"
ENGINE = f"ovphysx {VERSION}"
_SLOT = 107
_ROOM = 16384  # Bytes; the struct ends in tables that are not declared below.

_U32, _U64 = ctypes.c_uint32, ctypes.c_uint64
_SHAPE_KINDS = (
    *("sphere", "plane", "capsule", "box", "cylinder_or_cone", "convex_hull"),
    *("particles", "tetrahedra", "triangle_mesh", "height_field", "custom"),
)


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


def check_version(version: str) -> None:
    if version != VERSION:
        raise AdvisorError(
            f"ovphysx {version} is installed, but the engine's statistics can be read safely only from {VERSION}. "
            f"Run `pip install ovphysx=={VERSION}`."
        )


def read_statistics(scene: int) -> Statistics:
    """Returns the statistics of the `PxScene` at the address `scene`. Call it between steps."""
    table = ctypes.cast(scene, ctypes.POINTER(ctypes.POINTER(ctypes.c_void_p))).contents
    method = ctypes.CFUNCTYPE(None, ctypes.c_void_p, ctypes.c_void_p)(table[_SLOT])
    room = ctypes.create_string_buffer(_ROOM)
    method(scene, room)
    return Statistics.from_buffer(room)
