"""Joins assets into one, takes a part of one, and compares them."""

from __future__ import annotations

import math
from collections import Counter
from dataclasses import replace
from typing import Collection, Sequence

from simadvisor.scene.assets.model import Articulation, Asset, Body, Joint, Shape


def join(assets: Sequence[Asset]) -> Asset:
    """Returns one asset that holds all of these, renumbered."""
    bodies: list[Body] = []
    shapes: list[Shape] = []
    joints: list[Joint] = []
    trees: list[Articulation] = []
    filters: list[tuple[frozenset[int], frozenset[int]]] = []
    for part in assets:
        body, shape, joint = len(bodies), len(shapes), len(joints)  # The numbers of this part's first ones.
        bodies += part.bodies
        shapes += [_renumbered(one, body) for one in part.shapes]
        joints += [
            replace(one, parent=None if one.parent is None else one.parent + body, child=one.child + body)
            for one in part.joints
        ]
        trees += [
            replace(tree, root=tree.root + body, joints=tuple(index + joint for index in tree.joints))
            for tree in part.articulations
        ]
        filters += [(_shifted(first, shape), _shifted(second, shape)) for first, second in part.filters]
    return Asset(
        bodies=tuple(bodies),
        shapes=tuple(shapes),
        joints=tuple(joints),
        articulations=tuple(trees),
        filters=tuple(filters),
        materials=sum(part.materials for part in assets),
        deformables=tuple(kind for part in assets for kind in part.deformables),
        dt=next((part.dt for part in assets if part.dt), None),
        files=files_of(assets),
        notes=tuple(dict.fromkeys(note for part in assets for note in part.notes)),
    )


def files_of(assets: Sequence[Asset]) -> dict[str, str]:
    """Returns the files of all. One that changed between two readings keeps both stamps, and so matches neither."""
    files: dict[str, str] = {}
    for part in assets:
        for path, stamp in part.files.items():
            if files.setdefault(path, stamp) != stamp:
                files[path] += f" then {stamp}"
    return files


def _renumbered(shape: Shape, first_body: int) -> Shape:
    group = shape.merge_group and f"{first_body}:{shape.merge_group}"
    return replace(shape, body=shape.body + first_body, merge_group=group)


def _shifted(indices: frozenset[int], by: int) -> frozenset[int]:
    return frozenset(index + by for index in indices)


def subset(asset: Asset, bodies: Collection[int]) -> Asset:
    """Returns these bodies, with their shapes and the joints and filters among them, renumbered."""
    body = {old: new for new, old in enumerate(sorted(bodies))}
    ends = {None, *body}
    shapes = [index for index, one in enumerate(asset.shapes) if one.body in body]
    joints = [index for index, one in enumerate(asset.joints) if {one.child, one.parent} <= ends]
    shape, joint = ({old: new for new, old in enumerate(kept)} for kept in (shapes, joints))
    filters = (tuple(frozenset(shape[one] for one in side if one in shape) for side in pair) for pair in asset.filters)
    own, kept = (sum(not asset.bodies[index].shared for index in some) for some in (range(len(asset.bodies)), body))
    return replace(
        asset,
        bodies=tuple(asset.bodies[index] for index in body),
        shapes=tuple(replace(one, body=body[one.body]) for one in map(asset.shapes.__getitem__, shapes)),
        joints=tuple(
            replace(one, parent=None if one.parent is None else body[one.parent], child=body[one.child])
            for one in map(asset.joints.__getitem__, joints)
        ),
        articulations=tuple(
            replace(tree, root=body[tree.root], joints=tuple(joint[index] for index in tree.joints))
            for tree in asset.articulations
            if tree.root in body and joint.keys() >= set(tree.joints)
        ),
        filters=tuple((first, second) for first, second in filters if first and second),
        materials=math.ceil(asset.materials * kept / max(own, 1)),  # Which body a material is for is not recorded.
    )


def intricacy(asset: Asset) -> tuple[int, int]:
    """Returns a key that orders assets by how much they can ask of the engine: their pieces, then their triangles."""
    pieces = sum(one.max_pieces if one.approximation == "convex_decomposition" else 1 for one in asset.shapes)
    return pieces, sum(len(one.mesh.faces) if one.mesh else one.kind == "box" for one in asset.shapes)


def outline(asset: Asset) -> tuple[object, ...]:
    """Returns what two envs share if they differ only in sizes, poses and the vertices of their meshes."""
    shapes = Counter((one.kind, one.approximation, asset.bodies[one.body].motion) for one in asset.shapes)
    trees = [(len(tree.joints), tree.fixed, tree.self_collision) for tree in asset.articulations]
    return tuple(sorted(shapes.items())), tuple(sorted(trees))
