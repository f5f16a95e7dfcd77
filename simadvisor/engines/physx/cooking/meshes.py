"""Rounding, measuring and naming the meshes that go in to be cooked."""

from __future__ import annotations

import hashlib

import numpy as np

from simadvisor.engines.physx.cooking.exact import decade, snapped
from simadvisor.scene.assets.model import Mesh

_STEP_SHARE = 1e-4  # Of its size: the step to which a mesh is rounded where every digit would count,
_LONGEST_STEP = 1e-5  # but no more than so many metres if it is collided as triangles.


def vertex_step(vertices: np.ndarray) -> float:
    """Returns a power of ten that is small beside the vertices' distance from the origin."""
    return _STEP_SHARE * float(decade(np.abs(vertices).max()))


def rounded(mesh: Mesh) -> Mesh:
    """Returns the mesh without the last digits of its vertices, which depend on its units and on the processor."""
    return Mesh(snapped(mesh.vertices, min(vertex_step(mesh.vertices), _LONGEST_STEP)), mesh.faces)


def areas(mesh: Mesh) -> np.ndarray:
    """Returns the area of each triangle."""
    a, b, c = (mesh.vertices[corner] for corner in mesh.faces.T)
    return np.linalg.norm(np.cross(b - a, c - a), axis=1) / 2


def cell_size(mesh: Mesh) -> float:
    """Returns the side of a typical cell, which is a square of two triangles."""
    return float(np.sqrt(2 * np.median(areas(mesh))))


def content_hash(mesh: Mesh, *settings: object) -> str:
    """Returns a name that is equal for equal meshes cooked with equal settings."""
    digest = hashlib.sha256(repr((len(mesh.vertices), settings)).encode())
    digest.update(mesh.vertices.astype(np.float32).tobytes())
    digest.update(mesh.faces.astype(np.int64).tobytes())
    return digest.hexdigest()[:20]
