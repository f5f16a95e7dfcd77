"""Triangle meshes: checked ones from polygons, grids, and their joining, splitting and measuring."""

from __future__ import annotations

from typing import Iterable

import numpy as np

from simadvisor.errors import AdvisorError
from simadvisor.scene.assets import limits
from simadvisor.scene.assets.model import Mesh


def from_polygons(points: np.ndarray, counts: np.ndarray, corners: np.ndarray, what: str) -> Mesh:
    """Returns a mesh in which each polygon of n corners is a fan of n - 2 triangles.

    Args:
        points: (n, 3) coordinates.
        counts: The number of corners of each polygon.
        corners: The index of each corner's point, one polygon after another.
        what: Names the mesh in an error.
    """
    counts, corners = np.asarray(counts, dtype=np.int64), np.asarray(corners, dtype=np.int64)
    if counts.ndim != 1 or corners.ndim != 1 or ((counts < 0) | (counts > len(corners))).any():
        raise AdvisorError(f"{what}: its faces are malformed.")
    if counts.sum() != len(corners):
        raise AdvisorError(f"{what}: its faces have {counts.sum():,} corners, but {len(corners):,} are given.")
    fans = np.maximum(counts - 2, 0)
    check_count(int(fans.sum()), what)
    first = np.repeat(np.cumsum(counts) - counts, fans)
    step = np.arange(len(first)) - np.repeat(np.cumsum(fans) - fans, fans)
    return checked(points, corners[np.stack([first, first + step + 1, first + step + 2], axis=1)], what)


def checked(points: np.ndarray, faces: np.ndarray, what: str) -> Mesh:
    """Returns a mesh whose indices and coordinates can be trusted."""
    points, faces = np.asarray(points, dtype=float), np.asarray(faces, dtype=np.int64).reshape(-1, 3)
    check_count(len(faces), what)
    if not len(faces):
        raise AdvisorError(f"{what}: holds no triangles.")
    if points.ndim != 2 or points.shape[1] != 3 or faces.min() < 0 or faces.max() >= len(points):
        raise AdvisorError(f"{what}: a face names a vertex that does not exist.")
    if not np.isfinite(points).all():
        raise AdvisorError(f"{what}: a vertex is NaN or infinite.")
    return Mesh(points, faces)


def check_count(triangles: float, what: str) -> None:
    limits.check(triangles, limits.TRIANGLES, "collision triangles", what)


def transformed(mesh: Mesh, matrix: np.ndarray) -> Mesh:
    """Returns `mesh` under a 3x3 or 4x4 matrix. A mirrored mesh is rewound, so that its faces still point out."""
    if np.allclose(matrix, np.eye(len(matrix)), rtol=0, atol=1e-7):
        return mesh
    vertices = mesh.vertices @ matrix[:3, :3].T + (matrix[:3, 3] if len(matrix) == 4 else 0.0)
    faces = mesh.faces[:, ::-1].copy() if np.linalg.det(matrix[:3, :3]) < 0 else mesh.faces
    return Mesh(vertices, faces, mesh.objects)


def joined(meshes: list[Mesh], what: str) -> Mesh:
    """Returns the objects of one file as one mesh."""
    if not meshes:
        raise AdvisorError(f"{what}: holds no triangles.")
    starts = np.cumsum([0] + [len(mesh.vertices) for mesh in meshes])
    faces = [mesh.faces + start for mesh, start in zip(meshes, starts)]
    whole = checked(np.concatenate([mesh.vertices for mesh in meshes]), np.concatenate(faces), what)
    return with_objects(whole, np.cumsum([len(part) for part in faces]).tolist())


def with_objects(mesh: Mesh, starts: Iterable[int]) -> Mesh:
    """Returns the mesh marked as holding objects that begin at these faces. Empty objects are dropped."""
    return Mesh(mesh.vertices, mesh.faces, tuple(sorted({start for start in starts if 0 < start < len(mesh.faces)})))


def split(mesh: Mesh) -> list[Mesh]:
    """Returns each of the mesh's objects."""
    return [compact(mesh.vertices, faces) for faces in np.split(mesh.faces, mesh.objects)] if mesh.objects else [mesh]


def compact(vertices: np.ndarray, faces: np.ndarray) -> Mesh:
    """Returns a mesh with only the vertices that these faces use."""
    used, faces = np.unique(faces, return_inverse=True)
    return Mesh(vertices[used], faces.reshape(-1, 3))


def areas(mesh: Mesh) -> np.ndarray:
    a, b, c = (mesh.vertices[corner] for corner in mesh.faces.T)
    return np.linalg.norm(np.cross(b - a, c - a), axis=1) / 2


def cell_size(mesh: Mesh) -> float:
    """Returns the side of a typical cell, which is a square of two triangles."""
    return float(np.sqrt(2 * np.median(areas(mesh))))


def grid(x: np.ndarray, y: np.ndarray, z: np.ndarray) -> Mesh:
    """Returns two triangles for each cell. They face up if x grows with the first index, and y with the second."""
    index = np.arange(x.size).reshape(x.shape)
    a, b, c, d = (corner.ravel() for corner in (index[:-1, :-1], index[1:, :-1], index[1:, 1:], index[:-1, 1:]))
    faces = np.concatenate([np.column_stack([a, b, c]), np.column_stack([a, c, d])])
    return Mesh(np.column_stack([x.ravel(), y.ravel(), z.ravel()]), faces)
