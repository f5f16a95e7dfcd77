"""Asks the engine, on the CPU, for the mass properties that it derives from colliders."""

from __future__ import annotations

from typing import Any, Collection, NamedTuple, Sequence

import numpy as np

from simadvisor.engines.physx.runner.simulation import Simulation
from simadvisor.engines.physx.runner.usda import Prim, layer, write_shapes
from simadvisor.scene.assets.model import Shape
from simadvisor.scene.assets.poses import translation

_APART = 100.0  # Metres between the bodies.
_STEP = 1e-4  # Seconds. The engine has no bodies to ask about until it has taken one.


class MassProperties(NamedTuple):
    mass: float
    centre: Sequence[float]  # In the body's frame,
    inertia: Sequence[float]  # as is this matrix, row by row, about that centre.


def stage_of(bodies: Sequence[Sequence[Shape]], wrapped: Collection[str] = ()) -> tuple[str, list[str]]:
    """Returns a stage with a body of the default density for each group of shapes, and the bodies' paths.

    `wrapped` names the shapes whose pieces are shrink-wrapped.
    """
    world, paths = Prim("/World"), []
    world.add("physicsScene", "PhysicsScene")
    for number, shapes in enumerate(bodies):
        body = world.add(f"body_{number}").place(translation((_APART * number, 0, 0)))
        body.apply("PhysicsRigidBodyAPI")
        colliders = write_shapes(body, dict(enumerate(shapes)))
        for prim in {prim for index, prim in colliders.items() if shapes[index].name in wrapped}:
            prim.lines.append("bool physxConvexDecompositionCollision:shrinkWrap = true")
        paths.append(body.path)
    return layer(world), paths


def read_mass_properties(release: str, stage: str, paths: Sequence[str]) -> list[MassProperties]:
    """Only the child process calls this."""
    simulation = Simulation(release, stage, np.zeros((0, 3)), gpu=False)
    simulation.step(_STEP)

    def read(path: str, quantity: str) -> Any:
        return simulation.tensor(path, f"RIGID_BODY_{quantity}").read()[0].tolist()

    return [MassProperties(read(path, "MASS"), read(path, "COM_POSE")[:3], read(path, "INERTIA")) for path in paths]
