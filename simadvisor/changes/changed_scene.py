"""Reads a task's scene in order to propose changes to it, or to make some in memory. It imports numpy."""

from __future__ import annotations

from dataclasses import replace
from typing import Sequence

from simadvisor.changes import codes
from simadvisor.changes.asset_edit import EditedFiles, Shaper, applied, edit_for
from simadvisor.changes.case import Case
from simadvisor.changes.propose import with_coarser_terrain
from simadvisor.engines.base import Analysis
from simadvisor.engines.physx import PhysX
from simadvisor.engines.physx.as_simulated import as_simulated
from simadvisor.engines.physx.cooking.cook import Cooked, cook
from simadvisor.job.editor import Edits
from simadvisor.job.model import Job
from simadvisor.pipeline.estimate import Reader, analyse
from simadvisor.planning.result import Planned
from simadvisor.scene.build import Files, build_kinds
from simadvisor.scene.model import Scene
from simadvisor.scene.spec import Change


def case_of(run: Planned, files: Files, cooked: Cooked) -> Case:
    engine, kinds = _physx(run.job), build_kinds(run.job.scene, files)
    scene = as_simulated(kinds[0].scene, engine)
    return Case(scene, cook(scene.model, engine, 1 / len(kinds), cooked), engine, run.analysis.figures)


def analyse_changed(edits: Edits, job: Job, files: Files, reader: Reader) -> Analysis:
    """`job` has the edits of its config and its options already. Those of its assets are made here."""
    engine = _physx(job)
    if job.scene.capture:
        kinds = build_kinds(job.scene, files)
        changed = [_in_built_scene(kind.scene, edits.changes, engine, reader.cooked) for kind in kinds]
        kinds = tuple(replace(kind, scene=scene) for kind, (scene, _) in zip(kinds, changed))
        return replace(analyse(job, files, reader, kinds), made=changed[0][1])
    edited = EditedFiles(files, engine, reader.cooked)
    edited.edit(edits.in_files)
    return replace(analyse(job, edited, reader), made=edited.made)


def _in_built_scene(
    scene: Scene, changes: Sequence[Change], engine: PhysX, cooked: Cooked
) -> tuple[Scene, tuple[Change, ...]]:
    """A built scene has no files and cannot be built again, so all of it is edited as one asset would be."""
    if any(one.code == codes.COARSER_TERRAIN for one in changes):
        scene = with_coarser_terrain(scene)
    of_assets = [one for one in changes if one.code not in (*codes.OF_LAYOUT, codes.COARSER_TERRAIN)]
    edit, made = edit_for(scene.model, lambda model: (model, cook(model, engine, cooked=cooked)), of_assets, Shaper())
    return replace(scene, model=applied(scene.model, edit)), made


def _physx(job: Job) -> PhysX:
    assert isinstance(job.engine, PhysX), "Only PhysX says which shapes its demand comes from."
    return job.engine
