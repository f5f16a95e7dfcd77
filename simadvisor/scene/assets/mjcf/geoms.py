"""MJCF's geoms: their shapes, the settings of their contacts, and MuJoCo's rules for which may touch, as filters."""

from __future__ import annotations

import math
import re
from dataclasses import replace
from itertools import combinations_with_replacement
from pathlib import PurePosixPath
from typing import NamedTuple
from xml.etree.ElementTree import Element

import numpy as np

from simadvisor.scene.assets import limits, poses, triangles, xml
from simadvisor.scene.assets.draft import Draft
from simadvisor.scene.assets.meshes import MeshFiles
from simadvisor.scene.assets.mjcf.document import Document, padded
from simadvisor.scene.assets.model import Mesh, Shape, ShapeKind

_PRIMITIVES: dict[str, ShapeKind] = {"sphere": "sphere", "capsule": "capsule", "cylinder": "cylinder", "box": "box"}
# Which number of `size` gives the half extent along x, y and z, where that is not one each.
_SIZE_BY_AXIS = {"sphere": (0, 0, 0), "capsule": (0, 0, 1), "cylinder": (0, 0, 1)}
_GRID = 64  # The points along each side of a height field whose own grid is in an image.
_RINGS = 8  # With as many points on each, an ellipsoid is a hull that the GPU accepts.

# Any other attribute of a geom is taken to be of its contacts, since MuJoCo keeps adding those.
_NOT_OF_CONTACT = (
    *("name", "class", "type", "size", "mesh", "hfield", "fitscale", "fromto", "pos", "quat", "axisangle", "euler"),
    *("xyaxes", "zaxis", "mass", "density", "shellinertia", "fluidshape", "fluidcoef", "group", "rgba", "material"),
)
_DEFAULTS = {
    **dict.fromkeys(("contype", "conaffinity", "solmix"), "1"),
    **dict.fromkeys(("priority", "margin", "gap"), "0"),
    **{"condim": "3", "friction": "1 0.005 0.0001", "solref": "0.02 1", "solimp": "0.9 0.95 0.001 0.5 2"},
}
_NUMBER = re.compile(r"(?<!\S)[-+]?(?:\d+(?:\.\d*)?|\.\d+)(?:[eE][-+]?\d+)?(?!\S)")


class Geoms:
    """Turns geoms into shapes."""

    def __init__(self, document: Document) -> None:
        self._document, self._files, self._draft = document, MeshFiles(document.finder, document.draft), document.draft
        self.assets = {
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
        extents = poses.triple([size[index] for index in _SIZE_BY_AXIS.get(kind, (0, 1, 2))])
        if not min(extents[:2] if kind == "capsule" else extents) > 0:
            raise self._draft.error(f"the `size` of the {kind} `{name}` is missing, too short or not positive.")
        if kind == "ellipsoid":
            return replace(shape, mesh=triangles.transformed(_ball(), np.diag(extents)), generated=True)
        return replace(shape, kind=_PRIMITIVES[kind], half_extents=extents)

    def _asset(self, tag: str, geom: Element, name: str) -> Element:
        if (tag, geom.get(tag, "")) not in self.assets:
            raise self._draft.error(f"geom `{name}` uses the {tag} `{geom.get(tag, '')}`, which is not in <asset>.")
        return self.assets[tag, geom.get(tag, "")]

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


class GeomMasks(NamedTuple):
    """One shape's geom and body by name, and its bit masks."""

    geom: str
    body: str
    contype: int
    conaffinity: int


def contact_settings(geom: Element) -> dict[str, str]:
    """Returns the attributes that govern a geom's contacts, with short lists padded. `geom` has its defaults."""
    return {key: padded(value, _DEFAULTS.get(key, "")) for key, value in geom.items() if key not in _NOT_OF_CONTACT}


def pairs_by_geom(root: Element) -> dict[str, list[str]]:
    """Returns the partner and the settings of each <pair> that names a geom."""
    found: dict[str, list[str]] = {}
    for pair in root.findall("contact/pair"):
        settings = sorted(item for item in pair.items() if item[0] not in ("name", "geom1", "geom2"))
        for end, other in (("geom1", "geom2"), ("geom2", "geom1")):
            if pair.get(end):
                found.setdefault(pair.attrib[end], []).append(f"{pair.get(other)} {settings}")
    return found


def material(geom: Element, pairs: list[str]) -> str:
    """Returns `Shape.material`, which is the same however the numbers are spelled or inherited."""

    def spelled(value: str) -> str:
        return _NUMBER.sub(lambda number: str(float(number[0])), value)

    settings = {key: spelled(value) for key, value in contact_settings(geom).items()}
    unusual = [f"{key}={value}" for key, value in settings.items() if value != spelled(_DEFAULTS.get(key, ""))]
    return ", ".join(sorted(unusual + pairs))


def add_filters(root: Element, colliders: list[GeomMasks], with_masks: bool, draft: Draft) -> None:
    """`colliders` has one entry for each shape. A <pair> touches whatever the bit masks and <exclude>s say."""
    by_geom = {collider.geom: shape for shape, collider in enumerate(colliders) if collider.geom}
    partners: dict[int, set[int]] = {}
    for pair in root.findall("contact/pair"):
        first, second = (by_geom.get(pair.get(end, "")) for end in ("geom1", "geom2"))
        if first is not None and second is not None:
            partners.setdefault(first, set()).add(second)
            partners.setdefault(second, set()).add(first)

    def apart(these: set[int], those: set[int]) -> list[tuple[set[int], set[int]]]:
        paired = {shape for shape in these & partners.keys() if partners[shape] & those}
        return [(these - paired, those), *(({shape}, those - partners[shape]) for shape in sorted(paired))]

    by_masks: dict[tuple[int, int], set[int]] = {}
    by_body: dict[str, set[int]] = {}
    for shape, collider in enumerate(colliders):
        by_masks.setdefault((collider.contype, collider.conaffinity), set()).add(shape)
        by_body.setdefault(collider.body, set()).add(shape)
    for exclude in root.findall("contact/exclude"):
        draft.add_filters(apart(*(by_body.get(exclude.get(end, ""), set()) for end in ("body1", "body2"))))
    limits.check(len(by_masks), limits.COLLISION_GROUPS, "combinations of `contype` and `conaffinity`", draft.path)
    draft.add_filters(
        sides
        for one, other in combinations_with_replacement(by_masks, 2)
        if with_masks and not (one[0] & other[1] or other[0] & one[1])
        for sides in apart(by_masks[one], by_masks[other])
    )
