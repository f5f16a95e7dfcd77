"""Makes an asset into an actor: scales and places it, and gives it the drives, actions and resets of its task."""

from __future__ import annotations

import math
import re
from dataclasses import replace
from typing import Any, Collection

import numpy as np

from simadvisor.errors import AdvisorError
from simadvisor.scene import parts
from simadvisor.scene.assets import poses
from simadvisor.scene.assets.model import Asset, Axis, Body, Joint, Mesh, Shape
from simadvisor.scene.spec import ActorSpec, JointSetting

_FURTHEST = 100_000  # Metres from its env.
_CLEARANCE = 1e-3  # Left under a free actor that is set on the ground.


def place(asset: Asset, actor: ActorSpec) -> Asset:
    """Returns the asset as the actor's settings make it, in the env's frame."""
    asset = _scaled(asset, actor)
    root = _root_position(asset)
    asset = _with_control(_with_motion(asset, actor), actor, range(len(asset.bodies)))
    if actor.position and not np.abs(actor.position).max() < _FURTHEST:
        raise AdvisorError(
            f"Actor `{actor.name}`: the position {actor.position} is not within {_FURTHEST:,} m of its env."
        )
    if not 0 < np.linalg.norm(actor.orientation) < np.inf:
        raise AdvisorError(f"Actor `{actor.name}`: {actor.orientation} is not a rotation.")
    pose, shift = poses.from_quaternion(actor.orientation), (0.0, 0.0, 0.0)
    if actor.position:
        shift = poses.triple(pose[:3, :3] @ root - actor.control.shift)
        pose[:3, 3] = np.subtract(actor.position, shift)
    elif not (actor.shared or actor.terrain):
        pose[2, 3] = _lift(asset, pose)
    bodies = tuple(
        replace(
            body,
            pose=pose @ body.pose,
            authored_shift=shift,
            actor=actor.name,
            shared=actor.shared,
            gravity=body.gravity if actor.gravity is None else actor.gravity,
        )
        for body in asset.bodies
    )
    joints = tuple(
        replace(joint, parent_frame=pose @ joint.parent_frame) if joint.parent is None else joint
        for joint in asset.joints
    )
    materials = 0 if actor.shared else asset.materials + actor.materials
    asset = replace(asset, bodies=bodies, joints=joints, materials=materials)
    if actor.self_collision is not None:
        trees = tuple(replace(tree, self_collision=actor.self_collision) for tree in asset.articulations)
        asset = replace(asset, articulations=trees)
    if actor.contact_offset is not None:
        asset = replace(asset, shapes=tuple(replace(one, contact_offset=actor.contact_offset) for one in asset.shapes))
    if not actor.collides:
        asset = replace(asset, shapes=(), filters=(), bodies=tuple(replace(one, gravity=False) for one in bodies))
    return asset


def as_reset(env: Asset, actor: ActorSpec) -> Asset:
    """Returns a built env with one of its actors put as the config says that a reset leaves it."""
    members = {index for index, body in enumerate(env.bodies) if body.actor == actor.name}
    env = _with_control(env, actor, members)
    own = parts.subset(env, members)
    spawned = actor.path or actor.primitive or actor.choices
    movers = len(own.articulations) or sum(body.motion == "dynamic" for body in own.bodies)
    if not (actor.prim and spawned and actor.position) or movers != 1 or any(one.parent is None for one in own.joints):
        return env
    shift = poses.triple(_root_position(own) - actor.position - actor.control.shift)
    move = poses.translation(np.negative(shift))
    bodies = [
        replace(body, pose=move @ body.pose, authored_shift=shift) if body.actor == actor.name else body
        for body in env.bodies
    ]
    return replace(env, bodies=tuple(bodies))


def _root_position(asset: Asset) -> np.ndarray:
    """The frameworks put a robot's root link, or a lone body, at the actor's position, wherever the file has it."""
    moving = [body for body in asset.bodies if body.motion != "static"]
    if asset.articulations:
        return asset.bodies[asset.articulations[0].root].pose[:3, 3]
    return moving[0].pose[:3, 3] if len(moving) == 1 else np.zeros(3)


def _lift(asset: Asset, pose: np.ndarray) -> float:
    """Returns the height that sets the asset's lowest point on the ground. One that is above it stays there."""
    lowest = min((lowest_point(shape, pose @ asset.bodies[shape.body].pose) for shape in asset.shapes), default=0.0)
    anchored = any(tree.fixed for tree in asset.articulations) or all(one.motion != "dynamic" for one in asset.bodies)
    return max(-lowest + (0.0 if anchored else _CLEARANCE), 0.0)


def lowest_point(shape: Shape, body_pose: np.ndarray, axis: int = 2) -> float:
    up = (body_pose @ shape.pose)[axis]
    if shape.mesh is not None:
        return float((shape.mesh.vertices @ up[:3]).min() + up[3])
    radius, _, height = shape.half_extents
    if shape.kind == "box":
        return float(up[3] - np.abs(up[:3]) @ shape.half_extents)
    if shape.kind in ("cylinder", "cone"):
        return float(up[3] - abs(up[2]) * height - np.hypot(up[0], up[1]) * radius)
    return float(up[3] - radius - (abs(up[2]) * height if shape.kind == "capsule" else 0.0))


