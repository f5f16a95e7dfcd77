"""Predicts the hulls that the engine splits a concave mesh into."""

from __future__ import annotations

import numpy as np

from simadvisor.assets.model import Mesh


def decompose(mesh: Mesh, max_hulls: int, voxel_resolution: int, error_percentage: float) -> list[np.ndarray]:
    """Returns, for each hull, points whose hull it is."""
    pieces = [mesh.vertices]
    while len(pieces) < max_hulls:
        pieces.sort(key=lambda piece: np.ptp(piece, axis=0).max())
        along = pieces[-1][:, np.ptp(pieces[-1], axis=0).argmax()]
        low = along < (along.min() + along.max()) / 2
        if min(low.sum(), (~low).sum()) < 4:
            break
        pieces[-1:] = [pieces[-1][low], pieces[-1][~low]]
    return pieces
