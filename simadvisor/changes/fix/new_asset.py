"""From one edited file to the contents of the files that take its place, with each link's change in shape."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Iterator, Mapping, Sequence

import numpy as np

from simadvisor.changes import hulls, touching
from simadvisor.changes.asset_edit import applied
from simadvisor.changes.changed_scene import EditedFile, EditedFiles
from simadvisor.changes.fix import folder, masses, mjcf, picture, solids, urdf
from simadvisor.changes.fix.writer import WriterInput, WriterOutput
from simadvisor.engines.physx.cooking.colliders import Collider
from simadvisor.errors import AdvisorError
from simadvisor.scene.assets import process, usd_runtime, xml
from simadvisor.scene.assets.finder import Finder
from simadvisor.scene.assets.formats import USD_SUFFIXES
from simadvisor.scene.assets.model import Asset, Mesh, Shape
from simadvisor.scene.placing import as_reset
from simadvisor.support.notes import leaf, listed


@dataclass(frozen=True)
class LinkChange:
    """Shapes are counted by kind, as the engine cooks them. The fields are those of the JSON."""

    link: str
    before: Mapping[str, int]
    after: Mapping[str, int]
    grown_mm: float  # The furthest that the new surface is outside the old shapes,
    shrunk_mm: float  # and the old surface outside the new ones.
    mass_pinned: bool  # Its mass properties came from the old colliders, and are now authored.


@dataclass(frozen=True)
class NewAsset:
    original: Path
    target: Path
    picture: Path | None
    links: tuple[LinkChange, ...]
    files: Mapping[Path, str]  # The text of each, with its meshes and its picture.
    notes: tuple[str, ...]


def new_asset(file: EditedFile, files: EditedFiles, target: Path, finder: Finder) -> NewAsset:
    """Makes the new files' contents, and writes nothing."""
    edit, actor = file.edit, file.actor
    given = WriterInput(file.asset, edit, target, dict(actor.loading.variants))
    if not edit.shapes:
        written = _write(file.path, finder, given)
        return NewAsset(file.path, target, None, (), written.files, tuple(written.notes))
    model, old = files.cook(file.asset, actor)
    changed, new = files.cook(applied(file.asset, edit), actor)
    turns = {body: model.bodies[body].pose[:3, :3] for body in edit.shapes}
    given = replace(
        given,
        edit=replace(edit, shapes={body: tuple(map(_closed, shapes)) for body, shapes in edit.shapes.items()}),
        old_masses={body: masses.of_colliders(model, _on(old, body)) for body in edit.shapes},
        stretches={body: turn.T @ np.diag(actor.scale) @ turn for body, turn in turns.items()},
    )
    written = _with_true_masses(file.path, finder, given, model, old)
    links = [_compared(model, _on(old, one), _on(new, one), one in written.pinned) for one in edit.shapes]
    model, changed = (as_reset(one, replace(actor, name="", prim=None)) for one in (model, changed))
    drawing = folder.picture_of(target)
    contents = {**written.files, drawing: picture.before_and_after(model, old, new, edit.shapes)}
    notes = written.notes
    if actor.self_collision is not False and not edit.no_self_collision:
        notes += _overlap_notes(model, old, changed, new, bool(actor.self_collision))
    return NewAsset(file.path, target, drawing, tuple(links), contents, tuple(notes))


def _write(path: Path, finder: Finder, given: WriterInput) -> WriterOutput:
    if path.suffix.lower() in USD_SUFFIXES:
        return process.ask("simadvisor.changes.fix.usd:write", path, finder, usd_runtime.private_copy(), given)
    root = xml.parse(path)
    write = urdf.write if root.tag == "robot" else mjcf.write
    return write(path, finder, given, root)


def _on(colliders: Sequence[Collider], body: int) -> list[Collider]:
    return [one for one in colliders if one.body == body]


def _closed(shape: Shape) -> Shape:
    if shape.mesh is None:
        return shape
    hull = solids.Solid(shape.mesh.vertices)
    return replace(shape, mesh=Mesh(hull.vertices, hull.faces))


def _compared(model: Asset, old: Sequence[Collider], new: Sequence[Collider], pinned: bool) -> LinkChange:
    """Predicted pieces stand out from their mesh by a coarse voxel, so what is lost is measured from the mesh."""
    before, after = ([solids.of_collider(one) for one in each] for each in (old, new))
    cut_up = [model.shapes[index] for index in {one.shape for one in old if one.guessed}]
    whole = [solid for solid, one in zip(before, old) if not one.guessed]
    lost = [solids.surface(whole)] if whole else []
    lost += [hulls.mesh_points(cut_up)] if cut_up else []
    kinds = [dict(Counter(str(one.kind) for one in each)) for each in (old, new)]
    grown, shrunk = solids.overhang(solids.surface(after), before), solids.overhang(np.concatenate(lost), after)
    name = model.bodies[old[0].body].name
    return LinkChange(name, kinds[0], kinds[1], round(1000 * grown, 2), round(1000 * shrunk, 2), pinned)


def _with_true_masses(
    path: Path, finder: Finder, given: WriterInput, model: Asset, old: Sequence[Collider]
) -> WriterOutput:
    """Only the writer knows which links leave their mass to PhysX. If any does, the engine is asked what it is."""
    written, runner = _write(path, finder, given), masses.engine()
    pinned = [] if written.own_masses else written.pinned
    why = "Install `simadvisor[measure]` and run this again, and the engine itself is asked."
    if pinned and runner:
        try:
            found = masses.by_engine(runner, model, {body: given.old_masses[body] for body in pinned})
            return _write(path, finder, replace(given, old_masses={**given.old_masses, **found}))
        except AdvisorError as error:
            why = f"The engine was asked, and failed. {error}"
    cut_up = [leaf(model.bodies[body].name) for body in pinned if any(one.guessed for one in _on(old, body))]
    if cut_up:
        written.notes.append(
            f"PhysX took the mass properties of {listed(cut_up)} from its own decomposition, and those now authored "
            f"come from a prediction of it. That is a few percent off for a stout link, and can be tens of percent "
            f"for a thin one. {why}"
        )
    elif pinned:
        written.notes.append(f"The mass properties now authored are estimated, to about 2%. {why}")
    return written


def _overlap_notes(
    model: Asset, old: Sequence[Collider], changed: Asset, new: Sequence[Collider], always_on: bool
) -> Iterator[str]:
    for tree in (tree for tree in model.articulations if always_on or tree.self_collision):
        pairs = sorted(touching.at_spawn(changed, new, tree) - touching.at_spawn(model, old, tree))
        if pairs:
            names = [" with ".join(leaf(model.bodies[body].name) for body in pair) for pair in pairs]
            yield (
                f"Links that were apart at spawn now overlap, so self-collision will push them: {listed(names)}. "
                "Lower `--max-error`, or `--spare` one of each pair."
            )
