"""From a scene and its colliders to its figures."""

from __future__ import annotations

import functools
from dataclasses import replace
from typing import Sequence

import numpy as np

from simadvisor.engines.physx.cooking.colliders import Collider
from simadvisor.engines.physx.costs import SDF_PATCHES
from simadvisor.engines.physx.demand import breakdown
from simadvisor.engines.physx.demand import profiles as stand_ins
from simadvisor.engines.physx.demand.allowances import folded_pairs, pile_load, resting_load, sought
from simadvisor.engines.physx.demand.breakdown import find_heaps
from simadvisor.engines.physx.demand.canonical import canonical_env
from simadvisor.engines.physx.demand.collision.broadphase import Filters, TopLevel
from simadvisor.engines.physx.demand.collision.shapes import SDF, Posed, Shapes
from simadvisor.engines.physx.demand.constants import budgets, chosen, fitted
from simadvisor.engines.physx.demand.crowding import Crowd
from simadvisor.engines.physx.demand.figures import (
    MEASURES,
    Figures,
    Load,
    Outcome,
    Rate,
    Ring,
    load,
    without_aggregates,
)
from simadvisor.engines.physx.demand.inventory import take_inventory
from simadvisor.engines.physx.demand.motion.episode import Episode
from simadvisor.engines.physx.demand.profiles import pair_load, within_reach
from simadvisor.engines.physx.demand.tally import Tally
from simadvisor.errors import AdvisorError
from simadvisor.scene.model import Scene


class Estimate:
    """Poses a scene once. `figures` is the result."""

    def __init__(self, scene: Scene, colliders: Sequence[Collider], share: float = 1.0) -> None:
        """`share` is this scene's part of the work budget, where a job has several."""
        survey = _Survey(scene, colliders)
        self.figures = survey.run(share * budgets.WORK_BUDGET)
        self.work = survey.work  # What it took, in the units of the budgets.


