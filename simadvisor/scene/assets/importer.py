"""What a framework's importer does to an asset before the engine sees it."""

from __future__ import annotations

from dataclasses import replace

import numpy as np

from simadvisor.scene import parts
from simadvisor.scene.assets import limits, poses, triangles
from simadvisor.scene.assets.model import Articulation, Asset, Shape
from simadvisor.scene.spec import ActorSpec, Importer


def apply(asset: Asset, importer: Importer) -> Asset:
    """Returns `asset` as imported. Shapes keep their order, so its filters still hold."""
    asset = replace(asset, shapes=tuple(_converted(shape, importer) for shape in asset.shapes))
    return _merged(asset) if importer.merge_fixed_joints else asset


def loaded(asset: Asset, actor: ActorSpec) -> Asset:
    """Returns what the framework takes from an asset that was just read."""
    asset = replace(asset, articulations=tuple(_with_newton_flag(tree, actor) for tree in asset.articulations))
    if not actor.loading.split_meshes:
        return asset
    objects = sum(1 + len(one.mesh.objects) for one in asset.shapes if one.mesh)
    limits.check(objects, limits.SHAPES, "objects in its meshes", f"Actor `{actor.name}`")
    return parts.with_shapes(asset, [_objects(shape) for shape in asset.shapes])


def _with_newton_flag(tree: Articulation, actor: ActorSpec) -> Articulation:
    if actor.self_collision is not None:  # The framework then applies PhysX's own schema.
        return replace(tree, newton_self_collision=None)
    if tree.newton_self_collision is None or actor.loading.newton_self_collision is None:
        return tree
    return replace(tree, newton_self_collision=actor.loading.newton_self_collision)


def _objects(shape: Shape) -> list[Shape]:
    return [replace(shape, mesh=mesh) for mesh in triangles.split(shape.mesh)] if shape.mesh else [shape]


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
    bodies, homes = list(asset.bodies), list(range(len(asset.bodies)))
    offsets = [np.eye(4) for _ in bodies]  # Each body's pose in the frame of its home.
    for joint in (asset.joints[number] for tree in asset.articulations for number in tree.joints):
        if not joint.axes and joint.parent is not None:
            home = homes[joint.child] = homes[joint.parent]
            offsets[joint.child] = offsets[joint.parent] @ poses.across(joint)
            mass = (bodies[home].mass or 0.0) + (bodies[joint.child].mass or 0.0)
            bodies[home] = replace(bodies[home], mass=mass or None)
    joints = {}
    for number, joint in enumerate(asset.joints):
        if joint.parent is None or homes[joint.parent] != homes[joint.child]:
            above = joint.parent_frame if joint.parent is None else offsets[joint.parent] @ joint.parent_frame
            below = offsets[joint.child] @ joint.child_frame
            joints[number] = replace(parts.rejoined(joint, homes), parent_frame=above, child_frame=below)
    shapes = tuple(replace(one, body=homes[one.body], pose=offsets[one.body] @ one.pose) for one in asset.shapes)
    merged = parts.with_joints(replace(asset, bodies=tuple(bodies), shapes=shapes), joints)
    return replace(parts.subset(merged, set(homes)), materials=asset.materials)
