"""Predicts the hulls that the engine splits a concave mesh into, by taking the same steps more coarsely."""

from __future__ import annotations

import numpy as np

from simadvisor.engines.physx.cooking.merging import merge
from simadvisor.engines.physx.cooking.rough import rough_pieces
from simadvisor.engines.physx.cooking.splitting import split
from simadvisor.engines.physx.cooking.voxels import voxelize
from simadvisor.scene.assets.model import Mesh

_MAX_HULLS = 2048  # This and the range of the error are the engine's own clamps.
_MIN_ERROR, _MAX_ERROR = 0.01, 25.0
_SPARE_PIECES = 48  # Pieces cut beyond the limit, for the merge to choose among.
_FEW_SPARE_PIECES, _FEW_VOXELS = 8, 100_000  # In a hurry.
_MOST_CUT = 304  # Merging takes time as the square of this. A mesh that needs more pieces is cut roughly.


def hull_limit(max_hulls: int) -> int:
    return min(max(max_hulls, 1), _MAX_HULLS)


def pieces_cut(max_hulls: int, hurry: bool) -> int:
    """Returns the most pieces that are cut on the way to so many hulls."""
    return min(hull_limit(max_hulls) + (_FEW_SPARE_PIECES if hurry else _SPARE_PIECES), _MOST_CUT)


def decompose(
    mesh: Mesh, max_hulls: int, voxel_resolution: int, error_percentage: float, hurry: bool = False
) -> list[np.ndarray]:
    """Returns, for each hull, points whose hull it is. In a `hurry` it takes under half the time."""
    limit = hull_limit(max_hulls)
    tolerance = min(_MAX_ERROR, max(_MIN_ERROR, error_percentage)) / 100
    voxels = voxelize(mesh, min(voxel_resolution, _FEW_VOXELS) if hurry else voxel_resolution)
    pieces = split(voxels.solid, tolerance, pieces_cut(limit, hurry))
    if len(pieces) == 1:
        return [mesh.vertices]
    if len(pieces) == _MOST_CUT < limit:
        return list(rough_pieces(mesh, limit))
    # The engine takes each voxel's centre for its lowest corner, so its hulls sit half a voxel high on each axis.
    return [voxels.origin + voxels.size * points for points in merge(pieces, limit)]
