"""Turns an asset's authored shapes into the engine's colliders."""

from __future__ import annotations

import functools
from collections import Counter
from dataclasses import replace
from typing import Any, Dict, Iterator, List, Mapping, NamedTuple, Sequence

import numpy as np

from simadvisor.engines.physx.cooking import hulls
from simadvisor.engines.physx.cooking.colliders import (
    Collider,
    ColliderKind,
    height_field_bytes,
    hull_bytes,
    sdf_bytes,
    triangle_mesh_bytes,
)
from simadvisor.engines.physx.cooking.decomposition import decompose, hull_limit, pieces_cut, rough_pieces
from simadvisor.engines.physx.cooking.meshes import cleaned, content_hash, joined, rounded
from simadvisor.engines.physx.cooking.spheres import fill
from simadvisor.engines.physx.versions import Version
from simadvisor.errors import AdvisorError
from simadvisor.scene.assets.model import Asset, Mesh, Shape

MOST_COLLIDERS = 200_000
# The work that cooking may take, counted in hulls, of about half a millisecond each. The rest is cooked roughly.
_BUDGET = 4500
_VOXELS_WORK, _FILL_WORK = 40, 200
_UNMOVED = np.eye(4)
_SPECK = 1e-6  # In metres. A smaller mesh has nothing to cut or fill.

Cooked = Dict[str, List[Collider]]


class _Request(NamedTuple):
    """One mesh to cook."""

    mesh: Mesh  # Cleaned.
    method: str  # An approximation, or "height_field".
    shape: Shape  # It gives the limits.
    name: str  # Equal for requests that give the same colliders.


def cook(asset: Asset, engine: Version, share: float = 1.0, cooked: Cooked | None = None) -> tuple[Collider, ...]:
    """Returns the colliders in the order of their shapes. A mesh with nothing usable in it gives none.

    `share` is this asset's part of the work budget, where a job has several. `cooked` keeps meshes for later calls.
    """
    shapes = list(_merged(asset.shapes))
    requests = _requests(asset, [shape for _, shape in shapes])
    moving = {one.name for shape, one in requests.items() if asset.bodies[shape.body].motion != "static"}
    cooked = _cook_all(requests, moving, share * _BUDGET, {} if cooked is None else cooked)

    round_hulls = functools.lru_cache(None)(_round_hull)
    colliders = []
    for index, shape in shapes:
        if shape.kind == "mesh" or shape.kind == "height_field":
            pieces = cooked[requests[shape].name] if shape in requests else []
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
    points = hulls.round_hull(half_extents[0], half_extents[2], pointed=kind == "cone")
    return _unplaced("convex_hull", points=points, geometry=kind, geometry_bytes=hull_bytes(len(points)))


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


def _requests(asset: Asset, shapes: Sequence[Shape]) -> dict[Shape, _Request]:
    """Says how each mesh is to be cooked. One that many shapes share is cleaned and hashed once."""
    known: dict[object, _Request] = {}
    requests = {}
    for shape in shapes:
        if shape.mesh is None:
            continue
        method = "height_field" if shape.kind == "height_field" else shape.approximation
        if asset.bodies[shape.body].motion == "dynamic" and method in ("none", "simplified", "height_field"):
            method = "convex_hull"
        of_pieces = shape.max_pieces, shape.voxel_resolution, shape.error_percentage
        limits = (*of_pieces, shape.hull_vertex_limit, shape.sdf_resolution)
        key = shape.mesh, method, limits
        if key not in known:
            mesh = cleaned(shape.mesh)
            known[key] = _Request(mesh, method, shape, content_hash(mesh, method, limits))
        requests[shape] = known[key]
    return requests


def _cook_all(requests: Mapping[Shape, _Request], moving: set[str], budget: float, known: Cooked) -> Cooked:
    """Returns the pieces of each distinct mesh. Those that move get the budget first, and then those used most."""
    uses, distinct = Counter(one.name for one in requests.values()), {one.name: one for one in requests.values()}
    splits = [one for one in distinct.values() if one.method == "convex_decomposition"]
    hurry = sum(_work(one, one.shape.max_pieces, hurry=False) for one in splits) > budget
    cooked, total = {}, 0
    for name in sorted(distinct, key=lambda name: (name not in moving, -uses[name], name)):
        request = distinct[name]
        if budget > 0:
            key = f"{name}/hurried" if hurry else name
            cooked[name] = known[key] = known.get(key) or _approximate(request, hurry)
            budget -= _work(request, len(cooked[name]), hurry)
        else:
            cooked[name] = _approximate_roughly(request)
        total += uses[name] * len(cooked[name])
        if total > MOST_COLLIDERS:
            raise AdvisorError(
                f"One env's meshes cook to over {MOST_COLLIDERS:,} shapes, which is too many to be estimated. "
                "Lower their limit on hulls, or give static ones a triangle mesh for a collider."
            )
    return cooked


