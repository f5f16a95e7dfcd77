"""How each change is made in one task: by its keys if it has them, else in its files, else in its code."""

from __future__ import annotations

import os
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Mapping, Sequence

from simadvisor.changes import codes
from simadvisor.engines import physx
from simadvisor.job.editor import ChangeInFile, Edits
from simadvisor.job.model import Job
from simadvisor.job.options import Options
from simadvisor.planning.result import Planned
from simadvisor.scene.assets import urls
from simadvisor.scene.assets.formats import MESH_SUFFIXES, USD_SUFFIXES, XML_SUFFIXES
from simadvisor.scene.spec import ActorSpec, Change


def is_lone_mesh(path: str | None) -> bool:
    """Such a file holds no physics, so how it collides is up to the task."""
    return (path or "").lower().endswith(MESH_SUFFIXES)


@dataclass(frozen=True)
class TaskEdits:
    """Finds the edits of one task."""

    job: Job  # With the options applied.
    options: Options
    files: Mapping[str, str | None]  # The file that each actor was read from. Built scenes have none.

    @classmethod
    def of(cls, run: Planned) -> TaskEdits:
        return cls(run.job, run.options, {row.name: row.path for row in run.analysis.assets if row.source == "file"})

    def for_change(self, change: Change) -> Edits | None:
        """Returns None for a change that cannot be made in this task."""
        if change.code == codes.FEWER_HULLS and is_lone_mesh(self.files.get(change.actors[0])):
            return _all_of(change, [self._unless_replaced(self.job.editor.one_hull(name)) for name in change.actors])
        if change.code in codes.OF_SHAPES:
            return self._in_files(change, (*USD_SUFFIXES, *XML_SUFFIXES))
        if change.code == codes.FILTER_PAIRS:
            # URDF has no filters, and Isaac Gym is not known to read MJCF's.
            mjcf = () if physx.is_gym(self.job.engine) else (".xml", ".mjcf")
            return self._in_files(change, (*USD_SUFFIXES, *mjcf))
        if change.code == codes.SELF_COLLISION_OFF:
            return _all_of(change, [self._self_collision(change, name) for name in change.actors])
        if change.code == codes.SMALLER_OFFSET:
            return self._contact_offset(change)
        if change.code == codes.COARSER_TERRAIN:
            return self._terrain(change)
        return self._layout(change)

    def for_new_file(self, path: Path, new: str) -> Edits:
        """Returns the edits that have the task load the file `new` wherever it loads `path`."""
        editor = self.job.editor
        if self.job.scene.file:
            return editor.stage(new) or Edits()
        parts, assets = [], dict(self.options.assets)
        for name in (name for name, file in self.files.items() if file == str(path)):
            edits = self._unless_replaced(editor.file(name, str(path), new))
            # Where `--asset` names the actor or no key does, that option shows `check` the new file.
            given = next((key for key in (name, name.rpartition("_")[0]) if key in assets), None)
            if given or not edits:
                assets[given or name] = new
            old = urls.redacted(next((one.path for one in editor.scene.actors if one.name == name), None) or path.name)
            parts.append(edits or Edits(in_code=(f"In the task's code, load `{new}` in place of `{old}`.",)))
        return sum(parts, Edits(options={"assets": assets} if assets != self.options.assets else {}))

    def _unless_replaced(self, edits: Edits | None) -> Edits | None:
        """`--scene` replaces the config's actors, so editing those would change nothing."""
        return None if self.options.scene else edits

    def _actor(self, name: str) -> ActorSpec | None:
        """Returns the actor as the config has it. Of one with several choices, it is the choice that was read."""
        scene = self.job.editor.scene if self.job.scene.capture else self.job.scene
        actor = next((one for one in scene.actors if one.name == name), None)
        file = os.path.basename(self.files.get(name) or "")
        return actor and next((one for one in actor.choices if file and (one.path or "").endswith(file)), actor)

    def _in_file(self, change: Change, name: str, suffixes: tuple[str, ...]) -> Edits | None:
        """Returns the edit of an actor's file, if its colliders come from a file of such a format."""
        actor, file = self._actor(name), self.files.get(name)
        if self.job.scene.capture:  # It was read from no file, so only the config names one.
            file = urls.redacted(actor.path or "") if actor else None
        if not file or not file.lower().endswith(suffixes) or (actor and actor.loading.visuals == "instead"):
            return None
        if actor is None and self._unless_replaced(self.job.editor.stage(file)) is None:
            return None  # The file is a whole scene, and the task cannot be given another.
        return Edits(in_files=(ChangeInFile(change, Path(file), actor),))

    def _in_files(self, change: Change, suffixes: tuple[str, ...]) -> Edits | None:
        """Leaves out the actors whose files cannot take the change."""
        change = replace(change, actors=tuple(name for name in change.actors if self._in_file(change, name, suffixes)))
        return _all_of(change, [self._in_file(change, name, suffixes) for name in change.actors])

    def _by_key_or_file(self, change: Change, name: str, edits: Edits | None, as_authored: bool) -> Edits | None:
        """What the config sets overrules the file, so the file is of use only where the value is `as_authored`."""
        edits = self._unless_replaced(edits)
        if not (edits and edits.settings) and as_authored:
            return self._in_file(change, name, USD_SUFFIXES) or edits
        return edits

    def _self_collision(self, change: Change, name: str) -> Edits | None:
        actor = self._actor(name)
        as_authored = actor is None or actor.self_collision is None
        return self._by_key_or_file(change, name, self.job.editor.self_collision_off(name), as_authored)

    def _contact_offset(self, change: Change) -> Edits | None:
        """An offset is the actor's own, or else that of its USD file, or else the scene's."""
        editor, new, parts = self.job.editor, change.parameters["contact_offset"], []
        general = (editor.scene.contact_offset or 0.0) > new
        if general:
            parts.append(editor.scene_offset(new))
        for name in change.actors:
            actor = self._actor(name)
            own = actor is not None and actor.contact_offset is not None
            if own or (self.files.get(name) or "").lower().endswith(USD_SUFFIXES) or not general:
                parts.append(self._by_key_or_file(change, name, editor.actor_offset(name, new), not own))
        return _all_of(change, parts)

    def _terrain(self, change: Change) -> Edits | None:
        (name,), factor = change.actors, change.parameters["factor"]
        edits = self._unless_replaced(self.job.editor.coarser_terrain(name, factor))
        if edits is None or edits.cell is None:
            return None
        cell = round(factor * edits.cell, 9)
        action = f"Make the cells of `{name}` {cell:g} m wide, not {edits.cell:g} m"
        return _all_of(replace(change, action=action, parameters={"cell": cell, "old_cell": edits.cell}), [edits])

    def _layout(self, change: Change) -> Edits | None:
        editor, ((option, value),) = self.job.editor, change.parameters.items()
        if change.code == codes.ENV_IDS:
            edits = editor.env_ids()
        else:
            edits = editor.spacing(value) if change.code == codes.WIDER_SPACING else editor.spawn_points(value)
        if edits and getattr(self.options, option) is not None:  # The option would overrule the key.
            edits += Edits(options={option: value})
        return _all_of(change, [edits])


def _all_of(change: Change, parts: Sequence[Edits | None]) -> Edits | None:
    """Returns all of the parts together, if each can be made."""
    found = [one for one in parts if one]
    if not found or len(found) < len(parts):
        return None
    return sum(found, Edits(changes=(change,)))
