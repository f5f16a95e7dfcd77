"""Writes prims, collision shapes and joints as USD text. It needs no OpenUSD, so a URDF can be measured without it."""

from __future__ import annotations

import math
import re
from dataclasses import dataclass, field, replace
from typing import Iterable, Iterator, Mapping, Sequence

import numpy as np

from simadvisor.scene.assets.defaults import LAG, Load
from simadvisor.scene.assets.model import USD_APPROXIMATIONS, Axis, Joint, Shape
from simadvisor.scene.assets.poses import to_quaternion, translation

_TOO_WEAK = 0.1  # An authored stiffness under this part of ours is the spring of a torque-driven joint.
_ARMATURE = 0.01  # Rotor inertia, which keeps light, driven links between heavy ones stable.
_TOP_SPEED = 20.0  # In rad/s or m/s. With none, an arm that whips its wrist about can blow up.


@dataclass(eq=False)
class Prim:
    """One prim. `lines` are its properties, as written in the file."""

    path: str
    kind: str = "Xform"  # Empty for an `over`.
    schemas: list[str] = field(default_factory=list)
    lines: list[str] = field(default_factory=list)
    children: dict[str, Prim] = field(default_factory=dict)
    reference: str = ""

    def add(self, name: str, kind: str = "Xform") -> Prim:
        """Adds a child whose name is as near to `name` as USD and its siblings allow."""
        stem = re.sub(r"[^A-Za-z0-9_]", "_", name)[:80]
        stem = stem if stem[:1].isalpha() else f"n{stem}"
        name, count = stem, len(self.children)
        while name in self.children:
            name, count = f"{stem}_{count}", count + 1
        self.children[name] = Prim(f"{self.path}/{name}", kind)
        return self.children[name]

    def apply(self, schema: str, *lines: str) -> None:
        self.schemas.append(schema)
        self.lines += lines

    def place(self, pose: np.ndarray, scale: Sequence[float] | None = None) -> Prim:
        """Sets the pose in the parent's frame."""
        order = '"xformOp:translate", "xformOp:orient"'
        self.lines.append(f"double3 xformOp:translate = {vector(pose[:3, 3])}")
        self.lines.append(f"quatf xformOp:orient = {vector(to_quaternion(pose))}")
        if scale is not None:
            self.lines.append(f"float3 xformOp:scale = {vector(scale)}")
            order += ', "xformOp:scale"'
        self.lines.append(f"uniform token[] xformOpOrder = [{order}]")
        return self

    def text(self, indent: str = "") -> Iterator[str]:
        name = self.path.rpartition("/")[2]
        head = f'def {self.kind} "{name}"' if self.kind else f'over "{name}"'
        metadata = [f"references = {self.reference}"] if self.reference else []
        if self.schemas:
            metadata.append("prepend apiSchemas = [" + ", ".join(f'"{schema}"' for schema in self.schemas) + "]")
        yield indent + head + (f" ({'; '.join(metadata)})" if metadata else "")
        yield indent + "{"
        yield from (f"{indent}    {line}" for line in self.lines)
        for child in self.children.values():
            yield from child.text(indent + "    ")
        yield indent + "}"


def layer(world: Prim, over: str | None = None) -> str:
    """Returns a whole file, in metres with Z up. `over` is the file that it is laid over."""
    head = ["#usda 1.0", "(", '    defaultPrim = "World"', "    metersPerUnit = 1", '    upAxis = "Z"']
    head += [f"    subLayers = [@{over}@]"] if over else []
    return "\n".join([*head, ")", "", *world.text(), ""])


def vector(values: Iterable[float]) -> str:
    return "(" + ", ".join(f"{value:.9g}" for value in values) + ")"


def targets(paths: Iterable[str]) -> str:
    return "[" + ", ".join(f"<{path}>" for path in paths) + "]"


def write_shapes(body: Prim, shapes: Mapping[int, Shape]) -> dict[int, Prim]:
    """Adds one body's shapes, and returns for each the prim that is its collider."""
    colliders = {}
    merged: dict[str, Prim] = {}
    for index, shape in shapes.items():
        if shape.merge_group and shape.merge_group not in merged:
            group = merged[shape.merge_group] = _collide(body.add("merged"), shape)
            group.apply("PhysxMeshMergeCollisionAPI", f"rel collection:collisionmeshes:includes = [<{group.path}>]")
        form = _geometry(merged.get(shape.merge_group or "", body), shape)
        colliders[index] = merged[shape.merge_group] if shape.merge_group else _collide(form, shape)
    return colliders


