"""What the checks on geometry look at. They use only the methods of arrays, so numpy is never imported for them."""

from __future__ import annotations

from typing import TYPE_CHECKING, Iterable, Mapping, NamedTuple, Sequence

from simadvisor.report.findings.model import leaf, listed

if TYPE_CHECKING:
    from simadvisor.engines.physx.cooking.colliders import Collider
    from simadvisor.scene.assets.model import Asset, Shape


class Geometry(NamedTuple):
    asset: Asset
    colliders: Sequence[Collider]
    files: Mapping[str, str | None]  # By the actor's name.

    def file_of(self, body: int) -> str | None:
        return self.files.get(self.asset.bodies[body].actor)

    def by_file(self, shapes: Iterable[Shape]) -> Mapping[str | None, list[Shape]]:
        """Groups shapes, since one export mistake repeats on every link and should give one finding."""
        groups: dict[str | None, list[Shape]] = {}
        for shape in shapes:
            groups.setdefault(self.file_of(shape.body), []).append(shape)
        return groups

    def links_of(self, shapes: Iterable[Shape]) -> str:
        """Returns "`link1`, `link2`, `link3` and 4 more"."""
        bodies = dict.fromkeys(self.asset.bodies[shape.body].name for shape in shapes)
        return listed([leaf(name) for name in bodies])
