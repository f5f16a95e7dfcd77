"""The convex hulls of a link, and the simpler shapes that can take their place: one hull, or a primitive for each."""

from __future__ import annotations

from collections import defaultdict
from dataclasses import replace
from functools import lru_cache
from typing import Collection, Literal, NamedTuple, Sequence

import numpy as np

from simadvisor.changes import codes, touching
from simadvisor.engines.physx.cooking.colliders import Collider
from simadvisor.engines.physx.cooking.hulls import hull_points, principal_box, thickened
from simadvisor.scene.assets import poses
from simadvisor.scene.assets.model import Asset, Mesh, Shape
from simadvisor.scene.spec import Change
from simadvisor.support.notes import leaf, listed

Kind = Literal["box", "sphere", "capsule"]

VERTICES = 64  # The most that a hull on the GPU may have.
DIGITS = 6  # Lengths are whole micrometres, so that a file holds them exactly.

_MANY = 4  # Hulls on one link.
_NAMED = 4  # Links in a sentence. The rest are in the change's `links`.
_BARE = 1e-4  # A point that is further than so many metres from a shape is not under it.
_DIRECTIONS = 200
_THINNEST = 5e-4  # Half a primitive's thickness, in metres.
_ROUND_ENOUGH = 2.0  # A rounder shape makes half the contacts, so it is taken unless its error is this much larger.


class Link(NamedTuple):
    """The hulls of one material on a link whose meshes are all collided as hulls."""

    name: str
    actor: str
    body: int
    material: str
    hulls: Sequence[Collider]


class Fitted(NamedTuple):
    kind: Kind
    pose: np.ndarray
    half_extents: tuple[float, float, float]  # As in `Shape`.
    error: float  # The furthest that its surface is from the hull's, in metres.


class Simplifier:
    """Chooses a link's new shapes, however far they are from the old ones. `fix --max-error` has a stricter one."""

    def hulls(self, link: Link, points: np.ndarray) -> Sequence[np.ndarray]:
        """Returns the points of each new hull, or none to leave the link. `points` are those of its meshes."""
        return [one_hull(points)]

    def primitives(self, link: Link, fitted: list[Fitted]) -> Sequence[Fitted]:
        """Returns those that were fitted to the link's hulls, or none to leave the link."""
        return fitted


def link_of(model: Asset, shape: Shape) -> str:
    """Returns the link that a shape has in its file, which an importer may since have merged into another."""
    body = model.bodies[shape.body].name
    return body if f"{shape.name}/".startswith(f"{body}/") else shape.name.rpartition("/")[0] or body


def changeable(model: Asset, colliders: Sequence[Collider]) -> list[Link]:
    """Returns the links whose mesh colliders can all be replaced by others with the same filters, by material."""
    filters: dict[int, list[int]] = defaultdict(list)  # Those that name each shape.
    for number, side in enumerate(side for sides in model.filters for side in sides):
        for index in side:
            filters[index].append(number)
    found: dict[tuple[int, str], list[Collider]] = defaultdict(list)
    for one in colliders:
        shape = model.shapes[one.shape]
        if shape.kind == "mesh" and not shape.generated:
            found[one.body, link_of(model, shape)].append(one)
    incomplete = {note.where for note in model.notes if note.code == "missing-collider"}
    # The engine drops the primitives among merged meshes, and would not once those are gone.
    primitives = {shape.body for shape in model.shapes if shape.mesh is None}
    incomplete |= {link_of(model, shape) for shape in model.shapes if shape.merge_group and shape.body in primitives}

    def material_of(hull: Collider) -> str:
        return model.shapes[hull.shape].material

    def can_change(body: int, name: str, hulls: list[Collider]) -> bool:
        shapes, owner = [model.shapes[one.shape] for one in hulls], model.bodies[body]
        is_no_body = owner.motion == "static" and shapes[0].name == owner.name
        is_instance = name.startswith("/") and any("[" in shape.name for shape in shapes)
        return (
            all(one.kind == "convex_hull" for one in hulls)
            and len({tuple(filters.get(one.shape, ())) for one in hulls}) == 1
            and not (owner.shared or is_no_body or is_instance or name in incomplete)
            and not any(shape.trigger for shape in shapes)
        )

    return [
        Link(name, model.bodies[body].actor, body, material, [one for one in hulls if material_of(one) == material])
        for (body, name), hulls in found.items()
        if can_change(body, name, hulls)
        for material in dict.fromkeys(map(material_of, hulls))
    ]


def suits(code: str, link: Link) -> bool:
    """Whether a change of shapes is for this link. One with many hulls needs fewer, and not a primitive for each."""
    return len(link.hulls) > 1 if code == codes.FEWER_HULLS else len(link.hulls) < _MANY


