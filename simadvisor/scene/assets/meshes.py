"""Reads a mesh file, alone or as a robot's collider.

trimesh parses PLY, GLB and text STL. Its other readers would change results: that of OBJ splits objects differently
from one release to the next and misreads negative indices, that of COLLADA ignores the unit and makes an object of each
material, and that of binary STL refuses a file with padding at its end.
"""

from __future__ import annotations

import functools
import io
import json
import logging
import re
import struct
from array import array
from pathlib import Path
from xml.etree.ElementTree import Element

import numpy as np

from simadvisor.errors import AdvisorError
from simadvisor.scene.assets import limits, poses, triangles, xml
from simadvisor.scene.assets.draft import Draft
from simadvisor.scene.assets.finder import Finder
from simadvisor.scene.assets.formats import MESH_SUFFIXES, as_text, first_bytes
from simadvisor.scene.assets.model import Asset, Body, Mesh, Shape
from simadvisor.support.files import read_bytes

_STL_HEADER = 84  # Bytes. The last four count the triangles.
_STL_TRIANGLE = np.dtype([("normal", "<f4", 3), ("corners", "<f4", 9), ("spare", "<u2")])
_GLB_COMPRESSIONS = ("KHR_draco_mesh_compression", "EXT_meshopt_compression")
_COLLADA_POLYGONS = ("triangles", "polylist", "polygons", "trifans", "tristrips")
_COLLADA_TRANSFORMS = ("matrix", "translate", "rotate", "scale")


def read_mesh(path: Path, upright: bool = False) -> Mesh:
    """Returns all of a file's objects as one mesh. Robot files ignore a mesh's own up axis; `upright` turns it to Z."""
    first_bytes(path)
    suffix = path.suffix.lower()
    if suffix == ".dae":
        return _read_collada(path, upright)
    reader = {".stl": _read_stl, ".obj": _read_obj, ".ply": _read_ply, ".glb": _read_glb}[suffix]
    mesh = reader(path, read_bytes(path, limits.MESH_BYTES))
    if upright and suffix == ".glb":  # glTF is Y up.
        return triangles.transformed(mesh, poses.about(poses.X, np.pi / 2))
    return mesh


def read_lone_mesh(path: Path) -> Asset:
    """Returns one free body with one convex hull."""
    draft = Draft(path)
    body, mesh = draft.add_body(Body(path.stem)), read_mesh(path, upright=True)
    draft.add_shape(Shape(path.stem, body, "mesh", mesh=mesh, also_visual=True, file=str(path)))
    return draft.finish()


class MeshFiles:
    """The collision meshes of one robot. Each file is read once, and links that use it alike share the mesh."""

    def __init__(self, finder: Finder, draft: Draft) -> None:
        self._draft, cached = draft, functools.lru_cache(None)
        self._find, self._read = cached(finder.find), cached(read_mesh)
        self._scaled = cached(lambda path, *scale: triangles.transformed(self._read(path), np.diag(scale)))

    def has_objects(self, reference: str) -> bool:
        """Whether a mesh file is at hand and holds several objects."""
        path = self._find(reference, self._draft.path)
        return path is not None and path.suffix.lower() in (".obj", ".dae") and bool(self._read(path).objects)

    def get(self, reference: str, scale: poses.Vector, where: str, home: Path | None = None) -> tuple[Mesh, str] | None:
        """Returns the scaled mesh and its file, or makes a note that the link `where` lacks a collider.

        `home` is the included file that names the mesh, if the robot's own does not.
        """
        path = self._find(reference, self._draft.path) or (self._find(reference, home) if home else None)
        if path is None:
            self._draft.missing_shapes += 1
            self._draft.note_missing(reference, where)
            return None
        if path.suffix.lower() not in MESH_SUFFIXES:
            fault, remedy = "whose format is not read", "Convert it to STL, OBJ, DAE, PLY or GLB."
        elif _is_blank_stl(path):
            fault, remedy = "which holds no triangles", "Export the mesh again, or remove the collider."
        else:
            self._draft.check_numbers(where, scale)
            return self._scaled(path, *scale), str(path)
        self._draft.skip_shape(f"`{where}` takes collision geometry from `{reference}`, {fault}.", remedy, where)
        return None


