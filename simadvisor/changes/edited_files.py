"""A scene's files with changes made to them in memory."""

from __future__ import annotations

from dataclasses import replace
from pathlib import Path
from typing import NamedTuple, Sequence

from simadvisor.changes import edits
from simadvisor.changes.edits import AssetEdit, Shaper
from simadvisor.changes.ways import Rewrite
from simadvisor.engines.physx import Version
from simadvisor.engines.physx.cooking.colliders import Collider
from simadvisor.engines.physx.cooking.cook import Cooked, cook
from simadvisor.planning.analysis import Change
from simadvisor.scene.assets import importer
from simadvisor.scene.assets.model import Asset
from simadvisor.scene.build import Files
from simadvisor.scene.spec import ActorSpec, Loading


class EditedFile(NamedTuple):
    path: Path
    actor: ActorSpec  # One of those that are loaded from it.
    asset: Asset  # As it was.
    edit: AssetEdit
    made: tuple[Change, ...]


class EditedFiles(Files):
    def __init__(self, files: Files, engine: Version, cooked: Cooked) -> None:
        self.edited: dict[Path, EditedFile] = {}
        self.located, self._files, self._engine, self._cooked = files.located, files, engine, cooked

    def edit(self, rewrites: Sequence[Rewrite], shaper: Shaper | None = None) -> None:
        for path in dict.fromkeys(one.path for one in rewrites):
            actor = next((one.actor for one in rewrites if one.path == path and one.actor), None) or ActorSpec("")
            asset, changes = self._files.read(path, actor.loading), [one.change for one in rewrites if one.path == path]
            changes = list({change.code: change for change in changes}.values())
            edit, made = edits.edit_for(asset, lambda one: self.cook(one, actor), changes, shaper or Shaper())  # noqa: B023
            self.edited[path] = EditedFile(path, actor, asset, edit, made)

    @property
    def made(self) -> tuple[Change, ...]:
        return tuple({one.code: one for file in self.edited.values() for one in file.made}.values())

    def read(self, path: Path, loading: Loading) -> Asset:
        asset, file = self._files.read(path, loading), self.edited.get(path)
        return edits.applied(asset, file.edit) if file and asset is file.asset else asset

    def cook(self, asset: Asset, actor: ActorSpec) -> tuple[Asset, Sequence[Collider]]:
        model = importer.apply(importer.loaded(asset, actor), replace(actor.importer, merge_fixed_joints=False))
        return model, cook(model, self._engine, cooked=self._cooked)
