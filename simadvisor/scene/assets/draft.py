"""An asset while it is being read. What goes in is checked here, the same for every format."""

from __future__ import annotations

from pathlib import Path
from typing import Iterable, Literal

import numpy as np

from simadvisor.errors import AdvisorError
from simadvisor.scene.assets import limits, triangles, urls
from simadvisor.scene.assets.model import Articulation, Asset, Body, Joint, Shape
from simadvisor.support.notes import Note, NoteCode

# Relative to a mesh's length. It is near the rounding of 32-bit coordinates, so thin sheet metal is not flat.
_FLAT = 1e-6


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
        self._filters: dict[tuple[frozenset[int], frozenset[int]], None] = {}
        self._notes: dict[Note, None] = {}
        self._triangles = 0

    def error(self, cause: str) -> AdvisorError:
        return AdvisorError(f"{self.path}: {cause}")

    def note(self, code: NoteCode, message: str, help: str = "", where: str | None = None) -> None:
        self._notes[Note(code, message, help, str(self.path), where)] = None

    def note_missing(self, reference: str, where: str) -> None:
        """Records that the colliders which the file `reference` holds for `where` are left out."""
        remedy = "Allow the download" if urls.is_url(reference) else "Restore the file"
        self.note(
            "missing-collider",
            f"`{where}` takes collision geometry from `{urls.redacted(reference)}`, which was not found.",
            f"{remedy}, or give the folder that holds it as the asset root.",
            where,
        )

    def skip_shape(self, message: str, help: str, where: str) -> None:
        """Records one collider that the file authors and that cannot be modelled."""
        self.missing_shapes += 1
        self.note("missing-collider", message, help, where)

    def add_body(self, body: Body) -> int:
        limits.check(len(self.bodies) + 1, limits.BODIES, "bodies", self.path)
        self.check_numbers(body.name, body.pose)
        self.bodies.append(body)
        return len(self.bodies) - 1

    def add_joint(self, joint: Joint) -> int:
        self.check_numbers(joint.name, joint.parent_frame, joint.child_frame)
        for axis in joint.axes:
            self.check_numbers(joint.name, axis.position, axis.direction, axis.anchor)
            if not (axis.lower <= axis.upper and axis.lower < np.inf and axis.upper > -np.inf):
                raise self.error(f"the limits of `{joint.name}` are NaN or leave it no position.")
        self.joints.append(joint)
        return len(self.joints) - 1

    def add_shape(self, shape: Shape) -> int:
        limits.check(len(self.shapes) + 1, limits.SHAPES, "collision shapes", self.path)
        self.check_numbers(shape.name, shape.pose, shape.half_extents, shape.contact_offset or 0, shape.rest_offset)
        if min(shape.half_extents) < 0:
            raise self.error(f"`{shape.name}` has a negative size.")
        if shape.mesh is not None:
            self._triangles += len(shape.mesh.faces)
            triangles.check_count(self._triangles, str(self.path))
            self.check_numbers(shape.name, shape.mesh.vertices)
        self.shapes.append(shape)
        return len(self.shapes) - 1

    def add_filters(self, filters: Iterable[tuple[Iterable[int], Iterable[int]]]) -> None:
        """Each keeps the shapes of its one side from touching those of its other."""
        sides: dict[frozenset[int], frozenset[int]] = {}  # So that the many filters of one group share its members.
        for pair in filters:
            first, second = (sides.setdefault(side, side) for side in map(frozenset, pair))
            if first and second and (second, first) not in self._filters:
                self._filters[first, second] = None

    def check_numbers(self, name: str, *arrays: object) -> None:
        for array in arrays:
            if not (np.abs(np.asarray(array)) <= limits.METRES).all():
                raise self.error(f"`{name}` has a size or position that is NaN, infinite or over {limits.METRES:g} m.")

    def finish(self) -> Asset:
        self._check_flat_meshes()
        return Asset(
            bodies=tuple(self.bodies),
            shapes=tuple(self.shapes),
            joints=tuple(self.joints),
            articulations=tuple(self.articulations),
            filters=tuple(self._filters),
            materials=self.materials,
            deformables=tuple(self.deformables),
            dt=self.dt,
            notes=tuple(self._notes),
            missing_shapes=self.missing_shapes,
        )

    def _check_flat_meshes(self) -> None:
        """A flat mesh is a fine floor, and the engine thickens one among solid pieces; but it is no whole body."""
        flat = [shape for shape in self.shapes if shape.mesh is not None and _is_flat(shape.mesh.vertices)]
        solid = {shape.body for shape in set(self.shapes).difference(flat)}
        for shape in flat:
            source = f" ({shape.file})" if shape.file not in (None, str(self.path)) else ""
            if self.bodies[shape.body].motion == "dynamic" and shape.body not in solid and not shape.merge_group:
                raise self.error(f"the mesh of `{shape.name}`{source} is flat, so its body has no volume.")
        thickened = [shape.name for shape in flat if shape.approximation not in ("none", "simplified")]
        if thickened:
            self.note("assumed", f"Flat collision meshes, such as `{thickened[0]}`, are given a small thickness.")


def _is_flat(vertices: np.ndarray) -> bool:
    centred = vertices - vertices.mean(axis=0)
    extents = np.ptp(centred @ np.linalg.eigh(centred.T @ centred)[1], axis=0)
    return bool(extents.min() <= _FLAT * extents.max())
