"""What differs between engines and frameworks: the marks that each leaves in a log, and how it spells its keys."""

from __future__ import annotations

import re
from typing import Sequence

from simadvisor.engines import ENGINES
from simadvisor.engines.log import LogTable
from simadvisor.engines.mjwarp import log as mjwarp
from simadvisor.engines.physx import is_gym
from simadvisor.frameworks import registry
from simadvisor.frameworks.base import LogMark, Spelling
from simadvisor.job.model import Job

# Isaac Sim, under a framework that the log does not show. Isaac Lab's and OIGE's logs hold this too.
_ISAAC_SIM = LogMark(8, rb"\[omni\.|physxerror:|isaac[-_]?sim|\[gpu\.foundation|\[carb\.graphics")
_MARKS = {_ISAAC_SIM: "isaacsim", **{mark: one.name for one in registry.FRAMEWORKS for mark in one.log_marks}}
_SPELLINGS = {one.name: one.spelling for one in registry.FRAMEWORKS}
_ENV_COUNTS = [
    re.compile(words + rb"[ \t]{0,40}[:=| ][ \t]{0,40}([1-9]\d{0,6})(?![\w.])")
    for words in (b"number of environments", b"numenvs", b"num[-_]envs")
]

# A folder's name is a weaker mark than what the framework prints.
_MJWARP_MARKS = {
    LogMark(0, rb"interactivescene|applauncher|isaaclab_newton"): "isaaclab",
    LogMark(0, rb"\[info]trainingwith:device=|--env\.sim\."): "mjlab",
    LogMark(0, rb"ppotrainingparameters:|playground_config"): "playground",
    LogMark(1, rb"mjlab"): "mjlab",
    LogMark(1, rb"mujoco_playground"): "playground",
    LogMark(2, rb"isaaclab"): "isaaclab",
}
_BESIDE_JAX = (
    "Beside JAX, set `XLA_PYTHON_CLIENT_PREALLOCATE=false`, since it takes 75% of the GPU for itself. Give an "
    "evaluation env its own, smaller `naconmax`: that is a total, whatever the env count."
)
_TOTALS = {
    "engine_out_of_memory": [_BESIDE_JAX],
    "naccdmax": ["Raise `naconmax` with it if need be, since `naccdmax` cannot be the larger of the two."],
}
_NAMED = {"newton_buffer": "the capacity that the message names, or `shape_pairs_max` for shape pairs,"}
_NO_KEY = {**_NAMED, "contact_sensor_maxmatch": "the model's `opt.contact_sensor_maxmatch`"}
_LAB_SOLVER, _LAB_COLLISION = "env.sim.physics.solver_cfg.", "env.sim.physics.collision_cfg."
# Where they are not set, row entries follow `njmax`, and convex pairs follow `nconmax`.
_MJWARP_SPELLINGS = {
    "": Spelling(per_env={"naconmax": "nconmax"}, shared_keys_for=_NAMED, more_steps=_TOTALS),
    "isaaclab": Spelling(
        keys={
            **{key: _LAB_SOLVER + key for key in ("njmax", "nconmax")},
            **{key: _LAB_COLLISION + key for key in ("rigid_contact_max", "max_triangle_pairs")},
        },
        per_env=dict.fromkeys(("naconmax", "naccdmax"), "nconmax"),
        shared_keys_for={**_NO_KEY, "njmax_nnz": f"`{_LAB_SOLVER}njmax`"},
        owner="Isaac Lab",
    ),
    "mjlab": Spelling(
        keys={key: f"--env.sim.{key.replace('_', '-')}" for key in ("njmax", "nconmax", "contact_sensor_maxmatch")},
        per_env=dict.fromkeys(("naconmax", "naccdmax"), "nconmax"),
        shared_keys_for={**_NAMED, "njmax_nnz": "`--env.sim.njmax`"},
        owner="mjlab",
    ),
    "playground": Spelling(
        "the env's config", shared_keys_for={**_NO_KEY, "njmax_nnz": "`njmax`"}, owner="Playground", more_steps=_TOTALS
    ),
}


def tables() -> tuple[LogTable, ...]:
    """Returns each engine's table. The first is taken for a log that shows none."""
    return tuple(engine.log_table() for engine in ENGINES)


def spelling_of(framework: str | None, engine: str) -> Spelling:
    """`engine` is that of a table, or the owner of a buffer."""
    if engine in (mjwarp.MJWARP, mjwarp.NEWTON):
        return _MJWARP_SPELLINGS.get(framework or "", _MJWARP_SPELLINGS[""])
    return _SPELLINGS.get(framework or "", Spelling())


def framework_of(job: Job) -> str | None:
    """Returns the framework whose keys to name, if the task says. Any app on Isaac Gym has those of IsaacGymEnvs."""
    if job.framework != "generic":
        return job.framework
    return "isaacgymenvs" if is_gym(job.engine) else None


class Dialect:
    """Gathers a log's marks, block by block."""

    def __init__(self, engines: Sequence[LogTable]) -> None:
        self._tables = engines
        self.engines: set[str] = set()  # Those that the log names.
        self._seen: set[bytes] = set()  # Patterns.
        self._env_counts: list[set[int]] = [set() for _ in _ENV_COUNTS]

    def read(self, lowered: bytes, closely: bool) -> None:
        """Takes a block in lower case. Marks count if `closely` is set, and where an engine is first named."""
        unnamed = (table for table in self._tables if table.engine not in self.engines)
        named = {table.engine for table in unnamed if any(word in lowered for word in table.marks)}
        if not (named or closely):
            return
        self.engines |= named
        text = b"".join(lowered.split())
        patterns = (pattern for mark in (*_MARKS, *_MJWARP_MARKS) for pattern in (mark.pattern, mark.unless) if pattern)
        self._seen.update(pattern for pattern in patterns if re.search(pattern, text))
        for counts, pattern in zip(self._env_counts, _ENV_COUNTS):
            counts.update(map(int, pattern.findall(lowered)))

    def framework(self, engine: str) -> str | None:
        """Returns the name of a `Framework`, "isaacsim", "playground" or None."""
        names = _MJWARP_MARKS if engine == mjwarp.MJWARP else _MARKS
        marks = (mark for mark in names if mark.pattern in self._seen and mark.unless not in self._seen)
        return next((names[mark] for mark in sorted(marks, key=lambda mark: mark.rank)), None)

    @property
    def has_engine(self) -> bool:
        """Whether an engine or a framework built on one shows in the log."""
        return bool(self.engines or self._seen)

    @property
    def num_envs(self) -> int | None:
        """The run's env count, if the log gives just one."""
        counts = next((counts for counts in self._env_counts if counts), set())
        return min(counts) if len(counts) == 1 else None
