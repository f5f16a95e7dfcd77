"""How each change is made in one task: by its keys if it has them, else in its files, else in its code."""

from __future__ import annotations

import functools
import operator
import os
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Mapping, NamedTuple, Sequence

from simadvisor.changes import codes
from simadvisor.job.editor import Edits
from simadvisor.job.model import Job
from simadvisor.job.options import Options
from simadvisor.planning.analysis import Change
from simadvisor.scene.assets import urls
from simadvisor.scene.assets.formats import MESH_SUFFIXES, USD_SUFFIXES, XML_SUFFIXES
from simadvisor.scene.spec import ActorSpec

_REWRITING = Edits(rewrites=True)
_FILTER_COST = "a rare pose may let a pair pass through; the broadphase still finds these pairs"


class Rewrite(NamedTuple):
    """A change to make in one file."""

    change: Change
    path: Path
    actor: ActorSpec | None  # None where the file is the whole scene.


class Recipe(NamedTuple):
    """A change as one task takes it."""

    change: Change
    way: Edits
    rewrites: tuple[Rewrite, ...] = ()


def filtering(self_collision: Change) -> Change:
    """Returns the milder rival of turning self-collision off. Its pairs are found as it is made."""
    return Change(codes.FILTER_PAIRS, "Filter pairs of links", _FILTER_COST, self_collision.actors)


def is_lone_mesh(path: str | None) -> bool:
    """Such a file holds no physics, so how it collides is up to the task."""
    return (path or "").lower().endswith(MESH_SUFFIXES)


def joined(ways: Sequence[Edits]) -> Edits:
    return functools.reduce(operator.add, ways)


