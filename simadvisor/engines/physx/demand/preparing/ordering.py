"""Puts a scene's parts in an order that follows from their geometry, and not from their names or their files."""

from __future__ import annotations

import zlib
from typing import Any, Sequence

from simadvisor.engines.physx.cooking.colliders import Collider
from simadvisor.scene.assets.model import Asset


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

    # Two links at one place are told apart by what they carry, so each link's key is made after its children's.
    children: list[list[int]] = [[] for _ in model.bodies]
    keys: dict[int, tuple[Any, ...]] = {}
    carried = [0] * len(model.bodies)  # A checksum of the poses of all links beyond.
    roots = [index for index in range(len(model.bodies)) if index not in inward]
    for index in (*reversed(list(inward)), *roots):
        body, joint = model.bodies[index], inward.get(index)
        pose = joint.parent_frame if joint else body.pose
        axes = [
            (axis.kind, axis.direction, axis.anchor, axis.lower, axis.upper) for axis in (joint.axes if joint else ())
        ]
        own = body.motion, body.mass or 0.0, body.gravity, body.shared, sorted(shapes[index])
        keys[index] = pose[:3, 3].tolist(), pose.tobytes(), axes, own, carried[index]
        children[index].sort(key=keys.__getitem__)
        if joint and joint.parent is not None:
            children[joint.parent].append(index)
            carried[joint.parent] += zlib.crc32(pose.tobytes(), carried[index])

    order, waiting = [], sorted(roots, key=keys.__getitem__, reverse=True)
    while waiting:
        order.append(waiting.pop())
        waiting += reversed(children[order[-1]])
    return order
