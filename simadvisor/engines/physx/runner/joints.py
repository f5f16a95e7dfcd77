"""Writes joints as USD prims, with drives that can follow random targets."""

from __future__ import annotations

import math
from dataclasses import replace
from typing import Sequence

import numpy as np

from simadvisor.engines.physx.runner.usda import Prim, rotation, vector
from simadvisor.scene.assets.drives import LAG, Load
from simadvisor.scene.assets.model import Axis, Joint
from simadvisor.scene.assets.poses import translation

_TOO_WEAK = 0.1  # An authored stiffness under this part of ours is the spring of a torque-driven joint.
_ARMATURE = 0.01  # Rotor inertia, which keeps light, driven links between heavy ones stable.
_TOP_SPEED = 20.0  # In rad/s or m/s. With none, an arm that whips its wrist about can blow up.


def within_limits(joint: Joint) -> Joint:
    """Returns the joint with each axis starting inside its range. Otherwise a floating robot blows up in PhysX 5.11."""
    axes = tuple(replace(axis, position=min(max(axis.position, axis.lower), axis.upper)) for axis in joint.axes)
    return replace(joint, axes=axes)


def split(joint: Joint) -> list[Joint]:
    """Returns the joint as a chain of joints that an articulation can hold. Each but the last needs a new link."""
    if len(joint.axes) < 2 or _is_spherical(joint.axes):
        return [joint]
    chain = [replace(joint, parent_frame=np.eye(4), child_frame=np.eye(4), axes=(axis,)) for axis in joint.axes]
    chain[0] = replace(chain[0], parent_frame=joint.parent_frame)
    chain[-1] = replace(chain[-1], child_frame=joint.child_frame)
    return chain


def write_joint(scope: Prim, joint: Joint, parent: Prim, child: Prim, load: Load) -> Prim:
    """Adds a joint that `split` gave."""
    name, axes = joint.name, joint.axes
    if not axes:
        prim, frame = scope.add(name, "PhysicsFixedJoint"), np.eye(4)
    elif len(axes) == 1:
        kind = "PhysicsRevoluteJoint" if axes[0].kind == "angular" else "PhysicsPrismaticJoint"
        prim, frame = scope.add(name, kind), _frame(axes[0])
        prim.lines += [
            'uniform token physics:axis = "X"',
            *_limits(axes[0], "physics:lowerLimit", "physics:upperLimit"),
        ]
        _drive(prim, axes[0].kind, axes[0], load)
    else:
        prim, frame = scope.add(name, "PhysicsJoint"), _frame(axes[0], axes[1])
        _spherical(prim, axes, frame, load)
    if axes:
        speed = f"float physxJoint:maxJointVelocity = {_TOP_SPEED * _unit(axes[0]):.9g}"
        # Ours would hold a small limp link almost still, so such a joint keeps its own.
        armature = max(_ARMATURE if axis.driven else axis.armature for axis in axes)
        prim.apply("PhysxJointAPI", f"float physxJoint:armature = {armature:.9g}", speed)
    for side, (body, pose) in enumerate(((parent, joint.parent_frame @ frame), (child, joint.child_frame @ frame))):
        prim.lines += [
            f"rel physics:body{side} = <{body.path}>",
            f"point3f physics:localPos{side} = {vector(pose[:3, 3])}",
            f"quatf physics:localRot{side} = {rotation(pose)}",
        ]
    if joint.collide:
        prim.lines.append("bool physics:collisionEnabled = true")
    return prim


def _is_spherical(axes: Sequence[Axis]) -> bool:
    """Whether these are hinges at right angles through one point: the one joint of several axes that PhysX has."""
    directions = np.array([_frame(axis)[:3, 0] for axis in axes])
    together = all(axis.kind == "angular" and np.allclose(axis.anchor, axes[0].anchor, atol=1e-6) for axis in axes)
    return together and np.allclose(directions @ directions.T, np.eye(len(axes)), atol=1e-3)


def _frame(axis: Axis, second: Axis | None = None) -> np.ndarray:
    """Returns a frame at the axis' anchor, with X along it and Y along `second`."""
    x = np.array(axis.direction) / np.linalg.norm(axis.direction)
    z = np.cross(x, second.direction if second else np.eye(3)[np.argmin(abs(x))])
    z /= np.linalg.norm(z)
    frame = translation(axis.anchor)
    frame[:3, :3] = np.column_stack([x, np.cross(z, x), z])
    return frame


def _spherical(prim: Prim, axes: Sequence[Axis], frame: np.ndarray, load: Load) -> None:
    for index, name in enumerate(("rotX", "rotY", "rotZ", "transX", "transY", "transZ")):
        low, high = f"limit:{name}:physics:low", f"limit:{name}:physics:high"
        if index >= len(axes):
            prim.apply(f"PhysicsLimitAPI:{name}", f"float {low} = 1", f"float {high} = -1")  # USD's way to lock it.
            continue
        axis = axes[index]
        if frame[:3, index] @ axis.direction < 0:
            axis = replace(axis, lower=-axis.upper, upper=-axis.lower, position=-axis.position)
        if _limits(axis, low, high):
            prim.apply(f"PhysicsLimitAPI:{name}", *_limits(axis, low, high))
        _drive(prim, name, axis, load)


def _unit(axis: Axis) -> float:
    """Returns USD's units in one of ours: it has degrees."""
    return math.degrees(1) if axis.kind == "angular" else 1.0


def _limits(axis: Axis, low: str, high: str) -> list[str]:
    if not math.isfinite(axis.upper - axis.lower):
        return []
    return [f"float {low} = {axis.lower * _unit(axis):.9g}", f"float {high} = {axis.upper * _unit(axis):.9g}"]


def _drive(prim: Prim, name: str, axis: Axis, load: Load) -> None:
    unit = _unit(axis)
    if axis.position:
        prim.apply(f"PhysicsJointStateAPI:{name}", f"float state:{name}:physics:position = {axis.position * unit:.9g}")
    if not axis.driven and not axis.damping:
        return
    effort = load.effort(axis)
    stiffness, damping = 0.0, axis.damping or 0.0
    if axis.driven:
        stiffness = load.stiffness(axis)
        if axis.stiffness and axis.stiffness >= _TOO_WEAK * stiffness:
            stiffness, damping = axis.stiffness, damping or LAG * axis.stiffness
        else:
            damping = LAG * stiffness
    prim.apply(
        f"PhysicsDriveAPI:{name}",
        f"float drive:{name}:physics:stiffness = {stiffness / unit:.9g}",
        f"float drive:{name}:physics:damping = {damping / unit:.9g}",
        f"float drive:{name}:physics:maxForce = {effort:.9g}",
        f"float drive:{name}:physics:targetPosition = {axis.position * unit:.9g}",
    )
