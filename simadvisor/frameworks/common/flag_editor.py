"""The flags of `check`, which are all that a bare stage or robot file has."""

from __future__ import annotations

from simadvisor.job.editor import Editor, Edits


class FlagEditor(Editor):
    def spacing(self, metres: float) -> Edits | None:
        return Edits(options={"spacing": metres}, flags=(f"--spacing {metres:g}",))

    def spawn_points(self, count: int) -> Edits | None:
        return Edits(options={"spawn_points": count}, flags=(f"--spawn-points {count}",))

    def env_ids(self) -> Edits | None:
        return Edits(options={"isolation": "env_ids"}, flags=("--isolation env_ids",))

    def stage(self, new: str) -> Edits | None:
        return Edits()
