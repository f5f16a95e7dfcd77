"""What changes do to one asset. `check` makes an edit in memory, and `simadvisor fix` writes the same one."""

from __future__ import annotations

from collections import defaultdict
from dataclasses import dataclass, field, replace
from typing import Callable, Mapping, Sequence, TypeVar

from simadvisor.changes import codes, hulls, touching
from simadvisor.changes.hulls import Simplifier
from simadvisor.engines.physx.cooking.colliders import Collider
from simadvisor.scene import parts
from simadvisor.scene.assets.model import Articulation, Asset, Shape
from simadvisor.scene.spec import Change
from simadvisor.support.notes import listed

_Part = TypeVar("_Part", Shape, Collider)
Cook = Callable[[Asset], "tuple[Asset, Sequence[Collider]]"]
"""Returns a file's asset as its importer leaves it, but with no link merged into another; and its colliders."""


@dataclass(frozen=True, eq=False)
class AssetEdit:
    """Bodies are numbered as in the file's asset."""

    shapes: Mapping[int, tuple[Shape, ...]] = field(default_factory=dict)  # Each replaces meshes of its material.
    apart: tuple[touching.Pair, ...] = ()  # Bodies that are not to collide.
    no_self_collision: tuple[Articulation, ...] = ()
    contact_offset: float | None = None  # For each shape that `is_lowered` to it.

    def __bool__(self) -> bool:
        return bool(self.shapes or self.apart or self.no_self_collision or self.contact_offset)

    def replaces(self, shape: Shape) -> bool:
        return any(hulls.is_mesh_of(new.material, shape) for new in self.shapes.get(shape.body, ()))


def edit_for(
    asset: Asset, cooking: Cook, changes: Sequence[Change], simplifier: Simplifier
) -> tuple[AssetEdit, tuple[Change, ...]]:
    """Returns the edit that makes these changes in a file, and the changes as they turn out. Some come to nothing."""
    edit, made = AssetEdit(), []
    for change in sorted(changes, key=lambda one: codes.OF_ASSETS.index(one.code)):
        if change.code in codes.OF_SHAPES:
            edit, done = _with_shapes(edit, *cooking(asset), change, simplifier)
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
    unplaced = dict(edit.shapes)  # A body's new shapes all go where the first one that they replace was.
    new = [unplaced.pop(shape.body, ()) if edit.replaces(shape) else (shape,) for shape in asset.shapes]
    asset, offset = parts.with_shapes(asset, new), edit.contact_offset
    shapes = tuple(replace(one, contact_offset=offset) if is_lowered(one, offset) else one for one in asset.shapes)

    def on(body: int) -> frozenset[int]:
        return frozenset(number for number, shape in enumerate(shapes) if shape.body == body)

    apart = tuple((on(first), on(second)) for first, second in edit.apart)
    trees = tuple(
        replace(tree, self_collision=False, newton_self_collision=None) if tree in edit.no_self_collision else tree
        for tree in asset.articulations
    )
    return replace(asset, shapes=shapes, articulations=trees, filters=asset.filters + apart)


def is_lowered(shape: Shape, offset: float | None) -> bool:
    return offset is not None and (shape.contact_offset or 0.0) > offset > shape.rest_offset


def _with_shapes(
    edit: AssetEdit, model: Asset, colliders: Sequence[Collider], change: Change, simplifier: Simplifier
) -> tuple[AssetEdit, Change | None]:
    """A link that an earlier change has given new shapes keeps those."""
    order = {name: number for number, name in enumerate(change.links)}
    links = [one for one in hulls.changeable(model, colliders) if one.name in order and one.body not in edit.shapes]
    shapes_on, colliders_on = _by_body(model.shapes), _by_body(colliders)
    new: dict[int, tuple[Shape, ...]] = {}
    removed, left = 0, {}  # How many hulls go, and why each link that keeps its own does so.
    for link in (one for one in links if hulls.suits(change.code, one)):
        shapes = hulls.simplified(shapes_on[link.body], link, change, simplifier)
        unlike = [one for one in colliders_on[link.body] if model.shapes[one.shape].material != link.material]
        if not shapes:
            left[link.name] = "nothing simpler is within the error"
        elif unlike and hulls.covers(shapes, link.hulls, unlike):
            left[link.name] = "another material would be covered"
        else:
            earlier = new.get(link.body, ())  # Those of the link's other materials.
            numbered = enumerate(shapes, len(earlier))
            new[link.body] = (*earlier, *(replace(one, name=f"{link.name}/simplified_{n}") for n, one in numbered))
            removed += len(link.hulls) - len(shapes)
    if not new:
        return edit, None
    changed = sorted((link for link in links if link.body in new), key=lambda link: order[link.name])
    change = hulls.described(change, changed, sum(len(link.hulls) for link in changed) - removed)
    left = {name: left[name] for name in sorted(left.keys() - change.links, key=order.__getitem__)}
    return replace(edit, shapes={**edit.shapes, **new}), replace(change, spared={**change.spared, **left})


def _by_body(parts: Sequence[_Part]) -> Mapping[int, list[_Part]]:
    found = defaultdict(list)
    for one in parts:
        found[one.body].append(one)
    return found


def _trees(asset: Asset, change: Change) -> tuple[Articulation, ...]:
    """In a stage, bodies have their actors. A robot's own file names none."""
    return tuple(tree for tree in asset.articulations if asset.bodies[tree.root].actor in ("", *change.actors))


def _with_filters(
    edit: AssetEdit, model: Asset, colliders: Sequence[Collider], change: Change
) -> tuple[AssetEdit, Change | None]:
    found = [touching.in_random_poses(model, colliders, tree) for tree in _trees(model, change)]
    always = [pair for pairs, _ in found for pair in pairs]
    never = [pair for _, pairs in found for pair in pairs]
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