def _work(request: _Request, pieces: int, hurry: bool) -> int:
    method, limit = request.method, request.shape.max_pieces
    if method == "sphere_fill":
        return _FILL_WORK
    if method == "convex_decomposition":
        return _VOXELS_WORK // (1 + hurry) + (2 * pieces_cut(limit, hurry) + pieces if pieces > 1 else 0)
    return int(method in ("convex_hull", "bounding_box"))


def _approximate(request: _Request, hurry: bool = False) -> list[Collider]:
    """Returns the colliders that the request's method makes of its mesh, in the mesh's frame."""
    mesh, method, shape, name = request
    if not len(mesh.vertices):
        return []
    if method == "bounding_box":
        return [_bounding_box(mesh.vertices)]
    if method == "bounding_sphere":
        return [_ball_around(mesh.vertices)]
    voxelized = method in ("convex_decomposition", "sphere_fill")
    mesh = mesh if method == "convex_hull" else rounded(mesh)
    if method == "convex_hull" or (voxelized and (not len(mesh.faces) or np.ptp(mesh.vertices, axis=0).max() < _SPECK)):
        return [_hull(mesh.vertices, shape.hull_vertex_limit, name)]
    if voxelized:
        return [replace(piece, guessed=True) for piece in _pieces(mesh, method, shape, name, hurry)]
    if not len(mesh.faces):
        return []
    if method == "height_field":
        return [_unplaced("height_field", mesh=mesh, geometry=name, geometry_bytes=height_field_bytes(mesh))]
    if method == "sdf":
        return [_unplaced("sdf", mesh=mesh, geometry=name, geometry_bytes=sdf_bytes(mesh, shape.sdf_resolution))]
    return [_unplaced("triangle_mesh", mesh=mesh, geometry=name, geometry_bytes=triangle_mesh_bytes(mesh))]


def _approximate_roughly(request: _Request) -> list[Collider]:
    """As `_approximate`, but far quicker. A mesh that is to be cut up gets all the pieces that its limit allows."""
    mesh, method, shape, name = request
    if not len(mesh.vertices) or method not in ("convex_hull", "bounding_box", "convex_decomposition", "sphere_fill"):
        return _approximate(request)
    if method in ("convex_hull", "bounding_box") or not len(mesh.faces):
        return [_plain_hull(hulls.rough_points(mesh.vertices), name, rough=True)]
    pieces = rough_pieces(rounded(mesh), hull_limit(shape.max_pieces))
    if method == "sphere_fill":
        return [replace(_ball_around(points), guessed=True, rough=True) for points in pieces]
    return [_plain_hull(points, f"{name}/{index}", guessed=True, rough=True) for index, points in enumerate(pieces)]


def _hull(points: np.ndarray, vertex_limit: int, geometry: str) -> Collider:
    points = hulls.hull_points(hulls.thickened(points), vertex_limit)
    return _plain_hull(points, geometry, oblong=hulls.is_oblong(points))


def _plain_hull(points: np.ndarray, geometry: str, **flags: bool) -> Collider:
    return _unplaced("convex_hull", points=points, geometry=geometry, geometry_bytes=hull_bytes(len(points)), **flags)


def _ball_around(points: np.ndarray) -> Collider:
    centre = (points.min(axis=0) + points.max(axis=0)) / 2
    return _sphere([*centre, np.linalg.norm(points - centre, axis=1).max()])


def _pieces(mesh: Mesh, method: str, shape: Shape, name: str, hurry: bool) -> list[Collider]:
    if method == "sphere_fill":
        return [_sphere(row) for row in fill(mesh, shape.max_pieces, shape.voxel_resolution)]
    pieces = decompose(mesh, shape.max_pieces, shape.voxel_resolution, shape.error_percentage, hurry)
    if len(pieces) == 1:
        return [_hull(pieces[0], shape.hull_vertex_limit, f"{name}/0")]
    # A piece is at least a voxel thick, and is not judged for being oblong.
    return [_plain_hull(hulls.hull_points(one, shape.hull_vertex_limit), f"{name}/{i}") for i, one in enumerate(pieces)]


def _sphere(centre_and_radius: Sequence[float]) -> Collider:
    pose = np.eye(4)
    pose[:3, 3] = centre_and_radius[:3]
    return _unplaced("sphere", pose=pose, half_extents=(float(centre_and_radius[3]),) * 3)


def _bounding_box(points: np.ndarray) -> Collider:
    axes, extents = hulls.principal_box(points)
    pose = np.eye(4)
    pose[:3, :3] = axes.T
    pose[:3, 3] = ((points @ axes.T).min(axis=0) + extents / 2) @ axes
    return _unplaced("box", pose=pose, half_extents=tuple((extents / 2).tolist()))


def _unplaced(kind: ColliderKind, **fields: Any) -> Collider:
    """Returns a collider that is yet to be given its shape and body."""
    return Collider(-1, -1, kind, **{"pose": _UNMOVED, **fields})