def _with_motion(asset: Asset, actor: ActorSpec) -> Asset:
    if actor.motion is None:
        return asset
    trees = tuple(replace(tree, fixed=actor.motion != "free") for tree in asset.articulations)
    roots = {tree.root for tree in trees}
    links = roots | {asset.joints[index].child for tree in trees for index in tree.joints}
    bodies = list(asset.bodies)
    for index, body in enumerate(bodies):
        if index in links or (trees and actor.motion != "static"):
            continue
        if actor.motion != "free":
            bodies[index] = replace(body, motion="kinematic" if actor.motion == "kinematic" else "static")
        elif body.motion == "kinematic" or (len(bodies) == 1 and all(one.kind != "plane" for one in asset.shapes)):
            bodies[index] = replace(body, motion="dynamic")
    freed = actor.motion == "free" and any(tree.fixed for tree in asset.articulations)
    asset = replace(asset, bodies=tuple(bodies), articulations=trees)
    between_bodies = {index: joint for index, joint in enumerate(asset.joints) if joint.parent is not None}
    return parts.with_joints(asset, between_bodies) if freed else asset


def _scaled(asset: Asset, actor: ActorSpec) -> Asset:
    """Stretches along the asset's axes. Frames stay rigid, so a slanted primitive is only roughly right."""
    if tuple(actor.scale) == (1, 1, 1):
        return asset
    if not all(0 < abs(factor) < np.inf for factor in actor.scale):
        raise AdvisorError(f"Actor `{actor.name}`: the scale {actor.scale} must not be zero.")
    stretch = np.diag(actor.scale)

    def within(body: int | None) -> np.ndarray:
        turn = np.eye(3) if body is None else asset.bodies[body].pose[:3, :3]
        return turn.T @ stretch @ turn

    def moved(pose: np.ndarray, body: int | None) -> np.ndarray:
        pose = pose.copy()
        pose[:3, 3] = within(body) @ pose[:3, 3]
        return pose

    def shape(one: Shape) -> Shape:
        local = one.pose[:3, :3].T @ within(one.body) @ one.pose[:3, :3]
        x, y, z = np.linalg.norm(local, axis=0) * one.half_extents
        if one.kind != "box":
            x = y = max(x, y, z) if one.kind == "sphere" else max(x, y)
        mesh = one.mesh and Mesh(one.mesh.vertices @ local.T, one.mesh.faces)
        return replace(one, pose=moved(one.pose, one.body), half_extents=(float(x), float(y), float(z)), mesh=mesh)

    def joint(one: Joint) -> Joint:
        frames = moved(one.parent_frame, one.parent), moved(one.child_frame, one.child)
        return replace(one, parent_frame=frames[0], child_frame=frames[1])

    bodies = tuple(replace(body, pose=moved(body.pose, None)) for body in asset.bodies)
    return replace(asset, bodies=bodies, shapes=tuple(map(shape, asset.shapes)), joints=tuple(map(joint, asset.joints)))


def _with_control(asset: Asset, actor: ActorSpec, bodies: Collection[int]) -> Asset:
    """Sets start positions, drives, resets and episode ends. `bodies` are the actor's, among those of `asset`."""
    try:
        starts = [(re.compile(pattern), value) for pattern, value in actor.joint_positions]
    except re.error as error:
        raise AdvisorError(f"Actor `{actor.name}`: `{error.pattern!s}` is not a pattern: {error.msg}.") from error

    def axis_of(joint: Joint, number: int, axis: Axis) -> Axis:
        names = _axis_names(joint, number, axis)
        start = next((value for pattern, value in starts if any(map(pattern.fullmatch, names))), axis.position)
        if start != axis.position:
            axis = replace(axis, position=start, authored=axis.position if axis.authored is None else axis.authored)
        for setting in actor.control.joints:
            if all(matches(pattern, names) for pattern in setting.joints):
                axis = _with_setting(axis, setting)
        return axis

    joints = tuple(
        replace(one, axes=tuple(axis_of(one, *entry) for entry in enumerate(one.axes))) if one.child in bodies else one
        for one in asset.joints
    )
    control, children = actor.control, {joint.child for joint in asset.joints if joint.parent is not None}

    def with_resets(index: int, body: Body) -> Body:
        fatal = any(matches(pattern, [body.name.rsplit("/", 1)[-1]]) for pattern in control.fatal_links)
        if index in children or body.motion != "dynamic":
            return replace(body, fatal=fatal)
        return replace(body, fatal=fatal, scatter=control.scatter, lowest=control.lowest, steepest=control.steepest)

    ruled = (with_resets(index, body) if index in bodies else body for index, body in enumerate(asset.bodies))
    return replace(asset, joints=joints, bodies=tuple(ruled))


def _axis_names(joint: Joint, number: int, axis: Axis) -> list[str]:
    """PhysX names the axes of a joint that has several NAME:0, NAME:1 and so on."""
    name = axis.name or joint.name.rsplit("/", 1)[-1]
    return [name, f"{name}:{number}"] if len(joint.axes) > 1 and not axis.name else [name]


def matches(pattern: str, names: list[str]) -> bool:
    try:
        return any(re.fullmatch(pattern, name) for name in names)
    except re.error:  # The framework will refuse it.
        return False


def _with_setting(axis: Axis, setting: JointSetting) -> Axis:
    half_range = min(abs(axis.upper - axis.lower) / 2, math.pi)
    whole = {None: 1.0, "start": abs(axis.position), "half_range": half_range, "max_force": axis.max_force}
    share = whole[setting.share_of]
    driven = axis.driven or setting.name in ("stiffness", "effort")
    value: Any = None if setting.value is None or share is None or math.isinf(share) else setting.value * share
    return replace(axis, driven=driven, **{setting.name: value})
