"""Isaac Gym's two buffer settings, and the PhysX capacities that they are assumed to give.

NVIDIA never published the mapping. `docs/gym-repositories.md` gives the reasons for the one here.
"""

from __future__ import annotations

import math
from dataclasses import dataclass, replace
from typing import Iterable, Mapping, TypeVar

from simadvisor.config.view import ConfigView, Context
from simadvisor.engines import physx
from simadvisor.frameworks.base import Spelling
from simadvisor.frameworks.common import fields
from simadvisor.frameworks.common.capacities import ignored_keys
from simadvisor.job.backends import GYM_KEYS, GYM_MULTIPLIER, GYM_PAIRS
from simadvisor.job.options import CAPACITY_PARSERS
from simadvisor.job.settings import Override, Settings
from simadvisor.support.notes import Note, NoteCode
from simadvisor.support.units import KIB, MIB

SomeSettings = TypeVar("SomeSettings", bound="GymSettings")

_AGGREGATES = (
    "If the task calls `begin_aggregate`, check its body and shape counts against all the actors that go into the "
    "aggregate: wrong counts have been reported to end in a failed allocation."
)
SPELLING = Spelling(
    shared_keys=f"`{GYM_MULTIPLIER}` and `{GYM_PAIRS}`",
    shared_keys_for={"gpu_max_rigid_contact_count": f"`{GYM_PAIRS}`"},
    owner="Isaac Gym",
    more_steps={"engine_out_of_memory": [_AGGREGATES], "undetermined": [f"If memory is short, lower `{GYM_PAIRS}`."]},
)

# A buffer in both tables gets the lesser of its two sizes, so that a larger one raises each key that limits it.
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
# A size over PhysX's limit is taken to stop there: a public run worked with 2**26 pairs, which as patches are over it.
_LIMITS = {buffer.key: buffer.limit for buffer in (*physx.BUFFERS.values(), physx.TEMP_BUFFER)}
_BASE_SIZES = Note(
    "assumed",
    f"Isaac Gym does not publish how `{GYM_PAIRS}` and `{GYM_MULTIPLIER}` size PhysX's buffers, so their current "
    "sizes are assumed, and neither is lowered.",
)


def capacities(pairs: int, multiplier: float) -> physx.Capacities:
    """Returns the capacities that the two settings are assumed to give."""
    sizes = {
        key: int(min(pairs * _PER_PAIR.get(key, math.inf), multiplier * _PER_MULTIPLE.get(key, math.inf), limit))
        for key, limit in _LIMITS.items()
    }
    return {**physx.DEFAULTS, **sizes}


@dataclass(frozen=True)
class GymSettings(Settings):
    """Writes the two settings and no other key, since Isaac Gym has no other."""

    section: str = ""  # The dotted path of the mapping that holds the two.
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

    def changes(self, planned: physx.Capacities) -> tuple[Override, ...]:
        pairs, multiplier = self._least(planned)
        if capacities(pairs, self.multiplier) == planned:
            multiplier = self.multiplier
        rows = ((GYM_PAIRS, self.pairs, pairs), (GYM_MULTIPLIER, self.multiplier, multiplier))
        return tuple(self.change(self.path(name), old, new) for name, old, new in rows if new != old)

    def typed_values(self) -> dict[str, int | float]:
        return {path: self.values()[path] for path in map(self.path, self.kept)}

    def values(self) -> dict[str, int | float]:
        """Returns the two settings, by their paths."""
        return {self.path(GYM_PAIRS): self.pairs, self.path(GYM_MULTIPLIER): self.multiplier}

    def with_values(self, values: Mapping[str, float]) -> Settings:
        pairs, multiplier = int(values.get(GYM_PAIRS, self.pairs)), values.get(GYM_MULTIPLIER, self.multiplier)
        base = self._at(pairs, multiplier) if values.keys() & GYM_KEYS else self
        return Settings.with_values(base, {key: value for key, value in values.items() if key not in GYM_KEYS})

    def given_values(self, values: Mapping[str, float]) -> dict[str, int | float]:
        sizes = {key: value for key, value in values.items() if key not in GYM_KEYS}
        return {**super().given_values(sizes), **{self.path(key): values[key] for key in GYM_KEYS if key in values}}

    def path(self, name: str) -> str:
        return f"{self.section}.{name}" if self.section else name

    def untyped(self) -> Settings:
        """The values of a run that failed may be lowered too, since that has cured runs that were out of memory."""
        return replace(self, typed=frozenset(), kept=frozenset(), never_lowered=frozenset())

    def on_engine(self, engine: physx.PhysX) -> tuple[Settings, tuple[Note, ...]]:
        return self, (_BASE_SIZES,)

    def _at(self: SomeSettings, pairs: int, multiplier: float) -> SomeSettings:
        """Returns these settings with other values, which decide the key that rules each buffer."""
        current = capacities(pairs, multiplier)
        by_pairs = [key for key, size in _PER_PAIR.items() if current[key] == min(pairs * size, _LIMITS[key])]
        ruler = {key: GYM_PAIRS if key in by_pairs else GYM_MULTIPLIER for key in (*_PER_PAIR, *_PER_MULTIPLE)}
        return replace(
            self,
            current=current,
            keys={key: self.path(name) for key, name in ruler.items()},
            typed=frozenset(key for key, name in ruler.items() if name in self.kept),
            pairs=pairs,
            multiplier=multiplier,
        )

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
    section: str,
    num_envs_key: str,
    pairs: int = GymSettings.pairs,
    multiplier: float = GymSettings.multiplier,
    absent: Iterable[str] = (),
    typed: Iterable[str] = (),
    kind: type[GymSettings] = GymSettings,
) -> GymSettings:
    """Returns the settings under `section`. `absent` holds paths, and `typed` the names of the two keys."""
    blank = kind(
        current={},
        keys={},
        num_envs_key=num_envs_key,
        absent=frozenset(absent),
        assumed=frozenset(_LIMITS),
        lower_only_to_fit=frozenset(physx.DEFAULTS),
        never_lowered=frozenset(physx.DEFAULTS),  # Either setting may be the one that sizes the broadphase.
        section=section,
        kept=frozenset(typed),
    )
    return blank._at(pairs, multiplier)


def read(
    view: ConfigView, context: Context, section: str, num_envs_key: str, kind: type[GymSettings] = GymSettings
) -> GymSettings:
    """Returns the settings that the mapping at `section` holds."""
    block = view.sub(section)
    absent = [block.path(name) for name in GYM_KEYS if not block.has(name)]
    return settings(
        block.path(),
        view.path(num_envs_key),
        fields.whole(block, GYM_PAIRS, GymSettings.pairs),
        block.parse(GYM_MULTIPLIER, CAPACITY_PARSERS[GYM_MULTIPLIER], GymSettings.multiplier),
        absent if view.has(num_envs_key) else [*absent, view.path(num_envs_key)],
        [name for name in GYM_KEYS if context.typed(block.path(name))],
        kind,
    )


def key_notes(view: ConfigView, section: str, code: NoteCode, claim: str) -> tuple[Note, ...]:
    """What a stray key in the PhysX section does depends on the app, so such a key gets this code and this claim."""
    pairs, multiplier = (view.sub(section).path(name) for name in GYM_KEYS)
    remedy = f"Remove it: Isaac Gym's only buffer settings are `{pairs}` and `{multiplier}`."
    return tuple(
        replace(note, code=code, message=claim.format(note.where), help=remedy)
        if fields.section_of(str(note.where)) == section
        else note
        for note in ignored_keys(view, [section], GYM_KEYS)
    )
