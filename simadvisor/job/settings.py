"""A config's capacities and env count, and the writes that change them."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from typing import Mapping

from simadvisor.engines import physx
from simadvisor.engines.base import Capacities
from simadvisor.errors import AdvisorError
from simadvisor.job.backends import GYM_KEYS
from simadvisor.support.notes import Note

TOP_NUM_ENVS = "num_envs"  # The top-level key that users type in many apps. Other keys take the count from it.
NUM_ENVS_FLAG = "--num_envs"  # The same for a script that parses flags of its own.
PAIR_KEYS = frozenset(buffer.key for buffer in physx.BUFFERS.values() if buffer.stage == "broadphase")


@dataclass(frozen=True)
class SourceLines:
    """A change as lines of a task's source, where its training command takes no override."""

    place: str  # Where they go, as the start of a sentence.
    lines: tuple[str, ...]


@dataclass(frozen=True)
class Override:
    """One value to write."""

    key: str  # The dotted path in the config.
    old: int | float | None
    new: int | float
    override: str  # The same change as an argument to paste, in the framework's own syntax.
    edit: SourceLines | None = None  # If there is one, only `check` takes the override.


@dataclass(frozen=True)
class Settings:
    """A config's capacities and env count, and how to write new ones. This base has one key a capacity."""

    current: Capacities  # Complete: the framework's default stands where the config is silent.
    keys: Mapping[str, str]  # The dotted config path for each `gpu_*` key that can be written.
    num_envs_key: str
    absent: frozenset[str] = frozenset()  # Paths that the config lacks, which an override must add with `+`.
    typed: frozenset[str] = frozenset()  # `gpu_*` keys that the user set on the command line; they are kept.
    lower_only_to_fit: frozenset[str] = frozenset()  # `gpu_*` keys that are never lowered merely as oversized.
    never_lowered: frozenset[str] = frozenset()  # And those that are not even lowered to fit.
    assumed: frozenset[str] = frozenset()  # `gpu_*` keys whose current value is not known, but assumed.
    at_least: Capacities = field(default_factory=dict)  # Values that it is too late to go under.
    reachable: frozenset[str] = frozenset()  # Those with no key in the config, which the running job can still set.
    count_flag: str = ""  # A flag of the script's that wins over the config's env count, so that a cap is pasted as it.
    as_flags: bool = False  # The script takes every key as a flag.
    all_optional: bool = False  # The framework needs none of its keys, so a config may lack their whole section.
    place: str = ""  # Where overrides go, as `SourceLines` says it, if not simply at the end of the command.
    on_gym: Settings | None = None  # Takes their place if the engine turns out to be Isaac Gym.

    def at(self, num_envs: int) -> Settings:
        """Returns the settings of a run with this many envs. A task may compute its capacities from the count."""
        return self

    def realise(self, wanted: Capacities) -> Capacities:
        """Returns the capacities that result from asking for `wanted`. No writable one is under what was asked."""
        return {
            key: max(wanted[key], self.at_least.get(key, 0)) if self.can_set(key) else value
            for key, value in self.current.items()
        }

    def can_set(self, key: str) -> bool:
        return key in self.keys or key in self.reachable

    def as_written(self, key: str, value: int) -> int:
        """Returns what the config must say for a capacity to have this value."""
        return value

    def changes(self, planned: Capacities) -> tuple[Override, ...]:
        """Returns the writes that give `planned`, which came from `realise`."""
        return tuple(
            self.change(self.keys[key], self.as_written(key, old), self.as_written(key, planned[key]))
            for key, old in self.current.items()
            if key in self.keys and planned[key] != old
        )

    def env_changes(self, requested: int, planned: int) -> tuple[Override, ...]:
        """Returns the writes that cap the env count."""
        change = self.change(self.num_envs_key, requested, planned)
        change = replace(change, override=f"{self.count_flag}={planned}") if self.count_flag else change
        return (change,) if planned != requested else ()

    def typed_values(self) -> dict[str, int | float]:
        """Returns what the user set on the command line, by its path in the config."""
        return {self.keys[key]: self.current[key] for key in self.typed if key in self.keys}

    def with_values(self, values: Mapping[str, float]) -> Settings:
        """Returns the settings with the current values that the option `capacities` gives."""
        for key in GYM_KEYS:
            if key in values:
                raise AdvisorError(f"`{key}` is a setting of Isaac Gym, but this task has a key for each buffer.")
        for key in values.keys() - self.current.keys():
            raise AdvisorError(f"`{key}` is a setting of another engine than this task's.")
        current = {**self.current, **{key: int(value) for key, value in values.items()}}
        return replace(self, current=current, assumed=self.assumed.difference(values))

    def given_values(self, values: Mapping[str, float]) -> dict[str, int | float]:
        """Returns what to write, by path, for the config to have the values that the option `capacities` gives."""
        return {change.key: change.new for change in self.changes(self.realise(self.with_values(values).current))}

    def on_engine(self, engine: physx.PhysX) -> tuple[Settings, tuple[Note, ...]]:
        """Returns the settings as they are on this engine, and notes on keys that have no effect there."""
        # Public logs of Isaac Gym ask for far more pairs than their scenes explain.
        return replace(self, never_lowered=self.never_lowered | PAIR_KEYS) if engine.gym_preview else self, ()

    def untyped(self) -> Settings:
        """Returns the same values, none of which is kept for having been typed."""
        return replace(self, typed=frozenset(), on_gym=self.on_gym and self.on_gym.untyped())

    def change(self, path: str, old: float, new: float) -> Override:
        key = f"--{path.replace('_', '-')}" if self.as_flags else f"+{path}" if path in self.absent else path
        override = f"{key}={new}"
        return Override(path, old, new, override, SourceLines(self.place, (override,)) if self.place else None)
