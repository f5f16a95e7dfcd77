"""What changes do to one asset file. `check` makes an edit in memory, and `simadvisor fix` writes the same one."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Callable, Mapping, NamedTuple, Sequence

import numpy as np

from simadvisor.changes import codes, fitting, touching
from simadvisor.changes.hulls import Link, changeable, described, suits
from simadvisor.engines.physx import PhysX
from simadvisor.engines.physx.cooking.colliders import Collider
from simadvisor.engines.physx.cooking.cook import Cooked, cook
from simadvisor.job.editor import ChangeInFile
from simadvisor.scene.assets import importer
from simadvisor.scene.assets.model import Articulation, Asset, Mesh, Shape
from simadvisor.scene.build import Files
from simadvisor.scene.spec import ActorSpec, Change, Loading
from simadvisor.support.findings import listed

Cook = Callable[[Asset], "tuple[Asset, Sequence[Collider]]"]
"""Returns a file's asset as its importer leaves it, but with no link merged into another; and its colliders."""

_BARE = 1e-4  # A point that is further than so many metres from a shape is not under it.


@dataclass(frozen=True, eq=False)
class AssetEdit:
    """Bodies are numbered as in the file's asset."""

    shapes: Mapping[int, tuple[Shape, ...]] = field(default_factory=dict)  # For its meshes of the same materials.
    masses: Mapping[int, float] = field(default_factory=dict)  # Of those bodies, where it came from their colliders.
    apart: tuple[touching.Pair, ...] = ()
    no_self_collision: tuple[Articulation, ...] = ()
    contact_offset: float | None = None  # For each shape that `is_lowered` to it.

    def __bool__(self) -> bool:
        return bool(self.shapes or self.apart or self.no_self_collision or self.contact_offset)

    def replaces(self, shape: Shape) -> bool:
        return any(_stands_for(new.material, shape) for new in self.shapes.get(shape.body, ()))


class Shaper:
    """Chooses a link's new shapes. `simadvisor fix` has one that keeps within an error."""

    def hulls(self, link: Link, points: np.ndarray) -> Sequence[np.ndarray] | None:
        """Returns the points of each new hull, or None to leave the link. `points` are those of its meshes."""
        return [fitting.one_hull(points)]

    def primitives(self, link: Link, fitted: list[fitting.Fitted]) -> Sequence[fitting.Fitted] | None:
        return fitted


def edit_for(
    asset: Asset, cooking: Cook, changes: Sequence[Change], shaper: Shaper
) -> tuple[AssetEdit, tuple[Change, ...]]:
    """Returns the edit that makes these changes in a file, and the changes as they turn out. Some come to nothing."""
    edit, made = AssetEdit(), []
    # Pairs are chosen after the shapes, which decide which of them touch.
    for change in sorted(changes, key=lambda one: codes.ALL.index(one.code)):
        if change.code in codes.OF_SHAPES:
            edit, done = _with_shapes(edit, *cooking(asset), change, shaper)
        elif change.code == codes.FILTER_PAIRS:
            edit, done = _with_filters(edit, *cooking(applied(asset, edit)), change)
        elif change.code == codes.SELF_COLLISION_OFF:
            edit = replace(edit, no_self_collision=_trees(asset, change))
            done = change if edit.no_self_collision else None
        else:
            offset = change.parameters["contact_offset"]
            done = change if any(is_lowered(shape, offset) for shape in asset.shapes) else None
            edit = replace(edit, contact_offset=offset if done else None)
        made += [done] if done else []
    return edit, tuple(made)


def applied(asset: Asset, edit: AssetEdit) -> Asset:
    """Returns the asset as it is read from a file that has the edit."""
    shapes: list[Shape] = []
    numbers, placed = [], set()  # For each old shape, those that take its place.
    for shape in asset.shapes:
        new = (shape,) if not edit.replaces(shape) else () if shape.body in placed else edit.shapes[shape.body]
        placed |= {shape.body} if edit.replaces(shape) else set()
        numbers.append(range(len(shapes), len(shapes) + len(new)))
        shapes += new
    if edit.contact_offset:
        offset = edit.contact_offset
        shapes = [replace(one, contact_offset=offset) if is_lowered(one, offset) else one for one in shapes]

    def on(body: int) -> frozenset[int]:
        return frozenset(number for number, shape in enumerate(shapes) if shape.body == body)

    def renumbered(side: frozenset[int]) -> frozenset[int]:
        return frozenset(new for old in side for new in numbers[old])

    apart = tuple((on(first), on(second)) for first, second in edit.apart)
    filters = {
        name: (*((renumbered(first), renumbered(second)) for first, second in getattr(asset, name)), *apart)
        for name in ("filters", "ungrouped_filters")
    }
    trees = tuple(
        replace(tree, self_collision=False, newton_self_collision=None) if tree in edit.no_self_collision else tree
        for tree in asset.articulations
    )
    bodies = tuple(replace(body, mass=edit.masses.get(index, body.mass)) for index, body in enumerate(asset.bodies))
    return replace(asset, bodies=bodies, shapes=tuple(shapes), articulations=trees, **filters)  # type: ignore[arg-type]


def is_lowered(shape: Shape, offset: float) -> bool:
    return (shape.contact_offset or 0.0) > offset > shape.rest_offset


def mesh_points(shapes: Sequence[Shape]) -> np.ndarray:
    """Returns the vertices of some of a body's meshes, in its frame."""
    return np.concatenate([one.mesh.vertices @ one.pose[:3, :3].T + one.pose[:3, 3] for one in shapes if one.mesh])


