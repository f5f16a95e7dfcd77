"""A scene whose demand is known, for which changes are to be proposed."""

from __future__ import annotations

from dataclasses import dataclass
from fnmatch import fnmatchcase
from typing import Callable, Collection, Sequence

from simadvisor.engines.physx import PhysX
from simadvisor.engines.physx.cooking.colliders import Collider
from simadvisor.engines.physx.demand.figures import Figures, Source
from simadvisor.scene.assets.model import Asset, Shape
from simadvisor.scene.model import Scene
from simadvisor.support.findings import last_segment

_MEASURES = ("contacts", "patches", "shape_pairs", "triangles")


@dataclass(frozen=True)
class Wishes:
    """Which actor and links the user wants changed. Links are given by patterns, as a shell has them."""

    actor: str | None = None
    include: tuple[str, ...] = ()  # Changed even if they would be spared.
    spare: tuple[str, ...] = ()

    def allows(self, actor: str) -> bool:
        return self.actor in (None, actor)


@dataclass(frozen=True)
class Case:
    scene: Scene
    colliders: Sequence[Collider]
    engine: PhysX
    figures: Figures
    wishes: Wishes = Wishes()

    def share(self, chosen: Callable[[Source], bool]) -> float:
        """Returns the largest part of any one measure that the chosen sources cause."""
        sources = self.figures.sources
        picked = [one for one in sources if chosen(one)]
        return max(
            sum(getattr(one, name) for one in picked) / (sum(getattr(one, name) for one in sources) or 1.0)
            for name in _MEASURES
        )

    def links(self, actors: Collection[str], chosen: Callable[[Shape], bool] = lambda _: True) -> tuple[str, ...]:
        """Returns the links of these actors that have a chosen shape. A stock profile has none."""
        model, known = self.scene.model, set(actors) - {one.name for one in self.scene.stand_ins}
        shapes = (one for one in model.shapes if model.bodies[one.body].actor in known and chosen(one))
        return tuple(dict.fromkeys(link_of(model, one) for one in shapes))


def link_of(model: Asset, shape: Shape) -> str:
    """Returns the link that a shape has in its file, which an importer may since have merged into another."""
    body = model.bodies[shape.body].name
    return body if f"{shape.name}/".startswith(f"{body}/") else shape.name.rpartition("/")[0] or body


def matches(link: str, patterns: Sequence[str]) -> bool:
    return any(name == one or fnmatchcase(name, one) for one in patterns for name in (link, last_segment(link)))
