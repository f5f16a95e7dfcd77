"""The one hull, or the one primitive, that stands for a set of points."""

from __future__ import annotations

from typing import Collection, Literal, NamedTuple

import numpy as np

from simadvisor.engines.physx.cooking import hulls
from simadvisor.engines.physx.cooking.colliders import Collider
from simadvisor.scene.assets import poses

Kind = Literal["box", "sphere", "capsule"]

VERTICES = 64  # The most that a hull on the GPU may have.

_DIGITS = 6  # Lengths are whole micrometres, so that a file holds them exactly.
_DIRECTIONS = 200
_THINNEST = 5e-4  # Half a primitive's thickness, in metres.
_ROUND_ENOUGH = 2.0  # A rounder shape makes half the contacts, so it is taken unless its error is this much larger.


class Fitted(NamedTuple):
    kind: Kind
    pose: np.ndarray
    half_extents: tuple[float, float, float]  # As in `Shape`.
    error: float  # The furthest that its surface is from the hull's, in metres.


def one_hull(points: np.ndarray) -> np.ndarray:
    """Returns the corners of the points' hull, as far as the engine would keep them."""
    return np.round(hulls.hull_points(hulls.thickened(points), VERTICES), _DIGITS)


def placed(collider: Collider) -> np.ndarray:
    """Returns a hull's vertices in its body's frame."""
    return collider.points @ collider.pose[:3, :3].T + collider.pose[:3, 3]


def primitive(points: np.ndarray, kinds: Collection[str]) -> Fitted:
    """Returns the box, or the sphere or capsule if `kinds` has them, that comes nearest to the points' hull.

    How far a primitive reaches in any direction is linear in its centre and its sizes, so the fit is by least squares.
    """
    axes, extents = hulls.principal_box(points)
    axes = axes[np.argsort(extents, kind="stable")]
    axes[0] *= np.sign(np.linalg.det(axes))
    directions = _directions()
    reach = (points @ axes.T @ directions.T).max(axis=0)
    along, ones = np.abs(directions), np.ones((len(directions), 1))

    def fitted(kind: Kind, sizes: np.ndarray, order: tuple[int, int, int]) -> Fitted:
        terms = np.hstack([directions, sizes])
        found = np.linalg.lstsq(terms, reach, rcond=None)[0]
        found[3:] = np.maximum(found[3:], _THINNEST)
        pose = poses.translation(np.round(found[:3] @ axes, _DIGITS))
        pose[:3, :3] = axes.T
        half_extents = poses.triple(np.round(found[3:][list(order)], _DIGITS))
        return Fitted(kind, pose, half_extents, float(np.abs(terms @ found - reach).max()))

    rounder = [fitted("sphere", ones, (0, 0, 0)), fitted("capsule", np.hstack([ones, along[:, 2:]]), (0, 0, 1))]
    options = [*(one for one in rounder if one.kind in kinds), fitted("box", along, (0, 1, 2))]
    least = min(one.error for one in options)
    return next(one for one in options if one.error <= _ROUND_ENOUGH * least)


def _directions() -> np.ndarray:
    """Returns unit vectors all over the sphere. The axes are among them, since a box's faces lie there."""
    spread = np.random.default_rng(0).normal(size=(_DIRECTIONS, 3))
    spread = np.concatenate([spread / np.linalg.norm(spread, axis=1, keepdims=True), *[np.eye(3)] * 8])
    return np.concatenate([spread, -spread])
