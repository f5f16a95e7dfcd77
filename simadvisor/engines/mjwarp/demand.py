"""A task's needs on MuJoCo Warp, which are the peaks of its real runs, and the memory of any capacities."""

from __future__ import annotations

import math
from dataclasses import dataclass
from typing import Mapping, Sequence

from simadvisor.engines import base
from simadvisor.engines.base import Buffer, Capacities, EngineMemory, Peak
from simadvisor.engines.mjwarp.buffers import BUFFERS
from simadvisor.engines.mjwarp.model import Model
from simadvisor.support.units import MIB

_HEADROOM = 2
_LOWERED_HEADROOM = 3
# For each env. The run that was measured may have been short, so nothing is lowered further than this.
_LEAST = {"njmax": 256, "njmax_nnz": 4096, "naconmax": 64, "naccdmax": 8, "rigid_contact_max": 64}

# Bytes, counted in the engines' arrays.
_ROW, _SPARSE_ROW, _ENTRY = 92, 108, 8
_CONTACT, _PAIR = 152, 20
_NEWTON_CONTACT = 120
_TRIANGLE_PAIR = 75
_MATCH = 12
_NEWTON_CONTACTS_A_SHAPE = 38  # What Newton allows a walker, where the config names no size.

# Fitted to the whole process's VRAM in training runs; see docs/mujoco-warp.md.
_CONTEXT = 550 * MIB
_TERRAIN = 750 * MIB  # A mesh with its trees, as large as Isaac Lab's rough terrain.
_BODY, _SHAPE, _DOF, _DOF_SQUARED = 400, 60, 200, 12
_NEWTON_BODY, _NEWTON_SHAPE = 800, 600


@dataclass(frozen=True)
class Demand(base.Demand):
    model: Model
    sized: tuple[str, ...]  # These four are as in `MjWarp`.
    under_newton: bool
    newton_collides: bool
    scratch_copies: int
    peaks: tuple[Peak, ...]

    error = 1.2  # From one run to the next.
    contradicted = False
    geometry_bytes = 0
    worth_saving = 16 * MIB

    @property
    def buffers(self) -> Sequence[Buffer]:
        model = self.model
        is_used = {
            "naccdmax": model.convex_bytes and not self.newton_collides,
            "contact_sensor_maxmatch": model.contact_sensors,
            "max_triangle_pairs": model.has_triangles,
        }
        return [one for name, one in BUFFERS.items() if name in self.sized and is_used.get(name, True)]

    @property
    def dofs(self) -> int:
        return self.model.dofs

    @property
    def unmeasured(self) -> frozenset[str]:
        return frozenset(one.name for one in self.buffers).difference(peak.buffer for peak in self.peaks)

    def expected(self, num_envs: int) -> Mapping[str, int]:
        def scaled(peak: Peak) -> int:
            is_total = BUFFERS[peak.buffer].scope == "total"
            return math.ceil(peak.value * num_envs / peak.num_envs) if is_total else peak.value

        return {name: max((scaled(one) for one in self.peaks if one.buffer == name), default=0) for name in self.sized}

    def plausible(self, num_envs: int) -> Mapping[str, float]:
        return {name: self.error * peak for name, peak in self.expected(num_envs).items()}

    def recommended(self, num_envs: int) -> Mapping[str, int]:
        return {name: BUFFERS[name].rounded(_HEADROOM * peak) for name, peak in self.expected(num_envs).items()}

    def packed(self, num_envs: int) -> Mapping[str, int]:
        return {one.name: self.roomy(one, num_envs) for one in self.buffers}

    least = packed  # Twice the peaks of a short run is no safe size.

    def roomy(self, buffer: Buffer, num_envs: int) -> int:
        least = _LEAST.get(buffer.name, 0) * (num_envs if buffer.scope == "total" else 1)
        return max(buffer.rounded(_LOWERED_HEADROOM * self.expected(num_envs)[buffer.name]), least, buffer.default)

    def buffer_bytes(self, num_envs: int, capacities: Capacities) -> Mapping[str, int]:
        """A buffer that has no size of its own follows another, and counts with that one."""
        model, rows, contacts = self.model, capacities["njmax"], capacities["naconmax"]
        sizes = dict.fromkeys(BUFFERS, 0)

        def add(name: str, each: int, leader: str, unset: int) -> None:
            sizes[name if name in self.sized else leader] += each * capacities.get(name, unset)

        sizes["njmax"] = num_envs * rows * (_SPARSE_ROW if model.is_sparse else _ROW + 16 * math.ceil(model.dofs / 4))
        sizes["naconmax"] = contacts * _CONTACT
        add("njmax_nnz", num_envs * _ENTRY * model.is_sparse, "njmax", rows * min(model.dofs, 24))
        add("contact_sensor_maxmatch", num_envs * _MATCH * model.contact_sensors, "naconmax", 0)
        if self.newton_collides:
            own_choice = max(num_envs * model.shapes * _NEWTON_CONTACTS_A_SHAPE, contacts)
            add("rigid_contact_max", _NEWTON_CONTACT, "naconmax", own_choice)
            triangles = BUFFERS["max_triangle_pairs"].default
            add("max_triangle_pairs", _TRIANGLE_PAIR * model.has_triangles, "naconmax", triangles)
        else:
            sizes["naconmax"] += contacts * (_PAIR + _NEWTON_CONTACT * self.under_newton)
            add("naccdmax", model.convex_bytes * self.scratch_copies, "naconmax", contacts)
        return sizes

    def memory(self, num_envs: int, capacities: Capacities) -> EngineMemory:
        model = self.model
        env = _BODY * model.bodies + _SHAPE * model.shapes + _DOF * model.dofs + _DOF_SQUARED * model.dofs**2
        env += self.under_newton * (_NEWTON_BODY * model.bodies + _NEWTON_SHAPE * model.shapes)
        scene = env * num_envs + _TERRAIN * model.has_triangles
        return EngineMemory(_CONTEXT, sum(self.buffer_bytes(num_envs, capacities).values()), scene, 0)
