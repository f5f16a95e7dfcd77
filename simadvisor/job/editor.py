"""The edits that change a task's scene: keys of its config, options of `check`, new assets or lines of its code."""

from __future__ import annotations

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Callable, Mapping, NamedTuple, Sequence

from simadvisor.scene.spec import ActorSpec, Change, SceneSpec


class Setting(NamedTuple):
    """One value to give to a key of the config."""

    key: str
    value: bool | int | float | str
    override: str  # The same as an argument of `check`,
    for_training: bool = True  # and whether the training command takes that too.


class ChangeInFile(NamedTuple):
    """A change that `simadvisor fix` must write into a copy of an asset."""

    change: Change
    path: Path
    actor: ActorSpec | None  # None where the file is the whole scene.


@dataclass(frozen=True)
class Edits:
    """What makes a change to the scene, or several, in one task."""

    settings: tuple[Setting, ...] = ()
    options: Mapping[str, Any] = field(default_factory=dict)  # Those of `check` that show the change.
    flags: tuple[str, ...] = ()  # The same, to paste, for a target that has no config.
    in_code: tuple[str, ...] = ()  # What to change in the task's code, as sentences.
    unseen: tuple[Callable[[SceneSpec], SceneSpec], ...] = ()  # What those do to the scene, where `check` cannot see.
    in_files: tuple[ChangeInFile, ...] = ()
    changes: tuple[Change, ...] = ()  # What all of this brings about. An `Editor` leaves it to its caller.
    cell: float | None = None  # A terrain's present cell size, as its config has it.

    def __add__(self, other: Edits) -> Edits:
        return Edits(
            settings=tuple(dict.fromkeys(self.settings + other.settings)),
            options={**self.options, **other.options},
            flags=self.flags + other.flags,
            in_code=tuple(dict.fromkeys(self.in_code + other.in_code)),
            unseen=self.unseen + other.unseen,
            in_files=self.in_files + other.in_files,
            changes=self.changes + other.changes,
        )

    @property
    def overrides(self) -> list[str]:
        return [*(one.override for one in self.settings if one.for_training), *self.flags]


@dataclass(frozen=True)
class Editor:
    """Gives the edits for each kind of change to one task's scene, or None if it has none. This base has none."""

    scene: SceneSpec = field(default_factory=SceneSpec)  # As the config gives it, before any option.
    words: tuple[str, ...] | None = None  # The target and overrides that give `check` this task, if any do.

    def self_collision_off(self, actor: str) -> Edits | None:
        return None

    def one_hull(self, actor: str) -> Edits | None:
        """Has an actor that is a lone mesh file collided as its hull."""
        return None

    def actor_offset(self, actor: str, offset: float) -> Edits | None:
        """Sets the contact offset of one actor's shapes."""
        return None

    def scene_offset(self, offset: float) -> Edits | None:
        """Sets the contact offset of the shapes that have none of their own."""
        return None

    def spacing(self, metres: float) -> Edits | None:
        return None

    def spawn_points(self, count: int) -> Edits | None:
        return None

    def env_ids(self) -> Edits | None:
        return None

    def coarser_terrain(self, actor: str, factor: int) -> Edits | None:
        return None

    def file(self, actor: str, old: str, new: str) -> Edits | None:
        """Loads an actor from the file `new`, in place of `old`. Both are absolute paths."""
        return None

    def stage(self, new: str) -> Edits | None:
        """Loads the file that is the whole scene from `new`, unless that file is itself the target."""
        return None

    def reread(self, settings: Sequence[Setting]) -> SceneSpec:
        """Returns the scene that the config describes once it has these values."""
        return self.scene
