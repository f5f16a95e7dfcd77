"""Joins assets into one, takes a part of one, and compares them."""

from __future__ import annotations

import math
from collections import Counter
from dataclasses import replace
from typing import Collection, Sequence

from simadvisor.assets.model import Asset, Shape


def join(assets: Sequence[Asset]) -> Asset:
    """Returns one asset that holds all of these, renumbered."""
    whole = Asset((), ())
    for part in assets:
        bodies, shapes, joints = len(whole.bodies), len(whole.shapes), len(whole.joints)
        whole = Asset(
            bodies=whole.bodies + part.bodies,
            shapes=whole.shapes + tuple(_renumbered(shape, bodies) for shape in part.shapes),
            joints=whole.joints
            + tuple(
                replace(one, parent=None if one.parent is None else one.parent + bodies, child=one.child + bodies)
                for one in part.joints
            ),
            articulations=whole.articulations
            + tuple(
                replace(tree, root=tree.root + bodies, joints=tuple(index + joints for index in tree.joints))
                for tree in part.articulations
            ),
            filters=whole.filters
            + tuple((_shifted(first, shapes), _shifted(second, shapes)) for first, second in part.filters),
            materials=whole.materials + part.materials,
            deformables=whole.deformables + part.deformables,
            dt=whole.dt or part.dt,
            files=tuple(dict.fromkeys(whole.files + part.files)),
            notes=tuple(dict.fromkeys(whole.notes + part.notes)),
        )
    return whole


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
