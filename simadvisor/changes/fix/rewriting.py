"""From one edited file to the files that take its place, with each link's change in shape."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Iterator, Mapping, Sequence

import numpy as np

from simadvisor.changes import asset_edit, touching
from simadvisor.changes.asset_edit import EditedFile, EditedFiles
from simadvisor.changes.fix import folder, mjcf, old_mass, picture, solids, urdf
from simadvisor.changes.fix.order import Order, Output
from simadvisor.engines.physx.cooking.colliders import Collider
from simadvisor.errors import AdvisorError
from simadvisor.scene.assets import process, usd_runtime, xml
from simadvisor.scene.assets.finder import Finder
from simadvisor.scene.assets.formats import USD_SUFFIXES
from simadvisor.scene.assets.model import Asset, Mesh, Shape
from simadvisor.scene.placing import as_reset
from simadvisor.support.findings import leaf, listed


@dataclass(frozen=True)
class LinkChange:
    """Shapes are counted by kind, as the engine cooks them. Lengths are metres."""

    link: str
    before: Mapping[str, int]
    after: Mapping[str, int]
    grown: float  # The furthest that the new surface is outside the old shapes,
    shrunk: float  # and the old surface outside the new ones.
    mass_pinned: bool  # Its mass properties came from the old colliders, and are now authored.


@dataclass(frozen=True)
class Rewritten:
    original: Path
    target: Path
    picture: Path | None
    links: tuple[LinkChange, ...]
    files: Mapping[Path, str]
    notes: tuple[str, ...]


def rewrite(file: EditedFile, files: EditedFiles, target: Path, finder: Finder) -> Rewritten:
    """Makes the new files' contents, and writes nothing."""
    edit, actor = file.edit, file.actor
    order = Order(file.asset, edit, target, dict(actor.loading.variants))
    if not edit.shapes:
        written = _write(file.path, finder, order)
        return Rewritten(file.path, target, None, (), written.files, tuple(written.notes))
    (model, old), (changed, new) = (
        files.cook(one, actor) for one in (file.asset, asset_edit.applied(file.asset, edit))
    )
    turns = {body: model.bodies[body].pose[:3, :3] for body in edit.shapes}
    order = replace(
        order,
        edit=replace(edit, shapes={body: tuple(map(_closed, shapes)) for body, shapes in edit.shapes.items()}),
        old_shapes={body: old_mass.estimated(model, _on(old, body)) for body in edit.shapes},
        stretches={body: turn.T @ np.diag(actor.scale) @ turn for body, turn in turns.items()},
    )
    written = _with_true_masses(file.path, finder, order, model, old)
    links = [_compared(model, _on(old, one), _on(new, one), one in written.pinned) for one in edit.shapes]
    model, changed = (as_reset(one, replace(actor, name="", prim=None)) for one in (model, changed))
    drawing = folder.picture_of(target)
    contents = {**written.files, drawing: picture.before_and_after(model, old, new, edit.shapes)}
    notes = written.notes
    if actor.self_collision is not False and not edit.no_self_collision:
        notes += _on_new_overlaps(model, old, changed, new, bool(actor.self_collision))
    return Rewritten(file.path, target, drawing, tuple(links), contents, tuple(notes))


def _write(path: Path, finder: Finder, order: Order) -> Output:
    if path.suffix.lower() in USD_SUFFIXES:
        written: Output = process.ask(
            "simadvisor.changes.fix.usd.layer:write", path, finder, usd_runtime.private_copy(), order
        )
        return written
    root = xml.parse(path)
    return (urdf if root.tag == "robot" else mjcf).write(path, finder, order, root)  # type: ignore[no-any-return]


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
    lost = [*([solids.surface(whole)] if whole else []), *([asset_edit.mesh_points(cut_up)] if cut_up else [])]
    kinds = [dict(Counter(str(one.kind) for one in each)) for each in (old, new)]
    grown, shrunk = solids.overhang(solids.surface(after), before), solids.overhang(np.concatenate(lost), after)
    return LinkChange(model.bodies[old[0].body].name, kinds[0], kinds[1], grown, shrunk, pinned)


def _with_true_masses(path: Path, finder: Finder, order: Order, model: Asset, old: Sequence[Collider]) -> Output:
    """Only the writer knows which links leave their mass to PhysX. If any does, the engine is asked what it is."""
    written, runner = _write(path, finder, order), old_mass.engine()
    meshed = [] if written.own_masses else written.pinned
    why = "Install `simadvisor[measure]` and run this again, and the engine itself is asked."
    if meshed and runner:
        try:
            found = old_mass.by_engine(
                runner, model, {body: order.old_shapes[body] for body in meshed}, written.wrapped
            )
            return _write(path, finder, replace(order, old_shapes={**order.old_shapes, **found}))
        except AdvisorError as error:
            why = f"The engine was asked, and failed. {error}"
    wrapped = [model.shapes[index] for index in {one.shape for one in old if one.guessed}]
    wrapped = [shape for shape in wrapped if shape.body in meshed and shape.name in written.wrapped]
    if wrapped:
        shapes = {body: dict(found) for body, found in order.old_shapes.items()}
        for shape in wrapped:
            shapes[shape.body][shape.name] = old_mass.of_mesh(shape)
        written = _write(path, finder, replace(order, old_shapes=shapes))
    cut_up = [leaf(model.bodies[body].name) for body in meshed if any(one.guessed for one in _on(old, body))]
    if cut_up:
        written.notes.append(
            f"PhysX took the mass properties of {listed(cut_up)} from its own decomposition, and those now authored "
            f"come from a prediction of it. That is a few percent off for a stout link, and can be tens of percent "
            f"for a thin one. {why}"
        )
    elif meshed:
        written.notes.append(f"The mass properties now authored are estimated, to about 2%. {why}")
    return written


def _on_new_overlaps(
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
