"""The `actors` section of a scene file, and of a row in the tables of stock tasks."""

from __future__ import annotations

from dataclasses import replace
from typing import Iterable

from simadvisor.config.view import ConfigView
from simadvisor.frameworks.common import fields
from simadvisor.frameworks.common.fields import MAX_ACTORS
from simadvisor.scene.spec import ActorSpec, Importer, Point, Primitive, Terrain

_GEOMETRY = ("file", "profile", "shape", "size", "radius", "height", "importer")
_ACTOR = (
    *(*_GEOMETRY, "terrain", "choices", "position", "orientation", "scale", "grid", "shared", "joints"),
    *("motion", "articulated", "self_collision", "contact_offset", "gravity", "collides", "deformable"),
)


def read_actors(section: ConfigView) -> tuple[ActorSpec, ...]:
    """Returns the actors, each grid as its copies. A null entry is left out."""
    actors: dict[str, ActorSpec] = {}
    count = 0
    for entry in section.children():
        if not fields.given(entry, ""):
            continue
        for actor in _copies(_actor(fields.mapping(entry, known=_ACTOR)), entry):
            if actors.setdefault(actor.name, actor) is not actor:
                raise section.error("", f"has two actors named `{actor.name}`, since a grid numbers its copies")
            count += len(actor.choices) or 1
        if count > MAX_ACTORS:
            raise section.error("", f"is over the limit of {MAX_ACTORS:,} actors in one env")
    return tuple(actors.values())


def _actor(entry: ConfigView) -> ActorSpec:
    ground = fields.given(entry, "terrain") or entry.get("shape") == "plane"
    actor = ActorSpec(
        name=entry.name,
        terrain=_terrain(entry) if fields.given(entry, "terrain") else None,
        position=fields.vector(entry, "position", 3, (0.0, 0.0, 0.0) if ground else None),
        orientation=fields.quaternion(entry, "orientation", ActorSpec.orientation),
        scale=fields.lengths(entry, "scale", 3, ActorSpec.scale),
        joint_positions=fields.joint_positions(entry, "joints"),
        motion=fields.choice(entry, "motion", ("free", "fixed", "kinematic", "static"), "static" if ground else None),
        articulated=entry.flag("articulated", True),
        self_collision=entry.flag("self_collision"),
        contact_offset=fields.real(entry, "contact_offset"),
        gravity=entry.flag("gravity"),
        collides=entry.flag("collides", True),
        shared=entry.flag("shared", ground),
        deformable=fields.choice(entry, "deformable", ("volume", "surface", "particles")),
    )
    actor = _with_geometry(actor, entry)
    if not fields.given(entry, "choices"):
        return actor
    if not isinstance(entry.get("choices"), list) or not entry.children("choices"):
        raise entry.error("choices", "must be a list of at least one file or shape")
    options = (fields.mapping(option, known=_GEOMETRY) for option in entry.children("choices"))
    return replace(actor, choices=tuple(_with_geometry(actor, option) for option in options))


def _with_geometry(actor: ActorSpec, entry: ConfigView) -> ActorSpec:
    sources = [key for key in ("file", "shape", "terrain", "choices") if fields.given(entry, key)]
    if len(sources) > 1:
        raise entry.error("", f"has both `{sources[0]}` and `{sources[1]}`; keep one")
    importer = _importer(entry) if fields.given(entry, "importer") else actor.importer
    return replace(
        actor, path=entry.text("file"), profile=entry.text("profile"), primitive=_shape(entry), importer=importer
    )


def _shape(entry: ConfigView) -> Primitive | None:
    kind = fields.choice(entry, "shape", list(fields.DIMENSIONS))
    for key in ("size", "radius", "height"):
        if fields.given(entry, key) and key not in fields.DIMENSIONS.get(kind, ()):
            raise entry.error(key, f"does not apply to a {kind}" if kind else "needs a `shape`")
    return fields.primitive(entry, kind) if kind else None


def _terrain(actor: ConfigView) -> Terrain:
    entry = fields.mapping(actor, "terrain", Terrain.__annotations__)
    fields.require(entry, "size", "cell")
    return Terrain(
        size=fields.lengths(entry, "size", 2),
        cell=fields.real(entry, "cell", low=0.001),
        roughness=fields.real(entry, "roughness", Terrain.roughness),
        relief=fields.real(entry, "relief", Terrain.relief),
        kind=fields.choice(entry, "kind", ("mesh", "height_field"), Terrain.kind),
    )


def _importer(actor: ConfigView) -> Importer:
    entry = fields.mapping(actor, "importer", Importer.__annotations__)
    return Importer(
        merge_fixed_joints=entry.flag("merge_fixed_joints", False),
        cylinders_to_capsules=entry.flag("cylinders_to_capsules", False),
        approximation=fields.choice(entry, "approximation", ("none", "convex_hull", "convex_decomposition", "sdf")),
        max_hulls=fields.whole(entry, "max_hulls", high=2048),
    )


def _copies(actor: ActorSpec, entry: ConfigView) -> tuple[ActorSpec, ...]:
    if not fields.given(entry, "grid"):
        return (actor,)
    grid = fields.mapping(entry, "grid", ("count", "pitch"))
    fields.require(entry, "position", "grid.count", "grid.pitch")
    counts = [fields.whole(axis, "", 1, low=0) for axis in grid.children("count") or [grid.sub("count")]]
    nx, ny, nz = [*counts, 1, 1][:3]
    if len(counts) > 3 or max(nx * ny * nz, *counts) > MAX_ACTORS:
        raise grid.error("count", f"must be one to three counts, which make at most {MAX_ACTORS:,} copies")
    x, y, z = fields.vector(entry, "position", 3)
    dx, dy, dz = fields.lengths(grid, "pitch", 3)
    places = ((x + i * dx, y + j * dy, z + k * dz) for k in range(nz) for j in range(ny) for i in range(nx))
    return numbered(actor, places)


def numbered(actor: ActorSpec, places: Iterable[Point]) -> tuple[ActorSpec, ...]:
    return tuple(replace(actor, name=f"{actor.name}_{index}", position=place) for index, place in enumerate(places))
