"""Reads STL, PLY and GLB, after the checks that trimesh leaves out. Binary STL is too plain to be worth its import."""

from __future__ import annotations

import io
import json
import logging
import re
import struct
from pathlib import Path

import numpy as np

from simadvisor.assets import limits, poses, triangles
from simadvisor.assets.model import Mesh
from simadvisor.errors import AdvisorError
from simadvisor.support.files import encoding_of, read_bytes

_STL_HEADER, _STL_TRIANGLE = 84, 50
_STL_RECORD = np.dtype([("normal", "<f4", 3), ("corners", "<f4", 9), ("spare", "<u2")])
_COMPRESSED = ("KHR_draco_mesh_compression", "EXT_meshopt_compression")


def read_stl(path: Path) -> Mesh:
    """A binary file may begin with `solid` too, so its length is what tells the two forms apart."""
    data = read_bytes(path, limits.MESH_BYTES)
    count = int.from_bytes(data[_STL_HEADER - 4 : _STL_HEADER], "little")
    size = _STL_HEADER + _STL_TRIANGLE * count
    text = b"" if size == len(data) else _plain_text(data).lower().strip()
    if text.startswith(b"solid") and b"\0" not in text:
        if b"endsolid" not in text.rpartition(b"endfacet")[2]:
            raise AdvisorError(f"{path}: is cut short: its `endsolid` line is missing.")
        # trimesh is misled by some solids' names.
        return _load(path, re.sub(rb"(?m)^[ \t]*(solid|endsolid)\b.*", rb"\1", text), text.count(b"endfacet"))
    if size > len(data):
        raise AdvisorError(f"{path}: is cut short, or is not an STL file.")
    triangles.check_count(count, str(path))
    corners = np.frombuffer(data, _STL_RECORD, count, _STL_HEADER)["corners"].reshape(-1, 3)
    return triangles.checked(corners, np.arange(3 * count), str(path))


def is_blank_stl(path: Path) -> bool:
    """Whether a file is the bare header that SolidWorks' URDF exporter writes for a link with no geometry."""
    if path.suffix.lower() != ".stl" or path.stat().st_size not in (_STL_HEADER - 4, _STL_HEADER):
        return False
    return not any(read_bytes(path, _STL_HEADER)[_STL_HEADER - 4 :])


def read_ply(path: Path) -> Mesh:
    data = read_bytes(path, limits.MESH_BYTES)
    if b"format binary" not in data[:1000]:
        data = _plain_text(data)
    header, end, body = data.partition(b"end_header")
    counts = {name: int(count) for name, count in re.findall(rb"element\s+(\w+)\s+(\d{1,18})", header)}
    if not header.startswith(b"ply") or not end or sum(counts.values()) > len(body):
        raise AdvisorError(f"{path}: is cut short, or is not a PLY file.")
    # Without its comments, a file names no texture for trimesh to look for.
    header = re.sub(rb"(?m)^comment.*\n", b"", header)
    return _load(path, header + end + body, counts.get(b"face", 0))


def read_glb(path: Path, upright: bool) -> Mesh:
    """glTF is Y up; that is turned to Z only if `upright`."""
    data = read_bytes(path, limits.MESH_BYTES)
    try:
        magic, _, size, length = struct.unpack_from("<4sIII", data)
        if magic != b"glTF" or size > len(data):
            raise ValueError
        tree = json.loads(data[20 : 20 + length])
        elements = sum(abs(accessor["count"]) for accessor in tree.get("accessors", ()))
        nodes = len(tree.get("nodes", ()))
        compressed = any(name in _COMPRESSED for name in tree.get("extensionsRequired", ()))
    except (struct.error, ValueError, TypeError, KeyError, AttributeError, RecursionError) as error:
        raise AdvisorError(f"{path}: is cut short, or is not a GLB file.") from error
    if compressed:
        raise AdvisorError(f"{path}: its meshes are compressed. Export it again without Draco or meshopt.")
    if elements > len(data) or nodes > limits.MESH_NODES:
        raise AdvisorError(f"{path}: declares more data than it holds, or over {limits.MESH_NODES:,} nodes.")
    mesh = _load(path, data, 0)
    return triangles.transformed(mesh, poses.about(poses.X, np.pi / 2)) if upright else mesh


def _plain_text(data: bytes) -> bytes:
    text = data.decode(encoding_of(data), errors="replace")
    return text.replace("\r\n", "\n").replace("\r", "\n").encode("ascii", errors="replace")


def _load(path: Path, data: bytes, least: int) -> Mesh:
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