class _Survey:
    """Counts one scene's demand in an episode."""

    def __init__(self, scene: Scene, colliders: Sequence[Collider]) -> None:
        if not colliders:
            raise AdvisorError("The scene holds no collision shapes, so there is nothing to estimate.")
        self._scene, self._colliders = scene, colliders
        self._prepared = prepared = canonical_env(scene, colliders)
        self._shapes = Shapes(prepared.scene, prepared.colliders, prepared.stands_for)
        self._filters = Filters(prepared.scene, self._shapes)
        bounds_bits = scene.layout.isolation == "env_ids" and scene.layout.env_id_bits > 0
        self._top = TopLevel(self._filters, prepared.stands_for, bounds_bits)
        self._episode = Episode(prepared, self._shapes, self._filters)

    @property
    def work(self) -> int:
        triangles = {one.geometry: len(one.mesh.faces) for one in self._colliders if one.mesh}
        cooking = budgets.WORK_PER_COLLIDER * len(self._colliders)
        cooking += budgets.WORK_PER_MESH_TRIANGLE * sum(triangles.values())
        return cooking + self._setting_up() + self._episode.work

    def run(self, budget: float) -> Figures:
        prepared, shapes, episode = self._prepared, self._shapes, self._episode
        authored = episode.authored()
        tally = self._tally(prepared.scene.dt / chosen.STEP, episode.typical, authored)
        kept, steps = [], 0
        for steps, frame in enumerate(episode.frames(budget - self._setting_up()), 1):
            tally.add(frame)
            if steps == 1 or steps % budgets.KEPT_EVERY == 0:
                kept.append(frame)
        if len(kept) == 1 and steps > 1:
            kept.append(frame)

        airborne = episode.airborne()
        outcome = Outcome((chosen.STEPS - steps) * chosen.STEP, episode.blew_up, int(np.count_nonzero(airborne == 1)))
        expected, busy = tally.peaks()
        if airborne.any() or not outcome.sound:
            expected = _larger(expected, self._at_rest(tally.final(), airborne, outcome))
        parts, spawn = tally.parts(), kept[0].posed
        figures = self._figures(tally, parts, [frame.posed for frame in kept], expected, _larger(busy, expected))
        return replace(
            figures,
            doubt=figures.doubt * (chosen.DOUBT_UNSOUND if outcome.blew_up or steps < chosen.SHORT_EPISODE else 1.0),
            sources=breakdown.sources(prepared, shapes, parts, expected) + figures.sources,
            sketches=breakdown.sketches(prepared, shapes, parts, spawn),
            heaps=find_heaps(prepared, shapes, self._filters.tree, spawn),
            outcome=outcome,
        )

    def _tally(self, share_of_step: float, typical: int, authored: Sequence[np.ndarray]) -> Tally:
        tally = Tally(self._shapes, self._filters, self._top, share_of_step, typical, self._scene.episodes)
        for frame in self._episode.replay(authored):
            tally.add(frame)
        return tally

    def _setting_up(self) -> int:
        """Returns about what it cost to make the scene ready."""
        model, hulls = self._scene.model, {one.geometry for one in self._prepared.colliders if one.geometry}
        return (
            budgets.WORK_PER_BODY * len(self._prepared.scene.model.bodies)
            + budgets.WORK_PER_JOINT * len(model.joints)
            + budgets.WORK_PER_GEOMETRY * len(hulls)
        )

    def _at_rest(self, final: Load, airborne: np.ndarray, outcome: Outcome) -> Load:
        """Returns the load once what is still falling is down. After a bad episode nothing is known to be down."""
        system, cell = self._episode.system, stand_ins.terrain_cell(self._scene, self._colliders)
        resting = functools.partial(resting_load, self._shapes, system.tree[self._shapes.body], self._filters.link)
        landed = _sum(final, resting(airborne, cell))
        return landed if outcome.sound else _larger(landed, resting(system.falling.astype(float), cell))

    def _packed(self) -> Load:
        """Returns what the loose bodies add if they are heaped up, on the finest mesh that there is."""
        system, shapes, link = self._episode.system, self._shapes, self._filters.link
        is_free, tree = np.isin(np.arange(system.shape[0]), system.floating), system.tree[shapes.body]
        profiled = {one.name for one in self._scene.stand_ins if one.profile and "sdf" in one.profile.shapes}
        sdf = (shapes.kind == SDF) | np.array([body.actor in profiled for body in self._prepared.owners])
        landed = resting_load(shapes, tree, link, is_free.astype(float), stand_ins.finest_cell(self._colliders))
        return _sum(landed, pile_load(shapes, tree, is_free[tree], link, sdf))

    def _figures(self, tally: Tally, parts: np.ndarray, kept: Sequence[Posed], expected: Load, busy: Load) -> Figures:
        """Adds profiles, a trained policy and other envs to what was posed. `kept` starts with the spawn frame."""
        scene, colliders, prepared = self._scene, self._colliders, self._prepared
        reach = within_reach(prepared, self._filters, self._top, kept[0])
        profiled, sources = stand_ins.demand(scene, colliders, reach)
        seeking = sought(prepared.scene.model, self._shapes.body, self._filters, kept[0], parts)
        expected, busy = _sum(expected, seeking.expected), _larger(busy, _sum(expected, seeking.busy))
        stretching = _sum(profiled, pair_load(sum(near.pairs - near.likely_pairs for near in reach.values())))
        gripping = _sum(stretching, load(collision_stack=stand_ins.gripped_stack(scene)))
        expected, busy = _sum(expected, profiled), _mated(_with_top_level(_sum(busy, gripping)), scene, colliders)
        first_step = load(contacts=scene.first_step[0], patches=scene.first_step[1])
        expected, busy = _larger(expected, first_step), _larger(busy, first_step)
        usual_rings, busy_rings = self._between_envs(expected, kept, tally.typical)
        pairs, aggregate_pairs = self._top.ceiling()
        predicted = chosen.DOUBT_GUESSED_HULLS if any(one.guessed for one in colliders) else 1.0
        figures = Figures(
            expected=Rate(expected, usual_rings),
            busy=Rate(busy, busy_rings),
            ceiling=load(found_lost_pairs=pairs, total_aggregate_pairs=aggregate_pairs),
            packed=self._packed(),
            spawn_points=scene.layout.spawn_points,
            doubt=max(predicted, _doubt(scene)),
            inventory=take_inventory(scene, colliders, self._top, tally.kinds_met, expected["collision_stack"] > 0),
            sources=sources + seeking.sources,
            folded_pairs=predicted * folded_pairs(prepared.scene.model, self._shapes.body, kept[0]),
        )
        return figures if scene.aggregates else without_aggregates(figures)

    def _between_envs(
        self, expected: Load, kept: Sequence[Posed], typical: int
    ) -> tuple[tuple[Ring, ...], tuple[Ring, ...]]:
        """Returns what pairs of envs add as they are laid out, and if their robots wander far."""
        scene, layout = self._scene, self._scene.layout
        contacts = expected["contacts"] / expected["patches"] if expected["patches"] else fitted.CONTACTS_POLYTOPES
        crowd = Crowd(layout, self._filters, self._top, stand_ins.weights(self._prepared), contacts)
        usual, far = (layout.wander, max(layout.wander, chosen.BUSY_WANDER)) if _walks(scene) else (0.0, 0.0)
        rings = {wander: crowd.rings(kept[0], kept[1:] or kept, typical, wander) for wander in {usual, far}}
        return rings[usual], rings[far]


