"""Rough mass properties of each body, from the boxes around its shapes."""

from __future__ import annotations

import numpy as np

from simadvisor.engines.physx.demand.collision.shapes import BOX_CORNERS, PLANE, Shapes
from simadvisor.engines.physx.demand.constants import chosen, tolerances
from simadvisor.scene.assets.defaults import DENSITY
from simadvisor.scene.assets.model import Asset


def mass_properties(model: Asset, shapes: Shapes) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Returns each body's mass, its centre, and one moment of inertia for all axes."""

    def by_body(values: np.ndarray) -> np.ndarray:
        return np.bincount(shapes.body, values, len(model.bodies)).astype(float)

    volume = _volumes(shapes)
    body_volume = by_body(volume)
    share = volume / np.maximum(body_volume[shapes.body], tolerances.VANISHING)
    centre = np.stack([by_body(share * axis) for axis in shapes.centre.T], axis=1)

    authored = np.array([body.mass or 0.0 for body in model.bodies])
    density = np.array([body.density or DENSITY for body in model.bodies])
    mass = np.maximum(np.where(authored > 0, authored, density * body_volume), tolerances.LEAST_MASS)

    # The mean squared distance from the body's centre. Two thirds of it lie across any one axis.
    within_box = (shapes.half**2).sum(axis=1) / 3
    to_box = ((shapes.centre - centre[shapes.body]) ** 2).sum(axis=1)
    gyration = np.where(body_volume > 0, by_body(share * (within_box + to_box)), chosen.BARE_GYRATION)
    return mass, centre, mass * np.maximum(2 / 3 * gyration, tolerances.LEAST_GYRATION)


def _volumes(shapes: Shapes) -> np.ndarray:
    boxes = 2**3 * shapes.half.prod(axis=1)
    filled = np.where(shapes.point_count == len(BOX_CORNERS), 1.0, chosen.BOX_FILL)
    return (boxes * filled + tolerances.TINY) * (shapes.kind != PLANE)
