"""Reads Wavefront OBJ. trimesh's reader needs Pillow for textured files, which a collider has no use for."""

from __future__ import annotations

from array import array
from pathlib import Path

import numpy as np

from simadvisor.assets import limits, triangles
from simadvisor.assets.model import Mesh
from simadvisor.errors import AdvisorError
from simadvisor.support.files import read_text


def read_obj(path: Path) -> Mesh:
    """Returns all of the file's objects as one mesh."""
    coordinates, counts, corners = array("d"), array("q"), array("q")
    starts = set()
    for line in read_text(path, limits.MESH_BYTES).replace("\\\n", " ").split("\n"):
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
    mesh = triangles.from_polygons(np.reshape(coordinates, (-1, 3)), np.array(counts), np.array(corners), str(path))
    return triangles.with_objects(mesh, starts)
