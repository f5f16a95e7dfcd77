"""What a framework's importer does to an asset before the engine sees it."""

from __future__ import annotations

from dataclasses import replace

import numpy as np

from simadvisor.assets import poses
from simadvisor.assets.model import Asset, Joint, Shape
from simadvisor.job.spec import Importer


def apply(asset: Asset, importer: Importer) -> Asset:
    """Returns `asset` as imported. Shapes keep their order, so its filters still hold."""
    asset = replace(asset, shapes=tuple(_converted(shape, importer) for shape in asset.shapes))
    return _merged(asset) if importer.merge_fixed_joints else asset


def _converted(shape: Shape, importer: Importer) -> Shape:
    if shape.kind == "cylinder" and importer.cylinders_to_capsules:
        return replace(shape, kind="capsule")  # The caps are added to the cylinder's length.
    if shape.kind != "mesh" or shape.generated:
        return shape
    shape = replace(shape, approximation=importer.approximation or shape.approximation)
    if shape.approximation == "convex_decomposition" and importer.max_hulls:
        return replace(shape, max_pieces=importer.max_hulls)
    return shape


def _merged(asset: Asset) -> Asset:
    """Gives each link that is fixed to its parent, with its shapes and its mass, to that parent."""
    homes = list(range(len(asset.bodies)))
    offsets = [np.eye(4) for _ in asset.bodies]  # Each body's pose in the frame of its home.
    masses = [body.mass for body in asset.bodies]
    gone = set()
    for number in (number for tree in asset.articulations for number in tree.joints):
        joint = asset.joints[number]
        if not joint.axes and joint.parent is not None:
            home = homes[joint.child] = homes[joint.parent]
            offsets[joint.child] = offsets[joint.parent] @ poses.across(joint)
            masses[home] = (masses[home] or 0.0) + (masses[joint.child] or 0.0) or None
            gone.add(number)
    kept = {old: new for new, old in enumerate(body for body, home in enumerate(homes) if body == home)}
    bodies = [replace(asset.bodies[old], mass=masses[old]) for old in kept]

    joints: list[Joint] = []
    renumbered = {}
    for number, joint in enumerate(asset.joints):
        parent, child = None if joint.parent is None else kept[homes[joint.parent]], kept[homes[joint.child]]
        if number not in gone and parent != child:
            above = joint.parent_frame if joint.parent is None else offsets[joint.parent] @ joint.parent_frame
            below = offsets[joint.child] @ joint.child_frame
            renumbered[number] = len(joints)
            joints.append(replace(joint, parent=parent, child=child, parent_frame=above, child_frame=below))

    trees = []
    for tree in asset.articulations:
        order = tuple(renumbered[number] for number in tree.joints if number in renumbered)
        trees.append(replace(tree, root=kept[tree.root], joints=order))
    shapes = [
        replace(shape, body=kept[homes[shape.body]], pose=offsets[shape.body] @ shape.pose) for shape in asset.shapes
    ]
    return replace(asset, bodies=tuple(bodies), shapes=tuple(shapes), joints=tuple(joints), articulations=tuple(trees))
