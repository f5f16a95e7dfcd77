"""Turns an asset's authored shapes into the engine's colliders."""

from __future__ import annotations

import functools
import hashlib
from collections import Counter, defaultdict
from dataclasses import replace
from typing import Any, Dict, Iterator, List, Mapping, NamedTuple, Sequence

import numpy as np

from simadvisor.engines.physx.cooking import hulls
from simadvisor.engines.physx.cooking.colliders import Collider, hull_bytes, mesh_bytes
from simadvisor.engines.physx.cooking.decomposition import decompose, hull_limit, pieces_cut, rough_pieces
from simadvisor.engines.physx.cooking.exact import snapped, vertex_step
from simadvisor.engines.physx.cooking.spheres import fill
from simadvisor.engines.physx.versions import Version
from simadvisor.errors import AdvisorError
from simadvisor.scene.assets import poses, triangles
from simadvisor.scene.assets.model import Asset, Mesh, Shape

MOST_COLLIDERS = 200_000
# The work that cooking may take, counted in hulls, of about half a millisecond each. The rest is cooked roughly.
_BUDGET = 4500
_VOXELS_WORK, _FILL_WORK = 40, 200
_UNMOVED = np.eye(4)
_FARTHEST = 1e18  # In metres. The engine squares lengths as 32-bit floats.
_SPECK = 1e-6  # In metres. A smaller mesh has nothing to cut or fill.
_LONGEST_STEP = 1e-5  # In metres. A mesh that is collided as triangles is rounded no more coarsely.

Cooked = Dict[str, List[Collider]]


class _Request(NamedTuple):
    """One mesh to cook."""

    mesh: Mesh
    method: str  # An approximation, or "height_field".
    shape: Shape  # It gives the limits.
    name: str  # Equal for requests that give the same colliders.


def cook(asset: Asset, engine: Version, share: float = 1.0, cooked: Cooked | None = None) -> tuple[Collider, ...]:
    """Returns the colliders in the order of their shapes.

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
            pieces = cooked[requests[shape].name]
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
    return _plain_hull(hulls.round_hull(half_extents[0], half_extents[2], pointed=kind == "cone"), kind)


def _merged(shapes: tuple[Shape, ...]) -> Iterator[tuple[int, Shape]]:
    """Yields the shapes by index, with each merge group as its first mesh. The engine drops a group's primitives."""
    groups: dict[int, dict[str, list[int]]] = defaultdict(dict)  # By body.
    for index, shape in enumerate(shapes):
        if shape.merge_group and shape.mesh:
            groups[shape.body].setdefault(shape.merge_group, []).append(index)
    for index, shape in enumerate(shapes):
        if shape.mesh is None:
            if not any(_is_below(shape.name, group) for group in groups[shape.body]):
                yield index, shape
        elif not shape.merge_group:
            yield index, shape
        elif (members := groups[shape.body][shape.merge_group])[0] == index:
            placed = [triangles.transformed(mesh, shapes[one].pose) for one in members if (mesh := shapes[one].mesh)]
            yield index, replace(shape, pose=np.eye(4), mesh=triangles.joined(placed, shape.name))


def _is_below(prim: str, group: str) -> bool:
    """A group's name ends in the path of the prim that merges what is below it."""
    return prim.startswith("/" + group.partition("/")[2] + "/")


def _requests(asset: Asset, shapes: Sequence[Shape]) -> dict[Shape, _Request]:
    """Says how each mesh is to be cooked. One that many shapes share is hashed once."""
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
            if not np.abs(shape.mesh.vertices).max() < _FARTHEST:
                raise AdvisorError(f"The mesh of `{shape.name}` reaches over {_FARTHEST:g} m. Check its scale.")
            known[key] = _Request(shape.mesh, method, shape, _content_hash(shape.mesh, method, limits))
        requests[shape] = known[key]
    return requests


