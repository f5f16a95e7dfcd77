"""Which files are read, and the first steps that all readers take."""

import io
from pathlib import Path

from simadvisor.errors import AdvisorError

USD_SUFFIXES = (".usd", ".usda", ".usdc", ".usdz")
XML_SUFFIXES = (".urdf", ".xml", ".mjcf", ".xacro")  # The root element tells URDF from MJCF.
MESH_SUFFIXES = (".stl", ".obj", ".dae", ".ply", ".glb")


def first_bytes(path: Path) -> bytes:
    """Returns the start of a file, unless it shows that the file's content never arrived."""
    try:
        with path.open("rb") as file:
            head = file.read(64)
    except OSError as error:
        raise AdvisorError(f"{path}: cannot be read: {error.strerror}.") from error
    if not head:
        raise AdvisorError(f"{path}: is empty.")
    if head.startswith(b"version https://git-lfs"):
        raise AdvisorError(f"{path}: is a Git LFS pointer, not the file itself. Run `git lfs pull`.")
    return head


def as_text(data: bytes) -> str:
    """Returns UTF-8 with Unix line ends. Other bytes, which in a mesh or a layer are only in names, become U+FFFD."""
    return io.TextIOWrapper(io.BytesIO(data), "utf-8-sig", errors="replace").read()
