"""Puts a scene's parts in an order that follows from their geometry, and not from their names or their files."""

from __future__ import annotations

import hashlib
from typing import Sequence

from simadvisor.assets.model import Asset
from simadvisor.cooking.colliders import Collider


def collider_key(collider: Collider) -> tuple[object, ...]:
    points = b"" if collider.points is None else collider.points.tobytes()
    triangles = len(collider.mesh.faces) if collider.mesh else 0
    return (
        collider.kind,
        *collider.pose[:3, 3].tolist(),
        collider.pose.tobytes(),
        collider.half_extents,
        points,
        triangles,
    )


def body_order(model: Asset, colliders: Sequence[Collider]) -> list[int]:
    """Returns the bodies of a rounded scene, each root by its place and followed by its links, parents first."""
    shapes: list[list[tuple[object, ...]]] = [[] for _ in model.bodies]
    for collider in colliders:
        shapes[collider.body].append(collider_key(collider))
    inward = {model.joints[index].child: model.joints[index] for tree in model.articulations for index in tree.joints}

    # Two links at one place are told apart by all that they carry, so each link's key is made after its children's.
    children: list[list[int]] = [[] for _ in model.bodies]
    keys: dict[int, tuple[list[float], bytes]] = {}
    roots = [index for index in range(len(model.bodies)) if index not in inward]
    for index in (*reversed(list(inward)), *roots):
        body, joint = model.bodies[index], inward.get(index)
        pose = joint.parent_frame if joint else body.pose
        children[index].sort(key=keys.__getitem__)
        carried = sorted(shapes[index]), [keys[child] for child in children[index]]
        facts = pose.tobytes(), joint and joint.axes, body.motion, body.mass, body.gravity, body.shared, carried
        keys[index] = pose[:3, 3].tolist(), hashlib.sha256(repr(facts).encode()).digest()
        if joint and joint.parent is not None:
            children[joint.parent].append(index)

    order, waiting = [], sorted(roots, key=keys.__getitem__, reverse=True)
    while waiting:
        order.append(waiting.pop())
        waiting += reversed(children[order[-1]])
    return order