def _geometry(parent: Prim, shape: Shape) -> Prim:
    name = "collider"  # Not its own: the engine mistakes a shape for the link if they are named alike.
    if shape.mesh is not None:  # USD has no height field, so one is written as its triangles.
        prim = parent.add(name, "Mesh").place(shape.pose)
        prim.lines += [
            f"int[] faceVertexCounts = {[3] * len(shape.mesh.faces)}",
            f"int[] faceVertexIndices = {shape.mesh.faces.ravel().tolist()}",
            f"point3f[] points = [{', '.join(map(vector, shape.mesh.vertices.tolist()))}]",
        ]
    elif shape.kind == "box":
        prim = parent.add(name, "Cube").place(shape.pose, [2 * half for half in shape.half_extents])
        prim.lines.append("double size = 1")
    else:
        prim = parent.add(name, shape.kind.capitalize()).place(shape.pose)
        if shape.kind != "sphere":
            prim.lines.append('uniform token axis = "Z"')
        if shape.kind != "plane":
            prim.lines.append(f"double radius = {shape.half_extents[0]:.9g}")
        if shape.kind not in ("sphere", "plane"):
            prim.lines.append(f"double height = {2 * shape.half_extents[2]:.9g}")
    return prim


def _collide(prim: Prim, shape: Shape) -> Prim:
    prim.apply("PhysicsCollisionAPI")
    if shape.trigger:
        prim.apply("PhysxTriggerAPI")
    if shape.contact_offset is not None or shape.rest_offset:
        prim.apply("PhysxCollisionAPI", f"float physxCollision:restOffset = {shape.rest_offset:.9g}")
    if shape.contact_offset is not None:
        prim.lines.append(f"float physxCollision:contactOffset = {shape.contact_offset:.9g}")
    if shape.mesh is not None:
        _approximate(prim, shape)
    return prim


def _approximate(prim: Prim, shape: Shape) -> None:
    kind = "none" if shape.kind == "height_field" else shape.approximation
    prim.apply("PhysicsMeshCollisionAPI", f'uniform token physics:approximation = "{USD_APPROXIMATIONS[kind]}"')
    if kind == "convex_hull":
        limit = f"int physxConvexHullCollision:hullVertexLimit = {shape.hull_vertex_limit}"
        prim.apply("PhysxConvexHullCollisionAPI", limit)
    elif kind == "convex_decomposition":
        prim.apply(
            "PhysxConvexDecompositionCollisionAPI",
            f"int physxConvexDecompositionCollision:maxConvexHulls = {shape.max_pieces}",
            f"int physxConvexDecompositionCollision:voxelResolution = {shape.voxel_resolution}",
            f"int physxConvexDecompositionCollision:hullVertexLimit = {shape.hull_vertex_limit}",
            f"float physxConvexDecompositionCollision:errorPercentage = {shape.error_percentage:.9g}",
            *["bool physxConvexDecompositionCollision:shrinkWrap = true"] * shape.shrink_wrap,
        )
    elif kind == "sphere_fill":
        prim.apply(
            "PhysxSphereFillCollisionAPI",
            f"int physxSphereFillCollision:maxSpheres = {shape.max_pieces}",
            f"int physxSphereFillCollision:voxelResolution = {shape.voxel_resolution}",
        )
    elif kind == "sdf":
        prim.apply("PhysxSDFMeshCollisionAPI", f"int physxSDFMeshCollision:sdfResolution = {shape.sdf_resolution}")


def split_joint(joint: Joint) -> list[Joint]:
    """Returns the joint as a chain of joints that an articulation can hold. Each but the last needs a new link."""
    if len(joint.axes) < 2 or _is_spherical(joint.axes):
        return [joint]
    chain = [replace(joint, parent_frame=np.eye(4), child_frame=np.eye(4), axes=(axis,)) for axis in joint.axes]
    chain[0] = replace(chain[0], parent_frame=joint.parent_frame)
    chain[-1] = replace(chain[-1], child_frame=joint.child_frame)
    return chain


def write_joint(scope: Prim, joint: Joint, parent: Prim, child: Prim, load: Load) -> Prim:
    """Adds a joint that `split_joint` gave, with a drive that can follow random targets."""
    name, axes = joint.name, joint.axes
    if not axes:
        prim, frame = scope.add(name, "PhysicsFixedJoint"), np.eye(4)
    elif len(axes) == 1:
        kind = "PhysicsRevoluteJoint" if axes[0].kind == "angular" else "PhysicsPrismaticJoint"
        prim, frame = scope.add(name, kind), _frame(axes[0])
        prim.lines.append('uniform token physics:axis = "X"')
        prim.lines += _limits(axes[0], "physics:lowerLimit", "physics:upperLimit")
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
            f"quatf physics:localRot{side} = {vector(to_quaternion(pose))}",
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
    stiffness, damping = 0.0, axis.damping or 0.0
    if axis.driven and axis.stiffness and axis.stiffness >= _TOO_WEAK * load.stiffness(axis):
        stiffness, damping = axis.stiffness, damping or LAG * axis.stiffness
    elif axis.driven:
        stiffness, damping = load.stiffness(axis), LAG * load.stiffness(axis)
    prim.apply(
        f"PhysicsDriveAPI:{name}",
        f"float drive:{name}:physics:stiffness = {stiffness / unit:.9g}",
        f"float drive:{name}:physics:damping = {damping / unit:.9g}",
        f"float drive:{name}:physics:maxForce = {load.effort(axis):.9g}",
        f"float drive:{name}:physics:targetPosition = {axis.position * unit:.9g}",
    )
