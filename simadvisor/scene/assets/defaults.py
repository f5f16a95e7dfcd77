"""What is assumed where a file sets nothing: the defaults of PhysX's USD layer, and a drive for a joint without gains.

The estimate and `measure` assume the same.
"""

from __future__ import annotations

import math
from dataclasses import dataclass, replace

import numpy as np

from simadvisor.scene.assets.model import Asset, Axis, Body, Joint
from simadvisor.scene.assets.poses import at_spawn

GRAVITY = 9.81  # m/s^2
DENSITY = 1000.0  # kg/m^3
FRICTION = 0.5

PLANE_CONTACT_OFFSET = 0.02  # Metres.
CONTACT_OFFSET_SHARE = 0.02  # For any other shape, of its smallest side.

LAG = 0.1  # A drive's damping over stiffness, in seconds.
BARE_RADIUS = 0.05  # A body with no shape turns like a ball of this radius.

_BARE_MASS = 0.01  # The least mass of a body with no shape, in kg.
_STRENGTH = 0.25  # With no authored effort, a joint can hold the robot's weight at this part of its size.
_MOST_STRENGTH = 10.0  # Efforts beyond this, such as 1e9 for "no limit", make random targets throw the robot.
_SATURATION = 0.5  # A drive gives its full effort at this error in radians, or at this part of its travel.


def least_contact_offset(dt: float) -> float:
    """Returns the floor under the automatic contact offset, in metres, for a time step in seconds."""
    return 2 * dt**2 * GRAVITY


@dataclass(frozen=True)
class Load:
    """What a robot's drives must move."""

    mass: float  # In kg.
    size: float  # In metres.

    def effort(self, axis: Axis) -> float:
        weight = self.mass * GRAVITY * (self.size if axis.kind == "angular" else 1.0)
        return min(axis.max_force or _STRENGTH * weight, _MOST_STRENGTH * weight)

    def stiffness(self, axis: Axis) -> float:
        travel = 1.0 if axis.kind == "angular" else min(max(axis.upper - axis.lower, 1e-3), self.size)
        return self.effort(axis) / (_SATURATION * travel)


def bare_mass(body: Body) -> float:
    return max(body.mass or 0.0, _BARE_MASS)


def loads_of(model: Asset) -> dict[Joint, Load]:
    """Returns a rough mass and size of each joint's articulation, or of its child if it is in none.

    A link of unknown mass counts as a rod that fits in its bounding sphere.
    """
    poses, radii = at_spawn(model), [radius if math.isfinite(radius) else 0.0 for radius in radii_of(model)]
    masses = [body.mass or 0.2 * (body.density or DENSITY) * radius**3 for body, radius in zip(model.bodies, radii)]

    def load(*links: int) -> Load:
        spread = float(np.linalg.norm(np.ptp([poses[link][:3, 3] for link in links], axis=0)))
        size = max(spread, *(radii[link] for link in links), BARE_RADIUS)
        return Load(max(sum(masses[link] for link in links), _BARE_MASS), size)

    loads = {joint: load(joint.child) for joint in model.joints}
    for tree in model.articulations:
        joints = [model.joints[index] for index in tree.joints]
        loads.update(dict.fromkeys(joints, load(tree.root, *(joint.child for joint in joints))))
    return loads


def radii_of(model: Asset) -> list[float]:
    """Returns how far each body's shapes reach from its origin, at most."""
    radii = [0.0] * len(model.bodies)
    for shape in model.shapes:
        if shape.kind == "plane":
            reach = np.inf
        elif shape.mesh is not None:
            points = shape.mesh.vertices @ shape.pose[:3, :3].T + shape.pose[:3, 3]
            reach = math.sqrt(np.einsum("ni,ni->n", points, points).max(initial=0.0))
        else:
            x, y, z = shape.half_extents
            reach = math.hypot(*shape.pose[:3, 3].tolist()) + math.hypot(x, y, z + x * (shape.kind == "capsule"))
        radii[shape.body] = max(radii[shape.body], reach)
    return radii


def with_gains(model: Asset) -> Asset:
    """Gives gains to each driven axis that authors none. One whose stiffness is authored as 0 gets only an effort."""
    loads = loads_of(model)
    joints = (replace(one, axes=tuple(_driven(axis, loads[one]) for axis in one.axes)) for one in model.joints)
    return replace(model, joints=tuple(joints))


def _driven(axis: Axis, load: Load) -> Axis:
    if axis.stiffness or not axis.driven:
        return axis
    effort = load.effort(axis)
    if axis.stiffness == 0:
        return replace(axis, max_force=effort)
    stiffness = load.stiffness(axis)
    return replace(axis, stiffness=stiffness, damping=LAG * stiffness, max_force=effort)
