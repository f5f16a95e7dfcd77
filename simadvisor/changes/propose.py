"""Finds the changes that could lower a scene's demand, and how much of the demand each could remove."""

from __future__ import annotations

import math
from collections import defaultdict
from dataclasses import dataclass, field, replace
from typing import Callable, Collection, Iterator, Sequence

from simadvisor.changes import codes, hulls
from simadvisor.changes.asset_edit import is_lowered
from simadvisor.changes.hulls import Link
from simadvisor.changes.sparing import Selection, Sparing
from simadvisor.changes.task_edits import is_lone_mesh
from simadvisor.engines.physx import PhysX
from simadvisor.engines.physx.cooking.colliders import Collider
from simadvisor.engines.physx.cooking.cook import Cooked, cook
from simadvisor.engines.physx.demand.figures import Figures, Source
from simadvisor.engines.physx.versions import as_simulated
from simadvisor.planning.result import Planned
from simadvisor.scene.assets.defaults import least_contact_offset
from simadvisor.scene.assets.model import Shape
from simadvisor.scene.build import Files, build_kinds
from simadvisor.scene.model import Scene
from simadvisor.scene.spec import Change
from simadvisor.support.notes import leaf, listed

_MEASURES = ("contacts", "patches", "shape_pairs", "triangles")
_IN_A_STAGE = "/World/envs/"
_OFFSET_CUT = 4
_MORE_POINTS = 4
_FINE = 1000  # Triangles. A mesh with fewer is a floor or a prop, not terrain.


@dataclass(frozen=True)
class AnalysedScene:
    """A scene with its colliders and the sources of its demand, and what the user allows to be changed in it."""

    scene: Scene
    colliders: Sequence[Collider]
    engine: PhysX
    figures: Figures
    selection: Selection = field(default_factory=Selection)

    @classmethod
    def of(cls, run: Planned, files: Files, cooked: Cooked) -> AnalysedScene:
        """Reads the scene again, since an analysis keeps no geometry."""
        engine, kinds = run.job.engine, build_kinds(run.job.scene, files)
        assert isinstance(engine, PhysX), "Only PhysX says which shapes its demand comes from."
        scene = as_simulated(kinds[0].scene, engine)
        return cls(scene, cook(scene.model, engine, 1 / len(kinds), cooked), engine, run.analysis.figures)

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
        return tuple(dict.fromkeys(hulls.link_of(model, one) for one in shapes))


def propose(analysed: AnalysedScene) -> list[Change]:
    """Returns all the changes that apply, the most promising first. Filtering pairs is slow to work out, so is last."""
    proposers = _self_collision_off, _fewer_hulls, _primitives, _smaller_offset, _env_ids, _spread, _coarser
    found = sorted(filter(None, (proposer(analysed) for proposer in proposers)), key=lambda change: -change.promise)
    for off in [change for change in found if change.code == codes.SELF_COLLISION_OFF]:
        # It turns self-collision off only between some links. Which ones is found as the change is made.
        cost = "a rare pose may let a pair pass through; the broadphase still finds these pairs"
        found.append(Change(codes.FILTER_PAIRS, "Filter pairs of links", cost, off.actors, promise=off.promise))
    return found


def _self_collision_off(analysed: AnalysedScene) -> Change | None:
    sources = [one for one in analysed.figures.sources if one.kind == "self" and analysed.selection.allows(one.actor)]
    names = tuple(dict.fromkeys(one.actor for one in sorted(sources, key=lambda one: -one.contacts - one.shape_pairs)))
    if not names:
        return None
    return Change(
        codes.SELF_COLLISION_OFF,
        f"Turn self-collision off on {listed(names)}",
        "links pass through one another",
        names,
        analysed.links(names),
        {"self_collision": False},
        promise=analysed.share(lambda one: one.kind == "self"),
    )


