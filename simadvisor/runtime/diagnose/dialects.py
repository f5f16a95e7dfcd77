"""What differs between frameworks in a diagnosis: the marks that each leaves in a log, and how it spells its keys."""

from __future__ import annotations

import re
from dataclasses import dataclass, field
from typing import Mapping, NamedTuple, Sequence

from simadvisor.engines.log import LoggedBuffer
from simadvisor.engines.physx import is_gym
from simadvisor.job import spellings
from simadvisor.job.model import Job


class Mark(NamedTuple):
    """Patterns for a log in lower case and without white space."""

    framework: str
    pattern: bytes
    unless: bytes | None = None


@dataclass(frozen=True)
class Spelling:
    """How advice names a framework's keys."""

    section: str = ""  # Where its config holds the capacities, in words.
    without: str = ""  # What it leaves off the start of the engine's keys.
    # Where buffers have no key each: the keys to raise, in words; those for some buffers, by name; and whose they are.
    shared_keys: str = ""
    shared_keys_for: Mapping[str | None, str] = field(default_factory=dict)
    owner: str = ""
    more_steps: Mapping[str, Sequence[str]] = field(default_factory=dict)  # By the kind of fault.

    def setting(self, buffer: LoggedBuffer) -> str | None:
        """Returns the buffer's own key, if it has one."""
        return None if self.shared_keys else buffer.key[len(self.without) :]

    def in_words(self, buffer: LoggedBuffer) -> str:
        """Returns what to raise for a buffer."""
        if self.shared_keys:
            return self.shared_keys_for.get(buffer.name, self.shared_keys)
        return f"`{self.setting(buffer)}`" + (f" under {self.section}" if self.section else "")


# PhysX's own error format, which Isaac Gym alone among the frameworks leaves as it is.
_BARE_ERROR = (
    rb"\A(?=.*(?:physx|pxg|sapien)).*\d\):(?:internalerror|invalid(?:parameter|operation)|outofmemory|warning):"
)
# In order of precedence. The first two come from the engine itself, so they outrank a name in a path. Isaac Lab's and
# OIGE's logs also hold Isaac Sim's marks, and OIGE's name holds Isaac Gym's.
_MARKS = (
    Mark("isaacgymenvs", rb"carb\.gym|usinggpuphysx|notconnectedtopvd"),
    Mark("isaacgymenvs", _BARE_ERROR, unless=rb"pxgpudynamicsmemoryconfig"),  # That name is newer than Isaac Gym.
    Mark("maniskill", rb"\[sapien]|mani_skill|sapienignores|/sapien/"),
    Mark("oige", rb"omniisaacgymenvs"),
    Mark("isaaclab", rb"isaaclab|omni\.isaac\.(?:lab|orbit)|interactivescene|applauncher"),
    # Isaac Sim, under a framework that the log does not show.
    Mark("isaacsim", rb"\[omni\.|physxerror:|isaac[-_]?sim|\[gpu\.foundation|\[carb\.graphics"),
    Mark("isaacgymenvs", rb"isaacgym|legged_gym|gymtorch"),
)
_ENV_COUNTS = [
    re.compile(words + rb"[ \t]{0,40}[:=][ \t]{0,40}([1-9]\d{0,6})(?![\w.])")
    for words in (b"number of environments", b"numenvs", b"num_envs")
]

_GYM_AGGREGATES = (
    "If the task calls `begin_aggregate`, check its body and shape counts against all the actors that go into the "
    "aggregate: wrong counts have been reported to end in a failed allocation."
)
_GYM = Spelling(
    shared_keys=f"`{spellings.GYM_MULTIPLIER}` and `{spellings.GYM_PAIRS}`",
    shared_keys_for={"contacts": f"`{spellings.GYM_PAIRS}`"},
    owner="Isaac Gym",
    more_steps={"engine_out_of_memory": [_GYM_AGGREGATES]},
)
SPELLINGS = {
    "isaacgymenvs": _GYM,
    "legged_gym": _GYM,
    "oige": Spelling("`task.sim.physx`"),
    "isaaclab": Spelling("`env.sim.physx` (`env.sim.physics` in Isaac Lab 3)"),
    "maniskill": Spelling('`sim_config["gpu_memory_config"]`', without="gpu_"),
}


def spelling_of(framework: str | None) -> Spelling:
    return SPELLINGS.get(framework or "", Spelling())


def framework_of(job: Job) -> str | None:
    """Returns the framework whose keys to name, if the task says. Any app on Isaac Gym has those of IsaacGymEnvs."""
    if job.framework != "generic":
        return job.framework
    return "isaacgymenvs" if is_gym(job.engine) else None


class Dialect:
    """Gathers a log's marks, block by block."""

    def __init__(self, engine_marks: Sequence[bytes]) -> None:
        self._engine_marks, self._names_engine = engine_marks, False
        self._seen: set[bytes] = set()  # Patterns.
        self._env_counts: list[set[int]] = [set() for _ in _ENV_COUNTS]

    def read(self, lowered: bytes, closely: bool) -> None:
        """Takes a block in lower case. Marks count if `closely` is set, and where the engine is first named."""
        if not self._names_engine and any(word in lowered for word in self._engine_marks):
            self._names_engine = True
        elif not closely:
            return
        text = b"".join(lowered.split())
        patterns = (pattern for mark in _MARKS for pattern in (mark.pattern, mark.unless) if pattern)
        self._seen.update(pattern for pattern in patterns if re.search(pattern, text))
        for counts, pattern in zip(self._env_counts, _ENV_COUNTS):
            counts.update(map(int, pattern.findall(lowered)))

    @property
    def framework(self) -> str | None:
        """One of `job.Framework`, "isaacsim" or None."""
        marks = (mark for mark in _MARKS if mark.pattern in self._seen and mark.unless not in self._seen)
        return next((mark.framework for mark in marks), None)

    @property
    def has_engine(self) -> bool:
        """Whether the engine or a framework built on it shows in the log."""
        return self._names_engine or bool(self._seen)

    @property
    def num_envs(self) -> int | None:
        """The run's env count, if the log gives just one."""
        counts = next((counts for counts in self._env_counts if counts), set())
        return min(counts) if len(counts) == 1 else None
