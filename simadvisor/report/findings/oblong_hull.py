"""Hulls too long or thin for the GPU."""

from __future__ import annotations

from typing import Iterator

from simadvisor.report.findings.geometry import Geometry
from simadvisor.report.findings.model import Rule
from simadvisor.support.notes import Finding

RULE = Rule(
    "oblong-hull",
    "warning",
    "a hull is so long or thin that its contacts are made on the CPU",
    """From PhysX 5.3, a convex hull about 100 times as long as it is thick cannot run on the GPU. Its contacts are made
    on the CPU, in every env and at every step, which is slow, and it ignores particles and deformables. The log says
    `oblong shape`.

    Use a box or a capsule for a plate or a rod, or thicken the mesh. Pieces of a convex decomposition are not reported,
    since their shapes are only predicted.""",
)


def check(geometry: Geometry) -> Iterator[Finding]:
    asset = geometry.asset
    found = [asset.shapes[one.shape] for one in geometry.colliders if one.oblong and not one.guessed]
    for file, shapes in geometry.by_file(found).items():
        count = "A hull" if len(shapes) == 1 else f"Each of {len(shapes):,} hulls"
        yield RULE.found(
            f"{count} on {geometry.links_of(shapes)} is too long or thin for the GPU, so it collides on the CPU.",
            "Use a box or a capsule, or thicken the mesh.",
            file,
            shapes[0].name,
        )