def _fewer_hulls(analysed: AnalysedScene) -> Change | None:
    """One hull for each material of a link that has several of it."""
    change, links = _for_busiest_file(analysed, Change(codes.FEWER_HULLS, "", "their hollows are filled in"))
    if not links:
        return None
    removed = 1 - len(links) / sum(len(link.hulls) for link in links)
    return hulls.described(replace(change, promise=change.promise * removed), links, len(links))


def _primitives(analysed: AnalysedScene) -> Change | None:
    """A primitive for each hull. URDF has no capsules."""
    lone = {actor.name for actor in analysed.scene.actors if is_lone_mesh(actor.path)}
    cost = "contact surfaces are rougher, which matters for grasping"
    change, links = _for_busiest_file(analysed, Change(codes.PRIMITIVES, "", cost), lone)
    if not links:
        return None
    path = next(one.path or "" for one in analysed.scene.actors if one.name == change.actors[0])
    kinds = ("box", "sphere") if path.lower().endswith(".urdf") else ("box", "sphere", "capsule")
    promise = change.promise / 2  # A capsule makes about half the contacts of a hull.
    return hulls.described(replace(change, parameters={"kinds": kinds}, promise=promise), links, 0)


def _for_busiest_file(analysed: AnalysedScene, change: Change, skip: Collection[str] = ()) -> tuple[Change, list[Link]]:
    """Aims a change of shapes at the file whose links cause the most demand, but not at the actors in `skip`.

    Its promise is their share of the demand. The links are one actor's, the busiest first, or none if none suits it.
    """
    model = analysed.scene.model
    paths = {one.name: one.path or "" for one in analysed.scene.actors if one.name not in skip}
    changeable = [link for link in hulls.changeable(model, analysed.colliders) if link.actor in paths]
    suited = [link for link in changeable if hulls.suits(change.code, link)]
    if not suited:
        return change, []

    def origin(link: Link) -> tuple[str, str]:
        """Actors that are loaded from one file change together, but those of one stage each by itself."""
        path = paths[link.actor]
        return path, link.actor if not path or link.name.startswith(_IN_A_STAGE) else ""

    def source(link: Link) -> tuple[str, str]:
        return link.actor, model.bodies[link.body].name

    spared = {(origin(link), link.name): reason for link, reason in _spared(analysed, suited, changeable)}
    demand: dict[tuple[str, str], float] = defaultdict(float)
    for one in analysed.figures.sources:
        demand[one.actor, one.link] += one.contacts + one.shape_pairs
    links = [link for link in suited if (origin(link), link.name) not in spared]
    links.sort(key=lambda link: -demand[source(link)])

    totals: dict[tuple[str, str], float] = defaultdict(float)
    for link in links:
        if analysed.selection.allows(link.actor):
            totals[origin(link)] += demand[source(link)]
    if not totals:
        return change, []
    busiest = max(totals, key=totals.__getitem__)
    links = [link for link in links if origin(link) == busiest]
    sources = set(map(source, links))
    aimed = replace(
        change,
        actors=tuple(dict.fromkeys(link.actor for link in links)),
        spared={name: reason for (where, name), reason in spared.items() if where == busiest},
        # A pair of two moving shapes counts only half to each, and goes with either.
        promise=min(2 * analysed.share(lambda one: (one.actor, one.link) in sources), 1.0),
    )
    return aimed, list({(link.name, link.material): link for link in links}.values())


def _spared(analysed: AnalysedScene, suited: Sequence[Link], changeable: Sequence[Link]) -> Iterator[tuple[Link, str]]:
    """Yields those of `suited` that are spared, and why. That goes by a link's hulls of all materials."""
    wholes: dict[tuple[int, str], list[Collider]] = defaultdict(list)
    for link in changeable:
        wholes[link.body, link.name] += link.hulls
    sparing = Sparing(analysed.scene.model, analysed.colliders, analysed.selection)
    for link in suited:
        if reason := sparing.reason(link.body, link.name, hulls.hull_corners(wholes[link.body, link.name])):
            yield link, reason


