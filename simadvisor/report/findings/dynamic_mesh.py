"""A triangle mesh on a body that moves."""

from __future__ import annotations

from typing import Iterator

from simadvisor.report.findings.geometry import Geometry
from simadvisor.report.findings.model import Rule
from simadvisor.support.notes import Finding

RULE = Rule(
    "dynamic-triangle-mesh",
    "warning",
    "a moving body has a triangle mesh as its collision shape",
    """PhysX cannot simulate a plain triangle mesh on a dynamic body. It logs an error and uses one convex hull instead,
    so holes and hollows are filled in: a cup holds nothing. The estimate counts that hull.

    Set `physics:approximation` to `convexHull` if that is good enough, to `convexDecomposition` for a concave part, or
    to `sdf` for a close fit. `sdf` also needs `PhysxSDFMeshCollisionAPI` and a resolution over 0.""",
)


def check(geometry: Geometry) -> Iterator[Finding]:
    asset = geometry.asset
    found = [
        shape
        for shape in asset.shapes
        if shape.kind == "mesh" and shape.approximation in ("none", "simplified")
        if asset.bodies[shape.body].motion == "dynamic"
    ]
    for file, shapes in geometry.by_file(found).items():
        yield RULE.found(
            f"PhysX cannot move a triangle mesh, so it makes one convex hull of each on {geometry.links_of(shapes)}.",
            "Choose an approximation: `convexHull`, `convexDecomposition` or `sdf`.",
            file,
            shapes[0].name,
        )