def _read_obj(path: Path, data: bytes) -> Mesh:
    coordinates, counts, corners = array("d"), array("q"), array("q")
    starts = set()
    for line in as_text(data).replace("\\\n", " ").split("\n"):
        words = line.partition("#")[0].split()
        try:
            if words[:1] == ["v"]:
                coordinates.extend((float(words[1]), float(words[2]), float(words[3])))
            elif words[:1] == ["f"]:
                indices = [int(word.partition("/")[0]) for word in words[1:]]
                # Indices start at 1, and a negative one counts back from the latest vertex.
                corners.extend([index - 1 if index >= 0 else index + len(coordinates) // 3 for index in indices])
                counts.append(len(indices))
                if len(indices) < 3:
                    raise IndexError
            elif words[:1] in (["o"], ["g"]):
                starts.add(len(corners) - 2 * len(counts))  # The triangles so far.
        except (ValueError, IndexError, OverflowError) as error:
            raise AdvisorError(f"{path}: the line `{line[:80]}` is cut short or is not OBJ.") from error
    if not counts:
        raise AdvisorError(f"{path}: holds no triangles, or is not OBJ in ASCII or UTF-8.")
    mesh = triangles.from_polygons(np.reshape(coordinates, (-1, 3)), np.array(counts), np.array(corners), str(path))
    return triangles.with_objects(mesh, starts)


def _read_stl(path: Path, data: bytes) -> Mesh:
    """A binary file may begin with `solid` too, so its length is what tells the two forms apart."""
    count = int.from_bytes(data[_STL_HEADER - 4 : _STL_HEADER], "little")
    size = _STL_HEADER + _STL_TRIANGLE.itemsize * count
    text = b"" if size == len(data) else as_text(data).encode("ascii", errors="replace").lower().strip()
    if text.startswith(b"solid") and b"\0" not in text:
        if b"endsolid" not in text.rpartition(b"endfacet")[2]:
            raise AdvisorError(f"{path}: is cut short: its `endsolid` line is missing.")
        # trimesh is misled by some solids' names.
        nameless = re.sub(rb"(?m)^[ \t]*(solid|endsolid)\b.*", rb"\1", text)
        return _through_trimesh(path, nameless, least=text.count(b"endfacet"))
    if size > len(data):
        raise AdvisorError(f"{path}: is cut short, or is not an STL file in binary, ASCII or UTF-8.")
    triangles.check_count(count, str(path))
    corners = np.frombuffer(data, _STL_TRIANGLE, count, _STL_HEADER)["corners"].reshape(-1, 3)
    return triangles.checked(corners, np.arange(3 * count), str(path))


def _is_blank_stl(path: Path) -> bool:
    """Whether a file is the bare header that SolidWorks' URDF exporter writes for a link with no geometry."""
    if path.suffix.lower() != ".stl" or path.stat().st_size not in (_STL_HEADER - 4, _STL_HEADER):
        return False
    return not any(read_bytes(path, _STL_HEADER)[_STL_HEADER - 4 :])


def _read_ply(path: Path, data: bytes) -> Mesh:
    if b"format binary" not in data[:1000]:
        data = as_text(data).encode("ascii", errors="replace")
    header, end, body = data.partition(b"end_header")
    counts = {name: int(count) for name, count in re.findall(rb"element\s+(\w+)\s+(\d{1,18})", header)}
    if not header.startswith(b"ply") or not end or sum(counts.values()) > len(body):
        raise AdvisorError(f"{path}: is cut short, or is not a PLY file in binary, ASCII or UTF-8.")
    # Without its comments, a file names no texture for trimesh to look for.
    header = re.sub(rb"(?m)^comment.*\n", b"", header)
    return _through_trimesh(path, header + end + body, least=counts.get(b"face", 0))


def _read_glb(path: Path, data: bytes) -> Mesh:
    try:
        magic, _, size, length = struct.unpack_from("<4sIII", data)
        if magic != b"glTF" or size > len(data):
            raise ValueError
        tree = json.loads(data[20 : 20 + length])
        elements = sum(abs(accessor["count"]) for accessor in tree.get("accessors", ()))
        nodes = len(tree.get("nodes", ()))
        compressed = any(name in _GLB_COMPRESSIONS for name in tree.get("extensionsRequired", ()))
    except (struct.error, ValueError, TypeError, KeyError, AttributeError, RecursionError) as error:
        raise AdvisorError(f"{path}: is cut short, or is not a GLB file.") from error
    if compressed:
        raise AdvisorError(f"{path}: its meshes are compressed. Export it again without Draco or meshopt.")
    if elements > len(data) or nodes > limits.MESH_NODES:
        raise AdvisorError(f"{path}: declares more data than it holds, or over {limits.MESH_NODES:,} nodes.")
    return _through_trimesh(path, data, least=0)


def _through_trimesh(path: Path, data: bytes, least: int) -> Mesh:
    """Returns all objects as one mesh, which must have the `least` triangles that the file promises."""
    import trimesh  # It takes most of a second.

    kind = path.suffix.lower()[1:]
    # Old versions log a traceback for want of Pillow, and it would land in the job's log.
    log = logging.getLogger("trimesh")
    was_disabled, log.disabled = log.disabled, True
    try:
        scene = trimesh.load(io.BytesIO(data), file_type=kind, force="scene", process=False, skip_materials=True)
        nodes = [scene.graph[name] for name in scene.graph.nodes_geometry]
        parts = [(affine, scene.geometry[name]) for affine, name in nodes]
        parts = [(affine, part) for affine, part in parts if len(getattr(part, "faces", ()))]
    except Exception as error:  # trimesh lets any kind out of its parsers.
        raise AdvisorError(f"{path}: not a readable {kind.upper()} file ({str(error)[:80]}).") from error
    finally:
        log.disabled = was_disabled
    triangles.check_count(sum(max(len(part.faces), len(part.vertices) // 3) for _, part in parts), str(path))
    meshes = [triangles.transformed(triangles.checked(part.vertices, part.faces, str(path)), at) for at, part in parts]
    mesh = triangles.joined(meshes, str(path))
    if len(mesh.faces) < least:
        raise AdvisorError(f"{path}: is cut short: it holds {len(mesh.faces):,} of its {least:,} faces.")
    return mesh


def _read_collada(path: Path, upright: bool) -> Mesh:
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
        return triangles.joined(_Collada(path, root).placed_meshes(origin), str(path))
    except (ValueError, KeyError, IndexError, OverflowError) as error:
        raise AdvisorError(f"{path}: its COLLADA geometry is malformed ({str(error)[:80]}).") from error


class _Collada:
    """The geometries of a COLLADA file, and the nodes that place them."""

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
            limits.check(depth, limits.NESTING, "levels of nodes, which may form a loop", self._path)
            limits.check(visited, limits.MESH_NODES, "nodes", self._path)
            for child in node:
                if child.tag in _COLLADA_TRANSFORMS:
                    affine = affine @ _transform(child)
            for child in node:
                if child.tag == "instance_geometry":
                    for mesh in self._geometry(self._by_url[child.attrib["url"]]):
                        total += max(len(mesh.faces), len(mesh.vertices) // 3)
                        triangles.check_count(total, str(self._path))
                        placed.append(triangles.transformed(mesh, affine))
                elif child.tag in ("node", "instance_node"):
                    below = child if child.tag == "node" else self._by_url[child.attrib["url"]]
                    pending.append((below, affine, depth + 1))
        return placed

    def _geometry(self, geometry: Element) -> list[Mesh]:
        """Returns its one mesh, or none if it has no polygons."""
        if geometry not in self._meshes:
            lists = [part for part in geometry.findall("mesh/*") if part.tag in _COLLADA_POLYGONS]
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
