"""The container of a capture: a ZIP archive whose first member gives the format's version. Needs no numpy.

`scene/capture.py` reads and writes the scene in it, and `frameworks/capture.py` the task.
"""

from __future__ import annotations

import io
import json
import zipfile
import zlib
from pathlib import Path
from typing import Any, Mapping

from simadvisor.errors import AdvisorError
from simadvisor.scene.spec import LAYOUT_PARSERS, Layout
from simadvisor.support.units import GIB, KIB, MIB

VERSION = 1
TASK, LAYOUT, SCENE, VERTICES, FACES = "task.json", "layout.json", "scene.json", "vertices.f32", "faces.i32"

_HEADER = "simadvisor-capture.json"
_NAME_AT = 30  # Where a ZIP file has the name of its first member.
_LFS_POINTER = b"version https://git-lfs"
# In unpacked bytes.
_LIMITS = {_HEADER: MIB, LAYOUT: MIB, TASK: 32 * MIB, SCENE: 128 * MIB, VERTICES: GIB, FACES: GIB // 4}
# A few bytes of JSON can become a hundred in memory. A large Isaac Lab config has about 5,000 values.
_MOST_VALUES = {_HEADER: 1_000, LAYOUT: 1_000, TASK: 500_000, SCENE: 10_000_000}
# A real scene's members shrink by a factor of under 25, and only a small one may have shrunk by more than this.
_MOST_SHRINKING, _SMALL = 40, 4 * MIB
_DIRECTORY = 128 * KIB  # The list of members, and the archive's comment.


def is_capture(path: Path) -> bool:
    """Goes by the content, since the user may give a capture any name; or by the name, so that damage is reported."""
    try:
        if not path.is_file():
            return False
        with open(path, "rb") as file:
            head = file.read(_NAME_AT + len(_HEADER))
    except OSError:
        return False
    return path.suffix.lower() == ".capture" or (head.startswith(b"PK") and head[_NAME_AT:] == _HEADER.encode())


def pack(members: Mapping[str, bytes]) -> bytes:
    """Returns the archive. The same members always give the same bytes."""
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w") as packed:
        for name, content in {_HEADER: to_bytes({"simadvisor_capture": VERSION}), **members}.items():
            swells = len(content) > _SMALL and _swells(len(content), len(zlib.compress(content, 1)) - KIB)
            packed.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED, compresslevel=0 if swells else 1)
    return archive.getvalue()


def unpack(path: Path, *names: str, sizes: Mapping[str, int] | None = None) -> dict[str, bytes]:
    """Returns the members so named, once the version and every header are checked, and any `sizes` in bytes."""
    try:
        with _Archive(path) as file:
            if file.read(len(_LFS_POINTER)) == _LFS_POINTER:
                raise AdvisorError(f"{path}: is a Git LFS pointer, not the file itself. Run `git lfs pull`.")
            archive = zipfile.ZipFile(file)
            file.is_listed = True
            for entry in archive.infolist():
                _check_header(entry, path, (sizes or {}).get(entry.filename, entry.file_size))
            _check_version(parse(_member(archive, _HEADER, path), path).get("simadvisor_capture"), path)
            return {name: _member(archive, name, path) for name in names}
    except (zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError, ValueError) as error:
        raise damaged(path, str(error) or "it ends early") from error


class _Archive(io.FileIO):
    """`zipfile` reads the whole list of members at once, and then takes ten times its size in memory."""

    is_listed = False

    def read(self, size: int | None = -1) -> bytes:
        if not self.is_listed and (size or 0) > _DIRECTORY:
            raise ValueError("it lists far more members than a capture has")
        return super().read(size)


def _swells(size: int, packed: int) -> bool:
    return size > max(_SMALL, _MOST_SHRINKING * packed)


def _check_header(entry: zipfile.ZipInfo, path: Path, size: int) -> None:
    name = entry.filename
    if name not in _LIMITS:  # It is never unpacked.
        return
    if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise damaged(path, "it was packed again in a way whose unpacked size cannot be limited")
    if entry.file_size > _LIMITS[name]:
        raise AdvisorError(f"{path}: `{name}` in this capture is over the limit of {_LIMITS[name]:,} bytes.")
    if entry.file_size != size:
        raise damaged(path, f"`{name}` has {entry.file_size:,} bytes, where its scene calls for {size:,}")
    if _swells(size, min(entry.compress_size, path.stat().st_size)):
        raise damaged(path, f"`{name}` would unpack to {size:,} bytes, over the limit of {_MOST_SHRINKING} to 1")


def _member(archive: zipfile.ZipFile, name: str, path: Path) -> bytes:
    """No more is unpacked than the header gives, whatever the member really holds."""
    if name not in archive.namelist():
        raise damaged(path, f"it has no `{name}`")
    size = archive.getinfo(name).file_size
    with archive.open(name) as file:
        content = file.read(size + 1)
    if len(content) != size:
        raise damaged(path, f"`{name}` ends early")
    if name in _MOST_VALUES and sum(map(content.count, (b",", b"[", b"{"))) > _MOST_VALUES[name]:
        raise AdvisorError(f"{path}: `{name}` in this capture is over the limit of {_MOST_VALUES[name]:,} values.")
    return content


def read_layout(path: Path) -> Layout:
    """The layout is a member of its own, since the user's options change it without the scene being read."""
    checked = {}
    for name, value in parse(unpack(path, LAYOUT)[LAYOUT], path).items():
        if name not in LAYOUT_PARSERS:
            raise damaged(path, f"a layout has no `{name}`")
        try:
            if value is not None:
                checked[name] = LAYOUT_PARSERS[name](value, f"`{name}`")
        except AdvisorError as error:
            raise damaged(path, str(error)) from error
    return Layout(**checked)


def to_bytes(data: Mapping[str, Any]) -> bytes:
    return json.dumps(data, separators=(",", ":")).encode()


def parse(content: bytes, path: Path) -> dict[str, Any]:
    try:
        data = json.loads(content)
    except (ValueError, RecursionError) as error:
        raise damaged(path, "a part of it is not JSON") from error
    if not isinstance(data, dict):
        raise damaged(path, "a part of it is not a JSON object")
    return data


def damaged(path: Path, cause: str) -> AdvisorError:
    return AdvisorError(f"{path}: the capture is damaged: {cause.rstrip('.')[:200]}. Copy or make it again.")


def _check_version(version: object, path: Path) -> None:
    if type(version) is not int or version < 1:
        raise damaged(path, "it gives no format version")
    if version > VERSION:
        raise AdvisorError(
            f"{path}: has capture format {version}, but this simadvisor reads {VERSION}. Upgrade simadvisor."
        )