@dataclass(frozen=True)
class Ways:
    job: Job  # With the options applied.
    options: Options
    files: Mapping[str, str | None]  # The file that each actor was read from. Built scenes have none.

    def recipe(self, change: Change) -> Recipe | None:
        """Returns None for a change that cannot be made in this task."""
        if change.code == codes.FEWER_HULLS and is_lone_mesh(self.files.get(change.actors[0])):
            ways = [None if self.options.scene else self.job.editor.one_hull(name) for name in change.actors]
            return _all_of(change, [Recipe(change, way) if way else None for way in ways])
        if change.code in codes.OF_SHAPES:
            return self._in_files(change, (*USD_SUFFIXES, *XML_SUFFIXES))
        if change.code == codes.FILTER_PAIRS:
            # URDF has no filters, and Isaac Gym is not known to read MJCF's.
            mjcf = () if self.job.engine.gym_preview else (".xml", ".mjcf")
            return self._in_files(change, (*USD_SUFFIXES, *mjcf))
        if change.code == codes.SELF_COLLISION_OFF:
            return _all_of(change, [self._self_collision(change, name) for name in change.actors])
        if change.code == codes.SMALLER_OFFSET:
            return self._contact_offset(change)
        if change.code == codes.COARSER_TERRAIN:
            return self._terrain(change)
        return self._layout(change)

    def loading(self, path: Path, new: str) -> Edits:
        """Returns the way to have the task load the file `new` wherever it loads `path`."""
        editor = self.job.editor
        if self.job.scene.file:
            return editor.stage(new) or Edits()
        ways, assets = [], dict(self.options.assets)
        for name in (name for name, file in self.files.items() if file == str(path)):
            way = None if self.options.scene else editor.file(name, str(path), new)
            given = next((key for key in (name, name.rpartition("_")[0]) if key in assets), None)
            if given or not way:
                assets[given or name] = new
            named = next((one.path for one in editor.scene.actors if one.name == name), None) or path.name
            ways.append(
                way or Edits(edits=(f"In the task's code, load `{new}` in place of `{urls.redacted(named)}`.",))
            )
        return joined([*ways, Edits(options={"assets": assets} if assets != self.options.assets else {})])

    def _actor(self, name: str) -> ActorSpec | None:
        scene = self.job.editor.scene if self.job.scene.capture else self.job.scene
        actor = next((one for one in scene.actors if one.name == name), None)
        file = os.path.basename(self.files.get(name) or "")
        return actor and next((one for one in actor.choices if file and (one.path or "").endswith(file)), actor)

    def _in_file(self, change: Change, name: str, suffixes: tuple[str, ...]) -> Recipe | None:
        actor, file = self._actor(name), self.files.get(name)
        if self.job.scene.capture:  # The config's own analysis will say what becomes of its file.
            fit = actor and urls.redacted(actor.path or "").lower().endswith(suffixes)
            return Recipe(change, _REWRITING) if fit else None
        if not file or not file.lower().endswith(suffixes) or (actor and actor.loading.visuals == "instead"):
            return None
        if actor is None and (self.options.scene or self.job.editor.stage(file) is None):
            return None
        return Recipe(change, _REWRITING, (Rewrite(change, Path(file), actor),))

    def _in_files(self, change: Change, suffixes: tuple[str, ...]) -> Recipe | None:
        found = {name: self._in_file(change, name, suffixes) for name in change.actors}
        change = replace(change, actors=tuple(name for name, recipe in found.items() if recipe))
        return _all_of(change, [self._in_file(change, name, suffixes) for name in change.actors])

    def _by_key_or_file(self, change: Change, name: str, way: Edits | None, as_authored: bool) -> Recipe | None:
        """What the config sets overrules the file, so the file is of use only where the value is `as_authored`."""
        way = None if self.options.scene else way
        if not (way and way.settings) and as_authored and (recipe := self._in_file(change, name, USD_SUFFIXES)):
            return recipe
        return Recipe(change, way) if way else None

    def _self_collision(self, change: Change, name: str) -> Recipe | None:
        actor = self._actor(name)
        as_authored = actor is None or actor.self_collision is None
        return self._by_key_or_file(change, name, self.job.editor.self_collision_off(name), as_authored)

    def _contact_offset(self, change: Change) -> Recipe | None:
        """An offset is the actor's own, or else that of its USD file, or else the scene's."""
        editor, new, recipes = self.job.editor, change.parameters["contact_offset"], []
        general = (editor.scene.contact_offset or 0.0) > new
        if general:
            way = editor.scene_offset(new)
            recipes.append(Recipe(change, way) if way else None)
        for name in change.actors:
            actor = self._actor(name)
            own = actor is not None and actor.contact_offset is not None
            if own or (self.files.get(name) or "").lower().endswith(USD_SUFFIXES) or not general:
                recipes.append(self._by_key_or_file(change, name, editor.actor_offset(name, new), not own))
        return _all_of(change, recipes)

    def _terrain(self, change: Change) -> Recipe | None:
        (name,), factor = change.actors, change.parameters["factor"]
        way = None if self.options.scene else self.job.editor.coarser_terrain(name, factor)
        if way is None or way.cell is None:
            return None
        cell = round(factor * way.cell, 9)
        action = f"Make the cells of `{name}` {cell:g} m wide, not {way.cell:g} m"
        return Recipe(replace(change, action=action, parameters={"cell": cell, "old_cell": way.cell}), way)

    def _layout(self, change: Change) -> Recipe | None:
        editor, ((option, value),) = self.job.editor, change.parameters.items()
        if change.code == codes.ENV_IDS:
            way = editor.env_ids()
        else:
            way = editor.spacing(value) if change.code == codes.WIDER_SPACING else editor.spawn_points(value)
        if way and getattr(self.options, option) is not None:  # The option would overrule the key.
            way += Edits(options={option: value})
        return Recipe(change, way) if way else None


def _all_of(change: Change, parts: Sequence[Recipe | None]) -> Recipe | None:
    """Returns the recipe that has all of these parts, if each can be made."""
    found = [one for one in parts if one]
    if not found or len(found) < len(parts):
        return None
    return Recipe(change, joined([one.way for one in found]), tuple(each for one in found for each in one.rewrites))
