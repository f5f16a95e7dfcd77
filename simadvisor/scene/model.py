"""A scene with its files read."""

from __future__ import annotations

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from typing import Mapping

from simadvisor.scene.assets.model import Asset
from simadvisor.scene.assets.summary import AssetSummary, Source, count_triangles
from simadvisor.scene.profiles import Profile
from simadvisor.scene.spec import Episodes, Layout, Point


@dataclass(frozen=True)
class Actor:
    """Where one actor's figures come from."""

    name: str
    source: Source
    path: str | None = None
    profile: Profile | None = None  # Set for a profile or a guess.
    self_collision: bool = False  # For a profile.
    missing_shapes: int = 0  # Colliders that its file authors, whose meshes could not be read.
    triangles_left_out: int = 0  # Of a terrain that was cut down to a patch.


@dataclass(frozen=True, eq=False)
class Scene:
    """One env and the shared things, as one asset in the env's frame."""

    model: Asset
    actors: tuple[Actor, ...]
    layout: Layout
    dt: float
    complete: bool = True
    one_aggregate: bool = False
    sites: tuple[Point, ...] = ()  # Where envs stand on a shared terrain, if that is known; the smoothest first.
    episodes: Episodes = field(default_factory=Episodes)
    aggregates: bool = True  # False in SAPIEN.
    first_step: tuple[int, ...] = (0, 0)  # One env's contacts and patches in a step that comes before any reset.

    @property
    def stand_ins(self) -> tuple[Actor, ...]:
        """The actors that are known only by a profile or a guess."""
        return tuple(actor for actor in self.actors if actor.profile)


def summaries(scene: Scene, hulls: Mapping[str, int] | None = None) -> tuple[AssetSummary, ...]:
    """Returns a row for each actor but the ground plane. `hulls` is how many the engine has cooked for each."""
    bodies = Counter(body.actor for body in scene.model.bodies if body.motion != "static")
    by_actor = defaultdict(list)
    for shape in scene.model.shapes:
        by_actor[scene.model.bodies[shape.body].actor].append(shape)
    rows = []
    for one in scene.actors:
        own = by_actor[one.name]
        if {shape.kind for shape in own} != {"plane"}:
            shapes, triangles = len(own) + one.missing_shapes, count_triangles(own) + one.triangles_left_out
            counts = bodies[one.name], shapes, (hulls or {}).get(one.name, 0), triangles
            rows.append(AssetSummary(one.name, one.source, one.path, *counts))
    return tuple(rows)
