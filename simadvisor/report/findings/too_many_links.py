"""An articulation longer than PhysX has handled reliably."""

from __future__ import annotations

from typing import Iterator

from simadvisor.engines.physx.buffers import MAX_SAFE_LINKS
from simadvisor.report.findings.geometry import Geometry
from simadvisor.report.findings.model import Rule, leaf
from simadvisor.support.notes import Finding

RULE = Rule(
    "too-many-links",
    "warning",
    "a robot or other jointed asset has more than 64 links",
    """An articulation is PhysX's word for links that are joined into one tree, such as a robot. PhysX accepts more than
    64 links in one, but its GPU solver has had bugs with them, and fixes came as late as 5.12.

    Each link costs memory in every env too, even one that only marks a sensor's frame.

    Merge fixed joints when you import the robot (`merge_fixed_joints`, or `collapse_fixed_joints` in Isaac Gym), or
    split it into several articulations.""",
)


def check(geometry: Geometry) -> Iterator[Finding]:
    asset = geometry.asset
    for tree in asset.articulations:
        links, root = len(tree.joints) + 1, asset.bodies[tree.root].name
        merged = 1 + sum(bool(asset.joints[index].axes) for index in tree.joints)
        if links > MAX_SAFE_LINKS:
            yield RULE.found(
                f"The articulation at `{leaf(root)}` has {links:,} links; PhysX has had bugs above {MAX_SAFE_LINKS}.",
                f"Merge its fixed joints, which leaves {merged}." if merged <= MAX_SAFE_LINKS else "Split it up.",
                geometry.file_of(tree.root),
                root,
            )
