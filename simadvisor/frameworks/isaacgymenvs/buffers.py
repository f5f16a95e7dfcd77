"""Isaac Gym's two buffer settings, and the PhysX capacities that they are assumed to give.

NVIDIA never published the mapping. `docs/isaacgymenvs.md` gives the reasons for the one here.
"""

from __future__ import annotations

import math
from dataclasses import dataclass, replace
from typing import Iterable

from simadvisor import physx
from simadvisor.job.settings import Change, Settings
from simadvisor.job.spellings import GYM_MULTIPLIER, GYM_PAIRS
from simadvisor.support.notes import Note
from simadvisor.support.units import KIB, MIB

# A buffer in both tables is credited only with the lesser size, so that raising it raises whichever key rules it.
_PER_PAIR = {
    "gpu_max_rigid_contact_count": 1,
    "gpu_max_rigid_patch_count": 1,
    "gpu_found_lost_pairs_capacity": 1,
    "gpu_found_lost_aggregate_pairs_capacity": 1,
    "gpu_total_aggregate_pairs_capacity": 1,
}
_PER_MULTIPLE = {
    "gpu_found_lost_pairs_capacity": 512 * KIB,
    "gpu_found_lost_aggregate_pairs_capacity": 8 * MIB,
    "gpu_total_aggregate_pairs_capacity": 512 * KIB,
    "gpu_collision_stack_size": 64 * MIB,
    "gpu_temp_buffer_capacity": 16 * MIB,
}
# No size is taken to wrap: a public run worked with 2**26 pairs, which as patches would.
_LIMITS = {buffer.key: buffer.limit for buffer in (*physx.BUFFERS.values(), physx.TEMP_BUFFER)}


def capacities(pairs: int, multiplier: float) -> physx.Capacities:
    """Returns the capacities that the two settings are assumed to give."""
    sizes = {
        key: int(min(pairs * _PER_PAIR.get(key, math.inf), multiplier * _PER_MULTIPLE.get(key, math.inf), limit))
        for key, limit in _LIMITS.items()
    }
    return {**physx.DEFAULTS, **sizes}


@dataclass(frozen=True)
class GymSettings(Settings):
    """Writes the two settings and no other key: Isaac Gym fails on any that it does not know."""

    section: str = ""
    pairs: int = MIB
    multiplier: float = 2.0
    kept: frozenset[str] = frozenset()  # Which of the two the user typed.

    def realise(self, wanted: physx.Capacities) -> physx.Capacities:
        pairs, multiplier = self._least(wanted)
        given = capacities(max(pairs, self.pairs), self.multiplier)
        # A multiplier such as 2.5 is not rounded up, nor one lowered unless a buffer that it alone rules is.
        enough = all(wanted[key] <= given[key] for key in _PER_MULTIPLE)
        lowered = any(wanted[key] < given[key] for key in _PER_MULTIPLE if key not in _PER_PAIR)
        if enough and not (lowered and multiplier < self.multiplier):
            multiplier = self.multiplier
        return capacities(pairs, multiplier)

    def changes(self, planned: physx.Capacities) -> tuple[Change, ...]:
        pairs, multiplier = self._least(planned)
        if capacities(pairs, self.multiplier) == planned:
            multiplier = self.multiplier
        rows = ((GYM_PAIRS, self.pairs, pairs), (GYM_MULTIPLIER, self.multiplier, multiplier))
        return tuple(self.change(f"{self.section}.{name}", old, new) for name, old, new in rows if new != old)

    def typed_values(self) -> dict[str, int | float]:
        values = {GYM_PAIRS: self.pairs, GYM_MULTIPLIER: self.multiplier}
        return {f"{self.section}.{name}": values[name] for name in self.kept}

    def untyped(self) -> Settings:
        """The values of a run that failed may be lowered too, since that has cured runs that were out of memory."""
        return replace(self, typed=frozenset(), kept=frozenset(), never_lowered=frozenset())

    def on_engine(self, engine: physx.Engine) -> tuple[Settings, tuple[Note, ...]]:
        return self, ()

    def _least(self, wanted: physx.Capacities) -> tuple[int, float]:
        """Returns the smallest whole settings that give `wanted`, but a typed one as it is."""
        pairs, multiplier = (
            max(1, *(-(-wanted[key] // size) for key, size in table.items())) for table in (_PER_PAIR, _PER_MULTIPLE)
        )
        return (
            self.pairs if GYM_PAIRS in self.kept else pairs,
            self.multiplier if GYM_MULTIPLIER in self.kept else float(multiplier),
        )


def settings(
    section: str, num_envs_key: str, pairs: int, multiplier: float, absent: Iterable[str], typed: Iterable[str]
) -> GymSettings:
    """Returns the settings under `section`. `absent` and `typed` hold the names of those two keys, where they apply."""
    current, kept = capacities(pairs, multiplier), frozenset(typed)
    ruler = dict.fromkeys(_PER_MULTIPLE, GYM_MULTIPLIER)
    ruler.update({key: GYM_PAIRS for key, size in _PER_PAIR.items() if current[key] == min(pairs * size, _LIMITS[key])})
    return GymSettings(
        current=current,
        keys={key: f"{section}.{ruler.get(key, GYM_PAIRS)}" for key in (*_PER_PAIR, *_PER_MULTIPLE)},
        num_envs_key=num_envs_key,
        absent=frozenset(f"{section}.{name}" for name in absent),
        typed=frozenset(key for key, name in ruler.items() if name in kept),
        assumed=frozenset(_LIMITS),
        lower_only_to_fit=frozenset(current),
        never_lowered=frozenset(current),  # Either setting may be the one that sizes the broadphase.
        section=section,
        pairs=pairs,
        multiplier=multiplier,
        kept=kept,
    )
