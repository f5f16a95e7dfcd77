"""Says each change as lines of Python, and where they go."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Mapping, cast

from simadvisor.config.python.classes import Origin
from simadvisor.config.view import ConfigView, Context
from simadvisor.frameworks.common import gym_buffers
from simadvisor.frameworks.legged_gym.task import NUM_ENVS, PHYSX, Task
from simadvisor.job.settings import Override, SourceLines

_FLAG = "--num_envs"


@dataclass(frozen=True)
class ClassSettings(gym_buffers.GymSettings):
    origins: Mapping[str, Origin] = field(default_factory=dict)  # By dotted key, of all that was read from source.
    root: Path | None = None  # The repository.
    has_flag: bool = True

    def change(self, path: str, old: float, new: float) -> Override:
        if path == self.num_envs_key and self.has_flag:
            return Override(path, old, new, f"{_FLAG} {new}")
        return Override(path, old, new, f"{path}={new}", self._edit(path, new))

    def _edit(self, path: str, value: float) -> SourceLines:
        origin = self.origins.get(path)
        if origin is None or self.root is None:
            return SourceLines("Before the env is made", (f"env_cfg.{path} = {value}",))
        file = origin.file.relative_to(self.root).as_posix() if self.root in origin.file.parents else origin.file
        if origin.inherited:
            lines = tuple(line[len(origin.indent) :] for line in origin.lines(value))
            return SourceLines(f"In {file}, at the end of class `{origin.holder}`", lines)
        where = (
            f"in class `{origin.holder}`"
            if origin.holder
            else f"on line {origin.assignment and origin.assignment.line}"
        )
        return SourceLines(f"In {file}, {where}", (f"{path.rpartition('.')[2]} = {value}",))


def read(view: ConfigView, context: Context, task: Task) -> ClassSettings:
    settings = cast(ClassSettings, gym_buffers.read(view, context, PHYSX, NUM_ENVS, ClassSettings))
    return replace(
        settings, origins=task.origins, root=task.reader.project.root if task.reader else None, has_flag=task.has_flag
    )
