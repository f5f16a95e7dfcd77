"""Turns MJCF geoms into shapes."""

from __future__ import annotations

import math
from dataclasses import replace
from pathlib import PurePosixPath
from xml.etree.ElementTree import Element

import numpy as np

from simadvisor.scene.assets import poses, triangles, xml
from simadvisor.scene.assets.draft import Draft
from simadvisor.scene.assets.meshes import MeshFiles
from simadvisor.scene.assets.mjcf.document import Document
from simadvisor.scene.assets.model import Mesh, Shape, ShapeKind

_PRIMITIVES: dict[str, ShapeKind] = {"sphere": "sphere", "capsule": "capsule", "cylinder": "cylinder", "box": "box"}
_GRID = 64  # The points along each side of a height field whose own grid is in an image.
_RINGS = 8  # With as many points on each, an ellipsoid is a hull that the GPU accepts.


class Geoms:
    def __init__(self, document: Document, files: MeshFiles, draft: Draft) -> None:
        self._document, self._files, self._draft = document, files, draft
        self._assets = {
            (asset.tag, asset.get("name") or PurePosixPath(asset.get("file", "").replace("\\", "/")).stem): asset
            for asset in document.root.findall("asset/*")
        }

    def read(self, geom: Element, name: str, body: int, frame: np.ndarray) -> Shape | None:
        """Returns None, and makes a note, if the geom's mesh is out of reach. `geom` has its defaults filled in."""
        what, kind = f"{self._draft.path}: geom `{name}`", geom.get("type", "sphere")
        size = xml.numbers(geom, "size", (0, 0, 0), what, least=1)
        shape = Shape(name, body, "mesh", frame @ self._document.pose(geom, what))
        if kind == "plane":
            return replace(shape, kind="plane")
        if kind == "hfield":
            return self._height_field(shape, self._asset("hfield", geom, name), what)
        if kind not in (*_PRIMITIVES, "ellipsoid", "mesh", "sdf"):
            raise self._draft.error(f"geom `{name}` has the unknown type `{kind}`.")
        if kind in ("mesh", "sdf") or geom.get("mesh"):
            meshed = self._mesh(shape, self._asset("mesh", geom, name), what)
            if meshed is None or meshed.mesh is None or kind in ("mesh", "sdf"):
                return meshed and replace(meshed, approximation="sdf" if kind == "sdf" else "convex_hull")
            shape, size = _fitted(shape, meshed.mesh, kind)
        elif geom.get("fromto"):
            start, end = np.reshape(xml.numbers(geom, "fromto", [0] * 6, what), (2, 3))
            shape = replace(shape, pose=frame @ poses.translation((start + end) / 2) @ poses.z_onto(start - end))
            half = float(np.linalg.norm(end - start)) / 2
            size = (size[0], half, 0.0) if kind in ("capsule", "cylinder") else (size[0], size[0], half)
        half_extents = {"sphere": (0, 0, 0), "capsule": (0, 0, 1), "cylinder": (0, 0, 1)}.get(kind, (0, 1, 2))
        extents = poses.triple([size[index] for index in half_extents])
        if not min(extents[:2] if kind == "capsule" else extents) > 0:
            raise self._draft.error(f"the `size` of the {kind} `{name}` is missing, too short or not positive.")
        if kind == "ellipsoid":
            return replace(shape, mesh=triangles.transformed(_ball(), np.diag(extents)), generated=True)
        return replace(shape, kind=_PRIMITIVES[kind], half_extents=extents)

    def _asset(self, tag: str, geom: Element, name: str) -> Element:
        if (tag, geom.get(tag, "")) not in self._assets:
            raise self._draft.error(f"geom `{name}` uses the {tag} `{geom.get(tag, '')}`, which is not in <asset>.")
        return self._assets[tag, geom.get(tag, "")]

    def _mesh(self, shape: Shape, asset: Element, what: str) -> Shape | None:
        settings = self._document.with_defaults(asset)
        scale = xml.numbers(settings, "scale", (1, 1, 1), what)
        link = self._draft.bodies[shape.body].name
        if asset.get("file"):
            reference, home = self._document.file_of(asset)
            found = self._files.get(reference, (1, 1, 1) if _is_shifted(asset) else scale, link, home)
            if found is None:
                return None
            mesh, shape = found[0], replace(shape, file=found[1])
        elif asset.get("vertex"):
            points = _rows(asset, "vertex", what)
            # Without faces the mesh is its points' hull, and any triangles that use them all will do.
            faces = _rows(asset, "face", what) if asset.get("face") else np.arange(len(points) - 2)[:, None] + [0, 1, 2]
            mesh, shape = triangles.checked(points, faces, what), replace(shape, generated=not asset.get("face"))
        else:
            message = f"The mesh of `{shape.name}` is made by MuJoCo itself, and is left out."
            self._draft.skip_shape(message, "Save it as a mesh file.", link)
            return None
        if _is_shifted(asset) or not asset.get("file"):
            origin = poses.translation(xml.numbers(asset, "refpos", (0, 0, 0), what))
            origin = origin @ poses.from_quaternion(xml.numbers(asset, "refquat", (1, 0, 0, 0), what))
            mesh = triangles.transformed(mesh, np.diag([*scale, 1.0]) @ poses.inverse(origin))
        return replace(shape, mesh=mesh)

    def _height_field(self, shape: Shape, asset: Element, what: str) -> Shape:
        half_x, half_y, top, _ = xml.numbers(asset, "size", [math.nan] * 4, what)
        rows, columns = (xml.number(asset, side, _GRID, what) for side in ("nrow", "ncol"))
        if not (rows >= 2 and columns >= 2):
            raise self._draft.error(f"the height field of `{shape.name}` needs at least 2 rows and 2 columns.")
        triangles.check_count(2 * rows * columns, what)
        heights = np.zeros((int(rows), int(columns)))
        if asset.get("elevation"):
            heights = np.reshape(xml.numbers(asset, "elevation", [0] * heights.size, what), heights.shape)[::-1]
            heights = (heights - heights.min()) / (np.ptp(heights) or 1.0) * top
        else:
            self._draft.note("assumed", f"The height field `{shape.name}` is taken to be level.", where=shape.name)
        x, y = np.meshgrid(np.linspace(-half_x, half_x, int(columns)), np.linspace(-half_y, half_y, int(rows)))
        return replace(shape, kind="height_field", mesh=_sheet(x, y, heights), approximation="none", generated=True)


