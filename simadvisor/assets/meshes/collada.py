"""Reads the triangles of a COLLADA scene. trimesh would need pycollada, which few installs have."""

from __future__ import annotations

from pathlib import Path
from xml.etree.ElementTree import Element

import numpy as np

from simadvisor.assets import limits, poses, triangles, xml
from simadvisor.assets.model import Mesh
from simadvisor.errors import AdvisorError

_POLYGONS = ("triangles", "polylist", "polygons", "trifans", "tristrips")


def read_collada(path: Path, upright: bool) -> Mesh:
    """Returns the scene in metres. Its up axis is turned to Z only if `upright`."""
    root = xml.parse(path, limits.MESH_BYTES)
    if root.tag != "COLLADA":
        raise AdvisorError(f"{path}: not a COLLADA file: its root element is <{root.tag}>.")
    metres = xml.number(root.find("asset/unit"), "meter", 1.0, str(path))
    origin = np.diag([metres, metres, metres, 1.0])
    if upright:
        up = {"X_UP": poses.X, "Z_UP": poses.Z}.get(root.findtext("asset/up_axis", "").strip(), poses.Y)
        origin = poses.inverse(poses.z_onto(up)) @ origin
    try:
        return triangles.joined(_Document(path, root).placed_meshes(origin), str(path))
    except (ValueError, KeyError, IndexError, OverflowError) as error:
        raise AdvisorError(f"{path}: its COLLADA geometry is malformed ({str(error)[:80]}).") from error


class _Document:
    def __init__(self, path: Path, root: Element) -> None:
        self._path, self._root = path, root
        self._by_url = {f"#{element.get('id')}": element for element in root.iter() if element.get("id")}
        self._meshes: dict[Element, list[Mesh]] = {}

    def placed_meshes(self, origin: np.ndarray) -> list[Mesh]:
        chosen = self._root.find("scene/instance_visual_scene")
        scene = self._root.find(".//visual_scene") if chosen is None else self._by_url[chosen.attrib["url"]]
        if scene is None:
            meshes = [mesh for geometry in self._root.iter("geometry") for mesh in self._geometry(geometry)]
            return [triangles.transformed(mesh, origin) for mesh in meshes]
        placed, pending = [], [(scene, origin, 0)]
        visited = total = 0
        while pending:
            node, affine, depth = pending.pop()
            visited += 1 + len(node)
            if depth > limits.NESTING or visited > limits.MESH_NODES:
                raise AdvisorError(
                    f"{self._path}: its nodes form a loop or are over the limit of {limits.MESH_NODES:,}."
                )
            for child in node:
                affine = (
                    affine @ _transform(child) if child.tag in ("matrix", "translate", "rotate", "scale") else affine
                )
            for child in node:
                if child.tag == "instance_geometry":
                    for mesh in self._geometry(self._by_url[child.attrib["url"]]):
                        total += max(len(mesh.faces), len(mesh.vertices) // 3)
                        triangles.check_count(total, str(self._path))
                        placed.append(triangles.transformed(mesh, affine))
                elif child.tag in ("node", "instance_node"):
                    pending.append(
                        (child if child.tag == "node" else self._by_url[child.attrib["url"]], affine, depth + 1)
                    )
        return placed

    def _geometry(self, geometry: Element) -> list[Mesh]:
        """Returns its one mesh, or none if it has no polygons."""
        if geometry not in self._meshes:
            lists = [part for part in geometry.findall("mesh/*") if part.tag in _POLYGONS]
            parts = [self._part(part) for part in lists if part.findtext("p", "").strip()]
            triangles.check_count(sum(len(part.vertices) for part in parts) // 3, str(self._path))
            self._meshes[geometry] = [triangles.joined(parts, str(self._path))] if parts else []
        return self._meshes[geometry]

    def _part(self, part: Element) -> Mesh:
        """Each corner has one index for each offset; only that of the position matters."""
        inputs = {entry.get("semantic"): entry for entry in part.findall("input")}
        width = 1 + max(int(entry.get("offset", 0)) for entry in part.findall("input"))
        offset = int(inputs["VERTEX"].get("offset", 0))
        runs = [_array(run.text, np.int64)[offset::width] for run in part.findall("p")]
        if part.tag == "tristrips":
            runs = [np.stack([run[:-2], run[1:-1], run[2:]], axis=1).ravel() for run in runs]
        corners = np.concatenate(runs)
        if part.tag == "polylist":
            counts = _array(part.findtext("vcount"), np.int64)
        elif part.tag in ("polygons", "trifans"):
            counts = np.array([len(run) for run in runs])
        else:
            counts = np.full(len(corners) // 3, 3)
        return triangles.from_polygons(self._points(inputs["VERTEX"]), counts, corners, str(self._path))

    def _points(self, vertex: Element) -> np.ndarray:
        inputs = {entry.get("semantic"): entry for entry in self._by_url[vertex.attrib["source"]].findall("input")}
        source = self._by_url[inputs["POSITION"].attrib["source"]]
        accessor = source.find("technique_common/accessor")
        stride = 3 if accessor is None else int(accessor.get("stride", 3))
        return _array(source.findtext("float_array"), float).reshape(-1, stride)[:, :3]


def _transform(element: Element) -> np.ndarray:
    values = _array(element.text, float)
    if element.tag == "matrix":
        return values.reshape(4, 4)
    if element.tag == "rotate":
        return poses.about(values[:3], np.radians(values[3]))
    return poses.translation(values) if element.tag == "translate" else np.diag([*values.reshape(3), 1.0])


def _array(text: str | None, dtype: type) -> np.ndarray:
    # Exporters on some systems write a decimal comma.
    return np.array((text or "").replace(",", ".").split(), dtype=dtype)
