"""What differs between frameworks in a diagnosis: the marks that each leaves in a log, and how it spells its keys."""

from __future__ import annotations

import re
from typing import Sequence

from simadvisor.engines.physx import is_gym
from simadvisor.frameworks import registry
from simadvisor.frameworks.base import LogMark, Spelling
from simadvisor.job.model import Job

# Isaac Sim, under a framework that the log does not show. Isaac Lab's and OIGE's logs hold this too.
_ISAAC_SIM = LogMark(8, rb"\[omni\.|physxerror:|isaac[-_]?sim|\[gpu\.foundation|\[carb\.graphics")
_MARKS = {_ISAAC_SIM: "isaacsim", **{mark: one.name for one in registry.FRAMEWORKS for mark in one.log_marks}}
_ENV_COUNTS = [
    re.compile(words + rb"[ \t]{0,40}[:=][ \t]{0,40}([1-9]\d{0,6})(?![\w.])")
    for words in (b"number of environments", b"numenvs", b"num_envs")
]

SPELLINGS = {one.name: one.spelling for one in registry.FRAMEWORKS if one.spelling != Spelling()}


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
        """The name of a `Framework`, "isaacsim" or None."""
        marks = (mark for mark in _MARKS if mark.pattern in self._seen and mark.unless not in self._seen)
        return next((_MARKS[mark] for mark in sorted(marks, key=lambda mark: mark.rank)), None)

    @property
    def has_engine(self) -> bool:
        """Whether the engine or a framework built on it shows in the log."""
        return self._names_engine or bool(self._seen)

    @property
    def num_envs(self) -> int | None:
        """The run's env count, if the log gives just one."""
        counts = next((counts for counts in self._env_counts if counts), set())
        return min(counts) if len(counts) == 1 else None
