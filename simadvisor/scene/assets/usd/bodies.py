"""Finds the rigid bodies, and gives each collider to its body."""

from __future__ import annotations

from dataclasses import replace
from typing import Literal

from pxr import UsdGeom

from simadvisor.scene.assets import poses
from simadvisor.scene.assets.draft import Draft
from simadvisor.scene.assets.model import Body
from simadvisor.scene.assets.usd import prims
from simadvisor.scene.assets.usd.prims import Units
from simadvisor.scene.assets.usd.shapes import KINDS, read_shape
from simadvisor.scene.assets.usd.walk import Visit

RIGID = "PhysicsRigidBodyAPI"
COLLIDER = "PhysicsCollisionAPI"
_TRIGGER = "PhysxTriggerAPI"
_MERGED = "PhysxMeshMergeCollisionAPI"


class Bodies:
    """Adds bodies and shapes to a draft, and remembers which prim each came from."""

    def __init__(self, draft: Draft, units: Units, has_envs: bool) -> None:
        self.index: dict[str, int] = {}  # By the visit's name.
        self.shape_paths: list[str] = []  # The prim of each shape.
        self._draft, self._units, self._has_envs = draft, units, has_envs
        self._drawn: dict[int, list[Visit]] = {}

    def add(self, visit: Visit) -> None:
        if RIGID in visit.schemas:
            self._add_body(visit, _motion(visit))
        if not visit.prim.IsA(UsdGeom.Gprim) and visit.prim.GetTypeName() not in KINDS:
            return
        rigid = visit.nearest(RIGID)
        # `CollisionAPI` on an Xform reaches all geometry below it, as far as the next body.
        owner = visit.nearest(COLLIDER, RIGID)
        if owner and COLLIDER in owner.schemas and prims.value(owner.prim, "physics:collisionEnabled", True):
            self._add_shape(visit, owner, rigid)
        elif rigid and visit.drawn:
            self._drawn.setdefault(self.index[rigid.name], []).append(visit)

    def mark_copied_visuals(self) -> None:
        """Importers write a mesh that is both drawn and collided with twice, and hide the collider's copy."""
        sizes: dict[int, set[int]] = {}
        for number, shape in enumerate(self._draft.shapes):
            if shape.mesh is not None and not shape.also_visual:
                if shape.body not in sizes:
                    drawn = self._drawn.get(shape.body, ())
                    sizes[shape.body] = {len(prims.value(visit.prim, "points", ())) for visit in drawn}
                self._draft.shapes[number] = replace(shape, also_visual=len(shape.mesh.vertices) in sizes[shape.body])

    def _add_body(self, visit: Visit, motion: Literal["dynamic", "kinematic", "static"]) -> None:
        self._draft.check_numbers(visit.name, visit.affine)
        mass = prims.positive(visit.prim, "physics:mass") if "PhysicsMassAPI" in visit.schemas else None
        shared = self._has_envs and visit.actor is None
        body = Body(
            name=visit.name,
            pose=poses.split(visit.affine)[0],
            motion=motion,
            mass=mass and mass * self._units.kilograms,
            gravity=not prims.value(visit.prim, "physxRigidBody:disableGravity", False),
            actor=visit.prim.GetName() if shared else visit.actor or "",
            shared=shared,
        )
        self.index[visit.name] = self._draft.add_body(body)
        self._read_density(visit, self.index[visit.name])

    def _read_density(self, visit: Visit, body: int) -> None:
        if "PhysicsMassAPI" in visit.schemas and (density := prims.positive(visit.prim, "physics:density")):
            density *= self._units.kilograms / self._units.metres**3
            self._draft.bodies[body] = replace(self._draft.bodies[body], density=density)

    def _add_shape(self, visit: Visit, owner: Visit, rigid: Visit | None) -> None:
        kind = visit.prim.GetTypeName()
        if kind not in KINDS:
            message = f"`{visit.name}` is a `{kind}` collider, which is not modelled."
            self._draft.skip_shape(message, "Use a mesh or a primitive.", visit.name)
            return
        if kind == "Mesh" and not len(prims.value(visit.prim, "points", ())):
            message = f"The collision mesh `{visit.name}` has no points."
            self._draft.skip_shape(message, "Restore the layer that holds its geometry.", visit.name)
            return
        merged = _MERGED in owner.schemas
        holder = rigid or (owner if merged else visit)
        if holder.name not in self.index:
            self._add_body(holder, "static")
        shape = read_shape(visit, owner, self.index[holder.name], self._units.metres, self._draft)
        self._read_density(owner, shape.body)
        shape = replace(shape, trigger=_TRIGGER in owner.schemas)
        self._draft.add_shape(replace(shape, merge_group=owner.name) if merged and kind == "Mesh" else shape)
        self.shape_paths.append(str(visit.prim.GetPath()))


def _motion(visit: Visit) -> Literal["dynamic", "kinematic", "static"]:
    if not prims.value(visit.prim, "physics:rigidBodyEnabled", True):
        return "static"
    return "kinematic" if prims.value(visit.prim, "physics:kinematicEnabled", False) else "dynamic"