def _content_hash(mesh: Mesh, *settings: object) -> str:
    digest = hashlib.sha256(repr((len(mesh.vertices), settings)).encode())
    digest.update(mesh.vertices.astype(np.float32).tobytes())
    digest.update(mesh.faces.astype(np.int64).tobytes())
    return digest.hexdigest()[:20]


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
    if method == "bounding_box":
        return [_bounding_box(mesh.vertices)]
    if method == "bounding_sphere":
        return [_ball_around(mesh.vertices)]
    mesh, limit = mesh if method == "convex_hull" else _rounded(mesh), shape.hull_vertex_limit
    if method in ("none", "simplified", "sdf", "height_field"):
        kind = method if method in ("sdf", "height_field") else "triangle_mesh"
        return [_unplaced(kind, mesh=mesh, geometry=name, geometry_bytes=mesh_bytes(kind, mesh, shape.sdf_resolution))]
    if method == "convex_hull" or np.ptp(mesh.vertices, axis=0).max() < _SPECK:
        return [_hull(mesh.vertices, limit, name)]
    if method == "sphere_fill":
        return [_sphere(row[:3], row[3], guessed=True) for row in fill(mesh, shape.max_pieces, shape.voxel_resolution)]
    pieces = decompose(mesh, shape.max_pieces, shape.voxel_resolution, shape.error_percentage, hurry)
    if len(pieces) == 1:
        return [_hull(pieces[0], limit, f"{name}/0", guessed=True)]
    # A piece is at least a voxel thick, and is not judged for being oblong.
    return [_plain_hull(hulls.hull_points(one, limit), f"{name}/{i}", guessed=True) for i, one in enumerate(pieces)]


def _approximate_roughly(request: _Request) -> list[Collider]:
    """As `_approximate`, but far quicker. A mesh that is to be cut up gets all the pieces that its limit allows."""
    mesh, method, shape, name = request
    if method in ("convex_hull", "bounding_box"):
        return [_plain_hull(hulls.rough_points(mesh.vertices), name, rough=True)]
    if method not in ("convex_decomposition", "sphere_fill"):
        return _approximate(request)
    pieces = rough_pieces(_rounded(mesh), hull_limit(shape.max_pieces))
    if method == "sphere_fill":
        return [_ball_around(points, guessed=True, rough=True) for points in pieces]
    return [_plain_hull(points, f"{name}/{index}", guessed=True, rough=True) for index, points in enumerate(pieces)]


def _rounded(mesh: Mesh) -> Mesh:
    """Returns the mesh without the last digits of its vertices, which depend on its units and on the processor."""
    return Mesh(snapped(mesh.vertices, min(vertex_step(mesh.vertices), _LONGEST_STEP)), mesh.faces)


def _hull(points: np.ndarray, vertex_limit: int, geometry: str, **flags: bool) -> Collider:
    points = hulls.hull_points(hulls.thickened(points), vertex_limit)
    return _plain_hull(points, geometry, oblong=hulls.is_oblong(points), **flags)


def _plain_hull(points: np.ndarray, geometry: str, **flags: bool) -> Collider:
    return _unplaced("convex_hull", points=points, geometry=geometry, geometry_bytes=hull_bytes(len(points)), **flags)


def _ball_around(points: np.ndarray, **flags: bool) -> Collider:
    centre = (points.min(axis=0) + points.max(axis=0)) / 2
    return _sphere(centre, np.linalg.norm(points - centre, axis=1).max(), **flags)


def _sphere(centre: np.ndarray, radius: float, **flags: bool) -> Collider:
    return _unplaced("sphere", pose=poses.translation(centre), half_extents=(float(radius),) * 3, **flags)


def _bounding_box(points: np.ndarray) -> Collider:
    axes, extents = hulls.principal_box(points)
    pose = poses.translation(((points @ axes.T).min(axis=0) + extents / 2) @ axes)
    pose[:3, :3] = axes.T
    return _unplaced("box", pose=pose, half_extents=poses.triple(extents / 2))


def _unplaced(kind: Any, **fields: Any) -> Collider:
    """Returns a collider that is yet to be given its shape and body."""
    return Collider(-1, -1, kind, **{"pose": _UNMOVED, **fields})
