"""Reads a mesh file, alone or as a robot's collider."""

from __future__ import annotations

from pathlib import Path

import numpy as np

from simadvisor.assets import poses, triangles
from simadvisor.assets.draft import Draft
from simadvisor.assets.finder import Finder
from simadvisor.assets.formats import MESH_SUFFIXES, first_bytes
from simadvisor.assets.meshes.collada import read_collada
from simadvisor.assets.meshes.library import is_blank_stl, read_glb, read_ply, read_stl
from simadvisor.assets.meshes.obj import read_obj
from simadvisor.assets.model import Asset, Body, Mesh, Shape


def read_mesh(path: Path, upright: bool = False) -> Mesh:
    """Robot files ignore a mesh's own up axis; `upright` turns it to Z."""
    first_bytes(path)
    suffix = path.suffix.lower()
    if suffix in (".dae", ".glb"):
        return (read_collada if suffix == ".dae" else read_glb)(path, upright)
    return {".stl": read_stl, ".obj": read_obj, ".ply": read_ply}[suffix](path)


def read_lone_mesh(path: Path) -> Asset:
    """Returns one free body with one convex hull."""
    draft = Draft(path)
    body = draft.add_body(Body(path.stem))
    draft.add_shape(Shape(path.stem, body, "mesh", mesh=read_mesh(path, True), also_visual=True, file=str(path)))
    return draft.finish()


class MeshFiles:
    """The collision meshes of one robot. Each file is read once, and links that use it alike share the mesh."""

    def __init__(self, finder: Finder, draft: Draft) -> None:
        self._finder, self._draft = finder, draft
        self._found: dict[tuple[str, Path | None], Path | None] = {}
        self._files: dict[Path, Mesh] = {}
        self._scaled: dict[tuple[Path, tuple[float, ...]], Mesh] = {}

    def has_objects(self, reference: str) -> bool:
        """Whether a mesh file is at hand and holds several objects."""
        path = self._finder.find(reference, self._draft.path)
        return path is not None and path.suffix.lower() in (".obj", ".dae") and bool(self._read(path).objects)

    def get(self, reference: str, scale: poses.Vector, where: str, home: Path | None = None) -> tuple[Mesh, str] | None:
        """Returns the scaled mesh and its file, or makes a note that the link `where` lacks a collider.

        `home` is the included file that names the mesh, if the robot's own does not.
        """
        if (reference, home) not in self._found:
            found = self._finder.find(reference, self._draft.path)
            self._found[reference, home] = found or (self._finder.find(reference, home) if home else None)
        path = self._found[reference, home]
        if path is None:
            self._draft.missing_shapes += 1
            self._draft.note_missing(reference, where)
            return None
        if path.suffix.lower() not in MESH_SUFFIXES:
            message = f"`{where}` takes collision geometry from `{reference}`, whose format is not read."
            self._draft.skip_shape(message, "Convert it to STL, OBJ, DAE, PLY or GLB.", where)
            return None
        if is_blank_stl(path):
            message = f"`{where}` takes collision geometry from `{reference}`, which holds no triangles."
            self._draft.skip_shape(message, "Export the mesh again, or remove the collider.", where)
            return None
        self._draft.check_numbers(where, scale)
        key = path, tuple(scale)
        if key not in self._scaled:
            self._scaled[key] = triangles.transformed(self._read(path), np.diag(scale))
        return self._scaled[key], str(path)

    def _read(self, path: Path) -> Mesh:
        if path not in self._files:
            self._files[path] = read_mesh(path)
        return self._files[path]
