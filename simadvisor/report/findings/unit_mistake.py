"""A moving part of a size that suggests the wrong unit."""

from __future__ import annotations

from typing import TYPE_CHECKING, Iterator

from simadvisor.report.findings.geometry import Geometry
from simadvisor.report.findings.model import Rule
from simadvisor.support.notes import Finding

if TYPE_CHECKING:
    from simadvisor.scene.assets.model import Shape

RULE = Rule(
    "unit-mistake",
    "warning",
    "a moving part is so large or small that its unit is probably wrong",
    """STL and OBJ files have no unit, and CAD tools write millimetres. Read as metres, a 10 cm link is 100 m long and
    overlaps every env around it; scaled down twice, it is a speck. The estimate takes the sizes as they are.

    Check the mesh's `scale` in a URDF or MJCF file, and `metersPerUnit` in a USD file. The warning comes for a moving
    shape over 15 m long, and for a file whose largest one is under 2 mm. Silence it for a crane or a grain.""",
)
_LARGEST, _SMALLEST = 15.0, 0.002  # Metres.


def check(geometry: Geometry) -> Iterator[Finding]:
    asset = geometry.asset
    # The fixed root of an articulation may be a long rail.
    anchored = {tree.root for tree in asset.articulations if tree.fixed}
    moving = [one for one in asset.shapes if asset.bodies[one.body].motion == "dynamic" and one.body not in anchored]
    by_mesh = {mesh: _length(shape) for mesh, shape in {one.mesh: one for one in moving if one.mesh}.items()}
    lengths = {shape: by_mesh[shape.mesh] if shape.mesh else _length(shape) for shape in moving}
    for file, shapes in geometry.by_file(sorted(moving, key=lengths.__getitem__, reverse=True)).items():
        first, length = shapes[0], lengths[shapes[0]]
        if length > _LARGEST:
            huge = geometry.links_of([shape for shape in shapes if lengths[shape] > _LARGEST])
            message = f"Shapes on {huge} are up to {length:,.0f} m long, as if millimetres or centimetres were metres."
            yield RULE.found(message, "Scale them by 0.001 or 0.01.", file, first.name)
        elif 0 < length < _SMALLEST:
            message = f"No shape on {geometry.links_of(shapes)} is over {1000 * length:.2g} mm long."
            yield RULE.found(message, "See whether a scale of 0.001 was applied to metres.", file, first.name)


def _length(shape: Shape) -> float:
    if shape.mesh is None:
        return 2 * (max(shape.half_extents) + shape.half_extents[0] * (shape.kind == "capsule"))
    points = shape.mesh.vertices
    return float((points.max(axis=0) - points.min(axis=0)).max()) if len(points) else 0.0
