"""Which framework wrote a log."""

from __future__ import annotations

import re

from simadvisor.runtime.diagnose.block import Block

KIT = "isaacsim"  # Isaac Sim, under a framework that the log does not show.
# Marks are matched without white space.
# In order of precedence: Isaac Lab's and OIGE's logs also hold Isaac Sim's marks, and OIGE's name holds Isaac Gym's.
_MARKS = {
    "maniskill": (b"[sapien]", b"mani_skill", b"sapienignores", b"/sapien/"),
    "oige": (b"omniisaacgymenvs",),
    "isaaclab": (b"isaaclab", b"omni.isaac.lab", b"omni.isaac.orbit", b"interactivescene", b"applauncher"),
    KIT: (b"[omni.", b"physxerror:", b"isaacsim", b"isaac-sim", b"isaac_sim", b"[gpu.foundation", b"[carb.graphics"),
    "isaacgymenvs": (b"isaacgym", b"legged_gym", b"gymtorch"),
}
# These come from the engine itself, so they outrank a name in a path.
_GYM_PREVIEW = (b"carb.gym", b"usinggpuphysx", b"notconnectedtopvd")
# PhysX's own error format, which Isaac Gym alone among the frameworks leaves as it is.
_BARE_FORMAT = re.compile(rb"\d\):(?:internalerror|invalidparameter|invalidoperation|outofmemory|warning):")
_PHYSX_WORDS = (b"physx", b"pxg", b"sapien")
_ENV_COUNTS = [
    re.compile(words + rb"[ \t]{0,40}[:=][ \t]{0,40}([1-9]\d{0,6})(?![\w.])")
    for words in (b"number of environments", b"numenvs", b"num_envs")
]


class Dialect:
    """Gathers a log's marks, block by block."""

    def __init__(self) -> None:
        self._marks: set[str] = set()
        self._env_counts: list[set[int]] = [set() for _ in _ENV_COUNTS]

    def read(self, block: Block, closely: bool) -> None:
        """Takes in a block. Few blocks repay a close look."""
        if "physx" not in self._marks and any(word in block.words for word in _PHYSX_WORDS):
            self._marks.add("physx")
        elif not closely:
            return
        text = block.rough_text
        tables = {**_MARKS, "preview": _GYM_PREVIEW, "recent": (b"pxgpudynamicsmemoryconfig",)}
        self._marks.update(name for name, marks in tables.items() if any(mark in text for mark in marks))
        if _BARE_FORMAT.search(text) and any(word in text for word in _PHYSX_WORDS):
            self._marks.add("bare")
        for counts, pattern in zip(self._env_counts, _ENV_COUNTS):
            counts.update(map(int, pattern.findall(block.lower)))

    @property
    def framework(self) -> str | None:
        """One of `job.Framework`, "isaacsim" or None."""
        if "preview" in self._marks or ("bare" in self._marks and "recent" not in self._marks):
            return "isaacgymenvs"
        return next((name for name in _MARKS if name in self._marks), None)

    @property
    def has_physx(self) -> bool:
        """Whether PhysX or a framework built on it shows in the log."""
        return bool(self._marks)

    @property
    def num_envs(self) -> int | None:
        """The run's env count, if the log gives just one."""
        counts = next((counts for counts in self._env_counts if counts), set())
        return min(counts) if len(counts) == 1 else None
