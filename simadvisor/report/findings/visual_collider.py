"""Detailed visual meshes that are also the colliders."""

from __future__ import annotations

from typing import Iterator

from simadvisor.report.findings.geometry import Geometry
from simadvisor.report.findings.model import Rule
from simadvisor.scene.assets.summary import count_triangles
from simadvisor.support.notes import Finding

RULE = Rule(
    "visual-collider",
    "warning",
    "a detailed visual mesh is used as a collider",
    """CAD exporters often give the mesh that is drawn as the collider too. Its screws, holes and fillets make a convex
    decomposition cut it into many hulls, and every hull is a shape that pairs with others. Left as triangles, each one
    near a contact takes room on the collision stack, PhysX's scratch memory for meshes.

    Give each link a few boxes, capsules or hulls. Decimating the mesh helps little: a decomposition's hull count
    follows the shape and its hull limit, not its triangle count.

    Meshes of under 2,000 triangles, SDF meshes and terrain are not reported. Nor is a mesh that becomes one hull, which
    costs only time at start-up.""",
)
_DETAILED = 2000
_COSTLY = ("convex_decomposition", "sphere_fill", "none")


def check(geometry: Geometry) -> Iterator[Finding]:
    asset = geometry.asset
    single = {one.shape for one in geometry.colliders if one.kind == "convex_hull" and not one.guessed}
    found = [
        shape
        for index, shape in enumerate(asset.shapes)
        if shape.also_visual and count_triangles([shape]) >= _DETAILED and shape.approximation in _COSTLY
        if index not in single and asset.bodies[shape.body].motion != "static"
    ]
    for file, shapes in geometry.by_file(found).items():
        yield RULE.found(
            f"The colliders of {geometry.links_of(shapes)} are visual meshes, with {count_triangles(shapes):,} "
            "triangles.",
            "Give each link a few boxes, capsules or convex hulls instead.",
            file,
            shapes[0].name,
        )
