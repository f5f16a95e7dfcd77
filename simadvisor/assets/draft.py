"""An asset while it is being read. What goes in is checked here, the same for every format."""

from __future__ import annotations

from pathlib import Path
from typing import Iterable, Literal

import numpy as np

from simadvisor.assets import limits, triangles
from simadvisor.assets.model import Articulation, Asset, Body, Joint, Shape
from simadvisor.errors import AdvisorError
from simadvisor.notes import Note, NoteCode

# Relative to a mesh's length. It is near the rounding of 32-bit coordinates, so thin sheet metal is not flat.
_FLAT = 1e-6
_NEED_VOLUME = ("convex_hull", "convex_decomposition", "sdf", "sphere_fill")


class Draft:
    """Collects the parts of the asset in the file `path`."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.bodies: list[Body] = []
        self.shapes: list[Shape] = []
        self.joints: list[Joint] = []
        self.articulations: list[Articulation] = []
        self.deformables: list[Literal["volume", "surface", "particles"]] = []
        self.materials = 0
        self.missing_shapes = 0
        self.dt: float | None = None
        self.files: list[Path] = [path]
        self._filters: dict[tuple[frozenset[int], frozenset[int]], None] = {}
        self._notes: dict[Note, None] = {}
        self._triangles = 0

    def error(self, cause: str) -> AdvisorError:
        return AdvisorError(f"{self.path}: {cause}")

    def note(self, code: NoteCode, message: str, help: str = "", where: str | None = None) -> None:
        self._notes[Note(code, message, help, str(self.path), where)] = None

    def note_missing(self, reference: str, where: str) -> None:
        """Records that the colliders which the file `reference` holds for `where` are left out."""
        self.note(
            "missing-collider",
            f"`{where}` takes collision geometry from `{reference}`, which was not found.",
            "Restore the file, or give the folder that holds it as the asset root.",
            where,
        )

    def skip_shape(self, message: str, help: str, where: str) -> None:
        """Records one collider that the file authors and that cannot be modelled."""
        self.missing_shapes += 1
        self.note("missing-collider", message, help, where)

    def add_body(self, body: Body) -> int:
        if len(self.bodies) >= limits.BODIES:
            raise self.error(f"over the limit of {limits.BODIES:,} bodies.")
        self.check_numbers(body.name, body.pose)
        self.bodies.append(body)
        return len(self.bodies) - 1

    def add_joint(self, joint: Joint) -> int:
        self.check_numbers(joint.name, joint.parent_frame, joint.child_frame, [axis.position for axis in joint.axes])
        if any(np.isnan([axis.lower, axis.upper]).any() for axis in joint.axes):
            raise self.error(f"a limit of `{joint.name}` is NaN.")
        self.joints.append(joint)
        return len(self.joints) - 1

    def add_shape(self, shape: Shape) -> int:
        if len(self.shapes) >= limits.SHAPES:
            raise self.error(f"over the limit of {limits.SHAPES:,} collision shapes.")
        self.check_numbers(shape.name, shape.pose, shape.half_extents, shape.contact_offset or 0, shape.rest_offset)
        if min(shape.half_extents) < 0:
            raise self.error(f"`{shape.name}` has a negative size.")
        if shape.mesh is not None:
            self._triangles += len(shape.mesh.faces)
            triangles.check_count(self._triangles, str(self.path))
            self.check_numbers(shape.name, shape.mesh.vertices)
            self._check_volume(shape, shape.mesh.vertices)
        self.shapes.append(shape)
        return len(self.shapes) - 1

    def add_filter(self, first: Iterable[int], second: Iterable[int]) -> None:
        """Keeps each shape of `first` from touching each of `second`."""
        pair = frozenset(first), frozenset(second)
        if all(pair) and pair[::-1] not in self._filters:
            self._filters[pair] = None

    def check_numbers(self, name: str, *arrays: object) -> None:
        for array in arrays:
            if not (np.abs(np.asarray(array)) <= limits.METRES).all():
                raise self.error(f"`{name}` has a size or position that is NaN, infinite or over {limits.METRES:g} m.")

    def finish(self) -> Asset:
        return Asset(
            bodies=tuple(self.bodies),
            shapes=tuple(self.shapes),
            joints=tuple(self.joints),
            articulations=tuple(self.articulations),
            filters=tuple(self._filters),
            materials=self.materials,
            deformables=tuple(self.deformables),
            dt=self.dt,
            files=tuple(dict.fromkeys(str(file.absolute()) for file in self.files)),
            notes=tuple(self._notes),
            missing_shapes=self.missing_shapes,
        )

    def _check_volume(self, shape: Shape, vertices: np.ndarray) -> None:
        """A flat triangle mesh is a fine floor, but nothing solid can be made of one."""
        centred = vertices - vertices.mean(axis=0)
        thickness, width, length = np.sort(np.ptp(centred @ np.linalg.eigh(centred.T @ centred)[1], axis=0))
        solid = shape.kind == "mesh" and shape.approximation in _NEED_VOLUME and shape.merge_group is None
        source = f" ({shape.file})" if shape.file not in (None, str(self.path)) else ""
        if width <= _FLAT * length:
            raise self.error(f"the mesh of `{shape.name}`{source} has no area: its vertices lie on one line.")
        if solid and thickness <= _FLAT * length:
            raise self.error(f"the mesh of `{shape.name}`{source} is flat, so it has no volume to collide with.")