def _smaller_offset(analysed: AnalysedScene) -> Change | None:
    """A quarter of the largest authored offset, but no less than PhysX would choose for the time step."""
    scene = analysed.scene
    model, profiled = scene.model, {actor.name for actor in scene.stand_ins}
    shapes = [
        shape
        for shape in model.shapes
        if shape.contact_offset and shape.kind != "plane" and model.bodies[shape.body].actor not in profiled
    ]
    old = max((shape.contact_offset or 0.0 for shape in shapes), default=0.0)
    new = math.ceil(round(1000 * max(old / _OFFSET_CUT, least_contact_offset(scene.dt)), 6)) / 1000
    actors = tuple(dict.fromkeys(model.bodies[shape.body].actor for shape in shapes if is_lowered(shape, new)))
    if new > old / 2 or not actors:
        return None
    return Change(
        codes.SMALLER_OFFSET,
        f"Lower the contact offset from {old:.3g} m to {new:.3g} m",
        "fast shapes sink in further before they are stopped",
        actors,
        analysed.links(actors, lambda shape: is_lowered(shape, new)),
        {"contact_offset": new, "old_contact_offset": round(old, 6)},
        # What rests on something keeps its contacts.
        promise=analysed.share(lambda one: one.actor not in profiled) / 2,
    )


def _env_ids(analysed: AnalysedScene) -> Change | None:
    if not analysed.engine.has_env_ids or analysed.scene.layout.isolation == "env_ids":
        return None
    cost = "envs can never touch one another" if analysed.scene.layout.isolation == "none" else "none"
    action = "Keep the envs apart with env IDs"
    return Change(codes.ENV_IDS, action, cost, parameters={"isolation": "env_ids"}, promise=_crowding(analysed))


def _spread(analysed: AnalysedScene) -> Change | None:
    """More spawn points where envs share them, else wider spacing."""
    layout = analysed.scene.layout
    # Env IDs remove the same pairs, and more.
    promise = _crowding(analysed) * (0.6 if analysed.engine.has_env_ids else 1.0)
    if layout.spawn_points:
        points = _MORE_POINTS * layout.spawn_points
        action = f"Spread the envs over {points:,} spawn points, not {layout.spawn_points:,}"
        cost = "the ground must be four times as large"
        return Change(codes.MORE_SPAWN_POINTS, action, cost, parameters={"spawn_points": points}, promise=promise)
    points_of_env = [point for sketch in analysed.figures.sketches for point in sketch.points]
    reach = max((abs(value) for point in points_of_env for value in point[:2]), default=1)
    spacing = float(max(2 * layout.spacing, math.ceil(2 * reach)))
    action = f"Widen the env spacing from {layout.spacing:g} m to {spacing:g} m"
    cost = "positions far from the origin lose precision"
    return Change(codes.WIDER_SPACING, action, cost, parameters={"spacing": spacing}, promise=promise)


def _crowding(analysed: AnalysedScene) -> float:
    """Returns the promise of keeping envs apart. It is small if they meet only once a trained robot wanders."""
    return 1.0 if analysed.figures.expected.rings else 0.25 if analysed.figures.busy.rings else 0.0


def _coarser(analysed: AnalysedScene) -> Change | None:
    ground = terrain_of(analysed.scene)
    if ground is None or not analysed.share(lambda one: one.triangles > 0):
        return None
    body = analysed.scene.model.bodies[ground.body]
    return Change(
        codes.COARSER_TERRAIN,
        f"Make the cells of `{body.actor or leaf(body.name)}` twice as wide",
        "small bumps are lost and steps become ramps",
        (body.actor,),
        parameters={"factor": 2},
        promise=analysed.share(lambda one: one.kind == "ground"),
    )


def terrain_of(scene: Scene) -> Shape | None:
    """Returns the finest shared mesh that is collided as triangles."""
    sizes = {
        one: len(one.mesh.faces)
        for one in scene.model.shapes
        if one.mesh and one.approximation in ("none", "simplified") and scene.model.bodies[one.body].shared
    }
    return max((one for one in sizes if sizes[one] >= _FINE), key=sizes.__getitem__, default=None)
