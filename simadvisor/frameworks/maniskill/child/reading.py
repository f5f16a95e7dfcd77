"""Reads a SAPIEN scene into plain data. A "thing" is a lone body or an articulation, with a list of links."""

from __future__ import annotations

import re
from typing import Any, Collection

import numpy as np
from sapien import physx

_SCENE_PREFIX = re.compile(r"scene-\d+[-_]")
_MOST_CONVEX_CONTACTS = 4  # The GPU keeps no more for a pair of convex shapes, where the CPU may.


class SceneReader:
    """`meshes` holds each mesh once, however many shapes and envs have it."""

    def __init__(self) -> None:
        self.meshes: list[dict[str, Any]] = []
        self._numbers: dict[bytes, int] = {}

    def env(self, scene: Any, controlled: Collection[Any]) -> dict[str, Any]:
        """`controlled` are the joints that the agent's actions move."""
        parts = [part for entity in scene.entities for part in entity.components]
        things: list[dict[str, Any]] = []
        places: dict[Any, tuple[int, int]] = {}
        for body in parts:
            if isinstance(body, physx.PhysxRigidBaseComponent) and body not in places:
                links = body.articulation.links if _is_link(body) else [body]
                places.update({link: (len(things), number) for number, link in enumerate(links)})
                things.append(self._thing(links, controlled))
        ties = [
            {"parent": places.get(one.parent), "child": places[body], **_frames(one)}
            for one in parts
            if isinstance(one, physx.PhysxJointComponent)
            for body in one.entity.components
            if body in places
        ]
        return {"things": things, "ties": ties}

    def _thing(self, links: list[Any], controlled: Collection[Any]) -> dict[str, Any]:
        root, rows = links[0], [self._link(link) for link in links]
        if not _is_link(root):
            still = isinstance(root, physx.PhysxRigidStaticComponent)
            motion = "static" if still else "kinematic" if root.kinematic else "dynamic"
            return {"name": rows[0]["name"], "motion": motion, "pose": _matrix(root.entity.pose), "links": rows}
        tree = root.articulation
        positions = dict(zip(tree.active_joints, np.ravel(tree.qpos).tolist()))
        for row, link in zip(rows[1:], links[1:]):
            joint = link.joint
            row["joint"] = {"parent": links.index(link.parent), **_frames(joint)}
            if joint in positions:
                row["joint"]["axis"] = _axis(joint, positions[joint], joint in controlled)
        motion = "fixed_tree" if root.joint.type == "fixed" else "free_tree"
        name = _SCENE_PREFIX.sub("", tree.name, count=1) or rows[0]["name"]
        return {"name": name, "motion": motion, "pose": _matrix(tree.root_pose), "links": rows}

    def _link(self, body: Any) -> dict[str, Any]:
        still = isinstance(body, physx.PhysxRigidStaticComponent)
        return {
            "name": _SCENE_PREFIX.sub("", body.entity.name, count=1) or "body",
            "mass": None if still else body.mass,
            "gravity": still or not body.disable_gravity,
            "shapes": [self._shape(shape) for shape in body.collision_shapes],
        }

    def _shape(self, shape: Any) -> dict[str, Any]:
        kind = type(shape).__name__.replace("PhysxCollisionShape", "")
        row: dict[str, Any] = {
            "kind": kind,
            "pose": _matrix(shape.local_pose),
            "groups": list(shape.get_collision_groups()),
            "offsets": [shape.contact_offset, shape.rest_offset],
        }
        if kind.endswith("Mesh"):
            row["mesh"] = self._mesh(np.asarray(shape.vertices) * shape.scale, np.asarray(shape.triangles))
        elif kind == "Box":
            row["half"] = np.asarray(shape.half_size).tolist()
        elif kind != "Plane":
            row["half"] = [shape.radius, shape.radius, getattr(shape, "half_length", shape.radius)]
        return row

    def _mesh(self, vertices: np.ndarray, faces: np.ndarray) -> int:
        number = self._numbers.setdefault(vertices.tobytes() + faces.tobytes(), len(self.meshes))
        if number == len(self.meshes):
            self.meshes.append({"vertices": vertices.ravel().tolist(), "faces": faces.ravel().tolist()})
        return number


def touches(system: Any) -> tuple[int, int]:
    """Returns the contacts and the patches of a CPU system's last step, as the GPU would count them."""
    contacts = patches = 0
    for pair in system.get_contacts():
        normals = [tuple(np.round(point.normal, 2)) for point in pair.points]
        on_mesh = any(isinstance(shape, physx.PhysxCollisionShapeTriangleMesh) for shape in pair.shapes)
        contacts += len(normals) if on_mesh else min(len(normals), _MOST_CONVEX_CONTACTS)
        patches += len(set(normals)) if on_mesh else bool(normals)
    return contacts, patches


def _is_link(body: Any) -> bool:
    return isinstance(body, physx.PhysxArticulationLinkComponent)


def _axis(joint: Any, position: float, controlled: bool) -> dict[str, Any]:
    return {
        "name": _SCENE_PREFIX.sub("", joint.name, count=1),
        "slides": joint.type == "prismatic",
        "limits": np.ravel(joint.limits).tolist(),
        "position": position,
        "controlled": controlled,
        "drive": [joint.stiffness, joint.damping, joint.force_limit],
    }


def _frames(joint: Any) -> dict[str, Any]:
    return {"in_parent": _matrix(joint.pose_in_parent), "in_child": _matrix(joint.pose_in_child)}


def _matrix(pose: Any) -> list[list[float]]:
    return list(pose.to_transformation_matrix().tolist())
