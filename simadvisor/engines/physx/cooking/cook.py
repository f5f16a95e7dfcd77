"""Turns an asset's authored shapes into the engine's colliders."""

from __future__ import annotations

import functools
from collections import Counter
from dataclasses import replace
from typing import Dict, Iterator, List, Mapping, NamedTuple, Sequence

import numpy as np

from simadvisor.engines.physx.cooking.approximations import (
    approximate,
    approximate_roughly,
    geometry_name,
    limits_of,
    part,
)
from simadvisor.engines.physx.cooking.colliders import Collider
from simadvisor.engines.physx.cooking.decomposition import pieces_cut
from simadvisor.engines.physx.cooking.hulls import round_hull
from simadvisor.engines.physx.cooking.meshes import cleaned, joined
from simadvisor.engines.physx.cooking.sizes import hull_bytes
from simadvisor.engines.physx.versions import Version
from simadvisor.errors import AdvisorError
from simadvisor.scene.assets.model import Asset, Mesh, Shape

MOST_COLLIDERS = 200_000
# The work that cooking may take, counted in hulls, of about half a millisecond each. The rest is cooked roughly.
_BUDGET = 4500
_VOXELS_WORK, _FILL_WORK = 40, 200

Cooked = Dict[str, List[Collider]]


class _Order(NamedTuple):
    """One mesh to cook."""

    mesh: Mesh
    method: str
    shape: Shape  # It gives the limits.
    name: str


def cook(asset: Asset, engine: Version, share: float = 1.0, cooked: Cooked | None = None) -> tuple[Collider, ...]:
    """Returns the colliders in the order of their shapes. A mesh with nothing usable in it gives none.

    `share` is this asset's part of the work budget, where a job has several. `cooked` keeps meshes for later calls.
    """
    shapes = list(_merged(asset.shapes))
    orders = _orders(asset, [shape for _, shape in shapes])
    moving = {order.name for shape, order in orders.items() if asset.bodies[shape.body].motion != "static"}
    cooked = _cook_all(orders, moving, share * _BUDGET, {} if cooked is None else cooked)

    round_hulls = functools.lru_cache(None)(_round_hull)
    colliders = []
    for index, shape in shapes:
        if shape.kind == "mesh" or shape.kind == "height_field":
            pieces = cooked[orders[shape].name] if shape in orders else []
        elif shape.kind in ("cylinder", "cone") and not engine.has_convex_cores:
            pieces = [round_hulls(shape.kind, shape.half_extents)]
        else:
            colliders.append(Collider(index, shape.body, shape.kind, shape.pose, shape.half_extents))
            continue
        for piece in pieces:
            oblong = piece.oblong and engine.oblong_hulls_on_cpu
            pose = shape.pose if piece.points is not None else shape.pose @ piece.pose
            colliders.append(replace(piece, shape=index, body=shape.body, pose=pose, oblong=oblong))
    return tuple(colliders)


def _round_hull(kind: str, half_extents: tuple[float, float, float]) -> Collider:
    """The engine scales one unit hull, so all share its geometry and none is oblong."""
    points = round_hull(half_extents[0], half_extents[2], pointed=kind == "cone")
    return part("convex_hull", points=points, geometry=kind, geometry_bytes=hull_bytes(len(points)))


def _merged(shapes: tuple[Shape, ...]) -> Iterator[tuple[int, Shape]]:
    """Yields the shapes by index, with each merge group as its first mesh. The engine drops a group's primitives."""
    groups: dict[tuple[int, str], list[int]] = {}
    for index, shape in enumerate(shapes):
        if shape.merge_group is not None and shape.mesh is not None:
            groups.setdefault((shape.body, shape.merge_group), []).append(index)
    names: dict[int, list[str]] = {}
    for body, group in groups:
        names.setdefault(body, []).append(group)
    for index, shape in enumerate(shapes):
        if shape.mesh is None:
            if not any(_is_below(shape.name, group) for group in names.get(shape.body, ())):
                yield index, shape
        elif shape.merge_group is None:
            yield index, shape
        elif (members := groups[shape.body, shape.merge_group])[0] == index:
            placed = [(shapes[member].mesh, shapes[member].pose) for member in members]
            mesh = joined([(cleaned(mesh), pose) for mesh, pose in placed if mesh is not None])
            yield index, replace(shape, pose=np.eye(4), mesh=mesh)


def _is_below(prim: str, group: str) -> bool:
    """A group's name ends in the path of the prim that merges what is below it."""
    return prim.startswith("/" + group.partition("/")[2] + "/")


def _orders(asset: Asset, shapes: Sequence[Shape]) -> dict[Shape, _Order]:
    """Says how each mesh is to be cooked. One that many shapes share is cleaned and hashed once."""
    known: dict[object, _Order] = {}
    orders = {}
    for shape in shapes:
        if shape.mesh is None:
            continue
        method = "height_field" if shape.kind == "height_field" else shape.approximation
        if asset.bodies[shape.body].motion == "dynamic" and method in ("none", "simplified", "height_field"):
            method = "convex_hull"
        key = shape.mesh, method, limits_of(shape)
        if key not in known:
            mesh = cleaned(shape.mesh)
            known[key] = _Order(mesh, method, shape, geometry_name(mesh, method, shape))
        orders[shape] = known[key]
    return orders


def _cook_all(orders: Mapping[Shape, _Order], moving: set[str], budget: float, known: Cooked) -> Cooked:
    """Returns the pieces of each distinct mesh. Those that move get the budget first, and then those used most."""
    uses, distinct = Counter(one.name for one in orders.values()), {one.name: one for one in orders.values()}
    splits = [one for one in distinct.values() if one.method == "convex_decomposition"]
    hurry = sum(_work(one.method, one.shape, one.shape.max_pieces, False) for one in splits) > budget
    cooked, total = {}, 0
    for name in sorted(distinct, key=lambda name: (name not in moving, -uses[name], name)):
        mesh, method, shape, _ = distinct[name]
        if budget > 0:
            key = f"{name}/hurried" if hurry else name
            cooked[name] = known[key] = known.get(key) or approximate(mesh, method, shape, name, hurry)
            budget -= _work(method, shape, len(cooked[name]), hurry)
        else:
            cooked[name] = approximate_roughly(mesh, method, shape, name)
        total += uses[name] * len(cooked[name])
        if total > MOST_COLLIDERS:
            raise AdvisorError(
                f"One env's meshes cook to over {MOST_COLLIDERS:,} shapes, which is too many to be estimated. "
                "Lower their limit on hulls, or give static ones a triangle mesh for a collider."
            )
    return cooked


def _work(method: str, shape: Shape, pieces: int, hurry: bool) -> int:
    if method == "sphere_fill":
        return _FILL_WORK
    if method == "convex_decomposition":
        return _VOXELS_WORK // (1 + hurry) + (2 * pieces_cut(shape.max_pieces, hurry) + pieces if pieces > 1 else 0)
    return int(method in ("convex_hull", "bounding_box"))
