"""The flags of `check`, which are all that a bare stage or robot file has."""

from __future__ import annotations

from simadvisor.job.levers import Levers, Way


class FlagLevers(Levers):
    def spacing(self, metres: float) -> Way | None:
        return Way(options={"spacing": metres}, flags=(f"--spacing {metres:g}",))

    def spawn_points(self, count: int) -> Way | None:
        return Way(options={"spawn_points": count}, flags=(f"--spawn-points {count}",))

    def env_ids(self) -> Way | None:
        return Way(options={"isolation": "env_ids"}, flags=("--isolation env_ids",))

    def stage(self, new: str) -> Way | None:
        return Way()
