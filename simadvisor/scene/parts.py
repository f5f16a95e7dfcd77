"""Joins assets into one, takes a part of one, and compares them. Every index in the result is renumbered."""

from __future__ import annotations

import math
from collections import Counter
from dataclasses import replace
from typing import Collection, Mapping, Sequence

from simadvisor.scene.assets.model import Articulation, Asset, Body, Joint, Shape


def join(assets: Sequence[Asset]) -> Asset:
    """Returns one asset that holds all of these."""
    bodies: list[Body] = []
    shapes: list[Shape] = []
    joints: list[Joint] = []
    trees: list[Articulation] = []
    filters: list[tuple[frozenset[int], frozenset[int]]] = []
    for part in assets:
        body, shape, joint = len(bodies), len(shapes), len(joints)  # The numbers of this part's first ones.
        bodies += part.bodies
        for one in part.shapes:
            group = one.merge_group and f"{body}:{one.merge_group}"
            shapes.append(replace(one, body=one.body + body, merge_group=group))
        joints += [rejoined(one, range(body, len(bodies))) for one in part.joints]
        for tree in part.articulations:
            trees.append(replace(tree, root=tree.root + body, joints=tuple(index + joint for index in tree.joints)))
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


def rejoined(joint: Joint, bodies: Mapping[int, int] | Sequence[int]) -> Joint:
    """`bodies` has the new number of each body."""
    return replace(joint, parent=None if joint.parent is None else bodies[joint.parent], child=bodies[joint.child])


def _shifted(indices: frozenset[int], by: int) -> frozenset[int]:
    return frozenset(index + by for index in indices)


def with_shapes(asset: Asset, replacements: Sequence[Sequence[Shape]]) -> Asset:
    """Puts any number of shapes in the place of each one. They take over its filters."""
    shapes: list[Shape] = []
    numbers = []  # For each old shape, those of the new ones.
    for parts in replacements:
        numbers.append(range(len(shapes), len(shapes) + len(parts)))
        shapes += parts

    def renumbered(side: frozenset[int]) -> frozenset[int]:
        return frozenset(new for old in side for new in numbers[old])

    filters = tuple((renumbered(first), renumbered(second)) for first, second in asset.filters)
    return replace(asset, shapes=tuple(shapes), filters=filters)


def with_joints(asset: Asset, joints: Mapping[int, Joint]) -> Asset:
    """Leaves the asset and its articulations only these joints, which are given by their old numbers."""
    number = {old: new for new, old in enumerate(joints)}
    trees = (
        replace(tree, joints=tuple(number[old] for old in tree.joints if old in number)) for tree in asset.articulations
    )
    return replace(asset, joints=tuple(joints.values()), articulations=tuple(trees))


def subset(asset: Asset, bodies: Collection[int]) -> Asset:
    """Returns these bodies, with their shapes and the joints and filters among them."""
    body = {old: new for new, old in enumerate(sorted(bodies))}
    shapes = [[replace(one, body=body[one.body])] if one.body in body else [] for one in asset.shapes]
    joints = {
        old: rejoined(one, body)
        for old, one in enumerate(asset.joints)
        if one.child in body and (one.parent is None or one.parent in body)
    }
    whole = (tree for tree in asset.articulations if tree.root in body and joints.keys() >= set(tree.joints))
    asset = replace(asset, articulations=tuple(replace(tree, root=body[tree.root]) for tree in whole))
    asset = with_joints(with_shapes(asset, shapes), joints)
    # Which body a material is for is not recorded, so the part gets its share of them.
    own = sum(not one.shared for one in asset.bodies)
    kept = sum(not asset.bodies[index].shared for index in body)
    return replace(
        asset,
        bodies=tuple(asset.bodies[index] for index in body),
        filters=tuple((first, second) for first, second in asset.filters if first and second),
        materials=math.ceil(asset.materials * kept / max(own, 1)),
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
