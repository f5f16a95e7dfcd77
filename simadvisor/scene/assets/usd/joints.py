"""Turns one joint prim into a joint: its frames, limits, drives and state."""

from __future__ import annotations

import math
from dataclasses import replace
from typing import Literal, Mapping

import numpy as np

from simadvisor.scene.assets import poses
from simadvisor.scene.assets.draft import Draft
from simadvisor.scene.assets.model import Axis, Joint
from simadvisor.scene.assets.usd import prims
from simadvisor.scene.assets.usd.bodies import RIGID, Bodies
from simadvisor.scene.assets.usd.prims import Units
from simadvisor.scene.assets.usd.walk import Visit

TYPES = tuple(f"Physics{kind}Joint" for kind in ("", "Fixed", "Revolute", "Prismatic", "Spherical", "Distance"))
_DIRECTIONS = {"X": poses.X, "Y": poses.Y, "Z": poses.Z}
_FREE = (-math.inf, math.inf)


def read_joint(visit: Visit, visits: Mapping[str, Visit], bodies: Bodies, units: Units, draft: Draft) -> Joint | None:
    """Returns None for a joint that is switched off or joins nothing that moves."""
    if not prims.value(visit.prim, "physics:jointEnabled", True):
        return None
    ends: list[int | None] = []
    frames = []
    for side in "01":
        paths = prims.targets(visit.prim, f"physics:body{side}")
        target = visits.get(paths[0]) if paths else None
        if paths and target is None:
            message = f"The joint `{visit.name}` is left out: it names `{paths[0]}`, which is not in the stage."
            draft.note("assumed", message, where=visit.name)
            return None
        rigid = target and target.nearest(RIGID)
        body = bodies.index[rigid.name] if rigid else None
        body = None if body is None or draft.bodies[body].motion == "static" else body
        frame = _frame(visit, side, target.affine if target else visit.origin, draft)
        ends.append(body)
        frames.append(frame if body is None else poses.inverse(draft.bodies[body].pose) @ frame)
    first, second = ends
    collide = bool(prims.value(visit.prim, "physics:collisionEnabled", False))
    if second is not None and first != second:
        return Joint(visit.name, first, second, frames[0], frames[1], _axes(visit, units), collide)
    if first is not None and second is None:
        return Joint(visit.name, None, first, frames[1], frames[0], backwards(_axes(visit, units)), collide)
    return None


def backwards(axes: tuple[Axis, ...]) -> tuple[Axis, ...]:
    """Returns the same motion as seen from the joint's other end."""
    return tuple(replace(axis, direction=poses.triple(np.negative(axis.direction))) for axis in reversed(axes))


def _frame(visit: Visit, side: str, affine: np.ndarray, draft: Draft) -> np.ndarray:
    """The body's scale moves the joint's position, and leaves its rotation alone."""
    turn = prims.value(visit.prim, f"physics:localRot{side}")
    wxyz = (1, 0, 0, 0) if turn is None else (turn.GetReal(), *turn.GetImaginary())
    position = tuple(prims.value(visit.prim, f"physics:localPos{side}", (0, 0, 0)))
    draft.check_numbers(visit.name, affine, wxyz, position)
    return poses.split(affine @ poses.translation(position))[0] @ poses.from_quaternion(wxyz)


def _axes(visit: Visit, units: Units) -> tuple[Axis, ...]:
    prim, kind = visit.prim, visit.prim.GetTypeName()
    if kind == "PhysicsFixedJoint":
        return ()
    main = prims.value(prim, "physics:axis", "X")
    main = main if main in _DIRECTIONS else "X"
    if kind in ("PhysicsRevoluteJoint", "PhysicsPrismaticJoint"):
        span = prims.value(prim, "physics:lowerLimit", -math.inf), prims.value(prim, "physics:upperLimit", math.inf)
        span = _FREE if span[0] > span[1] else span
        return (_axis(visit, "angular" if kind == "PhysicsRevoluteJoint" else "linear", main, span, units),)
    if kind == "PhysicsSphericalJoint":
        cones = [prims.value(prim, f"physics:coneAngle{number}Limit", -1.0) for number in "01"]
        spans = [_FREE, *((-cone, cone) if cone >= 0 else _FREE for cone in cones)]
        letters = "XYZXY"["XYZ".index(main) :]
        return tuple(_axis(visit, f"rot{letter}", letter, span, units) for letter, span in zip(letters, spans))
    axes = []
    for token in ("transX", "transY", "transZ", "rotX", "rotY", "rotZ"):
        span = _FREE
        if f"PhysicsLimitAPI:{token}" in visit.schemas:
            low, high = (f"limit:{token}:physics:{end}" for end in ("low", "high"))
            span = prims.value(prim, low, -math.inf), prims.value(prim, high, math.inf)
        if not span[0] > span[1]:  # That is how USD locks an axis.
            axes.append(_axis(visit, token, token[-1], span, units))
    return tuple(axes)


def _axis(visit: Visit, token: str, letter: str, span: tuple[float, float], units: Units) -> Axis:
    """USD gives angles, and angular gains, by the degree."""
    prim = visit.prim
    kind: Literal["angular", "linear"] = "angular" if token.startswith(("angular", "rot")) else "linear"
    step = math.radians(1) if kind == "angular" else units.metres
    effort = units.kilograms * units.metres ** (2 if kind == "angular" else 1)
    # The engine starts a joint at its stated position, else at 0. It ignores the links' poses and the drive's target.
    stated = f"PhysicsJointStateAPI:{token}" in visit.schemas
    position = prims.value(prim, f"state:{token}:physics:position", 0.0) if stated else 0.0
    axis = Axis(kind, _DIRECTIONS[letter], span[0] * step, span[1] * step, position * step, driven=False)
    if f"PhysicsDriveAPI:{token}" not in visit.schemas:
        return axis
    drive = f"drive:{token}:physics:"
    force = prims.positive(prim, drive + "maxForce")
    axis = replace(axis, driven=True, max_force=force and force * effort)
    if prims.value(prim, drive + "type") == "acceleration":  # Such gains are not forces.
        return axis
    stiffness, damping = (
        (prims.positive(prim, drive + gain) or 0.0) * effort / step for gain in ("stiffness", "damping")
    )
    return replace(axis, stiffness=stiffness, damping=damping)
