"""A task's scene with changes made to it in memory: to the assets of its files, or to the scene that it has built."""

from __future__ import annotations

from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import NamedTuple, Sequence

import numpy as np

from simadvisor.changes import codes
from simadvisor.changes.asset_edit import AssetEdit, applied, edit_for
from simadvisor.changes.hulls import Simplifier
from simadvisor.changes.propose import terrain_of
from simadvisor.engines.base import Analysis
from simadvisor.engines.physx import PhysX
from simadvisor.engines.physx.cooking.colliders import Collider
from simadvisor.engines.physx.cooking.cook import Cooked, cook
from simadvisor.job.editor import ChangeInFile, Edits
from simadvisor.job.model import Job
from simadvisor.pipeline.estimate import Reader, analyse
from simadvisor.scene.assets import importer
from simadvisor.scene.assets.model import Asset, Mesh
from simadvisor.scene.assets.triangles import cell_size
from simadvisor.scene.build import Files, build_kinds
from simadvisor.scene.model import Scene
from simadvisor.scene.spec import ActorSpec, Change, Loading

_SAMPLE = 4096  # Triangles from which a terrain's cell size is measured.


class EditedFile(NamedTuple):
    path: Path
    actor: ActorSpec  # One of those that are loaded from it.
    asset: Asset  # As it was.
    edit: AssetEdit
    made: tuple[Change, ...]  # The changes as they turned out.


class EditedFiles(Files):
    """A scene's files with changes made to them in memory."""

    def __init__(self, files: Files, engine: PhysX, cooked: Cooked) -> None:
        self.edited: dict[Path, EditedFile] = {}
        self.located, self._files, self._engine, self._cooked = files.located, files, engine, cooked

    def edit(self, wanted: Sequence[ChangeInFile], simplifier: Simplifier) -> None:
        """Several actors may be loaded from one file. Each change is made in it once."""
        for path in dict.fromkeys(one.path for one in wanted):
            actor = next((one.actor for one in wanted if one.actor and one.path == path), ActorSpec(""))
            asset = self._files.read(path, actor.loading)
            changes = list({one.change.code: one.change for one in wanted if one.path == path}.values())
            edit, made = edit_for(asset, partial(self.cook, actor=actor), changes, simplifier)
            self.edited[path] = EditedFile(path, actor, asset, edit, made)

    @property
    def made(self) -> tuple[Change, ...]:
        return tuple({one.code: one for file in self.edited.values() for one in file.made}.values())

    def read(self, path: Path, loading: Loading) -> Asset:
        asset, file = self._files.read(path, loading), self.edited.get(path)
        return applied(asset, file.edit) if file and asset is file.asset else asset

    def cook(self, asset: Asset, actor: ActorSpec) -> tuple[Asset, Sequence[Collider]]:
        model = importer.apply(importer.loaded(asset, actor), replace(actor.importer, merge_fixed_joints=False))
        return model, cook(model, self._engine, cooked=self._cooked)


def analyse_changed(edits: Edits, job: Job, files: Files, reader: Reader) -> Analysis:
    """`job` has the edits of its config and its options already. Those of its assets are made here."""
    engine = job.engine
    assert isinstance(engine, PhysX)
    if job.scene.capture:
        kinds = build_kinds(job.scene, files)
        changed = [_in_built_scene(kind.scene, edits.changes, engine, reader.cooked) for kind in kinds]
        kinds = tuple(replace(kind, scene=scene) for kind, (scene, _) in zip(kinds, changed))
        return replace(analyse(job, files, reader, kinds), made=changed[0][1])
    edited = EditedFiles(files, engine, reader.cooked)
    edited.edit(edits.in_files, Simplifier())
    return replace(analyse(job, edited, reader), made=edited.made)


def _in_built_scene(
    scene: Scene, changes: Sequence[Change], engine: PhysX, cooked: Cooked
) -> tuple[Scene, tuple[Change, ...]]:
    """A built scene has no files and cannot be built again, so all of it is edited as one asset would be."""
    if any(one.code == codes.COARSER_TERRAIN for one in changes):
        scene = _with_coarser_terrain(scene)
    of_assets = [one for one in changes if one.code in codes.OF_ASSETS]
    edit, made = edit_for(
        scene.model, lambda model: (model, cook(model, engine, cooked=cooked)), of_assets, Simplifier()
    )
    return replace(scene, model=applied(scene.model, edit)), made


def _with_coarser_terrain(scene: Scene) -> Scene:
    """A built scene's terrain cannot be generated again, so its mesh is thinned out."""
    ground = terrain_of(scene)
    if ground is None or ground.mesh is None:
        return scene
    coarse, name = _clustered(ground.mesh), scene.model.bodies[ground.body].actor
    kept = len(coarse.faces) / len(ground.mesh.faces)
    shapes = tuple(replace(one, mesh=coarse) if one is ground and kept else one for one in scene.model.shapes)
    actors = tuple(
        replace(one, triangles_left_out=int(kept * one.triangles_left_out)) if one.name == name else one
        for one in scene.actors
    )
    return replace(scene, model=replace(scene.model, shapes=shapes), actors=actors)


def _clustered(mesh: Mesh) -> Mesh:
    """Joins the vertices in each square of two cells a side. Heights are averaged, so robots still stand on it."""
    sample = replace(mesh, faces=mesh.faces[:: len(mesh.faces) // _SAMPLE + 1])
    cell = cell_size(sample)
    if not cell:
        return mesh
    up = int(np.ptp(mesh.vertices, axis=0).argmin())
    flat = np.delete(mesh.vertices, up, axis=1)
    squares = ((flat - flat.min(axis=0) + cell / 2) // (2 * cell)).astype(np.int64)
    _, joined = np.unique(squares[:, 0] * (squares[:, 1].max() + 1) + squares[:, 1], return_inverse=True)
    vertices = np.stack([np.bincount(joined, column) / np.bincount(joined) for column in mesh.vertices.T], axis=1)
    a, b, c = joined[mesh.faces].T
    return Mesh(vertices, np.stack([a, b, c], axis=1)[(a != b) & (b != c) & (a != c)])