def _sum(first: Load, second: Load) -> Load:
    return {name: first[name] + second[name] for name in MEASURES}


def _larger(first: Load, second: Load) -> Load:
    return {name: max(first[name], second[name]) for name in MEASURES}


def _with_top_level(busy: Load) -> Load:
    """An aggregate's new top-level pairs pass through its found/lost buffer too, though PhysX's peak omits them."""
    top_level = min(busy["found_lost_pairs"], busy["total_aggregate_pairs"])
    return {**busy, "found_lost_aggregate_pairs": max(busy["found_lost_aggregate_pairs"], top_level)}


def _mated(busy: Load, scene: Scene, colliders: Sequence[Collider]) -> Load:
    """Allows each moving SDF mesh a full set of patches with another mesh, as assembling parts can reach."""
    bodies = scene.model.bodies
    profiled = {actor.name: actor.profile.shapes for actor in scene.stand_ins if actor.profile}
    meshes = [
        (kind, bodies[one.body].motion)
        for one in colliders
        for kind in profiled.get(bodies[one.body].actor, [one.kind])
        if kind in ("sdf", "triangle_mesh") and not bodies[one.body].shared
    ]
    moving = meshes.count(("sdf", "dynamic"))
    patches = SDF_PATCHES * min(moving, max(len(meshes) - 1, 0))
    return {
        **busy,
        "patches": max(busy["patches"], patches),
        "contacts": max(busy["contacts"], fitted.CONTACTS_SDF * patches),
    }


def _walks(scene: Scene) -> bool:
    profiles = [actor.profile for actor in scene.stand_ins if actor.profile and actor.profile.articulated]
    return any(not tree.fixed for tree in scene.model.articulations) or any(one.motion == "free" for one in profiles)


def _doubt(scene: Scene) -> float:
    """Returns the largest of the doubts about the actors."""
    actors = [1.0]
    for actor in scene.stand_ins:
        if actor.source == "guess":
            actors.append(chosen.DOUBT_GUESS)
        elif actor.profile and actor.profile.checked:
            actors.append(chosen.DOUBT_CHECKED_PROFILE)
        else:
            actors.append(chosen.DOUBT_UNCHECKED_PROFILE)
    if any(note.code == "missing-collider" for note in scene.model.notes):
        actors.append(chosen.DOUBT_MISSING_PART)
    if not scene.complete:
        actors.append(chosen.DOUBT_UNLISTED_ACTORS)
    return max(actors)
