"""Turns an asset's authored shapes into the engine's colliders."""

from __future__ import annotations

from dataclasses import replace
from typing import Iterator

import numpy as np

from simadvisor.assets.model import Asset, Shape
from simadvisor.cooking.approximations import approximate, geometry_name, part
from simadvisor.cooking.colliders import Collider
from simadvisor.cooking.hulls import round_hull
from simadvisor.cooking.meshes import cleaned, joined
from simadvisor.cooking.sizes import hull_bytes
from simadvisor.physx import Engine


def cook(asset: Asset, engine: Engine) -> tuple[Collider, ...]:
    """Returns the colliders in the order of their shapes. A mesh with nothing usable in it gives none."""
    cooked: dict[str, list[Collider]] = {}
    colliders = []
    for index, shape in _merged(asset.shapes):
        if shape.kind == "mesh" or shape.kind == "height_field":
            pieces = _cook_mesh(shape, asset.bodies[shape.body].motion == "dynamic", cooked)
        elif shape.kind in ("cylinder", "cone") and not engine.has_convex_cores:
            # The engine scales one unit hull, so all share its geometry and none is oblong.
            points = round_hull(shape.half_extents[0], shape.half_extents[2], pointed=shape.kind == "cone")
            pieces = [part("convex_hull", points=points, geometry=shape.kind, geometry_bytes=hull_bytes(len(points)))]
        else:
            pieces = [part(shape.kind, half_extents=shape.half_extents)]
        for piece in pieces:
            oblong = piece.oblong and engine.oblong_hulls_on_cpu
            colliders.append(replace(piece, shape=index, body=shape.body, pose=shape.pose @ piece.pose, oblong=oblong))
    return tuple(colliders)


def _merged(shapes: tuple[Shape, ...]) -> Iterator[tuple[int, Shape]]:
    """Yields the shapes by index, with each merge group as its first mesh. The engine drops a group's primitives."""
    groups: dict[tuple[int, str], list[int]] = {}
    for index, shape in enumerate(shapes):
        if shape.merge_group is not None and shape.mesh is not None:
            groups.setdefault((shape.body, shape.merge_group), []).append(index)
    for index, shape in enumerate(shapes):
        if shape.mesh is None:
            if not any(body == shape.body and _is_below(shape.name, group) for body, group in groups):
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


def _cook_mesh(shape: Shape, dynamic: bool, cooked: dict[str, list[Collider]]) -> list[Collider]:
    if shape.mesh is None:
        return []
    method = "height_field" if shape.kind == "height_field" else shape.approximation
    if dynamic and method in ("none", "simplified", "height_field"):
        method = "convex_hull"
    mesh = cleaned(shape.mesh)
    name = geometry_name(mesh, method, shape)
    if name not in cooked:
        cooked[name] = approximate(mesh, method, shape, name)
    return cooked[name]