def _is_shifted(asset: Element) -> bool:
    return bool(asset.get("refpos") or asset.get("refquat"))


def _rows(element: Element, name: str, what: str) -> np.ndarray:
    count = len(element.get(name, "").split()) // 3
    return np.reshape(xml.numbers(element, name, [0] * (3 * max(count, 1)), what), (-1, 3))


def _fitted(shape: Shape, mesh: Mesh, kind: str) -> tuple[Shape, tuple[float, ...]]:
    """A primitive that names a mesh takes its size from it: here, from its bounding box."""
    low, high = mesh.vertices.min(axis=0), mesh.vertices.max(axis=0)
    half, pose = (high - low) / 2, shape.pose @ poses.translation((low + high) / 2)
    if kind in ("box", "ellipsoid"):
        return replace(shape, pose=pose), tuple(half)
    _, radius, length = np.sort(half)
    size = {"sphere": (length,), "capsule": (radius, length - radius)}.get(kind, (radius, length))
    return replace(shape, pose=pose @ poses.z_onto(np.eye(3)[half.argmax()])), size


def _ball() -> Mesh:
    around, up = np.meshgrid(np.linspace(0, 2 * np.pi, _RINGS + 1), np.linspace(-np.pi / 2, np.pi / 2, _RINGS - 1))
    return _sheet(np.cos(up) * np.cos(around), np.cos(up) * np.sin(around), np.sin(up))


def _sheet(x: np.ndarray, y: np.ndarray, z: np.ndarray) -> Mesh:
    """Returns two triangles for each cell of a grid of points."""
    index = np.arange(x.size).reshape(x.shape)
    a, b, c, d = (corner.ravel() for corner in (index[:-1, :-1], index[:-1, 1:], index[1:, 1:], index[1:, :-1]))
    faces = np.concatenate([np.column_stack([a, b, c]), np.column_stack([a, c, d])])
    return Mesh(np.column_stack([x.ravel(), y.ravel(), z.ravel()]), faces)
