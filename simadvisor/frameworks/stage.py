"""A USD stage or a lone robot file as the target: a scene with no config around it."""

from __future__ import annotations

from pathlib import Path
from typing import Sequence

from simadvisor.engines import physx
from simadvisor.errors import AdvisorError
from simadvisor.frameworks.gym import buffers
from simadvisor.job.editor import Editor, Edits
from simadvisor.job.model import Job
from simadvisor.job.settings import Override, Settings
from simadvisor.scene.spec import SceneSpec
from simadvisor.support.units import parse_env_count

_NUM_ENVS = 4096


class FlagEditor(Editor):
    """Has only the flags of `check`."""

    def spacing(self, metres: float) -> Edits | None:
        return Edits(options={"spacing": metres}, flags=(f"--spacing {metres:g}",))

    def spawn_points(self, count: int) -> Edits | None:
        return Edits(options={"spawn_points": count}, flags=(f"--spawn-points {count}",))

    def env_ids(self) -> Edits | None:
        return Edits(options={"isolation": "env_ids"}, flags=("--isolation env_ids",))

    def stage(self, new: str) -> Edits | None:
        return Edits()


class FlagSettings(Settings):
    """For a target whose values can only be given back through the flags of `check`."""

    def change(self, path: str, old: float, new: float) -> Override:
        return Override(
            path, old, new, f"--num-envs {new}" if path == self.num_envs_key else f"--capacity {path}={new}"
        )


class GymFlagSettings(FlagSettings, buffers.GymSettings):
    """The same, on Isaac Gym."""


def read(path: Path, overrides: Sequence[str]) -> Job:
    """Returns the file's job, with PhysX's default capacities. The one override that it takes is `num_envs=N`."""
    num_envs = _NUM_ENVS
    for word in overrides:
        key, _, value = word.partition("=")
        if key != "num_envs":
            raise AdvisorError(f"{path} has no config for `{word}` to override. Use a flag, such as `--capacity`.")
        num_envs = parse_env_count(value, "`num_envs`")
    on_gym = buffers.settings("", "num_envs", kind=GymFlagSettings)
    return Job(
        framework="generic",
        task=path.stem,
        num_envs=num_envs,
        scene=SceneSpec(file=str(path.absolute())),
        settings=FlagSettings(physx.DEFAULTS, {key: key for key in physx.DEFAULTS}, "num_envs", on_gym=on_gym),
        editor=FlagEditor(),
    )
