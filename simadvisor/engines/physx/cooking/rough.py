"""A quick stand-in for a decomposition, for a scene with more meshes than there is time to cut."""

from __future__ import annotations

import math

import numpy as np

from simadvisor.scene.assets.model import Mesh

_POINTS = 24  # Of each piece.


def rough_pieces(mesh: Mesh, count: int) -> np.ndarray:
    """Returns (pieces, points, 3): the surface cut into slabs along its length, and each slab across its width."""
    count = min(count, len(mesh.faces))
    faces = mesh.faces[:: max(len(mesh.faces) // (count * _POINTS), 1)]
    middles = mesh.vertices[faces].sum(axis=1)
    _, width, length = np.argsort(np.ptp(middles, axis=0), kind="stable")
    along = np.argsort(np.argsort(middles[:, length], kind="stable"), kind="stable")
    order = np.lexsort((middles[:, width], along * math.isqrt(count) // len(faces)))
    corners = faces[order].ravel()
    return mesh.vertices[corners[np.arange(count * _POINTS) * len(corners) // (count * _POINTS)]].reshape(count, -1, 3)