def described(change: Change, parts: Sequence[Link], hulls: int) -> Change:
    """Returns a change of shapes as made to these parts of links, given the hulls of all afterwards."""
    names, before = tuple(dict.fromkeys(link.name for link in parts)), sum(len(link.hulls) for link in parts)
    links = listed([leaf(name) for name in names], _NAMED)
    links = links if len(names) <= _NAMED else f"{len(names):,} links of {listed(change.actors)}"
    if change.code == codes.PRIMITIVES:
        capsules = "capsules, " if "capsule" in change.parameters["kinds"] else ""
        return replace(change, action=f"Use {capsules}spheres or boxes for the hulls of {links}", links=names)
    amount = f"{hulls:,} hulls" if hulls > len(names) else "one hull each" if hulls > 1 else "one hull"
    action = f"Use {amount} for {links} ({before:,} hulls now)"
    return replace(change, action=action, links=names, parameters={"hulls": hulls, "old_hulls": before})


def simplified(on_body: Sequence[Shape], link: Link, change: Change, simplifier: Simplifier) -> list[Shape]:
    """Returns a link's new shapes, which have no names yet. They take their offsets from the old ones."""
    old = [one for one in on_body if is_mesh_of(link.material, one)]
    blank = Shape(
        "",
        link.body,
        "mesh",
        contact_offset=old[0].contact_offset,
        rest_offset=old[0].rest_offset,
        material=link.material,
    )
    if change.code == codes.FEWER_HULLS:
        return [replace(blank, mesh=_cloud(points)) for points in simplifier.hulls(link, mesh_points(old))]
    fitted = [_primitive(hull_corners([one]), change.parameters["kinds"]) for one in link.hulls]
    primitives = simplifier.primitives(link, fitted)
    return [replace(blank, kind=one.kind, pose=one.pose, half_extents=one.half_extents) for one in primitives]


def is_mesh_of(material: str, shape: Shape) -> bool:
    return shape.material == material and shape.kind == "mesh" and not shape.generated


def mesh_points(shapes: Sequence[Shape]) -> np.ndarray:
    """Returns the vertices of some of a body's meshes, in its frame."""
    return np.concatenate([touching.moved(one.pose, one.mesh.vertices) for one in shapes if one.mesh])


def hull_corners(hulls: Sequence[Collider]) -> np.ndarray:
    """Returns the vertices of some of a body's hulls, in its frame."""
    return np.concatenate([touching.moved(one.pose, one.points) for one in hulls if one.points is not None])


def one_hull(points: np.ndarray) -> np.ndarray:
    """Returns the corners of the points' hull, as far as the engine would keep them."""
    return np.round(hull_points(thickened(points), VERTICES), DIGITS)


def covers(new: Sequence[Shape], old: Sequence[Collider], others: Sequence[Collider]) -> bool:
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


def _primitive(points: np.ndarray, kinds: Collection[str]) -> Fitted:
    """Returns the box, or the sphere or capsule if `kinds` has them, that comes nearest to the points' hull.

    How far a primitive reaches in any direction is linear in its centre and its sizes, so the fit is by least squares.
    """
    axes, extents = principal_box(points)
    axes = axes[np.argsort(extents, kind="stable")]
    axes[0] *= np.sign(np.linalg.det(axes))
    directions = _directions()
    reach = (points @ axes.T @ directions.T).max(axis=0)
    along, ones = np.abs(directions), np.ones((len(directions), 1))

    def fitted(kind: Kind, sizes: np.ndarray, columns: tuple[int, int, int]) -> Fitted:
        terms = np.hstack([directions, sizes])
        found = np.linalg.lstsq(terms, reach, rcond=None)[0]
        found[3:] = np.maximum(found[3:], _THINNEST)
        pose = poses.translation(np.round(found[:3] @ axes, DIGITS))
        pose[:3, :3] = axes.T
        half_extents = poses.triple(np.round(found[3:][list(columns)], DIGITS))
        return Fitted(kind, pose, half_extents, float(np.abs(terms @ found - reach).max()))

    rounder = [fitted("sphere", ones, (0, 0, 0)), fitted("capsule", np.hstack([ones, along[:, 2:]]), (0, 0, 1))]
    options = [*(one for one in rounder if one.kind in kinds), fitted("box", along, (0, 1, 2))]
    least = min(one.error for one in options)
    return next(one for one in options if one.error <= _ROUND_ENOUGH * least)


@lru_cache(maxsize=None)
def _directions() -> np.ndarray:
    """Returns unit vectors all over the sphere. The axes are among them, since a box's faces lie there."""
    spread = np.random.default_rng(0).normal(size=(_DIRECTIONS, 3))
    spread = np.concatenate([spread / np.linalg.norm(spread, axis=1, keepdims=True), *[np.eye(3)] * 8])
    return np.concatenate([spread, -spread])