def _with_shapes(
    edit: AssetEdit, model: Asset, colliders: Sequence[Collider], change: Change, shaper: Shaper
) -> tuple[AssetEdit, Change | None]:
    """A link that an earlier change has given new shapes keeps those."""
    links = [one for one in changeable(model, colliders) if one.name in change.links and one.body not in edit.shapes]
    new: dict[int, tuple[Shape, ...]] = {}
    fewer, left = 0, {}
    for link in (one for one in links if suits(change.code, one)):
        shapes, earlier = _shapes(model, link, change, shaper), new.get(link.body, ())
        unlike = [
            one for one in colliders if one.body == link.body and model.shapes[one.shape].material != link.material
        ]
        if not shapes or (unlike and _covers(shapes, link.hulls, unlike)):
            left[link.name] = "another material would be covered" if shapes else "nothing simpler is within the error"
            continue
        numbered = enumerate(shapes, len(earlier))
        new[link.body] = (
            *earlier,
            *(replace(one, name=f"{link.name}/simplified_{number}") for number, one in numbered),
        )
        fewer += len(link.hulls) - len(shapes)
    if not new:
        return edit, None
    whole = sorted((link for link in links if link.body in new), key=lambda link: change.links.index(link.name))
    change = described(change, whole, sum(len(link.hulls) for link in whole) - fewer)
    left = {name: reason for name, reason in left.items() if name not in change.links}
    return replace(edit, shapes={**edit.shapes, **new}), replace(change, spared={**change.spared, **left})


def _stands_for(material: str, old: Shape) -> bool:
    return old.material == material and old.kind == "mesh" and not old.generated


def _shapes(model: Asset, link: Link, change: Change, shaper: Shaper) -> list[Shape]:
    old = [one for one in model.shapes if one.body == link.body and _stands_for(link.material, one)]
    plain = Shape("", link.body, "mesh", contact_offset=old[0].contact_offset, rest_offset=old[0].rest_offset)
    plain = replace(plain, material=link.material)
    if change.code == codes.PRIMITIVES:
        fitted = [fitting.primitive(fitting.placed(one), change.parameters["kinds"]) for one in link.hulls]
        primitives = shaper.primitives(link, fitted) or ()
        return [replace(plain, kind=one.kind, pose=one.pose, half_extents=one.half_extents) for one in primitives]
    return [replace(plain, mesh=_cloud(one)) for one in shaper.hulls(link, mesh_points(old)) or ()]


def _covers(new: Sequence[Shape], old: Sequence[Collider], others: Sequence[Collider]) -> bool:
    """Whether new shapes reach a part of the `others` that the old ones left bare, and so would take its contacts."""
    points = np.concatenate([touching.points_in(one) for one in others])
    before, after = (
        np.min([touching.gaps_to(one, points) for one in each], axis=0) for each in (old, map(_cooked, new))
    )
    return bool(((before > _BARE) & (after <= 0)).any())


def _cooked(shape: Shape) -> Collider:
    kind = "convex_hull" if shape.kind == "mesh" else shape.kind
    return Collider(0, shape.body, kind, shape.pose, shape.half_extents, shape.mesh.vertices if shape.mesh else None)


def _cloud(points: np.ndarray) -> Mesh:
    """Only the points of a hull are cooked, so any triangles that use them all will do."""
    return Mesh(points, np.arange(len(points) - 2)[:, None] + [0, 1, 2])


def _trees(asset: Asset, change: Change) -> tuple[Articulation, ...]:
    """In a stage, bodies have their actors. A robot's own file names none."""
    return tuple(tree for tree in asset.articulations if asset.bodies[tree.root].actor in ("", *change.actors))


def _with_filters(
    edit: AssetEdit, model: Asset, colliders: Sequence[Collider], change: Change
) -> tuple[AssetEdit, Change | None]:
    surveys = [touching.survey(model, colliders, tree) for tree in _trees(model, change)]
    always, never = ([pair for one in surveys for pair in getattr(one, kind)] for kind in ("always", "never"))
    if not always and not never:
        return edit, None

    def named(pairs: list[touching.Pair]) -> tuple[tuple[str, ...], ...]:
        return tuple(tuple(model.bodies[body].name for body in pair) for pair in pairs)

    counts = f"{len(always):,} that always touch and {len(never):,} that never do"
    done = replace(
        change,
        action=f"Filter pairs of links of {listed(change.actors)}: {counts}",
        links=tuple(dict.fromkeys(name for pair in named(always + never) for name in pair)),
        parameters={"always": named(always), "never": named(never), "poses": sum(touching.BATCHES)},
    )
    return replace(edit, apart=tuple(always + never)), done


class EditedFile(NamedTuple):
    path: Path
    actor: ActorSpec  # One of those that are loaded from it.
    asset: Asset  # As it was.
    edit: AssetEdit
    made: tuple[Change, ...]


class EditedFiles(Files):
    """A scene's files with changes made to them in memory."""

    def __init__(self, files: Files, engine: PhysX, cooked: Cooked) -> None:
        self.edited: dict[Path, EditedFile] = {}
        self.located, self._files, self._engine, self._cooked = files.located, files, engine, cooked

    def edit(self, wanted: Sequence[ChangeInFile], shaper: Shaper | None = None) -> None:
        for path in dict.fromkeys(one.path for one in wanted):
            actor = next((one.actor for one in wanted if one.path == path and one.actor), None) or ActorSpec("")
            asset, changes = self._files.read(path, actor.loading), [one.change for one in wanted if one.path == path]
            changes = list({change.code: change for change in changes}.values())
            edit, made = edit_for(asset, lambda one: self.cook(one, actor), changes, shaper or Shaper())  # noqa: B023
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
